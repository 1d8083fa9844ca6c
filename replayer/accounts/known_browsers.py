"""Keeps someone who guesses passwords from locking the account's owner out.

Wrong passwords are counted by name and address, and behind a proxy everyone has one address. So a
browser that has signed in to an account gets a signed cookie, and from then on a count of its own.
"""

import secrets
from collections.abc import Callable, Mapping
from datetime import timedelta
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse

_COOKIE = "known-browser"
_LIFE = timedelta(days=365)


def remembers_browser(sign_in: Callable[..., Any]) -> Callable[..., HttpResponse]:
    """Wraps a sign-in view, and sets the cookie when it redirects after a success."""

    @wraps(sign_in)
    def view(request: HttpRequest, **route: object) -> HttpResponse:
        response: HttpResponse = sign_in(request, **route)
        if request.method == "POST" and response.status_code == HTTPStatus.FOUND:
            response.set_signed_cookie(
                _COOKIE,
                secrets.token_urlsafe(16),
                salt=request.user.get_username(),
                max_age=_LIFE,
                secure=request.is_secure(),
                httponly=True,
                samesite="Lax",
            )
        return response

    return view


def counted_name(request: HttpRequest, credentials: Mapping[str, str] | None) -> str:
    """The name under which django-axes counts this attempt."""
    name = (credentials or request.POST).get("username", "")
    browser = request.get_signed_cookie(_COOKIE, "", salt=name, max_age=_LIFE)
    return f"{name} in {browser}" if browser else name
