from collections import Counter
from hashlib import blake2b

import pytest

from oracle.dice import Stream

VECTORS = [0x8C42AF9A986B6556, 0x9AEA9775CC09CF49, 0xC5801522355FC8F4]


def draw(path):
    return int(blake2b(path.encode(), digest_size=8).hexdigest(), 16)


def test_frozen_vectors():
    """Worked out with `printf 42/rules/7/0 | b2sum -l 64`, and so on. Saved campaigns depend on them."""
    stream = Stream(42, "rules", 7)
    assert [stream.below(2**64) for _ in range(3)] == VECTORS
    stream = Stream(42, "rules", 7)
    assert [stream.roll(20) for _ in range(3)] == [value % 20 + 1 for value in VECTORS]


@pytest.mark.parametrize("seed", [0, -5, 2**70, "naïve"])
def test_a_draw_is_the_hash_of_its_path(seed):
    stream = Stream(seed, "oracle")
    assert [stream.roll(6) for _ in range(20)] == [draw(f"{seed}/oracle/{n}") % 6 + 1 for n in range(20)]


def test_draws_that_would_bias_the_result_are_passed_over():
    bound = 2**63 + 1
    fair = [value for n in range(60) if (value := draw(f"1/{n}")) < bound]
    stream = Stream(1)
    assert [stream.below(bound) for _ in fair] == fair


def test_a_fork_ignores_what_its_parent_has_drawn():
    parent = Stream(9, "a")
    parent.roll(6)
    assert parent.fork("b").below(2**64) == draw("9/a/b/0")


def test_weights_and_shuffles():
    stream = Stream(3)
    picks = Counter(stream.weighted("abc", [1, 0, 3]) for _ in range(4000))
    assert picks["b"] == 0
    assert 900 < picks["a"] < 1100
    assert len({tuple(stream.shuffled("abc")) for _ in range(200)}) == 6
