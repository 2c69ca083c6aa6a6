"""Explanations as data, and what a review says of a whole game."""

import chess
from support import BACK_RANK, FORK, LEGALL, MATE, SCHOLAR, THREATENED

import wherefore
from wherefore import Fact


def explained():
    threat, review = wherefore.threat(THREATENED), wherefore.review(LEGALL)
    return [
        wherefore.solve(MATE),
        wherefore.solve(FORK),
        wherefore.why(BACK_RANK, "Rxa4"),
        threat,
        threat.threat,
        *review.errors,
        *review.tactics,
        *review.praised,
        *wherefore.mine(SCHOLAR),
    ]


def holds(fact, fen):
    board = chess.Board(fen)
    for move in fact.after:
        board.push_uci(move)
    first, *others = map(chess.parse_square, fact.squares)
    match fact.relation:
        case "attacks":
            return others[0] in board.attacks(first)
        case "aligned":
            was_attacked = others[1] in board.attacks(first)
            board.remove_piece_at(others[0])
            return not was_attacked and others[1] in board.attacks(first)
        case "undefended":
            return not board.attackers(board.color_at(first), first)
        case "stands":
            return board.piece_at(first).symbol() == fact.piece


def test_an_explanation_is_its_statements():
    for result in explained():
        assert " ".join(map(str, result.statements)) == result.explanation
    assert wherefore.solve("7k/5Q2/6K1/8/8/8/8/8 b - -").statements == ()


def test_a_fork_names_its_targets():
    outcome, fork, *_ = wherefore.solve(FORK).statements
    assert (outcome.kind, outcome.idea, outcome.proved, outcome.side) == ("outcome", None, True, "white")
    assert (fork.kind, fork.idea, fork.line) == ("idea", "fork", ("d5c7",))
    assert set(fork.facts) == {Fact(("d5c7",), "attacks", ("c7", target)) for target in ("a8", "e8")}


def test_python_chess_agrees_with_every_fact():
    facts = [(fact, it.fen) for it in explained() for statement in it.statements for fact in statement.facts]
    assert {fact.relation for fact, _ in facts} == {"attacks", "aligned", "undefended", "stands"}
    assert [(fact, fen) for fact, fen in facts if not holds(fact, fen)] == []


def test_a_review_tells_the_story_and_praises_a_sacrifice():
    review = wherefore.review(LEGALL)
    assert "5...Bxd1??" in review.story and "7.Nd5#" in review.story
    assert 0 < review.accuracy.black < 80 < review.accuracy.white <= 100
    [sacrifice] = review.praised
    assert (sacrifice.ply, sacrifice.praise) == (8, "sacrifice") and str(sacrifice).startswith("5.Nxe5!")
    assert {it.ply: it.praise for it in review.moves if it.praise} == {8: "sacrifice", 10: "combination"}


def test_a_side_that_made_no_move_has_no_accuracy():
    assert wherefore.review("1. e4 *").accuracy.black is None


def test_an_error_that_no_tactic_punishes_is_positional():
    error = wherefore.review("1. e4 e5 2. Ke2 Nc6 3. Na3 Nf6 4. f3 Bc5 *").errors[0]
    assert (error.san, error.cause, error.refutation, error.phase) == ("Ke2", "positional", None, "opening")
    assert "king" in error.kind and not error.statements[0].proved
