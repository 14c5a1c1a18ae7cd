from django.db import migrations

import accounts.models


def fill_name_keys(apps, schema_editor):  # type: ignore[no-untyped-def]
    for user in apps.get_model("accounts", "User").objects.all():
        user.save(update_fields=["name_key"])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AddField(
            "user",
            "name_key",
            accounts.models.NameKeyField(default="", max_length=150),
            preserve_default=False,
        ),
        migrations.RunPython(fill_name_keys, migrations.RunPython.noop),
    ]
