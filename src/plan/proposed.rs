//! A plan as a value: a move, the instances that it rests on, and what follows each class of reply.

use std::fmt;

use serde::ser::SerializeMap as _;
use serde::{Serialize, Serializer};
use shakmaty::san::San;
use shakmaty::{Chess, Position as _};

use super::generator::{Outlook, Planner};
use super::lead::{Lead, applicable};
use super::stage::Stage;
use super::survey::Survey;
use crate::board::{Move, Points};
use crate::lang::code::ReplyClass;
use crate::lang::rules::{Aim, Rulebook};
use crate::matcher::{FollowUp, Instance, KING_VALUE, Question, Scene};
use crate::tree::Goal;

/// What the generator means to play, before any search.
///
/// It is written as JSON with serde, and in Steven Edwards's notation with `Display`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    position: Chess,
    play: shakmaty::Move,
    aim: Aim,
    rule: String,
    cost: Option<i16>,
    expects: Option<Points>,
    because: Vec<String>,
    branches: Vec<Branch>,
}

/// A class of replies, and what a plan does about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch {
    /// Never empty.
    replies: Vec<shakmaty::Move>,
    is_other: bool,
    sequel: Sequel,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Sequel {
    Plan(Plan),
    /// The goal is planned for there, first by the plans of this name, if any.
    Goal(Aim, Option<String>),
}

impl Plan {
    /// Our move.
    pub fn play(&self) -> shakmaty::Move {
        self.play
    }

    /// The name of the rule that puts it forward; of several, the one that thinks it likeliest.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// How unlikely the whole plan is to work: ten more is half as likely. A follow-up has no cost of its own.
    pub fn cost(&self) -> Option<i16> {
        self.cost
    }

    /// The instances that it rests on, the most basic first.
    pub fn because(&self) -> &[String] {
        &self.because
    }

    /// The classes of reply, none of which overlap. It is empty where the plan foresees nothing further.
    pub fn branches(&self) -> &[Branch] {
        &self.branches
    }

    /// What the plan would play after a reply, if it foresees that.
    pub fn after(&self, reply: shakmaty::Move) -> Option<&Self> {
        self.branches.iter().find(|branch| branch.replies.contains(&reply))?.plan()
    }

    /// The most that its rules say it could win.
    pub(crate) fn expects_words(&self) -> Option<String> {
        self.expects.filter(|&most| most > 0).map(|most| match most {
            1 => "1 point".to_owned(),
            _ if i64::from(most) >= KING_VALUE => "mate".to_owned(),
            _ => format!("{most} points"),
        })
    }

    fn reached(&self) -> Chess {
        let mut after = self.position.clone();
        after.play_unchecked(self.play);
        after
    }
}

impl Branch {
    /// The replies of the class.
    pub fn replies(&self) -> &[shakmaty::Move] {
        &self.replies
    }

    /// Whether it is the class Other: all the replies that no other branch names.
    pub fn is_other(&self) -> bool {
        self.is_other
    }

    /// The plan for after them; none where that is left to be made there.
    pub fn plan(&self) -> Option<&Plan> {
        match &self.sequel {
            Sequel::Plan(plan) => Some(plan),
            Sequel::Goal(..) => None,
        }
    }
}

impl Survey {
    /// The plan for a move. Sorting the replies into its classes takes a probe for each.
    pub(crate) fn plan(&self, planner: &mut Planner, position: &Chess, lead: Lead) -> Plan {
        let patterns = planner.patterns.clone();
        let book = &patterns.0.book;
        let reasons = self.reasons(book, lead.play);
        let pool = self.pooled(lead.play);
        let counts = |rule| rule == lead.rule || pool.iter().any(|next| next.rule == rule);
        let plans = reasons.iter().map(|it| &it.plan).filter(|it| counts(it.rule));
        let because = Instance::grounds(plans, book, position);
        let aim = match self.goal {
            Goal::Draw => Aim::Draw,
            Goal::Material(_) => Aim::Win,
            _ => Aim::Mate,
        };
        let mut unfolding = Unfolding { book, goal: self.goal, planner };
        Plan {
            position: position.clone(),
            play: lead.play.to_chess(),
            aim,
            rule: book.rule(lead.rule).name.clone(),
            cost: Some(lead.cost.0),
            expects: reasons.iter().filter_map(|reason| reason.expects).max(),
            because,
            branches: unfolding.branches(position, &self.scene, lead.play, aim, &pool),
        }
    }
}

struct Unfolding<'a> {
    book: &'a Rulebook,
    goal: Goal,
    planner: &'a mut Planner,
}

/// The gain that follow-ups are compared for.
const WORTH_A_PLAN: Points = 3;

/// A follow-up as it would be played after some reply, with those inside it.
type Choice<'f> = (Move, &'f FollowUp, &'f [FollowUp]);

impl Unfolding<'_> {
    /// The follow-up that the verifier would try first after a reply. One that names a move comes first.
    fn choose<'f>(&mut self, after: &Scene, reply: Move, pool: &'f [FollowUp]) -> Option<Choice<'f>> {
        let mut candidates = applicable(pool, reply, self.goal).peekable();
        candidates.peek()?;
        self.planner.matcher.probes += 1;
        let scene = after.after(reply);
        let playable = candidates.filter_map(|(next, further)| {
            Some((next.plans.map(|_| Move::NONE).or_else(|| scene.board.adopt(next.play))?, next, further))
        });
        let mut playable: Vec<_> = playable.collect();
        if playable.iter().any(|other| other.0 != playable[0].0) {
            // The verifier goes on to ask for more, so a mere pawn does not settle the choice.
            let goal = self.goal.max(Goal::Material(scene.board.balance(scene.board.turn()) + WORTH_A_PLAN));
            let goal = if self.goal == Goal::Draw { self.goal } else { goal };
            let question = Question { goal, ply: 2, ..Question::open(&scene.board) };
            self.planner
                .generate(Outlook { in_hand: pool, ..Outlook::fresh(&scene, question) }, Stage::Glance);
            let first = self.planner.leads.iter().find(|lead| playable.iter().any(|it| it.0 == lead.play));
            playable.retain(|it| first.is_none_or(|lead| lead.play == it.0));
        }
        // Of the plans that agree on the move, the one that sees furthest, and then the one that sees mate.
        playable.into_iter().min_by_key(|(_, next, further)| {
            (std::cmp::Reverse(further.len()), next.aim != Aim::Mate, next.doubt)
        })
    }

    fn branches(
        &mut self,
        position: &Chess,
        scene: &Scene,
        play: Move,
        aim: Aim,
        pool: &[FollowUp],
    ) -> Vec<Branch> {
        if pool.is_empty() {
            return Vec::new();
        }
        let after = scene.after(play);
        let mut classes: Vec<(Option<Choice<'_>>, Vec<Move>)> = Vec::new();
        let identity =
            |choice: &Option<Choice<'_>>| choice.map(|(play, next, _)| (play.tie_break(), next.plans));
        for reply in after.board.legal_moves() {
            let choice = self.choose(&after, reply, pool);
            match classes.iter_mut().find(|(known, _)| identity(known) == identity(&choice)) {
                Some((_, replies)) => replies.push(reply),
                None => classes.push((choice, vec![reply])),
            }
        }
        if classes.iter().all(|(choice, _)| choice.is_none()) {
            return Vec::new();
        }
        // The class Other is the largest that no rule has named, and comes last.
        let is_unnamed =
            |choice: &Option<Choice<'_>>| choice.is_none_or(|it| it.1.replies == ReplyClass::Other);
        classes.sort_by_key(|(choice, replies)| (is_unnamed(choice), replies.len(), replies[0].tie_break()));
        let other = classes.len().checked_sub(1).filter(|&last| is_unnamed(&classes[last].0));
        let mut branches = Vec::new();
        for (index, (choice, replies)) in classes.into_iter().enumerate() {
            let sequel = match choice {
                None => Sequel::Goal(aim, None),
                Some((_, FollowUp { plans: Some(plans), aim, .. }, _)) => {
                    Sequel::Goal(*aim, Some(self.book.sequels[plans.index()].0.clone()))
                }
                Some((next, follow_up, further)) => {
                    let mut position = position.clone();
                    [play, replies[0]].into_iter().for_each(|it| position.play_unchecked(it.to_chess()));
                    let (scene, aim) = (after.after(replies[0]), follow_up.aim);
                    Sequel::Plan(Plan {
                        branches: self.branches(&position, &scene, next, aim, further),
                        position,
                        play: next.to_chess(),
                        aim,
                        rule: self.book.rule(follow_up.rule).name.clone(),
                        cost: None,
                        expects: None,
                        because: Vec::new(),
                    })
                }
            };
            let replies = replies.into_iter().map(Move::to_chess).collect();
            branches.push(Branch { replies, is_other: Some(index) == other, sequel });
        }
        branches
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "((Play {})", San::from_move(&self.position, self.play))?;
        self.write_replies(f)?;
        f.write_str(")")
    }
}

impl Plan {
    fn write_replies(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.branches.is_empty() {
            return Ok(());
        }
        let after = self.reached();
        let san = |branch: &Branch| {
            branch.replies.iter().map(|&reply| San::from_move(&after, reply).to_string()).collect::<Vec<_>>()
        };
        f.write_str(" (Replies")?;
        for branch in &self.branches {
            if branch.is_other {
                let named: Vec<_> = self.branches.iter().filter(|it| !it.is_other).flat_map(san).collect();
                write!(f, " ((Other ({})) ", named.join(" "))?;
            } else {
                write!(f, " (({}) ", san(branch).join(" "))?;
            }
            match &branch.sequel {
                Sequel::Goal(aim, None) => write!(f, "({}", aim.word())?,
                Sequel::Goal(aim, Some(name)) => write!(f, "({} {name}", aim.word())?,
                Sequel::Plan(next) => {
                    write!(f, "({} {}", next.aim.word(), San::from_move(&next.position, next.play))?;
                    next.write_replies(f)?;
                }
            }
            f.write_str("))")?;
        }
        f.write_str(")")
    }
}

impl Serialize for Plan {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Class {
            Other(&'static str),
            Named(Vec<String>),
        }
        #[derive(Serialize)]
        struct Fields<'a> {
            on: Class,
            #[serde(skip_serializing_if = "Option::is_none")]
            plan: Option<&'a Plan>,
            #[serde(skip_serializing_if = "Option::is_none")]
            goal: Option<&'static str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            by: Option<&'a str>,
        }
        let uci = |play: &shakmaty::Move| play.to_uci(self.position.castles().mode()).to_string();
        let replies = self.branches.iter().map(|branch| {
            let (goal, by) = match &branch.sequel {
                Sequel::Goal(aim, by) => (Some(aim.word()), by.as_deref()),
                Sequel::Plan(_) => (None, None),
            };
            let on = if branch.is_other {
                Class::Other("other")
            } else {
                Class::Named(branch.replies.iter().map(uci).collect())
            };
            Fields { on, plan: branch.plan(), goal, by }
        });
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("play", &uci(&self.play))?;
        map.serialize_entry("rule", &self.rule)?;
        if let Some(cost) = self.cost {
            map.serialize_entry("cost", &cost)?;
            map.serialize_entry("expects", &self.expects)?;
            map.serialize_entry("because", &self.because)?;
        }
        if !self.branches.is_empty() {
            map.serialize_entry("replies", &replies.collect::<Vec<_>>())?;
        }
        map.end()
    }
}
