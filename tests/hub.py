"""Serves a folder as the Hugging Face hub would, going by the source of huggingface-hub."""

import hashlib
import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qs, unquote, urlsplit

REPO = "someone/islands"
_TREE = f"/api/datasets/{REPO}/tree/"
_RESOLVE = f"/datasets/{REPO}/resolve/"
_STORAGE = "/storage/"
_PAGE_SIZE = 7


class Hub(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Request)
        self.folder = folder
        self.revisions = {"main": folder}
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.listed, self.downloaded, self.resumed = [], [], []
        # Sees each request first, and may answer it in the hub's place by returning True.
        self.interfere = lambda request: False
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()


class _Request(BaseHTTPRequestHandler):
    def do_GET(self):
        path = unquote(urlsplit(self.path).path)
        if self.server.interfere(self):
            return
        if path.startswith(_TREE):
            self._in_revision(path.removeprefix(_TREE), self._list)
        elif path.startswith(_RESOLVE):
            self._in_revision(path.removeprefix(_RESOLVE), self._resolve)
        elif path.startswith(_STORAGE):
            self._in_revision(path.removeprefix(_STORAGE), self._send_file)
        else:
            self.answer(401, {"X-Error-Code": "RepoNotFound"})

    def do_HEAD(self):
        self.do_GET()

    def answer(self, status, headers, body=b""):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def log_message(self, *args):
        pass

    def _in_revision(self, path, respond):
        self.revision, _, name = path.partition("/")
        self.root = self.server.revisions.get(self.revision)
        if self.root is None:
            return self.answer(404, {"X-Error-Code": "RevisionNotFound"})
        return respond(name.strip("/"))

    def _list(self, name):
        root = self.root
        if not (root / name).is_dir():
            return self.answer(404, {"X-Error-Code": "EntryNotFound"})
        self.server.listed.append(name)
        items = [
            {
                "type": "file" if path.is_file() else "directory",
                "path": path.relative_to(root).as_posix(),
                "size": path.stat().st_size,
                "oid": hashlib.sha1(path.read_bytes() if path.is_file() else b"").hexdigest(),
            }
            for path in sorted((root / name).rglob("*"))
        ]
        url = urlsplit(self.path)
        start = int(parse_qs(url.query).get("cursor", [0])[0])
        end = start + _PAGE_SIZE
        link = {"Link": f'<{self.server.url}{url.path}?cursor={end}>; rel="next"'}
        page = json.dumps(items[start:end]).encode()
        return self.answer(200, link if end < len(items) else {}, page)

    def _resolve(self, name):
        data = (self.root / name).read_bytes()
        etag, commit = f'"{hashlib.sha256(data).hexdigest()}"', {"X-Repo-Commit": "c" * 40}
        if name.endswith(".clawrec"):  # Large files are kept on another host.
            location = f"http://localhost:{self.server.server_port}{_STORAGE}{self.revision}/{name}"
            linked = {"Location": location, "X-Linked-Etag": etag, "X-Linked-Size": len(data)}
            self.answer(302, commit | linked)
        else:
            self._send_file(name, commit | {"ETag": etag})

    def _send_file(self, name, headers=()):
        headers = dict(headers)
        data = (self.root / name).read_bytes()
        if self.command == "GET":
            self.server.downloaded.append(name)
        if "Range" not in self.headers:
            return self.answer(200, headers, data)
        start = int(self.headers["Range"].removeprefix("bytes=").partition("-")[0])
        self.server.resumed.append(name)
        headers["Content-Range"] = f"bytes {start}-{len(data) - 1}/{len(data)}"
        return self.answer(206, headers, data[start:])
