"""The API for notes, through Django's test client."""

HOUR = "/api/v1/runs/run/agent01/1"


def send(client, method, path, **body):
    return getattr(client, method)(path, body, content_type="application/json")


def add(client, hour=HOUR, **note):
    reply = send(client, "post", f"{hour}/notes", **note)
    assert reply.status_code == 201, reply.text
    return reply.json()


def listed(client, query="", run="run"):
    return client.get(f"/api/v1/runs/{run}/notes?{query}").json()["items"]
