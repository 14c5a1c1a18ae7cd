import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "__first__"),
        ("families", "0001_initial"),
        ("game", "0006_players"),
    ]

    operations = [
        migrations.CreateModel(
            name="DeviceRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("device", models.CharField(max_length=32)),
                ("asked_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="MergedLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token", models.CharField(max_length=32, unique=True)),
                ("calendar_token", models.CharField(max_length=32, unique=True)),
            ],
        ),
        migrations.AddField(
            model_name="keptgame",
            name="played",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="kept",
                to="game.playedgame",
            ),
        ),
        migrations.AddField(
            model_name="kepttable",
            name="counted_at",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="kepttable",
            name="kept_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="kepttable",
            name="record_changes",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="member",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="memberships",
                to="game.player",
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("table", "player"), name="one_member_per_player"),
        ),
        migrations.AddField(
            model_name="devicerequest",
            name="member",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="device_requests",
                to="families.member",
            ),
        ),
        migrations.AddField(
            model_name="devicerequest",
            name="newcomer",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="game.player"
            ),
        ),
        migrations.AddField(
            model_name="mergedlink",
            name="member",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="merged_links", to="families.member"
            ),
        ),
    ]
