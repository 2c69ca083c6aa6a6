//! The drivers: which windows the root is searched with, to find its score at one depth.

use super::alphabeta::{Stopped, Tree};
use super::score::{Bounds, Depth, Score, Window};

/// How far the first aspiration window reaches to each side of the last depth's score.
const ASPIRATION_MARGIN: Score = Score::centipawns(30);

/// A member of the alpha-beta family.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Driver {
    /// Plain alpha-beta
    AlphaBeta,
    /// Principal variation search: every move but the first is scouted with a zero window
    #[default]
    Pvs,
    /// PVS with typed nodes: scouting starts only once alpha has been raised
    PvsOpen,
    /// MTD(f): zero-window probes, from the last depth's score
    Mtdf,
    /// AB-SSS*: zero-window probes, down from plus infinity
    Sss,
    /// AB-DUAL*: zero-window probes, up from minus infinity
    Dual,
}

impl Driver {
    /// Whether it ever searches a window wider than zero, which aspiration could narrow.
    pub fn can_aspire(self) -> bool {
        matches!(self, Self::AlphaBeta | Self::Pvs | Self::PvsOpen)
    }
}

/// The root's score at `depth`. The guess is the score one ply shallower.
pub(super) fn score_at(tree: &mut Tree<'_>, depth: Depth, guess: Score) -> Result<Score, Stopped> {
    match tree.settings.driver {
        Driver::Mtdf => converge(tree, depth, guess),
        Driver::Sss => converge(tree, depth, Score::INFINITY),
        Driver::Dual => converge(tree, depth, -Score::INFINITY),
        _ if tree.settings.aspiration && depth.plies() > 1 => aspire(tree, depth, guess),
        _ => tree.search_root(depth, Window::FULL),
    }
}

/// Plaat's MTD loop. Each probe moves a bound, so it ends even where the table makes probes disagree.
///
/// The result is the lower bound, because that is what the best move was shown to reach.
fn converge(tree: &mut Tree<'_>, depth: Depth, mut guess: Score) -> Result<Score, Stopped> {
    let mut bounds = Bounds::UNKNOWN;
    while bounds.lower < bounds.upper {
        let window = Window::just_above((guess - Score::GRAIN).max(bounds.lower));
        guess = tree.search_root(depth, window)?;
        bounds = bounds.intersect(Bounds::shown_by(guess, window));
    }
    Ok(bounds.lower)
}

/// Searches a narrow window, and widens the side that fails by a margin that doubles.
fn aspire(tree: &mut Tree<'_>, depth: Depth, guess: Score) -> Result<Score, Stopped> {
    let mut margin = ASPIRATION_MARGIN;
    let mut window = Window { alpha: guess - margin, beta: guess + margin };
    loop {
        let score = tree.search_root(depth, window)?;
        margin = margin + margin;
        if score <= window.alpha {
            window.alpha = score - margin;
        } else if score >= window.beta {
            window.beta = score + margin;
        } else {
            return Ok(score);
        }
    }
}
