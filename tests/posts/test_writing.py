"""Saving, earlier versions, added links and pictures."""

import base64
from io import BytesIO

import pytest
from PIL import Image

from replayer.posts.document import parse
from replayer.posts.writing import MAX_POST_LENGTH
from tests.posts.writing import send, write

pytestmark = pytest.mark.django_db


def picture_of(colour, kind="PNG", **options):
    Image.new("RGB", (4, 3), colour).save(out := BytesIO(), kind, **options)
    return out.getvalue()


def versions(client, post):
    listed = client.get(f"/api/v1{post}/versions").json()["items"]
    paths = [f"/api/v1{post}/versions/{each['revision']}" for each in listed]
    return [client.get(path).json()["markdown"] for path in paths]


def test_one_tab_cannot_overwrite_another(client):
    post = write(client, "First")
    assert send(client, "patch", post, revision=1, markdown="One tab").json()["revision"] == 2
    assert send(client, "patch", post, revision=1, markdown="Another").status_code == 409
    assert client.get(f"/api/v1{post}").json()["markdown"] == "One tab"


def test_versions_are_kept_now_and_then_and_before_a_loss(client):
    post, long = write(client, "A"), "x" * 300
    for revision, text in enumerate(["AB", "ABC", long, "y" * 300, "y" * 301], 1):
        send(client, "patch", post, revision=revision, markdown=text)
    send(client, "patch", post, revision=6, markdown="y" * 302, keep=True)
    assert versions(client, post) == ["y" * 301, long, "A"]


def test_an_added_link_is_a_block_with_its_caption(sign_in):
    client = sign_in("author")
    post, caption = write(client, "Text"), "a_b [c] *d* <e>"
    url = "http://testserver/sql?q=select count(*) from hours&key=abc"
    saved = send(client, "post", f"{post}/links", url=url, caption=caption).json()
    (block,) = parse(saved["markdown"]).blocks
    assert (block.caption, block.link.query) == (caption, {"q": "select count(*) from hours"})
    assert (saved["revision"], "abc" in saved["markdown"]) == (2, False)
    assert send(client, "post", f"{post}/links", url="https://example.org").status_code == 422


def test_a_picture_keeps_only_its_pixels(client):
    sent = base64.b64encode(picture_of("red", "JPEG", comment=b"where I live")).decode()
    stored = client.get(
        send(client, "post", f"{write(client)}/pictures", picture=sent).json()["url"]
    )
    assert (stored["Content-Type"], b"where I live" in stored.content) == ("image/jpeg", False)


def test_bad_input_is_refused_with_its_cause(client):
    post = write(client)
    refused = {
        "characters at most": send(client, "post", "/posts", markdown="x" * (MAX_POST_LENGTH + 1)),
        "not text": send(client, "patch", post, revision=1, markdown="\0"),
        "base64": send(client, "post", f"{post}/pictures", picture="<svg/>"),
        "not a whole PNG": send(client, "post", f"{post}/pictures", picture="PHN2Zy8+"),
    }
    for cause, reply in refused.items():
        assert (reply.status_code, cause in reply.json()["detail"]) == (422, True)


def test_writing_on_a_shared_server_needs_an_account(client, sign_in):
    write(sign_in("author"))
    assert send(client, "post", "/posts", title="A", markdown="B").status_code == 403
    assert client.get("/api/v1/posts").json()["items"] == []
