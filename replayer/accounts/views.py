from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.crypto import constant_time_compare, salted_hmac
from django.views.decorators.cache import never_cache

from replayer.accounts.models import Token
from replayer.library.errors import NotFoundError


class ChangePassword(SuccessMessageMixin, PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/password.html"
    success_url = reverse_lazy("account")
    success_message = "Your password has been changed, and your other browsers are signed out."


def first_account_link() -> str | None:
    """The link that makes the first administrator. None once the server has a user."""
    if not settings.REPLAYER_URL or User.objects.exists():
        return None
    secret = salted_hmac("first account", "", algorithm="sha256").hexdigest()[:32]
    return f"{settings.REPLAYER_URL}{reverse('first-account', args=[secret])}"


@never_cache
def first_account(request: HttpRequest, secret: str) -> HttpResponse:
    link = first_account_link()
    if link is None or not constant_time_compare(link.rpartition("/")[2], secret):
        raise NotFoundError
    form: UserCreationForm[User] = UserCreationForm(request.POST or None)
    if form.is_valid():
        form.instance.is_staff = form.instance.is_superuser = True
        login(request, form.save(), "django.contrib.auth.backends.ModelBackend")
        return redirect("library")
    return render(request, "accounts/first.html", {"form": form})


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user, new_token = request.user, None
    assert isinstance(user, User)
    if "issue" in request.POST:
        new_token = Token.issue(user)
    elif "revoke" in request.POST:
        Token.objects.filter(user=user).delete()
        messages.success(request, "Your token has been revoked. Scripts can no longer use it.")
        return redirect("account")
    token = Token.objects.filter(user=user).first()
    context = {"token": token, "new_token": new_token, "site": settings.REPLAYER_URL}
    return render(request, "accounts/account.html", context)
