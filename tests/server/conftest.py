import pytest

from tests.hours import write_hour


@pytest.fixture(scope="module")
def site(site, tmp_path_factory):
    """The server, with two minutes at /runs/run/agent01/1."""
    folder = write_hour(tmp_path_factory.mktemp("source") / "run/agent01/hour_01", seconds=120)
    (folder / "workspace/deep").mkdir()
    (folder / 'workspace/deep/a "b".html').write_text("<script>alert(1)</script>")
    site.command("import", folder)
    return site
