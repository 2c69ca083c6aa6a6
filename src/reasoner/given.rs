//! Explains a line that the caller already has.

use shakmaty::Position as _;

use super::options::Guide;
use super::{Analysis, Error, Options, Reasoner, Session, Solution, Source, judgement};
use crate::board::Position;

impl Reasoner {
    /// Explains a given line, which starts with the solver's move, and its given defence.
    ///
    /// Its moves are tried first, and proved like any other. Where nothing can be proved, the solution has no
    /// claim and the source [`Source::Given`], and only describes the line. With no line, it solves.
    ///
    /// ```
    /// use wherefore::shakmaty::uci::UciMove;
    /// use wherefore::{Options, Patterns, Position, Reasoner};
    ///
    /// let position: Position = "r3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 1".parse()?;
    /// let line = ["d5c7".parse::<UciMove>()?.to_move(position.chess())?];
    /// let analysis = Reasoner::new(&Patterns::built_in()).explain(&position, &line, &Options::default())?;
    /// assert!(analysis.solution().is_some_and(|it| it.explanation().contains("forks")));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// When a move is not legal, a rule of a pattern file would not stop matching, or the caller interrupts.
    pub fn explain(
        &mut self,
        position: &Position,
        line: &[shakmaty::Move],
        options: &Options,
    ) -> Result<Analysis, Error> {
        self.session(None, options).explain(position, line, options)
    }
}

impl Session<'_> {
    pub(crate) fn explain(
        &mut self,
        position: &Position,
        line: &[shakmaty::Move],
        options: &Options,
    ) -> Result<Analysis, Error> {
        let (mut chess, mut given) = (position.chess().clone(), Vec::new());
        for &play in line {
            let play = judgement::legal(&chess, play)?;
            chess.play_unchecked(play);
            given.push(play);
        }
        let Some(&first) = given.first() else { return self.reason(position, options) };
        let guide = Guide::along(position.chess(), &given);
        let options =
            Options { root_moves: vec![first], guide: Some(guide), given, ..options.clone().for_proof() };
        let mut analysis = self.reason(position, &options)?;
        if analysis.solution.is_none() {
            analysis.solution = Some(self.describe(position, &options)?);
        }
        Ok(analysis)
    }

    fn describe(&mut self, position: &Position, options: &Options) -> Result<Solution, Error> {
        let given = &options.given;
        let mut solution = Solution::unproved(position.chess(), given.clone(), Source::Given);
        let (moves, effort, stop) = (solution.own_moves(), options.effort(), || options.is_interrupted());
        solution.story =
            self.explaining(position, (effort, &stop), &mut None, |it| it.description(&moves))?.0;
        solution.themes = self.themes_of(position, given, None)?;
        Ok(solution)
    }
}
