import pytest

from tests.hours import write_hour
from tests.upload_files import offer_of


class Api:
    """The upload routes, in this process. Nothing is imported until a test runs a worker."""

    def __init__(self, client):
        self._client = client

    def call(self, method, path="", body=b"", status=200):
        send = getattr(self._client, method.lower())
        reply = send(f"/api/v1/uploads{path}", body or None, content_type="application/json")
        assert reply.status_code == status, reply.content
        return reply.json() if reply.content else None

    def offer(self, files, status=201, **destination):
        return self.call("POST", "", {"files": files, **destination}, status)

    def put(self, upload, number, offset, data, status=200):
        return self.call("PUT", f"/{upload['id']}/files/{number}?offset={offset}", data, status)

    def act(self, upload, action):
        return self.call("POST", f"/{upload['id']}/{action}")

    def get(self, upload, status=200):
        return self.call("GET", f"/{upload['id']}", status=status)

    def send(self, *sources, **destination):
        """Sends a folder or loose files, and queues their import."""
        loose = sources, [{"path": path.name, "size": path.stat().st_size} for path in sources]
        paths, files = offer_of(sources[0]) if sources[0].is_dir() else loose
        upload = self.offer(files, **destination)
        while upload["stage"] == "receiving":
            for file in upload["missing"]:
                self.put(upload, file["number"], 0, paths[file["number"]].read_bytes())
            upload = self.act(upload, "start")
        return upload


@pytest.fixture
def api(db, client, settings, tmp_path):
    settings.REPLAYER_HOME = tmp_path / "home"
    settings.REPLAYER_HOME.mkdir()
    return Api(client)


@pytest.fixture
def three_hours(tmp_path):
    for number in 1, 2, 3:
        write_hour(tmp_path / f"trio/agent01/hour_0{number}", number, seconds=1)
    return tmp_path / "trio"
