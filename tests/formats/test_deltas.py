import random

import pytest

from replayer.formats.deltas import SMALLEST, Content, applied, as_deltas, difference


def changed(rng, data):
    """With a few ranges replaced, removed or repeated."""
    for _ in range(rng.randint(1, 6)):
        start = rng.choice([0, len(data), rng.randrange(len(data))])
        new = rng.choice([b"", rng.randbytes(rng.randint(1, 600)), data[100:700]])
        data = data[:start] + new + data[start + rng.choice([0, 1, 90, 3000]) :]
    return data


@pytest.mark.parametrize("seed", range(20))
def test_every_version_comes_back_from_a_fraction_of_the_bytes(seed):
    rng = random.Random(seed)
    versions = [rng.choice([rng.randbytes(300_000), b'{"fact": "the same again"}\n' * 11_000])]
    for _ in range(30):
        versions.append(changed(rng, versions[-1]))
    kept = list(as_deltas(Content("a", str(n), data) for n, data in enumerate(versions)))

    whole = {digest: data for digest, base, data in kept if not base}
    assert [applied(whole[base], data) if base else data for _, base, data in kept] == versions
    assert sum(len(each.data) for each in kept) < sum(map(len, versions)) / 3


def test_small_files_other_files_and_rewritten_ones_are_kept_whole():
    rng = random.Random(1)
    large, other = rng.randbytes(SMALLEST), rng.randbytes(SMALLEST)
    versions = [("a", large[1:]), ("a", large[2:]), ("b", large), ("b", other), ("c", other + b"!")]
    kept = as_deltas(Content(path, str(n), data) for n, (path, data) in enumerate(versions))
    assert [each.base for each in kept] == [""] * 5
    assert difference(large, other) is None
