"""Finds chess tactics by pattern, plan and proof, and says why they work.

>>> import wherefore
>>> wherefore.solve("2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - -").san
'Qg6'

Every call releases the GIL, stops on Ctrl-C, and raises ValueError for input that it cannot use.
"""

from . import _native
from ._batch import explain_many, mine_many, review_many, solve_many, tag_many
from ._calls import check, explain, hint, mine, review, solve, tag, threat, why
from ._games import Accuracy, GradedMove, Misplay, PraisedMove, Puzzle, Review, Tactic
from ._input import read
from ._native import Record
from ._patterns import Patterns
from ._positions import Analysis, Hint, Judgement, Tagging, Threat
from ._request import Options
from ._result import Claim, Opinion, Refusal, Result, Solution
from ._statement import Fact, Statement

__version__ = _native.VERSION
__all__ = [
    "Accuracy",
    "Analysis",
    "Claim",
    "Fact",
    "GradedMove",
    "Hint",
    "Judgement",
    "Misplay",
    "Opinion",
    "Options",
    "Patterns",
    "PraisedMove",
    "Puzzle",
    "Record",
    "Refusal",
    "Result",
    "Review",
    "Solution",
    "Statement",
    "Tactic",
    "Tagging",
    "Threat",
    "check",
    "explain",
    "explain_many",
    "hint",
    "mine",
    "mine_many",
    "read",
    "review",
    "review_many",
    "solve",
    "solve_many",
    "tag",
    "tag_many",
    "threat",
    "why",
]

# Pickles and messages then name the public place, which will not move.
for _name in __all__:
    if _name != "Record":
        globals()[_name].__module__ = __name__
