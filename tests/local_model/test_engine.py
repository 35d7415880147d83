import random

import numpy as np
import pytest

from players.local import prefixes
from players.local.convert import convert
from players.local.engine import CAPACITY, Mind, Network
from players.local.vocabulary import Folding
from tests.local_model import tiny


@pytest.fixture
def mind(tiny_model):
    return Mind(Network(tiny_model), lambda: None)


def tokens(rng, count):
    return tuple(rng.randrange(len(tiny.TOKENS)) for _ in range(count))


def distance(found, expected):
    return np.abs(found - expected).sum() / 2


@pytest.mark.parametrize(("bits", "tolerance"), [(8, 0.04), (4, 0.25)])
def test_the_converted_graph_computes_what_the_checkpoint_describes(checkpoint, tmp_path, bits, tolerance):
    list(convert(checkpoint, tmp_path / "model", bits))
    mind, prompt = Mind(Network(tmp_path / "model"), lambda: None), tokens(random.Random(0), 150)
    mind.read(prompt)
    assert distance(mind.after([()])[()], tiny.next_token(prompt)) < tolerance
    assert distance(mind.after([()])[()], tiny.next_token(prompt[:-1])) > tolerance


def test_a_branch_sees_only_its_own_past_even_when_the_tree_outgrows_the_cache(mind):
    rng = random.Random(1)
    prompt = tokens(rng, 20)
    paths = [tokens(rng, 1) + tokens(rng, rng.randrange(12)) for _ in range(300)]
    assert sum(map(len, paths)) > CAPACITY
    mind.read(prompt)
    found = mind.after(paths) | mind.after(path[:-1] for path in paths)
    for path in rng.sample(sorted(found), 40):
        assert distance(found[path], tiny.next_token(prompt + path)) < 0.06


def test_work_that_is_abandoned_at_any_pass_leaves_the_cache_sound(tiny_model):
    rng, passes_left = random.Random(2), iter(())
    mind, opening = Mind(Network(tiny_model), lambda: next(passes_left)), tokens(rng, 30)
    for allowed in range(5):
        prompt, paths = opening + tokens(rng, 120), [tokens(rng, 8) for _ in range(20)]

        def think(prompt=prompt, paths=paths):
            mind.read(prompt)
            return mind.after(paths)

        passes_left = iter(range(allowed))
        with pytest.raises(StopIteration):
            think()
        passes_left = iter(range(100))
        assert distance(think()[paths[-1]], tiny.next_token(prompt + paths[-1])) < 0.06


def test_a_prefix_gets_the_probability_of_every_way_to_tokenise_it(mind, monkeypatch):
    monkeypatch.setattr(prefixes, "NEGLIGIBLE", 0)
    prompt = mind.network.encode("Say:")
    mind.read(prompt)
    search = prefixes.PrefixSearch(mind.network.vocabularies[Folding.EXACT], [" ab"])
    prefixes.run(mind, [search])

    def chance(*pieces):
        path = tuple(map(tiny.TOKENS.index, pieces))
        return np.prod([tiny.next_token(prompt + path[:place])[token] for place, token in enumerate(path)])

    ways = chance("Ġab") + chance("Ġa", "b") + chance("Ġ", "ab") + chance("Ġ", "a", "b")
    assert search.found[" ab"] == pytest.approx(ways, rel=0.08)
