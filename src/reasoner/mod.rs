//! The library's front door: the steps from a position to an explained, proved move, in order.

mod analysis;
mod assess;
mod critique;
mod error;
mod given;
mod grade;
mod hint;
mod judgement;
mod options;
mod session;
mod solve;
mod telling;
mod threat;
mod trace;
mod verdict;

use shakmaty::Position as _;

pub(crate) use self::analysis::Resolution;
pub use self::analysis::{Analysis, Solution, Source, Stop};
pub(crate) use self::critique::wins_material;
pub use self::error::{Error, RunawayRule};
pub use self::grade::Grade;
pub(crate) use self::grade::{Grading, INACCURACY, NOISE, by_the_rules};
pub use self::hint::Hint;
pub use self::judgement::{Judgement, Verdict};
pub(crate) use self::options::Guide;
pub use self::options::Options;
pub(crate) use self::session::Session;
pub use self::threat::Threat;
use crate::board::Position;
use crate::matcher::{Patterns, Question, Scene};
use crate::plan::{Outlook, Plan, Stage};
use crate::recall::Recall;
use crate::search::{Engine, Table};
use crate::tree::Goal;
use crate::verify::Workspace;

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
    /// The critic's, once it has been needed.
    table: Option<Table>,
}

impl std::fmt::Debug for Reasoner {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reasoner").finish_non_exhaustive()
    }
}

impl Reasoner {
    /// A reasoner that knows these patterns.
    pub fn new(patterns: &Patterns) -> Self {
        Self { work: Workspace::new(patterns), recall: Recall::default(), table: None }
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
    /// that holds. Where nothing is proved, the analysis has the critic's opinion.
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
        self.session(None, options).solve(position, options, interrupt)
    }

    /// Like [`solve`](Self::solve), where an engine may stand in for the critic.
    ///
    /// # Errors
    /// Also when the engine fails.
    pub fn solve_with(
        &mut self,
        engine: Option<&mut dyn Engine>,
        position: &Position,
        options: &Options,
    ) -> Result<Analysis, Error> {
        let mut session = self.session(engine, options);
        let analysis = session.solve(position, options, &|| false)?;
        // An engine that was given up on has not failed.
        session.bench.check().or_else(|error| if options.is_interrupted() { Ok(()) } else { Err(error) })?;
        Ok(analysis)
    }

    /// Starts the work on a position, a record or a game. The critic's table is made to suit the options.
    pub(crate) fn session<'a>(
        &'a mut self,
        engine: Option<&'a mut (dyn Engine + '_)>,
        options: &Options,
    ) -> Session<'a> {
        Session::new((&mut self.work, &self.recall, &mut self.table), engine, options)
    }

    /// Solves without the book or the tablebases' moves, for work that needs a proof and its ideas.
    pub(crate) fn reason(&mut self, position: &Position, options: &Options) -> Result<Analysis, Error> {
        self.session(None, options).reason(position, &options.clone().for_proof())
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
            let play = judgement::legal(&chess, play)?;
            chess.play_unchecked(play);
            moves.push(play);
        }
        let planner = &mut self.work.planner;
        let themes = crate::explain::themes::of_line(
            &mut planner.matcher,
            &planner.patterns.0,
            position,
            &moves,
            None,
        );
        Ok(themes.map_err(|rule| RunawayRule::new(&planner.patterns, rule))?)
    }
}
