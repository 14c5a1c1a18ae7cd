from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0002_summaries"),
    ]

    operations = [
        migrations.CreateModel(
            name="StandingCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("order", models.CharField(help_text="One of ORDERS.", max_length=20)),
                ("standing", models.BigIntegerField()),
                ("players", models.IntegerField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("order", "standing"), name="each_standing_once")
                ],
            },
        ),
    ]
