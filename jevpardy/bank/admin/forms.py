from typing import Any

from django import forms

from jevpardy.bank.entries import hash_text, tidy
from jevpardy.bank.models import Alternative, Category, Clue
from jevpardy.bank.responses import among

CANNOT_REJECT = 'The judge cannot tell "{}" from a right answer, so it cannot be rejected.'


class TidyField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class CategoryForm(forms.ModelForm[Category]):
    class Meta:
        model = Category
        fields = ["name"]
        field_classes = {"name": TidyField}

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if Category.objects.filter(name_hash=hash_text(name)).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError("There is a category with this name already.")
        return name


class ClueForm(forms.ModelForm[Clue]):
    class Meta:
        model = Clue
        fields = ["category", "value", "text", "answer", "status"]
        field_classes = {"text": TidyField, "answer": TidyField}
        widgets = {"text": forms.Textarea({"rows": 3})}


class AlternativeForm(forms.ModelForm[Alternative]):
    class Meta:
        model = Alternative
        fields = ["text", "accepted"]
        field_classes = {"text": TidyField}


class AlternativeFormSet(forms.BaseInlineFormSet[Alternative, Clue, forms.ModelForm[Alternative]]):
    def clean(self) -> None:
        super().clean()
        rows = [form.cleaned_data for form in self.forms]
        kept = [row for row in rows if row.get("text") and not row.get("DELETE")]
        right = [self.instance.answer, *(row["text"] for row in kept if row.get("accepted"))]
        if both := among([row["text"] for row in kept if not row.get("accepted")], right):
            raise forms.ValidationError(CANNOT_REJECT.format(both[0]))
