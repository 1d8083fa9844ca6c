"""Subagents, rewound turns and copied history in the transcript panel."""

import pytest
from playwright.sync_api import expect

from fixtures.writers.claude import ClaudeWriter
from tests.sessions import busy_session, delegate


@pytest.fixture(scope="module", autouse=True)
def runs(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    delegate(folder / "delegating", ClaudeWriter)
    session, _ = busy_session(folder / "forking", ClaudeWriter)
    with session.fork(100, folder / "forking/fork.jsonl") as fork:
        fork.user(101, "And the shells?")
    site.command("import", *folder.iterdir())


def feed(page):
    return page.get_by_role("feed", name="Transcript entries")


def test_subagents_unfold_under_their_calls(watch):
    rows = feed(watch("/runs/delegating/agent/1"))
    outer = rows.get_by_role("button", name="Subagent: 6 entries, 2 calls")
    expect(outer).to_be_visible()
    expect(rows).not_to_contain_text("mostly sand")
    outer.click()
    expect(rows).to_contain_text("mostly sand")
    rows.get_by_role("button", name="Subagent: 2 entries").click()
    expect(rows).to_contain_text("nine shells")


def test_only_the_rewound_turn_is_marked(watch):
    rows = feed(watch("/runs/forking/agent/1")).get_by_role("article")
    expect(rows.filter(has_text="Paint it red.")).to_contain_text("Rewound")
    expect(rows.filter(has_text="Paint it blue.")).not_to_contain_text("Rewound")


def test_a_forks_copied_history_is_folded(watch):
    rows = feed(watch("/runs/forking/agent/2"))
    expect(rows).to_contain_text("copied from an earlier session")
    expect(rows.get_by_role("article").filter(has_text="Paint it")).to_have_count(0)
