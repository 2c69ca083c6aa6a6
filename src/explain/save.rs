//! The explanation of a save: the threat, how the move meets it, and how the likeliest other moves lose.

use super::course::quoted;
use super::explainer::Explainer;
use super::hint::Hints;
use super::idea::{Idea, MOTIF, Subject, Suggestion, URGENT};
use super::line::Line;
use super::outcome::{outcome, settled};
use super::statement::{Statement, StatementKind};
use super::story::{Detail, Story};
use super::turn::Turn;
use super::variation::Aim;
use super::words::{WINNING, Words, side_name, words};
use crate::board::Move;
use crate::lang::saying::Label;
use crate::matcher::Question;
use crate::search::{Look, Score};
use crate::tree::Claim;
use crate::verify::{Save, StepId, Steps};

/// How many of the other moves are gone through.
const CHIEF_OTHERS: usize = 2;
/// The plies that show how a move wins, where no tactic is in sight.
const SHOWN_PLIES: usize = 3;

impl Explainer<'_, '_> {
    /// Explains the only move that holds, which `main` starts with.
    pub(crate) fn rescue(
        &mut self,
        main: &Line,
        steps: &Steps,
        save: &Save,
        score: Option<Score>,
        detail: Detail,
    ) -> Story {
        let (play, others, root) = (main.at(0), &save.others, self.root.clone());
        let wins = score.is_some_and(|score| score.chance() >= WINNING);
        let price = match save.finding.claim.gain() {
            _ if wins => ", and should win the game",
            Some(0) | None => "",
            Some(-1) => ", though it may cost a pawn",
            Some(_) => ", though it may cost material",
        };
        let outcome = format!(
            "is the only {}{price}",
            if others.is_empty() { "legal move" } else { "move that holds" }
        );
        let words = words![main.marked(0, if others.len() > 1 { "!" } else { "" }), " ", outcome.as_str()];
        let mut statements =
            vec![Statement::new(StatementKind::Outcome, words, &main.first(1), play.side()).proved(!wins)];
        let threat = save
            .threat
            .zip(root.pass())
            .map(|(proof, passed)| (self.punishment(passed, steps, proof), proof.1));
        statements.extend(
            threat.iter().map(|((line, is_proved), claim)| threatens(line, *claim).proved(*is_proved)),
        );

        let feared = threat.map_or(Move::NONE, |((line, _), _)| line.at(1));
        // A move that also wins is told by how it does so.
        let win = wins.then(|| self.look_long(&root, &[play])).flatten().map(|look| self.win(&look));
        let most = match detail {
            Detail::EveryLine => others.len(),
            Detail::Chief => CHIEF_OTHERS - usize::from(win.is_some()),
        };
        let mut grounds = match win {
            Some(win) => win,
            None => {
                // What the board alone shows of the move's purpose says more than a rule for defences.
                let first = main.first(1);
                let subject = Subject::first(&first, 0);
                let mut purposes = self.suggestions(subject, Label::Purpose);
                purposes.retain(|it| it.weight >= URGENT);
                let idea = self.first_sound(subject, purposes).or_else(|| self.parry(main, feared));
                Vec::from_iter(idea.map(|idea| idea.statement("It").proved(true)))
            }
        };
        // After the sentence for their threat, "It" would mean that.
        if let Some(first) = grounds.first_mut().filter(|_| feared.is_some()) {
            first.words = first.words.clone().with_subject("It", "The move");
        }
        statements.extend(grounds);
        for &(other, proof) in others.iter().take(most) {
            let (line, is_proved) = self.punishment(root.then(other), steps, proof);
            let words = self.loses(&line, proof.1);
            statements
                .push(Statement::new(StatementKind::WhyNot, words, &line, !play.side()).proved(is_proved));
        }
        if others.len() > most {
            let is_mate = others[most..].iter().all(|(_, (_, claim))| matches!(claim, Claim::Mate { .. }));
            let words = format!("Anything else {}", if is_mate { "is mated" } else { "is no better" });
            statements.push(Statement::new(StatementKind::WhyNot, words, &root, !play.side()).proved(true));
        }
        Story {
            gist: outcome.clone(),
            explanation: statements.into_iter().collect(),
            outcome,
            lines: vec![main.moves_from(0)],
            hints: Hints::default(),
            plan: Vec::new(),
            is_unwinnable: false,
            goes_through_every_line: detail == Detail::EveryLine,
        }
    }

    /// How the move of a look goes on to win: by its tactic, or else by the first moves of its line.
    fn win(&mut self, look: &Look) -> Vec<Statement> {
        let merits = self.merits(look, None, Move::NONE);
        if merits.has_line {
            return merits.statements;
        }
        let line = self.root.along(&look.line[..look.line.len().min(SHOWN_PLIES)]);
        let aim = Aim { side: look.play().side(), from: 0, proof: None, target: None, given: &[] };
        let comment = self.comment_with_threat(&line, 0, &aim, &[], &[]);
        let mut statements = self.body(&line, &aim, (comment, &[]), &[], false).statements;
        statements.extend(self.outlook(&line, aim.side));
        statements
    }

    /// How the first move of a line meets a threat, in the words of the rules for defences.
    pub(super) fn parry(&mut self, line: &Line, threat: Move) -> Option<Idea> {
        let question = Question { threat, ..Question::open(line.board_at(0)) };
        let rules = self.planner.defences_with(line.scene_at(0), question, line.at(0));
        let rules =
            rules.into_iter().map(|instance| Suggestion { instance, weight: MOTIF, label: Label::Idea });
        self.first_sound(Subject::first(line, 0), rules)
    }

    /// The opponent's line after one move or a pass, and whether it is all the proof's.
    fn punishment(&mut self, lead: Line, steps: &Steps, (step, claim): (StepId, Claim)) -> (Line, bool) {
        let aim = Aim::proved(Turn::of_claim(steps, lead.board(), step, claim), 1, &[]);
        let line = self.side_line(lead, &aim);
        let is_proved = aim.proves(&line);
        (line, is_proved)
    }

    /// The sentence for a line whose first move loses to the second.
    fn loses(&mut self, line: &Line, claim: Claim) -> Words {
        let (play, tried) = (line.at(0), line.numbered(0));
        if line.board().is_checkmate() {
            return words![tried, " allows ", quoted(line, 1)];
        }
        let net = match claim {
            Claim::Material { gain, horizon } => Claim::Material { gain: gain - play.gain(), horizon },
            exact => exact,
        };
        let result = outcome(line, 0, !play.side(), net);
        match self.blow(line, 1) {
            Some(blow) => words!["After ", tried, ", ", line.numbered(1), " ", blow, ", and ", result],
            None => words!["After ", tried, ", ", quoted(&settled(line, !play.side()), 1), " ", result],
        }
    }
}

/// The statement of a threat, whose line starts with a pass.
pub(crate) fn threatens(line: &Line, claim: Claim) -> Statement {
    let side = line.at(1).side();
    let result = match claim {
        _ if line.board_at(2).is_checkmate() => String::new(),
        _ => format!(", which {}", outcome(line, 1, side, claim)),
    };
    let words = words![side_name(side), " threatens ", line.san(1), result];
    Statement::new(StatementKind::Threat, words, &line.first(2), side).proved(true)
}
