from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("later", "0001_badges")]
    operations = [migrations.RunSQL("INSERT INTO later_badge (user_id) SELECT id FROM accounts_user")]
