//! The library's front door: the steps from a position to an explained, proved move, in order.

mod analysis;
mod error;
mod given;
mod hint;
mod line;
mod options;
mod quote;
mod threat;
mod trace;
mod verdict;
mod why;

use shakmaty::Position as _;

pub(crate) use self::analysis::Resolution;
pub use self::analysis::{Analysis, Solution, Source, Stop};
pub use self::error::{Error, RunawayRule};
pub use self::hint::Hint;
pub(crate) use self::options::Guide;
pub use self::options::Options;
pub use self::threat::Threat;
pub use self::verdict::Verdict;
pub use self::why::Judgement;
use crate::board::{Move, Position};
use crate::explain;
use crate::matcher::{Instance, Patterns, Question, Scene};
use crate::plan::{self, Outlook, Plan, Stage};
use crate::recall::Recall;
use crate::tree::{Claim, Cost, Goal};
use crate::verify::{Allowance, Committed, Halt, Ladder, Verifier, Workspace};

/// Solves positions, one at a time. It keeps its tables between them, but no result depends on an earlier one.
///
/// ```
/// use wherefore::{Options, Patterns, Reasoner};
///
/// let position = "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - - 0 1".parse()?;
/// let analysis = Reasoner::new(&Patterns::built_in()).solve(&position, &Options::default())?;
/// let solution = analysis.solution().expect("a mate in two");
/// assert_eq!(solution.san(), "Qg6");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reasoner {
    pub(crate) work: Workspace,
    pub(crate) recall: Recall,
}

impl std::fmt::Debug for Reasoner {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reasoner").finish_non_exhaustive()
    }
}

impl Reasoner {
    /// A reasoner that knows these patterns.
    pub fn new(patterns: &Patterns) -> Self {
        Self { work: Workspace::new(patterns), recall: Recall::default() }
    }

    /// Gives it a book, tablebases or a memory.
    #[must_use]
    pub fn with_recall(self, recall: &Recall) -> Self {
        Self { recall: recall.clone(), ..self }
    }

    /// The patterns that it knows.
    pub fn patterns(&self) -> &Patterns {
        &self.work.planner.patterns
    }

    /// Looks for a mate, a gain of material or, in a lost position, a draw. Failing those, for the only move
    /// that holds.
    ///
    /// # Errors
    /// When a rule of a pattern file would not stop matching.
    pub fn solve(&mut self, position: &Position, options: &Options) -> Result<Analysis, RunawayRule> {
        self.solve_until(position, options, &|| false)
    }

    /// Like [`solve`](Self::solve), but gives what it has as soon as `interrupt` returns true.
    ///
    /// # Errors
    /// When a rule of a pattern file would not stop matching.
    pub fn solve_until(
        &mut self,
        position: &Position,
        options: &Options,
        interrupt: &dyn Fn() -> bool,
    ) -> Result<Analysis, RunawayRule> {
        let is_spent = options.stopwatch();

        // Step 2, the easy answers, needs no move tree. Neither the book nor the tables speak of mate.
        let looked_up =
            if options.mate_only { Ok(None) } else { self.recall.look_up(position, &options.root_moves) };
        if let Ok(Some((play, claim))) = looked_up {
            let known = Analysis::looked_up(position.chess(), play, claim);
            if claim != Some(Claim::Tablebase { result: crate::Outcome::Win }) {
                return Ok(known);
            }
            // A mate says more than a win.
            let for_mate = options.clone().mate_only(true);
            let mate = self.reason_until(position, &for_mate, &|| interrupt() || is_spent(1.0))?;
            return Ok(if mate.solution.is_some() { mate } else { Analysis { nodes: mate.nodes, ..known } });
        }
        let analysis = self.reason_until(position, options, &|| interrupt() || is_spent(1.0))?;
        Ok(Analysis { tablebase_error: looked_up.err().map(Into::into), ..analysis })
    }

    /// Solves by plans alone, for work that needs a proof and its ideas.
    pub(crate) fn reason(&mut self, position: &Position, options: &Options) -> Result<Analysis, Error> {
        let is_spent = options.stopwatch();
        let analysis = self.reason_until(position, options, &|| is_spent(1.0))?;
        Error::if_interrupted(options.is_interrupted()).map(|()| analysis)
    }

    pub(crate) fn reason_until(
        &mut self,
        position: &Position,
        options: &Options,
        interrupt: &dyn Fn() -> bool,
    ) -> Result<Analysis, RunawayRule> {
        // 1. Make the root of the move tree.
        let chess = position.chess();
        let mut analysis = Analysis::new(Stop::GameOver);
        if chess.is_game_over() || chess.halfmoves() >= 100 {
            return Ok(analysis);
        }
        let root_moves: Vec<_> =
            options.root_moves.iter().map(|&play| Move::from_chess(chess.turn(), play)).collect();
        let allowance =
            Allowance { nodes: options.nodes, bytes: options.hash_mib.saturating_mul(1 << 20), interrupt };
        self.work.planner.matcher.probes = 0;
        self.work.planner.depth = options.plan_depth;
        let (advisor, tables) = (self.recall.advisor(), self.recall.holds());
        let mut verifier = Verifier::new(&mut self.work, position, &root_moves, allowance);
        verifier.advisor = advisor.as_ref().map(|advisor| (advisor as _, Cost::FREE));
        verifier.advisor = options.guide.as_ref().map(|guide| (&*guide.0, Cost::FREE)).or(verifier.advisor);
        verifier.tables = tables.as_ref().map(|tables| tables as _);
        let mut search = Ladder::new(verifier, options.mate_only, options.scheduler);
        search.may_be_quiet &= !options.is_thorough;
        search.is_thorough = options.is_thorough;
        if !options.seeks_save {
            search.save_budget = Cost::NEVER;
        }

        // 3 to 7. Test goal after goal. Each test matches, surveys and plans at the nodes that need it.
        let halted = match (options.mate_in, options.short_enough) {
            _ if !options.mate_only => search.run(),
            (Some(moves), _) => search
                .keys(moves)
                .map(|keys| analysis.keys = Some(keys.into_iter().map(Move::to_chess).collect())),
            (None, Some(enough)) => search.seek_shortest(enough),
            (None, None) => search.run(),
        };

        // 8. Commit the best finding whose proof the checker accepts.
        let mut committed = search.commit(position);
        let quotes = committed.as_mut().map(|it| quote::choose(&mut search, position, it, options));
        let is_shortest = options.is_for_problem()
            && root_moves.is_empty()
            && committed.as_ref().is_some_and(|it| search.is_shortest(it.finding.claim));
        let Ladder { verifier, tests, is_quiet, rejections, .. } = search;
        let survey = verifier.surveys[0].clone();
        (analysis.nodes, analysis.expanded, analysis.rejections) =
            (verifier.nodes, verifier.expanded, rejections);
        analysis.stop =
            match self.work.planner.matcher.runaway.map_or(halted, |rule| Err(Halt::Runaway(rule))) {
                Ok(()) if committed.is_none() && is_quiet => Stop::Quiet,
                Ok(()) if committed.is_none() => Stop::Plans,
                Ok(()) => Stop::Settled,
                Err(Halt::Nodes) => Stop::Nodes,
                Err(Halt::Memory) => Stop::Memory,
                Err(Halt::Interrupted) => Stop::Interrupted,
                Err(Halt::Runaway(rule)) => return Err(RunawayRule::new(&self.work.planner.patterns, rule)),
            };

        let best = committed.as_ref().map(|it| it.finding.clone());
        analysis.solution = committed
            .zip(quotes)
            .map(|(committed, quotes)| self.solution(position, committed, quotes, options));
        analysis.probes = self.work.planner.matcher.probes;
        if let Some(best) =
            best.as_ref().filter(|it| self.recall.learns() && !matches!(it.claim, Claim::Save { .. }))
        {
            self.recall.learn(&self.work.efforts(chess, best.step));
        }
        if options.trace {
            trace::tell(
                &mut self.work,
                position,
                &tests,
                survey.as_deref(),
                best.as_ref(),
                options.detail,
                &mut analysis,
            );
        }
        if let Some(solution) = &mut analysis.solution {
            solution.is_shortest = is_shortest;
            solution.themes = self.themes_of(position, &solution.pv, solution.claim)?;
        }
        Ok(analysis)
    }

    /// The generator's plans for a position, cheapest first, with no search.
    ///
    /// ```
    /// use wherefore::{Options, Patterns, Reasoner};
    ///
    /// let position = "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - - 0 1".parse()?;
    /// let plans = Reasoner::new(&Patterns::built_in()).plans(&position, &Options::default())?;
    /// assert!(plans[0].to_string().starts_with("((Play Qg6) (Replies"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// When a rule of a pattern file would not stop matching.
    pub fn plans(&mut self, position: &Position, options: &Options) -> Result<Vec<Plan>, RunawayRule> {
        let (scene, planner) = (Scene::from(position), &mut self.work.planner);
        let open = Question::open(&scene.board);
        let question = Question { goal: if options.mate_only { Goal::Mate } else { open.goal }, ..open };
        (planner.depth, planner.matcher.runaway) = (options.plan_depth, None);
        let survey = planner.survey(Outlook::fresh(&scene, question), Stage::Everything);
        if let Some(rule) = planner.matcher.runaway {
            return Err(RunawayRule::new(&planner.patterns, rule));
        }
        Ok(survey.leads.iter().map(|&lead| survey.plan(planner, position.chess(), lead)).collect())
    }

    /// The themes of a line from `position`, the main one first, in Lichess's names where it has one.
    ///
    /// # Errors
    /// When a move is not legal, or a rule of a pattern file would not stop matching.
    pub fn themes(&mut self, position: &Position, line: &[shakmaty::Move]) -> Result<Vec<String>, Error> {
        let (mut chess, mut moves) = (position.chess().clone(), Vec::new());
        for &play in line {
            let play = why::legal(&chess, play)?;
            chess.play_unchecked(play);
            moves.push(play);
        }
        Ok(self.themes_of(position, &moves, None)?)
    }

    /// The same for legal moves. A given line has no `claim`.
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

    /// Explains a finding.
    fn solution(
        &mut self,
        position: &Position,
        Committed { finding, proof, save }: Committed,
        quotes: quote::Quotes,
        options: &Options,
    ) -> Solution {
        let (chess, claim) = (position.chess(), finding.claim);
        let line::Told { groups, line, pv, idea, explanation, is_barren, threat } = match &save {
            Some((save, _)) => line::follow_save(&mut self.work, position, save, quotes, options),
            None => line::follow(&mut self.work, position, &finding, quotes, options),
        };
        let patterns = self.patterns().clone();
        let book = &patterns.0.book;
        let instances = Instance::grounds(line[0].reasons.iter().map(|reason| &reason.plan), book, chess);
        let lead = finding.survey.leads.iter().find(|lead| lead.play == line[0].play);
        let proposed = lead.map(|&lead| finding.survey.plan(&mut self.work.planner, chess, lead));
        Solution {
            position: chess.clone(),
            source: if claim == (Claim::Mate { moves: 1 }) { Source::MateInOne } else { Source::Plan },
            claim: Some(claim),
            pv: pv.into_iter().map(Move::to_chess).collect(),
            groups: groups.names(book),
            instances,
            plan: plan::notation(chess, claim, &proof),
            proposed,
            proved_at: finding.nodes,
            idea,
            explanation,
            themes: Vec::new(),
            proof: Some(proof),
            others: save.map(|(_, others)| others).unwrap_or_default(),
            threat,
            is_barren,
            is_shortest: false,
            line,
        }
    }
}
