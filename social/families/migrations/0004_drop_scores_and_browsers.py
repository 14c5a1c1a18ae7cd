import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("families", "0003_one_player"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="member",
            name="one_member_per_account",
        ),
        migrations.RemoveField(
            model_name="member",
            name="picture",
        ),
        migrations.RemoveField(
            model_name="member",
            name="user",
        ),
        migrations.DeleteModel(
            name="MemberBrowser",
        ),
        migrations.DeleteModel(
            name="Score",
        ),
        migrations.AlterField(
            model_name="member",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="memberships", to="game.player"
            ),
        ),
        migrations.AlterField(
            model_name="keptgame",
            name="played",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="kept", to="game.playedgame"
            ),
        ),
    ]
