"""Sessions with every sort of row, as each program writes them."""

from fixtures.writers.claude import ClaudeWriter
from fixtures.writers.codex import CodexWriter
from fixtures.writers.kimi import KimiWriter
from fixtures.writers.transcript import Tokens


class RecentCodexWriter(CodexWriter):
    is_recent = True


WRITERS = [ClaudeWriter, CodexWriter, RecentCodexWriter, KimiWriter]


def path_in(folder, writer, name="one"):
    return folder / (f"{name}/agents/main/wire.jsonl" if writer is KimiWriter else f"{name}.jsonl")


def delegate(folder, writer):
    """A session, its subagent, and that one's subagent."""
    with writer(path_in(folder, writer)) as session:
        session.user(0, "Survey the island.")
        session.shell(1, "ls", "notes.md")
        with session.subagent(2, "Survey the beach.", seconds=8) as scout:
            scout.write(1, "beach.md", "sand\n")
            with scout.subagent(2, "Count the shells.", seconds=3) as counter:
                counter.say(1, "There are nine shells on the beach.")
            scout.say(6, "The beach is mostly sand and shells.")
        session.say(11, "The survey of the island is done.")
    return session, scout, counter


def busy_session(folder, writer):
    """A session that holds each sort of entry that a later row alters, and its subagent."""
    with writer(path_in(folder, writer)) as session:
        session.begin(0)
        session.think(1, "The notes come first.")
        session.write(2, "notes.md", "stones\n")
        session.user(3, "Paint it red.")
        session.say(4, "Resting.")
        session.rewind(5)
        session.user(6, "Paint it blue.")
        session.compaction(7, "A hut was built.")
        session.shell(5, "date", "The clock went back.")
        with session.subagent(8, "Survey the beach.", seconds=3) as scout:
            scout.shell(1, "ls", "")
        if isinstance(session, ClaudeWriter):
            session.report_progress(scout)
            session.advisor(12, "Widen the base.", "big", Tokens(0, 700, 30))
            session.queued(12.2, "Mind the tide.")
            session.retry(12.4)
        if isinstance(session, CodexWriter):
            session.web_search(12, "tide tables")
            session.tool_search(12.2, "paint", "brush")
            session.agent_message(12.4, "/root/scout", "The beach is mostly sand.")
        session.keep_going(13)
        session.say(14, "Resting.")
    return session, scout
