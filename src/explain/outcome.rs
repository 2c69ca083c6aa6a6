//! What a line achieves, counted in pieces.

use shakmaty::{Bitboard, ByColor, ByRole, Color, Role};

use super::template::{listed, role_name, role_names};
use crate::board::{Board, Move, Points};
use crate::tree::Claim;

fn number(count: usize) -> String {
    const WORDS: [&str; 11] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    WORDS.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned())
}

fn end_of(start: &Board, line: &[Move]) -> Board {
    line.iter().fold(start.clone(), |board, &played| board.play_unchecked(played))
}

/// Adds the plain captures that a proof leaves out, because they cannot take `side` below `target`.
/// A pawn that is picked up somewhere else is beside the point.
pub(crate) fn settle(start: &Board, line: &mut Vec<Move>, side: Color, target: Points) {
    let mut board = end_of(start, line);
    let mut squares =
        board.men(side) & !board.all(Role::Pawn) | line.last().map_or(Bitboard::EMPTY, |last| last.landing());
    if board.turn() == side {
        return;
    }
    loop {
        let mut best = None;
        board.each_move(board.occupied(), squares, |take| {
            let is_allowed = take.side() == side || board.balance(side) - take.gain() >= target;
            if is_allowed && board.profit(take) > best.map_or(0, |(profit, _)| profit) {
                best = Some((board.profit(take), take));
            }
        });
        let Some((_, take)) = best else { return };
        line.push(take);
        (board, squares) = (board.play_unchecked(take), take.to().into());
    }
}

/// The men that change hands along a line, with even trades left out.
pub(super) struct Trade {
    side: Color,
    taken: ByColor<ByRole<usize>>,
    promoted: ByColor<ByRole<usize>>,
    pub(super) net: Points,
}

impl Trade {
    pub(super) fn new<'m>(side: Color, line: impl IntoIterator<Item = &'m Move>) -> Self {
        let mut trade = Self { side, taken: ByColor::default(), promoted: ByColor::default(), net: 0 };
        for played in line {
            let mover = played.side();
            trade.net += if mover == side { played.gain() } else { -played.gain() };
            if let Some(role) = played.promotion() {
                trade.promoted[mover][role] += 1;
            }
            match played.victim() {
                // A new piece that is lost again has cost only its pawn.
                Some(role) if trade.promoted[!mover][role] > 0 => {
                    trade.promoted[!mover][role] -= 1;
                    trade.taken[mover].pawn += 1;
                }
                Some(role) => trade.taken[mover][role] += 1,
                None => {}
            }
        }
        let minors = [(Role::Knight, Role::Bishop), (Role::Bishop, Role::Knight)];
        for (white, black) in Role::ALL.map(|role| (role, role)).into_iter().chain(minors) {
            for counts in [&mut trade.taken, &mut trade.promoted] {
                let even = counts.white[white].min(counts.black[black]);
                counts.white[white] -= even;
                counts.black[black] -= even;
            }
        }
        trade
    }

    /// As in `the queen for a rook`, where men are won and none is promoted.
    fn spoils(&self) -> Option<String> {
        if self.net <= 0 || self.promoted.iter().flat_map(ByRole::iter).any(|&count| count > 0) {
            return None;
        }
        let (won, lost) = (self.taken[self.side], self.taken[!self.side]);
        let total = |men: ByRole<usize>| men.iter().sum::<usize>();
        Some(match (total(won), total(lost)) {
            (1, 1) if won.rook == 1 && lost.knight + lost.bishop == 1 => "the exchange".to_owned(),
            (_, 0) => men(won),
            _ => format!("{} for {}", men(won), men(lost)),
        })
    }

    /// As in `wins the queen for a rook`; none where nothing is won, or it cannot be said simply.
    pub(super) fn words(&self) -> Option<String> {
        if self.net <= 0 || self.promoted[!self.side].iter().any(|&count| count > 0) {
            return None;
        }
        // Beside a queen or a rook, a stray pawn is not worth a word.
        let is_stray = self.net >= 5
            && self.taken[self.side].pawn == 1
            && self.taken[self.side].iter().sum::<usize>() > 1;
        if is_stray {
            let mut taken = self.taken;
            taken[self.side].pawn = 0;
            return Self { taken, net: self.net - 1, ..*self }.words();
        }
        let kinds = self.taken.iter().flat_map(ByRole::iter).filter(|&&count| count > 0).count();
        let (won, lost) = (men(self.taken[self.side]), men(self.taken[!self.side]));
        let promotion = Role::ALL.into_iter().rfind(|&role| self.promoted[self.side][role] > 0);
        let gain = match (won.as_str(), lost.as_str(), promotion) {
            _ if kinds > if promotion.is_some() { 1 } else { 4 } => return None,
            ("a rook", "a knight" | "a bishop", None) => return Some("wins the exchange".to_owned()),
            (_, _, None) => format!("wins {won}"),
            (_, "", Some(Role::Queen)) if self.net <= 9 => "queens a pawn".to_owned(),
            ("", _, Some(role)) => format!("gets a new {}", role_name(role)),
            (_, _, Some(role)) => format!("wins {won} and gets a new {}", role_name(role)),
        };
        Some(if lost.is_empty() { gain } else { format!("{gain} for {lost}") })
    }
}

fn men(counts: ByRole<usize>) -> String {
    let name = |role| match (counts[role], role_names(role)) {
        (0, _) => None,
        (1, _) if role == Role::Queen => Some("the queen".to_owned()),
        (1, (one, _)) => Some(format!("a {one}")),
        (count, (_, many)) => Some(format!("{} {many}", number(count))),
    };
    listed(&Role::ALL.into_iter().rev().filter_map(name).collect::<Vec<_>>(), "and")
}

/// The men that a line wins, if that is about the `gain` which every line was proved to win. It may stop short of
/// the last pawns, or win `excess` more.
pub(super) fn winnings(
    start: &Board,
    line: &[Move],
    side: Color,
    gain: Points,
    excess: Points,
) -> Option<String> {
    let mut line = line.to_vec();
    settle(start, &mut line, side, start.balance(side) + gain);
    let trade = Trade::new(side, &line);
    trade.words().filter(|_| ((2 * gain / 3).min(5)..=gain + excess).contains(&trade.net))
}

/// What `side` achieves by a line from `start`, as a verb phrase. A gain is counted from `start`.
pub(crate) fn outcome(start: &Board, line: &[Move], side: Color, claim: Claim) -> String {
    match claim {
        Claim::Mate { moves: 1 } => "mates at once".to_owned(),
        Claim::Mate { moves } => format!("mates in {}", number(moves.into())),
        Claim::Material { gain, .. } => {
            winnings(start, line, side, gain, 1 + gain / 3).unwrap_or_else(|| {
                let queens = line.iter().any(|it| it.side() == side && it.promotion() == Some(Role::Queen));
                if queens && gain >= 3 { "wins by queening a pawn" } else { "wins material" }.to_owned()
            })
        }
        Claim::Draw => format!("draws by {}", draw(start, line, side)),
        Claim::Save { .. } => "holds".to_owned(),
        Claim::Tablebase { .. } => claim.to_string(),
    }
}

/// What the side that starts a line loses by it, which is at least `loss`: as in `the exchange`.
pub(crate) fn given_up(start: &Board, line: &[Move], loss: Points) -> String {
    let (mut line, winner) = (line.to_vec(), !start.turn());
    settle(start, &mut line, winner, start.balance(winner) + loss);
    let trade = Trade::new(winner, &line);
    let words = trade.spoils().filter(|_| (loss..=loss + 1).contains(&trade.net));
    words.unwrap_or_else(|| "material".to_owned())
}

/// The rule by which a line ends drawn.
pub(crate) fn draw(start: &Board, line: &[Move], side: Color) -> &'static str {
    let end = end_of(start, line);
    let last_turn = line.iter().rposition(|played| played.side() == side);
    if !end.can_move() {
        "stalemate"
    } else if end.is_bare() {
        "insufficient material"
    } else if end.clock() >= 100 {
        "the fifty-move rule"
    } else if last_turn.is_some_and(|index| end_of(start, &line[..=index]).in_check()) {
        "perpetual check"
    } else {
        "repetition"
    }
}
