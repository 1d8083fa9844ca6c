"""A plain static host on a second origin."""

import io
import threading
import zipfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace


@contextmanager
def static_host(folder):
    """`asked` lists the paths of the requests that it has had."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            url = f"http://127.0.0.1:{server.server_port}"
            yield SimpleNamespace(url=url, folder=folder, asked=asked)
        finally:
            server.shutdown()


def unpack(export, folder):
    """Returns a downloaded export's entry page."""
    zipfile.ZipFile(io.BytesIO(export)).extractall(folder)
    (index,) = folder.rglob("index.html")
    return index
