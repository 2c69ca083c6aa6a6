//! A natural move of ours that fails: the obvious capture, the same moves in another order, or another way out of check.

use shakmaty::Role;

use super::explainer::Explainer;
use super::idea::path;
use super::line::Line;
use super::statement::{Statement, StatementKind};
use super::variation::{Aim, is_ending};
use super::words::{WINNING, Words, role_name, side_name, standing, words};
use crate::board::Move;
use crate::plan::tempting;
use crate::search::{Look, Score};

/// A move fails if it loses so much of the winning chance, and keeps less than the second.
const FAILS: [f64; 2] = [0.3, 0.2];
/// How many moves are looked at, at how many of our turns.
const MOST_TRIED: usize = 3;
const TURNS: usize = 2;
/// A refutation is quoted up to so many plies.
const LONGEST: usize = 5;
/// With at most so many ways out of a check, the choice is worth a look.
const FEW_EVASIONS: usize = 6;

impl Explainer<'_, '_> {
    /// The first natural move that fails, with its ply, where the main line scores `score`. Where no motif
    /// accounts for the first move, the next best one counts as natural in an ending.
    pub(super) fn why_not(
        &mut self,
        main: &Line,
        aim: &Aim<'_>,
        score: Score,
        has_motif: bool,
    ) -> Option<(usize, Statement)> {
        let turns = (aim.from..main.len()).step_by(2).take(TURNS);
        let tried: Vec<_> = turns
            .flat_map(|ply| {
                self.natural_moves(main, ply, aim, has_motif).into_iter().map(move |it| (ply, it))
            })
            .collect();
        let fails = |look: &Look| score.chance() - look.chance() >= FAILS[0] && look.chance() < FAILS[1];
        tried.into_iter().take(MOST_TRIED).find_map(|(ply, moves)| {
            let (before, name) = (main.first(ply), path(&main.first(ply).then(moves[0]), ply + 1));
            let after = before.then(moves[0]);
            let look = match after.board().can_move() {
                true => self
                    .look(&before, &moves)
                    .filter(fails)
                    .and_then(|_| self.look_closer(&before, &moves))
                    .filter(fails)
                    .and_then(|look| self.look_long(&before, &[look.play()]))
                    .filter(fails),
                false => {
                    (!after.board().in_check()).then(|| Look { score: Score::DRAW, line: vec![moves[0]] })
                }
            };
            self.note(|| {
                format!(
                    "The try {name} {}.",
                    if look.is_some() { "is told" } else { "is dropped: it is not seen to fail" }
                )
            });
            let look = look?;
            let tried = before.then(look.play()).marked(ply, "");
            let is_early = main
                .get(ply + 2)
                .is_some_and(|later| later.goes_like(look.play()) && later.to() != main.at(ply).to());
            let (line, how) = self.failure(main, ply, &look);
            let words = words!["Why not ", tried, if is_early { " at once? " } else { "? " }, how];
            let is_proved = !line.board().can_move() && line.len() <= ply + 2;
            Some((ply, Statement::new(StatementKind::WhyNot, words, &line, !aim.side).proved(is_proved)))
        })
    }

    /// What a player might play in place of the move of this ply. Of each set, the best is meant.
    fn natural_moves(&mut self, main: &Line, ply: usize, aim: &Aim<'_>, has_motif: bool) -> Vec<Vec<Move>> {
        let (board, play) = (main.board_at(ply), main.at(ply));
        if main.board_at(ply + 1).is_checkmate() {
            return Vec::new();
        }
        let mut others = board.moves_but(&[play]);
        let queen = play
            .promotion()
            .filter(|&role| role != Role::Queen)
            .map(|_| board.compose(play.from(), play.to(), Role::Queen));
        let mut greedy = tempting(&mut self.planner.matcher, main.scene_at(ply));
        greedy.retain(|&take| {
            take != play && board.profit(take) >= board.profit(play) + i16::from(take.to() != play.to())
        });
        greedy.sort_by_key(|&take| -board.profit(take));
        let is_safe = |other: &Move| board.profit(*other) >= 0;
        let is_forcing = |other: &Move| other.gain() > 0 || board.gives_check(*other);
        let later = main.get(ply + 2).and_then(|later| board.adopt(later)).filter(is_safe).filter(is_forcing);
        // Before a mate, only a capture tempts.
        let later = later.filter(|&later| !main.board().is_checkmate() || board.profit(later) > 0);
        let is_rival = |other: &&Move| {
            other.victim().is_some() && other.to() == play.to() && other.from() != play.from()
        };
        let rival = others
            .iter()
            .filter(is_rival)
            .copied()
            .find(|other| is_safe(other) && board.profit(*other) >= board.profit(play));
        let mut moves = Vec::from_iter(queen.into_iter().chain(greedy.first().copied()));
        moves.extend(later.filter(|_| ply == aim.from).into_iter().chain(rival));
        let mut sets: Vec<Vec<Move>> = Vec::new();
        for other in moves.into_iter().filter(|&other| other != play) {
            sets.extend((!sets.contains(&vec![other])).then(|| vec![other]));
        }
        others.retain(is_safe);
        if board.in_check() && play.gain() == 0 && (1..FEW_EVASIONS).contains(&others.len()) {
            others.sort_by_key(|other| -other.gain());
            others.truncate(if others[0].gain() > 0 { 1 } else { FEW_EVASIONS });
            sets.push(others);
        } else if play.gain() == 0 && !board.gives_check(play) && is_ending(board) && !has_motif {
            // The point of a quiet move in an ending shows in how the next best one fails.
            let quiet =
                main.get(ply + 2).and_then(|later| board.adopt(later)).filter(|it| others.contains(it));
            sets.extend(quiet.filter(|_| ply == aim.from).map(|later| vec![later]));
            sets.extend((!others.is_empty()).then_some(others));
        }
        sets
    }

    /// The line that refutes the move of a look, which stands in place of that of this ply, and the sentence for it.
    fn failure(&mut self, main: &Line, turn: usize, look: &Look) -> (Line, Words) {
        let before = main.first(turn);
        let (ply, side) = (before.len() + 1, look.play().side());
        let whole = before.along(&look.line);
        if whole.len() == ply {
            let words = if whole.board().can_move() {
                format!("Then {}", standing(side, look.score.into()))
            } else {
                "That is stalemate".to_owned()
            };
            return (whole, words.into());
        } else if whole.board().is_checkmate() && whole.len() - ply <= LONGEST {
            return (whole.clone(), words!["That allows ", whole.rest(ply)]);
        }
        let is_forcing = |&ply: &usize| whole.at(ply).gain() > 0 || whole.board_at(ply + 1).in_check();
        let forcing = (ply..whole.len()).take(LONGEST).step_by(2).take_while(is_forcing);
        let gained = forcing.filter(|&ply| whole.at(ply).gain() > 1).last();
        // A line does not stop before a piece is taken in return.
        let is_returned =
            |&ply: &usize| whole.get(ply + 1).is_some_and(|next| next.gain() >= whole.at(ply).gain());
        let line = whole.first(gained.map_or(ply, |ply| if is_returned(&ply) { ply + 1 } else { ply }) + 1);
        let checks = (ply..whole.len()).step_by(2).take(3).all(|ply| whole.board_at(ply + 1).in_check());
        let result = match look.score {
            Score::DRAW if checks => "the checks look enough to draw".to_owned(),
            // A short look cannot tell a draw from a slightly worse position.
            score if (-WINNING..0.0).contains(&score.chance()) => format!("{} has nothing", side_name(side)),
            score => standing(side, score.into()),
        };
        let taken = line.last().victim().filter(|&role| {
            role > Role::Pawn && line.len() == ply + 1 && line.last().to() != look.play().to()
        });
        let words = match self.blow(&line, ply).or(taken.map(|role| words!["takes the ", role_name(role)])) {
            Some(blow) => words!["Then ", line.numbered(ply), " ", blow, ", and ", result],
            None if line.len() == ply + 1 && prevents(main, turn, line.last()) => {
                let cure = main.numbered(turn);
                words!["That allows ", line.numbered(ply), ", which ", cure, " prevents, and then ", result]
            }
            None => words!["After ", line.rest(ply), ", ", result],
        };
        (line, words)
    }
}

/// Whether the move of this ply has made a reply impossible or costly, which was neither before it.
fn prevents(main: &Line, ply: usize, reply: Move) -> bool {
    let is_open = |line: &Line| line.board().adopt(reply).is_some_and(|it| line.board().profit(it) >= 0);
    let (after, passed) = (main.first(ply + 1), main.first(ply).pass());
    !main.moves_from(ply).contains(&reply)
        && passed.is_some_and(|it| is_open(&it))
        && !after.board().in_check()
        && !is_open(&after)
}

/// A problem's try, with its one refutation.
pub(super) fn problem_try(root: &Line, (play, reply): (Move, Move)) -> Statement {
    let line = root.then(play).then(reply);
    let words = words!["The try ", line.marked(0, "?"), " fails only to ", line.numbered(1)];
    Statement::new(StatementKind::WhyNot, words, &line, reply.side()).proved(true)
}
