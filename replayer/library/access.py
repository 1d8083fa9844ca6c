"""The one rule for who may see a run. Every page, route and socket finds its data here.

An agent or an hour is returned masked by the current rules. A run may still have unmasked hours.
"""

from dataclasses import dataclass

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet

from replayer.library.errors import NotFoundError
from replayer.library.models import Agent, Hour, Run
from replayer.library.updates import require_masked, updated

BULKY_FIELDS = (
    "history",
    "agent__run__token_digests",
    "agent__run__chosen_texts",
    "recording__packed_log",
    "recording__packed_movement",
    "transcript__packed_responses",
    "transcript__prompt",
)


@dataclass(frozen=True)
class Visitor:
    user: User | None = None
    keys: frozenset[str] = frozenset()  # From links to unlisted runs.

    @property
    def is_administrator(self) -> bool:
        """On a personal server, everyone is an administrator."""
        return not settings.REPLAYER_URL or bool(self.user and self.user.is_superuser)

    @property
    def may_upload(self) -> bool:
        return self.is_administrator or self.user is not None

    def may_manage(self, run: Run) -> bool:
        return self.is_administrator or (self.user is not None and run.owner_id == self.user.pk)

    def may_clip(self, run: Run) -> bool:
        return self.may_manage(run) or (self.user is not None and run.is_public)

    def runs(self) -> QuerySet[Run]:
        if self.is_administrator:
            return Run.objects.all()
        visible = Q(visibility=Run.Visibility.PUBLIC)
        visible |= Q(visibility=Run.Visibility.UNLISTED, key__in=self.keys)
        return Run.objects.filter(visible | Q(owner=self.user) if self.user else visible)

    def run(self, name: str) -> Run:
        """A run that the visitor may not see is refused exactly like one that does not exist."""
        if run := self.runs().filter(name=name).first():
            return run
        raise NotFoundError("There is no such run.")

    def managed_run(self, name: str) -> Run:
        run = self.run(name)
        if not self.may_manage(run):
            raise PermissionDenied("Only its owner or an administrator can change this run.")
        return run

    def agent(self, run: str, name: str) -> Agent:
        if agent := self.run(run).agents.filter(name=name).first():
            require_masked(agent.hours.all())
            return agent
        raise NotFoundError("There is no such agent.")

    def hour(self, run: str, agent: str, number: int) -> Hour:
        hours = (
            Hour.objects.filter(agent__run__in=self.runs().filter(name=run))
            .filter(agent__name=agent, number=number)
            .select_related("agent__run", "recording", "transcript")
            .defer(*BULKY_FIELDS)
        )
        if hour := hours.first():
            return updated(hour)
        raise NotFoundError("There is no such hour.")


class Operator(Visitor):
    """Whoever runs a command on the server's machine, and so could read the database anyway."""

    @property
    def is_administrator(self) -> bool:
        return True
