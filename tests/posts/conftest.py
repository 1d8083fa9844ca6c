import pytest
from django.contrib.auth.models import User
from django.test import Client

from replayer.library.models import Run
from tests.clips import write_marked_run
from tests.importing.test_home_runs import bring


@pytest.fixture(scope="session")
def marked_source(tmp_path_factory):
    return write_marked_run(tmp_path_factory.mktemp("source"))


@pytest.fixture
def sign_in(db, settings):
    """Makes a user of a shared server, and a client in which they are signed in."""
    settings.REPLAYER_URL, settings.REPLAYER_BROWSER = "http://testserver", "none"

    def client_of(name):
        client = Client()
        user = User.objects.create(username=name, is_superuser=name == "root")
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        return client

    return client_of


@pytest.fixture
def author(sign_in, marked_source):
    """The owner of a private run that has markers all around its seconds 4 to 8."""
    client = sign_in("author")
    assert bring(marked_source) == []
    Run.objects.update(owner=User.objects.get(username="author"), title="A private run")
    return client
