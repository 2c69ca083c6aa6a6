//! A move that changed the game for the worse, told from the side of its player.

use serde::{Serialize, Serializer};
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Color, Move, Position as _};

use crate::board::{self, Board};
use crate::collection::puzzles::tag::motif;
use crate::explain::{numbered, outcome, side_name};
use crate::report::epd;
use crate::report::json::uci;
use crate::search::rounded;
use crate::tree::Goal;
use crate::{Claim, Grade, Judgement, Patterns, Position, Solution};

/// An ending has at most so many pieces besides kings and pawns.
const ENDING_PIECES: usize = 6;
/// The opening lasts so many moves, unless too few pieces are left.
const OPENING_MOVES: u32 = 12;
const OPENING_PIECES: usize = 11;
/// In weighing what was allowed against what was missed, what a draw counts for.
const DRAW_POINTS: i16 = 3;
/// A longer line is quoted only this far.
const QUOTED_PLIES: usize = 7;

/// An error in a game: an inaccuracy, a mistake or a blunder.
#[derive(Clone, Debug)]
pub struct Misplay {
    pub(super) ply: usize,
    pub(super) position: Position,
    pub(super) played: Move,
    chances: [f64; 2],
    /// The rule by which the move itself draws the game, if it does.
    drawn_by: Option<&'static str>,
    /// As in `turns a win into a draw`, where the ending is known exactly.
    throws: Option<&'static str>,
    pub(super) grade: ErrorGrade,
    pub(super) cause: ErrorCause,
    pub(super) better: Option<Move>,
    pub(super) refutation: Option<Solution>,
    pub(super) missed: Option<Solution>,
    pub(super) motif: Option<String>,
    pub(super) again: Vec<usize>,
}

/// How much of the winning chance, on Lichess's scale from -1 to 1, a move gave away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ErrorGrade {
    /// At least 0.1.
    Inaccuracy,
    /// At least 0.2.
    Mistake,
    /// At least 0.3.
    Blunder,
}

/// What was wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ErrorCause {
    /// It gives the opponent a proved tactic.
    Allows,
    /// It passes over a proved tactic.
    Misses,
    /// The opponent's proved tactic was threatened already.
    IgnoresThreat,
    /// Only an evaluation says that it is bad.
    Unproved,
}

/// A stage of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Phase {
    /// The first twelve moves, while at least eleven pieces are left.
    Opening,
    /// Whatever is neither of the others.
    Middlegame,
    /// At most six pieces besides kings and pawns.
    Endgame,
}

impl ErrorGrade {
    fn of(grade: Grade) -> Option<Self> {
        [Self::Inaccuracy, Self::Mistake, Self::Blunder]
            .into_iter()
            .find(|&error| Grade::from(error) == grade)
    }

    /// `?!`, `?` or `??`.
    pub fn mark(self) -> &'static str {
        Grade::from(self).mark()
    }

    /// PGN's number for the mark.
    pub(super) fn glyph(self) -> u8 {
        match self {
            Self::Inaccuracy => 6,
            Self::Mistake => 2,
            Self::Blunder => 4,
        }
    }

    /// Its name, in lower case.
    pub fn word(self) -> &'static str {
        Grade::from(self).word()
    }
}

impl From<ErrorGrade> for Grade {
    fn from(error: ErrorGrade) -> Self {
        match error {
            ErrorGrade::Inaccuracy => Self::Inaccuracy,
            ErrorGrade::Mistake => Self::Mistake,
            ErrorGrade::Blunder => Self::Blunder,
        }
    }
}

impl ErrorCause {
    /// What the player did, in a word.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Allows => "allowed",
            Self::Misses => "missed",
            Self::IgnoresThreat => "ignored",
            Self::Unproved => "unproved",
        }
    }
}

impl Phase {
    fn of(chess: &Chess) -> Self {
        let board = chess.board();
        match (board.occupied() & !board.pawns() & !board.kings()).count() {
            ..=ENDING_PIECES => Self::Endgame,
            OPENING_PIECES.. if chess.fullmoves().get() <= OPENING_MOVES => Self::Opening,
            _ => Self::Middlegame,
        }
    }

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Opening => "opening",
            Self::Middlegame => "middlegame",
            Self::Endgame => "endgame",
        }
    }
}

impl Misplay {
    /// The error that a judged move is, if it is one.
    pub(super) fn of(
        ply: usize,
        position: Position,
        judgement: Judgement,
        patterns: &Patterns,
    ) -> Option<Self> {
        let (grade, played, chances) =
            (ErrorGrade::of(judgement.grade())?, judgement.play(), judgement.chances());
        let is_threat = judgement.ignored_threat().is_some();
        let Judgement { grading, refutation, better, drawn_by, throws, .. } = judgement;
        let missed = better.filter(|it| !matches!(it.claim, Some(Claim::Save { .. })));
        // Of two causes, the one that is worth more is told first.
        let board = Board::from(position.chess());
        let worth = |tactic: &Option<Solution>| match tactic.as_ref()?.goal()? {
            Goal::Material(balance) => {
                Some(Goal::Material(balance - board.balance(tactic.as_ref()?.position.turn())))
            }
            Goal::Draw => Some(Goal::Material(DRAW_POINTS)),
            _ => Some(Goal::Mate),
        };
        let cause = match (worth(&refutation), worth(&missed)) {
            _ if drawn_by.is_some() => ErrorCause::Allows,
            (None, None) => ErrorCause::Unproved,
            (theirs, ours) if theirs < ours => ErrorCause::Misses,
            _ if is_threat => ErrorCause::IgnoresThreat,
            _ => ErrorCause::Allows,
        };
        let better = missed.as_ref().map(Solution::play).or(grading.better().map(board::Move::to_chess));
        let mut error = Self {
            ply,
            position,
            played,
            chances,
            drawn_by,
            throws,
            grade,
            cause,
            better,
            refutation,
            missed,
            motif: None,
            again: Vec::new(),
        };
        error.motif = error.evidence().and_then(|it| motif(patterns, it.themes()));
        Some(error)
    }

    /// How many moves of either side come before it in the game.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// Whose error it is.
    pub fn side(&self) -> Color {
        self.position.chess().turn()
    }

    /// The position that it was played in.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The move.
    pub fn played(&self) -> Move {
        self.played
    }

    /// How bad it was.
    pub fn grade(&self) -> ErrorGrade {
        self.grade
    }

    /// What was wrong with it.
    pub fn cause(&self) -> ErrorCause {
        self.cause
    }

    /// The player's winning chance before the move and after it, from -1 to 1. Neither is proved.
    pub fn chances(&self) -> [f64; 2] {
        self.chances
    }

    /// The move that the critic prefers. Only an error that rests on stored scores may lack one.
    pub fn better(&self) -> Option<Move> {
        self.better
    }

    /// The opponent's tactic, from the position after the move.
    pub fn refutation(&self) -> Option<&Solution> {
        self.refutation.as_ref()
    }

    /// The tactic that the player had instead. It starts with the better move.
    pub fn missed(&self) -> Option<&Solution> {
        self.missed.as_ref()
    }

    /// The main theme of the line that shows the cause, if it has one that names an idea.
    pub fn motif(&self) -> Option<&str> {
        self.motif.as_deref()
    }

    /// The stage of the game.
    pub fn phase(&self) -> Phase {
        Phase::of(self.position.chess())
    }

    /// The later plies at which the player left the same chance lying. They are not errors of their own.
    pub fn again(&self) -> &[usize] {
        &self.again
    }

    /// What was played, what that allowed, missed or ignored, the line that shows it, and a better move.
    pub fn explanation(&self) -> String {
        let (chess, played) = (self.position.chess(), self.marked_move());
        let mut sentences = Vec::new();
        match (self.cause, &self.refutation, &self.missed) {
            _ if let Some(rule) = self.drawn_by => {
                sentences
                    .push(format!("{played} lets {} off with a draw by {rule}.", side_name(!self.side())));
            }
            (ErrorCause::Misses, refutation, Some(missed)) => {
                sentences.push(format!("{played} misses {}.", self.achievement(missed)));
                sentences.extend(grounds(missed));
                sentences.extend(
                    refutation.iter().map(|it| format!("{played} also allows {}.", self.achievement(it))),
                );
            }
            (cause, Some(refutation), _) => {
                let verb = if cause == ErrorCause::Allows { "allows" } else { "ignores the threat of" };
                sentences.push(format!("{played} {verb} {}.", self.achievement(refutation)));
                sentences.extend(grounds(refutation));
            }
            _ if let Some(harm) = self.throws => sentences.push(format!("{played} {harm}.")),
            _ => {
                let [before, after] = self.chances().map(|chance| (50.0 + 50.0 * chance).round());
                sentences.push(format!(
                    "{played} lowers {}'s chances from {before}% to {after}%. That is an opinion; no tactic was proved.",
                    side_name(self.side())
                ));
            }
        }
        sentences.extend(match (self.cause, &self.missed, self.better) {
            (ErrorCause::Misses, ..) | (.., None) => None,
            (_, Some(missed), _) => Some(format!("Better was {}.", self.achievement(missed))),
            (ErrorCause::Unproved, _, Some(better)) => {
                Some(format!("{} looks better.", numbered(chess, [better])))
            }
            (.., Some(better)) => Some(format!("Better was {}.", numbered(chess, [better]))),
        });
        let number = |&ply: &usize| (chess.fullmoves().get() as usize + (ply - self.ply) / 2).to_string();
        match &self.again.iter().map(number).collect::<Vec<_>>()[..] {
            [] => {}
            [only] => sentences.push(format!("The same goes for move {only}.")),
            [others @ .., last] => {
                sentences.push(format!("The same goes for moves {} and {last}.", others.join(", ")))
            }
        }
        sentences.join(" ")
    }

    /// Whether it is an inaccuracy with no proved cause, of which there is little to say.
    pub(crate) fn is_slight(&self) -> bool {
        (self.grade, self.cause) == (ErrorGrade::Inaccuracy, ErrorCause::Unproved)
    }

    /// As in `17.f4??`.
    pub(crate) fn marked_move(&self) -> String {
        numbered(self.position.chess(), [self.played]) + self.grade.mark()
    }

    /// The proved line that shows the cause.
    pub(crate) fn evidence(&self) -> Option<&Solution> {
        if self.cause == ErrorCause::Misses { self.missed() } else { self.refutation() }
    }

    /// The line to have played, as far as it is known.
    pub(crate) fn better_line(&self) -> Vec<Move> {
        self.missed.as_ref().map_or_else(|| self.better.into_iter().collect(), |missed| missed.pv.clone())
    }

    /// The position to try again, as a line of a test suite. Where a tactic was missed, that is the key.
    pub(super) fn epd(&self, id: &str) -> String {
        let mut line = epd::Line::new(&self.position);
        if let Some(missed) = &self.missed {
            line.moves("bm", &missed.pv[..1]);
            line.variation("pv", &missed.pv);
        }
        line.moves("am", &[self.played]);
        line.text("id", id);
        line.text("c0", &self.explanation());
        line.finish()
    }

    /// As in `17...Bc5+, which wins a rook`. What the move played took is set against the opponent's gain.
    fn achievement(&self, tactic: &Solution) -> String {
        let (board, side) = (Board::from(self.position.chess()), tactic.position.turn());
        let lead = (side != self.side()).then(|| board::Move::from_chess(self.side(), self.played));
        let rest = tactic.pv.iter().zip([side, !side].into_iter().cycle());
        let line: Vec<_> =
            lead.into_iter().chain(rest.map(|(&play, side)| board::Move::from_chess(side, play))).collect();
        let first = numbered(&tactic.position, [tactic.play()]);
        let claim = match tactic.claim {
            None | Some(Claim::Mate { moves: 1 }) => return first,
            Some(Claim::Material { gain, horizon }) => {
                Claim::Material { gain: gain - lead.map_or(0, board::Move::gain), horizon }
            }
            Some(exact) => exact,
        };
        format!("{first}, which {}", outcome(&board, &line, side, claim))
    }
}

/// Why a tactic works, and its line.
fn grounds(tactic: &Solution) -> impl Iterator<Item = String> {
    let quoted = numbered(&tactic.position, tactic.pv.iter().copied().take(QUOTED_PLIES));
    let verb = if tactic.pv.len() > QUOTED_PLIES { "starts" } else { "is" };
    let line = (tactic.pv.len() > 1).then(|| format!("The line {verb} {quoted}."));
    Some(tactic.idea.clone()).filter(|idea| !idea.is_empty()).into_iter().chain(line)
}

impl Serialize for Misplay {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            ply: usize,
            side: &'static str,
            fen: String,
            played: String,
            san: String,
            grade: ErrorGrade,
            cause: ErrorCause,
            better: Option<String>,
            chances: [f64; 2],
            motif: Option<&'a str>,
            phase: Phase,
            again: &'a [usize],
            refutation: Option<&'a Solution>,
            missed: Option<&'a Solution>,
            explanation: String,
        }
        let chess = self.position.chess();
        let fields = Fields {
            ply: self.ply,
            side: self.side().fold_wb("white", "black"),
            fen: self.position.to_string(),
            played: uci(chess, self.played),
            san: SanPlus::from_move(chess.clone(), self.played).to_string(),
            grade: self.grade,
            cause: self.cause,
            better: self.better.map(|play| uci(chess, play)),
            chances: self.chances().map(rounded),
            motif: self.motif(),
            phase: self.phase(),
            again: &self.again,
            refutation: self.refutation(),
            missed: self.missed(),
            explanation: self.explanation(),
        };
        fields.serialize(serializer)
    }
}
