"""Content that the tests of both panels show."""

import base64

PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)

HOSTILE = (
    "<script>window.attacked = true</script>\n\n"
    '<img src="/planted" onerror="window.attacked = true">\n\n'
    "[click](javascript:window.attacked=true) ![picture](/planted) [home](/planted)"
)


def assert_stayed_text(container):
    assert "<script>window.attacked = true</script>" in container.inner_text()
    assert container.locator("script, img, a[href*=planted], a[href*=attacked]").count() == 0
    assert container.page.evaluate("window.attacked") is None
