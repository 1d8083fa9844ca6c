from django.contrib import admin
from django.http import HttpRequest

from replayer.library.models import Run


@admin.register(Run)
class RunAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """For handing a run to another owner. Runs are added and deleted on the site itself."""

    fields = ("name", "title", "owner", "visibility")
    readonly_fields = ("name",)
    list_display = ("name", "title", "owner", "visibility", "created_at")
    list_filter = ("visibility",)
    search_fields = ("name", "title")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Run | None = None) -> bool:
        return False
