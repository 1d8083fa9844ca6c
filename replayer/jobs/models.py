from django.db import models


class Job(models.Model):
    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        STOPPED = "stopped"  # Cancelled, or failed in a way that is worth another try.

    task = models.CharField(max_length=40, help_text="A key of the setting JOB_TASKS.")
    subject = models.TextField(blank=True, help_text="What it works on, for others to find it by.")
    arguments = models.JSONField(null=True)
    priority = models.IntegerField(default=0, help_text="The highest goes first.")
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED, db_index=True)
    claim = models.CharField(max_length=32, blank=True, help_text="New for each attempt.")
    attempts = models.IntegerField(default=0)
    heartbeat = models.DateTimeField(null=True)
    outcome = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"{self.task} {self.subject}"
