//! Why a puzzle was missed.
//!
//! The puzzle is solved as usual, and the tree that is left shows how far the search got along the key. Then it is
//! solved again with the key's moves given for free, which tells a want of ideas from a want of answers.

mod diagnosis;
mod nearest;
mod tally;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use shakmaty::{Chess, Position as _};

use self::diagnosis::{Claimed, KeyMove, Offer, Progress, Standstill};
pub use self::diagnosis::{Diagnosis, Miss};
use self::nearest::Openings;
pub use self::tally::MissTally;
use super::key_line::{KeyLine, Ply, as_puzzle, is_fallback};
use crate::board::{Board, Move};
use crate::explain::{numbered, numbered_moves};
use crate::input::{Original, Record};
use crate::lang::rules::Rulebook;
use crate::matcher::{Lessons, Refuted};
use crate::plan::Survey;
use crate::reasoner::Guide;
use crate::report::{Mark, Report};
use crate::tree::{Cost, Goal};
use crate::verify::{Tried, Workspace};
use crate::{Analysis, Error, Options, Patterns, Position, Reasoner, RunawayRule};

/// A move that costs no more than this is tried almost at once, so its price is never to blame.
const CHEAP: Cost = Cost(20);
/// How many of our moves of a side line are shown.
const SIDE_LINE_MOVES: usize = 4;

/// Tells why puzzles are missed. Keep one for each thread.
///
/// ```
/// use wherefore::authoring::{Diagnoser, Miss};
/// use wherefore::input::Record;
/// use wherefore::{Options, Patterns, Position};
///
/// let position: Position = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1".parse()?;
/// let mut record = Record::from(position);
/// record.key.line = vec!["Kd2".parse::<wherefore::shakmaty::san::San>()?.to_move(record.position.chess())?];
///
/// let diagnosis = Diagnoser::new(&Patterns::built_in()).diagnose(&record, &Options::default().nodes(20))?;
/// assert_eq!(diagnosis.miss(), Some(Miss::NothingToClaim));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Diagnoser {
    reasoner: Reasoner,
    /// Compiled when a move first has no rule.
    openings: OnceLock<Openings>,
}

impl Diagnoser {
    /// One for the reasoner that knows these patterns.
    pub fn new(patterns: &Patterns) -> Self {
        Self { reasoner: Reasoner::new(patterns), openings: OnceLock::new() }
    }

    /// Solves a record and, if that misses its key, walks the key. Each of the two searches has the whole limit.
    ///
    /// # Errors
    /// When a move of the key is not legal, a rule would not stop matching, or the caller interrupts.
    pub fn diagnose(&mut self, record: &Record, options: &Options) -> Result<Diagnosis, Error> {
        let record = &as_puzzle(record)?;
        let analysis = self.reasoner.reason(&record.position, &options.clone().critic(false))?;
        let mark = Report::new(record, &analysis).mark();
        let mut diagnosis = Diagnosis::new(record, mark, &analysis);
        let Some(line) = KeyLine::of(record) else { return Ok(diagnosis) };
        let moves: Vec<_> = line.plies.iter().map(|ply| ply.play.to_chess()).collect();
        diagnosis.key = Some(numbered(record.position.chess(), moves.iter().copied()));
        diagnosis.themes = match &record.original {
            Original::Row(row) if let Some(themes) = row.get("Themes") => {
                themes.split_whitespace().map(str::to_owned).collect()
            }
            _ if line.is_whole => self.reasoner.themes(&record.position, &moves)?,
            _ => Vec::new(),
        };
        if matches!(mark, Mark::Wrong | Mark::Unknown) {
            self.examine(&record.position, &line, &analysis, options, &mut diagnosis)?;
        }
        Ok(diagnosis)
    }

    fn examine(
        &mut self,
        position: &Position,
        line: &KeyLine,
        analysis: &Analysis,
        options: &Options,
        diagnosis: &mut Diagnosis,
    ) -> Result<(), Error> {
        let reached = |analysis: &Analysis| analysis.solution()?.claim?.goal(line.balance());
        let rival = reached(analysis);
        let to_win = match rival {
            _ if line.mates || options.mate_only => Goal::Mate,
            Some(Goal::Material(balance)) => Goal::Material(balance + 1),
            _ => Goal::Material(line.balance() + 1),
        };
        // Which goal the key serves is known only after the next search, which clears the tree.
        let [for_win, for_draw] =
            [to_win, Goal::Draw].map(|goal| Walk::read(&self.reasoner.work, line, goal));

        let guided = self.reasoner.reason(position, &guided(line, options))?;
        let own = reached(&guided);
        diagnosis.guided = guided.solution().map(Claimed::of);
        let (goal, walk) = if own == Some(Goal::Draw) { (Goal::Draw, for_draw) } else { (to_win, for_win) };
        let still_open = Walk::read(&self.reasoner.work, line, goal).standstill;

        let (patterns, lessons) = (self.reasoner.patterns().clone(), walk.lessons());
        let planner = &mut self.reasoner.work.planner;
        let surveys = line.surveys(planner, goal, &lessons);
        if let Some(rule) = planner.matcher.runaway {
            return Err(RunawayRule::new(&patterns, rule).into());
        }
        let book = &patterns.0.book;
        let ours = || line.plies.iter().step_by(2);
        for (index, (ply, survey)) in ours().zip(&surveys).enumerate() {
            let mut described = describe(book, ply, survey, walk.tried[index].as_deref());
            if !described.has_idea() {
                let openings = self.openings.get_or_init(|| Openings::new(&patterns.0));
                let question = line.question(2 * index, goal);
                described.nearest =
                    openings.nearest(&patterns.0, ply, question, &lessons[index], survey.groups);
            }
            diagnosis.moves.push(described);
        }

        // A move that had most of the nodes was not held back by its price.
        let price = |it: &KeyMove| it.cost.map_or(Cost::NEVER, Cost);
        let dearest = |count: usize| {
            let moves = diagnosis.moves.iter().enumerate().take(count);
            let held_back = moves.filter(|(_, it)| price(it) > CHEAP && 2 * it.nodes <= analysis.nodes);
            held_back.min_by_key(|(_, it)| Reverse(price(it))).map(|(index, _)| index)
        };
        // The moves after the one that meets the goal only keep the gain, so they are the last suspects.
        let needed = ours().position(|ply| goal.is_met_by(line.balance() + line.gain_after(ply)));
        let at_fault = dearest(needed.map_or(usize::MAX, |index| index + 1))
            .or_else(|| dearest(usize::MAX).filter(|_| walk.standstill.is_none()));
        let promised = if line.mates { Goal::Mate } else { Goal::Material(line.balance() + line.gain()) };
        let promises = line.mates || line.gain() > 0;
        let miss = match own {
            Some(_)
                if own > rival
                    && let Some(index) = at_fault =>
            {
                diagnosis.at_fault = at_fault;
                if diagnosis.moves[index].has_idea() { Miss::TooDear } else { Miss::NoRule }
            }
            Some(_) if own > rival => {
                diagnosis.standstill = walk.standstill;
                Miss::SideLine
            }
            Some(_) if !promises || Some(promised) <= rival => Miss::OtherClaim,
            None if !promises && line.is_whole => Miss::NothingToClaim,
            _ => Miss::SideLine,
        };
        if own <= rival && miss != Miss::OtherClaim {
            diagnosis.standstill = still_open;
        }
        diagnosis.miss = Some(miss);
        Ok(())
    }
}

/// The options under which the key's first move is the only one, and its others are tried first and for nothing.
fn guided(line: &KeyLine, options: &Options) -> Options {
    let moves: HashMap<_, _> =
        line.plies.iter().map(|ply| (ply.scene.board.key(), ply.play.to_chess())).collect();
    let guide = Guide(Arc::new(move |chess: &Chess| moves.get(&Board::from(chess).key()).copied()));
    Options {
        root_moves: vec![line.plies[0].play.to_chess()],
        guide: Some(guide),
        why_not: false,
        has_critic: false,
        ..options.clone()
    }
}

/// How far a search got along the key.
struct Walk {
    /// At each of our moves, what it tried; none where it never planned.
    tried: Vec<Option<Vec<Tried>>>,
    /// The first reply off the key's line that it left without an answer.
    standstill: Option<Standstill>,
}

impl Walk {
    fn read(work: &Workspace, line: &KeyLine, goal: Goal) -> Self {
        let ours = || line.plies.iter().step_by(2);
        let tried: Vec<_> = ours().map(|ply| work.tried(&ply.scene.board, goal)).collect();
        let unanswered = ours().zip(&tried).map_while(|(ply, tried)| {
            Some(tried.as_ref()?.iter().find(|it| it.play == ply.play)?.unanswered).filter(|it| it.is_some())
        });
        let is_off =
            |&(index, reply): &(usize, Move)| line.plies.get(2 * index + 1).is_none_or(|it| it.play != reply);
        let standstill = unanswered.enumerate().find(is_off).map(|(index, reply)| {
            let ours = &line.plies[2 * index];
            let played: Vec<_> = line.plies[..=2 * index].iter().map(|ply| ply.play).chain([reply]).collect();
            let mut chess = ours.chess.clone();
            [ours.play, reply].iter().for_each(|play| chess.play_unchecked(play.to_chess()));
            let attempt = work.main_try(Board::from(&chess), goal, SIDE_LINE_MOVES);
            Standstill {
                line: numbered_moves(&line.plies[0].chess, &played),
                main_try: (!attempt.is_empty()).then(|| numbered_moves(&chess, &attempt)),
                fen: Position::new(chess).to_string(),
            }
        });
        Self { tried, standstill }
    }

    /// What had failed at each of our moves, as rules that learn from failures saw it.
    fn lessons(&self) -> Vec<Lessons> {
        let mut lessons: Vec<Lessons> = Vec::new();
        for tried in &self.tried {
            let refuted = tried.iter().flatten().filter(|it| it.unanswered.is_some());
            let here = refuted.map(|it| Refuted { play: it.play, reply: it.unanswered }).collect();
            lessons.push(Lessons {
                here,
                earlier: lessons.last().map(|it| it.here.clone()).unwrap_or_default(),
            });
        }
        lessons
    }
}

fn describe(book: &Rulebook, ply: &Ply, survey: &Survey, tried: Option<&[Tried]>) -> KeyMove {
    let mut rules: Vec<Offer> = Vec::new();
    for (rule, cost, is_follow_up) in survey.offers(ply.play) {
        let name = &book.rule(rule).name;
        if rules.iter().all(|known| (&known.rule, known.follow_up) != (name, is_follow_up)) {
            let fallback = is_fallback(book, rule);
            rules.push(Offer { rule: name.clone(), cost: cost.0, follow_up: is_follow_up, fallback });
        }
    }
    let rank = survey.leads.iter().position(|lead| lead.play == ply.play);
    let own = tried.and_then(|tried| tried.iter().find(|it| it.play == ply.play));
    let mut after = ply.chess.clone();
    after.play_unchecked(ply.play.to_chess());
    KeyMove {
        fen: Position::new(ply.chess.clone()).to_string(),
        r#move: ply.play.to_chess().to_uci(ply.chess.castles().mode()).to_string(),
        san: numbered_moves(&ply.chess, &[ply.play]),
        rules,
        cost: rank.map(|rank| survey.leads[rank].cost.0),
        rank: rank.map(|rank| rank + 1),
        of: survey.leads.len(),
        search: match (tried, own) {
            (None, _) => Progress::NotReached,
            (_, None) => Progress::NotTried,
            _ => Progress::Tried,
        },
        nodes: own.map_or(0, |it| it.nodes),
        unanswered: own
            .filter(|it| it.unanswered.is_some())
            .map(|it| numbered_moves(&after, &[it.unanswered])),
        nearest: Vec::new(),
    }
}
