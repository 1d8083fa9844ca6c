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
