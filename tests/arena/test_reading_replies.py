import json
import random

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.position import Position
from arena.protocols import FORMATS
from arena.protocols.base import InvalidReply
from players.asks import Answer

# White can castle and play Bxc4, has no pawn that takes on c4, and has two knights that reach d2.
FEN = "rnbqkb1r/ppp2ppp/4pn2/8/2pP4/4PN2/PP2BPPP/RNBQK2R w KQkq - 0 6"


def question(protocol, fen=FEN):
    return FORMATS[protocol](Position(fen), "none", random.Random(1))


def read(protocol, text, fen=FEN):
    try:
        return question(protocol, fen).read_text(text).move.uci()
    except InvalidReply as invalid:
        return invalid.fault


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{"reason": "Safe.", "move": "e1g1"}', "e1g1"),
        ('Here:\n```json\n{"move": "0-0"}\n```', "e1g1"),
        ("0-0", "e1g1"),
        ("e1g1", "e1g1"),
        ("O-O. The king is safer on g1.", "e1g1"),
        ("Final Answer: O-O This beats Bxc4.", "e1g1"),
        ("Nc3 is fine, and so is a4.\n\n**Final Answer:** 6. Bxc4", "e2c4"),
        ("Final answer: Nc3. No, wait.\nFinal answer: \\boxed{Qa4+}", "d1a4"),
        ("Nc3 and a4 are both fine.\nBxc4", "e2c4"),
        ("Nc3 and Bxc4 are both fine. Final Answer: Qh5", "illegal"),
        ("Nc3 and Bxc4 are both fine.\nMove: Qh5", "illegal"),
        ('{"reason": "Nc3 is fine.", "move": "d1h5"}', "illegal"),
        ("bxc4", "illegal"),
        ("Nd2", "illegal"),
        ("Nc3 is fine, but I play e5", "unparsable"),
        ("I like Nc3. Final answer: resign", "unparsable"),
        ("Final answer: Nc3 or Bxc4", "unparsable"),
        ("I would not play Nc3 here.", "unparsable"),
        ('{"move": null}', "unparsable"),
        ("0000", "unparsable"),
    ],
)
def test_a_written_move(text, expected):
    assert read("choice", text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("12", 12),
        (" **7**.\n", 7),
        ("This capture wins 5 points of material, so 1", 1),
        ("1. Nc3 develops\n2. Bxc4 wins a pawn\n\n9", 9),
        ("12\nIt wins material by move 3.", 12),
        ("Option 4 hangs a knight. Final answer: 6, which is worth 3 pawns.", 6),
        ('{"move": 5}', 5),
        ("8 is best", 8),
        ("Moves 1 and 2 are fine, but I choose 999", "illegal"),
        ("0", "illegal"),
        ("-1", "illegal"),
        ("12 wins a pawn on move 3", "unparsable"),
        ("It wins 5 points of material.", "unparsable"),
        ("It is worth about 1.5", "unparsable"),
        ("That gives mate in 2.", "unparsable"),
        ("3 or 4", "unparsable"),
        ("Final answer: none of these 3", "unparsable"),
    ],
)
def test_a_numbered_move(text, expected):
    listed = list(question("compact").options)
    assert read("compact", text) == (listed[expected - 1] if isinstance(expected, int) else expected)


@pytest.mark.parametrize(
    "reply",
    ["{}. {}", "{}...{}", "{}. {} is best", "Final answer: {}. {}", "Let me see.\nMove: {} ({})", "{} - {}"],
)
def test_a_number_and_a_move_must_agree(reply):
    number = list(question("compact").options).index("e2c4") + 1
    assert read("compact", reply.format(number, "Bxc4")) == read("compact", "Bxc4") == "e2c4"
    assert read("compact", reply.format(number, "Nc3")) == "unparsable"


@pytest.mark.parametrize(
    ("piece", "square", "expected"),
    [("e1", "g1", "e1g1"), ("b7", "b8", "b7b8q"), ("h1", "g2", "illegal"), ("king", ["g1"], "unparsable")],
)
def test_a_piece_and_a_square(piece, square, expected):
    reply = json.dumps({"piece": piece, "square": square})
    assert read("blind", reply, "4k3/1P6/8/8/8/8/8/4K2R w K - 0 1") == expected


@pytest.mark.parametrize("bad", [None, 5, -1, float("nan"), True, "4"])
def test_every_move_needs_a_score_on_the_scale(bad):
    scores = dict.fromkeys(question("score").options, 1)
    assert read("score", json.dumps({"scores": scores | {"e2c4": 3.5}})) == "e2c4"
    assert read("score", json.dumps({"scores": scores | {"e2c4": bad}})) == "unparsable"


def test_equal_scores_go_to_the_move_listed_first_whatever_order_they_return_in():
    listed = list(question("score").options)
    pick = question("score").read_answers({uci: Answer(score=2) for uci in sorted(listed)})
    assert pick.move.uci() == listed[0]


def test_the_choice_is_played_even_when_rounding_makes_another_look_likelier():
    answer = Answer(choice="e2c4", probabilities={"e1g1": 0.5, "e2c4": 0.49, "a2a3": 0})
    pick = question("choice").read_answers({"move": answer})
    assert (pick.move.uci(), pick.probabilities) == ("e2c4", {"e1g1": 0.5, "e2c4": 0.49})
    assert (pick.reason, pick.reason_by) == ("Bxc4 49%; next O-O 50%.", "arena")


def test_a_reason_is_clipped():
    assert (
        question("choice").read_text('{"move": "e2c4", "reason": "' + "b" * 9000 + '"}').reason == "b" * 1000
    )


PIECES = ["Final answer: ", "O-O", "Nd2", "e4", "e1h1", "--", "7", "{", "}", '"move":', "\n", " ", "=", "٣"]


@pytest.mark.parametrize("protocol", FORMATS)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4)).map("".join))
def test_any_text_is_a_legal_move_or_a_fault(protocol, text):
    assert read(protocol, text) in {"illegal", "unparsable", *map(str, chess.Board(FEN).legal_moves)}
