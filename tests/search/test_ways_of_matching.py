"""Whatever the way of matching, the index finds what a plain scan of each passage finds."""

import re
from unittest.mock import patch

import pytest
import re2
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from replayer.search.blocks import OpenedBlock, fold_passages, pack_block
from replayer.search.candidates import longest_pieces, possible_blocks
from replayer.search.errors import SearchError
from replayer.search.matchers import matcher_for
from replayer.search.passages import Passage, Place
from replayer.search.text import fold, fold_query
from replayer.search.vocabulary import OpenedVocabulary, VocabularyWriter

PIECES = [
    *("tower", "Towers", "cafe", "café", "\u0301", "STRAßE", "башня", "ОДОΣ", "塔が倒れた", "ﬃ"),
    *("12", "_", "-", ". ", " ", "  ", "\n", "≠", "🧱", "(", "|"),
]
phrases = st.lists(st.sampled_from(PIECES), min_size=1, max_size=2).map("".join)
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=7).map("".join)
libraries = st.lists(st.lists(texts, min_size=1, max_size=5), min_size=1, max_size=4)

SYNTAX = [
    *(".", "^", "$", r"\b", r"\B", r"\A", r"\z", r"\s", r"\d", r"\pL", r"\p{Han}", r"\x74", r"\n"),
    *("[a-f]", "[^t]", "[]|(]", "[[:alpha:]]", r"\Qtower|\E", r"\164", "(?s)", "(?-i)", "(?-m)"),
]
patterns = st.recursive(
    st.sampled_from(PIECES).map(re2.escape) | st.sampled_from(SYNTAX),
    lambda inner: (
        st.lists(inner, min_size=2, max_size=3).map("".join)
        | st.lists(inner, min_size=2, max_size=3).map("|".join)
        | st.builds("{}{})".format, st.sampled_from(["(", "(?:", "(?P<name>", "(?s:"]), inner)
        | st.builds("{}{}".format, inner, st.sampled_from(["*", "+", "?", "+?", "{2}", "{0,2}"]))
    ),
    max_leaves=6,
)


def passages_of(block):
    return [Passage("result", text, Place(ms, "Bash")) for ms, text in enumerate(block)]


def vocabulary_of(library):
    writer = VocabularyWriter()
    for passages in map(passages_of, library):
        writer.add_block(passages, fold_passages(passages))
    return OpenedVocabulary(writer.finish()[1])


def candidates(library, matcher):
    choices, every = map(longest_pieces, matcher.required), set(range(len(library)))
    with patch("replayer.search.candidates._WORTH_SCANNING", 0):
        return sorted(possible_blocks(vocabulary_of(library), choices, every))


def searched(library, query, mode):
    """The passages that the index finds, each with the text that its snippet marks."""
    matcher, found = matcher_for(query, mode), []
    for block in (library[number] for number in candidates(library, matcher)):
        opened = OpenedBlock(pack_block(passages_of(block)))
        numbers = list(matcher.matching(opened))
        assert matcher.count(opened) == len(numbers)
        for number in numbers:
            shown = matcher.show(opened, "result", number)
            found.append((block[number], [shown.snippet[a:b] for a, b in shown.highlights]))
    if matcher.word:
        assert sum(count for _, count in vocabulary_of(library).count(matcher.word)) == len(found)
    return found


def scanned(library, matches):
    return [text for block in library for text in block if matches(text)]


@given(libraries, phrases)
def test_any_part_of_the_text(library, query):
    assume(needle := fold_query(query))
    found = [text for text, _ in searched(library, query, "text")]
    assert found == scanned(library, lambda text: needle in fold(text))


@settings(max_examples=300)
@given(libraries, phrases)
def test_whole_words(library, query):
    assume(needle := fold(query))
    letter = r"(?![塔が倒れた])[\w\u0301]"
    edge = f"(?!(?<={letter}){letter})"
    pattern = re.compile(edge + re.escape(needle) + edge)
    found = [text for text, _ in searched(library, query, "word")]
    assert found == scanned(library, lambda text: pattern.search(fold(text)))


@settings(max_examples=600)
@given(libraries, patterns)
@example([["cafe\u0301"]], "cafe")
@example([["tower", "tower"]], r"(?s)tower.+tower|tower\s|\ntower|^$")
@example([["tower"]], "towers(?i)*|cafe")
@example([["башня", "tower"]], "(STRAßE){0,2}TOWER")
def test_regular_expressions(library, pattern):
    try:
        found = searched(library, pattern, "regex")
    except SearchError:
        assume(False)
    regex = re2.compile(f"(?im){pattern}".encode())
    assert [text for text, _ in found] == scanned(library, lambda t: regex.search(t.encode()))


@pytest.mark.parametrize(
    ("text", "word", "marked"),
    [
        ("unverified, Verified, verified_by, verified2", "verified", ["Verified"]),
        ("the non-verified one", " verified ", ["verified"]),
        ("башнями, Башня", "башня", ["Башня"]),
        ("état, tat", "tat", ["tat"]),
        ("किताब", "कित", None),
        ("البرج برج", "برج", ["برج"]),
        ("高い塔がtowerだ", "塔", ["塔"]),
        ("高い塔がtowerだ", "tower", ["tower"]),
        ("หอคอยสูง", "สูง", ["สูง"]),
        ("a.md5 b.md", ".md", [".md"]),
        ("a≠b", "b", ["b"]),
        ("ba a a", "a a", ["a a"]),
    ],
)
def test_a_word_ends_where_its_script_says(text, word, marked):
    assert searched([[text]], word, "word") == ([(text, marked)] if marked else [])


@pytest.mark.parametrize(
    ("text", "pattern", "marked"),
    [
        ("🧱 First time! A discovery.", "first time|discover(y|ed)", ["First time", "discovery"]),
        ("Tower tower", "(?-i)tower", ["tower"]),
        ("a 1\n2 b", r"^\d", ["2"]),
        ("far " * 100 + "up 19.6 m" + " away" * 100, r"\d+\.\d", ["19.6"]),
        ("anything", "x*", []),
    ],
)
def test_a_snippet_marks_what_a_pattern_matched(text, pattern, marked):
    assert searched([[text]], pattern, "regex") == [(text, marked)]


@pytest.mark.parametrize(
    ("pattern", "blocks"),
    [(r"tower\s+fell", [2]), ("(?i)TALL TOWER|low (wall|fence)", [0, 1]), (r"\d+|wall", [0, 1, 2])],
)
def test_a_patterns_required_text_rules_blocks_out(pattern, blocks):
    library = [["a tall tower"], ["a low wall"], ["the tower fell"]]
    assert candidates(library, matcher_for(pattern, "regex")) == blocks


def test_an_index_counts_more_passages_than_two_bytes_can_number():
    library = [["tower"] * 2**16, ["a wall", "towers"]]
    counts = vocabulary_of(library).count(matcher_for("tower", "text").word)
    assert dict(counts) == {("result", "Bash"): 2**16 + 1}
    assert candidates(library, matcher_for("wall", "text")) == [1]


def test_a_pattern_that_would_backtrack_for_ever_is_answered():
    assert searched([["a" * 50_000 + "!"]], "^(a+)+$", "regex") == []
