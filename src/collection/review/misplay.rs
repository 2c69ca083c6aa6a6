//! A move that changed the game for the worse, told from the side of its player.

use serde::{Serialize, Serializer};
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Color, Move, Position as _, Role};

use crate::board::{self, Board};
use crate::collection::puzzles::tag::motif;
use crate::explain::opinion::{Merits, sequel};
use crate::explain::{
    Explanation, Line, Statement, StatementKind, WINNING, Words, given_up, numbered, outcome, role_name,
    side_name, words,
};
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

/// With no more chance than the first, only a proved error is worth a remark, and with the second only a grave one.
const LOST: f64 = -0.55;
const HOPELESS: f64 = -0.85;

/// What lies further along a line than so many plies is left to the variation.
const QUOTED_PLIES: usize = 9;
/// The plies that show what comes of an unsound sacrifice.
const OFFER_PLIES: usize = 4;
/// The most sentences that say why a tactic works.
const MOST_GROUNDS: usize = 2;

/// An error in a game: an inaccuracy, a mistake or a blunder.
#[derive(Clone, Debug)]
pub struct Misplay {
    pub(super) ply: usize,
    pub(super) position: Position,
    pub(super) played: Move,
    chances: [f64; 2],
    statements: Vec<Statement>,
    /// What kind of error it is, in plain words.
    kind: Option<String>,
    pub(super) grade: ErrorGrade,
    pub(super) cause: ErrorCause,
    pub(super) better: Option<Move>,
    pub(super) refutation: Option<Solution>,
    pub(super) missed: Option<Solution>,
    pub(super) motif: Option<String>,
    again: Vec<usize>,
    is_slight: bool,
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
    /// No tactic is proved, but the critic's line shows what it gives up or passes over.
    Positional,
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
            Self::Positional => "position",
        }
    }
}

impl Phase {
    pub(super) fn of(chess: &Chess) -> Self {
        let board = chess.board();
        match (board.occupied() & !board.pawns() & !board.kings()).count() {
            ..=ENDING_PIECES => Self::Endgame,
            OPENING_PIECES.. if chess.fullmoves().get() <= OPENING_MOVES => Self::Opening,
            _ => Self::Middlegame,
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
        let Judgement { grading, refutation, better, drawn_by, throws, reasons, .. } = judgement;
        // To take back with another man is not to miss the recapture.
        let is_twin = |it: &Solution| {
            it.takes_back && (!it.play().is_capture() || played.is_capture() && it.play().to() == played.to())
        };
        let missed = better.filter(|it| !matches!(it.claim, Some(Claim::Save { .. })) && !is_twin(it));
        let board = Board::from(position.chess());
        let reasons = reasons.map(|it| if it.is_reason { it } else { Merits::default() });
        // Of two causes, the one that is worth more is told first.
        let worth = |tactic: &Option<Solution>| match tactic.as_ref()?.goal()? {
            Goal::Material(balance) => {
                Some(Goal::Material(balance - board.balance(tactic.as_ref()?.position.turn())))
            }
            Goal::Draw => Some(Goal::Material(DRAW_POINTS)),
            _ => Some(Goal::Mate),
        };
        let cause = match (worth(&refutation), worth(&missed)) {
            _ if drawn_by.is_some() => ErrorCause::Allows,
            (None, None) if reasons.iter().all(|it| it.statements.is_empty()) => ErrorCause::Unproved,
            (None, None) => ErrorCause::Positional,
            (theirs, ours) if theirs < ours || theirs == ours && chances[0] > -chances[1] => {
                ErrorCause::Misses
            }
            _ if is_threat => ErrorCause::IgnoresThreat,
            _ => ErrorCause::Allows,
        };
        let better = missed.as_ref().map(Solution::play).or(grading.better().map(board::Move::to_chess));
        let mut error = Self {
            ply,
            position,
            played,
            chances,
            statements: Vec::new(),
            kind: None,
            grade,
            cause,
            better,
            refutation,
            missed,
            motif: None,
            is_slight: match cause {
                ErrorCause::Unproved | ErrorCause::Positional => {
                    grade == ErrorGrade::Inaccuracy || chances[0] <= LOST
                }
                ErrorCause::Misses => chances[0] <= -WINNING && grade == ErrorGrade::Inaccuracy,
                _ => chances[0] <= HOPELESS && grade == ErrorGrade::Inaccuracy,
            },
            again: Vec::new(),
        };
        error.motif = error.evidence().and_then(|it| motif(patterns, it.themes()));
        error.kind = error.name(&reasons, drawn_by.is_some());
        let mut reasons = reasons.map(|it| it.statements);
        if cause == ErrorCause::Unproved {
            reasons[0].extend(sequel(&Line::new(&error.position).along(&grading.own.line), !error.side()));
        }
        error.statements = error.tell(drawn_by, throws, reasons);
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
        Explanation::from_iter(self.statements.iter().cloned()).text().to_owned()
    }

    /// The sentences of the explanation, each with its line and its facts.
    pub fn statements(&self) -> &[Statement] {
        &self.statements
    }

    /// What kind of error it is, in plain words such as "Allowing forks". None where no reason was found.
    pub fn kind(&self) -> Option<&str> {
        self.kind.as_deref()
    }

    /// How much of the winning chance it gave away.
    pub(super) fn loss(&self) -> f64 {
        self.chances[0] - self.chances[1]
    }

    fn name(&self, [faults, merits]: &[Merits; 2], draws: bool) -> Option<String> {
        let misses =
            self.cause == ErrorCause::Misses || self.evidence().is_none() && faults.statements.is_empty();
        let hints =
            self.evidence().map_or(if misses { &merits.hints } else { &faults.hints }, |it| &it.story.hints);
        let motifs = match self.evidence().and_then(Solution::claim) {
            Some(Claim::Mate { .. }) => "forced mates",
            Some(Claim::Draw) => "drawing tricks",
            _ if let Some(fault) = hints.fault.as_ref().filter(|_| !misses) => return Some(fault.clone()),
            _ => hints.name.as_deref().unwrap_or("tactics that win material"),
        };
        Some(match self.cause {
            _ if draws => "Letting a won game end in a draw".to_owned(),
            ErrorCause::Unproved => return None,
            ErrorCause::Positional if misses && !merits.has_line => {
                "Not finding the best quiet move".to_owned()
            }
            _ if misses => format!("Missing {motifs}"),
            ErrorCause::IgnoresThreat => "Overlooking what the opponent threatens".to_owned(),
            _ => format!("Allowing {motifs}"),
        })
    }

    /// Notes that the same chance was left lying at a later ply.
    pub(super) fn repeat_at(&mut self, ply: usize) {
        self.statements.truncate(self.statements.len() - usize::from(!self.again.is_empty()));
        self.again.push(ply);
        let first = self.position.chess().fullmoves().get() as usize;
        let numbers: Vec<Words> =
            self.again.iter().map(|ply| (first + (ply - self.ply) / 2).to_string().into()).collect();
        let words = words![
            "The same goes for move",
            if numbers.len() > 1 { "s " } else { " " },
            Words::listed(numbers, "and")
        ];
        self.statements.push(Statement::new(
            StatementKind::Outcome,
            words,
            &Line::new(&self.position),
            self.side(),
        ));
    }

    /// `drawn_by` is the rule by which the move draws, and `throws` what it does to an ending that is known exactly.
    fn tell(
        &self,
        drawn_by: Option<&str>,
        throws: Option<&str>,
        [faults, merits]: [Vec<Statement>; 2],
    ) -> Vec<Statement> {
        let (root, side) = (Line::new(&self.position), self.side());
        let after = root.then(board::Move::from_chess(side, self.played));
        let about = |rest: Words| {
            Statement::new(
                StatementKind::Outcome,
                words![after.marked(0, self.grade.mark()), " ", rest],
                &after,
                !side,
            )
        };
        let grounds = |tactic: &Solution, lead: &Line| {
            // A reply that leads nowhere needs no words.
            let is_told = |it: &&Statement| it.kind() != StatementKind::Line || it.line().len() > 2;
            // A line that stops short of its mate shows nothing.
            let is_whole = |it: &&Statement| match tactic.claim {
                Some(Claim::Mate { moves }) => {
                    it.line().len() <= 3 || it.line().len() + 1 >= 2 * usize::from(moves)
                }
                _ => true,
            };
            let central = tactic.statements().iter().filter(is_told).filter(is_whole);
            let central = central.filter(|it| it.is_central() && it.line().len() <= QUOTED_PLIES);
            Statement::of_the_latter(central.take(MOST_GROUNDS).map(|it| it.clone().after(lead)))
        };
        let mut statements = match (self.cause, &self.refutation, &self.missed) {
            _ if let Some(rule) = drawn_by => {
                vec![about(words!["lets ", side_name(!side), " off with a draw by ", rule]).proved(true)]
            }
            (ErrorCause::Misses, None, Some(missed)) if missed.takes_back => {
                let words = words!["fails to take back with ", missed.main_line(&root).numbered(0)];
                [vec![about(words).proved(true)], faults].concat()
            }
            (ErrorCause::Misses, refutation, Some(missed)) => {
                let also = refutation
                    .iter()
                    .map(|it| about(words!["also allows ", achievement(it, &after)]).proved(true));
                [about(words!["misses ", achievement(missed, &root)]).proved(true)]
                    .into_iter()
                    .chain(grounds(missed, &root))
                    .chain(also)
                    .collect()
            }
            (_, Some(refutation), _) if self.is_offer(refutation) => {
                let line = refutation.main_line(&after);
                let loss = refutation.claim.and_then(Claim::gain).map_or(0, |gain| gain - after.at(0).gain());
                let lost = words!["gives up ", given_up(&line, loss), ", and gets too little for it: "];
                let quoted = line.first(OFFER_PLIES);
                vec![about(words![lost, quoted.rest(1)])]
            }
            (cause, Some(refutation), _) => {
                let guards = root.board().hits(after.at(0)).contains(refutation.play().to());
                let is_mated = matches!(refutation.claim, Some(Claim::Mate { .. }));
                let greed = self.played.capture().filter(|&victim| is_mated && victim > Role::Pawn);
                let verb = match cause {
                    _ if let Some(victim) = greed => words!["takes the ", role_name(victim), ", but allows "],
                    ErrorCause::Allows => "allows ".into(),
                    _ if guards => "does not stop ".into(),
                    _ => "ignores the threat of ".into(),
                };
                [
                    vec![about(words![verb, achievement(refutation, &after)]).proved(true)],
                    grounds(refutation, &after),
                ]
                .concat()
            }
            _ if let Some(harm) = throws => [vec![about(harm.into()).proved(true)], faults].concat(),
            _ => {
                let [from, to] = self.chances().map(|chance| (50.0 + 50.0 * chance).round());
                let reason =
                    if self.cause == ErrorCause::Unproved { ", and no reason was found" } else { "" };
                let words = format!(
                    "lowers {}'s chances from {from}% to {to}% (an opinion){reason}",
                    side_name(side)
                );
                [vec![about(words.into())], faults].concat()
            }
        };
        let Some(better) = self.better.filter(|_| self.cause != ErrorCause::Misses) else {
            return statements;
        };
        let line = root.then(board::Move::from_chess(side, better));
        let words = match &self.missed {
            Some(missed) => words!["Better was ", achievement(missed, &root)],
            None if self.refutation.is_some() => words!["Better was ", line.numbered(0)],
            None => words![line.numbered(0), " looks better"],
        };
        statements
            .push(Statement::new(StatementKind::Advice, words, &line, side).proved(self.missed.is_some()));
        statements.into_iter().chain(merits.into_iter().filter(|_| self.missed.is_none())).collect()
    }

    /// Whether the move puts a piece where the refutation simply takes it.
    fn is_offer(&self, refutation: &Solution) -> bool {
        let play = board::Move::from_chess(self.side(), self.played);
        refutation.claim.and_then(Claim::gain).is_some()
            && refutation.play().to() == self.played.to()
            && Board::from(self.position.chess()).profit(play) < 0
            && (play.gain() > 0 || self.position.after(play).chess().is_check())
    }

    /// Whether there is little to say: it is an inaccuracy of which nothing is proved, or the game was lost already.
    pub(crate) fn is_slight(&self) -> bool {
        self.is_slight
    }

    /// As in `17.f4??`.
    pub(crate) fn marked_move(&self) -> String {
        numbered(self.position.chess(), [self.played]) + self.grade.mark()
    }

    /// The proved line that shows the cause.
    pub(crate) fn evidence(&self) -> Option<&Solution> {
        if self.cause == ErrorCause::Misses { self.missed() } else { self.refutation() }
    }

    /// Whether its words have told of the move of this ply, as the one that punishes it.
    pub(super) fn is_punished_by(&self, ply: usize, play: Move) -> bool {
        self.ply + 1 == ply && !self.is_slight && self.evidence().is_some_and(|it| it.play() == play)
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
}

/// As in `17...Bc5+, which wins a rook`. What a move in `lead` took is set against the gain.
fn achievement(tactic: &Solution, lead: &Line) -> Words {
    let (line, taken) = (tactic.main_line(lead), lead.get(0).map_or(0, board::Move::gain));
    let claim = match tactic.claim {
        None | Some(Claim::Mate { moves: 1 }) => return line.numbered(lead.len()),
        Some(Claim::Material { gain, horizon }) => Claim::Material { gain: gain - taken, horizon },
        Some(exact) => exact,
    };
    let outcome = if taken == 0 { tactic.story.gist.clone() } else { outcome(&line, 0, lead.turn(), claim) };
    words![line.numbered(lead.len()), ", which ", outcome]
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
            kind: Option<&'a str>,
            phase: Phase,
            again: &'a [usize],
            refutation: Option<&'a Solution>,
            missed: Option<&'a Solution>,
            #[serde(flatten)]
            explanation: Explanation,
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
            kind: self.kind(),
            phase: self.phase(),
            again: &self.again,
            refutation: self.refutation(),
            missed: self.missed(),
            explanation: self.statements.iter().cloned().collect(),
        };
        fields.serialize(serializer)
    }
}
