import os
import signal

from django.db import migrations, models


def go_wrong(apps, editor):
    if os.environ.get("LATER") == "dies":
        os.kill(os.getpid(), signal.SIGKILL)
    if os.environ.get("LATER") == "fails":
        editor.execute("INSERT INTO later_badge (user_id) VALUES (NULL)")


class Migration(migrations.Migration):
    dependencies = [("later", "0002_one_each")]
    operations = [
        migrations.AddField("Badge", "colour", models.TextField(default="gold")),
        migrations.RunPython(go_wrong),
    ]
