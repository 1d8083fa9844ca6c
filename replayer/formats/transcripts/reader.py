from abc import ABC, abstractmethod
from typing import ClassVar

from replayer.formats.transcripts.conversation import Conversation
from replayer.formats.transcripts.model import Transcript
from replayer.formats.transcripts.rows import Row


class Reader(ABC):
    """Describes one agent program, and tells a `Conversation` what its rows mean."""

    program: ClassVar[str]  # The name that is stored and that the API gives.
    title: ClassVar[str]  # The name that pages show.

    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation

    @staticmethod
    @abstractmethod
    def recognises(row: Row) -> bool:
        """Whether only this program could have written the row."""

    @abstractmethod
    def read(self, row: Row) -> None:
        """Takes the next row, and reports an unknown type. Raises ValueError if it is malformed."""

    def finish(self, warnings: list[str]) -> Transcript:
        return self._conversation.finish(self.program, warnings)
