//! Runs compiled rules on a position or a line.
//!
//! Matching is lazy. A pattern is matched when a rule first asks for its instances, and they stay on
//! the node until the matcher is pointed at another.

mod emit;
mod evaluate;
mod frame;
mod instance;
mod machine;
#[cfg(target_arch = "x86_64")]
mod native;
mod patterns;
mod profile;
mod proposal;
mod record;
#[cfg(test)]
mod reference;
mod roster;

use std::sync::Arc;

use shakmaty::Color;

pub(crate) use self::evaluate::KING_VALUE;
use self::frame::Frame;
pub(crate) use self::frame::Scene;
pub(crate) use self::instance::{Instance, Value, san};
use self::machine::Registers;
pub(crate) use self::patterns::Compiled;
pub use self::patterns::{Patterns, PatternsBuilder};
pub(crate) use self::proposal::{FollowUp, Lessons, Proposal, Refuted, outermost};
pub(crate) use self::record::Match;
pub(crate) use self::record::Record;
pub(crate) use self::roster::Roster;
use crate::board::{Board, Move, Points};
use crate::lang::code::{ACTIVE, Code, FUEL_LEFT, Register, TOLLED_MOVE};
use crate::lang::primitives::Type;
use crate::lang::rules::{BOOTSTRAP, GroupId, PatternId, RuleId, Rulebook};
use crate::tree::{Cost, Goal};

/// What the side to move is asking of a position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Question {
    pub(crate) goal: Goal,
    pub(crate) budget: Cost,
    pub(crate) ply: usize,
    /// What the other side would play if it were their turn; no move where that is not known.
    pub(crate) threat: Move,
}

impl Question {
    /// What `need` reads as when no material would be enough.
    const UNREACHABLE: Points = 100;

    /// Any gain, with no limit on cost: what a position is asked when nothing more is known.
    pub(crate) fn open(board: &Board) -> Self {
        let goal = Goal::Material(board.balance(board.turn()) + 1);
        Self { goal, budget: Cost::UNLIMITED, ply: 0, threat: Move::NONE }
    }

    fn need(&self, balance: Points) -> Points {
        match self.goal {
            Goal::Material(target) => target - balance,
            _ => Self::UNREACHABLE,
        }
    }
}

/// A set of pattern groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Groups(u64);

impl Groups {
    pub(crate) const BOOTSTRAP: Self = Self(1 << BOOTSTRAP.0);
    const ALL: Self = Self(u64::MAX);

    pub(crate) fn contains(self, group: GroupId) -> bool {
        self.0 >> group.0 & 1 == 1
    }

    pub(crate) fn names(self, book: &Rulebook) -> Vec<String> {
        let active = book.groups.iter().enumerate().filter(|&(index, _)| self.contains(GroupId::new(index)));
        active.map(|(_, group)| group.name.clone()).collect()
    }
}

pub(crate) struct Matcher {
    patterns: Arc<Compiled>,
    registers: Registers,
    /// The node's position, then one for each what-if block.
    frames: Vec<Frame>,
    /// The index of the frame that is being looked at.
    frame: usize,
    /// Whom `us` means.
    side: Color,
    question: Question,
    /// What has failed at the node and before it. A visit forgets it.
    pub(crate) lessons: Lessons,
    need: Points,
    /// For themes: each position of the line, and the one before it where that is known.
    line: Vec<Scene>,
    before_line: Option<Scene>,
    /// How many positions have been stamped.
    stamps: u64,
    /// Whether to leave the machine code unused, so that tests reach the interpreter on any processor.
    #[cfg(test)]
    interprets: bool,
    /// How many rules are running, each having asked for the next one's instances.
    running: u32,
    /// The last profits to be worked out, each with the stamp of its position and its move.
    profits: Box<[(u64, Points); 256]>,
    /// The user's rule that used up the fuel; after it, matches are incomplete.
    pub(crate) runaway: Option<RuleId>,
    /// What-if positions made so far.
    pub(crate) probes: u64,
    pub(crate) proposals: Vec<Proposal>,
    pub(crate) follow_ups: Vec<FollowUp>,
    /// Kept only where someone will read it, since it allocates.
    pub(crate) record: Option<Record>,
    pub(crate) profile: Option<Box<profile::Profile>>,
}

/// How many turns of its loops all rules together may take at one node. A what-if position counts as
/// [`PROBE_FUEL`] turns, and an instance as many as there are already.
pub(crate) const FUEL: u64 = 1_000_000;
const PROBE_FUEL: u64 = 50;

impl Matcher {
    pub(crate) fn new(patterns: &Patterns) -> Self {
        let compiled = Arc::clone(&patterns.0);
        let board = Board::default();
        Self {
            registers: Registers::new(&compiled.program),
            frames: (0..compiled.program.frames).map(|_| Frame::new(&compiled.book)).collect(),
            frame: 0,
            side: Color::White,
            question: Question::open(&board),
            lessons: Lessons::default(),
            need: 1,
            line: Vec::new(),
            before_line: None,
            stamps: 0,
            #[cfg(test)]
            interprets: false,
            running: 0,
            profits: Box::new([(0, 0); 256]),
            runaway: None,
            probes: 0,
            proposals: Vec::new(),
            follow_ups: Vec::new(),
            record: None,
            profile: None,
            patterns: compiled,
        }
    }

    /// Points the matcher at a node. Until a survey, every group is active.
    pub(crate) fn visit(&mut self, scene: &Scene, question: Question) {
        self.frames[0].reset(scene.clone(), &mut self.stamps);
        self.frame = 0;
        self.side = scene.board.turn();
        self.question = question;
        self.lessons.clear();
        self.need = question.need(scene.board.balance(self.side));
        self.registers[ACTIVE] = Groups::ALL.0;
        self.registers[FUEL_LEFT] = FUEL;
        self.proposals.clear();
        self.follow_ups.clear();
        if let Some(record) = &mut self.record {
            record.clear();
        }
        self.load_bank();
    }

    /// Points the matcher at a line of legal moves, for themes. `before` is the position that
    /// `start.last` was played in. A line that ends in mate is taken to seek it.
    pub(crate) fn visit_line(&mut self, before: Option<Board>, start: &Scene, moves: &[Move]) {
        self.before_line = before.map(Scene::new);
        self.line.clear();
        self.line.push(start.clone());
        for (index, &play) in moves.iter().enumerate() {
            self.line.push(self.line[index].after(play));
        }
        let open = Question::open(&start.board);
        let goal = if self.line[moves.len()].board.is_checkmate() { Goal::Mate } else { open.goal };
        self.visit(start, Question { goal, ..open });
    }

    /// Runs the Surveyor, and from then on matches only the groups that it activates.
    pub(crate) fn survey(&mut self, patterns: &Compiled) -> Groups {
        if let Some(surveyor) = patterns.surveyor {
            self.demand(patterns, surveyor);
        }
        let named = patterns.surveyor.map_or(&[][..], |surveyor| &self.frames[0].rows[surveyor.index()]);
        self.registers[ACTIVE] =
            named.iter().fold(Groups::BOOTSTRAP.0, |groups, group| groups | 1 << (group & 63));
        Groups(self.registers[ACTIVE])
    }

    /// The arguments of every instance of a pattern, one instance after another.
    pub(crate) fn rows(&mut self, pattern: PatternId) -> &[u64] {
        let patterns = Arc::clone(&self.patterns);
        self.demand(&patterns, pattern);
        &self.frames[0].rows[pattern.index()]
    }

    /// The instances of a pattern of one argument that the reasoner asks for by name; none if no file has it.
    pub(crate) fn arguments(&mut self, name: &str, of: Type) -> Option<&[u64]> {
        Some(self.rows(self.patterns.book.asked_pattern(name, of)?))
    }

    /// Whether the patterns say that the side to move cannot lose, however far behind it is.
    pub(crate) fn is_unbeatable(&mut self) -> bool {
        self.patterns.unbeatable.is_some_and(|pattern| !self.rows(pattern).is_empty())
    }

    /// Runs those rules of a roster that are in an active group.
    #[inline]
    pub(crate) fn run(&mut self, patterns: &Compiled, roster: Roster) {
        #[cfg(target_arch = "x86_64")]
        if self.profile.is_none() && self.run_roster_natively(roster) {
            return;
        }
        let budget = self.registers[Register(Code::Budget as u16)] as i64;
        let listed = patterns.rosters[roster.index()].iter();
        let affordable = listed.take_while(|it| it.least.is_none_or(|least| i64::from(least) <= budget));
        self.propose(patterns, affordable.map(|it| it.rule));
    }

    /// Adds to `proposals` from those plans or defences that are in an active group.
    pub(crate) fn propose(&mut self, patterns: &Compiled, rules: impl IntoIterator<Item = RuleId>) {
        for rule in rules {
            if Groups(self.registers[ACTIVE]).contains(patterns.book.rule(rule).group) {
                self.run_rule(patterns, rule);
            }
        }
    }

    /// What the given tolls, where their groups are active, add to the cost of a move.
    pub(crate) fn toll(&mut self, patterns: &Compiled, tolls: Roster, play: Move) -> Cost {
        self.registers.set_move(TOLLED_MOVE, play);
        self.run(patterns, tolls);
        self.take_charges()
    }
}
