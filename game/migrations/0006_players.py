import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import game.models.players


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "__first__"),
        ("game", "0005_stints"),
    ]

    operations = [
        migrations.AddField(
            model_name="gameresult",
            name="biggest_pick_up",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="gameresult",
            name="outs",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="gameresult",
            name="points",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="gameresult",
            name="robot_name",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="gameresult",
            name="rounds",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="gameresult",
            name="worst_round",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="playedgame",
            name="kind",
            field=models.CharField(
                choices=[("live", "Live"), ("weekly_deal", "Weekly Deal"), ("real_cards", "Real Cards")],
                db_default="live",
                default="live",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="playedgame",
            name="table",
            field=models.CharField(blank=True, db_default="", default="", max_length=16),
        ),
        migrations.AddField(
            model_name="savedtable",
            name="is_kept",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="savedtable",
            name="processes",
            field=models.TextField(
                blank=True, db_default="", default="", help_text="Those with a socket at it."
            ),
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=game.models.players.new_player_id,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("guest_name", models.TextField(blank=True)),
                ("guest_design", models.CharField(blank=True, max_length=200)),
                ("chosen_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="player",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Place",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_seat", models.BooleanField()),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="places",
                        to="game.savedtable",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="places", to="game.player"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pass",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("device", models.CharField(blank=True, db_index=True, max_length=32)),
                ("table", models.CharField(blank=True, help_text="Empty: everywhere.", max_length=16)),
                (
                    "is_borrowed",
                    models.BooleanField(
                        default=False, help_text="It ends when the player leaves that table."
                    ),
                ),
                ("token", models.CharField(blank=True, help_text="A hash of a move link's.", max_length=32)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("chosen_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("chosen_over", models.BigIntegerField(null=True)),
                ("declined_by", models.BigIntegerField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="passes", to="game.player"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Appearance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("since", models.PositiveIntegerField()),
                (
                    "robot",
                    models.TextField(blank=True, help_text="The name of a robot in a seat of its own."),
                ),
                (
                    "by_robot",
                    models.BooleanField(help_text="Also true while a robot covered for the player."),
                ),
                ("held_at_end", models.BooleanField()),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="appearances",
                        to="game.playedround",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="appearances",
                        to="game.player",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="chatline",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="chat_lines",
                to="game.player",
            ),
        ),
        migrations.AddField(
            model_name="gameresult",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="results",
                to="game.player",
            ),
        ),
        migrations.AddIndex(
            model_name="pass",
            index=models.Index(
                condition=models.Q(("table", ""), _negated=True), fields=["table"], name="a_tables_passes"
            ),
        ),
    ]
