from hypothesis import assume, given
from hypothesis import strategies as st

from replayer.search import signatures
from replayer.search.text import fold, snippet

texts = st.text("aAßSsİıi塔🧱ﬃＡ’é…が \n.", min_size=1, max_size=400)


def candidates(signature, needle, blocks):
    every = (1 << blocks) - 1
    return signatures.numbers(signatures.possible(signature, signatures.probes(needle), every))


def sign(blocks):
    return signatures.signature_of([signatures.block_bits(block) for block in blocks])


@given(st.lists(st.binary(min_size=1), min_size=1, max_size=20), st.data())
def test_a_signature_never_rules_out_a_block_that_holds_the_needle(blocks, data):
    number = data.draw(st.integers(0, len(blocks) - 1))
    start = data.draw(st.integers(0, len(blocks[number]) - 1))
    needle = blocks[number][start : start + data.draw(st.integers(1, 40))]
    assert number in candidates(sign(blocks), needle, len(blocks))


def test_a_signature_rules_out_the_other_blocks():
    signature = sign([b"a tall tower", b"a low wall", b"the tower fell"])
    assert candidates(signature, b"tower", 3) == [0, 2]


@given(texts, texts, texts)
def test_a_snippet_highlights_what_matched(before, query, after):
    assume(query.strip() == query)
    shown, ranges = snippet(before + query + after, query)
    assert ranges
    assert all(fold(query) in fold(shown[start:end]) for start, end in ranges)
    assert [edge for pair in ranges for edge in pair] == sorted(e for pair in ranges for e in pair)
