"""The page where a run's owner checks what was masked, and masks more."""

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from replayer.accounts.visitors import visitor_of
from replayer.formats.secrets.chosen_text import LONGEST_TEXT, MOST_TEXTS, SHORTEST_TEXT
from replayer.formats.secrets.words import MASK
from replayer.library.models import Hour, Run
from replayer.library.updates import UNMASKED
from replayer.masking.chosen_texts import choose_text
from replayer.masking.review import review

_READING_SECONDS = 3
_ROWS = 50


class TextForm(forms.Form):
    text = forms.CharField(
        label="Text to mask",
        min_length=SHORTEST_TEXT,
        max_length=LONGEST_TEXT,
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
    )

    def __init__(self, run: Run, posted: QueryDict | None) -> None:
        super().__init__(posted, label_suffix="")
        self._run = run

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"]
        if MASK.search(text):
            raise forms.ValidationError("Part of that is a mask. Enter only the readable part.")
        if len(self._run.chosen_texts) >= MOST_TEXTS:
            raise forms.ValidationError(f"A run can have {MOST_TEXTS} chosen texts at most.")
        return text


@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def masking(request: HttpRequest, run: str) -> HttpResponse:
    found = visitor_of(request).managed_run(run)
    form = TextForm(found, request.POST or None)
    if form.is_valid():
        choose_text(found, form.cleaned_data["text"])
        return redirect(f"{request.path}?done")
    context: dict[str, object] = {"run": found, "form": form}
    hours = Hour.objects.filter(agent__run=found)
    total, waiting = hours.count(), hours.filter(UNMASKED).count()
    context["is_masking"] = bool(waiting)
    if not waiting:
        masks, suspects, waiting = review(found, _READING_SECONDS)
        context |= {
            "masks": Paginator(masks, _ROWS).get_page(request.GET.get("masks")),
            "suspects": Paginator(suspects, _ROWS).get_page(request.GET.get("suspects")),
            "chosen_places": sum(row.count for row in masks if row.first.text == "[masked:text]"),
        }
    context |= {"is_busy": bool(waiting), "total": total, "done": total - waiting}
    response = render(request, "masking/review.html", context)
    if waiting:
        response["Refresh"] = "1"
    return response


urlpatterns = [path("masking/<run>", masking, name="masking")]
