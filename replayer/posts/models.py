"""A post's draft, its earlier versions, its pictures, and what its readers are given."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from replayer.library.models import Hour, Run
from replayer.library.packed_json import pack, unpack
from replayer.posts.blocks import Source
from replayer.sharing.models import new_id


class Post(models.Model):
    """The draft, which only its author sees."""

    id = models.CharField(primary_key=True, max_length=24, default=new_id)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        help_text="Null if it was made on a personal server or by a command.",
    )
    title = models.CharField(max_length=100, blank=True)
    markdown = models.TextField(blank=True)
    revision = models.IntegerField(default=1, help_text="Rises with each save.")
    featured = models.BooleanField(default=False, help_text="The library offers it to newcomers.")
    created_at = models.DateTimeField(auto_now_add=True)
    saved_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.title or "Untitled post"

    def get_absolute_url(self) -> str:
        return reverse("post", args=[self.pk])


class Version(models.Model):
    """The draft as it was before a save."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="versions")
    revision = models.IntegerField()
    title = models.CharField(max_length=100, blank=True)
    markdown = models.TextField(blank=True)
    saved_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Revision {self.revision} of {self.post}"


class Picture(models.Model):
    post = models.ForeignKey(Post, models.CASCADE, related_name="pictures")
    name = models.CharField(max_length=40, help_text="Part of its digest, and its extension.")
    width = models.IntegerField()
    height = models.IntegerField()
    data = models.BinaryField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["post", "name"], name="one_picture"),)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("post_picture", args=[self.post_id, self.name])


class Publication(models.Model):
    """The post as it was published. Whoever has the link may read this, and nothing else."""

    post = models.OneToOneField(Post, models.CASCADE, primary_key=True)
    revision = models.IntegerField()
    title = models.CharField(max_length=100, blank=True)
    markdown = models.TextField(blank=True)
    packed_sources = models.BinaryField()
    published_at = models.DateTimeField()
    # These two find the publications to mask when an hour is masked again.
    runs = models.ManyToManyField(Run, related_name="+")
    hours = models.ManyToManyField(Hour, related_name="+")

    def __str__(self) -> str:
        return self.title

    @property
    def sources(self) -> dict[str, Source]:
        """By `links.link_id`."""
        return unpack(self.packed_sources, dict[str, Source])

    @sources.setter
    def sources(self, sources: dict[str, Source]) -> None:
        self.packed_sources = pack(sources)
