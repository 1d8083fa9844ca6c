"""An account is a member or an administrator, so Django's groups and permissions are left out."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.contrib.auth.models import Group, User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest

admin.site.site_header = admin.site.site_title = "Replayer"
admin.site.unregister([Group, User])

_LAST = "The server would have no administrator left. Make another account a superuser first."


class AccountForm(UserChangeForm):  # type: ignore[type-arg]
    def clean(self) -> None:
        super().clean()
        stays = self.cleaned_data["is_active"] and self.cleaned_data["is_superuser"]
        if not stays and _are_the_last_administrators([self.instance]):
            raise ValidationError(_LAST)


@admin.register(User)
class AccountAdmin(UserAdmin):  # type: ignore[type-arg]
    form = AccountForm
    fieldsets = ((None, {"fields": ("username", "password", "is_active", "is_superuser")}),)
    add_fieldsets = ((None, {"fields": ("username", "password1", "password2", "is_superuser")}),)
    list_display = ("username", "is_active", "is_superuser", "last_login")
    list_filter = ("is_active", "is_superuser")

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = obj.is_superuser
        super().save_model(request, obj, form, change)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        *found, protected = super().get_deleted_objects(objs, request)
        return *found, [_LAST] if _are_the_last_administrators(objs) else protected


@transaction.atomic
def _are_the_last_administrators(users: Iterable[User]) -> bool:
    """Locks every administrator, so that two cannot remove each other at once."""
    administrators = User.objects.filter(is_active=True, is_superuser=True).order_by("pk")
    return set(administrators.select_for_update(no_key=True)) <= set(users)
