from itertools import islice
from typing import Any

from django import forms

from judge.casefiles import BUILT_IN, BadCases, load_examples, read_examples
from judge.ensemble import SITE, NoSuchJudge, Panel, hosted_models, named_panel
from judge.examples import Example
from judge.models import Appeal, Mode

MAX_BYTES = 5_000_000
MAX_CASES = 10_000
MAX_HOSTED_CASES = 1000


class CalibrationForm(forms.Form):
    may_spend = False

    judge = forms.ChoiceField(initial=Mode.OFFLINE, help_text="Hosted models draw on the site's daily cap.")
    cases = forms.ChoiceField(
        choices=[
            ("appeals", "This site's reviewed appeals"),
            ("built-in", "Built-in cases (model-labelled)"),
            ("file", "A file"),
        ],
        help_text="The offline judge was tuned on the built-in cases, so they flatter it.",
    )
    file = forms.FileField(
        required=False, help_text="JSON Lines of clue, answers, response and correct. Used whenever chosen."
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        alone = [(player.slug, f"{player.name} alone") for player in hosted_models()]
        self.fields["judge"].choices = [(SITE, "As the site is configured"), *Mode.choices, *alone]  # type: ignore[attr-defined]

    def clean_judge(self) -> Panel:
        try:
            panel = named_panel(self.cleaned_data["judge"])
        except NoSuchJudge as error:
            raise forms.ValidationError(str(error)) from None
        if panel.assistant and not self.may_spend:
            raise forms.ValidationError("That judge calls a paid model, which only an operator may do here.")
        return panel

    def clean(self) -> None:
        if self.errors:
            return
        examples = self.cleaned_data["examples"] = self._examples()
        limit = MAX_HOSTED_CASES if self.cleaned_data["judge"].assistant else MAX_CASES
        if len(examples) > limit:
            raise forms.ValidationError(
                f"This page takes {limit:,} cases for this judge. For more, use the calibrate_judge command."
            )
        if not examples:
            raise forms.ValidationError(
                "There are no labelled cases there yet. Review an appeal, or use a file."
            )

    def _examples(self) -> list[Example]:
        file = self.cleaned_data["file"]
        if not file and self.cleaned_data["cases"] != "file":
            return (
                Appeal.objects.examples()
                if self.cleaned_data["cases"] == "appeals"
                else load_examples([BUILT_IN])
            )
        if not file or file.size > MAX_BYTES:
            raise forms.ValidationError({"file": f"Choose a file of at most {MAX_BYTES // 10**6} MB."})
        try:
            return list(islice(read_examples(file, file.name), MAX_CASES + 1))
        except BadCases as error:
            raise forms.ValidationError({"file": str(error)}) from None
