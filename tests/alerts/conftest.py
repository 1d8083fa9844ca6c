from tests.runs.conftest import client, signed_in  # noqa: F401
