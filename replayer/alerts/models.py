from django.conf import settings
from django.db import models
from django.db.models.functions import Coalesce

from replayer.library.models import Hour, Run


class HourConduct(models.Model):
    """Derived with an hour's statistics. See `analysis.conduct`."""

    hour = models.OneToOneField(Hour, models.CASCADE, primary_key=True, related_name="conduct")
    packed = models.BinaryField()


class Budget(models.Model):
    """What one user allows each agent of a run. On a personal server it has no owner."""

    run = models.ForeignKey(Run, models.CASCADE)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    tokens = models.BigIntegerField(null=True)
    dollars = models.FloatField(null=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                "run", Coalesce("owner", 0, output_field=models.IntegerField()), name="one_budget"
            ),
        )
