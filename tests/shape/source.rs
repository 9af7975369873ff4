//! The library's files, read just far enough to say which uses which.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The names that lead from the crate's root to a module or an item.
pub type Name = Vec<String>;

/// Each file's words and signs, without its comments and literals, by the name of its module.
pub struct Source(pub BTreeMap<Name, Vec<String>>);

/// A path as a file spells it, and the name under which a `use` brings it in.
struct Mention {
    path: Name,
    brought_in_as: Option<String>,
}

impl Source {
    pub fn of_library() -> Self {
        let mut source = Self(BTreeMap::new());
        source.read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
        source
    }

    pub fn of_texts(files: &[(&str, &str)]) -> Self {
        let name = |text: &str| text.split_terminator("::").map(String::from).collect();
        Self(files.iter().map(|(module, text)| (name(module), tokens(text))).collect())
    }

    fn read(&mut self, folder: &Path, module: &[String]) {
        for entry in folder.read_dir().unwrap() {
            let path = entry.unwrap().path();
            let stem = path.file_stem().unwrap().to_str().unwrap().to_owned();
            let name = match stem.as_str() {
                "main" => continue,
                "mod" | "lib" => module.to_vec(),
                _ => [module, &[stem]].concat(),
            };
            if path.is_dir() {
                self.read(&path, &name);
            } else {
                self.0.insert(name, tokens(&std::fs::read_to_string(&path).unwrap()));
            }
        }
    }

    /// Each file with every other that defines something it names. A `mod.rs` uses all that is in its folder, so a
    /// file there may import what it re-exports but not what it defines.
    pub fn imports(&self) -> BTreeSet<(Name, Name)> {
        let mentions: BTreeMap<_, _> = self.0.iter().map(|(file, tokens)| (file.clone(), mentions(tokens))).collect();
        let mut imports = BTreeSet::new();
        for (file, list) in &mentions {
            let homes = list.iter().filter_map(|mention| home(&mentions, file, &mention.path));
            imports.extend(homes.filter(|home| home != file && !home.is_empty()).map(|home| (file.clone(), home)));
            imports.extend(file.split_last().map(|(_, parent)| (parent.to_vec(), file.clone())));
        }
        imports
    }
}

/// The file that defines what `path` names in `file`, following re-exports. `None` for another crate's.
fn home(files: &BTreeMap<Name, Vec<Mention>>, file: &Name, path: &[String]) -> Option<Name> {
    let mut module = file.clone();
    for (place, segment) in path.iter().enumerate() {
        let child = [&module[..], std::slice::from_ref(segment)].concat();
        match segment.as_str() {
            "crate" => module.clear(),
            "super" => _ = module.pop(),
            "self" => {}
            _ if files.contains_key(&child) => module = child,
            _ if place == 0 => return None,
            _ => {
                let brought_in = files[&module].iter().find(|mention| mention.brought_in_as.as_ref() == Some(segment));
                return brought_in.map_or(Some(module.clone()), |mention| home(files, &module, &mention.path));
            }
        }
    }
    Some(module)
}

fn mentions(tokens: &[String]) -> Vec<Mention> {
    // An inline test module has another `super`, and is no part of the library.
    let end = tokens.windows(3).position(|words| words == ["mod", "tests", "{"]).unwrap_or(tokens.len());
    let mut rest = tokens[..end].iter().map(String::as_str).peekable();
    let mut found = Vec::new();
    while let Some(&token) = rest.peek() {
        if token == "use" {
            rest.next();
            read_tree(&mut rest, Vec::new(), &mut found);
        } else if token == "pub" {
            // `pub(in crate::a)` says who may use something, and uses nothing.
            rest.next();
            if rest.next_if_eq(&"(").is_some() {
                rest.find(|&token| token == ")");
            }
        } else if ["crate", "super"].contains(&token) {
            let mut inline = Vec::new();
            read_tree(&mut rest, Vec::new(), &mut inline);
            let paths = inline.into_iter().map(|mention| mention.path).filter(|path| path.len() > 1);
            found.extend(paths.map(|path| Mention { path, brought_in_as: None }));
        } else {
            rest.next();
        }
    }
    found
}

/// Flattens `a::{b, c::d as e}`.
fn read_tree<'a>(
    rest: &mut std::iter::Peekable<impl Iterator<Item = &'a str>>,
    mut path: Name,
    found: &mut Vec<Mention>,
) {
    if rest.next_if_eq(&"{").is_some() {
        while rest.next_if_eq(&"}").is_none() {
            read_tree(rest, path.clone(), found);
            rest.next_if_eq(&",");
        }
        return;
    }
    path.extend(rest.next().map(String::from));
    if rest.next_if_eq(&"::").is_some() {
        return read_tree(rest, path, found);
    }
    let alias = rest.next_if_eq(&"as").and_then(|_| rest.next());
    found.push(Mention { brought_in_as: alias.map(String::from).or(path.last().cloned()), path });
}

fn tokens(text: &str) -> Vec<String> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let skipped = comment_or_literal(rest);
        let word = rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(rest.len());
        let sign = if rest.starts_with("::") || rest.starts_with("->") { 2 } else { first.len_utf8() };
        let length = skipped.unwrap_or(if word > 0 { word } else { sign });
        if skipped.is_none() {
            tokens.push(rest[..length].to_owned());
        }
        rest = rest[length..].trim_start();
    }
    tokens
}

/// The length of the one with which `text` begins, if it does.
fn comment_or_literal(text: &str) -> Option<usize> {
    let through = |from: usize, end: &str| text[from..].find(end).map_or(text.len(), |at| from + at + end.len());
    match text.as_bytes() {
        [b'/', b'/', ..] => Some(through(2, "\n")),
        [b'r', b'#', b'"', ..] => Some(through(3, "\"#")),
        [b'r', b'"', ..] => Some(through(2, "\"")),
        [b'\'', b'\\', ..] => Some(through(3, "'")),
        [b'\'', _, b'\'', ..] => Some(3),
        [b'"', rest @ ..] => {
            let mut at = 0;
            while rest[at] != b'"' {
                at += if rest[at] == b'\\' { 2 } else { 1 };
            }
            Some(at + 2)
        }
        _ => None,
    }
}
