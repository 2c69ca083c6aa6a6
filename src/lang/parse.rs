//! From text to syntax.

use std::sync::LazyLock;

use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};
use pest::iterators::{Pair, Pairs};
use pest::pratt_parser::{Assoc, Op, PrattParser};

use self::grammar::{Grammar, Rule as Token};
use super::Span;
use super::diagnostic::Diagnostic;
use super::syntax::{
    Block, Body, Charge, Edit, Example, Expression, FollowUp, Form, Item, Kind, MoveKind, Number, Operator,
    Parameter, Rule, Saying, Stance, Word,
};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "lang/grammar.pest"]
    pub(super) struct Grammar;
}

/// The newest version of the language.
const VERSION: i32 = 1;
pub(super) const MAX_FILE_BYTES: usize = 1 << 20;
/// Together these two bound the depth of every recursion over a rule.
pub(super) const MAX_NESTING: usize = 16;
pub(super) const MAX_STATEMENT_TOKENS: usize = 200;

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

/// Reads one file, the `source`th of its set.
pub(super) fn parse(source: usize, text: &str) -> Parsed<Vec<Item<'_>>> {
    let reader = Reader { source };
    reader.check_size(text)?;
    let mut file = Grammar::parse(Token::file, text).map_err(|error| reader.syntax_error(text, &error))?;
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

/// The next part of a construct, skipping its keywords.
fn next<'s>(parts: &mut Pairs<'s, Token>) -> Pair<'s, Token> {
    parts.find(|part| !is_keyword(part.as_rule())).expect("the grammar requires this part")
}

fn is_keyword(token: Token) -> bool {
    use Token::{
        after_word, all_word, at_word, cost_word, count_word, define_word, else_word, example_word,
        gather_word, let_word, most_word, on_word, pass_word, play_word, say_word, some_word, then_word,
        without_word,
    };
    [
        after_word,
        all_word,
        at_word,
        cost_word,
        count_word,
        define_word,
        else_word,
        example_word,
        gather_word,
        let_word,
        most_word,
        on_word,
        pass_word,
        play_word,
        say_word,
        some_word,
        then_word,
        without_word,
    ]
    .contains(&token)
}

struct Reader {
    source: usize,
}

impl Reader {
    fn span(&self, pair: &Pair<'_, Token>) -> Span {
        let start = pair.as_span().start();
        Span { source: self.source, start, end: start + pair.as_str().trim_end().len() }
    }

    fn character_at(&self, text: &str, start: usize) -> Span {
        let width = text[start..]
            .chars()
            .next()
            .filter(|next| !matches!(next, '\n' | '\r'))
            .map_or(0, char::len_utf8);
        Span { source: self.source, start, end: start + width }
    }

    /// Refuses text that would take the parser too deep, before the parser sees it.
    fn check_size(&self, text: &str) -> Parsed<()> {
        if text.len() > MAX_FILE_BYTES {
            return Err(Diagnostic::new(self.character_at(text, 0), "the file is larger than 1 MiB")
                .help("split it into several files"));
        }
        let (mut depth, mut words, mut offset) = (0_usize, 0, 0);
        for line in text.split_inclusive(['\n', '\r']) {
            let code = line.split('"').step_by(2).collect::<Vec<_>>().join(" ");
            let code = code.split("//").next().unwrap_or_default().trim();
            let mut deepest = depth;
            for symbol in code.bytes() {
                depth = (depth + usize::from(b"({".contains(&symbol)))
                    .saturating_sub(b")}".contains(&symbol).into());
                deepest = deepest.max(depth);
            }
            let nests =
                ["if", "after", "all", "at", "without", "gather", "most", "moves", "checks", "captures"];
            words +=
                code.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| nests.contains(word)).count();
            if deepest > MAX_NESTING || words > MAX_STATEMENT_TOKENS {
                let limit =
                    format!("brackets nest at most {MAX_NESTING} deep; name the inner parts with `define`");
                return Err(
                    Diagnostic::new(self.character_at(text, offset), "this is nested too deeply").help(limit)
                );
            }
            if depth == 0 && (code.ends_with('}') || code.starts_with("define ")) {
                words = 0;
            }
            offset += line.len();
        }
        Ok(())
    }

    fn syntax_error(&self, text: &str, error: &pest::error::Error<Token>) -> Diagnostic {
        let (InputLocation::Pos(start) | InputLocation::Span((start, _))) = error.location;
        let expected = match &error.variant {
            ErrorVariant::ParsingError { positives, .. } => positives.as_slice(),
            ErrorVariant::CustomError { .. } => &[],
        };
        let has = |token| expected.contains(&token);
        let wanted = if has(Token::or) || has(Token::union) {
            "an operator, a closing bracket or the end of the line"
        } else if has(Token::play_word) {
            "a condition, `play`, `on`, `cost`, `say`, `example` or `}`"
        } else if has(Token::expression) || has(Token::integer) && has(Token::name) {
            "a value or a condition"
        } else if has(Token::kind) || has(Token::item) || has(Token::file) {
            "`group`, `define`, `pattern`, `plan`, `toll`, `defence` or `theme`"
        } else if has(Token::matches_word) {
            "`matches`"
        } else if has(Token::text) {
            "a text in double quotes, on one line"
        } else if has(Token::signed) || has(Token::integer) {
            "a whole number"
        } else if has(Token::name) || has(Token::parameter) {
            "a name"
        } else {
            "`{`, or the rest of the rule's heading"
        };
        Diagnostic::new(self.character_at(text, start), format!("expected {wanted} here"))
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
        let parameters = find(Token::parameters).into_iter().flat_map(Pair::into_inner).map(|parameter| {
            let mut words = parameter.into_inner();
            Parameter { name: self.word(&next(&mut words)), type_name: self.word(&next(&mut words)) }
        });
        let parameters = parameters.collect();
        let body = match (declaration.as_rule(), find(Token::expression)) {
            (Token::group, _) => Body::Group,
            (Token::define, Some(value)) => Body::Define(self.statement(value)?),
            _ => Body::Rule(Box::new(self.rule(declaration)?)),
        };
        Ok(Item { doc, name, parameters, body })
    }

    fn rule<'s>(&self, pair: Pair<'s, Token>) -> Parsed<Rule<'s>> {
        let mut rule = Rule {
            stance: Stance::New,
            kind: Kind::Pattern,
            free: false,
            cost: None,
            weight: None,
            conditions: Vec::new(),
            plays: Vec::new(),
            follow_ups: Vec::new(),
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
                (Token::free, _) => rule.free = true,
                (Token::price, _) => rule.cost = Some(self.number(&next(&mut inner))?),
                (Token::weight, _) => rule.weight = Some(self.number(&next(&mut inner))?),
                (Token::expression | Token::binding, _) => rule.conditions.push(self.statement(part)?),
                (Token::play, _) => rule.plays.push(self.statement(next(&mut inner))?),
                (Token::follow_up, _) => rule.follow_ups.push(self.follow_up(inner)?),
                (Token::charge, _) => rule.charges.push(self.charge(inner)?),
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

    fn follow_up<'s>(&self, mut parts: Pairs<'s, Token>) -> Parsed<FollowUp<'s>> {
        let class = Some(next(&mut parts)).filter(|class| class.as_rule() != Token::otherwise);
        Ok(FollowUp {
            replies: class.map(|class| self.statement(class)).transpose()?,
            aim: self.word(&next(&mut parts)),
            play: self.statement(next(&mut parts))?,
        })
    }

    fn charge<'s>(&self, mut parts: Pairs<'s, Token>) -> Parsed<Charge<'s>> {
        let mut charge = Charge { amount: self.number(&next(&mut parts))?, per: None, condition: None };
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
        let mut example =
            Example { span, fen: text(next(&mut parts)), settings: Vec::new(), matches: Vec::new() };
        for part in parts {
            let mut inner = part.clone().into_inner();
            match part.as_rule() {
                Token::setting => example.settings.push((text(next(&mut inner)), text(next(&mut inner)))),
                // A bare `matches` is one match with no arguments, as a theme has.
                Token::matches_word => example.matches.push(Vec::new()),
                Token::nothing => example.matches.clear(),
                _ => {
                    example.matches.retain(|arguments| !arguments.is_empty());
                    example.matches.push(inner.map(text).collect());
                }
            }
        }
        example
    }

    /// An outermost expression, whose size bounds its depth.
    fn statement<'s>(&self, pair: Pair<'s, Token>) -> Parsed<Expression<'s>> {
        let tokens = pair.clone().into_inner().flatten().filter(|part| part.as_rule() != Token::expression);
        if tokens.count() > MAX_STATEMENT_TOKENS {
            let limit =
                format!("a statement has at most {MAX_STATEMENT_TOKENS} parts; name some with `define`");
            return Err(Diagnostic::new(self.span(&pair), "this statement is too long").help(limit));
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
            Token::name => Form::Name(pair.as_str()),
            Token::integer => Form::Number(self.number(&pair)?.value),
            Token::call => Form::Call(self.word(&next(parts)), self.list(parts.clone())?),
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
        parts.map(|part| self.expression(part)).collect()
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
