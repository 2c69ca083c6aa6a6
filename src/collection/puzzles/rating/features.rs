//! What makes a puzzle hard, as named numbers.

use std::collections::BTreeMap;

use shakmaty::{Bitboard, Position as _, Role};

use crate::board::{Board, Move, Points, Position};
use crate::matcher::{Question, Scene};
use crate::plan::{Outlook, Planner, Stage, tempting};
use crate::reasoner::Session;
use crate::search::Critic;
use crate::{Error, Options, Reasoner};

/// A feature that is left out is zero.
pub type Features = BTreeMap<String, f32>;

/// The solver's later moves add little.
const MOST_TURNS: usize = 5;
/// The cost of a move that no rule puts forward.
const UNTHOUGHT: f32 = 130.0;
/// The searches of the first move and of each later one, and the reasoner's attempt at the whole.
const FIRST_NODES: u64 = 900;
const LATER_NODES: u64 = 400;
const ATTEMPT_NODES: u64 = 40;

/// The features of a line of legal moves that is not empty, with its themes.
pub(crate) fn features(
    reasoner: &mut Reasoner,
    position: &Position,
    line: &[shakmaty::Move],
    themes: &[String],
) -> Result<Features, Error> {
    let mut features: Features = themes.iter().map(|theme| (format!("theme.{theme}"), 1.0)).collect();
    let mut add = |group: &str, facts: &[(&str, f32)]| {
        facts
            .iter()
            .for_each(|(name, value)| *features.entry(format!("{group}.{name}")).or_default() += value);
    };
    add("attempt", &attempt(reasoner, position, line[0])?);
    let (mut here, mut scene) = (position.clone(), Scene::from(position));
    let Session { work, mut bench, .. } = reasoner.session(None, &Options::default().nodes(ATTEMPT_NODES));
    let mut critic = bench.critic(u64::MAX, &|| false);
    let (start, side, turns) = (scene.clone(), position.chess().turn(), line.len().div_ceil(2));
    let mut doubts = Vec::new();
    for (ply, &played) in line.iter().enumerate().take(2 * turns - 1) {
        let (play, turn) = (Move::from_chess(scene.board.turn(), played), ply / 2);
        if ply % 2 == 0 && turn < MOST_TURNS {
            let (odds, surprise) = likelihood(&mut work.planner, &scene, play);
            let nodes = if turn == 0 { FIRST_NODES } else { LATER_NODES };
            let facts = [&looks(&scene, play)[..], &odds, &depth(&mut critic, &here, play, nodes)].concat();
            add(["first", "second", "later"][turn.min(2)], &facts);
            if turn + 1 == turns {
                add("last", &facts);
            }
            doubts.push(surprise);
        }
        here.play_unchecked(played);
        scene = scene.after(play);
    }
    let pieces = start.board.occupied() & !start.board.all(Role::Pawn);
    add(
        "line",
        &[
            ("length", (turns as f32).ln()),
            ("surprise", doubts.iter().sum::<f32>().ln_1p()),
            ("greatest_surprise", doubts.iter().copied().fold(0.0, f32::max)),
            ("balance", points(start.board.balance(side))),
            ("final_balance", points(scene.board.balance(side))),
            ("gain", points(scene.board.balance(side) - start.board.balance(side))),
            ("pieces", pieces.count() as f32),
            ("pawns", start.board.all(Role::Pawn).count() as f32),
            ("queens", start.board.all(Role::Queen).count().min(2) as f32),
        ],
    );
    Ok(features)
}

/// Material, with the first points counting most.
fn points(points: Points) -> f32 {
    (f32::from(points) / 2.0).asinh()
}

fn many(count: usize) -> f32 {
    (count as f32).ln_1p()
}

/// Whether the reasoner finds the first move at once.
fn attempt(
    reasoner: &mut Reasoner,
    position: &Position,
    key: shakmaty::Move,
) -> Result<[(&'static str, f32); 3], Error> {
    let options = Options {
        seeks_save: false,
        ..Options::default().nodes(ATTEMPT_NODES).critic(false).explanation(false)
    };
    let found = reasoner.reason(position, &options)?.solution;
    let right = found.as_ref().filter(|found| found.play() == key);
    Ok([
        ("right", right.is_some().into()),
        ("wrong", (found.is_some() && right.is_none()).into()),
        ("nodes", many(right.map_or(2 * ATTEMPT_NODES, |found| found.proved_at) as usize)),
    ])
}

/// What a player sees of a move, and of the other moves, without calculating.
fn looks(scene: &Scene, play: Move) -> [(&'static str, f32); 27] {
    let (board, side) = (&scene.board, play.side());
    let (next, moves) = (board.play_unchecked(play), board.legal_moves());
    let others = || moves.iter().copied().filter(|&other| other != play);
    let best_take = |board: &Board, targets| {
        let mut most = 0;
        board.each_move(Bitboard::FULL, targets, |take| most = most.max(board.profit(take)));
        most
    };
    let threat =
        |board: &Board| board.pass().map_or(0, |passed| best_take(&passed, passed.capturing_squares()));
    let is_mate_threatened = board.pass().is_some_and(|passed| {
        let mates = |&check: &Move| passed.gives_check(check) && passed.play_unchecked(check).is_checkmate();
        passed.legal_moves().iter().any(mates)
    });
    let advance = side.relative_rank(play.to().rank()) as i32 - side.relative_rank(play.from().rank()) as i32;
    [
        ("takes", play.victim().is_some().into()),
        ("gain", points(play.gain())),
        ("profit", points(board.profit(play))),
        ("checks", next.in_check().into()),
        ("is_quiet", (play.gain() == 0 && !next.in_check()).into()),
        ("by_pawn", (play.role() == Role::Pawn).into()),
        ("by_knight", (play.role() == Role::Knight).into()),
        ("by_bishop", (play.role() == Role::Bishop).into()),
        ("by_queen", (play.role() == Role::Queen).into()),
        ("by_king", (play.role() == Role::King).into()),
        ("retreats", (advance < 0).into()),
        ("distance", play.from().distance(play.to()) as f32),
        ("king_distance", play.to().distance(board.king(!side)) as f32),
        ("takes_mover", scene.last.landing().contains(play.to()).into()),
        ("moves_again", scene.previous.landing().contains(play.from()).into()),
        ("was_taken", points(scene.last.gain())),
        ("in_check", board.in_check().into()),
        ("threatened", points(threat(board))),
        ("mate_threatened", is_mate_threatened.into()),
        ("threatens", points(threat(&next))),
        ("hangs", points(best_take(&next, next.capturing_squares()))),
        ("can_be_taken", next.attackers(play.to(), next.occupied()).intersects(next.men(!side)).into()),
        ("moves", many(moves.len())),
        ("replies", many(next.legal_moves().len())),
        ("other_checks", many(others().filter(|&other| board.gives_check(other)).count())),
        ("other_takes", many(others().filter(|&other| other.gain() > 0 && board.profit(other) >= 0).count())),
        (
            "other_profit",
            points(others().filter(|it| it.gain() > 0).map(|it| board.profit(it)).fold(0, Points::max)),
        ),
    ]
}

/// How likely the plan rules think the move, and how many others tempt; and the surprise at it, in nats.
fn likelihood(planner: &mut Planner, scene: &Scene, play: Move) -> ([(&'static str, f32); 5], f32) {
    planner.depth = u8::MAX;
    let survey = planner.survey(Outlook::fresh(scene, Question::open(&scene.board)), Stage::Everything);
    let costs = |is_key: bool| {
        let leads = survey.leads.iter().filter(move |lead| (lead.play == play) == is_key);
        leads.map(|lead| f32::from(lead.cost.0).clamp(-10.0, UNTHOUGHT))
    };
    let cost = costs(true).next().unwrap_or(UNTHOUGHT);
    let surprise = costs(false).map(|other| ((cost - other) / 10.0).exp2()).sum::<f32>().ln_1p();
    let lures = tempting(&mut planner.matcher, scene).into_iter().filter(|&other| other != play);
    let facts = [
        ("cost", cost),
        ("rival_cost", costs(false).next().unwrap_or(UNTHOUGHT)),
        ("rank", many(costs(false).filter(|&other| other <= cost).count())),
        ("surprise", surprise),
        ("tempting", many(lures.count())),
    ];
    (facts, surprise)
}

/// How the move and its rivals look to a search, at first sight and after a little more.
fn depth(critic: &mut Critic<'_>, position: &Position, play: Move, nodes: u64) -> [(&'static str, f32); 9] {
    let glances = critic.at_sight(&Board::from(position.chess()), &position.past());
    let own =
        glances.iter().find(|(other, _)| *other == play).map_or(0.0, |&(_, score)| score.chance() as f32);
    let others =
        || glances.iter().filter(|(other, _)| *other != play).map(|&(_, score)| score.chance() as f32);
    let rivals: Vec<_> = glances.iter().map(|&(other, _)| other).filter(|&it| it != play).collect();
    let mut search = |moves: &[_], nodes| match moves {
        [] => -1.0,
        _ => critic.look(position, moves, nodes).map_or(-1.0, |it| it.chance() as f32),
    };
    let (deeper, rival) = (search(&[play], nodes / 2), search(&rivals, nodes / 2));
    let best_other = others().fold(-1.0, f32::max);
    [
        ("at_sight", own),
        ("rival_at_sight", best_other),
        ("lead_at_sight", (4.0 * (own - best_other)).tanh()),
        ("rank_at_sight", many(others().filter(|&other| other > own).count())),
        ("near_at_sight", many(others().filter(|&other| other > best_other - 0.15).count())),
        ("usual_at_sight", others().sum::<f32>() / glances.len() as f32),
        ("searched", deeper),
        ("rival_searched", rival),
        ("lead_searched", (4.0 * (deeper - rival)).tanh()),
    ]
}
