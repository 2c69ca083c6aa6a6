//! Where the matcher's time goes, rule by rule.

use std::time::Duration;

use super::{Compiled, Matcher};
use crate::lang::rules::RuleId;

/// What one rule has cost and given.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RuleProfile {
    pub(crate) runs: u64,
    pub(crate) matches: u64,
    /// Without the rules whose instances it asked for.
    pub(crate) time: Duration,
}

pub(crate) struct Profile {
    /// The time since any fixed moment. It is the caller's, since the core reads no clock.
    clock: fn() -> Duration,
    /// The time of the rules that the running rule has called so far.
    nested: Duration,
    /// One for each rule, by its id.
    pub(crate) rules: Vec<RuleProfile>,
}

impl Matcher {
    /// From now on, counts and times every rule in [`Matcher::profile`].
    pub(crate) fn start_profile(&mut self, clock: fn() -> Duration) {
        let rules = vec![RuleProfile::default(); self.patterns.book.rules.len()];
        self.profile = Some(Box::new(Profile { clock, nested: Duration::ZERO, rules }));
    }

    #[cold]
    pub(super) fn run_profiled(&mut self, patterns: &Compiled, rule: RuleId) {
        let Some(profile) = &mut self.profile else { return };
        let (siblings, start) = (std::mem::take(&mut profile.nested), (profile.clock)());
        self.run_unprofiled(patterns, rule);
        let Some(profile) = &mut self.profile else { return };
        let elapsed = (profile.clock)().saturating_sub(start);
        let entry = &mut profile.rules[rule.index()];
        entry.runs += 1;
        entry.time += elapsed.saturating_sub(profile.nested);
        profile.nested = siblings + elapsed;
    }
}
