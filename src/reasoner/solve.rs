//! One position, start to finish.

use shakmaty::Position as _;

use super::critique::Critique;
use super::options::CRITIC_SHARE;
use super::{Analysis, Options, RunawayRule, Session, Solution, Source, Stop, telling, trace};
use crate::board::{Move, Position};
use crate::explain::{self, Explainer, Line, Story, Turn};
use crate::matcher::Instance;
use crate::plan;
use crate::tree::{Claim, Cost, Outcome};
use crate::verify::{Allowance, Committed, Halt, RootSearch, Verifier};

/// The share of the time that the verifier may take where an opinion may be needed afterwards.
const PLANNING_TIME: f64 = 0.75;
/// The nodes for finding a threat to mention beside an opinion.
const THREAT_NODES: u64 = 1_000;
/// The nodes of one look by the critic, where an opinion is explained.
const OPINION_LOOK: u64 = 6_000;

impl Session<'_> {
    /// Steps 1 and 2, and the rest if those give no answer.
    pub(crate) fn solve(
        &mut self,
        position: &Position,
        options: &Options,
        stop: &dyn Fn() -> bool,
    ) -> Result<Analysis, RunawayRule> {
        // 1. The position has been read, and is legal.
        // 2. The easy answers. Neither the book nor the tables speak of mate; a mate in one is the first plan.
        let looked_up =
            if options.mate_only { Ok(None) } else { self.recall.look_up(position, &options.root_moves) };
        let Ok(Some((play, claim))) = looked_up else {
            let analysis = self.reason_until(position, options, stop)?;
            return Ok(Analysis { tablebase_error: looked_up.err().map(Into::into), ..analysis });
        };
        let known = Analysis::looked_up(position.chess(), play, claim);
        if claim != Some(Claim::Tablebase { result: Outcome::Win }) {
            return Ok(known);
        }
        // A mate says more than a win.
        let mate = self.reason_until(position, &options.clone().mate_only(true).for_proof(), stop)?;
        Ok(if mate.solution.is_some() { mate } else { Analysis { nodes: mate.nodes, ..known } })
    }

    /// Steps 3 to 10. It gives what it has as soon as `stop` returns true.
    pub(crate) fn reason_until(
        &mut self,
        position: &Position,
        options: &Options,
        stop: &dyn Fn() -> bool,
    ) -> Result<Analysis, RunawayRule> {
        let (chess, mut analysis) = (position.chess(), Analysis::new(Stop::GameOver));
        if position.is_over() {
            return Ok(analysis);
        }
        let (is_spent, has_opinion) = (options.stopwatch(), options.has_critic && options.wants_opinion);
        let planning_time = if has_opinion && !options.mate_only { PLANNING_TIME } else { 1.0 };
        let (stops_plans, stops_all) = (|| stop() || is_spent(planning_time), || stop() || is_spent(1.0));
        let moves: Vec<_> =
            options.root_moves.iter().map(|&play| Move::from_chess(chess.turn(), play)).collect();
        let bytes = options.hash_mib.saturating_mul(1 << 20);
        (self.work.planner.matcher.probes, self.work.planner.depth) = (0, options.plan_depth);
        let (memory, tables) = (self.recall.advisor(), self.recall.results());
        let mut verifier = Verifier::new(
            self.work,
            position,
            &moves,
            Allowance { nodes: options.nodes, bytes, interrupt: &stops_plans },
        );
        verifier.guide = options
            .guide
            .as_ref()
            .map(|guide| &*guide.0)
            .or(memory.as_ref().map(|it| it as _))
            .map(|guide| (guide, Cost::FREE));
        verifier.tables = tables.as_ref().map(|tables| &*tables.0);
        verifier.critic =
            options.has_critic.then(|| self.bench.critic(options.nodes * CRITIC_SHARE, &stops_all));
        let mut search = RootSearch::new(verifier, options.mate_only, options.seeks_save, options.scheduler);
        let mut critique = Critique::new(position, &moves);

        // 3 to 7. Each test of the verifier matches, surveys and plans at the nodes that need it.
        // 8. Between the tests, the critic looks at what they have proved. A mate needs no look.
        let halted = match (options.mate_in, options.short_enough) {
            _ if !options.mate_only && options.has_critic => critique.run(&mut search),
            (Some(moves), _) if options.mate_only => search
                .keys(moves)
                .map(|keys| analysis.keys = Some(keys.into_iter().map(Move::to_chess).collect())),
            (None, Some(enough)) if options.mate_only => search.seek_shortest(enough),
            _ => search.run(),
        };

        // 9. Commit the best claim whose proof the checker accepts. Or else form an opinion.
        let mut committed =
            if options.has_critic { critique.commit(&mut search) } else { search.commit_any(position) };
        let score = critique.best.as_ref().map(|best| best.score);
        let mut notes = options.trace.then(Vec::new);
        if committed.is_none() && has_opinion {
            critique.form_opinion(&mut search, options.mate_only);
        }

        // 10. Explain.
        let told = committed.as_mut().filter(|_| options.explains);
        let told = told.map(|it| telling::tell(&mut search, position, it, score, options, &mut notes));
        let best = committed.as_ref().map(|it| it.finding.clone());
        let is_shortest = options.is_for_problem()
            && moves.is_empty()
            && best.as_ref().is_some_and(|it| search.is_shortest(it.claim));
        let has_plans = search.has_plans_within(Cost::UNLIMITED);
        let RootSearch { verifier, tests, rejections, .. } = search;
        let Verifier { nodes, expanded, critic, surveys: [survey, _], .. } = verifier;
        (analysis.nodes, analysis.expanded, analysis.rejections) = (nodes, expanded, rejections);
        analysis.critic_nodes = critic.map_or(0, |critic| critic.nodes);
        analysis.opinion = critique.best.as_ref().map(|best| best.opinion());
        analysis.stop =
            match self.work.planner.matcher.runaway.map_or(halted, |rule| Err(Halt::Runaway(rule))) {
                Ok(()) if committed.is_some() => Stop::Settled,
                Ok(()) if has_plans && !options.mate_only => Stop::Quiet,
                Ok(()) => Stop::Plans,
                Err(Halt::Nodes | Halt::Slice) => Stop::Nodes,
                Err(Halt::Memory) => Stop::Memory,
                Err(Halt::Interrupted) => Stop::Interrupted,
                Err(Halt::Runaway(rule)) => return Err(RunawayRule::new(&self.work.planner.patterns, rule)),
            };
        if let Some(best) =
            best.as_ref().filter(|it| self.recall.learns() && !matches!(it.claim, Claim::Save { .. }))
        {
            self.recall.learn(&self.work.efforts(chess, best.step));
        }

        analysis.solution = committed.map(|committed| self.solution(position, committed, told));
        analysis.probes = self.work.planner.matcher.probes;
        if options.trace {
            let seen = trace::Seen {
                tests: &tests,
                survey: survey.as_deref(),
                best: best.as_ref(),
                remarks: &critique.remarks,
            };
            trace::tell(self.work, position, &seen, options.detail, &mut analysis);
        }
        match &mut analysis.solution {
            Some(solution) => {
                (solution.is_shortest, solution.score) = (is_shortest, score);
                if options.explains {
                    solution.themes = self.themes_of(position, &solution.pv, solution.claim)?;
                }
            }
            None if let Some(best) = critique.best.filter(|_| has_opinion && options.explains) => {
                if !options.mate_only {
                    self.find_threat(position, options, &stops_all, &mut analysis)?;
                }
                let spare = (options.nodes * CRITIC_SHARE).saturating_sub(analysis.critic_nodes);
                let threat = analysis.threat.as_ref().zip(Line::new(position).pass());
                let feared = threat.as_ref().map_or(Move::NONE, |(threat, _)| threat.feared());
                let threat = threat.map(|(threat, passed)| threat.as_threat(&passed));
                let (story, nodes) = self.explaining(position, (spare, &stops_all), &mut notes, |it| {
                    it.opinion(&best, threat, feared)
                })?;
                (analysis.story, analysis.critic_nodes) = (Some(story), analysis.critic_nodes + nodes);
            }
            None => {}
        }
        if let Some(notes) = notes.filter(|_| !analysis.trace.is_empty()) {
            analysis.trace.push("10. Explain".to_owned());
            analysis.trace.extend(notes.iter().map(|note| format!("   {note}")));
        }
        Ok(analysis)
    }

    /// Works with an explainer whose critic has so many nodes. Gives the nodes that it took too.
    pub(crate) fn explaining<T>(
        &mut self,
        position: &Position,
        (nodes, stop): (u64, &dyn Fn() -> bool),
        notes: &mut Option<Vec<String>>,
        work: impl FnOnce(&mut Explainer<'_, '_>) -> T,
    ) -> Result<(T, u64), RunawayRule> {
        let mut critic = self.bench.critic(nodes, stop);
        let mut explainer =
            Explainer::new(&mut self.work.planner, Some(&mut critic), position, OPINION_LOOK.min(nodes / 24));
        explainer.notes = notes.take();
        let done = work(&mut explainer);
        *notes = explainer.notes;
        match self.work.planner.matcher.runaway.take() {
            Some(rule) => Err(RunawayRule::new(&self.work.planner.patterns, rule)),
            None => Ok((done, critic.nodes)),
        }
    }

    /// Adds the opponent's threat to an analysis that has only an opinion, if one is soon proved.
    fn find_threat(
        &mut self,
        position: &Position,
        options: &Options,
        stop: &dyn Fn() -> bool,
        analysis: &mut Analysis,
    ) -> Result<(), RunawayRule> {
        let critic_spare = (options.nodes * CRITIC_SHARE).saturating_sub(analysis.critic_nodes);
        let nodes =
            THREAT_NODES.min(options.nodes.saturating_sub(analysis.nodes)).min(critic_spare / CRITIC_SHARE);
        if let Some(passed) = position.pass().filter(|_| nodes > 0) {
            let theirs = self.reason_until(&passed, &options.clone().for_opponent().nodes(nodes), stop)?;
            analysis.nodes += theirs.nodes;
            analysis.critic_nodes += theirs.critic_nodes;
            analysis.threat = theirs.solution.filter(Solution::is_trusted);
        }
        Ok(())
    }

    /// A committed finding, with its story and its principal variation where it has been explained.
    fn solution(
        &mut self,
        position: &Position,
        Committed { finding, proof, save }: Committed,
        told: Option<(Story, Vec<Move>)>,
    ) -> Solution {
        let (chess, claim, board) = (position.chess(), finding.claim, &finding.survey.scene.board);
        let source = match claim {
            Claim::Mate { moves: 1 } => Source::MateInOne,
            _ if finding.is_advised => Source::Advice,
            _ => Source::Plan,
        };
        let mut solution = Solution {
            claim: Some(claim),
            proved_at: finding.nodes,
            ..Solution::unproved(chess, Vec::new(), source)
        };
        solution.takes_back =
            matches!(claim, Claim::Material { gain, .. } if gain <= position.owed_to(finding.play));
        let pv = match told {
            Some((story, pv)) => {
                let patterns = self.work.planner.patterns.clone();
                let (book, survey) = (&patterns.0.book, &finding.survey);
                let (reasons, lead) = (
                    survey.reasons(book, finding.play),
                    survey.leads.iter().find(|lead| lead.play == finding.play),
                );
                solution = Solution {
                    groups: survey.groups.names(book),
                    instances: Instance::grounds(reasons.iter().map(|reason| &reason.plan), book, chess),
                    plan: plan::notation(chess, claim, &proof),
                    proposed: lead.map(|&lead| survey.plan(&mut self.work.planner, chess, lead)),
                    reasons,
                    story,
                    ..solution
                };
                pv
            }
            None => Turn::of_claim(&self.work.steps, board, finding.step, claim).main_line(board),
        };
        solution.pv = pv.into_iter().map(Move::to_chess).collect();
        Solution {
            proof: Some(proof),
            others: save.map(|(_, others)| others).unwrap_or_default(),
            ..solution
        }
    }

    /// The themes of legal moves. A given line has no `claim`.
    pub(crate) fn themes_of(
        &mut self,
        position: &Position,
        line: &[shakmaty::Move],
        claim: Option<Claim>,
    ) -> Result<Vec<String>, RunawayRule> {
        let planner = &mut self.work.planner;
        explain::themes::of_line(&mut planner.matcher, &planner.patterns.0, position, line, claim)
            .map_err(|rule| RunawayRule::new(&planner.patterns, rule))
    }
}
