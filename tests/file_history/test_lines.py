import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from replayer.file_history.lines import LineHistory


def follow(*versions):
    history = LineHistory()
    for version in versions:
        history.advance(version)
    return history.at(len(versions) - 1)


def ages(*versions):
    return [line.added for line in follow(*versions).lines]


def test_a_line_that_moves_or_comes_back_is_not_new():
    assert ages(b"a\nb\nc\n", b"c\nx\na\nb\n") == [0, 1, 0, 0]
    assert ages(b"a\nb\n", b"b\n", None, b"b\na\n") == [0, 0]


def test_line_endings_are_no_part_of_a_line():
    assert ages(b"a\nb", b"a\r\nb\r\nc") == [0, 0, 1]


def test_the_new_copy_of_a_repeated_line_is_the_one_in_a_new_place():
    assert ages(b"A\n-\nB\n", b"C\n-\nA\n-\nD\n") == [1, 1, 0, 0, 1]


def test_a_removed_line_knows_both_its_versions():
    ((line, removed),) = follow(b"a\n", b"a\nb\n", b"a\nb\n", b"a\n").removed.items()
    assert (line.text, line.added, removed) == ("b", 1, 3)


def test_a_binary_file_has_no_lines():
    assert ages(b"\x89PNG\n\0\n") == []


@given(st.lists(st.lists(st.sampled_from(["", "a", "b", "ab", "ba"]), max_size=7), max_size=8))
def test_lines_spell_each_version_and_only_extra_copies_are_new(versions):
    history, most = LineHistory(), Counter()
    for version, texts in enumerate(versions):
        new = history.advance("".join(f"{text}\n" for text in texts).encode())
        state = history.at(version)
        assert [line.text for line in state.lines] == texts
        assert Counter(line.text for line in new) == Counter(texts) - most
        assert all(state.lines[line.number - 1] is line for line in new)
        most |= Counter(texts)
        assert Counter(line.text for line in state.removed) == most - Counter(texts)


def wordings(*versions):
    history = LineHistory()
    for version in versions:
        history.trace("\n".join(version).encode())
    lines = history.at(len(versions) - 1).lines
    return [[(each.text, each.added) for each in line.wordings()] for line in lines]


BELIEF = "- Blocks vanish above a height of 40."


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (BELIEF, "- Blocks vanish above a height of 40 or so."),
        (BELIEF, "- Blocks vanish above a height of 45."),
        (BELIEF, "* **Blocks vanish** above a height of 40 (confirmed twice)"),
        ("The sea is warm.", "The sea is cold."),
        (
            "高さ40を超えるとブロックは消えてしまう。",
            "高さ40を超えるとブロックは必ず消えてしまう。",
        ),
    ],
)
def test_a_line_is_followed_through_a_small_rewording(before, after):
    found = wordings(["# Facts"], ["# Facts", before], ["# Facts", "New.", after])
    assert found[1:] == [[("New.", 2)], [(before, 1), (after, 2)]]


def test_rewordings_add_up_and_survive_a_move():
    second, third = (
        BELIEF.replace("Blocks", "All blocks"),
        BELIEF.replace("Blocks", "All my blocks"),
    )
    found = wordings([BELIEF, "Rest."], [second, "Rest."], ["Rest.", third])
    assert found[1] == [(BELIEF, 0), (second, 1), (third, 2)]


def test_each_of_several_alike_lines_keeps_its_own_past():
    before = [
        f"- The {name} mesa can be climbed from the north." for name in ("red", "tall", "far")
    ]
    after = [line.replace("north", "south") for line in reversed(before)]
    assert [found[0][0] for found in wordings(before, after)] == before[::-1]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([BELIEF], ["- The rock can be thrown over the Spire."]),
        (["Hour 1 was calm.", "Hour 2 was calm."], ["Hour 2 was calm.", "Hour 3 was calm."]),
        ([BELIEF], [BELIEF, BELIEF.replace("40", "45")]),
        (["---"], ["==="]),
    ],
    ids=["replaced", "a rolling log", "the old line stays", "no words"],
)
def test_other_lines_are_new(before, after):
    assert wordings(before, after)[-1] == [(after[-1], 1)]


@pytest.mark.parametrize("seed", range(5))
def test_a_large_file_changes_in_several_places_at_once(seed):
    rng, history = random.Random(seed), LineHistory()
    lines = [(f"Fact {number} about the island", 0) for number in range(4000)]
    for version in range(8):
        new = history.advance("".join(f"{text}\n" for text, _ in lines).encode())
        state = history.at(version)
        assert [(line.text, line.added) for line in state.lines] == lines
        assert all(state.lines[line.number - 1] is line for line in new)
        for change in range(5):
            place, written = rng.randrange(len(lines)), (f"New {version}.{change}", version + 1)
            lines[place : place + rng.randint(0, 3)] = [written] * rng.randint(0, 1)
        lines.insert(rng.randrange(len(lines)), lines.pop(rng.randrange(len(lines))))
