//! Machine code, the interpreter and the reference evaluator find the same matches, on seeded random positions.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::{Reference, View};
use crate::board::testing::{chess, playout};
use crate::board::{Board, Move};
use crate::lang::rules::RuleId;
use crate::lang::syntax::Kind;
use crate::lang::testing::Writer;
use crate::matcher::{Compiled, Patterns, PatternsBuilder};
use crate::matcher::{Matcher, Question, Scene};
use crate::tree::{Cost, Goal};

/// A random position with the two moves before it, the line after it, and a question.
struct Case {
    before: Board,
    scene: Scene,
    line: Vec<Move>,
    question: Question,
}

impl Case {
    fn new(seed: u64) -> Option<Self> {
        const STARTS: [&str; 4] = [
            "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
            "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - - 0 1",
            "r5k1/1P3ppp/8/2p1q3/8/1P3N2/3Q1PpP/3R2K1 b - - 0 1",
            "8/2p2pk1/6p1/1P2P2p/2P5/5KP1/7P/8 w - - 0 1",
        ];
        let start = chess(STARTS[seed as usize % STARTS.len()]);
        let game: Vec<_> = playout(start, seed, 6 + seed as usize % 23).iter().map(Board::from).collect();
        let game = &game[game.len().checked_sub(6)?..];
        let step = |pair: &[Board]| {
            pair[0]
                .legal_moves()
                .into_iter()
                .find(|&play| pair[0].play_unchecked(play).key() == pair[1].key())
        };
        let played: Vec<_> = game.windows(2).map(step).collect::<Option<_>>()?;
        let scene = Scene::new(game[0].clone()).after(played[0]).after(played[1]);
        let open = Question::open(&scene.board);
        let goal = [open.goal, Goal::Mate, Goal::Material(3), Goal::Draw, open.goal][seed as usize % 5];
        let threat = scene.pass().and_then(|passed| passed.board.legal_moves().pop()).unwrap_or(Move::NONE);
        let question = Question { goal, threat, ..open };
        Some(Self { before: game[1].clone(), scene, line: played[2..].to_vec(), question })
    }

    fn show_to(&self, matcher: &mut Matcher) {
        matcher.visit_line(Some(self.before.clone()), &self.scene, &self.line);
        matcher.visit(&self.scene, self.question);
    }

    /// Holds every rule's matches to the reference, and gives how many there were.
    fn compare(&self, patterns: &Patterns, [machine, primitives]: &mut [Matcher; 2]) -> usize {
        let (compiled, board, mut count) = (&*patterns.0, &self.scene.board, 0);
        self.show_to(primitives);
        let along = self.line.iter().scan(self.scene.clone(), |scene, &play| {
            *scene = scene.after(play);
            Some(scene.clone())
        });
        let line = [Scene::new(self.before.clone()), self.scene.clone()]
            .into_iter()
            .chain(along)
            .map(Some)
            .collect();
        let reference = Reference { book: &compiled.book, primitives: RefCell::new(primitives), line };
        let view = View::new(self.scene.clone(), board.turn());
        self.show_to(machine);
        let mut rivals = Rivals { compiled, machine, reference, view };
        for (id, rule) in compiled.book.rules() {
            let fast = rivals.fast(id);
            // Random rules may be too much for one node, and then the machine's matches are incomplete.
            if rivals.machine.runaway.take().is_some() {
                break;
            }
            let source = &compiled.sources[rule.span.source].text;
            // The reference keeps no plan that waits for a subgoal, so of what achieves one it knows only the move.
            let known = |matches: &Matches| -> Matches {
                let bare = |(moves, _): &(Vec<u64>, Cost)| (moves[..1].to_vec(), Cost::FREE);
                if rule.achieves.is_some() && rule.is_playable() {
                    matches.iter().map(bare).collect()
                } else {
                    matches.clone()
                }
            };
            assert_eq!(
                known(&fast),
                known(&rivals.plain(id, &fast)),
                "{} in {:?}, from\n{source}",
                rule.name,
                self.scene
            );
            count += fast.len();
        }
        count
    }
}

/// The arguments of each instance, or each move with its follow-ups; and the cost.
type Matches = BTreeSet<(Vec<u64>, Cost)>;

struct Rivals<'p> {
    compiled: &'p Compiled,
    machine: &'p mut Matcher,
    reference: Reference<'p>,
    view: View,
}

impl Rivals<'_> {
    fn fast(&mut self, id: RuleId) -> Matches {
        let (compiled, machine, rule) = (self.compiled, &mut *self.machine, self.compiled.book.rule(id));
        if let Some(pattern) = rule.pattern {
            let arity = rule.results.len();
            return machine
                .rows(pattern)
                .chunks(arity.max(1))
                .map(|row| (row[..arity].to_vec(), Cost::FREE))
                .collect();
        } else if rule.kind == Kind::Toll {
            let moves = self.view.board().legal_moves().into_iter().step_by(5);
            let toll = |play: Move| {
                machine.registers.set_move(crate::lang::code::TOLLED_MOVE, play);
                machine.propose(compiled, [id]);
                (vec![play.bits()], machine.take_charges())
            };
            return moves.map(toll).collect();
        }
        let known = machine.proposals.len();
        machine.keep_record(matches!(rule.kind, Kind::Theme | Kind::Idea));
        machine.propose(compiled, [id]);
        let themes =
            machine.record.iter().flat_map(|record| &record.others).map(|_| (Vec::new(), Cost::FREE));
        let proposals = machine.proposals[known..].iter().map(|proposal| {
            let follow_ups = proposal.follow_ups(&machine.follow_ups).iter().filter(|it| it.depth == 0);
            let follow_ups = follow_ups.filter(|next| next.plans.is_none()).map(|next| next.play);
            ([proposal.play].into_iter().chain(follow_ups).map(Move::bits).collect(), proposal.cost)
        });
        themes.chain(proposals).collect()
    }

    fn plain(&self, id: RuleId, fast: &Matches) -> Matches {
        let rule = self.compiled.book.rule(id);
        let matches = |given| self.reference.matches(&self.view, rule, given).into_iter();
        // A toll is charged once, for any one way in which its conditions hold.
        let toll = |(play, charged): &(Vec<u64>, Cost)| {
            let nearest = matches(play[0]).map(|(_, cost)| cost).min_by_key(|cost| cost != charged);
            (play.clone(), nearest.unwrap_or(Cost::FREE))
        };
        let legal = |(mut moves, cost): (Vec<u64>, Cost)| {
            moves[0] = self.view.board().adopt(Move::from_bits(moves[0]))?.bits();
            Some((moves, cost))
        };
        match (rule.pattern, rule.kind) {
            (Some(id), _) => {
                self.reference.instances(&self.view, id).into_iter().map(|row| (row, Cost::FREE)).collect()
            }
            (None, Kind::Toll) => fast.iter().map(toll).collect(),
            (None, Kind::Theme | Kind::Idea) => matches(0).collect(),
            (None, _) => matches(0).filter_map(legal).collect(),
        }
    }
}

fn compare_on(patterns: &Patterns, seeds: std::ops::Range<u64>) -> usize {
    let [native, interpreted] = [false, true].map(|interprets| {
        let mut matchers = [Matcher { interprets, ..Matcher::new(patterns) }, Matcher::new(patterns)];
        seeds.clone().filter_map(Case::new).map(|case| case.compare(patterns, &mut matchers)).sum()
    });
    assert_eq!(native, interpreted);
    native
}

#[test]
fn the_machine_agrees_on_the_built_in_rules() {
    assert!(compare_on(&Patterns::built_in(), 0..60) > 6000);
}

#[test]
fn the_machine_agrees_on_random_rules() {
    let compiled = (0..300).filter_map(|seed| {
        Some((seed, PatternsBuilder::default().file("random.pat", Writer::new(seed).file()).build().ok()?))
    });
    let counts: Vec<_> = compiled.map(|(seed, patterns)| compare_on(&patterns, seed..seed + 3)).collect();
    assert!(counts.len() > 250, "only {} files compile", counts.len());
    assert!(counts.iter().sum::<usize>() > 10_000);
}
