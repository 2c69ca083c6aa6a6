//! The first words of an explanation: what the main line achieves once the position is quiet.

use shakmaty::Role;

use super::line::Line;
use super::outcome::{Trade, is_proved, outcome, settled};
use super::variation::{is_ending, is_modest};
use super::words::{STANDINGS, WINNING, side_name};
use crate::board::Points;
use crate::search::Score;
use crate::tree::Claim;

/// The chance within which a game looks level.
const LEVEL: f64 = STANDINGS[1];
/// The centipawns by which what a line wins may exceed the critic's score.
const OVERSTATED: i32 = 200;

pub(super) struct Headline {
    /// A verb phrase.
    pub(super) gist: String,
    /// How the game then stands, with its comma, where the gist would give a false idea of that.
    pub(super) prospect: String,
    pub(super) is_proved: bool,
}

impl Headline {
    pub(super) fn proved(gist: String) -> Self {
        Self { gist, prospect: String::new(), is_proved: true }
    }

    /// Where another defence loses less, that `lesser` line names the pieces.
    pub(super) fn of_claim(main: &Line, claim: Claim, lesser: Option<&Line>) -> Self {
        let (side, last) = (main.at(0).side(), main.scene_at(0).last);
        match claim.gain() {
            Some(gain) if let Some(line) = lesser => {
                let trade = Trade::settled(line, 0, side);
                let words = trade.words().filter(|_| is_proved(trade.net, gain) && trade.is_one_sided());
                Self::proved(words.map_or("wins material".to_owned(), |it| format!("{it} or more")))
            }
            // What is only taken back is not won.
            Some(gain)
                if last.gain() >= main.at(0).gain() - 1
                    && last.gain() > 2
                    && last.to() == main.at(0).to() =>
            {
                let moves: Vec<_> = [last].into_iter().chain(settled(main, side).moves_from(0)).collect();
                let trade = Trade::new(side, &moves);
                let words = trade.words().unwrap_or_else(|| "wins material".to_owned());
                Self {
                    is_proved: is_proved(trade.net + last.gain(), gain),
                    ..Self::proved(format!("takes back and {words}"))
                }
            }
            gain => Self {
                is_proved: gain.is_none_or(|gain| is_proved(Trade::settled(main, 0, side).net, gain)),
                ..Self::proved(outcome(main, 0, side, claim))
            },
        }
    }

    /// Holds the headline of a gain against the critic's score, for a side whose balance was `start`.
    pub(super) fn with_prospect(
        self,
        (main, is_attack): (&Line, bool),
        start: Points,
        claim: Claim,
        score: Option<Score>,
    ) -> Self {
        let Some((score, gain)) = score.zip(claim.gain()) else { return self };
        let (side, trade) = (main.at(0).side(), Trade::settled(main, 0, main.at(0).side()));
        let (net, only_pawns) =
            (trade.net, trade.is_of_pawns() && main.moves_from(0).iter().all(|it| it.promotion().is_none()));
        let is_small = (only_pawns || net < 2) && is_modest(start, start + net.max(gain), score);
        let instead = |gist: &str| Self { is_proved: false, ..Self::proved(gist.to_owned()) };
        let prospect = match score.chance() {
            // The defence in the line cannot have been the best.
            _ if !self.is_proved && net > 2 && score + OVERSTATED < Score(100 * i32::from(start + net)) => {
                return Self::proved("wins material".to_owned());
            }
            _ if main.board().is_checkmate() => {
                return instead(&format!("{}, and should force mate", self.gist));
            }
            WINNING.. if (only_pawns || net < 1) && is_ending(main.board()) => {
                return instead("should win the ending");
            }
            WINNING.. if (is_small || net < 1) && is_attack => {
                return instead("should win by a direct attack");
            }
            WINNING.. if net < 1 => return instead("should win the game"),
            _ if net < 1 => return instead("should win material in the end"),
            WINNING.. if is_small => return instead(&format!("{}, and should win the game", self.gist)),
            chance if chance <= -LEVEL => format!("though {} still looks worse", side_name(side)),
            chance if chance < LEVEL && start < -1 => "and should hold the game".to_owned(),
            chance if chance < LEVEL && net > 1 => "though the game looks level".to_owned(),
            _ => return self,
        };
        Self { prospect: format!(", {prospect}"), is_proved: false, ..self }
    }
}

/// Whether the side that starts a line keeps its queen, and checks or threatens mate with two moves of it.
pub(super) fn is_attack(line: &Line) -> bool {
    let side = line.at(0).side();
    let presses =
        |&plies: &usize| line.board_at(plies).in_check() || line.first(plies).threatened_mate().is_some();
    line.board().all(Role::Queen).intersects(line.board().men(side))
        && (1..=line.len()).step_by(2).filter(presses).count() >= 2
}
