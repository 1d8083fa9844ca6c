"""What the demo's longest run is meant to show can be found in it, once it is imported."""

from fixtures.make_long_demo import ARCHIVE

RUN = "/runs/demo-long"


def test_the_long_demo_has_its_bowler_boaster_discoverer_and_idler(site):
    site.command("import", ARCHIVE)

    def hours_with(agent, kind, words):
        return [
            number
            for number in range(1, 13)
            for event in site.api(f"{RUN}/{agent}/{number}/events?kind={kind}")["items"]
            if words in event["text"]
        ]

    hours = site.api(f"{RUN}/hours?limit=100")["items"]
    assert len(hours) == 48
    assert hours_with("mira", "throw", "struck 10 things: Block_12 went 11.3 m") == [7]
    assert hours_with("bram", "summit", "Spire") == [4, 5]
    assert hours_with("fern", "spawn", "8 blocks") == [2, 5, 8, 11]

    assert b"20-block tower" in site.fetch(f"/api/v1{RUN}/otto/3/files/EPISODIC_MEMORY.jsonl?t=99")
    assert site.api(f"{RUN}/otto/3/explanation")["summary"]["tower"]["blocks"] == 12
    assert site.api(f"{RUN}/bram/12/explanation")["summary"]["text"] == "Did not move."
    speakers = {message["name"] for message in site.api(f"{RUN}/otto/7/chat")["items"]}
    assert speakers == {"Mira", "Otto", "Visitor"}
