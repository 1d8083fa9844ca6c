import shutil

from tests.hours import write_hour

KILLED_IN_HOUR_ONE = """
import multiprocessing, os
from django.core.management import call_command
from replayer.importing import one_hour
multiprocessing.set_start_method("fork")
os.cpu_count, read = lambda: 2, one_hour._read
one_hour._read = lambda hour, masker: read(hour, masker) if hour.number > 1 else os._exit(9)
call_command("import", %r)
"""


def test_a_bad_file_fails_its_own_hour_only(site, tmp_path):
    for agent, number in [(1, 1), (1, 2), (1, 3), (2, 1)]:
        write_hour(tmp_path / f"mixed/agent0{agent}/hour_0{number}", number)
    bad = tmp_path / "mixed/agent01/hour_02/recording.clawrec"
    bad.write_text("<html>Too many requests</html>" * 7)
    sources = {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()}

    done = site.command("import", tmp_path, check=False)

    assert done.returncode == 1
    assert f"{bad}: not a readable recording" in done.stderr
    assert done.stdout.endswith(f"Open {site.url}/runs/mixed\n")
    hours = [(hour["agent"], hour["hour"]) for hour in site.api("/runs/mixed/hours")["items"]]
    assert hours == [("agent01", 1), ("agent01", 3), ("agent02", 1)]
    assert {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()} == sources


def test_an_hour_that_gets_its_process_killed_fails_alone(site, tmp_path):
    for number in 1, 2, 3:
        write_hour(tmp_path / f"greedy/agent01/hour_0{number}", number, seconds=1)
    script = KILLED_IN_HOUR_ONE % str(tmp_path)
    done = site.command("shell", "-c", script, check=False)
    assert "greedy/agent01/1: its import process was killed" in done.stderr
    assert [hour["hour"] for hour in site.api("/runs/greedy/hours")["items"]] == [2, 3]


def test_a_bad_file_in_an_archive_is_named_by_its_place_there(site, tmp_path):
    hour = write_hour(tmp_path / "source/packed/agent01/hour_01")
    (hour / "recording.clawrec").write_text("not a recording" * 20)
    archive = shutil.make_archive(tmp_path / "bundle", "zip", tmp_path / "source")
    done = site.command("import", archive, check=False)
    assert " bundle/packed/agent01/hour_01/recording.clawrec: not a readable" in done.stderr


def test_lone_files_with_one_name_make_one_hour(site, tmp_path):
    write_hour(tmp_path)
    files = tmp_path / "recording.clawrec", tmp_path / "session.jsonl"
    done = site.command("import", *files, "--name", "My Run")
    assert done.stdout.endswith("/runs/my-run/pip/1\n")
    stats = site.api("/runs/my-run/pip/1")["stats"]
    assert (stats["actions"], stats["chat_messages"], stats["tool_calls"]) == (1, 1, 2)


def test_a_missing_source_is_named_without_control_codes(site, tmp_path):
    done = site.command("import", tmp_path / "\x1b[2Jgone", check=False)
    assert done.returncode == 1
    assert "\\x1b[2Jgone: no such file" in done.stderr


def test_a_deleted_run_is_gone(site, tmp_path):
    site.command("import", write_hour(tmp_path / "brief/agent01/hour_01"))
    site.command("delete", "brief")
    assert site.request("/runs/brief").status == 404
    assert "no run named 'brief'" in site.command("delete", "brief", check=False).stderr


def test_the_demo_is_labelled_as_scripted_and_imports_once(new_site):
    site = new_site().start()
    site.command("demo", "--short")
    runs = site.api("/runs")["items"]
    assert runs
    assert all(run["scripted"] for run in runs)
    assert "imported" not in site.command("demo", "--short").stdout


def test_the_personal_server_listens_on_loopback_only(site):
    done = site.command("serve", "--host", "0.0.0.0", check=False)
    assert (done.returncode, "cannot listen on 0.0.0.0" in done.stderr) == (1, True)


def test_a_port_in_use_is_named(site):
    done = site.command("runserver", site.port, check=False)
    assert (done.returncode, f":{site.port}" in done.stderr) == (1, True)
