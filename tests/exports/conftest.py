import pytest

from tests.clips import HOUR, send
from tests.every_block import NOTE, write_run


@pytest.fixture(scope="module")
def site(site, tmp_path_factory):
    site.command("import", write_run(tmp_path_factory.mktemp("source")))
    assert send(site, "POST", f"{HOUR}/notes", **NOTE).status == 201
    return site
