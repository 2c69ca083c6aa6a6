"""Every call gives what the command line gives."""

from itertools import islice

import pytest
from support import BACK_RANK, DATA, FORK, LEGALL, MATE, PUZZLES, SCHOLAR, THREATENED, command_line, dicts

import wherefore


@pytest.mark.parametrize(
    ("call", "arguments"),
    [
        (lambda: wherefore.solve(MATE), ["solve", MATE]),
        (lambda: wherefore.solve(FORK, proof=True, verbose=True), ["solve", FORK, "--proof", "--verbose"]),
        (
            lambda: wherefore.solve(FORK, mate_only=True, nodes=500),
            ["solve", FORK, "--goal=mate", "--nodes=500"],
        ),
        (lambda: wherefore.why(BACK_RANK, "Rxa4"), ["why", BACK_RANK, "Rxa4"]),
        (lambda: wherefore.threat(THREATENED), ["threat", THREATENED]),
        (lambda: wherefore.hint(FORK, 3), ["hint", FORK, "--level=3"]),
        (lambda: wherefore.tag(FORK), ["tag", FORK]),
    ],
)
def test_one_position(call, arguments):
    assert dicts([call()]) == command_line(*arguments)


def test_tags_and_ratings():
    assert dicts(wherefore.tag_many(wherefore.read(PUZZLES), rate=True)) == command_line(
        "tag", PUZZLES, "--rate"
    )


def test_explanations():
    explained = wherefore.explain_many(wherefore.read(PUZZLES), nodes=300)
    assert dicts(explained) == command_line("explain", PUZZLES, "--nodes=300")


def test_games_at_the_usual_limits(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text(f"{LEGALL}\n\n1. e4 e4 *\n\n{SCHOLAR}\n", encoding="utf-8")
    assert dicts(wherefore.review_many(wherefore.read(path))) == command_line("annotate", path)
    first, refusal, last = wherefore.mine_many(wherefore.read(path))
    assert dicts(first + last) == command_line("mine", path)
    assert str(refusal).startswith(f"{path}:5 (game 2): ")


@pytest.mark.shared
def test_two_thousand_puzzles():
    path = DATA / "puzzles" / "lichess.csv"
    ours = wherefore.solve_many(islice(wherefore.read(path), 2000), nodes=500)
    assert len(ours) == 2000
    assert dicts(ours) == command_line("solve", path, "--first=2000", "--nodes=500")


@pytest.mark.shared
def test_real_games_at_the_usual_limits():
    path = DATA / "games" / "lichess.pgn"
    games = list(islice(wherefore.read(path), 4))
    assert dicts(wherefore.review_many(games[:1])) == command_line("annotate", path, "--first=1")
    mined = [puzzle for puzzles in wherefore.mine_many(games) for puzzle in puzzles]
    assert dicts(mined) == command_line("mine", path, "--first=4")
