"""Tells what a program put into the conversation from what a person typed."""

import re

BEGIN = "Begin"
KEEP_GOING = "Please don't stop. Just continue doing whatever you want to do."
AGENT_MESSAGE = "Agent message"
STOP_HOOK = "Stop hook feedback"
SUBAGENT_PROMPT = "Subagent prompt"

_CONTEXT_TAGS = (
    r"environment_context|user_instructions|skill|recommended_plugins|goal_context|git-context"
    r"|codex_internal_context|in-app-browser-context|ide_opened_file|ide_selection"
)

# Only a message's opening counts: people and personas quote these phrases.
_OPENINGS = {
    BEGIN: r"Begin\Z",
    "Reset warning": r"You will be reset in \d+ \w+\.",
    "Local command": r"<(?:command-\w+|local-command-\w+|bash-\w+|user_shell_command)>",
    "Context": rf"# AGENTS\.md instructions|<(?:{_CONTEXT_TAGS})[ >]",
    "Reminder": r"<system-reminder>",
    "Notification": r"<(?:task-|subagent_|agent_message_board_)?notification[ >]",
    AGENT_MESSAGE: r"<(?:teammate|agent|cross-session)-message[ >]",
    "Interrupted": r"<turn_aborted>|\[Request interrupted by user",
    "Hook": r"<hook_prompt[ >]|<user-prompt-submit-hook>",
    "Warning": r"Warning: (?:apply_patch was requested via|The maximum number of unified exec"
    r"|Your account was flagged)",
}
_LABELS = list(_OPENINGS)
_OPENING = re.compile("|".join(f"({pattern})" for pattern in _OPENINGS.values()))
_LEADING_BLOCKS = re.compile(r"(?:\s*+<(system-reminder|ide_\w+)>.*?</\1>)+\s*", re.DOTALL)
_REMINDER_START, _REMINDER_END = "\n<system-reminder>", "</system-reminder>"


def harness_label(text: str) -> str:
    """What sort of harness message this is, or nothing if a person may have typed it."""
    match = _OPENING.match(text.strip())
    return _LABELS[match.lastindex - 1] if match and match.lastindex else ""


def split_injected(text: str) -> list[tuple[str, str]]:
    """Splits a message into labels and texts. A program may add context around typed text."""
    leading = _LEADING_BLOCKS.match(text)
    start = leading.end() if leading else 0
    end = text.find(_REMINDER_START, start) if text.rstrip().endswith(_REMINDER_END) else -1
    pieces = (
        [text[:start], text[start:end], text[end:]] if end > 0 else [text[:start], text[start:]]
    )
    if harness_label(pieces[1]) or not pieces[1].strip():
        return [(harness_label(text), text)]
    return [(harness_label(piece), piece) for piece in pieces if piece]
