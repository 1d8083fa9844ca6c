from dataclasses import dataclass, field

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied

from replayer.accounts.models import Token
from replayer.library.access import Visitor


@dataclass(frozen=True)
class Caller:
    """Whom the tools act for: anyone on a personal library, and one account on a shared one."""

    token: str = field(repr=False)

    def visitor(self) -> Visitor:
        """Asked for each call, so that a replaced token stops working at once."""
        if not settings.REPLAYER_URL:
            # Without the setting, the access rule would take a shared library for a personal one.
            if User.objects.exists():
                raise PermissionDenied(
                    "This library has accounts. Set REPLAYER_URL to its server's address, "
                    "and REPLAYER_TOKEN to the token from your account page."
                )
            return Visitor()
        if user := Token.user_of(self.token):
            return Visitor(user)
        raise PermissionDenied(
            "A shared library needs an account. "
            "Set REPLAYER_TOKEN to the current token from your account page."
        )
