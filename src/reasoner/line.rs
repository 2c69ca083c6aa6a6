//! Follows a proof along its main line, and attaches to each node the plans and ideas behind its move.

use shakmaty::{Chess, Position as _};

use super::Options;
use crate::board::{Move, Points, Position};
use crate::explain::{self, Evidence, NEEDED, Rescue, Story, Turn, Variation};
use crate::lang::rules::REMARK;
use crate::lang::rules::Rulebook;
use crate::lang::saying::Label;
use crate::matcher::{Groups, Instance, Question, Scene};
use crate::plan::{Idea, Node, Outlook, Planner, Stage, Survey, tempting};
use crate::tree::{Claim, Goal};
use crate::verify::{Finding, Save, Workspace};

/// How many of our later moves in a line may be surveyed for an idea of their own.
const LATER_SURVEYS: usize = 2;
/// The search for a tempting move that fails gets one node for this many of the verifier's, within these bounds.
const WHY_NOT_SHARE: u64 = 10;
const WHY_NOT_NODES: std::ops::RangeInclusive<u64> = 12..=300;

/// A finding, read and put into words.
pub(super) struct Told {
    /// The groups that were active at the root.
    pub(super) groups: Groups,
    /// The nodes of the main line at which we move.
    pub(super) line: Vec<Node>,
    pub(super) idea: String,
    pub(super) explanation: String,
    /// Whether the patterns know that the material won is not enough to win with.
    pub(super) is_barren: bool,
    /// Of a save: the sentence that names the threat.
    pub(super) threat: Option<String>,
}

/// Reads a save, whose idea comes from the defence rules.
pub(super) fn follow_save(work: &mut Workspace, position: &Position, save: &Save, options: &Options) -> Told {
    let (scene, patterns, chess) = (Scene::from(position), work.planner.patterns.clone(), position.chess());
    let (book, steps) = (&patterns.0.book, &work.steps);
    let target = save.finding.claim.gain().map(|gain| scene.board.balance(chess.turn()) + gain);
    let turn = Turn::new(steps, &scene.board, save.finding.step, target);
    let main = turn.main_defence().map(|defence| Variation { defence, line: turn.line_after(defence) });
    let evidence = Evidence { book, position: chess, turn: &turn, main: main.as_ref(), accepted: None };
    let mut root = node(&evidence, im::Vector::new());
    let threat = save.threat.map_or(Move::NONE, |(step, _)| steps[step].play);
    let question = Question { threat, ..Question::open(&scene.board) };
    root.ideas.extend(work.planner.defences_with(&scene, question, turn.play).into_iter().find_map(
        |instance| {
            let words = explain::say(book, chess, turn.play, &instance, Label::Idea)?;
            Some(Idea { instance, weight: NEEDED, words })
        },
    ));
    let mut reader = Reader { planner: &mut work.planner, book, goal: save.finding.survey.goal };
    let rest = main.map(|main| reader.later(&scene, &root, &turn, &main)).unwrap_or_default();
    let rescue = Rescue { steps, save, root: &root, detail: options.detail };
    let (explanation, threat) = (rescue.tell(), rescue.threat());
    let idea = root.ideas.first().map(|idea| format!("{}.", idea.words)).unwrap_or_default();
    let line = [root].into_iter().chain(rest).collect();
    Told { groups: save.finding.survey.groups, line, idea, explanation, is_barren: false, threat }
}

/// Why the position at the end of a line cannot be won, if the patterns know it.
fn caveat(planner: &mut Planner, start: &Scene, mut line: Vec<Move>, target: Points) -> Option<String> {
    let (patterns, side) = (planner.patterns.clone(), start.board.turn());
    explain::settle(&start.board, &mut line, side, target);
    let end = line.iter().fold(start.clone(), |scene, &play| scene.after(play));
    let end = if end.board.turn() == side { end.pass()? } else { end };
    let (matcher, pattern) = (&mut planner.matcher, patterns.0.unbeatable?);
    matcher.keep_brief_record();
    matcher.visit(&end, Question::open(&end.board));
    let instances = matcher.instances_of(pattern);
    matcher.keep_record(false);
    let say =
        |instance| explain::say(&patterns.0.book, &end.board.to_chess()?, Move::NONE, instance, Label::Idea);
    instances.iter().find_map(say).map(|words| words + ".")
}

/// Reads a finding's proof and explains it. What that searches is added to `nodes`.
pub(super) fn follow(
    work: &mut Workspace,
    position: &Position,
    finding: &Finding,
    options: &Options,
    nodes: &mut u64,
) -> Told {
    let (scene, patterns) = (Scene::from(position), work.planner.patterns.clone());
    let target = match finding.claim {
        Claim::Material { gain, .. } => Some(scene.board.balance(scene.board.turn()) + gain),
        _ => None,
    };
    let turn = Turn::new(&work.steps, &scene.board, finding.step, target);
    let variation = |defence| Variation { defence, line: turn.line_after(defence) };
    let main = turn.main_defence().map(variation);
    let is_other = |defence: &_| {
        main.as_ref().is_none_or(|main| !turn.accepts(main.defence.0) && main.defence != *defence)
    };
    let accepted = turn.acceptance().filter(is_other).map(variation);
    let (book, main, accepted) = (&patterns.0.book, main.as_ref(), accepted.as_ref());

    let mut reader = Reader { planner: &mut work.planner, book, goal: finding.survey.goal };
    let evidence = Evidence { book, position: position.chess(), turn: &turn, main, accepted };
    let (groups, root) = reader.root(&finding.survey, &evidence);
    let mut later = |variation| reader.later(&scene, &root, &turn, variation);
    let rest = main.map(&mut later).unwrap_or_default();
    let sideline = accepted.filter(|it| !turn.is_mated(it.defence)).map(later).unwrap_or_default();
    let line: Vec<_> = [root].into_iter().chain(rest).collect();

    let tempting = if options.why_not { tempting(&mut work.planner.matcher, &scene) } else { Vec::new() };
    let moves = [&[turn.play][..], main.map_or(&[], |main| &main.line)].concat();
    let caveat = target.and_then(|target| caveat(&mut work.planner, &scene, moves, target));
    let is_barren = caveat.is_some();
    let (claim, detail, board) = (finding.claim, options.detail, scene.board);
    let story = Story {
        book,
        claim,
        detail,
        board,
        turn,
        main,
        accepted,
        line: &line,
        sideline: &sideline,
        tempting: &tempting,
        owed: position.owed(),
        caveat,
    };
    let share = (*nodes / WHY_NOT_SHARE).clamp(*WHY_NOT_NODES.start(), *WHY_NOT_NODES.end());
    let allowed = if options.why_not { share.min(options.nodes.saturating_sub(*nodes)) } else { 0 };
    let mut spare = allowed;
    let (idea, explanation) = (story.idea().unwrap_or_default(), story.tell(&mut spare));
    *nodes += allowed - spare;
    Told { groups, line, idea, explanation, is_barren, threat: None }
}

struct Reader<'a> {
    planner: &'a mut Planner,
    book: &'a Rulebook,
    goal: Goal,
}

impl Reader<'_> {
    /// The first node, from what the generator saw there.
    fn root(&mut self, seen: &Survey, evidence: &Evidence<'_>) -> (Groups, Node) {
        let mut root = node(evidence, im::Vector::new());
        root.reasons = seen.reasons(self.book, evidence.turn.play);
        root.ideas = evidence.ideas(&mut root.reasons, &self.remarks(&seen.scene, evidence));
        (seen.groups, root)
    }

    /// The instances of the pattern that describes a proved move, matched on the main line.
    fn remarks(&mut self, scene: &Scene, evidence: &Evidence<'_>) -> Vec<Instance> {
        let Some(pattern) = self.book.find_pattern(REMARK) else { return Vec::new() };
        let line = [&[evidence.turn.play][..], evidence.main.map_or(&[], |main| &main.line)].concat();
        let matcher = &mut self.planner.matcher;
        matcher.keep_brief_record();
        matcher.visit_line(None, scene, &line);
        let remarks = matcher.instances_of(pattern);
        matcher.keep_record(false);
        remarks
    }

    /// Our nodes in a variation. The first that has a new idea behind it is given that idea.
    fn later(&mut self, scene: &Scene, root: &Node, first: &Turn<'_>, variation: &Variation) -> Vec<Node> {
        let (mut scene, mut position, mut turn) = (scene.clone(), root.position.clone(), first.clone());
        let start = scene.board.balance(first.play.side());
        let (mut defence, mut nodes) = (Some(variation.defence), Vec::new());
        let (mut context, mut surveys): (im::Vector<_>, _) = (root.ideas.iter().cloned().collect(), 0);
        while let Some(((reply, _), next)) = defence.and_then(|it| Some((it, turn.next(it)?))) {
            advance(&mut scene, &mut position, [turn.play, reply]);
            let rest = variation.line[2 * nodes.len() + 2..].to_vec();
            defence = next.defences().find(|(reply, _)| Some(reply) == rest.first());
            turn = next;
            let main = defence.map(|defence| Variation { defence, line: rest });
            let (book, main) = (self.book, main.as_ref());
            let evidence = Evidence { book, position: &position, turn: &turn, main, accepted: None };
            let mut node = node(&evidence, context.clone());
            // The last pawn of a larger gain is not what the combination is about.
            let is_small = |target| target - scene.board.balance(turn.play.side()) <= 1 && target > start + 2;
            if main.is_some()
                && !turn.has_gained()
                && !turn.target.is_some_and(is_small)
                && surveys < LATER_SURVEYS
            {
                let question =
                    Question { goal: self.goal, ply: 2 * nodes.len() + 2, ..Question::open(&scene.board) };
                node.reasons = self
                    .planner
                    .survey(Outlook::fresh(&scene, question), Stage::Likely)
                    .reasons(book, turn.play);
                node.ideas = evidence.ideas(&mut node.reasons, &[]);
                node.ideas.retain(|idea| is_news(idea, &node.context));
                context.extend(node.ideas.iter().cloned());
                surveys = if node.ideas.is_empty() { surveys + 1 } else { LATER_SURVEYS };
            }
            nodes.push(node);
        }
        nodes
    }
}

/// Whether a later move's idea is worth a word: the line itself shows it, and it was not said before.
fn is_news(idea: &Idea, earlier: &im::Vector<Idea>) -> bool {
    idea.is_shown() && earlier.iter().all(|said| said.instance.rule != idea.instance.rule)
}

fn advance(scene: &mut Scene, position: &mut Chess, moves: [Move; 2]) {
    for play in moves {
        *scene = scene.after(play);
        position.play_unchecked(play.to_chess());
    }
}

fn node(evidence: &Evidence<'_>, context: im::Vector<Idea>) -> Node {
    let (steps, step) = (evidence.turn.steps, &evidence.turn.steps[evidence.turn.id]);
    Node {
        position: evidence.position.clone(),
        play: step.play,
        reasons: Vec::new(),
        ideas: Vec::new(),
        context,
        threat: steps[step.threat].play,
        reply: evidence.main.map_or(Move::NONE, |main| main.defence.0),
    }
}
