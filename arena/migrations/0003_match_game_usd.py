from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("arena", "0002_match_points"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="game_usd",
            field=models.FloatField(
                default=0, help_text="A game's quoted cost, when it last started or resumed."
            ),
        ),
    ]
