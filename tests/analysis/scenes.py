"""Physically simulated scenes, written as real recordings and read back."""

from contextlib import contextmanager

from fixtures import island
from fixtures.simulation.world import World
from fixtures.writers.recording import RecordingWriter
from replayer.analysis.events import detect_events
from replayer.formats.recording import read_recording
from replayer.tracks.resolve import resolve

SIDE = island.BLOCK_SIZE


def level(number):
    """The height of the centre of a tower's block, counted from 0."""
    return SIDE / 2 + SIDE * number


class Play(World):
    def carry(self, walker, thing, to):
        self.take(walker, thing)
        self.act(walker, "Place", position=list(to))
        assert walker.result == "PlaceSuccess"
        self.run(0.8)

    def take(self, walker, thing):
        self.act(walker, "Pickup", position=thing.position.tolist())
        assert walker.result == "PickupSuccess"
        self.run(0.2)

    def stack(self, count, x, z):
        return [self.add_block((x, level(number), z)) for number in range(count)]

    def supply(self, count):
        """Loose blocks within reach of the spawn point."""
        return [self.add_block((n % 3 - 1, level(0), 2 + n // 3)) for n in range(count)]

    def enter(self, name="Pip", position=(0, 2.55, 0)):
        walker = self.join(name, position)
        self.run(1.1)
        return walker

    def events(self, *kinds):
        return [event for event in self.found.events if event.kind in kinds]

    def sent(self, event):
        return self.found.log.actions[event.action].type

    @property
    def failures(self):
        outcomes = zip(self.found.log.actions, self.found.outcomes, strict=True)
        return [
            (sent.type, result.failed) for sent, result in outcomes if result.failed is not None
        ]


@contextmanager
def playing(path, scheme="B", parts=None):
    """By default on the bare island. Afterwards the world has `found`, its findings."""
    with RecordingWriter(path, scheme) as writer:
        world = Play(writer, parts or island.terrain())
        yield world
    recording = read_recording(path)
    world.found = detect_events(resolve(recording), recording.log)
