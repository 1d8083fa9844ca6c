from typing import Any

from django.conf import settings
from django.db import migrations, models


def note_the_demo(apps: Any, schema_editor: Any) -> None:
    """A library that is in use has had its first start."""
    if any(apps.get_model(m).objects.exists() for m in ("library.Run", settings.AUTH_USER_MODEL)):
        apps.get_model("accounts.SetupStep").objects.create(name="demo")


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial"), ("library", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="SetupStep",
            fields=[("name", models.CharField(max_length=20, primary_key=True, serialize=False))],
        ),
        migrations.RunPython(note_the_demo, migrations.RunPython.noop),
    ]
