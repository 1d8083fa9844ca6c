from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from replayer.library.models import Run, new_key


@admin.register(Run)
class RunAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Lets an administrator change a run's owner. Runs are added and deleted on the site."""

    fields = ("name", "title", "owner", "visibility")
    readonly_fields = ("name",)
    list_display = ("name", "title", "owner", "visibility", "created_at")
    list_filter = ("visibility",)
    search_fields = ("name", "title")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Run | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Run, form: Any, change: bool) -> None:
        # An old link must not come back to life when the run is unlisted once more.
        if "visibility" in form.changed_data:
            obj.key = new_key()
        obj.save(update_fields=[*form.changed_data, "key"])
