import random
from typing import Any

from django import forms
from django.db import transaction

from jevpardy.bank.entries import VALUES
from jevpardy.quiz import papers
from jevpardy.quiz.models import Comparison, Sitting
from jevpardy.quiz.sitting import candidates_for
from live import jobs
from players.models import Player

MOST_CLUES = 300
MOST_CANDIDATES = 8


class ComparisonForm(forms.Form):
    contestants = forms.MultipleChoiceField(
        widget=forms.CheckboxSelectMultiple, help_text="A hosted model appears here once its key is set."
    )
    count = forms.IntegerField(label="Clues", min_value=1, max_value=MOST_CLUES, initial=50)
    up_to = forms.TypedChoiceField(
        label="Worth up to", choices=[(value, value) for value in VALUES], coerce=int, initial=VALUES[-1]
    )
    budget_usd = forms.FloatField(label="Budget in dollars", min_value=0, max_value=1000, initial=5)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._candidates = {
            candidate.key: candidate
            for player in Player.objects.available()
            for candidate in candidates_for(player)
        }
        self.fields["contestants"].choices = [  # type: ignore[attr-defined]
            (key, str(Sitting(player=candidate.player, decoder=candidate.decoder)))
            for key, candidate in self._candidates.items()
        ]

    def clean_contestants(self) -> list[str]:
        keys = list(dict.fromkeys(self.cleaned_data["contestants"]))
        if len(keys) > MOST_CANDIDATES:
            raise forms.ValidationError(f"Choose at most {MOST_CANDIDATES}.")
        return keys

    def clean(self) -> None:
        if not self.errors:
            values = [value for value in VALUES if value <= self.cleaned_data["up_to"]]
            self._clues = papers.from_bank(values, self.cleaned_data["count"], random.Random())
            if not self._clues:
                raise forms.ValidationError("The bank has no published clue of that value.")

    @transaction.atomic
    def start(self, creator_id: int | None) -> Comparison:
        comparison = Comparison.objects.create(
            creator_id=creator_id,
            clues=[clue.model_dump() for clue in self._clues],
            budget_usd=self.cleaned_data["budget_usd"],
        )
        chosen = (self._candidates[key] for key in self.cleaned_data["contestants"])
        Sitting.objects.bulk_create(
            Sitting(comparison=comparison, player=each.player, decoder=each.decoder) for each in chosen
        )
        jobs.enqueue(comparison.key)
        return comparison
