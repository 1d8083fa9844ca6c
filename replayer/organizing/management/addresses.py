"""`RUN`, `RUN/AGENT` and `RUN/AGENT/HOUR`, as commands take them."""

import re

from django.core.management import CommandError

from replayer.importing.delete import Scope
from replayer.library.models import Run

_ADDRESS = re.compile(r"([^/]+)(?:/([^/]{1,100})(?:/0*([1-9][0-9]{0,5}))?)?")


def scope_at(address: str) -> Scope:
    """Parses an address. Only its run has to exist."""
    if not (address.isprintable() and (parts := _ADDRESS.fullmatch(address))):
        raise CommandError(f"{address!r} is not RUN, RUN/AGENT or RUN/AGENT/HOUR.")
    name, agent, number = parts.groups()
    if not (run := Run.objects.filter(name=name).first()):
        raise CommandError(f"There is no run named {name!r}.")
    return Scope(run, agent, int(number) if number else None)


def stored_scope(address: str) -> Scope:
    scope = scope_at(address)
    if scope.agent and not scope.hours().exists():
        raise CommandError(f"There is no {'hour' if scope.number else 'agent'} {address!r}.")
    return scope
