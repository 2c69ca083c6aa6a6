//! Follows a proof along its main line, and attaches to each node the plans and ideas behind its move.

use shakmaty::{Chess, Position as _};

use super::Options;
use super::quote::Quotes;
use crate::board::{Move, Points, Position};
use crate::explain::{self, Evidence, Rescue, Story, Turn, Variation};
use crate::lang::rules::REMARK;
use crate::lang::rules::Rulebook;
use crate::matcher::{Groups, Question, Scene};
use crate::plan::{Idea, Node, Planner};
use crate::tree::Goal;
use crate::verify::{Finding, Save, Workspace};

/// How many of our later moves in a line may be surveyed for a plan of their own, and how many may have an idea.
const LATER_SURVEYS: usize = 2;
const LATER_IDEAS: usize = 2;
/// The last ply at which a fact is told that is no idea of its own.
const LAST_ASIDE: usize = 2;

/// A finding, read and put into words.
pub(super) struct Told {
    /// The groups that were active at the root.
    pub(super) groups: Groups,
    /// The nodes of the main line at which we move.
    pub(super) line: Vec<Node>,
    /// The main line, from the first move.
    pub(super) pv: Vec<Move>,
    pub(super) idea: String,
    pub(super) explanation: String,
    /// Whether the patterns know that the material won is not enough to win with.
    pub(super) is_barren: bool,
    /// Of a save: the sentence that names the threat.
    pub(super) threat: Option<String>,
}

/// Reads a save, whose idea comes from the defence rules.
pub(super) fn follow_save(
    work: &mut Workspace,
    position: &Position,
    save: &Save,
    quotes: Quotes,
    options: &Options,
) -> Told {
    let (scene, patterns, chess) = (Scene::from(position), work.planner.patterns.clone(), position.chess());
    let (book, steps) = (&patterns.0.book, &work.steps);
    let pv = [vec![steps[save.finding.step].play], quotes.main].concat();
    let mut root = bare_node(chess, &pv, im::Vector::new());
    let threat = save.threat.map_or(Move::NONE, |(step, _)| steps[step].play);
    let instances =
        work.planner.defences_with(&scene, Question { threat, ..Question::open(&scene.board) }, pv[0]);
    root.ideas.extend(instances.iter().find_map(|instance| explain::as_idea(book, chess, pv[0], instance)));
    let rescue = Rescue { steps, save, root: &root, detail: options.detail };
    let (explanation, threat, line) = (rescue.tell(), rescue.threat(), vec![root]);
    let idea = explain::idea(&line).unwrap_or_default();
    Told { groups: save.finding.survey.groups, line, pv, idea, explanation, is_barren: false, threat }
}

/// Reads a line of which nothing is proved, by the remarks alone.
pub(super) fn describe(work: &mut Workspace, position: &Position, moves: &[Move]) -> Told {
    let (scene, patterns, chess) = (Scene::from(position), work.planner.patterns.clone(), position.chess());
    let end = moves.iter().fold(scene.board.clone(), |board, &play| board.play_unchecked(play));
    let target = end.balance(chess.turn()).max(scene.board.balance(chess.turn()) + 1);
    let mut reader = Reader { work, book: &patterns.0.book, goal: Goal::Material(target) };
    let line = reader.nodes(&scene, chess, moves, None, 0, im::Vector::new());
    let (first, idea) =
        (explain::numbered_moves(chess, &moves[..1]), explain::idea(&line).unwrap_or_default());
    let whole =
        explain::course::told(chess, moves, &line).unwrap_or_else(|| explain::numbered_moves(chess, moves));
    let explanation = format!("{first} is the given move, and is unproved. In the given line, {whole}.");
    Told {
        groups: Groups::BOOTSTRAP,
        line,
        pv: moves.to_vec(),
        idea,
        explanation,
        is_barren: false,
        threat: None,
    }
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
    let say = |instance| explain::as_idea(&patterns.0.book, &end.board.to_chess()?, Move::NONE, instance);
    instances.iter().find_map(say).map(|idea| idea.words + ".")
}

/// Reads a finding's proof along the quoted lines, and explains it.
pub(super) fn follow(
    work: &mut Workspace,
    position: &Position,
    finding: &Finding,
    quotes: Quotes,
    options: &Options,
) -> Told {
    let (scene, patterns, chess) = (Scene::from(position), work.planner.patterns.clone(), position.chess());
    let target = finding.claim.gain().map(|gain| scene.board.balance(chess.turn()) + gain);
    let steps = std::mem::take(&mut work.steps);
    let turn = Turn::new(&steps, &scene.board, finding.step, target);
    let variation = |line: Vec<Move>| Some(Variation { defence: turn.defence(*line.first()?), line });
    let pv = [&[turn.play][..], &quotes.main].concat();
    let (main, accepted) = (variation(quotes.main), variation(quotes.accepted));
    let (book, main, accepted) = (&patterns.0.book, main.as_ref(), accepted.as_ref());

    let goal = target.map_or(if turn.mates() { Goal::Mate } else { Goal::Draw }, Goal::Material);
    let mut reader = Reader { work, book, goal };
    let mut root = bare_node(chess, &pv, im::Vector::new());
    let [remark, aside] = reader.remarks(&scene, chess, &pv, 0);
    (root.reasons, root.aside) = (finding.survey.reasons(book, turn.play), aside);
    root.ideas =
        Evidence { book, position: chess, turn: &turn, main, accepted }.ideas(&mut root.reasons, remark);
    if root.ideas.iter().zip(&root.aside).any(|(idea, aside)| idea.words == aside.words) {
        root.aside = None;
    }
    root.threat = turn.steps[turn.steps[turn.id].threat].play;
    let mut later = |variation| reader.later(&scene, &root, &turn, variation);
    let rest = main.map(&mut later).unwrap_or_default();
    let sideline = accepted.filter(|it| !turn.is_mated(it.defence)).map(later).unwrap_or_default();
    let line: Vec<_> = [root].into_iter().chain(rest).collect();

    let caveat = target.and_then(|target| caveat(&mut work.planner, &scene, pv.clone(), target));
    let is_barren = caveat.is_some();
    let owed = position.owed_to(turn.play);
    let story = Story {
        book,
        claim: finding.claim,
        detail: options.detail,
        board: scene.board,
        turn,
        main,
        accepted,
        line: &line,
        sideline: &sideline,
        sides: quotes.sides,
        promises_more: quotes.promises_more,
        why_not: quotes.why_not,
        tries: quotes.tries,
        owed,
        caveat,
    };
    let (idea, explanation) = (explain::idea(&line).unwrap_or_default(), story.tell());
    work.steps = steps;
    Told { groups: finding.survey.groups, line, pv, idea, explanation, is_barren, threat: None }
}

struct Reader<'a> {
    work: &'a mut Workspace,
    book: &'a Rulebook,
    goal: Goal,
}

impl Reader<'_> {
    /// The best remark on the first move of a line, and the aside.
    fn remarks(&mut self, scene: &Scene, position: &Chess, line: &[Move], ply: usize) -> [Option<Idea>; 2] {
        let Some(pattern) = self.book.find_pattern(REMARK) else { return [None, None] };
        let matcher = &mut self.work.planner.matcher;
        matcher.keep_brief_record();
        matcher.visit_line(None, scene, line);
        let end = line.iter().fold(scene.board.clone(), |board, &play| board.play_unchecked(play));
        let goal = if end.is_checkmate() { Goal::Mate } else { self.goal };
        matcher.visit(scene, Question { goal, ply, ..Question::open(&scene.board) });
        let found = matcher.instances_of(pattern);
        matcher.keep_record(false);
        explain::remarks(self.book, position, line, &found)
    }

    /// Our nodes in a variation.
    fn later(&mut self, scene: &Scene, root: &Node, first: &Turn<'_>, variation: &Variation) -> Vec<Node> {
        let (mut scene, mut position) = (scene.clone(), root.position.clone());
        advance(&mut scene, &mut position, &[first.play, variation.defence.0]);
        let context = root.ideas.iter().chain(&root.aside).cloned().collect();
        self.nodes(&scene, &position, &variation.line[1..], first.next(variation.defence), 2, context)
    }

    /// Our nodes in a line that starts with our move. The first few that have a new idea behind them are given it.
    /// `turn` is that move in the proof, if there is one.
    fn nodes(
        &mut self,
        scene: &Scene,
        position: &Chess,
        line: &[Move],
        mut turn: Option<Turn<'_>>,
        first_ply: usize,
        mut context: im::Vector<Idea>,
    ) -> Vec<Node> {
        let (mut scene, mut position, mut nodes) = (scene.clone(), position.clone(), Vec::<Node>::new());
        for (index, ply) in (0..line.len()).step_by(2).zip((first_ply..).step_by(2)) {
            let rest = &line[index..];
            let mut node = bare_node(&position, rest, context.clone());
            let main = turn.as_ref().zip(rest.get(1));
            let main = main
                .map(|(turn, &reply)| Variation { defence: turn.defence(reply), line: rest[1..].to_vec() });
            let told = nodes.iter().filter(|node| !node.ideas.is_empty()).count();
            // What follows a decisive blow only collects what it has earned.
            let is_struck = nodes.iter().flat_map(|node| &node.ideas).any(|idea| idea.is_decisive());
            if told < LATER_IDEAS && !is_struck || rest.len() == 1 && (!is_struck || self.goal == Goal::Mate)
            {
                let [remark, aside] = self.remarks(&scene, &position, rest, ply);
                match turn
                    .as_ref()
                    .filter(|it| main.is_some() && !it.has_gained() && nodes.len() < LATER_SURVEYS)
                {
                    Some(turn) => {
                        let question = Question { goal: self.goal, ply, ..Question::open(&scene.board) };
                        node.reasons = self.work.reasons(&scene, question, turn.play);
                        let (book, main) = (self.book, main.as_ref());
                        let evidence = Evidence { book, position: &position, turn, main, accepted: None };
                        node.ideas = evidence.ideas(&mut node.reasons, remark);
                    }
                    None => node.ideas.extend(remark),
                }
                let is_new =
                    |idea: &Idea| node.context.iter().all(|said| said.instance.rule != idea.instance.rule);
                node.ideas.retain(|idea| {
                    ply == 0 || idea.is_shown(self.book) && idea.clause.is_some() && is_new(idea)
                });
                node.aside =
                    aside.filter(is_new).filter(|_| ply <= LAST_ASIDE && (ply == 0 || node.ideas.is_empty()));
                context.extend(node.ideas.iter().chain(&node.aside).cloned());
            }
            node.threat = turn.as_ref().map_or(Move::NONE, |it| it.steps[it.steps[it.id].threat].play);
            nodes.push(node);
            turn = turn.zip(main).and_then(|(turn, main)| turn.next(main.defence));
            advance(&mut scene, &mut position, &rest[..rest.len().min(2)]);
        }
        nodes
    }
}

fn advance(scene: &mut Scene, position: &mut Chess, moves: &[Move]) {
    for &play in moves {
        *scene = scene.after(play);
        position.play_unchecked(play.to_chess());
    }
}

/// The node at which a line starts, before anything is known of its move.
fn bare_node(position: &Chess, line: &[Move], context: im::Vector<Idea>) -> Node {
    Node {
        position: position.clone(),
        play: line[0],
        reasons: Vec::new(),
        ideas: Vec::new(),
        aside: None,
        context,
        threat: Move::NONE,
    }
}
