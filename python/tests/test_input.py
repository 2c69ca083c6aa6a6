"""What the calls take, and what they say of the rest."""

import io
import pickle
import subprocess
import sys

import chess
import chess.pgn
import chess.variant
import pytest
import zstandard
from support import FORK, LEGALL, MATE, PUZZLES, ROOT, SCHOLAR

import wherefore


def game(pgn):
    return chess.pgn.read_game(io.StringIO(pgn))


def test_a_board_is_its_position():
    assert wherefore.solve(chess.Board(FORK)) == wherefore.solve(FORK)


def test_a_board_brings_its_move_stack():
    board = chess.Board()
    for san in ["e4", "e5", "Nf3", "Nc6", "Bb5", "a6", "Bxc6"]:
        board.push_san(san)
    assert wherefore.hint(board).text == "Material has just been taken."
    assert wherefore.hint(board.fen()).text != "Material has just been taken."
    assert len(board.move_stack) == 7


def test_castling_in_chess960_and_null_moves_in_a_stack():
    board = chess.Board("1k6/8/8/8/8/8/8/RK4R1 w AG - 0 1", chess960=True)
    board.push_san("O-O")
    board.push(chess.Move.null())
    assert wherefore.solve(board, nodes=10).fen.split()[:2] == board.fen().split()[:2]


def test_a_game_its_nodes_and_its_text_agree():
    scholar = game(SCHOLAR)
    before_mate = scholar.end().parent
    assert wherefore.solve(before_mate).san == wherefore.solve(scholar, at=4).san == "Qxf7#"
    assert wherefore.why(SCHOLAR, at="3...").verdict == "fails"
    assert wherefore.why(before_mate, scholar.end().move).verdict == "wins"
    errors = wherefore.review(SCHOLAR).errors
    assert (
        errors
        and wherefore.review(scholar).errors == wherefore.review(scholar.end().board()).errors == errors
    )


def test_a_line_is_text_or_moves():
    moves = [chess.Move.from_uci(uci) for uci in ["d5c7", "e8d7", "c7a8"]]
    tagging = wherefore.tag(FORK, moves)
    assert tagging == wherefore.tag(FORK, "1.Nc7+ Kd7 2.Nxa8") == wherefore.tag(FORK, "1. Nc7+ Kd7 2. Nxa8")
    assert (tagging.status, tagging.themes[0]) == ("given", "fork")


def test_explain_follows_the_line_that_it_is_given():
    assert wherefore.explain(FORK, ["Nc7+", "Kd7", "Nxa8"]).status == "solved"
    quiet = wherefore.explain(FORK, "h3")
    assert (quiet.status, quiet.san) == ("described", "h3")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: wherefore.solve("6k1/8/8/8/8/8/8/R7 w - -"), "White's king is missing"),
        (lambda: wherefore.solve("puzzles.csv"), "`puzzles.csv` is not a position"),
        (lambda: wherefore.solve(""), "empty"),
        (lambda: wherefore.solve(f"{MATE}\n{FORK}"), "several"),
        (lambda: wherefore.solve(game(SCHOLAR)), 'at="end"'),
        (lambda: wherefore.solve(SCHOLAR, at=40), "no move 40"),
        (lambda: wherefore.solve(chess.Board(None)), "king is missing"),
        (lambda: wherefore.solve(chess.variant.AtomicBoard()), "atomic"),
        (lambda: wherefore.solve(FORK, nodes=0), "nodes must be from 1"),
        (lambda: wherefore.solve(FORK, time=float("nan")), "time must be"),
        (lambda: wherefore.why(FORK, "Qh5"), "`Qh5` is not a legal move"),
        (lambda: wherefore.why(FORK), "give the move"),
        (lambda: wherefore.hint(FORK, 5), "level must be from 1 to 4"),
        (lambda: wherefore.tag(FORK, "Nc7+ Ke6"), "`Ke6` is not a legal move"),
        (lambda: wherefore.review(FORK), "not a game"),
        (lambda: wherefore.review(game("1. e4 e4 *")), "could not read all of the game"),
        (lambda: wherefore.Patterns(without="Frok"), "Frok"),
        (lambda: wherefore.Record(b"\xff"), "read its file again"),
    ],
)
def test_bad_input_is_a_value_error_that_names_the_cause(call, cause):
    with pytest.raises(ValueError) as raised:
        call()
    assert cause in str(raised.value)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: wherefore.solve(PUZZLES), "wherefore.read"),
        (lambda: wherefore.solve_many(FORK), "give a list"),
        (lambda: wherefore.solve(FORK, rate=True), "'rate'"),
        (lambda: wherefore.solve(FORK, nodes=1e4), "nodes must be a whole number"),
        (lambda: wherefore.solve(FORK, patterns="my.pat"), "wherefore.Patterns"),
    ],
)
def test_a_wrong_type_says_what_to_give(call, cause):
    with pytest.raises(TypeError, match=cause):
        call()


def test_a_batch_goes_on_past_bad_items_and_keeps_its_order():
    results = wherefore.solve_many([MATE, "nonsense", float("nan"), "\ud800", chess.Board(FORK)] * 5, jobs=3)
    told = ["refused" if isinstance(it, wherefore.Refusal) else it.san for it in results]
    assert told == ["Qg6", "refused", "refused", "refused", "Nc7+"] * 5
    assert wherefore.solve_many([]) == []


def test_records_of_a_compressed_file_survive_pickling(tmp_path):
    path = tmp_path / "puzzles.csv.zst"
    path.write_bytes(zstandard.compress(PUZZLES.read_bytes()))
    records = pickle.loads(pickle.dumps(list(wherefore.read(path))))
    assert (records[0].file, records[0].line) == (str(path), 2)
    assert wherefore.tag_many(records) == wherefore.tag_many(wherefore.read(PUZZLES))


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match="missing.csv"):
        wherefore.read(tmp_path / "missing.csv")
    path = tmp_path / "cut.pgn.zst"
    path.write_bytes(zstandard.compress(LEGALL.encode())[:-9])
    with pytest.raises(ValueError, match="cut.pgn.zst: its zstd data is damaged"):
        list(wherefore.read(path))


def test_own_patterns_are_used_and_pickled_with_their_text(tmp_path):
    path = tmp_path / "leap.pat"
    path.write_text(
        "group Material\nplan Leap cost -90 { leap in moves from knights, gives_check(leap), play leap }"
    )
    pickled = pickle.dumps(wherefore.Patterns(tmp_path))
    path.unlink()
    assert wherefore.solve(FORK, patterns=pickle.loads(pickled)).to_dict()["proposed"]["rule"] == "Leap"
    assert wherefore.solve(FORK).to_dict()["proposed"]["rule"] != "Leap"


def test_a_faulty_pattern_file_shows_its_line():
    with pytest.raises(ValueError, match=r"missing-colon\.pat:\d+"):
        wherefore.Patterns(ROOT / "tests/patterns/broken/missing-colon.pat")


def test_nothing_else_is_imported():
    script = f"import sys, wherefore; wherefore.solve({FORK!r}); print({{'chess', 'ray', 'pyarrow'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
