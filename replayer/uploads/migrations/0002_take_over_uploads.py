"""Uploads and their jobs were stored by the app `ingest`, whose next migration drops them."""

from django.db import migrations
from django.db.migrations.state import StateApps

_COLUMNS = {
    "upload": "id, title, name, agent, fingerprint, summary, errors, created_at, active_at, "
    "add_to_id, owner_id",
    "uploadfile": "number, path, size, received, wanted, upload_id",
}


def copy_jobs(apps: StateApps, schema_editor: object) -> None:
    for old in apps.get_model("ingest", "Job").objects.order_by("pk"):
        hour = old.hour
        apps.get_model("uploads", "UploadJob").objects.create(
            upload_id=old.upload_id,
            task="import_hour" if hour else "plan_upload",
            subject=f"{old.run}/{hour['agent']}/{hour['number']}" if hour else "",
            arguments=hour,
            status="queued" if old.status == "running" else old.status,
            outcome=old.outcome,
        )


class Migration(migrations.Migration):
    dependencies = [("uploads", "0001_initial"), ("ingest", "0002_sighting")]

    operations = [
        migrations.RunSQL(
            f"INSERT INTO uploads_upload ({_COLUMNS['upload']}, new_run) "
            f"SELECT {_COLUMNS['upload']}, FALSE FROM ingest_upload"
        ),
        migrations.RunSQL(
            f"INSERT INTO uploads_uploadfile ({_COLUMNS['uploadfile']}) "
            f"SELECT {_COLUMNS['uploadfile']} FROM ingest_uploadfile"
        ),
        migrations.RunPython(copy_jobs),
    ]
