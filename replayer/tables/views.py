"""The query page: over every run, or as the Query tab of one."""

from csp.constants import NONCE, SELF
from csp.decorators import csp_update
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.views.decorators.http import require_safe
from typing_extensions import TypedDict

from replayer.accounts.visitors import remembers_run_key, visitor_of
from replayer.tables.queries import may_query
from replayer.tables.schema import TablesSchema, schema


class QueryPageData(TypedDict):
    schema: TablesSchema
    run: str | None
    """The tables hold only this run."""
    nonce: str
    """Lets the editor add its stylesheet."""


@require_safe
def query_page(request: HttpRequest, run: str | None = None) -> HttpResponse:
    visitor = visitor_of(request)
    if not may_query(visitor):
        return redirect_to_login(request.get_full_path())
    if run is None and (name := request.GET.get("run")):
        rest = request.GET.copy()
        del rest["run"]
        return redirect(reverse("run_query", args=[visitor.run(name).name], query=rest))
    nonce = str(request.csp_nonce)  # type: ignore[attr-defined]
    data = QueryPageData(schema=schema(), run=run, nonce=nonce)
    if run is None:
        return render(request, "tables/sql.html", {"data": data})
    return render(request, "tables/run_query.html", {"data": data, "run": visitor.run(run)})


_allow_editor_styles = csp_update({"style-src": [SELF, NONCE]})

urlpatterns = [
    path("sql", _allow_editor_styles(query_page), name="sql"),
    path(
        "runs/<run>/-/query", _allow_editor_styles(remembers_run_key(query_page)), name="run_query"
    ),
]
