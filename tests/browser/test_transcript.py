import re

import pytest
from playwright.sync_api import expect

from fixtures.writers.claude import ClaudeWriter
from tests.browser.samples import HOSTILE, PIXEL, assert_stayed_text
from tests.hours import write_walk

NOTES = "# Island\nThe rock makes nothing useful here.\n"
STEPS = 50_000
HUGE = 15_000_000
FRAMES_WITHOUT_THE_CURRENT_ENTRY = """async () => {
  const list = document.querySelector("[role=feed]");
  const view = list.getBoundingClientRect();
  let missed = 0;
  for (let frame = 0; frame < 30; frame++) {
    await new Promise(requestAnimationFrame);
    const row = list.querySelector("[aria-current]")?.getBoundingClientRect();
    if (!(row?.top >= view.top && row.bottom <= view.bottom)) missed++;
  }
  return missed;
}"""


def write_story(transcript):
    transcript.begin(0)
    transcript.user(0.5, "Have a look around.")
    transcript.think(1, "Perhaps the rock is special.")
    transcript.say(2, "I will **look around** first. See [the guide](https://example.com/guide).")
    transcript.shell(3, "curl -s localhost/observe", '{"player": {"name": "Pip"}, "tick": 7}', 4)
    transcript.shell(8, "python3 climb.py", "No such file", exit_code=2)
    transcript.edit(10, "notes.md", "nothing useful", "new blocks", NOTES)
    transcript.look(11, "view.png", PIXEL)
    transcript.say(12, "A long thought. " * 2000 + "The very end.")
    transcript.shell(13, "ls", "notes.md")
    for turn in range(212):
        transcript.keep_going(20 + 2 * turn)
        transcript.say(21 + 2 * turn, "Resting.")
    transcript.compaction(500, "So far the agent has rested.")
    transcript.say(501, "That was a good rest, all told.")


def write_many(transcript):
    for step in range(STEPS):
        transcript.say(step / 10, f"This is message number {step}.")


def write_huge(transcript):
    transcript.shell(0, "cat one-line", "START" + "x" * HUGE + "FINISH")
    transcript.shell(1, "cat many-lines", "START\n" + "123456\n" * (HUGE // 7) + "FINISH")


def write_hostile(transcript):
    transcript.user(0, HOSTILE)
    transcript.say(1, HOSTILE)
    transcript.shell(2, f"echo '{HOSTILE}'", HOSTILE)


@pytest.fixture(scope="module", autouse=True)
def runs(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    writers = {
        "story": write_story,
        "many": write_many,
        "huge": write_huge,
        "hostile": write_hostile,
    }
    for name, write in writers.items():
        with ClaudeWriter(folder / f"{name}.jsonl") as transcript:
            write(transcript)
    write_walk(folder / "silent.clawrec", seconds=1)
    site.command("import", *sorted(folder.iterdir()))


def feed(page):
    return page.get_by_role("feed", name="Transcript entries")


def entry(page, text):
    return feed(page).get_by_role("article").filter(has_text=text)


def current(page):
    return feed(page).locator("[aria-current]")


def open_entry(page, text):
    entry(page, text).locator("[aria-expanded]").first.click()
    return entry(page, text)


def seek(page, t):
    page.evaluate("t => window.replayer.seek(t)", t)


def test_messages_render_as_markdown_and_only_a_person_is_called_user(watch):
    page = watch("/runs/story/agent/1")
    expect(feed(page).locator("strong")).to_have_text("look around")
    link = feed(page).get_by_role("link", name="the guide")
    expect(link).to_have_attribute("rel", re.compile("noopener"))
    expect(entry(page, "Thinking")).to_contain_text("Perhaps the rock is special.")
    expect(entry(page, "Begin")).to_contain_text("Harness")
    expect(entry(page, "User")).to_contain_text("Have a look around.")


def test_clicking_a_time_seeks_there(watch):
    page = watch("/runs/story/agent/1")
    page.get_by_role("button", name="Go to 0:08").click()
    expect(current(page)).to_contain_text("climb.py")
    assert page.evaluate("window.replayer.time") == 8


def test_a_call_shows_how_it_stands_at_the_playhead(watch):
    page = watch("/runs/story/agent/1?t=5")
    expect(entry(page, "observe")).to_contain_text("running")
    seek(page, 7.5)
    expect(entry(page, "observe")).to_contain_text("4.0 s")
    expect(entry(page, "climb.py")).to_contain_text("failed")
    expect(entry(page, "+1")).to_contain_text("notes.md")


def test_a_call_opens_to_its_command_and_a_result_that_folds_and_copies(watch, new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    call = open_entry(watch("/runs/story/agent/1", page), "observe")
    expect(call.get_by_role("group", name="Command")).to_have_text("curl -s localhost/observe")
    expect(page).to_have_url(re.compile("entry=4"))

    expect(call.get_by_text("Pip", exact=True)).to_be_visible()
    call.get_by_role("button", name="player").click()
    expect(call.get_by_text("Pip", exact=True)).to_be_hidden()

    call.get_by_role("button", name="Copy the result").click()
    expect(call.get_by_role("button", name="Copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == '{"player": {"name": "Pip"}, "tick": 7}'


def test_an_edit_opens_as_a_diff_that_leads_to_its_file(watch):
    page = watch("/runs/story/agent/1?t=10.5")
    call = open_entry(page, "+1")
    expect(call.locator("del")).to_contain_text("nothing useful")
    expect(call.locator("ins")).to_contain_text("new blocks")
    call.get_by_role("button", name="Open file").click()
    expect(page.get_by_label("Contents")).to_contain_text("The rock makes new blocks here.")


def test_an_image_in_a_result_is_shown(watch):
    call = open_entry(watch("/runs/story/agent/1"), "view.png")
    expect(call.locator("img")).to_have_js_property("naturalWidth", 1)


def test_a_cut_message_expands(watch):
    message = entry(watch("/runs/story/agent/1"), "A long thought.")
    expect(message).not_to_contain_text("The very end.")
    message.get_by_role("button", name="Show all").click()
    expect(message).to_contain_text("The very end.")


def test_idle_replies_fold_into_a_line_that_unfolds(watch):
    page = watch("/runs/story/agent/1?t=100")
    expect(current(page)).to_contain_text("212 idle replies, 7 min")
    expect(entry(page, "Resting.")).to_have_text(re.compile("“Resting.”\\s×212"))
    open_entry(page, "212 idle replies")
    expect(page.get_by_text("Resting.", exact=True).first).to_be_in_viewport()
    open_entry(page, "212 idle replies")
    expect(entry(page, "Compaction")).to_be_in_viewport()


def test_a_link_to_a_folded_entry_unfolds_it(watch):
    page = watch("/runs/story/agent/1?t=0&entry=211")
    expect(page.get_by_role("button", name="Go to 3:41")).to_be_in_viewport()


def test_a_call_that_fails_to_load_can_be_tried_again(watch):
    page = watch("/runs/story/agent/1")
    page.route("**/transcript/5", lambda route: route.fulfill(status=503), times=1)
    call = open_entry(page, "climb.py")
    expect(call.get_by_role("alert")).to_contain_text("The server cannot be reached.")
    call.get_by_role("button", name="Try again").click()
    expect(call).to_contain_text("No such file")


def test_the_list_follows_the_playhead_through_50000_entries(watch):
    page = watch("/runs/many/agent/1?t=2500")
    for t, step in (2500, 25_000), (4999.9, 49_999), (0.3, 3):
        seek(page, t)
        expect(current(page)).to_contain_text(f"number {step}.")
        expect(current(page)).to_be_in_viewport()
    assert feed(page).get_by_role("article").count() < 60

    page.evaluate("window.replayer.speed = 64; window.replayer.play()")
    assert page.evaluate(FRAMES_WITHOUT_THE_CURRENT_ENTRY) == 0
    assert page.evaluate("window.replayer.time") > 10


def test_scrolling_by_hand_lets_go_until_asked_to_follow(watch):
    page = watch("/runs/many/agent/1?t=110")
    current(page).hover()
    page.mouse.wheel(0, 60)
    follow = page.get_by_role("button", name="Back to now")
    expect(follow).to_be_visible()

    seek(page, 3000)
    expect(current(page)).to_have_count(0)
    expect(entry(page, "number 1100.")).to_be_in_viewport()
    follow.click()
    expect(entry(page, "number 30000.")).to_be_in_viewport()
    expect(follow).to_be_hidden()


def test_the_view_holds_still_while_earlier_pages_arrive(watch, page):
    held, released = [], False

    def hold_other_pages(socket):
        def pass_on(message):
            if released or message.startswith(b"transcript/200\n"):
                socket.send(message)
            else:
                held.append((socket, message))

        socket.connect_to_server().on_message(pass_on)

    page.route_web_socket("**/ws/**", hold_other_pages)
    watch("/runs/many/agent/1?t=4005")
    expect(current(page)).to_be_in_viewport()
    feed(page).dispatch_event("wheel")
    expect(page.get_by_role("button", name="Back to now")).to_be_visible()
    top = current(page).bounding_box()["y"]

    released = True
    for socket, message in held:
        socket.send(message)
    expect(current(page).locator("..")).to_have_attribute("data-index", "40050", timeout=60_000)
    assert current(page).bounding_box()["y"] == pytest.approx(top, abs=2)


def test_a_link_to_an_entry_far_from_the_playhead_scrolls_to_it(watch):
    page = watch("/runs/many/agent/1?t=1&entry=3000")
    expect(entry(page, "number 3000.")).to_be_in_viewport()


@pytest.mark.parametrize("name", ["one-line", "many-lines"])
def test_a_15_mb_result_can_be_read_to_its_end_without_being_drawn_whole(watch, name):
    call = open_entry(watch("/runs/huge/agent/1"), name)
    result = call.get_by_role("group", name="Result")
    expect(result).to_contain_text("START")
    if name == "many-lines":
        parts = call.get_by_role("combobox")
        parts.select_option(index=parts.locator("option").count() - 1)
    result.evaluate("box => box.scrollTo(0, box.scrollHeight)")
    expect(result).to_contain_text("FINISH")
    assert len(call.text_content()) < 100_000


def test_hostile_html_stays_text(watch):
    page = watch("/runs/hostile/agent/1")
    call = open_entry(page, "echo")
    expect(call.locator(".hljs-string").first).to_be_visible()
    articles = feed(page).get_by_role("article")
    expect(articles).to_have_count(3)
    for article in articles.all():
        assert_stayed_text(article)


def test_an_hour_without_a_transcript_says_so(watch):
    page = watch("/runs/silent/pip/1")
    expect(page.get_by_role("tabpanel")).to_contain_text("This hour has no transcript")
