"""Works out the players from what formats 1 and 2 stored, and rewrites every live table in format 3."""

from django.db import migrations

from ._one_player import migrate


class Migration(migrations.Migration):
    dependencies = [("families", "0002_players")]

    operations = [migrations.RunPython(migrate)]
