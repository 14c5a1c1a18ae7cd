from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("families", "0003_one_player"),
        ("game", "0006_players"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="chatline",
            name="user",
        ),
        migrations.DeleteModel(
            name="RoundBrowser",
        ),
        migrations.DeleteModel(
            name="Sitter",
        ),
        migrations.DeleteModel(
            name="Stint",
        ),
    ]
