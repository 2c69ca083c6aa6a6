//! Random well-typed pattern files, the same for the same seed.

use super::primitives::{CONSTANTS, PRIMITIVES, Type};

const VALUES: [Type; 6] = [Type::Truth, Type::Number, Type::Square, Type::Squares, Type::Move, Type::Role];

pub(crate) struct Writer {
    state: u64,
    names: usize,
    variables: Vec<(String, Type)>,
    defines: Vec<(String, Vec<Type>, Type)>,
    patterns: Vec<(String, Vec<Type>)>,
    /// How many more loops the rule in hand may have, which keeps it quick to match.
    loops: usize,
}

impl Writer {
    pub(crate) fn new(seed: u64) -> Self {
        let state = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self { state, names: 0, variables: Vec::new(), defines: Vec::new(), patterns: Vec::new(), loops: 0 }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.state =
            self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.state >> 33) as usize % bound
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn variable(&mut self, of: Type) -> String {
        let name = self.name("v");
        self.variables.push((name.clone(), of));
        name
    }

    /// A file with definitions, patterns that use them and each other, a plan and a toll.
    pub(crate) fn file(&mut self) -> String {
        let mut text = "group bootstrap\n".to_owned();
        for _ in 0..3 {
            text = text + &self.define() + &self.pattern();
        }
        (self.loops, self.variables) = (1, Vec::new());
        let (play, body) = (self.variable(Type::Move), self.conditions(2));
        let (times, test) = (self.term(Type::Number, 1), self.term(Type::Truth, 2));
        let charge = format!("cost -2 per {times} if {test}");
        let (class, next) = (self.term(Type::Squares, 1), self.term(Type::Move, 1));
        text += &format!("plan Plan cost 9 {{ {play} in moves, {body}\n{charge}\nplay {play}\n");
        text += &format!("on {class}: TryToWin({next}) }}\n");
        text + &format!("toll Toll({play}: Move) {{ {body} // why\n{charge} }}\n")
    }

    fn parameters(named: &[(String, Type)]) -> String {
        let type_name = |of| Type::NAMES.iter().find(|(_, named)| *named == of).map_or("", |(name, _)| *name);
        named.iter().map(|(name, of)| format!("{name}: {}", type_name(*of))).collect::<Vec<_>>().join(", ")
    }

    fn define(&mut self) -> String {
        (self.loops, self.variables) = (1, Vec::new());
        let types: Vec<_> = (0..self.below(3)).map(|_| self.pick(&VALUES)).collect();
        types.iter().for_each(|&of| drop(self.variable(of)));
        let (name, result, parameters) =
            (self.name("word"), self.pick(&VALUES), Self::parameters(&self.variables));
        let text = format!("define {name}({parameters}) = {}\n\n", self.term(result, 2));
        self.defines.push((name, types, result));
        text
    }

    /// Its parameters are chosen by its conditions, some of them inside a what-if block.
    fn pattern(&mut self) -> String {
        (self.loops, self.variables) = (2, Vec::new());
        let (first, edit) = (self.conditions(2), self.edit(1));
        let outer = self.variables.len();
        let inner = self.conditions(1);
        self.variables.truncate(outer + 1);
        let kept = self.variables.split_off(self.variables.len().saturating_sub(2));
        let (name, parameters) = (self.name("Pattern"), Self::parameters(&kept));
        self.patterns.push((name.clone(), kept.iter().map(|&(_, of)| of).collect()));
        let rest = if self.below(2) == 0 { format!("{edit} {{ {inner} }}") } else { inner };
        format!("/// About it.\npattern {name}({parameters}) {{\n{first}\n{rest}\n}}\n")
    }

    fn edit(&mut self, depth: usize) -> String {
        match self.below(3) {
            0 => format!("after {}", self.term(Type::Move, depth)),
            1 => format!("without {}", self.term(Type::Square, depth)),
            _ => "pass".to_owned(),
        }
    }

    fn conditions(&mut self, depth: usize) -> String {
        let conditions: Vec<_> = (0..=self.below(2)).map(|_| self.condition(depth)).collect();
        conditions.join(self.pick(&[", ", "\n"]))
    }

    fn condition(&mut self, depth: usize) -> String {
        let choice = self.below(if self.loops > 0 { 7 } else { 2 });
        self.loops -= usize::from(choice >= 2);
        let (domain, of) = match choice {
            0 => return self.term(Type::Truth, depth),
            1 => {
                let of = self.pick(&VALUES);
                let value = self.term(of, depth);
                return format!("let {} = {value}", self.variable(of));
            }
            2 if !self.patterns.is_empty() => return self.instance(depth),
            3 => (format!("max({}, -1)..3", self.term(Type::Number, depth)), Type::Number),
            4 | 5 => (self.move_set(depth), Type::Move),
            _ => (format!("{} & occupied", self.term(Type::Squares, depth)), Type::Square),
        };
        format!("{} in {domain}", self.variable(of))
    }

    fn move_set(&mut self, depth: usize) -> String {
        let kind = self.pick(&["moves", "checks", "captures"]);
        let [from, to] = ["from", "to"].map(|word| match self.below(3) {
            0 => format!(" {word} {}", self.term(Type::Squares, depth)),
            _ => String::new(),
        });
        format!("{kind}{from}{to}")
    }

    fn instance(&mut self, depth: usize) -> String {
        let (name, types) = self.pick(&self.patterns.clone());
        let arguments = types.into_iter().map(|of| match self.below(4) {
            0 => "_".to_owned(),
            1 => format!("(if true then {0} else {0})", self.term(of, depth.min(1).saturating_sub(1))),
            _ => self.variable(of),
        });
        format!("{name}({})", arguments.collect::<Vec<_>>().join(", "))
    }

    /// A block, and a term that may use its variables.
    fn block(&mut self, of: Type, depth: usize) -> (String, String) {
        let outer = self.variables.len();
        let parts = (format!("{{ {} }}", self.conditions(depth)), self.term(of, depth));
        self.variables.truncate(outer);
        parts
    }

    fn term(&mut self, of: Type, depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1) else { return self.leaf(of) };
        let binary = |writer: &mut Self, operands, operators: &[&str]| {
            let (left, right) = (writer.term(operands, depth), writer.term(operands, depth));
            format!("({left} {} {right})", writer.pick(operators))
        };
        match (self.below(10), of) {
            (0, _) => {
                let [test, yes, no] = [Type::Truth, of, of].map(|of| self.term(of, depth));
                format!("(if {test} then {yes} else {no})")
            }
            (1, Type::Truth) => binary(self, Type::Truth, &["and", "or", "or not"]),
            (2, Type::Truth) => binary(self, Type::Number, &["<", "<=", ">", ">=", "==", "!="]),
            (3, Type::Truth) => format!("{} {}", self.pick(&["some", "not some"]), self.block(of, depth).0),
            (4, Type::Truth) => format!("{} {}", self.edit(depth), self.block(of, depth).0),
            (1 | 2, Type::Number) => binary(self, of, &["+", "-", "*", "- -"]),
            (3, Type::Number) => format!("count {}", self.block(of, depth).0),
            (1 | 2, Type::Squares) => binary(self, of, &["|", "&", "-"]),
            (4, Type::Number | Type::Squares) => {
                let (block, value) = self.block(of, depth);
                format!("{} {value} {block}", if of == Type::Number { "most" } else { "gather" })
            }
            _ => self.call(of, depth),
        }
    }

    fn call(&mut self, of: Type, depth: usize) -> String {
        let primitives =
            PRIMITIVES.iter().map(|known| (known.name.to_owned(), known.parameters.to_vec(), known.result));
        let all = primitives.chain(self.defines.iter().cycle().take(4 * self.defines.len()).cloned());
        let fitting: Vec<_> = all.filter(|(.., result)| *result == of).collect();
        let (name, types, _) = self.pick(&fitting);
        let arguments = types.into_iter().map(|of| self.term(of, depth)).collect::<Vec<_>>().join(", ");
        if name.starts_with('.') { format!("({arguments}){name}") } else { format!("{name}({arguments})") }
    }

    fn leaf(&mut self, of: Type) -> String {
        let variables = self.variables.iter().map(|(name, of)| (name.as_str(), *of));
        let primitives = PRIMITIVES.iter().filter(|known| known.parameters.is_empty());
        let others = primitives.map(|known| (known.name, known.result));
        let others = others.chain(CONSTANTS.iter().map(|&(name, of, _)| (name, of)));
        let all = variables.cycle().take(6 * self.variables.len()).chain(others).chain([("2", Type::Number)]);
        let is_fit = |found: Type| found == of || found.is_square() && of.is_square();
        let fitting: Vec<_> =
            all.filter(|&(_, found)| is_fit(found)).map(|(name, _)| name.to_owned()).collect();
        self.pick(&fitting)
    }
}
