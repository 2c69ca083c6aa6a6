//! Tells the steps of the reasoning at the root: as a story, or with every list in full.

use shakmaty::{Chess, Position as _};

use super::critique::{Remark, Stance};
use super::{Analysis, Solution, Source, Stop};
use crate::board::{Move, Points, Position};
use crate::explain::{self, Detail, numbered_moves, side_name};
use crate::lang::primitives::Type;
use crate::lang::rules::{BOOTSTRAP, Rulebook};
use crate::matcher::{Instance, Question, Scene, san};
use crate::plan::{Origin, Outlook, Plan, Reason, Stage, Survey};
use crate::tree::{Claim, Goal};
use crate::verify::{Finding, StepId, TestReport, Tried, Workspace};

/// How many plans, failed moves, and names in a list a story has room for.
const PLANS_TOLD: usize = 3;
const FAILURES_TOLD: usize = 3;
const NAMES_TOLD: usize = 6;
/// How many of our moves a failed line is followed for.
const FAILURE_MOVES: usize = 3;

/// What the work on a position has left to tell of.
pub(super) struct Seen<'a> {
    pub(super) tests: &'a [TestReport],
    pub(super) survey: Option<&'a Survey>,
    pub(super) best: Option<&'a Finding>,
    pub(super) remarks: &'a [Remark],
}

/// Fills in the trace, and widens the solution's instances to all that matched.
pub(super) fn tell(
    work: &mut Workspace,
    position: &Position,
    &Seen { tests, survey: latest, best, remarks }: &Seen<'_>,
    detail: Detail,
    analysis: &mut Analysis,
) {
    let (scene, chess, patterns) = (Scene::from(position), position.chess(), work.planner.patterns.clone());
    let book = &patterns.0.book;
    let Some(seen) = best.map(|best| &*best.survey).or(latest) else { return };
    // Patterns are matched only when a rule asks for them, so the rest are matched here.
    work.planner.matcher.keep_record(true);
    let question = Question { goal: seen.goal, ..Question::open(&scene.board) };
    work.planner.propose(Outlook::fresh(&scene, question), Stage::Everything);
    let groups = work.planner.groups.names(book);
    let instances = work.planner.matcher.all_instances();
    work.planner.matcher.keep_record(false);

    let teller = Teller { work, book, chess, seen, is_full: detail == Detail::EveryLine };
    let (solution, step) = (analysis.solution(), best.map(|best| best.step));
    let proposed = solution.and_then(Solution::proposed);
    let matched = instances.iter().filter(|instance| book.rule(instance.rule).pattern != patterns.0.surveyor);
    let (basic, further): (Vec<_>, Vec<_>) = matched.partition(|it| book.rule(it.rule).group == BOOTSTRAP);
    let mate = if solution.is_some_and(|it| it.source == Source::MateInOne) { "there is a" } else { "no" };
    let verified = [
        if teller.is_full {
            teller.every_test(tests)
        } else {
            teller.turning_points(tests, best.map(|best| best.claim))
        },
        step.map(|step| teller.replies(step, proposed)).unwrap_or_default(),
        teller.failures(step),
    ];
    let steps = [
        (
            format!("Read the position, with {} to move: {position}", side_name(scene.board.turn())),
            Vec::new(),
        ),
        (format!("Try the easy answers: {mate} mate in one"), Vec::new()),
        ("Match the bootstrap group".to_owned(), teller.instances(&basic)),
        (format!("The Surveyor activates: {}", groups[1..].join(", ")), Vec::new()),
        ("Match those groups".to_owned(), teller.instances(&further)),
        (format!("Generate plans for {}, cheapest first", teller.aim(seen.goal)), teller.plans(proposed)),
        ("Verify".to_owned(), verified.concat()),
        (criticism(analysis), remarks.iter().map(|remark| teller.remark(remark)).collect()),
        (commitment(analysis, best), Vec::new()),
    ];
    for (number, (heading, lines)) in (1..).zip(steps) {
        analysis.trace.push(format!("{number}. {heading}"));
        analysis.trace.extend(lines.iter().map(|line| format!("   {line}")));
    }
    if let Some(solution) = &mut analysis.solution {
        solution.instances = instances.iter().map(|instance| instance.notation(book, chess)).collect();
        solution.groups = groups;
    }
}

fn criticism(analysis: &Analysis) -> String {
    match analysis.solution().and_then(Solution::claim) {
        Some(Claim::Mate { .. }) if analysis.opinion.is_none() => "Ask the critic: a mate needs no look",
        _ if analysis.opinion.is_none() => "Ask the critic: it is switched off",
        _ => "Ask the critic",
    }
    .to_owned()
}

fn commitment(analysis: &Analysis, best: Option<&Finding>) -> String {
    match (analysis.solution(), best) {
        (Some(solution), Some(best)) => {
            format!("Commit {}: {}; the checker has replayed the proof", solution.san(), best.claim)
        }
        _ if analysis.stop == Stop::Quiet => "Commit nothing: the position is quiet".to_owned(),
        _ if analysis.stop == Stop::Plans => "Commit nothing: the plans ran out".to_owned(),
        _ => "Commit nothing: the budget ran out".to_owned(),
    }
}

struct Teller<'a> {
    work: &'a Workspace,
    book: &'a Rulebook,
    chess: &'a Chess,
    seen: &'a Survey,
    is_full: bool,
}

impl Teller<'_> {
    fn san(&self, play: Move) -> String {
        san(self.chess, Move::NONE, play)
    }

    fn remark(&self, Remark { on, best, nodes }: &Remark) -> String {
        let own = format!("{} ({})", self.san(best.play()), best.score);
        let words = match on.map(|(play, stance)| (self.san(play), play == best.play(), stance)) {
            None => format!("it advises {own}"),
            Some((_, true, Stance::Agrees)) => format!("it agrees with {own}"),
            Some((play, false, Stance::Agrees)) => format!("it finds {play} as good as {own}"),
            Some((_, true, Stance::Prefers)) => format!("it sees more in {own} than is proved"),
            Some((play, false, Stance::Prefers)) => format!("it prefers {own} to {play}"),
            Some((_, true, Stance::Objects)) => format!("it does not believe what is claimed of {own}"),
            Some((play, false, Stance::Objects)) => format!("it objects to {play}, beside {own}"),
        };
        format!("By a look of {nodes} nodes, {words}.")
    }

    /// How many of a list to tell.
    fn room(&self, in_story: usize) -> usize {
        if self.is_full { usize::MAX } else { in_story }
    }

    fn listed(&self, names: &[String]) -> String {
        let (told, rest) = names.split_at(names.len().min(self.room(NAMES_TOLD)));
        told.join(", ") + &if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) }
    }

    fn balance(&self) -> Points {
        self.seen.scene.board.balance(self.chess.turn())
    }

    fn aim(&self, goal: Goal) -> String {
        match goal {
            Goal::Material(target) => format!("a gain of {}", target - self.balance()),
            _ => goal.to_string(),
        }
    }

    /// A story names only the patterns about the board, and first those that the likeliest plans rest on.
    fn instances(&self, instances: &[&Instance]) -> Vec<String> {
        if self.is_full {
            return instances.iter().map(|instance| instance.notation(self.book, self.chess)).collect();
        }
        let likeliest = self.seen.leads.iter().take(PLANS_TOLD);
        let reasons: Vec<_> = likeliest.flat_map(|lead| self.seen.reasons(self.book, lead.play)).collect();
        let used: Vec<_> = reasons.iter().flat_map(|it| it.plan.foundations()).map(|it| it.rule).collect();
        let mut counts: Vec<(&str, usize, Option<usize>)> = Vec::new();
        for instance in instances {
            let Some(pattern) = self.book.rule(instance.rule).pattern.map(|id| self.book.pattern(id)) else {
                continue;
            };
            let first_use = || used.iter().position(|rule| pattern.rules.contains(rule));
            match counts.iter_mut().find(|known| known.0 == pattern.name) {
                Some(known) => known.1 += 1,
                None if pattern.parameters.iter().all(|&(_, of)| of == Type::Number) => {}
                None => counts.push((&pattern.name, 1, first_use())),
            }
        }
        counts.sort_by_key(|&(_, count, first_use)| (first_use.is_none(), first_use, count));
        let names: Vec<_> = counts.iter().map(|(name, count, _)| format!("{name} ({count})")).collect();
        vec![if names.is_empty() {
            "Nothing matches.".to_owned()
        } else {
            format!("It sees {}.", self.listed(&names))
        }]
    }

    /// The cheapest plans, and the one that was proved wherever it stands.
    fn plans(&self, proposed: Option<&Plan>) -> Vec<String> {
        let is_proved = |play: Move| proposed.is_some_and(|plan| plan.play() == play.to_chess());
        let leads = self.seen.leads.iter().enumerate();
        let mut lines = Vec::new();
        for (rank, lead) in leads.filter(|&(rank, lead)| rank < self.room(PLANS_TOLD) || is_proved(lead.play))
        {
            let reasons = self.seen.reasons(self.book, lead.play);
            // A plan for a motif leaves the words to the pattern that it rests on.
            let says = |it: &Reason| {
                let mut instances = [&it.plan].into_iter().chain(it.plan.foundations().into_iter().rev());
                instances.find_map(|instance| explain::instance::sentence(self.book, self.chess, instance))
            };
            let words = reasons.iter().find_map(|it| Some((it.plan.rule, says(it)?)));
            let words = words.map(|(rule, words)| match rule == lead.rule {
                true => format!(" {words}"),
                false => format!(" {} adds: {words}", self.book.rule(rule).name),
            });
            lines.push(format!(
                "{} ranks {} of {}, at a cost of {}, by {}.{}",
                self.san(lead.play),
                rank + 1,
                self.seen.leads.len(),
                lead.cost,
                self.book.rule(lead.rule).name,
                words.unwrap_or_default()
            ));
        }
        lines.extend(self.seen.leads.is_empty().then(|| "No rule puts a move forward.".to_owned()));
        lines.extend(proposed.filter(|_| self.is_full).map(|plan| format!("proposed: {plan}")));
        lines
    }

    /// Of the rounds that only deepen one question, the last speaks for all.
    fn every_test(&self, tests: &[TestReport]) -> Vec<String> {
        let is_deeper =
            |a: &TestReport, b: &TestReport| (a.goal, a.horizon, a.proved_by) == (b.goal, b.horizon, None);
        let tell = |rounds: &[TestReport]| {
            let TestReport { goal, budget, horizon, proved_by, .. } = rounds[rounds.len() - 1];
            let audit =
                if horizon > 1 { format!(", against {horizon} plies of counterplay") } else { String::new() };
            let answer =
                proved_by.map_or("not shown".to_owned(), |play| format!("yes, by {}", self.san(play)));
            let nodes: u64 = rounds.iter().map(|test| test.nodes).sum();
            format!("{} within a budget of {budget}{audit}? {answer} (nodes: {nodes})", self.aim(goal))
        };
        tests.chunk_by(is_deeper).map(tell).collect()
    }

    /// Each move that came to the top with the most that was found for it, and what was sought in vain.
    fn turning_points(&self, tests: &[TestReport], claim: Option<Claim>) -> Vec<String> {
        let (mut proofs, mut nodes) = (Vec::new(), 0);
        for test in tests {
            nodes += test.nodes;
            proofs.extend(test.proved_by.map(|play| (play, test.goal, nodes)));
        }
        let tell = |own: &[(Move, Goal, u64)]| {
            let (play, first, nodes) = own[0];
            let most = own.iter().rev().max_by_key(|it| it.1).filter(|most| most.1 > first);
            let more = most.map(|&(_, goal, nodes)| format!(", and by node {nodes} for {}", self.aim(goal)));
            format!(
                "By node {nodes}, {} looks good for {}{}.",
                self.san(play),
                self.aim(first),
                more.unwrap_or_default()
            )
        };
        let mut lines: Vec<_> = proofs.chunk_by(|a, b| a.0 == b.0).map(tell).collect();
        let mut most = proofs.iter().map(|it| it.1).max();
        // The search for a gain finds mates too.
        if let Some(Claim::Mate { moves }) = claim {
            let mate = Goal::mate_within(moves.try_into().unwrap_or(u8::MAX));
            lines.extend(
                most.filter(|goal| !goal.is_mate())
                    .map(|_| "Every line of that proof ends in mate.".to_owned()),
            );
            most = most.max(Some(mate));
        }
        let is_borne_out = |goal| match (goal, claim) {
            (Goal::Material(target), Some(Claim::Material { gain, .. })) => self.balance() + gain >= target,
            (_, Some(Claim::Mate { .. })) | (Goal::Draw, Some(_)) => true,
            _ => false,
        };
        let doubted = most.filter(|&goal| !is_borne_out(goal)).map(|goal| self.aim(goal));
        lines.extend(doubted.map(|aim| format!("It does not make sure of {aim} against their counterplay.")));
        let mut vain: Vec<_> = tests.iter().map(|test| test.goal).filter(|&goal| Some(goal) > most).collect();
        // Of the gains and of the mates, the easiest that failed speaks for the harder ones.
        vain.sort_unstable();
        vain.dedup_by_key(|goal| (*goal == Goal::Draw, goal.is_mate()));
        let vain: Vec<_> = vain.into_iter().map(|goal| self.aim(goal)).collect();
        lines.extend(
            (!vain.is_empty()).then(|| format!("It seeks {}, and finds no proof.", vain.join(" or "))),
        );
        lines
    }

    /// How the verifier came by its answer to each reply to the committed move.
    fn replies(&self, root: StepId, proposed: Option<&Plan>) -> Vec<String> {
        let (steps, mut classes) = (&self.work.steps, Vec::<(String, Vec<String>)>::new());
        for &(reply, answer) in steps.answers(root) {
            let (planned, play) =
                (proposed.and_then(|plan| plan.after(reply.to_chess())), steps[answer].play);
            let is_foreseen = planned
                .is_some_and(|next| (next.play().from(), next.play().to()) == (Some(play.from()), play.to()));
            let how = match steps[answer].origin {
                _ if !answer.plays() => "Nothing is changed by".to_owned(),
                _ if is_foreseen => "The plan foresaw".to_owned(),
                _ if answer == steps[root].threat => "The threat answers".to_owned(),
                Origin::FollowUp => "Another of the plan's follow-ups answers".to_owned(),
                Origin::Exhaustion => "Trying every move answers".to_owned(),
                Origin::Replay => "The answer to another reply also meets".to_owned(),
                Origin::Defence => "A defence rule meets".to_owned(),
                Origin::Suggestion => "A suggested move answers".to_owned(),
                Origin::Plan(rule) => format!("A new plan, {}, answers", self.book.rule(rule).name),
            };
            let reply = san(self.chess, steps[root].play, reply);
            match classes.iter_mut().find(|(known, _)| *known == how) {
                Some((_, replies)) => replies.push(reply),
                None => classes.push((how, vec![reply])),
            }
        }
        classes.into_iter().map(|(how, replies)| format!("{how} {}.", self.listed(&replies))).collect()
    }

    /// The other first moves that took most work, each with the defence that held.
    fn failures(&self, committed: Option<StepId>) -> Vec<String> {
        let (board, goal) = (&self.seen.scene.board, self.seen.goal);
        let mut tried = self.work.tried(board, goal).unwrap_or_default();
        tried.retain(|it| {
            it.unanswered.is_some() && committed.is_none_or(|step| self.work.steps[step].play != it.play)
        });
        let tell = |it: &Tried| {
            let after = board.play_unchecked(it.play).play_unchecked(it.unanswered);
            let line =
                [vec![it.play, it.unanswered], self.work.main_try(after, goal, FAILURE_MOVES - 1)].concat();
            let further = if line.len() > 2 {
                format!(": {}", numbered_moves(self.chess, &line))
            } else {
                String::new()
            };
            let (reply, nodes) = (san(self.chess, it.play, it.unanswered), it.nodes);
            let plural = if nodes == 1 { "" } else { "s" };
            format!("{} takes {nodes} node{plural}, and {reply} holds it up{further}.", self.san(it.play))
        };
        tried.iter().take(self.room(FAILURES_TOLD)).map(tell).collect()
    }
}
