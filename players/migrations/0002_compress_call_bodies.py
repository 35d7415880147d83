from django.db import migrations

from live.fields import CompressedTextField


class Migration(migrations.Migration):
    dependencies = [("players", "0001_initial")]

    # The columns stay as they are. SQLite would otherwise copy the largest table for nothing.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField("call", name, CompressedTextField(blank=True))
                for name in ("request", "reply")
            ]
        )
    ]
