from typing import Any
from zoneinfo import ZoneInfo

from django.db import migrations, models


def date_games_by_the_tables_zone(apps: Any, schema_editor: Any) -> None:
    """A table had a zone only once a next game had been set, and its earlier games stayed dated by UTC."""
    chosen = ~models.Q(zone="UTC") | models.Q(next_date__isnull=False)
    tables = apps.get_model("families", "KeptTable").objects.using(schema_editor.connection.alias)
    for table in tables.filter(chosen):
        for game in table.games.only("table", "played_at", "year", "month"):
            local = game.played_at.astimezone(ZoneInfo(table.zone))
            if (local.year, local.month) != (game.year, game.month):
                table.games.filter(pk=game.pk).update(year=local.year, month=local.month)
    tables.filter(chosen).update(is_zone_known=True, counted_at=None)


class Migration(migrations.Migration):
    dependencies = [("families", "0005_large_links")]

    operations = [
        migrations.AddField("kepttable", "is_zone_known", models.BooleanField(default=False)),
        migrations.RunPython(date_games_by_the_tables_zone, migrations.RunPython.noop),
    ]
