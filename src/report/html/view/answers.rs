//! The view of each kind of answer about one position.

use shakmaty::{Move, Position as _};

use super::View;
use super::rows::Row;
use super::standing::Standing;
use crate::Position;
use crate::explain::opinion::QUOTED_PLIES;
use crate::explain::{numbered, side_name};
use crate::reasoner::{Analysis, Judgement, Solution, Stop, Threat};
use crate::report::overlay::Tint;

/// Whether a view may tell of a better move than the one that it is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Better {
    Told,
    Withheld,
}

impl View {
    /// Who stands better, and the solution or why there is none.
    pub(crate) fn of_analysis(position: &Position, analysis: &Analysis) -> Self {
        Self { standing: Standing::of(position.chess(), analysis), ..Self::of_findings(position, analysis) }
    }

    fn of_findings(position: &Position, analysis: &Analysis) -> Self {
        if let Some(solution) = analysis.solution() {
            return Self::of_solution(position, solution);
        }
        if analysis.stop == Stop::GameOver {
            let mut view = Self::new(position, "Game over");
            view.say(&format!("The game is over: {}.", analysis.stop.cause(position.chess())));
            return view;
        }
        let mut view = match analysis.opinion() {
            Some(opinion) => {
                let line = &opinion.moves()[..opinion.moves().len().min(QUOTED_PLIES)];
                let title = format!("{}, an opinion", numbered(position.chess(), [line[0]]));
                let mut view = Self::of_line(position, &title, line, Tint::Key, "");
                view.tell(analysis.statements());
                view
            }
            None => {
                let words = "No forced mate, win of material or only move was found. There may still be one.";
                Self::of_line(position, "No tactic found", &[], Tint::Key, words)
            }
        };
        let was_cut_short = matches!(analysis.stop, Stop::Nodes | Stop::Memory | Stop::Interrupted);
        view.note =
            was_cut_short.then(|| "The search reached its limit, so a longer one may find more.".into());
        view
    }

    pub(crate) fn of_solution(position: &Position, solution: &Solution) -> Self {
        let mut view = Self::new(position, Self::headline(solution));
        view.add_solution("The defences", 0, solution);
        view.describe(solution);
        view.tell(solution.statements());
        view
    }

    /// A line that the input gives as the answer, where nothing was proved of it.
    pub(crate) fn of_given(position: &Position, line: &[Move]) -> Self {
        let first = numbered(position.chess(), line.first().copied());
        let words = "No mate or win of material was proved for it, so there are no defences to go through.";
        Self::of_line(position, &format!("{first}, the given answer"), line, Tint::Key, words)
    }

    /// Any line of legal moves, with its first move drawn.
    pub(crate) fn of_line(position: &Position, title: &str, line: &[Move], tint: Tint, words: &str) -> Self {
        let mut view = Self::new(position, title);
        if let Some(&first) = line.first() {
            view.sections.push(("The line".to_owned(), Row::of_line(&mut view.steps, 0, line)));
            view.point(first, tint);
        }
        if !words.is_empty() {
            view.say(words);
        }
        view
    }

    pub(crate) fn of_threat(position: &Position, threat: &Threat) -> Self {
        let mut view = Self::new(position, "No threat found");
        let Some((solution, passed)) = threat.solution().and_then(|it| Some((it, view.steps.pass(0)?)))
        else {
            view.tell(&threat.statements());
            return view;
        };
        view.title = format!("{} threatens {}", side_name(solution.position.turn()), solution.san());
        view.add_solution("The threat", passed, solution);
        view.describe(solution);
        if !threat.defences().is_empty() {
            let choices = Row::of_choices(&mut view.steps, 0, threat.defences());
            view.sections.push(("The best answers".to_owned(), choices));
        }
        view.tell(&threat.statements());
        view
    }

    pub(crate) fn of_judgement(position: &Position, judgement: &Judgement, better: Better) -> Self {
        let play = numbered(position.chess(), [judgement.play()]);
        let title = format!("{play}{}: {}", judgement.grade().mark(), judgement.summary());
        let mut view = Self::new(position, title);
        let after = view.play(0, judgement.play());
        if let Some(own) = &judgement.own {
            view.add_solution("The defences", 0, own);
            view.describe(own);
        }
        let is_good = !judgement.grade().is_error() && judgement.better.is_none();
        view.point(judgement.play(), if is_good { Tint::Key } else { Tint::Played });
        if let Some(refutation) = &judgement.refutation {
            view.add_solution("The refutation", after, refutation);
        }
        if let Some(solution) = judgement.better.as_ref().filter(|_| better == Better::Told) {
            view.add_solution("Better", 0, solution);
        }
        let told = if better == Better::Told { judgement.statements().len() } else { judgement.grounds };
        view.tell(&judgement.statements()[..told]);
        view
    }
}
