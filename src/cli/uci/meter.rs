//! Keeps count of what one `go` has spent, and tells the GUI.

use std::fmt::Write as _;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use shakmaty::{CastlingMode, Move, Position as _};

use super::budget::Budget;
use super::command::Go;
use super::line::Line;
use super::say;
use super::settings::Settings;
use super::signals::Signals;
use crate::Position;

/// The part of the time by which a stage must end, in percent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Share(u32);

impl Share {
    /// For the reasoner, where the search must wait for it.
    pub(super) const REASONING: Self = Self(50);
    /// This leaves time to search a proved move, or to prove a mate that the search has seen.
    pub(super) const MOST: Self = Self(85);
    pub(super) const ALL: Self = Self(100);

    pub(super) fn of(self, nodes: u64) -> u64 {
        (u128::from(nodes) * u128::from(self.0) / 100) as u64
    }
}

/// Several threads may use it at once.
pub(super) struct Meter<'a> {
    pub(super) position: &'a Position,
    pub(super) signals: &'a Signals,
    pub(super) budget: Budget,
    settings: &'a Settings,
    start: Instant,
    nodes: AtomicU64,
    /// The depth last reported. A GUI may keep only the deepest line, so the one that is played never has less.
    depth: AtomicU32,
}

impl<'a> Meter<'a> {
    pub(super) fn new(
        settings: &'a Settings,
        position: &'a Position,
        go: &Go,
        signals: &'a Signals,
        start: Instant,
    ) -> Self {
        let budget = Budget::new(go, position.chess().turn(), settings.overhead);
        Self { position, signals, budget, settings, start, nodes: 0.into(), depth: 1.into() }
    }

    /// Pondering is free, and counts for at most the reasoner's share, so the later stages keep theirs.
    pub(super) fn is_late(&self, share: Share) -> bool {
        let is_spent = |time: Duration| {
            let [allowed, credit] = [share, Share::REASONING].map(|share| time / 100 * share.0);
            let is_paid = |clock: &Instant| clock.elapsed() + credit >= allowed;
            self.start.elapsed() >= allowed
                && (share == Share::REASONING || self.signals.on_clock.get().is_some_and(is_paid))
        };
        self.signals.is_stopped() || self.budget.time.is_some_and(is_spent)
    }

    pub(super) fn spend(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    pub(super) fn nodes_left(&self) -> u64 {
        self.budget.nodes.saturating_sub(self.nodes.load(Relaxed))
    }

    pub(super) fn uci(&self, play: Move) -> String {
        let own = self.position.chess().castles().mode();
        play.to_uci(if self.settings.chess960 { CastlingMode::Chess960 } else { own }).to_string()
    }

    /// Reports lines that supersede all earlier ones.
    pub(super) fn report_best(&self, depth: u32, lines: &[Line]) {
        self.report(depth.max(self.depth.load(Relaxed)), lines);
    }

    pub(super) fn report(&self, depth: u32, lines: &[Line]) {
        self.depth.store(depth, Relaxed);
        let (elapsed, nodes) = (self.start.elapsed(), self.nodes.load(Relaxed));
        let (time, speed) = (elapsed.as_millis(), u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1));
        for (rank, Line { score, pv }) in (1..).zip(lines) {
            let mut info = format!("info depth {depth}");
            if self.settings.lines > 1 {
                let _ = write!(info, " multipv {rank}");
            }
            let _ = write!(info, " score {score}");
            if self.settings.shows_wdl {
                let [wins, draws, losses] = score.chances();
                let _ = write!(info, " wdl {wins} {draws} {losses}");
            }
            let pv: Vec<_> = pv.iter().map(|&play| self.uci(play)).collect();
            say(format_args!("{info} nodes {nodes} nps {speed} time {time} pv {}", pv.join(" ")));
        }
    }
}
