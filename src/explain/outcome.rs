//! What a line achieves, counted in pieces.

use shakmaty::{Bitboard, ByColor, ByRole, Chess, Color, Position as _, Role};

use super::line::Line;
use super::words::{listed, role_name};
use crate::board::{Board, Move, Points};
use crate::tree::Claim;

/// What a line wins beyond the proof is named only if it takes at most so many plies. A longer one leaves the
/// defence too many choices.
const SHORT_LINE: usize = 7;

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
pub(super) fn settle(start: &Board, line: &mut Vec<Move>, side: Color, target: Points) {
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

/// A line with the recaptures at its end, where that is a move of `side`.
pub(super) fn settled(line: &Line, side: Color) -> Line {
    let mut moves = line.moves_from(line.len().saturating_sub(1));
    if moves.first().is_some_and(|last| last.is_some()) {
        settle(line.board_at(line.len() - 1), &mut moves, side, Points::MIN);
    }
    line.along(moves.get(1..).unwrap_or_default())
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

    /// The trade of a line from this ply, once its last exchange is over.
    pub(super) fn settled(line: &Line, ply: usize, side: Color) -> Self {
        Self::new(side, settled(line, side).moves_from(ply).iter().filter(|play| play.is_some()))
    }

    /// Whether nothing but pawns is won.
    pub(super) fn is_of_pawns(&self) -> bool {
        self.taken[self.side].iter().sum::<usize>() == self.taken[self.side].pawn
    }

    /// Whether nothing is given in return, or just the exchange is won.
    pub(super) fn is_one_sided(&self) -> bool {
        self.is_exchange() || self.taken[!self.side].iter().all(|&count| count == 0)
    }

    fn is_exchange(&self) -> bool {
        let (won, lost) = (self.taken[self.side], self.taken[!self.side]);
        let total = |men: ByRole<usize>| men.iter().sum::<usize>();
        (won.rook, total(won), lost.knight + lost.bishop, total(lost)) == (1, 1, 1, 1)
    }

    /// As in `the queen for a rook`, where men are won and none is promoted.
    fn spoils(&self) -> Option<String> {
        if self.net <= 0 || self.promoted.iter().flat_map(ByRole::iter).any(|&count| count > 0) {
            return None;
        }
        let (won, lost) = (self.taken[self.side], self.taken[!self.side]);
        Some(match () {
            () if self.is_exchange() => "the exchange".to_owned(),
            () if self.is_one_sided() => men(won),
            () => format!("{} for {}", men(won), men(lost)),
        })
    }

    /// As in `wins the queen for a rook`; none where nothing is won, or it cannot be said simply.
    pub(super) fn words(&self) -> Option<String> {
        self.phrase(false)
    }

    fn phrase(&self, is_infinitive: bool) -> Option<String> {
        let s = if is_infinitive { "" } else { "s" };
        if self.net <= 0 || self.promoted[!self.side].iter().any(|&count| count > 0) {
            return None;
        }
        // Beside a queen or a rook, stray pawns are not worth a word.
        let pawns = self.taken[self.side].pawn;
        let kinds = self.taken.iter().flat_map(ByRole::iter).filter(|&&count| count > 0).count();
        if pawns > 0 && self.net - pawns as Points >= if kinds > 3 { 1 } else { 4 } {
            let mut taken = self.taken;
            taken[self.side].pawn = 0;
            return Self { taken, net: self.net - pawns as Points, ..*self }.phrase(is_infinitive);
        }
        let (won, lost) = (men(self.taken[self.side]), men(self.taken[!self.side]));
        let promotion = Role::ALL.into_iter().rfind(|&role| self.promoted[self.side][role] > 0);
        let gain = match (won.as_str(), lost.as_str(), promotion) {
            _ if self.is_of_pawns() && pawns > 2 && promotion.is_none() => return None,
            _ if kinds > if promotion.is_some() { 1 } else { 3 } => return None,
            ("a rook", "a knight" | "a bishop", None) => return Some(format!("win{s} the exchange")),
            (_, _, None) => format!("win{s} {won}"),
            (_, "", Some(Role::Queen)) if self.net <= 9 => format!("queen{s} a pawn"),
            ("", _, Some(role)) => format!("get{s} a new {}", role_name(role)),
            (_, _, Some(role)) => format!("win{s} {won} and get{s} a new {}", role_name(role)),
        };
        Some(if lost.is_empty() { gain } else { format!("{gain} for {lost}") })
    }
}

fn men(counts: ByRole<usize>) -> String {
    let name = |role| match (counts[role], role_name(role)) {
        (0, _) => None,
        (1, _) if role == Role::Queen => Some("the queen".to_owned()),
        (1, name) => Some(format!("a {name}")),
        (count, name) => Some(format!("{} {name}s", number(count))),
    };
    listed(&Role::ALL.into_iter().rev().filter_map(name).collect::<Vec<_>>(), "and")
}

/// What `side` has over the other in a position, as in `the exchange`, where that is simply said and is safe from capture.
pub(crate) fn lead(chess: &Chess, side: Color) -> Option<String> {
    let (material, board) = (chess.board().material(), Board::from(chess));
    let more = |side: Color| {
        material[side].zip(material[!side]).map(|(own, other)| own.saturating_sub(other).into())
    };
    let mut taken = ByColor::new_with(more);
    for (ours, theirs) in [(Role::Knight, Role::Bishop), (Role::Bishop, Role::Knight)] {
        let even: usize = std::cmp::min(taken[side][ours], taken[!side][theirs]);
        taken[side][ours] -= even;
        taken[!side][theirs] -= even;
    }
    let is_quiet = board.in_hand() == board.balance(!board.turn());
    let trade = Trade { side, taken, promoted: ByColor::default(), net: board.balance(side) };
    trade.spoils().filter(|_| is_quiet && trade.is_one_sided()).map(|it| it.replace("the queen", "a queen"))
}

/// Whether what a line wins is about the `gain` that is proved.
pub(super) fn is_proved(net: Points, gain: Points) -> bool {
    net <= gain + gain / 2
}

/// What `side` achieves by a line from this ply on, as a verb phrase. Where that is more than every line was proved to
/// win, the words say only that it should.
pub(crate) fn outcome(line: &Line, ply: usize, side: Color, claim: Claim) -> String {
    match claim {
        Claim::Mate { moves: 1 } => "mates at once".to_owned(),
        Claim::Mate { moves } => format!("mates in {}", number(moves.into())),
        Claim::Material { gain, .. } => {
            let trade = Trade::settled(line, ply, side);
            let words =
                trade.words().filter(|_| trade.net >= (2 * gain / 3).min(3) && !line.board().is_checkmate());
            let queens = trade.promoted[side].queen > 0 && trade.net >= 3 && !line.board().is_checkmate();
            match words {
                Some(words) if is_proved(trade.net, gain) => words,
                Some(_) if gain == 1 && trade.is_of_pawns() && !queens => "wins a pawn".to_owned(),
                Some(_)
                    if line.len() - ply <= SHORT_LINE
                        && trade.taken.iter().flat_map(ByRole::iter).sum::<usize>() <= 3
                        && let Some(words) = trade.phrase(true) =>
                {
                    format!("should {words}")
                }
                _ if queens => {
                    format!("{} by queening a pawn", if gain >= 3 { "wins" } else { "should win" })
                }
                _ => "wins material".to_owned(),
            }
        }
        Claim::Draw => format!("draws by {}", draw(line.board_at(ply), &line.moves_from(ply), side)),
        Claim::Save { .. } => "holds".to_owned(),
        Claim::Tablebase { .. } => claim.to_string(),
    }
}

/// What the side that starts a line loses by it, which is at least `loss`: as in `the exchange`.
pub(crate) fn given_up(line: &Line, loss: Points) -> String {
    let trade = Trade::settled(line, 0, !line.at(0).side());
    trade.spoils().filter(|_| (loss..=loss + 1).contains(&trade.net)).unwrap_or_else(|| "material".to_owned())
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
