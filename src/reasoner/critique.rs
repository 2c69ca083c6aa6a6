//! Step 8: plans go first, and the critic then agrees, objects or advises.

use std::collections::HashSet;

use super::grade::{Grade, INACCURACY, NOISE, WON};
use super::options::CRITIC_SHARE;
use crate::board::{Board, Move, Position};
use crate::matcher::Scene;
use crate::plan::Standing;
use crate::search::{Critic, Look, Score};
use crate::tree::{Claim, Cost};
use crate::verify::{Committed, Finding, Halt, RootSearch, StepId, Steps};

/// The numbers that steer step 8. Nodes are the critic's unless they are called the plans'.
struct Params {
    /// The look that ends the work on a claim: where the game is plainly won, where the position seems to hold far
    /// more than the claim, where one pawn is claimed, and where the game is open. The first of each pair is for a move that no other comes near.
    won_nodes: [u64; 2],
    modest_nodes: [u64; 2],
    slight_nodes: [u64; 2],
    open_nodes: [u64; 2],
    /// The least look behind an opinion, or behind a claim where the critic sees a mate.
    opinion_nodes: u64,
    /// The chance at which a game is plainly won, and the centipawns that are far more.
    plainly_won: f64,
    far_more: i32,
    /// Only what `Hope` allows beyond this is tried, once the critic agrees that the game is won.
    usual_hope: Cost,
    /// The plans' nodes after which a modest claim stands, an open one, and one of a single pawn or beside a siege.
    plans_nodes: [u64; 3],
    /// The most that a look takes before an audit, and at other times while the plans are at work.
    audit_nodes: u64,
    working_nodes: u64,
    /// The least look behind an objection.
    objection_nodes: u64,
    /// The longest look, whatever the limit.
    most_nodes: u64,
    /// How much of what is left an opinion keeps back for the explanation.
    kept_percent: u64,
    /// What the plans have before any advice, unless that is more than their percentage of the limit.
    plans_first_nodes: u64,
    plans_first_percent: u64,
    /// The most of the plans' nodes that advice gets at one turn, and the most turns for one move.
    advice_nodes: u64,
    advice_turns: usize,
    /// The loss in chance at which a line of a proof is refuted, unless it leaves the game level.
    spoilt: f64,
    /// The chance at which a gain no longer matters.
    hopeless: f64,
    /// The chance up to which advice may prove a draw or a save.
    level: f64,
    /// The centipawns by which a move is better, even where the game is won either way.
    better: i32,
    /// The most pieces, kings and pawns of a small ending.
    small_ending: usize,
    /// The lead in chance at which a move needs no further look.
    clear: f64,
}

const PARAMS: Params = Params {
    won_nodes: [1_000, 30_000],
    modest_nodes: [10_000, 80_000],
    slight_nodes: [10_000, 320_000],
    open_nodes: [80_000, 320_000],
    opinion_nodes: 40_000,
    plainly_won: 0.35,
    far_more: 500,
    usual_hope: Cost(95),
    plans_nodes: [500, 2_000, 10_000],
    audit_nodes: 20_000,
    working_nodes: 60_000,
    objection_nodes: 20_000,
    most_nodes: 10_000_000,
    kept_percent: 15,
    plans_first_nodes: 35_000,
    plans_first_percent: 35,
    advice_nodes: 30_000,
    advice_turns: 2,
    spoilt: 0.35,
    hopeless: -0.9,
    level: 0.2,
    better: 300,
    small_ending: 5,
    clear: 0.15,
};

/// The most positions of a proof that the critic is shown before it looks closer.
const SHOWN_POSITIONS: usize = 2_000;

/// What the critic makes of a proved move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stance {
    Agrees,
    /// Another move is better, but this one is no mistake.
    Prefers,
    Objects,
}

/// Something that the critic said, as `--trace` tells it.
#[derive(Clone, Debug)]
pub(super) struct Remark {
    /// None where it gave advice.
    pub(super) on: Option<(Move, Stance)>,
    pub(super) best: Look,
    pub(super) nodes: u64,
}

/// What must be done before the work ends on a claim.
struct Needs {
    look_nodes: u64,
    /// The plans go on until they have had so many nodes, or all that are left cost more than `dearest`.
    plans_nodes: u64,
    dearest: Cost,
}

/// The critic's part in the work on one position.
pub(super) struct Critique<'p> {
    position: &'p Position,
    /// Where not empty, the only moves to choose from.
    moves: &'p [Move],
    /// The latest look at all of those, and the nodes that it was given.
    pub(super) best: Option<Look>,
    effort: u64,
    /// The stance on a proof, as of the latest look.
    stance: Option<(StepId, Stance)>,
    /// Whether no other move comes near the best, as of the latest look.
    is_clear: Option<bool>,
    advised: Vec<Move>,
    pub(super) remarks: Vec<Remark>,
}

fn critic<'s, 'a>(search: &'s mut RootSearch<'a>) -> &'s mut Critic<'a> {
    search.verifier.critic.as_mut().expect("a critique is made only where there is a critic")
}

impl<'p> Critique<'p> {
    pub(super) fn new(position: &'p Position, moves: &'p [Move]) -> Self {
        Self {
            position,
            moves,
            best: None,
            effort: 0,
            stance: None,
            is_clear: None,
            advised: Vec::new(),
            remarks: Vec::new(),
        }
    }

    /// Gives turns to the plans and to the critic's advice, until a claim is agreed on or both have run out.
    pub(super) fn run(&mut self, search: &mut RootSearch<'_>) -> Result<(), Halt> {
        let turn = (search.spare() * PARAMS.plans_first_percent).div_ceil(100).min(PARAMS.plans_first_nodes);
        loop {
            match search.slice(turn, |search| self.follow_plans(search))? {
                Some(true) => break,
                None if self.advise(search, turn)? || search.best().is_some() => {}
                // The plans could find only a worse move, so the advice gets the last turn too.
                None if turn == PARAMS.plans_first_nodes
                    && self.is_clear(search)
                    && !self.advise(search, turn)? =>
                {
                    break;
                }
                None => {}
                Some(false) if self.advise(search, turn)? => {}
                Some(false) if self.is_in_doubt(search) && self.look_further(search) => {}
                Some(false) => break,
            }
        }
        search.shorten()
    }

    /// The best finding that the critic does not object to, and whose proof the checker accepts.
    pub(super) fn commit(&mut self, search: &mut RootSearch<'_>) -> Option<Committed> {
        loop {
            let finding = search.best()?.clone();
            // A move that looks second best may be worse than that.
            if self.stance(search, &finding) == Stance::Prefers {
                self.look(search, 4 * self.effort.min(2 * PARAMS.working_nodes));
            }
            if search.best().is_some_and(|best| best.step == finding.step)
                && self.stance(search, &finding) != Stance::Objects
                && let Some(committed) = search.commit(self.position)
            {
                return Some(committed);
            }
        }
    }

    /// Looks for as long as the limit allows, or until one move is clearly the best. Where only a mate was
    /// asked for, one look is enough.
    pub(super) fn form_opinion(&mut self, search: &mut RootSearch<'_>, is_brief: bool) {
        while self.look_further(search) && !is_brief {}
        // In a small ending the critic hardly tells the moves apart, and the first plan knows the method.
        let planned =
            search.verifier.surveys[0].iter().flat_map(|survey| &survey.leads).map(|lead| lead.play);
        let board = Board::from(self.position.chess());
        let method = { planned }.find(|&play| play.gain() == 0 && !board.gives_check(play));
        let is_small = board.occupied().count() <= PARAMS.small_ending && self.moves.is_empty();
        if let Some((best, method)) = self.best.as_ref().zip(method.filter(|_| is_small))
            && method != best.play()
            && !best.score.is_decisive()
            && critic(search).spare() >= PARAMS.modest_nodes[0]
            && let Some(look) = critic(search).look(self.position, &[method], PARAMS.opinion_nodes / 2)
            && best.chance() - look.chance() < NOISE
        {
            self.best = Some(look);
        }
    }

    /// Lets the plans work. Tells whether they have ended with a claim that needs no more.
    fn follow_plans(&mut self, search: &mut RootSearch<'_>) -> Result<bool, Halt> {
        while !search.has_mate() {
            if let Some(finding) = search.best().cloned() {
                let Needs { look_nodes: needed, plans_nodes, dearest } = self.needs(search, &finding);
                let is_done = search.verifier.nodes >= plans_nodes || !search.has_plans_within(dearest);
                self.look(search, if is_done { needed } else { self.due(search).min(needed) });
                match self.stance(search, &finding) {
                    Stance::Objects => continue,
                    Stance::Agrees if is_done && self.needs(search, &finding).look_nodes <= needed => {
                        return Ok(true);
                    }
                    Stance::Agrees if is_done => continue,
                    Stance::Agrees => {}
                    Stance::Prefers => self.look(search, self.due(search)),
                }
            }
            if !search.has_plans_within(search.quiet_cost()) {
                return Ok(false);
            }
            search.round()?;
            if search.awaits_audit() {
                self.look(search, self.due(search).min(PARAMS.audit_nodes));
                search.audit()?;
            }
        }
        Ok(true)
    }

    /// Whether nothing is proved, or only a move that looks second best after a short look.
    fn is_in_doubt(&self, search: &RootSearch<'_>) -> bool {
        let is_second = self.stance.is_some_and(|(_, stance)| stance == Stance::Prefers);
        search.best().is_none() || is_second && self.effort < 3 * PARAMS.working_nodes
    }

    /// The less a claim explains or decides, and the nearer another move comes to it, the likelier it is that the
    /// position holds a better one.
    fn needs(&mut self, search: &mut RootSearch<'_>, finding: &Finding) -> Needs {
        let (score, gain) = (self.best.as_ref().map_or(Score::WON, |it| it.score), finding.claim.gain());
        let is_clear = self.best.as_ref().is_none_or(|it| it.play() == finding.play)
            && (self.best.is_none() || self.is_clear(search));
        let promised = Score(100 * i32::from(search.balance + gain.unwrap_or(0)));
        let holds_more =
            score > promised + PARAMS.far_more || search.standing.decisive.is_some() && !search.is_decisive();
        let [modest, open, slight] = PARAMS.plans_nodes;
        let (hope, quiet) = (search.standing.hope, search.quiet_cost());
        let is_won = score.chance() >= PARAMS.plainly_won;
        let (looks, plans_nodes) = match () {
            () if score > Score::WON => ([PARAMS.opinion_nodes; 2], slight),
            () if gain == Some(1) => (
                if is_won { PARAMS.slight_nodes } else { PARAMS.open_nodes },
                if is_clear { open } else { slight },
            ),
            () if !is_won => (PARAMS.open_nodes, open),
            () if holds_more || gain == Some(2) => (PARAMS.modest_nodes, modest),
            () if is_clear => {
                // A short look misses the quiet moves of an attack on our own king.
                let scene = Scene::from(&self.position.after(finding.play));
                let theirs = Standing::of(&mut search.verifier.work.planner.matcher, &scene);
                return Needs {
                    look_nodes: PARAMS.won_nodes[usize::from(theirs.hope > PARAMS.usual_hope)],
                    plans_nodes: slight,
                    dearest: hope - PARAMS.usual_hope,
                };
            }
            () => (PARAMS.won_nodes, open),
        };
        // `Hope` is high where the king is under siege.
        let plans_nodes = if hope > PARAMS.usual_hope { slight } else { plans_nodes };
        Needs { look_nodes: looks[usize::from(!is_clear)], plans_nodes, dearest: quiet }
    }

    /// Has the verifier try the critic's move, if its line promises something. Tells whether that is then proved.
    fn advise(&mut self, search: &mut RootSearch<'_>, nodes: u64) -> Result<bool, Halt> {
        self.look(search, self.due(search));
        let best = self.best.clone().expect("the game is not over");
        let (play, mates, is_level) = (best.play(), best.score > Score::WON, best.chance() <= PARAMS.level);
        let has_all = |search: &RootSearch<'_>| {
            search.best().is_some_and(|it| it.play == play) && (search.has_mate() || !mates)
        };
        if has_all(search)
            || self.advised.iter().filter(|&&it| it == play).count() >= PARAMS.advice_turns
            || !self.is_promising(search, &best)
        {
            return Ok(false);
        }
        self.advised.push(play);
        self.remarks.push(Remark { on: None, best, nodes: self.effort });
        search.advised(play, |search| {
            search.seek_only(mates, is_level);
            search.slice(nodes.min(PARAMS.advice_nodes), |search| {
                while !has_all(search) && search.has_plans_within(search.quiet_cost()) {
                    search.round()?;
                    search.audit()?;
                }
                Ok(())
            })
        })?;
        // What it has proved stands above a claim that the critic thinks less of.
        let is_proved = search.advised(play, |search| search.best().is_some());
        while let Some(other) = search.best().map(|it| it.play).filter(|&other| is_proved && other != play) {
            search.bar(other);
        }
        Ok(is_proved)
    }

    /// Whether a line wins the game or some material, or holds a game that the patterns call lost.
    fn is_promising(&self, search: &RootSearch<'_>, best: &Look) -> bool {
        let holds = search.standing.lost.is_some() && best.score == Score::DRAW;
        best.chance() >= WON || holds || best.chance() > -WON && wins_material(self.position, &best.line)
    }

    /// The look that is in proportion to the plans' work so far.
    fn due(&self, search: &RootSearch<'_>) -> u64 {
        (CRITIC_SHARE * search.verifier.nodes).clamp(PARAMS.won_nodes[0], PARAMS.working_nodes)
    }

    /// Looks at every move, unless an earlier look was about as long. Some nodes are kept for later.
    fn look(&mut self, search: &mut RootSearch<'_>, nodes: u64) {
        let nodes = nodes.min(critic(search).spare() * 2 / 3);
        if self.best.is_none() || nodes > 2 * self.effort {
            self.look_now(search, nodes);
        }
    }

    fn look_now(&mut self, search: &mut RootSearch<'_>, nodes: u64) {
        let found = critic(search).look(self.position, self.moves, nodes).expect("the game is not over");
        if self.best.is_some() && critic(search).is_interrupted() && found.line.len() < 2 {
            return;
        }
        search.unbar(found.play());
        search.verifier.least_score =
            Some(Score::with_chance(found.chance() - PARAMS.spoilt).min(Score::DRAW));
        (self.best, self.effort) = (Some(found), nodes.max(self.effort));
        (self.stance, self.is_clear) = (None, None);
    }

    /// Looks several times as long as before, if there are nodes for that and the best move is in doubt.
    fn look_further(&mut self, search: &mut RootSearch<'_>) -> bool {
        let spare = |search: &mut RootSearch<'_>| critic(search).spare() * (100 - PARAMS.kept_percent) / 100;
        let wanted = (4 * self.effort).max(PARAMS.opinion_nodes);
        let is_over = spare(search) <= self.effort / 2
            || self.effort >= PARAMS.most_nodes
            || critic(search).is_interrupted();
        if self.best.is_some() && (is_over || self.effort >= PARAMS.opinion_nodes && self.is_clear(search)) {
            return false;
        }
        let spare = spare(search);
        self.look_now(search, if spare < 2 * wanted { spare } else { wanted });
        true
    }

    /// Whether no other move comes near the best.
    fn is_clear(&mut self, search: &mut RootSearch<'_>) -> bool {
        let Some(best) = &self.best else { return false };
        *self.is_clear.get_or_insert_with(|| {
            let mut others = match self.moves {
                [] => Board::from(self.position.chess()).legal_moves(),
                moves => moves.to_vec(),
            };
            others.retain(|&other| other != best.play());
            others.is_empty()
                || best.score.is_decisive()
                || (critic(search).look(self.position, &others, self.effort / 8))
                    .is_some_and(|second| best.chance() - second.chance() >= PARAMS.clear)
        })
    }

    /// What the critic makes of a finding. It looks closer before it objects, and then the move is set aside.
    fn stance(&mut self, search: &mut RootSearch<'_>, finding: &Finding) -> Stance {
        if let Claim::Mate { .. } = finding.claim {
            return Stance::Agrees;
        }
        self.look(search, PARAMS.won_nodes[0]);
        let known = self.stance.filter(|known| known.0 == finding.step).map(|known| known.1);
        let mut stance = known.unwrap_or_else(|| self.compare(search, finding));
        if stance == Stance::Objects && known.is_none() {
            let (verifier, root) = (&mut search.verifier, Board::from(self.position.chess()));
            let critic = verifier.critic.as_mut().expect("a critique is made only where there is a critic");
            show(critic, &verifier.work.steps, &root, finding.step, &mut HashSet::new());
            let nodes = (self.effort * 2)
                .clamp(PARAMS.objection_nodes, 2 * PARAMS.working_nodes)
                .min(critic.spare() / 2);
            if nodes > self.effort / 2 {
                self.look_now(search, nodes);
                stance = self.compare(search, finding);
            }
        }
        match stance {
            // The move that draws may also be the one that wins.
            Stance::Objects if finding.claim == Claim::Draw => search.forgo_draws(),
            Stance::Objects => search.bar(finding.play),
            _ => {}
        }
        let on = Some((finding.play, stance));
        self.remarks.pop_if(|last| last.on == on);
        self.remarks.extend(self.best.clone().map(|best| Remark { on, best, nodes: self.effort }));
        self.stance = Some((finding.step, stance));
        stance
    }

    fn compare(&mut self, search: &mut RootSearch<'_>, finding: &Finding) -> Stance {
        let best = self.best.as_ref().expect("it has looked");
        let own = match best.play() == finding.play {
            true => best.score,
            false => critic(search)
                .look(self.position, &[finding.play], self.effort / 3)
                .map_or(best.score, |it| it.score),
        };
        let own = if finding.claim == Claim::Draw { own.max(Score::DRAW) } else { own };
        match best.chance() - own.chance() {
            // In a lost game no move holds, and a side that is mated or crushed has won nothing.
            _ if own < -Score::WON || own.chance() <= PARAMS.hopeless => Stance::Objects,
            _ if matches!(finding.claim, Claim::Save { .. }) && own.chance() <= -WON => Stance::Objects,
            // A draw is worth claiming only where there is nothing better.
            _ if finding.claim == Claim::Draw && Grade::of(best.score, Score::DRAW).is_error() => {
                Stance::Objects
            }
            loss if loss >= INACCURACY => Stance::Objects,
            // One pawn is no reason to pass over a better move.
            loss if loss >= 2.0 * NOISE && finding.claim.gain() == Some(1) => Stance::Objects,
            loss if loss >= NOISE || best.score > Score::WON || own + PARAMS.better <= best.score => {
                Stance::Prefers
            }
            _ => Stance::Agrees,
        }
    }
}

/// Has the critic try a proof's moves first, since the plans may have seen further than it has.
fn show(critic: &mut Critic<'_>, steps: &Steps, board: &Board, step: StepId, seen: &mut HashSet<u64>) {
    let Some(play) = board.adopt(steps[step].play) else { return };
    if seen.len() < SHOWN_POSITIONS && seen.insert(board.key().0) {
        let after = board.play_unchecked(play);
        if seen.len() > 1 {
            critic.suggest(board.key(), play);
        }
        critic.suggest(after.key(), Move::NONE);
        for &(reply, answer) in steps.answers(step).iter().filter(|it| it.1.plays()) {
            if let Some(reply) = after.adopt(reply) {
                show(critic, steps, &after.play_unchecked(reply), answer, seen);
            }
        }
    }
}

/// Whether the side that starts a line has more material in hand after any of its moves.
pub(crate) fn wins_material(position: &Position, line: &[Move]) -> bool {
    let start = Board::from(position.chess());
    let (side, mut board) = (start.turn(), start.clone());
    line.iter().any(|&play| {
        board = board.play_unchecked(play);
        play.side() == side && (board.in_hand() > start.balance(side) || board.is_checkmate())
    })
}
