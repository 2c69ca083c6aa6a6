//! Which windows the root is searched with, to find its score at one depth.

use super::alphabeta::Tree;
use super::driver::Driver;
use super::score::{Bounds, Depth, Score, Window};
use super::watch::Stopped;

/// How far the first aspiration window reaches to each side of the last depth's score.
const ASPIRATION_MARGIN: Score = Score::centipawns(30);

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
