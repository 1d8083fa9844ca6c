import pytest

from tests.clips import write_marked_run


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return write_marked_run(tmp_path_factory.mktemp("source"))


@pytest.fixture(scope="module")
def site(site, source):
    site.command("import", source)
    return site
