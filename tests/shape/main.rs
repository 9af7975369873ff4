//! The shape of the code itself.

mod source;
mod style;

use std::collections::{BTreeMap, BTreeSet};

use source::{Name, Source};

/// Each uses only those before it.
const MODULES: &[&str] = &[
    "named",
    "plural",
    "shell",
    "limits",
    "progress",
    "geometry",
    "movement",
    "collision",
    "character",
    "solver",
    "referee",
    "sim",
    "diagnose",
    "level",
    "format",
    "check",
    "reach",
    "draw",
    "cli",
    "app",
];

#[test]
fn modules_depend_one_way() {
    let source = Source::of_library();
    let found: BTreeSet<_> = source.0.keys().filter_map(|file| file.first()).map(String::as_str).collect();
    assert_eq!(found, MODULES.iter().copied().collect());
    let rank = |file: &Name| MODULES.iter().position(|module| *module == file[0]);
    for (user, used) in source.imports().iter().filter(|(user, _)| !user.is_empty()) {
        assert!(rank(used) <= rank(user), "{} uses {}", user.join("::"), used.join("::"));
    }
}

/// The imports that lie on a circle among the files and subfolders of any one folder.
fn circles(source: &Source) -> Vec<String> {
    let mut between_siblings: BTreeMap<Name, BTreeMap<Name, String>> = BTreeMap::new();
    for (user, used) in source.imports() {
        let shared = user.iter().zip(&used).take_while(|(a, b)| a == b).count();
        // A folder is one thing among its siblings, and its `mod.rs` another among its files.
        let sibling = |file: &Name| match file.get(..=shared) {
            Some(name) => name.to_vec(),
            None => [&file[..], &["mod".to_owned()]].concat(),
        };
        let import = format!("{} uses {}", user.join("::"), used.join("::"));
        between_siblings.entry(sibling(&user)).or_default().insert(sibling(&used), import);
    }
    let leads_to = |from: &Name, to: &Name| {
        let mut seen = BTreeSet::from([from]);
        let mut frontier = vec![from];
        while let Some(next) = frontier.pop() {
            frontier
                .extend(between_siblings.get(next).into_iter().flat_map(BTreeMap::keys).filter(|on| seen.insert(on)));
        }
        seen.contains(to)
    };
    let mut found = Vec::new();
    for (user, imports) in &between_siblings {
        found.extend(imports.iter().filter(|(used, _)| leads_to(used, user)).map(|(_, import)| import.clone()));
    }
    found
}

#[test]
fn no_file_or_folder_imports_in_a_circle() {
    let found = circles(&Source::of_library());
    assert!(found.is_empty(), "\n{}", found.join("\n"));
}

#[test]
fn circles_are_seen_through_re_exports_and_between_folders() {
    let files = |b: &'static str, d: &'static str| {
        let top = "mod a; mod b; pub use a::A; pub use self::b::B as Bee; pub struct Own;";
        let source = [("", ""), ("top", top), ("top::a", "use super::{Bee};"), ("top::b", b), ("other", "")];
        circles(&Source::of_texts(&[&source[..], &[("other::c", "use crate::top::A;"), ("other::d", d)]].concat()))
    };
    assert!(files(r#"const TEXT: &str = "\"super::A"; // use super::A;"#, "").is_empty());
    assert_eq!(files("fn f() -> super::A {}", ""), ["top::a uses top::b", "top::b uses top::a"]);
    assert!(files("use super::Own;", "").contains(&"top::b uses top".to_owned()));
    assert_eq!(files("use crate::other::d::D;", "pub struct D;"), ["other::c uses top::a", "top::b uses other::d"]);
}
