//! From text to syntax.

use std::sync::LazyLock;

use pest::Parser;
use pest::iterators::{Pair, Pairs};
use pest::pratt_parser::{Assoc, Op, PrattParser};

use super::diagnostic::Diagnostic;
use super::grammar::{Grammar, Token};
use super::limits::{MAX_FILE_BYTES, MAX_PLAN_MOVES, MAX_STATEMENT_TOKENS};
use super::syntax::{
    Amount, Block, Body, Charge, Edit, Example, Expected, Expression, FollowUp, Form, Item, Kind, Leaning,
    MoveKind, Number, Operator, Parameter, Pricing, Rule, Saying, Setting, Stance, Word,
};
use super::{Span, lexeme, recovery};

/// The newest version of the language.
const VERSION: i32 = 1;

type Parsed<T> = Result<T, Diagnostic>;

static PRECEDENCE: LazyLock<PrattParser<Token>> = LazyLock::new(|| {
    let left = |token| Op::infix(token, Assoc::Left);
    PrattParser::new()
        .op(left(Token::or))
        .op(left(Token::and))
        .op(Op::prefix(Token::not))
        .op(left(Token::within)
            | left(Token::equal)
            | left(Token::unequal)
            | left(Token::less)
            | left(Token::at_most)
            | left(Token::greater)
            | left(Token::at_least))
        .op(left(Token::range))
        .op(left(Token::union))
        .op(left(Token::intersect))
        .op(left(Token::plus) | left(Token::minus))
        .op(left(Token::times))
        .op(Op::prefix(Token::negate))
        .op(Op::postfix(Token::field))
});

/// Reads one file, the `source`th of its set. A declaration with a fault adds to `errors`, and the rest are
/// still read.
pub(super) fn parse<'s>(source: usize, text: &'s str, errors: &mut Vec<Diagnostic>) -> Vec<Item<'s>> {
    if text.len() > MAX_FILE_BYTES {
        let error = Diagnostic::new(Span { source, start: 0, end: 0 }, "the file is larger than 1 MiB");
        errors.push(error.help("split it into several files"));
        return Vec::new();
    }
    let whole = Span { source, start: 0, end: text.len() };
    let fault = match read(whole, text) {
        Ok(items) => return items,
        Err(fault) => fault,
    };
    let (mut items, known) = (Vec::new(), errors.len());
    for declaration in recovery::declarations(source, text) {
        match read(declaration, text) {
            Ok(read) => items.extend(read),
            Err(error) => {
                errors.push(error);
                // Nothing can be said of a file in a language that we do not know.
                if text[declaration.range()].starts_with("version") {
                    return Vec::new();
                }
                items.extend(recovery::broken_item(declaration, text));
            }
        }
    }
    if errors.len() == known {
        errors.push(fault);
    }
    items
}

/// Reads a stretch of whole declarations, up to its first fault.
fn read(stretch: Span, text: &str) -> Parsed<Vec<Item<'_>>> {
    let reader = Reader { stretch };
    let mut file = Grammar::parse(Token::file, &text[stretch.range()])
        .map_err(|error| recovery::explain(stretch, text, &error))?;
    let mut items = Vec::new();
    for pair in next(&mut file).into_inner() {
        match pair.as_rule() {
            Token::version => reader.check_version(pair)?,
            Token::item => items.push(reader.item(pair)?),
            _ => {}
        }
    }
    Ok(items)
}

/// The next part of a construct.
fn next<'s>(parts: &mut Pairs<'s, Token>) -> Pair<'s, Token> {
    parts.find(is_part).expect("the grammar requires this part")
}

/// False for the keywords and punctuation that say nothing once their construct is known.
#[rustfmt::skip]
fn is_part(pair: &Pair<'_, Token>) -> bool {
    !matches!(
        pair.as_rule(),
        Token::after_word | Token::all_word | Token::at_word | Token::cost_word | Token::count_word
            | Token::define_word | Token::else_word | Token::example_word | Token::gather_word
            | Token::let_word | Token::most_word | Token::on_word | Token::pass_word | Token::play_word
            | Token::say_word | Token::some_word | Token::then_word | Token::without_word
            | Token::needs_word | Token::achieves_word | Token::expects_word | Token::shows_word | Token::tests_word
            | Token::matches_word | Token::includes_word | Token::excludes_word
            | Token::brace | Token::bracket | Token::colon | Token::comma | Token::equals
    )
}

struct Reader {
    stretch: Span,
}

impl Reader {
    fn span(&self, pair: &Pair<'_, Token>) -> Span {
        let start = self.stretch.start + pair.as_span().start();
        Span { start, end: start + lexeme::without_trailing_comment(pair.as_str()).len(), ..self.stretch }
    }

    fn check_version(&self, pair: Pair<'_, Token>) -> Parsed<()> {
        let version = self.number(&next(&mut pair.into_inner()))?;
        if version.value == VERSION {
            return Ok(());
        }
        Err(Diagnostic::new(version.span, format!("this release reads version {VERSION} of the language"))
            .help("upgrade wherefore, or correct the version line"))
    }

    fn word<'s>(&self, pair: &Pair<'s, Token>) -> Word<'s> {
        Word { text: pair.as_str().trim_matches('"'), span: self.span(pair) }
    }

    fn number(&self, pair: &Pair<'_, Token>) -> Parsed<Number> {
        let span = self.span(pair);
        match pair.as_str().parse::<i16>() {
            Ok(value) => Ok(Number { value: value.into(), span }),
            Err(_) => Err(Diagnostic::new(span, "this number is too large").help("numbers go up to 32767")),
        }
    }

    fn item<'s>(&self, pair: Pair<'s, Token>) -> Parsed<Item<'s>> {
        let mut parts: Vec<_> = pair.into_inner().collect();
        let declaration = parts.pop().expect("an item ends in a declaration");
        let doc = parts.iter().map(|line| line.as_str()[3..].trim()).collect::<Vec<_>>().join("\n");
        let find = |token| declaration.clone().into_inner().find(|part| part.as_rule() == token);
        let name = self.word(&find(Token::name).expect("every declaration has a name"));
        let parameters = find(Token::parameters).into_iter().flat_map(Pair::into_inner).filter(is_part);
        let parameters = parameters.map(|parameter| {
            let mut words = parameter.into_inner();
            Parameter { name: self.word(&next(&mut words)), type_name: self.word(&next(&mut words)) }
        });
        let parameters = parameters.collect();
        let body = match (declaration.as_rule(), find(Token::expression)) {
            (Token::group, _) => Body::Group,
            (Token::define, Some(value)) => Body::Define(self.statement(value)?),
            (Token::weights, _) => {
                let lines = declaration.into_inner().filter(|part| part.as_rule() == Token::amount);
                let amount = |mut parts: Pairs<'s, Token>| {
                    Ok(Amount { name: self.word(&next(&mut parts)), number: self.number(&next(&mut parts))? })
                };
                Body::Weights(lines.map(Pair::into_inner).map(amount).collect::<Parsed<_>>()?)
            }
            _ => Body::Rule(Box::new(self.rule(declaration)?)),
        };
        Ok(Item { doc, name, parameters, body })
    }

    fn rule<'s>(&self, pair: Pair<'s, Token>) -> Parsed<Rule<'s>> {
        let mut rule = Rule {
            stance: Stance::New,
            kind: Kind::Pattern,
            is_subgoal: pair.as_rule() == Token::subgoal,
            free: false,
            cost: None,
            weight: None,
            conditions: Vec::new(),
            plays: Vec::new(),
            follow_ups: Vec::new(),
            needs: Vec::new(),
            achieves: Vec::new(),
            expects: Vec::new(),
            shows: Vec::new(),
            tests: Vec::new(),
            charges: Vec::new(),
            sayings: Vec::new(),
            examples: Vec::new(),
        };
        for part in pair.into_inner() {
            let mut inner = part.clone().into_inner();
            match (part.as_rule(), part.as_str()) {
                (Token::stance, "extend") => rule.stance = Stance::Extend,
                (Token::stance, _) => rule.stance = Stance::Replace,
                (Token::kind, "plan") => rule.kind = Kind::Plan,
                (Token::kind, "toll") => rule.kind = Kind::Toll,
                (Token::kind, "defence") => rule.kind = Kind::Defence,
                (Token::kind, "theme") => rule.kind = Kind::Theme,
                (Token::kind, "idea") => rule.kind = Kind::Idea,
                (Token::free, _) => rule.free = true,
                (Token::price, _) => rule.cost = Some(self.number(&next(&mut inner))?),
                (Token::weight, _) => rule.weight = Some(self.number(&next(&mut inner))?),
                (Token::expression | Token::binding, _) => rule.conditions.push(self.statement(part)?),
                (Token::play, _) => rule.plays.push(self.statement(next(&mut inner))?),
                (Token::follow_up, _) => self.follow_up(inner, 0, &mut rule.follow_ups)?,
                (Token::needs, _) => rule.needs.push(self.statement(next(&mut inner))?),
                (Token::achieves, _) => {
                    rule.achieves.push(rule.conditions.len());
                    rule.conditions.push(self.statement(next(&mut inner))?);
                }
                (Token::expects, _) => rule.expects.push(self.statement(next(&mut inner))?),
                (Token::shows, _) => {
                    let fact = self.statement(next(&mut inner))?;
                    rule.shows.push((fact, inner.find(is_part).map(|ply| self.statement(ply)).transpose()?));
                }
                (Token::tests, _) => rule.tests.push(self.statement(next(&mut inner))?),
                (Token::charge | Token::feature, _) => rule.charges.push(self.charge(inner)?),
                (Token::say, _) => {
                    let mut words = inner.skip(1).map(|word| self.word(&word)).rev();
                    rule.sayings
                        .extend(words.next().map(|template| Saying { template, label: words.next() }));
                }
                (Token::example, _) => rule.examples.push(self.example(part)),
                _ => {}
            }
        }
        Ok(rule)
    }

    fn follow_up<'s>(
        &self,
        mut parts: Pairs<'s, Token>,
        depth: u8,
        all: &mut Vec<FollowUp<'s>>,
    ) -> Parsed<()> {
        let class = Some(next(&mut parts)).filter(|class| class.as_rule() != Token::otherwise);
        let replies = class.map(|class| self.statement(class)).transpose()?;
        let aim = self.word(&next(&mut parts));
        if usize::from(depth) + 2 > MAX_PLAN_MOVES {
            let error = Diagnostic::new(aim.span, format!("this plan is over {MAX_PLAN_MOVES} moves long"));
            return Err(error.help("let a follow-up name another plan"));
        }
        let play = parts.find(is_part).map(|play| self.statement(play)).transpose()?;
        all.push(FollowUp { replies, aim, play, depth });
        let mut further = parts.flat_map(Pair::into_inner).filter(is_part);
        further.try_for_each(|inner| self.follow_up(inner.into_inner(), depth + 1, all))
    }

    fn charge<'s>(&self, mut parts: Pairs<'s, Token>) -> Parsed<Charge<'s>> {
        let first = next(&mut parts);
        let amount = match first.as_str() {
            "likelier" => Pricing::Named(self.word(&next(&mut parts)), Leaning::Likelier),
            "unlikelier" => Pricing::Named(self.word(&next(&mut parts)), Leaning::Unlikelier),
            _ => Pricing::Inline(self.number(&first)?),
        };
        let mut charge = Charge { amount, per: None, condition: None };
        while let Some(keyword) = parts.next() {
            let slot = if keyword.as_rule() == Token::per { &mut charge.per } else { &mut charge.condition };
            *slot = Some(self.statement(next(&mut parts))?);
        }
        Ok(charge)
    }

    fn example(&self, pair: Pair<'_, Token>) -> Example {
        let span = self.span(&pair);
        let text = |pair: Pair<'_, Token>| pair.as_str().trim().trim_matches('"').to_owned();
        let mut parts = pair.into_inner();
        let tuples = |list: Pair<'_, Token>| {
            let tuples = list.into_inner().filter(|part| part.as_rule() == Token::tuple);
            tuples.map(|tuple| tuple.into_inner().map(text).collect()).collect()
        };
        let fen = text(next(&mut parts));
        let (mut settings, mut whole, mut includes, mut excludes) =
            (Vec::new(), None, Vec::new(), Vec::new());
        for part in parts {
            let mut inner = part.clone().into_inner();
            match part.as_rule() {
                Token::setting => {
                    settings.push(Setting { name: text(next(&mut inner)), value: text(next(&mut inner)) });
                }
                Token::includes => includes = tuples(part),
                Token::excludes => excludes = tuples(part),
                _ if inner.any(|listed| is_part(&listed)) => whole = Some(Expected::Exactly(tuples(part))),
                _ => whole = Some(Expected::Something),
            }
        }
        Example { span, fen, settings, expected: whole.unwrap_or(Expected::Partly { includes, excludes }) }
    }

    /// An outermost expression, whose size bounds its depth.
    fn statement<'s>(&self, pair: Pair<'s, Token>) -> Parsed<Expression<'s>> {
        let text = pair.as_str();
        if text.len() > MAX_STATEMENT_TOKENS && lexeme::code(text).count() > MAX_STATEMENT_TOKENS {
            return Err(recovery::too_long(self.span(&pair)));
        }
        self.expression(pair)
    }

    fn expression<'s>(&self, pair: Pair<'s, Token>) -> Parsed<Expression<'s>> {
        if !matches!(pair.as_rule(), Token::expression | Token::squares) {
            return Ok(Expression { span: self.span(&pair), form: self.primary(pair)? });
        }
        PRECEDENCE
            .map_primary(|primary| self.expression(primary))
            .map_prefix(|prefix, operand| {
                let operand = Box::new(operand?);
                let span = self.span(&prefix).to(operand.span);
                let form =
                    if prefix.as_rule() == Token::not { Form::Not(operand) } else { Form::Negate(operand) };
                Ok(Expression { span, form })
            })
            .map_postfix(|owner, field| {
                let (owner, name) = (owner?, self.word(&next(&mut field.into_inner())));
                Ok(Expression { span: owner.span.to(name.span), form: Form::Field(Box::new(owner), name) })
            })
            .map_infix(|left, infix, right| {
                let (left, right) = (Box::new(left?), Box::new(right?));
                let span = left.span.to(right.span);
                Ok(Expression { span, form: Form::Binary(operator(infix.as_rule()), left, right) })
            })
            .parse(pair.into_inner())
    }

    fn primary<'s>(&self, pair: Pair<'s, Token>) -> Parsed<Form<'s>> {
        let parts = &mut pair.clone().into_inner();
        let inner = |parts: &mut Pairs<'s, Token>| self.expression(next(parts)).map(Box::new);
        let block = |parts: &mut Pairs<'s, Token>| self.list(next(parts).into_inner());
        Ok(match pair.as_rule() {
            Token::integer => Form::Number(self.number(&pair)?.value),
            Token::call => match (self.word(&next(parts)), parts.next()) {
                (name, Some(arguments)) => Form::Call(name, self.list(arguments.into_inner())?),
                (name, None) => Form::Name(name.text),
            },
            Token::binding => Form::Let(self.word(&next(parts)), inner(parts)?),
            Token::some => Form::Some(block(parts)?),
            Token::all => Form::All(inner(parts)?, block(parts)?),
            Token::count => Form::Count(block(parts)?),
            Token::gather => Form::Gather(inner(parts)?, block(parts)?),
            Token::most => Form::Most(inner(parts)?, block(parts)?),
            Token::after => Form::WhatIf(Edit::After, Some(inner(parts)?), block(parts)?),
            Token::pass => Form::WhatIf(Edit::Pass, None, block(parts)?),
            Token::without => Form::WhatIf(Edit::Without, Some(inner(parts)?), block(parts)?),
            Token::at => Form::WhatIf(Edit::At, Some(inner(parts)?), block(parts)?),
            Token::choice => {
                parts.next();
                Form::Choice(inner(parts)?, inner(parts)?, inner(parts)?)
            }
            _ => {
                let kind = match next(parts).as_str() {
                    "checks" => MoveKind::Checks,
                    "captures" => MoveKind::Captures,
                    _ => MoveKind::Moves,
                };
                let (mut from, mut to) = (None, None);
                while let Some(keyword) = parts.next() {
                    *(if keyword.as_rule() == Token::from_word { &mut from } else { &mut to }) =
                        Some(inner(parts)?);
                }
                Form::Moves { kind, from, to }
            }
        })
    }

    fn list<'s>(&self, parts: Pairs<'s, Token>) -> Parsed<Block<'s>> {
        parts.filter(is_part).map(|part| self.expression(part)).collect()
    }
}

fn operator(token: Token) -> Operator {
    match token {
        Token::or => Operator::Or,
        Token::and => Operator::And,
        Token::within => Operator::In,
        Token::equal => Operator::Equal,
        Token::unequal => Operator::Unequal,
        Token::less => Operator::Less,
        Token::at_most => Operator::AtMost,
        Token::greater => Operator::Greater,
        Token::at_least => Operator::AtLeast,
        Token::range => Operator::Range,
        Token::union => Operator::Union,
        Token::intersect => Operator::Intersect,
        Token::plus => Operator::Plus,
        Token::minus => Operator::Minus,
        _ => Operator::Times,
    }
}
