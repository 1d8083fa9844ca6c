import pytest
from django.contrib.auth.models import User
from django.test import Client


@pytest.fixture
def client():
    return Client(headers={"Host": "localhost"})


@pytest.fixture
def signed_in(settings, db):
    """Makes the server a shared one. Gives a client for a new account, or for none."""
    settings.REPLAYER_URL = "http://localhost"

    def sign_in(name=None):
        client = Client(headers={"Host": "localhost"})
        if name:
            client.user = User.objects.create(username=name)
            client.force_login(client.user, "django.contrib.auth.backends.ModelBackend")
        return client

    return sign_in
