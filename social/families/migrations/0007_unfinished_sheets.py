import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("families", "0006_known_zones"),
    ]

    operations = [
        migrations.CreateModel(
            name="UnfinishedSheet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=32)),
                ("typed", models.TextField()),
                ("saved_at", models.DateTimeField(auto_now=True)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="unfinished_sheets",
                        to="families.kepttable",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="SheetSeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("visitor", models.TextField(blank=True)),
                (
                    "member",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="sheet_seats",
                        to="families.member",
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="families.unfinishedsheet",
                    ),
                ),
            ],
            options={
                "ordering": ["seat"],
                "default_permissions": (),
            },
        ),
        migrations.AddConstraint(
            model_name="unfinishedsheet",
            constraint=models.UniqueConstraint(fields=("table", "key"), name="each_unfinished_sheet_once"),
        ),
    ]
