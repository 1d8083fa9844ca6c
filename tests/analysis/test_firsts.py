from itertools import permutations

from replayer.analysis.explanation.firsts import find_firsts


def tower(blocks):
    return {"key": "blocks", "text": f"{blocks}", "t": 1, "event": 0, "score": blocks}


def ascent(text, **more):
    return {"key": "summit", "text": text, "t": 2, "event": 1, **more}


def test_firsts_and_records_are_the_same_in_any_order_of_arrival():
    hours = {
        ("a", 1): [tower(5)],
        ("a", 2): [tower(5), ascent("a part", landmark="0 9 0")],
        ("a", 3): [tower(9), ascent("Spire")],
        ("b", 2): [tower(3)],
        ("b", 4): [ascent("Spire")],
    }
    for order in permutations(hours):
        found = find_firsts({hour: hours[hour] for hour in order}, {"0 9 0": "Spire"})
        assert {
            hour: [(f["kind"], f["scope"], f["text"]) for f in own] for hour, own in found.items()
        } == {
            ("a", 1): [("record", "run", "5")],
            ("a", 2): [("first", "run", "First ascent of Spire")],
            ("a", 3): [("record", "run", "9")],
            ("b", 2): [("record", "agent", "3")],
            ("b", 4): [("first", "agent", "Spire")],
        }
