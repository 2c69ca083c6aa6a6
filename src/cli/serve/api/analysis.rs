//! The endpoints that answer as the commands of the same names do.

use serde::Serialize;

use super::{Reply, Search, written};
use crate::Options;
use crate::collection::moment::Moment;
use crate::collection::{Annotator, Review};
use crate::report::html::{Better, View};
use crate::report::{Answer, Report};

/// As for `wherefore annotate`.
const REVIEW_NODES: u64 = 10_000;

/// Options under which only the first move of a given line is tried, if there is one.
fn along(line: &[shakmaty::Move], options: Options) -> Options {
    Options { root_moves: line.iter().copied().take(1).collect(), ..options }
}

pub(super) fn solve(search: &mut Search<'_>) -> Reply {
    let record = search.request.record()?;
    let (position, line) = (&record.position, search.request.line(record.position.chess())?);
    let options = along(&line, search.options(Options::default()));
    let analysis =
        search.consult(&options, |reasoner, engine| reasoner.solve_with(engine, position, &options))?;
    let report = Report::new(&record, &analysis).elapsed(search.started.elapsed());
    search.reply(&report.with_proof(search.request.proof), || match analysis.solution() {
        None if !line.is_empty() => View::of_given(position, &line),
        _ => View::of_analysis(position, &analysis),
    })
}

pub(super) fn why(search: &mut Search<'_>) -> Reply {
    let (record, options) = (search.request.record()?, search.options(Options::default()));
    let (position, play) = (&record.position, search.request.play(record.position.chess())?);
    let judgement =
        search.consult(&options, |reasoner, engine| reasoner.judge_with(engine, position, play, &options))?;
    search.reply(&Answer::new(&record, &judgement), || View::of_judgement(position, &judgement, Better::Told))
}

pub(super) fn hint(search: &mut Search<'_>) -> Reply {
    let (record, level) = (search.request.record()?, search.request.level());
    let options = along(&search.request.line(record.position.chess())?, search.options(Options::default()));
    let hint = search.consult(&options, |reasoner, engine| {
        reasoner.hint_with(engine, &record.position, level, &options)
    })?;
    search.reply(&Answer::new(&record, &hint), || {
        let mut view = View::new(&record.position, "Hint");
        view.tell(std::slice::from_ref(&hint.statement));
        view
    })
}

pub(super) fn threat(search: &mut Search<'_>) -> Reply {
    let (record, options) = (search.request.record()?, search.options(Options::default()));
    let threat = search
        .consult(&options, |reasoner, engine| reasoner.threat_with(engine, &record.position, &options))?;
    search.reply(&Answer::new(&record, &threat), || View::of_threat(&record.position, &threat))
}

pub(super) fn annotate(search: &mut Search<'_>) -> Reply {
    #[derive(Serialize)]
    struct Fields<'a> {
        #[serde(flatten)]
        review: &'a Review,
        #[serde(flatten)]
        drawn: Option<Drawn>,
    }
    #[derive(Serialize)]
    struct Drawn {
        moments: Vec<Moment>,
        chances: Vec<f64>,
    }
    let (game, options) = (search.request.game()?, search.options(Options::default().nodes(REVIEW_NODES)));
    let client = search.client.clone();
    let progress = |done, total| client.tell_progress(done, total);
    let review = search.consult(&options, |reasoner, engine| {
        Annotator::default().annotate_watched(reasoner, engine, &game, &options, &progress)
    })?;
    let drawn =
        search.request.view.then(|| Drawn { moments: review.moments(), chances: review.chances.clone() });
    written(&Fields { review: &review, drawn })
}
