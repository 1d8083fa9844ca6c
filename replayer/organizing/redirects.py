"""Redirects a link to a moved hour, agent or run to the same page at its new address."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from replayer.accounts.visitors import visitor_of
from replayer.importing.former_addresses import moved_from
from replayer.library.errors import NotFoundError
from replayer.library.models import Hour

_FIELDS = {"run": "agent__run__name", "agent": "agent__name", "hour": "number"}


class MovedPages(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        route = request.resolver_match
        if not (
            isinstance(error, NotFoundError) and route and route.url_name and "run" in route.kwargs
        ):
            return None
        old = {part: route.kwargs[part] for part in _FIELDS if part in route.kwargs}
        visitor = visitor_of(request)
        hour = moved_from("/".join(map(str, old.values())), visitor)
        there = Hour.objects.filter(**{_FIELDS[part]: value for part, value in old.items()})
        if not hour or there.filter(agent__run__in=visitor.runs()).exists():
            return None
        now = {"run": hour.agent.run.name, "agent": hour.agent.name, "hour": hour.number}
        parts = route.kwargs | {part: now[part] for part in old}
        return redirect(reverse(route.view_name, kwargs=parts, query=request.GET))
