//! What a move threatens: the other side passes.

use shakmaty::Role;

use super::explainer::Explainer;
use super::fact::{Fact, bearing_on};
use super::line::Line;
use super::outcome::Trade;
use super::statement::{Statement, StatementKind};
use super::variation::{holdings, lasting};
use super::words::{Words, words};
use crate::board::{Move, Points};
use crate::search::{Look, Score};

/// The longest mate that is told as a threat, in moves, and the least gain.
const LONGEST_MATE: i32 = 4;
const LEAST_GAIN: Points = 2;
/// A threat to win material takes at most so many moves.
const LONGEST_GAIN: usize = 2;
/// A move that would threaten mate in its turn is a threat where it scores so many centipawns above the material.
const DECISIVE: i32 = 350;

/// What would follow a pass.
pub(super) struct Threat {
    pub(super) line: Line,
    /// The ply of its first move.
    pub(super) ply: usize,
    pub(super) mates: bool,
}

impl Threat {
    pub(super) fn play(&self) -> Move {
        self.line.at(self.ply)
    }

    /// Whether it is one move, so that the board alone shows it.
    pub(super) fn is_plain(&self) -> bool {
        self.line.len() == self.ply + 1 && (self.line.board().is_checkmate() || !self.mates)
    }

    /// Whether it takes at most two moves.
    pub(super) fn is_short(&self) -> bool {
        self.line.len() <= self.ply + 3 && (self.line.board().is_checkmate() || !self.mates)
    }

    /// Whether it is aimed at the king, though it may not force mate.
    pub(super) fn is_attack(&self) -> bool {
        self.mates || self.line.board().is_checkmate()
    }

    /// The statement that it is the idea of the move.
    pub(super) fn as_idea(&self, words: Words) -> Statement {
        let statement = Statement::new(StatementKind::Idea, words, &self.line, self.play().side());
        Statement { idea: Some("threat".to_owned()), facts: self.facts(), ..statement }
    }

    /// What bears on the square of its first move.
    pub(super) fn facts(&self) -> Vec<Fact> {
        bearing_on(&self.line, self.ply)
    }
}

/// The mate in one that the last move of a line threatens.
pub(super) fn mate_threat(line: &Line) -> Option<Threat> {
    Some(Threat { line: line.threatened_mate()?, ply: line.len() + 1, mates: true })
}

/// The moves of a look after a pass, as far as they take to win material, if they do so within so many.
fn gain(passed: &Line, look: &Look, moves: usize) -> Option<Threat> {
    let (board, side) = (passed.board(), passed.turn());
    let target = board.balance(side) + LEAST_GAIN;
    lasting(board, &look.line, side).filter(|&held| held >= target)?;
    let turns = holdings(board, &look.line, side).take(moves).position(|held| held >= target)?;
    Some(Threat { line: passed.along(&look.line[..=2 * turns]), ply: passed.len(), mates: false })
}

impl Explainer<'_, '_> {
    /// What the last move of a line threatens. Mate comes first, and then any of the moves that are `planned`.
    pub(super) fn threat(&mut self, line: &Line, planned: &[Move]) -> Option<Threat> {
        if let Some(mate) = mate_threat(line) {
            return Some(mate);
        }
        let passed = line.pass()?;
        let (board, side, ply) = (passed.board(), passed.turn(), passed.len());
        let look = self.look(&passed, &[])?;
        if look.score >= Score::mating_in(LONGEST_MATE) {
            let whole = passed.along(&look.line);
            let line = if whole.board().is_checkmate() { whole } else { passed.then(look.play()) };
            return Some(Threat { line, ply, mates: true });
        } else if look.play().promotion().is_some() && board.profit(look.play()) >= LEAST_GAIN {
            let queen = board.compose(look.play().from(), look.play().to(), Role::Queen);
            return Some(Threat { line: passed.then(queen), ply, mates: false });
        }
        let decisive = Score(100 * i32::from(board.balance(side).max(0)) + DECISIVE);
        let build_up = |look: &Look| {
            let mate = mate_threat(&passed.then(look.play())).filter(|_| look.score >= decisive)?;
            Some(Threat { line: mate.line, ply, mates: false })
        };
        for blow in
            planned.iter().filter_map(|&blow| board.adopt(blow)).filter(|&it| board.profit(it) < LEAST_GAIN)
        {
            let own = if blow == look.play() { look.clone() } else { self.look(&passed, &[blow])? };
            let won = gain(&passed, &own, LONGEST_GAIN + 1).filter(|it| self.blow(&it.line, ply).is_some());
            if let Some(threat) = won.or_else(|| build_up(&own)) {
                return Some(threat);
            }
        }
        let is_forcing = look.play().gain() > 0
            || board.gives_check(look.play())
            || board.hits(look.play()).intersects(board.men(!side));
        match gain(&passed, &look, LONGEST_GAIN).filter(|_| is_forcing) {
            Some(_) if board.profit(look.play()) >= LEAST_GAIN => {
                Some(Threat { line: passed.then(look.play()), ply, mates: false })
            }
            threat => build_up(&look).or(threat),
        }
    }

    /// As in `threatens Qh7#`.
    pub(super) fn threat_words(&mut self, threat: &Threat) -> Words {
        let Threat { line, ply, mates } = threat;
        let first = line.san(*ply);
        match (mates, line.board().is_checkmate()) {
            _ if threat.is_plain() => words!["threatens ", first],
            (true, true) if threat.is_short() => words!["threatens ", line.rest(*ply)],
            (true, _) => words!["threatens mate, starting with ", first],
            (false, true) => words!["threatens ", first, " and then ", line.san(line.len() - 1)],
            _ if let Some(blow) = self.blow(line, *ply) => words!["threatens ", first, ", which ", blow],
            _ => {
                let spoils = Trade::settled(line, *ply, threat.play().side()).words();
                words![
                    "threatens ",
                    line.rest(*ply),
                    spoils.map(|it| format!(", which {it}")).unwrap_or_default()
                ]
            }
        }
    }
}
