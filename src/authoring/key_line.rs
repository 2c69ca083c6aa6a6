//! A puzzle's solution, position by position, and what the plan rules make of each of our moves in it.

use shakmaty::{Chess, Position as _};

use crate::MoveError;
use crate::board::{Board, Move, Points};
use crate::collection::check_key;
use crate::input::Record;
use crate::lang::rules::{RuleId, Rulebook};
use crate::matcher::{Lessons, Question, Scene};
use crate::plan::{Outlook, Planner, Stage, Survey};
use crate::tree::Goal;

/// Whether a rule is of the group that puts moves forward with no idea behind them.
pub(super) fn is_fallback(book: &Rulebook, rule: RuleId) -> bool {
    book.groups[book.rule(rule).group.index()].name == "Fallback"
}

/// A record as the puzzle that its key sets. A line alone marks nothing in `solve`, but here its first move is the key.
pub(super) fn as_puzzle(record: &Record) -> Result<Record, MoveError> {
    check_key(record)?;
    let mut puzzle = record.for_winner().into_owned();
    if puzzle.key.best.is_empty() && puzzle.key.avoid.is_empty() && puzzle.key.mate.is_none() {
        puzzle.key.best.extend(puzzle.key.line.first());
    }
    Ok(puzzle)
}

/// A position of the line, and the move that is played in it.
pub(super) struct Ply {
    pub(super) chess: Chess,
    pub(super) scene: Scene,
    pub(super) play: Move,
}

impl Ply {
    pub(super) fn board_after(&self) -> Board {
        self.scene.board.play_unchecked(self.play)
    }
}

/// It starts and ends with a move of ours.
pub(super) struct KeyLine {
    pub(super) plies: Vec<Ply>,
    /// Whether the record gives more than a first move.
    pub(super) is_whole: bool,
    /// Whether the record says, or the line shows, that we mate.
    pub(super) mates: bool,
}

impl KeyLine {
    /// The line of a record whose key is legal, or else its best move. None if it names no move.
    pub(super) fn of(record: &Record) -> Option<Self> {
        let key = &record.key;
        let is_whole = key.line.first().is_some_and(|first| key.best.is_empty() || key.best.contains(first));
        let moves = if is_whole { &key.line[..(key.line.len() - 1) | 1] } else { key.best.get(..1)? };
        let (mut chess, mut scene) = (record.position.chess().clone(), Scene::from(&record.position));
        let mut plies = Vec::new();
        for &legal in moves {
            let play = Move::from_chess(chess.turn(), legal);
            plies.push(Ply { chess: chess.clone(), scene: scene.clone(), play });
            chess.play_unchecked(legal);
            scene = scene.after(play);
        }
        Some(Self { plies, is_whole, mates: chess.is_checkmate() || key.mate.is_some_and(|moves| moves > 0) })
    }

    /// Our balance at the start.
    pub(super) fn balance(&self) -> Points {
        self.plies[0].scene.board.balance(self.plies[0].play.side())
    }

    /// What we have won after one of our moves, less the most that a capture then nets them.
    pub(super) fn gain_after(&self, ours: &Ply) -> Points {
        let board = ours.board_after();
        let loss =
            board.legal_moves().into_iter().filter(|it| it.gain() > 0).map(|it| board.profit(it)).max();
        board.balance(ours.play.side()) - self.balance() - loss.unwrap_or(0).max(0)
    }

    /// What the whole line wins.
    pub(super) fn gain(&self) -> Points {
        self.plies.last().map_or(0, |last| self.gain_after(last))
    }

    /// What the rules are asked at a ply of ours. Where the goal is met already, it is the next point.
    pub(super) fn question(&self, ply: usize, goal: Goal) -> Question {
        let open = Question::open(&self.plies[ply].scene.board);
        let goal = if goal == Goal::Draw { goal } else { goal.max(open.goal) };
        Question { goal, ply, ..open }
    }

    /// All the plans at each of our moves, with the follow-ups that the move before hands on.
    /// `lessons` has what is known to have failed at each, and may be shorter.
    pub(super) fn surveys(&self, planner: &mut Planner, goal: Goal, lessons: &[Lessons]) -> Vec<Survey> {
        let (mut surveys, mut in_hand) = (Vec::new(), Vec::new());
        for (ply, Ply { scene, play, .. }) in self.plies.iter().enumerate().step_by(2) {
            let (question, lessons) = (self.question(ply, goal), lessons.get(ply / 2));
            surveys.push(planner.survey(
                Outlook { in_hand: &in_hand, lessons, ..Outlook::fresh(scene, question) },
                Stage::Everything,
            ));
            in_hand.clear();
            planner.follow_ups(*play, &mut in_hand);
        }
        surveys
    }
}
