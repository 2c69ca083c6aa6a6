//! Writes a verified plan in Steven Edwards's notation.

use shakmaty::san::San;
use shakmaty::{Chess, Position};

use crate::board::Board;
use crate::lang::rules::Aim;
use crate::tree::{Claim, Proof};

/// The first move of a proof, its reply classes, and the move that answers each class:
///
/// `((Play Qg6) (Replies ((fxg6) (TryToMate Nxg6)) ((Other (fxg6)) (TryToMate Qh7))))`
///
/// The class that most replies fall in is `Other`. Where the gain is already in hand, the goal is `(Keep)`.
pub(crate) fn notation(position: &Chess, claim: Claim, proof: &Proof) -> String {
    let play = |position: &Chess, step: &Proof| step.play?.0.to_move(position).ok();
    let Some(first) = play(position, proof) else { return "()".to_owned() };
    let mut after = position.clone();
    after.play_unchecked(first);
    let aim = match claim {
        Claim::Mate { .. } => Aim::Mate,
        Claim::Draw => Aim::Draw,
        _ => Aim::Win,
    };
    let balance = |reached: &Chess| Board::from(reached).balance(position.turn());
    let has_gained =
        |reached: &Chess| claim.gain().is_some_and(|gain| balance(reached) >= balance(position) + gain);
    let replies = after.legal_moves();
    let mut classes: Vec<(String, Vec<String>)> = Vec::new();
    for &reply in &replies {
        let answer =
            proof.answer(reply.to_uci(after.castles().mode())).filter(|answer| answer.play.is_some());
        let goal = answer.and_then(|answer| {
            let mut next = after.clone();
            next.play_unchecked(reply);
            let answer = play(&next, answer).filter(|_| !has_gained(&next))?;
            Some(format!("({} {})", aim.word(), San::from_move(&next, answer)))
        });
        let (goal, reply) =
            (goal.unwrap_or_else(|| "(Keep)".to_owned()), San::disambiguate(reply, &replies).to_string());
        match classes.iter_mut().find(|(known, _)| *known == goal) {
            Some((_, members)) => members.push(reply),
            None => classes.push((goal, vec![reply])),
        }
    }
    // Captures come first, so that an accepted sacrifice leads.
    classes
        .iter_mut()
        .for_each(|(_, members)| members.sort_by_key(|reply| (!reply.contains('x'), reply.clone())));
    classes.sort_by_key(|(goal, members)| (!members[0].contains('x'), members.len(), goal.clone()));
    let largest = (0..classes.len()).max_by_key(|&index| classes[index].1.len());
    let other = largest.filter(|&index| classes[index].1.len() > 2).map(|index| classes.remove(index).0);
    let mut branches: Vec<_> =
        classes.iter().map(|(goal, members)| format!("(({}) {goal})", members.join(" "))).collect();
    let named: Vec<_> = classes.into_iter().flat_map(|(_, members)| members).collect();
    branches.extend(other.map(|goal| format!("((Other ({})) {goal})", named.join(" "))));
    let opening = format!("(Play {})", San::from_move(position, first));
    if branches.is_empty() {
        format!("({opening})")
    } else {
        format!("({opening} (Replies {}))", branches.join(" "))
    }
}

/// Some moves of ours that are meant to follow each other, whatever the replies. None if there are none.
///
/// `(Unproved (Play Nd2) (Replies ((Other ()) ((Play Nf1)))))`
pub(crate) fn unproved(moves: &[String]) -> Option<String> {
    let steps = moves.iter().rev().fold(None, |later: Option<String>, play| match later {
        None => Some(format!("(Play {play})")),
        Some(later) => Some(format!("(Play {play}) (Replies ((Other ()) ({later})))")),
    });
    Some(format!("(Unproved {})", steps?))
}
