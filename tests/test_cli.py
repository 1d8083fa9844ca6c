import re

from django.core.management import get_commands

from tests.support import Site


def test_the_help_lists_every_command_that_a_user_runs(tmp_path):
    listed = re.findall(r"^  (\w+) +[A-Z]", Site(tmp_path).command("--help").stdout, re.MULTILINE)
    ours = {name for name, app in get_commands().items() if app.startswith("replayer.")}
    assert set(listed) == ours - {"runserver", "follow_feed"}
