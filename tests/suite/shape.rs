//! The shape of the code itself.

use std::path::Path;

use crate::support::repo;

/// Each uses only those before it.
const MODULES: [&str; 15] = [
    "named",
    "plural",
    "limits",
    "progress",
    "geometry",
    "collision",
    "solver",
    "referee",
    "sim",
    "level",
    "format",
    "check",
    "draw",
    "cli",
    "app",
];

fn text_of(path: &Path) -> String {
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| text_of(&entry.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(path.with_extension("rs")).unwrap(),
    }
}

#[test]
fn modules_depend_one_way() {
    assert_eq!(repo("src").read_dir().unwrap().count(), MODULES.len() + ["lib.rs", "main.rs"].len());
    for (place, module) in MODULES.into_iter().enumerate() {
        let text = text_of(&repo("src").join(module));
        assert!(!text.contains("crate::{"), "{module} hides what it uses in braces");
        for later in &MODULES[place + 1..] {
            assert!(!text.contains(&format!("crate::{later}::")), "{module} uses {later}");
        }
    }
}
