from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("game", "0007_drop_stints_and_sitters")]

    operations = [
        migrations.AddField("playedround", "options", models.JSONField(null=True)),
        migrations.AddField("playedround", "starts", models.JSONField(null=True)),
    ]
