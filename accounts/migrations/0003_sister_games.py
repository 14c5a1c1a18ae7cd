from django.db import migrations, models

import accounts.models
import accounts.names


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_names_in_any_script"),
    ]

    operations = [
        migrations.CreateModel(
            name="SigningKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("pem", models.TextField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AlterModelOptions(
            name="user",
            options={"verbose_name": "account"},
        ),
        migrations.AlterModelManagers(
            name="user",
            managers=[
                ("objects", accounts.models.Players()),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="user",
            name="one_player_per_name",
        ),
        migrations.AddField(
            model_name="user",
            name="sister_avatar",
            field=models.CharField(
                blank=True,
                editable=False,
                help_text="The design that a sister game last sent.",
                max_length=200,
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="email",
            field=models.EmailField(blank=True, db_index=True, max_length=254),
        ),
        migrations.AlterField(
            model_name="user",
            name="name_key",
            field=accounts.models.NameKeyField(editable=False, max_length=150, unique=True),
        ),
        migrations.AlterField(
            model_name="user",
            name="username",
            field=models.CharField(
                error_messages={"unique": "That name is taken. Try another, or add a number."},
                max_length=150,
                unique=True,
                validators=[accounts.names.validate_name],
                verbose_name="player name",
            ),
        ),
    ]
