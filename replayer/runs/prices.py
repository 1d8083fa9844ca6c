"""The page on which a user enters prices for models."""

from typing import Any

from django import forms
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods

from replayer.accounts.visitors import visitor_of
from replayer.analysis.cost import TOKEN_NAMES, added_up
from replayer.analysis.stats import TOKEN_KINDS, Tokens
from replayer.library.errors import NotFoundError
from replayer.library.models import Run
from replayer.measures.facts import facts_by_run
from replayer.measures.prices import own_prices, save_prices
from replayer.runs.figures import tokens_of


class PriceForm(forms.Form):
    model = forms.CharField(widget=forms.HiddenInput, required=False, strip=False)

    def __init__(self, used: Tokens, by_subagents: Tokens, **options: Any) -> None:
        super().__init__(**options)
        model = self["model"].value()
        for kind in TOKEN_KINDS:
            count, part = (each.get(model, {}).get(kind, 0) for each in (used, by_subagents))
            parts = f": {count - part:,} by agents, {part:,} by subagents" if part else ""
            self.fields[kind] = forms.FloatField(
                label=TOKEN_NAMES[kind].capitalize(),
                help_text=f"{count:,} used{parts}" if count else "None used",
                min_value=0,
                max_value=1e6,
                required=False,
            )


PriceForms = forms.formset_factory(PriceForm, extra=0)


def chosen_runs(request: HttpRequest) -> list[Run]:
    names = dict.fromkeys(request.GET.getlist("run"))
    found = visitor_of(request).runs().in_bulk(names, field_name="name")
    if len(found) < len(names):
        raise NotFoundError("There is no such run.")
    return [found[name] for name in names]


@require_http_methods(["GET", "HEAD", "POST"])
def prices(request: HttpRequest) -> HttpResponse:
    visitor, runs = visitor_of(request), chosen_runs(request)
    if not visitor.may_upload:
        return redirect_to_login(request.get_full_path())
    saved = own_prices(visitor)
    hours = [hour for own in facts_by_run(visitor, runs).values() for hour in own]
    used, by_subagents = tokens_of(hours), added_up(hour.stats["subagent_tokens"] for hour in hours)
    initial = [{"model": model, **saved.get(model, {})} for model in sorted(used)]
    tokens = {"used": used, "by_subagents": by_subagents}
    rows = PriceForms(request.POST or None, initial=initial, form_kwargs=tokens)
    back = _page_of(runs, request.GET.get("hours", ""))
    context = {"rows": rows, "runs": runs, "back": back}
    if rows.is_valid():
        given = {
            row.get("model", ""): {k: row[k] for k in TOKEN_KINDS if row.get(k) is not None}
            for row in rows.cleaned_data
        }
        save_prices(visitor, {model: given[model] for model in given.keys() & used})
        return redirect(back)
    return render(request, "runs/prices.html", context)


def _page_of(runs: list[Run], hours: str) -> str:
    in_range = f"&{urlencode({'hours': hours})}" if hours else ""
    if len(runs) == 1:
        return f"{runs[0].get_absolute_url()}?measure=cost{in_range}"
    names = urlencode({"run": [run.name for run in runs]}, doseq=True)
    return f"{reverse('compare')}?{names}{in_range}"
