from playwright.sync_api import expect

from replayer.demo.writer import RunWriter

_NOTE_NOTIFICATIONS = """
window.notified = [];
window.Notification = class extends Notification {
  static permission = "granted";
  static requestPermission = async () => "granted";
  constructor(...values) {
    super(...values);
    notified.push(this);
  }
};
"""


def test_a_live_run_notifies_of_a_passed_budget_and_links_to_its_moment(site, page, tmp_path):
    writer = RunWriter(tmp_path / "gate", hours=1)
    writer.write_until(writer.duration)
    site.command("import", writer.target)
    keep_live = "Hour.objects.update(live_until='2999-01-01T00:00Z')"
    site.command("shell", "-v0", "-c", keep_live)
    page.add_init_script(_NOTE_NOTIFICATIONS)
    page.goto(f"{site.url}/runs/gate")
    panel = page.get_by_role("region", name="Worth a look")
    expect(panel.get_by_role("link")).to_contain_text(["tallest tower: 6 blocks"])
    panel.get_by_role("button", name="Notify me").click()
    expect(panel.get_by_role("button", name="Notify me", pressed=True)).to_be_visible()

    # Set from outside the page, which must learn of it by itself.
    page.request.put(f"{site.url}/api/v1/runs/gate/budget", data={"tokens": 50_000})
    expect(panel).to_contain_text("passed the budget of 50,000 tokens")
    page.wait_for_function("() => notified.length")
    assert sorted(page.evaluate("notified.map(each => each.title)")) == [
        f"{name} passed the budget of 50,000 tokens" for name in ("Hana", "Pip")
    ]
    with page.expect_popup() as opened:
        page.evaluate("notified[0].dispatchEvent(new Event('click'))")
    assert "/1?t=" in opened.value.url
    opened.value.close()

    panel.get_by_role("button", name="Budget").click()
    expect(page.get_by_label("Tokens, with cache reads")).to_have_value("50000")
    page.get_by_label("Tokens, with cache reads").fill("")
    page.get_by_role("button", name="Save").click()
    expect(panel).not_to_contain_text("passed the budget")
