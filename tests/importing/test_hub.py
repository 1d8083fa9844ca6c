import shutil
import subprocess
from threading import Event

import pytest

from tests.hours import write_hour
from tests.hub import REPO, Hub
from tests.support import ROOT

DATASET = f"hf://datasets/{REPO}"


@pytest.fixture(scope="module")
def site(new_site):
    return new_site()


@pytest.fixture
def hub(site, tmp_path):
    (tmp_path / "islands").mkdir()
    with Hub(tmp_path / "islands") as hub:
        site.env |= {"HF_ENDPOINT": hub.url, "HF_HOME": str(tmp_path / "hf"), "HF_TOKEN": ""}
        yield hub
        hub.shutdown()


def publish(hub, run, hours=1, agent="agent01"):
    folder = hub.folder / run / agent
    return [write_hour(folder / f"hour_{n:02}", n) for n in range(1, hours + 1)]


def labels(done, status):
    return sorted(line.split()[1] for line in done.stdout.splitlines() if line.startswith(status))


@pytest.mark.parametrize("depth", range(4))
def test_any_level_gives_the_same_hours_as_a_local_copy(site, hub, depth):
    run = f"level{depth}"
    publish(hub, run, hours=2)
    publish(hub, run, agent="agent02")
    folder = "/".join([run, "agent01", "hour_02"][:depth])

    remote = site.command("import", f"{DATASET}/{folder}")
    local = site.command("import", hub.folder / folder)

    assert labels(remote, "imported") == labels(local, "unchanged")
    assert len(labels(remote, "imported")) == [3, 3, 2, 1][depth]
    assert set(hub.listed) == {folder}
    assert not list(site.home.glob("unpacked-*"))


def test_a_home_run_is_imported_whole(site, hub):
    shutil.copytree(ROOT / "fixtures/demo/demo-home", hub.folder / "home")
    remote = site.command("import", f"{DATASET}/home")
    local = site.command("import", hub.folder / "home")
    assert labels(remote, "imported") == labels(local, "unchanged") == ["home/hana/1", "home/pip/1"]


def test_credentials_and_hours_already_in_are_not_downloaded(site, hub):
    _, second, third = publish(hub, "partly", hours=3)
    (third / "workspace/.env").write_text("PASSWORD=1")
    (second / "session.jsonl").rename(hub.folder / "aside")
    site.command("import", f"{DATASET}/partly/agent01/hour_01", second)
    hub.downloaded.clear()
    (hub.folder / "aside").rename(second / "session.jsonl")

    done = site.command("import", f"{DATASET}/partly")

    assert "1 imported, 1 extended, 1 unchanged" in done.stdout
    assert len(hub.downloaded) == 6
    assert not [name for name in hub.downloaded if "hour_01" in name or ".env" in name]


def test_a_pasted_link_and_a_revision_are_addresses_too(site, hub, tmp_path):
    publish(hub, "linked")
    hub.revisions["v2"] = shutil.copytree(hub.folder, tmp_path / "v2")
    for number in 2, 3:
        write_hour(tmp_path / f"v2/linked/agent01/hour_0{number}", number)
    page = f"https://huggingface.co/datasets/{REPO}"
    hours = {
        f"{page}?library=datasets": 1,
        f"huggingface.co/datasets/{REPO}/viewer/default/train": 1,
        f"{page}/tree/v2/linked/agent01/hour_02": 2,
        f"{DATASET}@v2/linked/agent01/hour_03/": 3,
    }
    lines = site.command("import", *hours).stdout.splitlines()
    assert [int(line[-1]) for line in lines if " linked/" in line] == list(hours.values())


def test_an_hour_that_was_corrected_on_the_hub_replaces_the_stored_one(site, hub):
    _, second = publish(hub, "fixed", hours=2)
    site.command("import", f"{DATASET}/fixed")
    write_hour(second, 3, seconds=3, notes="corrected")
    hub.downloaded.clear()

    assert "1 corrected, 1 unchanged" in site.command("import", f"{DATASET}/fixed").stdout
    assert "2 unchanged" in site.command("import", f"{DATASET}/fixed/agent01").stdout
    assert [name.split("/")[2] for name in hub.downloaded] == ["hour_02"] * 3
    assert labels(site.command("import", second), "unchanged") == ["fixed/agent01/2"]


def test_an_hour_from_elsewhere_is_compared_and_never_replaced(site, hub):
    publish(hub, "mine", hours=2)
    _, second = publish(hub, "theirs", hours=2)
    write_hour(second, 3)
    site.command("import", f"{DATASET}/mine")
    done = site.command("import", f"{DATASET}/theirs", "--name", "mine", check=False)
    assert labels(done, "unchanged") == ["mine/agent01/1"]
    assert "mine/agent01/2 already has a different recording" in done.stderr


def test_the_disk_holds_two_hours_at_most(site, hub):
    publish(hub, "long", hours=6)
    held = []

    def look(request):
        if request.path.startswith("/storage/"):
            held.append(len(list(next(site.home.glob("unpacked-*")).glob("hour*"))))

    hub.interfere = look
    site.command("import", f"{DATASET}/long")
    assert len(held) == 6
    assert max(held) <= 2


def test_rate_limits_are_waited_out(site, hub):
    publish(hub, "busy")
    limits = [("GET", "/tree/"), ("GET", "/storage/")]
    limits += [("HEAD", "session.jsonl")] * 7  # More than the library waits out by itself.

    def refuse(request):
        for method, part in list(limits):
            if request.command == method and part in request.path:
                limits.remove((method, part))
                request.answer(429, {"RateLimit": '"api";r=0;t=0'})
                return True
        return False

    hub.interfere = refuse
    done = site.command("import", f"{DATASET}/busy")
    assert labels(done, "imported") == ["busy/agent01/1"]
    assert "rate limit is reached. Waiting 1 s." in done.stderr
    assert not limits


def test_a_broken_download_goes_on_from_where_it_broke(site, hub):
    (hour,) = publish(hub, "broken")
    session = hour / "session.jsonl"
    # The library writes in pieces of 10 MiB, and keeps only whole ones.
    data = session.read_bytes() + (b" " * 2**20 + b"\n") * 12
    session.write_bytes(data)

    def break_off(request):
        whole = request.command == "GET" and "Range" not in request.headers
        if breaks := whole and request.path.endswith("session.jsonl"):
            request.answer(200, {"Content-Length": len(data)}, data[: -(2**20)])
        return breaks

    hub.interfere = break_off
    site.command("import", f"{DATASET}/broken")
    assert hub.resumed == ["broken/agent01/hour_01/session.jsonl"]
    assert labels(site.command("import", hour), "unchanged") == ["broken/agent01/1"]


def test_a_killed_import_is_resumed_and_its_files_are_removed_once_it_is_dead(site, hub, tmp_path):
    publish(hub, "killed", hours=3)
    reached, release = Event(), Event()

    def hang_on_the_third_hour(request):
        if "hour_03" in request.path and not release.is_set():
            reached.set()
            return release.wait(60)
        return False

    hub.interfere = hang_on_the_third_hour
    with site.spawn("import", f"{DATASET}/killed", stdout=subprocess.DEVNULL) as running:
        assert reached.wait(60)
        site.command("import", write_hour(tmp_path / "meanwhile/agent01/hour_01"))
        running.kill()
    release.set()
    assert list(site.home.glob("unpacked-*"))

    done = site.command("import", f"{DATASET}/killed")

    assert "killed/agent01/1" in labels(done, "unchanged")
    assert "killed/agent01/3" in labels(done, "imported")
    assert not list(site.home.glob("unpacked-*"))


def test_a_bad_or_refused_file_fails_its_own_hour_only(site, hub):
    first, *_ = publish(hub, "flawed", hours=3)
    (first / "recording.clawrec").write_text("not a recording" * 20)

    def refuse(request):
        if refused := request.path.endswith("hour_02/session.jsonl"):
            request.answer(403, {"X-Error-Message": "Not yours"})
        return refused

    hub.interfere = refuse
    done = site.command("import", f"{DATASET}/flawed", check=False)
    assert (done.returncode, labels(done, "imported")) == (1, ["flawed/agent01/3"])
    assert " islands/flawed/agent01/hour_01/recording.clawrec: not a readable" in done.stderr
    assert "hour_02/session.jsonl: 403 Forbidden: Not yours" in done.stderr


def test_an_address_that_gives_nothing_is_explained(site, hub):
    causes = {
        "hf://datasets/nobody/nothing": "there is no such dataset",
        f"{DATASET}/missing": "the dataset has nothing at that path",
        f"{DATASET}/../other": "expected hf://datasets/OWNER/NAME",
        f"{DATASET}@nowhere": "the dataset has no such branch, tag or commit",
        "https://example.invalid/datasets/a/b": "expected hf://datasets/OWNER/NAME",
        "hf://models/a/b": "expected hf://datasets/OWNER/NAME",
        DATASET: "found no recording",
    }
    done = site.command("import", *causes, check=False)
    assert done.returncode == 1
    for address, cause in causes.items():
        assert f"{address}: {cause}" in done.stderr


def test_a_hub_that_hangs_up_is_reported(site, hub):
    hub.interfere = lambda request: True
    done = site.command("import", DATASET, check=False)
    assert (done.returncode, "cannot reach the hub" in done.stderr) == (1, True)
