"""Responses that carry an agent's own bytes, in ways that a browser never executes."""

import csv
import io
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from itertools import chain
from pathlib import PurePosixPath

from asgiref.sync import sync_to_async
from django.http import HttpResponse, StreamingHttpResponse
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
    return HttpResponse(content, content_type="text/csv; charset=utf-8", headers=attachment(name))


def streamed_zip(parts: Iterator[bytes], name: str) -> StreamingHttpResponse:
    # Naming an encoding keeps the middleware from compressing it again.
    headers = {**attachment(name), "Content-Encoding": "identity"}
    # The first is made now, while a refusal can still be the answer.
    stream = _one_by_one(chain([next(parts)], parts))
    return StreamingHttpResponse(stream, content_type="application/zip", headers=headers)


def attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": _disposition(name, attachment=True)}


async def _one_by_one(parts: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Django would gather the whole of a synchronous iterator before sending any."""
    while part := await sync_to_async(lambda: next(parts, b""))():
        yield part


def _inert(cell: object) -> object:
    """Escapes text that a spreadsheet would take for a formula."""
    risky = isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{cell}" if risky else cell


def _disposition(name: str, *, attachment: bool) -> str:
    printable = "".join(filter(str.isprintable, name))
    return content_disposition_header(attachment, printable) or "inline"
