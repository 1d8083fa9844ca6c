"""Writes, publishes and reads posts in process."""

from tests.clips import HOUR, RUN

RANGE = f"{HOUR}?t=4&end=8"
SAID, CALL = "The shared words.", "echo shared"
FILE_HISTORY = f"/runs/{RUN}/pip/files/notes.md"


def send(client, method, path, **body):
    return getattr(client, method)(f"/api/v1{path}", body, "application/json")


def write(client, *paragraphs, title="Findings"):
    """Makes a post, and returns its path."""
    reply = send(client, "post", "/posts", title=title, markdown="\n\n".join(paragraphs))
    assert reply.status_code == 201, reply.text
    return f"/posts/{reply.json()['id']}"


def publish(client, *paragraphs):
    post = write(client, *paragraphs)
    reply = send(client, "put", f"{post}/publication")
    assert reply.status_code == 200, reply.text
    return post


def blocks_of(client, post):
    return client.get(post).context["document"].blocks


def entry_link(client, text):
    rows = client.get(f"/api/v1{HOUR}/transcript").json()["items"]
    return next(f"{HOUR}?entry={row['id']}" for row in rows if text in row["text"])
