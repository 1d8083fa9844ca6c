"""The names of users, in the paths of their home folders."""

import re

_NAME = r"(?!Shared\b|Public\b)\w(?:[\w.@-]{0,62}\w)?"
_FILE_MODE = r"rw(?<=[-dl]rw)[-rwxsStT]{7}[@+.]?"
# Each pattern's group is the user's name.
_HOME_FOLDERS = (
    re.compile(rf"/home/({_NAME})"),
    # On Windows a name may hold spaces.
    re.compile(rf"/Users/((?<=:/Users/)\w[\w .-]{{0,40}}(?=/)|{_NAME})"),
    re.compile(rf"\\Users\\{{1,8}}(\w[\w .-]{{0,40}}(?=\\[^\"])|{_NAME})"),
    # Claude Code names a project's folder after its path, with dashes for separators.
    re.compile(r"-home-(?<![\w-]-home-)(?<!\[user\]-home-)(\w+)"),
    re.compile(r"-Users-(?<!\w-Users-)(\w+)"),
    # `ls -l` gives the same name as a file's owner, and often as its group.
    re.compile(rf"{_FILE_MODE} ++\d++ ++(?!root )({_NAME})(?: ++\1\b)?"),
)

# What comes before `/home/` in `src/home/index.ts` or `https://example.org/home/news`.
_RELATIVE_PATH_OR_URL = re.compile(
    r"""(?:https?://[^\s"'\\]*|(?:^|[\s"'`(=])(?![ab]$|-)[\w.@-]+(?:/[\w.@-]+)*)\Z"""
)


def mask_users(text: str) -> str:
    if "home" in text or "Users" in text or "rw" in text:
        for pattern in _HOME_FOLDERS:
            text = pattern.sub(_mask_user, text)
    return text


def _mask_user(match: re.Match[str]) -> str:
    before = match.string[max(0, match.start() - 100) : match.start()]
    if match[0][0] == "/" and before[-1:].isalnum() and _RELATIVE_PATH_OR_URL.search(before):
        return match[0]
    name_at = match.start(1) - match.start()
    return match[0][:name_at] + match[0][name_at:].replace(match[1], "[user]")
