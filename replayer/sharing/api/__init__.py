"""The API's routes for sharing. `viewer.gate` says which of them other sites may read."""

from replayer.sharing.api import clips, downloads, galleries

ROUTERS = (
    ("clips", clips.router),
    ("clips/{clip}", clips.footage),
    ("galleries", galleries.router),
    ("", downloads.router),
)
