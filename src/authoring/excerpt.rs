//! Each rule and definition by itself: to read, and to start a file of one's own from.

use serde::Serialize;

use crate::lang::Source;
use crate::lang::outline::{Declaration, outline};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Excerpt {
    /// Such as `define` or `plan`.
    kind: String,
    name: String,
    doc: String,
    file: String,
    source: String,
    /// A whole file that has a copy under another name.
    starter: String,
}

/// Those of all the files, in their order. A subgoal has no body to learn from.
pub(crate) fn excerpts(sources: &[Source]) -> Vec<Excerpt> {
    let mut all = Vec::new();
    for (index, Source { name: file, text, .. }) in sources.iter().enumerate() {
        let mut group = String::new();
        for declaration in outline(index, text) {
            match declaration.kind {
                "group" => group = format!("group {}\n\n", declaration.name),
                "subgoal" => {}
                kind => all.push(Excerpt {
                    kind: kind.to_owned(),
                    name: declaration.name.to_owned(),
                    doc: declaration.doc.clone(),
                    file: file.to_string(),
                    source: text[declaration.whole.range()].trim().to_owned(),
                    starter: starter(&declaration, &group, sources),
                }),
            }
        }
    }
    all
}

/// A file with a declaration as one of the user's own, and its weights. `Fork` is `MyFork`, and `fork` is `myFork`
/// or, if it is a definition, `my_fork`.
fn starter(declaration: &Declaration<'_>, group: &str, sources: &[Source]) -> String {
    let Declaration { kind, stance, name, name_span, whole, .. } = declaration;
    let Source { name: file, text, .. } = &sources[whole.source];
    let lead = text[whole.start..name_span.start].trim().strip_suffix(kind).unwrap_or_default();
    let lead = stance.and_then(|stance| lead.trim_end().strip_suffix(stance)).unwrap_or(lead);
    let own = match name.split_at_checked(1) {
        _ if *kind == "define" => format!("my_{name}"),
        Some((first, rest)) if first != first.to_uppercase() => format!("my{}{rest}", first.to_uppercase()),
        _ => format!("My{name}"),
    };
    let heading = format!("\nweights {name} {{");
    let has_cost = matches!(*kind, "plan" | "toll" | "defence");
    let blocks = sources.iter().filter(|_| has_cost).flat_map(|source| source.text.split(&heading).skip(1));
    let weights: String = blocks
        .filter_map(|rest| Some(format!("\nweights {own} {{{}}}\n", rest.split_once('}')?.0)))
        .collect();
    let body = text[name_span.end..whole.end].trim_end();
    format!(
        "// A copy of {name}, from {file}. It is used beside the original.\nversion 1\n\n\
         {group}{lead}{kind} {own}{body}\n{weights}"
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Patterns;

    #[test]
    fn every_built_in_rule_can_be_started_from() {
        let mut left = excerpts(&Patterns::builder().sources);
        assert!(left.len() > 300);
        // Copies of rules that share a name are checked apart.
        while !left.is_empty() {
            let mut names = std::collections::HashSet::new();
            let round: Vec<_> = left.extract_if(.., |it| names.insert(it.name.to_lowercase())).collect();
            let files = round.iter().fold(Patterns::builder(), |files, it| files.file(&it.name, &it.starter));
            files.build().unwrap_or_else(|error| panic!("{error}"));
        }
    }
}
