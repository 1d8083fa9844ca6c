from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ingest", "0003_deletions_and_former_addresses")]

    operations = [
        migrations.RemoveConstraint("sighting", "one_sighting"),
        migrations.RenameModel("Sighting", "UnmaskedUuid"),
        migrations.RenameIndex("unmaskeduuid", "unmasked_uuids_by_digest", "sightings_by_digest"),
        migrations.AlterField(
            "unmaskeduuid",
            "hour",
            models.ForeignKey(
                "library.hour", models.CASCADE, related_name="unmasked_uuids", db_index=False
            ),
        ),
        migrations.AddConstraint(
            "unmaskeduuid",
            models.UniqueConstraint(fields=("hour", "digest"), name="one_unmasked_uuid"),
        ),
        migrations.AlterField(
            "formeraddress",
            "digest",
            models.CharField(
                primary_key=True, max_length=64, serialize=False, help_text="As in Deletion."
            ),
        ),
    ]
