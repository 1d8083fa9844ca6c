"""Moves the prices that an earlier release kept in a cookie into the library."""

from collections.abc import Callable

from django.core import signing
from django.http import HttpRequest, HttpResponse

from replayer.accounts.visitors import visitor_of
from replayer.measures.prices import own_prices, save_prices

_COOKIE = "prices"

View = Callable[[HttpRequest], HttpResponse]


def take_over_prices(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        is_taken = _COOKIE in request.COOKIES and _take_over(request)
        response = get_response(request)
        if is_taken:
            response.delete_cookie(_COOKIE, samesite="Lax")
        return response

    return middleware


def _take_over(request: HttpRequest) -> bool:
    visitor = visitor_of(request)
    if not visitor.may_upload:
        return False  # The cookie stays until its user signs in.
    try:
        earlier = signing.loads(request.COOKIES[_COOKIE], salt=_COOKIE)
    except signing.BadSignature:
        return False  # It may belong to another library on this host.
    save_prices(visitor, earlier | own_prices(visitor))
    return True
