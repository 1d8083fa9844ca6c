"""Links are never followed, except those by which the Hugging Face cache lays out a dataset.

The cache keeps `datasets--OWNER--NAME/snapshots/COMMIT/…` as links into that folder's `blobs/`.
A large blob is in turn a link into the `blobs/` that the whole cache shares.
"""

import os
from pathlib import Path

_DATASET = "datasets--"


def is_foreign_link(path: Path) -> bool:
    return path.is_symlink() and not _is_cached_file(path)


def is_own_file(path: Path) -> bool:
    """Whether it is a file, and no link on the way to it leads elsewhere."""
    return path.is_file() and real_path(path) == path


def real_path(path: Path) -> Path:
    """Like `Path.resolve`, but a cached file keeps its name, which its blob has lost."""
    named = Path(os.path.realpath(path.parent), path.name)
    return named if named.is_symlink() and _is_cached_file(named) else Path(os.path.realpath(path))


def current_snapshot(folder: Path) -> Path:
    """For a dataset in the cache, its main branch or latest download. Otherwise the folder."""
    root = folder.parent if folder.name == "snapshots" else folder
    snapshots = list(root.glob("snapshots/*")) if root.name.startswith(_DATASET) else []
    main = root / "refs/main"
    commit = main.read_text("ascii", "replace").strip() if snapshots and main.is_file() else ""
    own = (snapshot for snapshot in snapshots if not snapshot.is_symlink())
    return max(own, key=lambda each: (each.name == commit, each.stat().st_mtime), default=folder)


def folder_name(folder: Path) -> str:
    """A folder's name. For a cached snapshot that is the dataset's name, and not the commit."""
    root = _cache_root(folder)
    return root.name.split("--", 2)[-1] if root and root == folder.parent.parent else folder.name


def _cache_root(path: Path) -> Path | None:
    roots = (folder.parent for folder in path.parents if folder.name == "snapshots")
    return next((root for root in roots if root.name.startswith(_DATASET)), None)


def _is_cached_file(link: Path) -> bool:
    root, blob = _cache_root(link), Path(os.path.realpath(link))
    if root is None or not blob.is_file():
        return False
    named = Path(os.path.normpath(link.parent / link.readlink()))
    shared = blob.parent.parent == root.parent / "blobs"
    return named.parent == root / "blobs" and (blob == named or shared)
