from collections import defaultdict
from itertools import groupby
from typing import Any

from django.db import migrations, models

WHITE_POINTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}


def add_up_points(apps: Any, schema_editor: Any) -> None:
    decided = apps.get_model("arena", "Game").objects.exclude(result="*").order_by("match")
    rows = decided.values_list("match", "white", "black", "result")
    for match, games in groupby(rows, lambda row: row[0]):
        points: dict[str, float] = defaultdict(float)
        for _, white, black, result in games:
            points[str(white)] += WHITE_POINTS[result]
            points[str(black)] += 1 - WHITE_POINTS[result]
        apps.get_model("arena", "Match").objects.filter(pk=match).update(points=points)


class Migration(migrations.Migration):
    dependencies = [("arena", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="match",
            name="points",
            field=models.JSONField(blank=True, default=dict, help_text="Won so far, by the player's id."),
        ),
        migrations.RunPython(add_up_points, migrations.RunPython.noop),
    ]
