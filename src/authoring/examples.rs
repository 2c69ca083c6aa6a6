//! Runs the examples that stand in a rule, as written and with the colours exchanged.

use shakmaty::CastlingMode;

use super::situation::{Settings, Situation};
use super::trial::{
    Interrupt, MATCHES_SHOWN, Obstacle, Trial, TrialError, Witness, image, nearest_bindings, obstacle, shown,
    written,
};
use crate::Error;
use crate::lang::diagnostic::Diagnostic;
use crate::lang::rules::Rule;
use crate::lang::syntax::{Example, Expected, Kind, Tuple};
use crate::matcher::{Compiled, Value};
use crate::report::counted;

impl Expected {
    /// The matches that must be found.
    fn required(&self) -> &[Tuple] {
        match self {
            Self::Something => &[],
            Self::Exactly(tuples) | Self::Partly { includes: tuples, .. } => tuples,
        }
    }

    /// The matches that are named as wrong.
    fn forbidden(&self) -> &[Tuple] {
        match self {
            Self::Partly { excludes, .. } => excludes,
            _ => &[],
        }
    }

    fn is_match(&self) -> bool {
        *self == Self::Something || !self.required().is_empty()
    }

    fn is_near_miss(&self) -> bool {
        !self.is_match() || !self.forbidden().is_empty()
    }
}

/// What a rule lacks, of an example that matches and a near miss.
pub(super) fn lacking(rule: &Rule) -> Option<&'static str> {
    let expected = || rule.examples.iter().map(|example| &example.expected);
    match (expected().any(Expected::is_match), expected().any(Expected::is_near_miss)) {
        (true, true) => None,
        (true, false) => Some("a near miss"),
        (false, true) => Some("a matching example"),
        (false, false) => Some("a matching example and a near miss"),
    }
}

/// The situation that an example sets up, if it is well formed.
pub(super) fn situation(rule: &Rule, example: &Example) -> Result<Situation, Diagnostic> {
    let fault = |cause: String| Diagnostic::new(example.span, cause);
    let situation =
        Settings::read(&example.settings).and_then(|settings| settings.apply(&example.fen.parse()?));
    let situation = situation.map_err(|error| fault(error.to_string()))?;
    if rule.kind.has_line() && situation.line.is_empty() {
        return Err(fault(format!("the {}'s example needs a line", rule.kind.word()))
            .help("add such as `line \"Qg6 fxg6 Nxg6#\"`"));
    }
    if rule.kind == Kind::Theme && situation.line.len().is_multiple_of(2) {
        let help = "remove the last reply, which `tag` never shows to a theme";
        return Err(fault("a theme's line must end with our move".to_owned()).help(help));
    }
    let (arity, mut listed) =
        (rule.results.len(), example.expected.required().iter().chain(example.expected.forbidden()));
    match listed.find(|tuple| tuple.len() != arity) {
        Some(tuple) => {
            let message = format!(
                "a match of `{}` has {}, unlike {}",
                rule.name,
                counted(arity, "argument"),
                shown(tuple)
            );
            Err(fault(message).help(match rule.kind {
                Kind::Pattern => "list its parameters in order, with `_` for any that do not matter",
                Kind::Theme | Kind::Idea => "write `matches` or `matches nothing`",
                _ => "list only the move",
            }))
        }
        None => Ok(situation),
    }
}

/// One diagnostic for each of the rule's examples that fails.
pub(super) fn test(
    compiled: &Compiled,
    rule: &Rule,
    interrupt: Interrupt<'_>,
) -> Result<Vec<Diagnostic>, Error> {
    if rule.examples.is_empty() {
        return Ok(Vec::new());
    }
    let mut tester = match Trial::whole(compiled, rule) {
        Ok(trial) => Tester { compiled, rule, trial, interrupt },
        Err(error) => return Ok(vec![Diagnostic::new(rule.span, error.to_string())]),
    };
    let mut failures = Vec::new();
    for example in &rule.examples {
        match situation(rule, example).map(|situation| tester.failure(example, &situation)) {
            Ok(Ok(failure)) => failures.extend(failure),
            Ok(Err(TrialError::Interrupted)) => return Err(Error::Interrupted),
            Ok(Err(error)) => failures.push(Diagnostic::new(example.span, error.to_string())),
            Err(malformed) => failures.push(malformed),
        }
    }
    Ok(failures)
}

struct Tester<'c> {
    compiled: &'c Compiled,
    rule: &'c Rule,
    trial: Trial,
    interrupt: Interrupt<'c>,
}

impl Tester<'_> {
    fn failure(
        &mut self,
        example: &Example,
        situation: &Situation,
    ) -> Result<Option<Diagnostic>, TrialError> {
        let (name, expected) = (&self.rule.name, &example.expected);
        let witnesses = self.trial.run(situation, self.interrupt)?;
        let mut notes = self.differences(expected, situation, &witnesses, |value| value);
        let mut message = format!("`{name}` fails its example");
        if notes.is_empty() {
            let witnesses = self.trial.run(&situation.mirrored(), self.interrupt)?;
            notes = self.differences(expected, situation, &witnesses, image);
            message += " when the colours are exchanged";
        } else if witnesses.is_empty()
            && let Some(Obstacle { span, nearest, .. }) =
                obstacle(self.compiled, self.rule, situation, self.interrupt)?
        {
            let condition =
                self.compiled.sources[span.source].text[span.range()].lines().next().unwrap_or_default();
            notes.push(format!("nothing meets `{condition}`"));
            notes.extend(nearest_bindings(&self.compiled.book, situation, &nearest));
        }
        let is_failure = !notes.is_empty();
        Ok(is_failure
            .then(|| notes.into_iter().fold(Diagnostic::new(example.span, message), Diagnostic::note)))
    }

    /// What was missed and what was extra, once `restore` has put each value on the example's own board.
    fn differences(
        &self,
        expected: &Expected,
        situation: &Situation,
        witnesses: &[Witness],
        restore: fn(Value) -> Value,
    ) -> Vec<String> {
        let spelled = |witness: &Witness| {
            let values: Vec<_> = witness.tuple.iter().copied().map(restore).collect();
            Found { written: written(&self.compiled.book, &situation.chess, values.iter().copied()), values }
        };
        let found: Vec<_> = witnesses.iter().map(spelled).collect();
        let is_extra = |found: &&Found| match expected {
            Expected::Exactly(tuples) => !tuples.iter().any(|tuple| found.is(tuple)),
            _ => expected.forbidden().iter().any(|tuple| found.is(tuple)),
        };
        let missed = expected.required().iter().filter(|tuple| !found.iter().any(|found| found.is(tuple)));
        let mut missed: Vec<_> = missed.map(shown).collect();
        if *expected == Expected::Something && found.is_empty() {
            missed.push("any match at all".to_owned());
        }
        let mut extra: Vec<_> = found.iter().filter(is_extra).map(|found| shown(&found.written)).collect();
        extra.sort();
        extra.dedup();
        if let unlisted @ 1.. = extra.len().saturating_sub(MATCHES_SHOWN) {
            extra.truncate(MATCHES_SHOWN);
            extra.push(format!("and {unlisted} more"));
        }
        let lists = [("missed", missed), ("extra", extra)].into_iter().filter(|(_, list)| !list.is_empty());
        lists.map(|(label, list)| format!("{label}: {}", list.join(", "))).collect()
    }
}

struct Found {
    values: Vec<Value>,
    written: Tuple,
}

impl Found {
    /// Squares may come in any order, and a move may lack its sign of check or be in UCI notation.
    fn is(&self, tuple: &Tuple) -> bool {
        fn words(text: &str) -> Vec<&str> {
            let mut words: Vec<_> = text.trim_end_matches(['+', '#', '!', '?']).split_whitespace().collect();
            words.sort_unstable();
            words
        }
        let is_uci = |value: &Value, text: &str| matches!(value, Value::Move(play) if play.to_chess().to_uci(CastlingMode::Standard).to_string() == text);
        let mut arguments = tuple.iter().zip(&self.written).zip(&self.values);
        arguments
            .all(|((given, own), value)| given == "_" || words(given) == words(own) || is_uci(value, given))
    }
}
