"""Responses that carry an agent's own bytes, in ways that a browser never executes."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath

from django.http import HttpResponse
from django.utils.http import content_disposition_header

_IMAGE_TYPES = {
    ".gif": "image/gif",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}


def raw_file(content: bytes, path: str) -> HttpResponse:
    """An image as an image, and anything else as plain text or a download."""
    name = PurePosixPath(path)
    other = "application/octet-stream" if b"\0" in content else "text/plain; charset=utf-8"
    return HttpResponse(
        content,
        content_type=_IMAGE_TYPES.get(name.suffix.lower(), other),
        headers={
            "Content-Disposition": _disposition(name.name, attachment=False),
            "Content-Security-Policy": "sandbox; default-src 'none'; frame-ancestors 'none'",
            "Cross-Origin-Resource-Policy": "same-origin",
        },
    )


def csv_file(
    rows: Iterable[Sequence[object]], name: str, *, for_scripts: bool = False
) -> HttpResponse:
    """A CSV download with Excel's byte order mark. `for_scripts` omits it if all is ASCII."""
    table = io.StringIO()
    csv.writer(table).writerows([_inert(cell) for cell in row] for row in rows)
    text = table.getvalue()
    content = text.encode("utf-8" if for_scripts and text.isascii() else "utf-8-sig")
    headers = {"Content-Disposition": _disposition(name, attachment=True)}
    return HttpResponse(content, content_type="text/csv; charset=utf-8", headers=headers)


def _inert(cell: object) -> object:
    """Escapes text that a spreadsheet would take for a formula."""
    risky = isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{cell}" if risky else cell


def _disposition(name: str, *, attachment: bool) -> str:
    printable = "".join(filter(str.isprintable, name))
    return content_disposition_header(attachment, printable) or "inline"
