//! Tells the steps of the reasoning at the root.

use shakmaty::Chess;

use super::{Analysis, Stop};
use crate::board::{Move, Position};
use crate::lang::rules::{BOOTSTRAP, Rulebook};
use crate::matcher::{Instance, Question, Scene, san};
use crate::plan::{Origin, Outlook, Plan, Stage, Survey};
use crate::verify::{Finding, StepId, Steps, TestReport, Workspace};

const PLANS_SHOWN: usize = 12;

/// Fills in the trace, and widens the solution's instances to all that matched.
pub(super) fn tell(
    work: &mut Workspace,
    position: &Position,
    tests: &[TestReport],
    latest: Option<&Survey>,
    best: Option<&Finding>,
    analysis: &mut Analysis,
) {
    let (scene, chess, patterns) = (Scene::from(position), position.chess(), work.planner.patterns.clone());
    let book = &patterns.0.book;
    let open = Question::open(&scene.board);
    let Some(seen) = best.map(|best| &*best.survey).or(latest) else { return };
    let (goal, plans) = (seen.goal, &seen.leads);
    // Patterns are matched only when a rule asks for them, so the rest are matched here.
    work.planner.matcher.keep_record(true);
    work.planner.propose(Outlook::fresh(&scene, Question { goal, ..open }), Stage::Everything);
    let groups = work.planner.groups;
    let instances = work.planner.matcher.all_instances();
    work.planner.matcher.keep_record(false);
    let is_bootstrap = |instance: &&Instance| book.rule(instance.rule).group == BOOTSTRAP;
    let indented = |instance: &Instance| format!("   {}", instance.notation(book, chess));

    let mut lines = vec![format!("1. Read the position: {position}")];
    let is_mate_in_one =
        analysis.solution().is_some_and(|solution| solution.source == super::Source::MateInOne);
    lines.push(format!(
        "2. Try the easy answers: {} mate in one",
        if is_mate_in_one { "there is a" } else { "no" }
    ));
    lines.push("3. Match the bootstrap group".to_owned());
    let is_survey = |instance: &&Instance| book.rule(instance.rule).pattern == patterns.0.surveyor;
    lines.extend(instances.iter().filter(is_bootstrap).filter(|instance| !is_survey(instance)).map(indented));
    lines.push(format!("4. The Surveyor activates: {}", groups.names(book)[1..].join(", ")));
    lines.push("5. Match those groups".to_owned());
    lines.extend(instances.iter().filter(|instance| !is_bootstrap(instance)).map(indented));
    lines.push(format!("6. Generate plans for {goal}, cheapest first"));
    lines.extend(plans.iter().take(PLANS_SHOWN).map(|plan| {
        format!(
            "   {:<8} cost {:>3}  {}",
            san(chess, Move::NONE, plan.play),
            plan.cost,
            book.rule(plan.rule).name
        )
    }));
    if plans.len() > PLANS_SHOWN {
        lines.push(format!("   and {} more", plans.len() - PLANS_SHOWN));
    }
    let proposed = analysis.solution().and_then(|solution| solution.proposed());
    lines.extend(proposed.map(|plan| format!("   proposed: {plan}")));
    lines.push("7. Verify".to_owned());
    // Of the rounds that only deepen one question, the last speaks for all.
    let is_deeper =
        |a: &TestReport, b: &TestReport| (a.goal, a.horizon, a.proved_by) == (b.goal, b.horizon, None);
    lines.extend(tests.chunk_by(is_deeper).map(|rounds| {
        let nodes = rounds.iter().map(|test| test.nodes).sum();
        tell_test(chess, &TestReport { nodes, ..rounds[rounds.len() - 1] })
    }));
    lines.extend(
        best.into_iter().flat_map(|best| tell_replies(book, &work.steps, chess, best.step, proposed)),
    );
    lines.push(match (analysis.solution(), best) {
        (Some(solution), Some(best)) => {
            format!("8. Commit {}: {}; the checker has replayed the proof", solution.san(), best.claim)
        }
        _ if analysis.stop == Stop::Quiet => "8. Commit nothing: the position is quiet".to_owned(),
        _ if analysis.stop == Stop::Plans => "8. Commit nothing: the plans ran out".to_owned(),
        _ => "8. Commit nothing: the budget ran out".to_owned(),
    });
    analysis.trace = lines;
    if let Some(solution) = &mut analysis.solution {
        solution.instances = instances.iter().map(|instance| instance.notation(book, chess)).collect();
        solution.groups = groups.names(book);
    }
}

fn tell_test(chess: &Chess, test: &TestReport) -> String {
    let audit = if test.horizon > 1 {
        format!(", against {} plies of counterplay", test.horizon)
    } else {
        String::new()
    };
    let answer = test
        .proved_by
        .map_or("not shown".to_owned(), |play| format!("yes, by {}", san(chess, Move::NONE, play)));
    format!("   {} within a budget of {}{audit}? {answer} ({} nodes)", test.goal, test.budget, test.nodes)
}

/// How the verifier came by its answer to each reply to the committed move.
fn tell_replies(
    book: &Rulebook,
    steps: &Steps,
    chess: &Chess,
    root: StepId,
    proposed: Option<&Plan>,
) -> Vec<String> {
    let mut classes: Vec<(String, Vec<String>)> = Vec::new();
    for &(reply, answer) in steps.answers(root) {
        let (planned, play) = (proposed.and_then(|plan| plan.after(reply.to_chess())), steps[answer].play);
        let is_foreseen = planned
            .is_some_and(|next| (next.play().from(), next.play().to()) == (Some(play.from()), play.to()));
        let how = match steps[answer].origin {
            _ if !answer.plays() => "they change nothing".to_owned(),
            _ if is_foreseen => "the plan foresaw".to_owned(),
            _ if answer == steps[root].threat => "repaired as one class, by the threat".to_owned(),
            Origin::FollowUp => "repaired by another of the plan's follow-ups".to_owned(),
            Origin::Replay => "repaired by the answer to another reply".to_owned(),
            Origin::Defence => "a defence rule met".to_owned(),
            Origin::Suggestion => "a memento answered".to_owned(),
            Origin::Plan(rule) => format!("repaired by a new plan, {}", book.rule(rule).name),
        };
        let reply = san(chess, steps[root].play, reply);
        match classes.iter_mut().find(|(known, _)| *known == how) {
            Some((_, replies)) => replies.push(reply),
            None => classes.push((how, vec![reply])),
        }
    }
    classes.into_iter().map(|(how, replies)| format!("   {how}: {}", replies.join(" "))).collect()
}
