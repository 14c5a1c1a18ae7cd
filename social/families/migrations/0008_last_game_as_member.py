from typing import Any

from django.db import migrations, models
from django.db.models.functions import Coalesce


def keep_what_counts_now(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("families", "KeptGame").objects.filter(table=models.OuterRef("table"))
    former = apps.get_model("families", "Member").objects.filter(is_current=False)
    former.update(left_after_game=Coalesce(models.Subquery(games.order_by("-pk").values("pk")[:1]), 0))


class Migration(migrations.Migration):
    dependencies = [("families", "0007_unfinished_sheets")]

    operations = [
        migrations.AddField(
            model_name="member",
            name="left_after_game",
            field=models.PositiveBigIntegerField(db_default=0, default=0),
        ),
        migrations.RunPython(keep_what_counts_now, migrations.RunPython.noop),
    ]
