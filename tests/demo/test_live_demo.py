import subprocess
import time


def test_the_live_demo_is_written_followed_and_served_as_a_scripted_run(new_site):
    site = new_site()
    with site.spawn("demo", "--live", "--port", 0, stdout=subprocess.PIPE) as demo:
        try:
            listening = next(line for line in demo.stdout if "listening" in line)
            site.port = int(listening.rsplit(":", 1)[1])
            deadline, live = time.monotonic() + 120, set()
            while live != {"hana", "pip"}:
                assert time.monotonic() < deadline, live
                time.sleep(0.2)
                hours = site.api("/runs/demo-live/hours")["items"]
                live = {hour["agent"] for hour in hours if hour["live"]}
            assert b"Scripted" in site.fetch("/runs/demo-live")
        finally:
            demo.terminate()
            demo.communicate(timeout=120)  # Its writer and watcher hold the pipe until they end.
