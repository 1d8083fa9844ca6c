from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("library", "0004_merge_tally_into_stats")]

    operations = [
        migrations.RemoveField("hour", "tally"),
        migrations.RenameField("explanation", "feats", "milestones"),
        migrations.RenameField("explanation", "packed_account", "packed_events"),
        migrations.AlterField(
            "explanation",
            "names",
            models.JSONField(default=dict, help_text="Names of fixed parts, keyed by position and size."),
        ),
        migrations.AlterField(
            "hour", "stats", models.JSONField(default=dict, help_text="See `analysis.stats`.")
        ),
        migrations.AlterField(
            "hour",
            "messages_sent",
            models.IntegerField(default=0, help_text="Chat messages that the agent spoke."),
        ),
        migrations.AlterField(
            "transcript",
            "places",
            models.JSONField(null=True, help_text="Each entry id's index. Null if they are equal."),
        ),
    ]
