from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_first_language"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="waitingmail",
            name="reply_to",
        ),
    ]
