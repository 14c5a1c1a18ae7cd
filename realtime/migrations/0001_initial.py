from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Process",
            fields=[
                ("id", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("address", models.CharField(max_length=300)),
                ("seen_at", models.DateTimeField()),
            ],
        ),
    ]
