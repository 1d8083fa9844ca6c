"""A forked Codex thread writes its parent's rows again, with new times. This finds their end."""

import re

from replayer.formats.transcripts.rows import Row

_SHORTEST_REPLY_MS = 400
_TIME_ORDERED_ID = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}-7")


class CopiedRows:
    """Finds the end by row numbers, else by turn ids, which sort by time, else by a pause."""

    def __init__(self, thread: str, first_own_row: int | None, at: int | None) -> None:
        self._thread, self._first_own_row, self._at = thread, first_own_row, at or 0
        self._in_older_turn = False
        self.is_over = False

    def holds(self, row: Row, at: int | None) -> bool:
        """Whether the next row is surely the parent's, and so every row before it too."""
        match row:
            case {"ordinal": int(number)} if self._first_own_row is not None:
                self.is_over = number >= self._first_own_row
                return not self.is_over
            case {"payload": {"type": "task_started", "turn_id": str(turn)}} if all(
                map(_TIME_ORDERED_ID.match, (turn, self._thread))
            ):
                self._in_older_turn = turn[:13] < self._thread[:13]
                self.is_over = not self._in_older_turn
            case _ if at and not self._in_older_turn:
                self.is_over, self._at = at - self._at > _SHORTEST_REPLY_MS, at
        # The thread's own prompt follows the copy without a pause, but no reply can.
        return not self.is_over and (self._in_older_turn or _follows_a_request(row))


def _follows_a_request(row: Row) -> bool:
    match row:
        case {"type": "response_item", "payload": {"type": "message", "role": role}}:
            return bool(role == "assistant")
        case {"type": "response_item", "payload": {"type": kind}}:
            return bool(kind != "agent_message")
        case {"type": "compacted" | "token_usage_record"} | {"payload": {"info": dict()}}:
            return True
    return False
