from typing import Any

from django.db import migrations

# Earlier releases did not count these. A worker does when it updates the hour.
NOT_YET_COUNTED = {"subagent_tools": {}, "subagent_tokens": {}, "missing_subagents": 0}


def merge(apps: Any, schema_editor: Any) -> None:
    Hour = apps.get_model("library", "Hour")
    hours = list(Hour.objects.only("stats", "tally"))
    for hour in hours:
        hour.stats = NOT_YET_COUNTED | hour.tally | hour.stats
    Hour.objects.bulk_update(hours, ["stats"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("library", "0003_clocks_masking_and_stages")]

    operations = [migrations.RunPython(merge)]
