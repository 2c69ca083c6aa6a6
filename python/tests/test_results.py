"""Results as Python values, their proofs, and the examples in the docs."""

import html
import json
import pickle
import re
import shutil

import pytest
from support import BACK_RANK, FORK, LEGALL, MATE, PUZZLES, ROOT, SCHOLAR, THREATENED

import wherefore


def one_of_each():
    review, threat = wherefore.review(SCHOLAR), wherefore.threat(THREATENED)
    return [
        wherefore.solve(MATE, proof=True),
        wherefore.why(BACK_RANK, "Rxa4"),
        threat,
        threat.threat,
        wherefore.hint(FORK),
        wherefore.tag(FORK, rate=True),
        review,
        review.moves[-1],
        review.errors[-1],
        review.tactics[-1],
        wherefore.review(LEGALL).praised[0],
        *wherefore.mine(SCHOLAR),
        *wherefore.solve_many(["nonsense"]),
    ]


def test_every_kind_of_result_is_pickled_and_drawn():
    results = one_of_each()
    kinds = {
        it for it in vars(wherefore).values() if isinstance(it, type) and issubclass(it, wherefore.Result)
    }
    assert {type(it) for it in results} == kinds - {wherefore.Result}
    for result in results:
        copy = pickle.loads(pickle.dumps(result))
        assert (copy, hash(copy), copy.to_dict()) == (result, hash(result), result.to_dict())
        assert repr(copy).startswith(f"<{type(result).__name__} ")
        page = html.unescape(re.fullmatch(r'<iframe [^>]*srcdoc="([^"]*)"></iframe>', copy._repr_html_())[1])
        assert page == result.html()
        assert ("<figure>" in page) != isinstance(result, wherefore.Refusal | wherefore.GradedMove)


def test_every_attribute_names_a_field_of_the_json():
    optional = {("Analysis", "opinion"), ("Judgement", "claim"), ("Judgement", "better")}
    optional.add(("Analysis", "unproved_plan"))
    for result in one_of_each():
        kind = type(result)
        keys = {getattr(getattr(kind, name), "_key", None) for name in dir(kind)} - {None}
        assert {(kind.__name__, key) for key in keys - result._fields.keys()} <= optional


def test_attributes_are_typed_values():
    analysis = wherefore.solve(MATE)
    assert (analysis.san, analysis.move, analysis.claim) == ("Qg6", "g3g6", wherefore.Claim("mate", moves=2))
    assert str(analysis) == analysis.explanation and "mateIn2" in analysis.themes
    judgement = wherefore.why(MATE, "a3")
    assert judgement.better == "g3g6"
    assert wherefore.why(BACK_RANK, "Rxa4").refutation == ("d8d1",)
    blunder = wherefore.review(SCHOLAR).errors[-1]
    assert (blunder.san, blunder.grade, blunder.refutation.san) == ("Nf6", "blunder", "Qxf7#")
    assert '[White "Légall"]' in wherefore.review(LEGALL).pgn


def test_no_move_is_none():
    over = wherefore.solve("7k/5Q2/6K1/8/8/8/8/8 b - -")
    assert (over.status, over.san, over.claim, over.pv) == ("game-over", None, None, ())
    assert "The game is over." in over.html()


def test_a_result_cannot_be_changed():
    analysis = wherefore.solve(MATE)
    analysis.to_dict()["san"] = "e4"
    with pytest.raises(AttributeError):
        analysis.san = "e4"
    assert analysis.san == analysis.to_dict()["san"] == "Qg6"


def test_text_from_a_file_is_not_markup():
    results = [wherefore.tag(f'{FORK} id "<img src=x>";'), *wherefore.solve_many(["<img src=x>"])]
    for result in results:
        assert "&lt;img" in result.html() and "<img" not in result.html()


def test_a_proof_is_replayed():
    analysis = wherefore.solve(MATE, proof=True)
    assert wherefore.check(analysis) == wherefore.check(json.dumps(analysis.to_dict())) == "mate"
    assert wherefore.check(wherefore.solve(FORK, proof=True)) == "gain"
    with pytest.raises(ValueError, match="mate"):
        wherefore.check(analysis.to_dict() | {"claim": {"kind": "mate", "moves": 1}})
    with pytest.raises(ValueError, match="proof=True"):
        wherefore.check(wherefore.solve(MATE))


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(PUZZLES, "puzzles.csv")
    shutil.copy(ROOT / "docs/tutorial.in/snare.pat", "my.pat")
    (tmp_path / "games.pgn").write_text(SCHOLAR)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    printed = []
    exec("".join(examples), {"print": lambda *values: printed.append(" ".join(map(str, values)))})  # noqa: S102
    promised = re.findall(r"^print\(.*\)  # (.*)$", "".join(examples), re.MULTILINE)
    assert promised and set(promised) <= set(printed)
