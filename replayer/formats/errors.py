class FormatError(Exception):
    """A file cannot be read. The message gives the cause; the caller adds the file's name."""


def refuse_lfs_pointer(opening: str) -> None:
    """A clone made without Git LFS has a few lines of text in each large file's place."""
    if opening.startswith("version https://git-lfs"):
        raise FormatError(
            "it is a Git LFS pointer, not the file itself; fetch it with `git lfs pull`"
        )
