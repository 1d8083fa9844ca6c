"""Tells what a program put into the conversation from what a person typed."""

import re

BEGIN = "Begin"
KEEP_GOING = "Please don't stop. Just continue doing whatever you want to do."

# Only a message's opening counts: people and personas quote these phrases.
_OPENINGS = {
    BEGIN: r"Begin\Z",
    "Reset warning": r"You will be reset in \d+ \w+\.",
    "Local command": r"<(?:command-\w+|local-command-\w+|bash-\w+|user_shell_command)>",
    "Context": r"# AGENTS\.md instructions|<(?:environment_context|user_instructions|skill)>",
    "Reminder": r"<system-reminder>",
    "Notification": r"<(?:task-|subagent_)?notification[ >]",
    "Interrupted": r"<turn_aborted>|\[Request interrupted by user",
    "Hook": r"<hook_prompt[ >]|<user-prompt-submit-hook>",
}
_LABELS = list(_OPENINGS)
_OPENING = re.compile("|".join(f"({pattern})" for pattern in _OPENINGS.values()))


def harness_label(text: str) -> str:
    """What sort of harness message this is, or nothing if a person may have typed it."""
    match = _OPENING.match(text.strip())
    return _LABELS[match.lastindex - 1] if match and match.lastindex else ""
