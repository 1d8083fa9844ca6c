from urllib.parse import parse_qsl, urlencode

from django.conf import settings
from django.db import models
from django.db.models.functions import Coalesce


class PriceList(models.Model):
    """An account's prices. A personal server has one list, with no owner."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    prices = models.JSONField(default=dict, help_text="See `analysis.cost.Prices`.")

    class Meta:
        constraints = (
            models.UniqueConstraint(
                Coalesce("owner", 0, output_field=models.IntegerField()), name="one_price_list"
            ),
        )


class SavedMeasure(models.Model):
    """A search or a query that gives a number for each hour. Only its owner sees it."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    name = models.CharField(max_length=100)
    search = models.TextField(blank=True, help_text="The search page's query string.")
    query = models.TextField(blank=True, help_text="SQL. Blank for a search.")
    column = models.TextField(blank=True, help_text="The query's column that holds the number.")
    combination = models.CharField(max_length=10, default="Total")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        if self.query:
            return f"/sql?{urlencode({'q': self.query})}"
        return f"/search?{urlencode(self._search_fields)}"

    @property
    def key(self) -> str:
        return f"saved-{self.pk}"

    @property
    def definition(self) -> str:
        if self.query:
            return f"The column “{self.column}” of a saved query."
        fields = self._search_fields
        words = f" for “{fields.pop('q')}”" if "q" in fields else ""
        filters = ", ".join(f"{name}: {value}" for name, value in fields.items())
        return f"Hits of a search{words} ({filters})." if filters else f"Hits of a search{words}."

    @property
    def _search_fields(self) -> dict[str, str]:
        """A measure applies to every run, whichever one it was saved from."""
        return {
            name: value
            for name, value in parse_qsl(self.search)
            if name not in ("run", "key", "offset")
        }
