//! The most tempting move that fails, shown by a very small search of captures and checks.

use shakmaty::{Color, Position as _, Role};

use super::outcome::Trade;
use super::{Story, numbered_moves};
use crate::board::{Board, Move, Points};

/// What a tempting move must lose to count as failing.
const CLEAR_LOSS: Points = 2;
/// The longest refutation, in plies.
const MAX_PLIES: usize = 7;

/// Answers "why not?" within `nodes`, which is left as what was not used.
pub(super) fn why_not(story: &Story<'_>, nodes: &mut u64) -> Option<String> {
    let (position, key) = (&story.line[0].position, story.turn.play);
    let (board, side) = (&story.board, key.side());
    let lost = board.balance(side) - CLEAR_LOSS;

    // A queen for an underpromotion, then the moves of the plan in another order, then what the patterns call tempting.
    let mut candidates = Vec::new();
    if key.promotion().is_some_and(|role| role != Role::Queen) {
        let ceiling = story.turn.target.map_or(lost, |target| target - CLEAR_LOSS);
        candidates.push((board.compose(key.from(), key.to(), Role::Queen), "", ceiling));
    }
    let sequels = [story.accepted, story.main].into_iter().flatten().filter_map(|it| it.line.get(1));
    let is_forcing = |&play: &Move| play.gain() > 0 || board.gives_check(play);
    let sequels = sequels.filter_map(|&play| board.adopt(play)).filter(is_forcing);
    candidates.extend(
        sequels.filter(|play| play.to() != key.to() || play.gain() == 0).map(|play| (play, " first", lost)),
    );
    candidates.extend(story.tempting.iter().filter(|&&play| play != key).map(|&play| (play, "", lost)));
    candidates.dedup();

    let (play, when, mut line) = candidates.into_iter().find_map(|(play, when, ceiling)| {
        let mut search = Refuter { side, ceiling, nodes: &mut *nodes };
        let after = search.visit(board, play)?;
        let is_stalemate = !after.can_move() && !after.in_check();
        Some((play, when, if is_stalemate { Vec::new() } else { search.refute(&after, 0)? }))
    })?;
    line.reverse();
    let mut after = position.clone();
    after.play_unchecked(play.to_chess());
    let moves = numbered_moves(&after, &line);
    let answer = match Trade::new(!side, [play].iter().chain(&line)).words() {
        _ if line.is_empty() => "That is stalemate".to_owned(),
        _ if moves.ends_with('#') => format!("That allows {moves}"),
        Some(words) => format!("Then {moves} {words}"),
        None => format!("Then {moves} spoils it"),
    };
    Some(format!("Why not {}{when}? {answer}.", numbered_moves(position, &[play])))
}

/// Shows that `side` is held to `ceiling`. Lines come back last move first; none means "not shown".
struct Refuter<'a> {
    side: Color,
    ceiling: Points,
    nodes: &'a mut u64,
}

impl Refuter<'_> {
    fn visit(&mut self, board: &Board, play: Move) -> Option<Board> {
        *self.nodes = self.nodes.checked_sub(1)?;
        Some(board.play_unchecked(play))
    }

    /// Their turn: one reply must do.
    fn refute(&mut self, board: &Board, ply: usize) -> Option<Vec<Move>> {
        let balance = board.balance(self.side);
        if balance <= self.ceiling && !board.in_check() && ply > 0 {
            return Some(Vec::new());
        }
        let mut replies = board.legal_moves();
        let may_mate = |reply| ply == 0 && board.gives_check(reply) && board.may_mate(reply);
        replies
            .retain(|&reply| board.in_check() || balance - reply.gain() <= self.ceiling || may_mate(reply));
        replies.sort_by_cached_key(|&reply| (-board.profit(reply), reply.tie_break()));
        replies.into_iter().filter(|_| ply < MAX_PLIES).find_map(|reply| {
            let after = self.visit(board, reply)?;
            let mut line = self.withstand(&after, ply + 1)?;
            line.push(reply);
            Some(line)
        })
    }

    /// Our turn: every check, and every capture that would be enough, must fail.
    fn withstand(&mut self, board: &Board, ply: usize) -> Option<Vec<Move>> {
        let balance = board.balance(self.side);
        if balance > self.ceiling && !board.in_check() {
            return None;
        }
        let mut longest = Vec::new();
        for play in board.legal_moves() {
            let is_dangerous = board.gives_check(play) && (ply == 1 || board.may_mate(play));
            if board.in_check() || is_dangerous || balance + play.gain() > self.ceiling {
                let after = self.visit(board, play)?;
                let mut line = self.refute(&after, ply + 1)?;
                if board.in_check() && !line.is_empty() && line.len() >= longest.len() {
                    line.push(play);
                    longest = line;
                }
            }
        }
        Some(longest)
    }
}
