//! The shape of the source: a folder uses only those above it, and no two files need each other.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::Path;

const LAYOUT: [&str; 17] = [
    "board",
    "lang",
    "tree",
    "matcher",
    "plan",
    "search",
    "verify",
    "explain",
    "recall",
    "reasoner",
    "input",
    "report",
    "collection",
    "authoring",
    "api",
    "engine",
    "cli",
];

/// The imports that may close a cycle. A board keeps its balance in points, and machine code is handed the
/// patterns that own it.
const ALLOWED: [(&str, &str); 2] =
    [("board::state", "board::exchange"), ("matcher::native", "matcher::patterns")];

/// A name is followed through so many re-exports, since a path in a file may lead back to that file.
const MOST_STEPS: u8 = 6;

/// The segments of a path such as `crate::board::Move`. A module's has no `crate`.
type Segments = Vec<String>;

/// Each module's code, without comments and tests.
struct Sources(BTreeMap<Segments, String>);

impl Sources {
    fn read() -> Self {
        let mut sources = Self(BTreeMap::new());
        sources.add(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
        sources
    }

    fn add(&mut self, folder: &Path, parent: &[String]) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap();
            let module = match name {
                "main" | "tests" | "testing" => continue,
                "lib" | "mod" => parent.to_vec(),
                _ => [parent, &[name.to_owned()]].concat(),
            };
            if path.is_dir() {
                self.add(&path, &module);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let text = fs::read_to_string(&path).unwrap();
                let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
                self.0.insert(
                    module,
                    code.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"),
                );
            }
        }
    }

    /// For each module, the others that define what it names.
    fn uses(&self) -> BTreeMap<&Segments, BTreeSet<Segments>> {
        let named: BTreeMap<_, _> =
            self.0.iter().map(|(module, code)| (module.clone(), paths(code))).collect();
        let used = |module: &Segments| {
            let homes = named[module].iter().filter_map(|path| home(&named, module, path, MOST_STEPS));
            homes.filter(|home| home != module).collect()
        };
        self.0.keys().map(|module| (module, used(module))).collect()
    }
}

/// The paths in some code, with each `use` tree spelled out.
fn paths(code: &str) -> Vec<Segments> {
    let (mut found, mut path, mut prefixes) = (Vec::new(), Segments::new(), Vec::<Segments>::new());
    let spaced = ["{", "}", ",", ";"]
        .iter()
        .fold(code.replace("::", " § "), |code, sign| code.replace(sign, &format!(" {sign} ")));
    let mut follows_colons = false;
    for token in
        spaced.split(|c: char| !c.is_alphanumeric() && !"_§{},;".contains(c)).filter(|it| !it.is_empty())
    {
        match token {
            "§" => {}
            "{" if follows_colons => prefixes.push(std::mem::take(&mut path)),
            _ if follows_colons => path.push(token.to_owned()),
            _ => {
                found.extend(Some(std::mem::take(&mut path)).filter(|path| path.len() > 1));
                match token {
                    "}" => drop(prefixes.pop()),
                    "{" | "," | ";" => {}
                    _ => {
                        path = [prefixes.last().cloned().unwrap_or_default(), vec![token.to_owned()]].concat()
                    }
                }
            }
        }
        follows_colons = token == "§";
    }
    found
}

/// The module that defines what a path names, through any re-exports; none for another crate's.
fn home(
    named: &BTreeMap<Segments, Vec<Segments>>,
    from: &Segments,
    path: &[String],
    steps: u8,
) -> Option<Segments> {
    let mut module = from.clone();
    for (index, segment) in path.iter().enumerate() {
        let child = [&module[..], std::slice::from_ref(segment)].concat();
        match segment.as_str() {
            "crate" => module.clear(),
            "super" => drop(module.pop()),
            "self" => {}
            _ if named.contains_key(&child) => module = child,
            _ if index == 0 => return None,
            _ => {
                let mut imports = named[&module].iter().filter(|import| import.last() == Some(segment));
                let inner = |import: &Segments| home(named, &module, import, steps.checked_sub(1)?);
                return imports.find_map(inner).or(Some(module));
            }
        }
    }
    Some(module)
}

#[test]
fn paths_are_followed_to_where_they_are_defined() {
    let sources = Sources::read();
    let uses = sources.uses();
    let used = &uses[&vec!["collection".to_owned(), "puzzles".to_owned(), "puzzle".to_owned()]];
    let used: Vec<_> = used.iter().map(|module| module.join("::")).collect();
    for wanted in ["collection::provenance", "input::game", "board::position", "tree::claim"] {
        assert!(used.iter().any(|module| module == wanted), "{wanted} is not in {used:?}");
    }
}

#[test]
fn no_folder_uses_one_below_it() {
    let rank = |module: &Segments| {
        let rank = |folder| LAYOUT.iter().position(|known| known == folder).expect("a folder of the layout");
        module.first().map(rank)
    };
    let (sources, mut faults) = (Sources::read(), Vec::new());
    for (module, used) in sources.uses().into_iter().filter(|(module, _)| !module.is_empty()) {
        let below = used.iter().filter(|used| rank(used) > rank(module));
        faults.extend(below.map(|used| format!("{} uses {}", module.join("::"), used.join("::"))));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// A folder's `mod.rs` may hold what its files share, so their use of it does not count.
#[test]
fn no_files_import_each_other() {
    let sources = Sources::read();
    let mut uses = sources.uses();
    for (module, used) in &mut uses {
        used.retain(|used| {
            !module.starts_with(used) && !ALLOWED.contains(&(&module.join("::"), &used.join("::")))
        });
    }
    let shortest_cycle = |start: &Segments| {
        let (mut ways, mut seen) = (VecDeque::from([(start, start.join("::"))]), BTreeSet::new());
        while let Some((module, way)) = ways.pop_front() {
            if uses[module].contains(start) {
                return Some(format!("{way} -> {}", start.join("::")));
            }
            let fresh = uses[module].iter().filter(|&next| seen.insert(next));
            ways.extend(fresh.map(|next| (next, format!("{way} -> {}", next.join("::")))));
        }
        None
    };
    let cycles: Vec<_> = uses.keys().filter_map(|module| shortest_cycle(module)).collect();
    assert!(cycles.is_empty(), "{cycles:#?}");
}

#[test]
fn the_library_has_no_clap_clock_thread_or_signal() {
    let banned =
        ["clap", "Instant", "SystemTime", "std::thread", "rayon", "signal_hook", "feature = \"cli\""];
    for (module, code) in Sources::read()
        .0
        .iter()
        .filter(|(module, _)| module.first().is_some_and(|it| it != "cli" && it != "engine"))
    {
        assert_eq!(banned.iter().find(|word| code.contains(*word)), None, "in {}", module.join("::"));
    }
}
