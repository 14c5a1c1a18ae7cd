import django.db.models.deletion
import django.db.models.expressions
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Summary",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="summary",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("games", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("streak", models.IntegerField(default=0, help_text="Negative for a run of losses.")),
                ("best_streak", models.PositiveIntegerField(default=0)),
                ("best_winning_score", models.PositiveIntegerField(null=True)),
                ("full_tables", models.PositiveIntegerField(default=0)),
                ("full_table_wins", models.PositiveIntegerField(default=0)),
                ("rounds", models.PositiveIntegerField(default=0)),
                ("points", models.PositiveIntegerField(default=0)),
                ("went_out", models.PositiveIntegerField(default=0)),
                ("ten_swipes", models.PositiveIntegerField(default=0)),
                ("four_swipes", models.PositiveIntegerField(default=0)),
                ("pick_ups", models.PositiveIntegerField(default=0)),
                ("cards_picked_up", models.PositiveIntegerField(default=0)),
                (
                    "standing",
                    models.GeneratedField(
                        db_persist=True,
                        expression=models.Case(
                            models.When(models.Q(("games", 0)), then=None),
                            models.When(models.Q(("wins", 0)), then=0),
                            default=django.db.models.expressions.CombinedExpression(
                                django.db.models.expressions.CombinedExpression(
                                    models.F("wins"), "*", models.Value(4294967296)
                                ),
                                "-",
                                models.F("games"),
                            ),
                            output_field=models.BigIntegerField(),
                        ),
                        output_field=models.BigIntegerField(),
                    ),
                ),
                (
                    "full_table_standing",
                    models.GeneratedField(
                        db_persist=True,
                        expression=models.Case(
                            models.When(models.Q(("full_tables", 0)), then=None),
                            models.When(models.Q(("full_table_wins", 0)), then=0),
                            default=django.db.models.expressions.CombinedExpression(
                                django.db.models.expressions.CombinedExpression(
                                    models.F("full_table_wins"), "*", models.Value(4294967296)
                                ),
                                "-",
                                models.F("full_tables"),
                            ),
                            output_field=models.BigIntegerField(),
                        ),
                        output_field=models.BigIntegerField(),
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="gameresult",
            name="robot",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="gameresult",
            name="user",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="game_results",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="roundresult",
            name="user",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="round_results",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="gameresult",
            index=models.Index(
                condition=models.Q(("user__isnull", False)), fields=["user", "id"], name="a_players_games"
            ),
        ),
        migrations.AddIndex(
            model_name="roundresult",
            index=models.Index(
                condition=models.Q(("user__isnull", False)), fields=["user", "id"], name="a_players_rounds"
            ),
        ),
        migrations.AddIndex(
            model_name="summary",
            index=models.Index(
                condition=models.Q(("standing__gte", 0)), fields=["-standing", "user"], name="by_standing"
            ),
        ),
        migrations.AddIndex(
            model_name="summary",
            index=models.Index(
                condition=models.Q(("full_table_standing__gte", 0)),
                fields=["-full_table_standing", "user"],
                name="by_full_table_standing",
            ),
        ),
    ]
