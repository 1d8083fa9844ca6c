"""Whatever the way of matching, the index finds what a plain scan of each passage finds."""

import re

import pytest
import re2
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from replayer.search import signatures
from replayer.search.blocks import OpenedBlock, fold_passages, pack_block, phrases_of
from replayer.search.errors import SearchError
from replayer.search.matchers import matcher_for
from replayer.search.passages import Passage, Place
from replayer.search.text import fold, fold_query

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


def signature_of(library):
    folded = (fold_passages(passages_of(block)) for block in library)
    return signatures.signature_of([signatures.block_bits(phrases_of(each)) for each in folded])


def searched(library, query, mode):
    """The passages that the index finds, each with the text that its snippet marks."""
    matcher, found = matcher_for(query, mode), []
    possible = matcher.possible(signature_of(library), (1 << len(library)) - 1)
    for block in (library[number] for number in signatures.numbers(possible)):
        opened = OpenedBlock(pack_block(passages_of(block)))
        numbers = list(matcher.matching(opened))
        assert matcher.count(opened) == len(numbers)
        for number in numbers:
            shown = matcher.show(opened, "result", number)
            found.append((block[number], [shown.snippet[a:b] for a, b in shown.highlights]))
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
    signature = signature_of([["a tall tower"], ["a low wall"], ["the tower fell"]])
    assert signatures.numbers(matcher_for(pattern, "regex").possible(signature, 0b111)) == blocks


def test_a_pattern_that_would_backtrack_for_ever_is_answered():
    assert searched([["a" * 50_000 + "!"]], "^(a+)+$", "regex") == []
