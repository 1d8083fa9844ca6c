import os

import pytest

from replayer.formats.workspace import list_workspace, reason_to_leave_out


@pytest.mark.parametrize(
    "path", [".env", "a/run.ENV", ".env.local", ".ssh/config", "a/.git/HEAD", "__MACOSX/a", "._a"]
)
def test_credentials_and_litter_are_left_out(path):
    assert reason_to_leave_out(path)


@pytest.mark.parametrize("path", ["SOUL.md", "env.py", "notes/environment.md", ".gitignore"])
def test_an_agents_own_files_are_kept(path):
    assert reason_to_leave_out(path) is None


def test_a_snapshot_holds_regular_files_and_says_why_not_the_rest(tmp_path):
    for name in ("notes/塔.md", ".env", ".git/HEAD"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(b"x")
    (tmp_path / "big").write_bytes(bytes(25 * 2**20 + 1))
    (tmp_path / "file-link").symlink_to(tmp_path / ".env")
    (tmp_path / "folder-link").symlink_to(tmp_path / "notes")
    os.mkfifo(tmp_path / "pipe")
    listing = list_workspace(tmp_path)
    assert listing.files == {"notes/塔.md": tmp_path / "notes/塔.md"}
    assert dict(listing.left_out) == {
        ".env": "may hold credentials",
        ".git": "made by a tool",
        "big": "larger than 25 MiB",
        "file-link": "a link",
        "folder-link": "a link",
        "pipe": "not a regular file",
    }
