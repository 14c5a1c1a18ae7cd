import os
import subprocess
import sys
from importlib.resources import files

from tests.support.programs import ROOT

ASK = """
import datetime as d, zoneinfo, swipe_site.settings
print(zoneinfo.ZoneInfo("America/Mexico_City").utcoffset(d.datetime(2024, 7, 1)).total_seconds() / 3600)
"""


def test_the_locked_rules_win_over_a_system_that_still_gives_mexico_summer_time(tmp_path):
    (tmp_path / "America").mkdir()
    (tmp_path / "America/Mexico_City").write_bytes(
        (files("tzdata") / "zoneinfo/America/Chicago").read_bytes()
    )
    environment = os.environ | {"PYTHONTZPATH": str(tmp_path)}
    assert float(subprocess.check_output([sys.executable, "-c", ASK], cwd=ROOT, env=environment)) == -6
