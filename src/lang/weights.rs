//! The numbers behind costs: written in a rule, or named there and set by a `weights` block.

use pest::Parser as _;

use super::checker::{Checker, Entry, Layer, Owner, Weights};
use super::diagnostic::Diagnostic;
use super::grammar::{Grammar, Token};
use super::rules::{CostId, Feature, Price};
use super::syntax::{Body, Item, Leaning, Number, Word};

/// The name of a heading's cost in a `weights` block.
pub(crate) const HEADING: &str = "cost";
/// The feature of every plan that says what it expects: that this is less than is needed.
pub(super) const FALLS_SHORT: &str = "falls_short";
/// The weight of a heading that has none yet.
pub(crate) const USUAL_HEADING: i32 = 40;
/// The weight of a feature that has none yet: twice or half as likely.
const USUAL_FEATURE: i32 = 10;
/// The weight of a follow-up that has none yet: it is tried at once.
const USUAL_FOLLOW_UP: i32 = -100;

/// A file's text without its `weights` blocks. A blank line stands wherever some were.
pub(crate) fn without_weights(text: &str) -> String {
    let pairs = Grammar::parse(Token::file, text).into_iter().flat_map(pest::iterators::Pairs::flatten);
    let blocks = pairs.filter(|pair| {
        pair.as_rule() == Token::item
            && pair.clone().into_inner().any(|part| part.as_rule() == Token::weights)
    });
    let (mut kept, mut start) = (Vec::new(), 0);
    for block in blocks.map(|block| block.as_span()) {
        kept.push(text[start..block.start()].trim());
        start = block.end();
    }
    kept.push(text[start..].trim());
    kept.retain(|piece| !piece.is_empty());
    kept.iter().map(|piece| format!("{piece}\n")).collect::<Vec<_>>().join("\n")
}

/// What a named weight is for.
#[derive(Clone, Copy)]
pub(super) enum Weighed<'s> {
    Heading,
    Feature(Word<'s>, Leaning),
    /// The rule's follow-up of this number, from zero.
    FollowUp(usize),
}

impl<'s> Weights<'s> {
    pub(super) fn read(files: &'s [(Layer, Vec<Item<'s>>)]) -> Self {
        let mut weights = Self::default();
        for (layer, item) in files.iter().flat_map(|(layer, items)| items.iter().map(|item| (*layer, item))) {
            if let Body::Weights(amounts) = &item.body {
                let owner = Owner(layer, item.name.text);
                weights.entries.extend(amounts.iter().map(|amount| Entry { owner, amount, is_used: false }));
            }
        }
        weights
    }

    /// The last that is written wins, so a user's file overrides a built-in one.
    fn find(&mut self, Owner(home, rule): Owner<'s>, name: &str) -> Option<Number> {
        let applies = |entry: &&mut Entry<'s>| {
            entry.owner.1 == rule && entry.owner.0 as u8 >= home as u8 && entry.amount.name.text == name
        };
        self.entries.iter_mut().filter(applies).fold(None, |_, entry| {
            entry.is_used = true;
            Some(entry.amount.number)
        })
    }

    pub(super) fn has_heading(&mut self, owner: Owner<'s>) -> bool {
        self.find(owner, HEADING).is_some()
    }
}

impl<'s> Checker<'s> {
    pub(super) fn inline_price(&mut self, number: Number) -> CostId {
        self.book.prices.push(Price { amount: number.value, span: number.span, feature: None });
        CostId::new(self.book.prices.len() - 1)
    }

    pub(super) fn named_price(&mut self, owner: Owner<'s>, rule: Word<'s>, weighed: Weighed<'s>) -> CostId {
        let (name, leaning, usual) = match weighed {
            Weighed::Heading => (HEADING.to_owned(), None, USUAL_HEADING),
            Weighed::Feature(name, leaning) => {
                (name.text.to_owned(), Some(leaning), leaning.sign() * USUAL_FEATURE)
            }
            Weighed::FollowUp(0) => ("follow_up".to_owned(), None, USUAL_FOLLOW_UP),
            Weighed::FollowUp(index) => (format!("follow_up_{}", index + 1), None, USUAL_FOLLOW_UP),
        };
        if let Some(&(.., id)) = self.weights.known.iter().find(|known| known.0 == owner && known.1 == name) {
            return id;
        }
        let written = self.weights.find(owner, &name);
        if let Some((number, leaning)) = written.zip(leaning).filter(|(it, way)| it.value * way.sign() < 0) {
            self.warn(|| {
                let message =
                    format!("`{name}` is called {}, but this weight says otherwise", leaning.word());
                Diagnostic::warning(number.span, message).help("a likelier move has a lower cost")
            });
        }
        let id = CostId::new(self.book.prices.len());
        self.book.prices.push(Price {
            amount: written.map_or(usual, |number| number.value),
            span: written.map_or(rule.span, |number| number.span),
            feature: Some(Feature { rule: owner.1.to_owned(), name: name.clone(), leaning }),
        });
        self.weights.known.push((owner, name, id));
        id
    }

    /// A later release may retire a feature, so a weight for nothing is no error.
    pub(super) fn warn_of_idle_weights(&mut self) {
        for Entry { owner, amount, is_used } in std::mem::take(&mut self.weights.entries) {
            if !is_used && owner.0 == Layer::User {
                self.warn(|| {
                    let message = format!("no rule `{}` has a weight `{}`", owner.1, amount.name.text);
                    Diagnostic::warning(amount.name.span, message).help("remove it, or run `wherefore fit`")
                });
            }
        }
    }
}
