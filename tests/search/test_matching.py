import random

from hypothesis import assume, given
from hypothesis import strategies as st

from replayer.library.models import Agent, Hour, Run
from replayer.search import signatures
from replayer.search.models import Index, Vocabulary
from replayer.search.text import fold, snippet

texts = st.text("aAßSsİıi塔🧱ﬃＡ’é…が \n.", min_size=1, max_size=400)


def test_the_database_rules_out_the_texts_that_lack_a_piece_and_no_other(db):
    chance, agent = random.Random(1), Agent.objects.create(run=Run.objects.create())
    stored = [chance.randbytes(size) for size in (3, 40, 300, 5000, 2**20 + 50)]
    for number, text in enumerate(stored):
        index = Index.objects.create(hour=Hour.objects.create(agent=agent, number=number), tools=[])
        Vocabulary.objects.create(index=index, signature=signatures.signature_of(text))

    def passing(*pieces):
        rows = Vocabulary.objects.filter(signatures.may_hold("signature", pieces))
        return set(rows.values_list("index__hour__number", flat=True))

    for number, text in enumerate(stored):
        for length in (3, 4, 5, 60):
            start = chance.randrange(max(len(text) - length, 1))
            assert number in passing(text[start : start + length], text[-length:])
    assert passing(stored[3][100:130]) == {3}
    assert 4 in passing(stored[4][2**20 - 4 : 2**20 + 4])
    assert passing(b"ab") == passing() == set(range(len(stored)))


@given(texts, texts, texts)
def test_a_snippet_highlights_what_matched(before, query, after):
    assume(query.strip() == query)
    shown, ranges = snippet(before + query + after, query)
    assert ranges
    assert all(fold(query) in fold(shown[start:end]) for start, end in ranges)
    assert [edge for pair in ranges for edge in pair] == sorted(e for pair in ranges for e in pair)
