import hashlib
import secrets

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models


class Token(models.Model):
    """Lets a script act as a user. Only its digest is kept."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"{self.user}'s token"

    @classmethod
    def issue(cls, user: User) -> str:
        """Returns a new token, which replaces the user's last."""
        token = secrets.token_urlsafe(32)
        cls.objects.update_or_create(user=user, defaults={"digest": _digest(token)})
        return token

    @staticmethod
    def user_of(token: str) -> User | None:
        return User.objects.filter(token__digest=_digest(token), is_active=True).first()


class SetupStep(models.Model):
    """A step that a server does only once. It is in the database, so that backups have it."""

    name = models.CharField(primary_key=True, max_length=20)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
