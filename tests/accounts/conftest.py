import pytest

from tests.shared import make_administrator, make_member


@pytest.fixture(scope="module")
def site(new_site):
    return new_site(REPLAYER_URL="http://replays.test").start()


@pytest.fixture(scope="module")
def administrator(site):
    return make_administrator(site)


@pytest.fixture(scope="module")
def owner(administrator):
    return make_member(administrator, "owner")


@pytest.fixture(scope="module")
def member(administrator):
    return make_member(administrator, "member")
