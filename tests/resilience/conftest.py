import pytest

from tests.hours import write_hour
from tests.resilience.library import hours_in


def write_trio(folder, seconds):
    for number in 1, 2, 3:
        hour = write_hour(folder / f"trio/agent01/hour_0{number}", number, seconds)
        (hour / "workspace/diary.md").write_text(f"a second of hour {number}\n" * seconds)
    return folder / "trio"


@pytest.fixture(scope="session")
def trio(tmp_path_factory):
    return write_trio(tmp_path_factory.mktemp("source"), seconds=6)


@pytest.fixture(scope="session")
def shorter_trio(tmp_path_factory):
    """The same run, copied before its hours ended."""
    return write_trio(tmp_path_factory.mktemp("source"), seconds=5)


@pytest.fixture(scope="module")
def clean(site, trio):
    """The library that an undisturbed import gives."""
    site.command("import", trio)
    hours = hours_in(site.fetch)
    assert len(hours) == 3
    site.request("/api/v1/runs/trio", "DELETE")
    return hours


@pytest.fixture
def emptied(site):
    yield
    site.request("/api/v1/runs/trio", "DELETE")
