"""Secrets that the shape of a block would otherwise hide from masking."""

from replayer.formats.masking import Masker
from replayer.formats.secrets.chosen_text import ChosenText
from replayer.posts.blocks import File, Line, Source
from replayer.posts.masking import mask_source
from replayer.posts.sources.charts import _whole_words


def test_a_secret_is_masked_across_lines():
    lines = [Line(n, text) for n, text in enumerate(["keep", "first half", "second half"], 1)]
    source = Source(File("notes.md", "lines", lines, title="notes.md"))
    mask_source(source, Masker([], [ChosenText.of("first half\nsecond half")]))
    kept, masked = (line.text for line in source.content.lines)
    assert (kept, masked.startswith("[masked:")) == ("keep", True)


def test_a_search_hit_keeps_no_part_of_a_word():
    assert _whole_words("…ret a tower of sec…", [(7, 12)]) == "… a tower of …"
    assert _whole_words("…高いtowerを…", [(3, 8)]) == "…高いtowerを…"
