from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("families", "0004_drop_scores_and_browsers")]

    operations = [
        migrations.AddField(
            model_name="member",
            name="opens_large",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
