from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def copy_prompts(apps: Any, schema_editor: Any) -> None:
    match = apps.get_model("arena", "Match").objects.filter(pk=models.OuterRef("match"))
    apps.get_model("arena", "Game").objects.update(
        protocol=match.values("protocol"), hints=match.values("hints")
    )


class Migration(migrations.Migration):
    dependencies = [
        ("arena", "0003_match_game_usd"),
    ]

    operations = [
        migrations.CreateModel(
            name="KeptReport",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="arena.match",
                    ),
                ),
                (
                    "edition",
                    models.TextField(help_text="JSON, as text because Postgres would reorder the players."),
                ),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="hints",
            field=models.CharField(
                choices=[("none", "No hints"), ("flags", "Tactical flags")], default="none", max_length=10
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="protocol",
            field=models.CharField(
                choices=[
                    ("blind", "Blind: a piece and a square, with no list of moves"),
                    ("choice", "Choice: pick one of the legal moves"),
                    ("score", "Score: rate every legal move from 0 to 4"),
                    ("compact", "Compact: a short prompt and numbered moves"),
                ],
                default="choice",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="reviews_saved",
            field=models.PositiveIntegerField(default=0, help_text="Each one changes the report."),
        ),
        migrations.AlterField(
            model_name="game",
            name="status",
            field=models.CharField(
                choices=[
                    ("waiting", "Waiting"),
                    ("playing", "Playing"),
                    ("paused", "Paused"),
                    ("finished", "Finished"),
                ],
                default="waiting",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="termination",
            field=models.CharField(
                blank=True,
                choices=[
                    ("checkmate", "Checkmate"),
                    ("stalemate", "Stalemate"),
                    ("insufficient_material", "Insufficient material"),
                    ("repetition", "Threefold repetition"),
                    ("fifty_moves", "Fifty-move rule"),
                    ("move_limit", "Move limit"),
                    ("forfeit", "Forfeit by invalid replies"),
                    ("resignation", "Resignation"),
                    ("abandoned", "Abandoned"),
                    ("aborted", "Aborted"),
                ],
                max_length=24,
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=[
                    "id",
                    "white",
                    "black",
                    "protocol",
                    "hints",
                    "status",
                    "result",
                    "termination",
                    "fallbacks",
                    "rated",
                ],
                name="games_by_id",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=[
                    "white",
                    "id",
                    "black",
                    "protocol",
                    "hints",
                    "status",
                    "result",
                    "termination",
                    "fallbacks",
                    "rated",
                ],
                name="games_by_white",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=[
                    "black",
                    "id",
                    "white",
                    "protocol",
                    "hints",
                    "status",
                    "result",
                    "termination",
                    "fallbacks",
                    "rated",
                ],
                name="games_by_black",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=[
                    "status",
                    "id",
                    "white",
                    "black",
                    "protocol",
                    "hints",
                    "result",
                    "termination",
                    "fallbacks",
                    "rated",
                ],
                name="games_by_status",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=[
                    "termination",
                    "id",
                    "white",
                    "black",
                    "protocol",
                    "hints",
                    "status",
                    "result",
                    "fallbacks",
                    "rated",
                ],
                name="games_by_termination",
            ),
        ),
        migrations.RunPython(copy_prompts, migrations.RunPython.noop),
    ]
