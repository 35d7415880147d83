from hypothesis import example, given, settings
from hypothesis import strategies as st
from roman import toRoman

from judge.casefiles import BUILT_IN, load_examples
from judge.cases import Case
from judge.offline import rule

CASES = [example.case for example in load_examples([BUILT_IN])]
PLAIN_KEYS = sorted({case.answers[0] for case in CASES if "(" not in case.answers[0]})
# The words and marks that the rules give a meaning to, thrown together.
WORDS = """the a and or not no of in accepted John Jr. King van one hundred half oh point 1/2 0 IV 1980s May
Paris river city west could maybe but than Darwin's son Li III half 9/11/2001"""
TRICKY = st.lists(
    st.sampled_from([*"()[],;:/&?.-+", *WORDS.split(), "what is", "it is", "(1 of)", "(2 of)", "9" * 30]),
    max_size=7,
).map(" ".join)
TEXT = st.text(max_size=40) | TRICKY
NAMES = st.sampled_from(["Peru", "Chad", "Norway", "Japan", "Kenya", "Canada", "Fiji", "Egypt"])


def accepts(answer, response, **more):
    return rule(Case("", "", (answer, *more.get("accepted", ())), response, more.get("rejected", ()))).correct


@settings(max_examples=600)
@given(TEXT, st.lists(TEXT, min_size=1, max_size=3), TEXT)
@example("", ["Isle"], "Rum is Eigg Muck")
@example("", ["x"], "\ud800\0")
def test_any_text_gets_a_consistent_ruling(clue, answers, response):
    ruling = rule(Case("", clue, tuple(answers), response))
    assert 0 <= ruling.probability <= 1
    assert ruling.correct == (ruling.probability >= 0.5)
    assert ruling.reason


@given(TEXT.filter(str.strip), TEXT)
def test_a_curators_word_always_wins(response, answer):
    assert accepts(f"{answer} x", response, accepted=[response])
    assert not accepts(answer, response, rejected=(response,))


@given(
    st.sampled_from(PLAIN_KEYS),
    st.sampled_from(["{}", "What is {}?", "who are {}", "  {}!! ", "I think it's {}"]),
    st.sampled_from([str.upper, str.lower, str.title]),
)
def test_phrasing_and_case_never_spoil_the_key(key, phrasing, recase):
    assert accepts(key, recase(phrasing.format(key)))


@given(st.lists(NAMES, min_size=2, max_size=4, unique=True), st.randoms())
def test_parts_come_in_any_order_but_must_all_come(parts, random):
    key = f"{', '.join(parts[:-1])} and {parts[-1]}"
    random.shuffle(parts)
    assert accepts(key, ", ".join(parts))
    assert not accepts(key, " and ".join(parts[1:]))


@given(
    st.lists(NAMES, min_size=2, max_size=4, unique=True), st.sampled_from([" or ", ", ", " and ", " ", "/"])
)
def test_several_guesses_never_win(guesses, joiner):
    assert not any(accepts(answer, joiner.join(guesses)) for answer in guesses)


@given(st.integers(1, 39), st.integers(1, 39))
def test_regnal_numbers_agree_only_when_equal(one, other):
    assert accepts(f"Louis {toRoman(one)}", f"Louis {other}") == (one == other)


@given(st.integers(0, 10**7), st.integers(0, 10**7))
def test_numbers_agree_only_when_equal(one, other):
    assert accepts(f"{one:,}", str(other)) == (one == other)
