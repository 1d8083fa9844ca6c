"""Turns a request or a socket's handshake into a `Visitor`."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.encoding import escape_uri_path

from replayer.accounts.models import Token
from replayer.library.access import Visitor
from replayer.library.models import Run

_KEY_COOKIE = "run-key-"


def visitor_of(request: HttpRequest) -> Visitor:
    authorization = request.headers.get("Authorization", "")
    return _visitor(request.user, authorization, request.GET, request.COOKIES)


def visitor_of_socket(scope: Mapping[str, Any]) -> Visitor:
    authorization = dict(scope["headers"]).get(b"authorization", b"").decode("latin-1")
    query = QueryDict(scope["query_string"])
    # A socket outlives its handshake, so its session is read anew: it may have ended since.
    handshake = HttpRequest()
    handshake.session = SessionStore(scope["cookies"].get(settings.SESSION_COOKIE_NAME))
    return _visitor(get_user(handshake), authorization, query, scope["cookies"])


def context(request: HttpRequest) -> dict[str, object]:
    return {"visitor": visitor_of(request), "shared_server": bool(settings.REPLAYER_URL)}


def remembers_run_key(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Wraps a run's page, so that an unlisted run's key is kept.

    A cookie takes the key on to other pages, the API and the socket, so that their links need not.
    The address bar always gets it back, so that a copied link works for the next person too.
    """

    @wraps(view)
    def page(request: HttpRequest, run: str, **route: object) -> HttpResponse:
        found = visitor_of(request).run(run)
        if not settings.REPLAYER_URL or found.visibility != Run.Visibility.UNLISTED:
            return view(request, run=run, **route)
        if request.GET.get("key") != found.key:
            query = request.GET.copy()
            query["key"] = found.key
            return redirect(f"{escape_uri_path(request.path)}?{query.urlencode()}")
        response = view(request, run=run, **route)
        secure = request.is_secure()
        name = f"{_KEY_COOKIE}{found.pk}"
        response.set_cookie(name, found.key, secure=secure, httponly=True, samesite="Lax")
        return response

    return page


def _visitor(
    signed_in: object, authorization: str, query: QueryDict, cookies: Mapping[str, str]
) -> Visitor:
    if not settings.REPLAYER_URL:
        return Visitor()
    scheme, _, token = authorization.partition(" ")
    user = Token.user_of(token.strip()) if scheme.lower() == "bearer" else signed_in
    keys = query.getlist("key") + [v for name, v in cookies.items() if name.startswith(_KEY_COOKIE)]
    return Visitor(
        user if isinstance(user, User) else None, frozenset(filter(str.isprintable, keys))
    )
