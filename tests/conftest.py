import shutil
from contextlib import ExitStack

import pytest
from hypothesis import settings

from replayer.search import index_cache
from tests.postgres import new_database
from tests.support import Site

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Whatever touches the database runs on both. Browser tests are slow, and opt in."""
    for item in items:
        fixtures = set(item.fixturenames)
        if {"db", "transactional_db", "new_site"} & fixtures and "browser" not in fixtures:
            item.add_marker("database")


@pytest.fixture(scope="session")
def _migrated(tmp_path_factory):
    """Making the tables takes two seconds, so each new site copies these."""
    with new_database() as database_url:
        site = Site(tmp_path_factory.mktemp("migrated"), database_url)
        site.command("migrate")
        yield site


@pytest.fixture(scope="module")
def new_site(tmp_path_factory, _migrated):
    """Makes a Replayer with an empty library and any settings. Its server is not started."""
    with ExitStack() as stack:

        def make(with_tables=True, **env):
            copy_of = _migrated.env["DATABASE_URL"] if with_tables else ""
            database_url = stack.enter_context(new_database(copy_of))
            site = Site(tmp_path_factory.mktemp("home"), database_url, **env)
            if with_tables and not database_url:
                shutil.copy(_migrated.home / "library.sqlite3", site.home)
            stack.callback(site.stop)
            return site

        yield make


@pytest.fixture(scope="module")
def site(new_site):
    """A running server with an empty library, shared by a module's tests."""
    return new_site().start()


@pytest.fixture(autouse=True)
def empty_search_cache():
    """The cache goes by ids, and SQLite uses those of a test that was rolled back again."""
    index_cache._cache.clear()
