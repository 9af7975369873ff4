//! Damaged files are read or refused, and never panic. `fuzz/` does the same at length.

mod edits;
mod readers;

use std::path::Path;

use fastrand::Rng;

use self::edits::damage;
use crate::support::{repo, seeds};

/// Gives text to the reader that a fuzz target is named for.
fn read(target: &str, text: &str, scratch: &Path) -> bool {
    match target {
        "level" => readers::level(text, &repo("tests/fixtures"), scratch),
        "project" => readers::project(text, scratch),
        "rule" => readers::rule(text),
        "scenario" => readers::scenario(text),
        "trace" => readers::trace(text),
        "collision_map" => readers::collision_map(text),
        _ => panic!("there is no reader {target}"),
    }
}

/// Each file in the folders of `tests/damaged/KIND`, with the name of its folder.
fn samples(kind: &str) -> Vec<(String, std::path::PathBuf)> {
    let entries = |folder: &Path| folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files = entries(&repo("tests/damaged").join(kind)).flat_map(|folder| entries(&folder));
    files.map(|file| (snagless::format::file_name(file.parent().unwrap()), file)).collect()
}

#[test]
fn seeded_damage_is_read_soundly_or_refused() {
    let scratch = tempfile::tempdir().unwrap();
    let fixtures =
        ["version-1.ron", "room.tmx", "world.ldtk"].map(|name| ("level".into(), repo("tests/fixtures").join(name)));
    for (target, file) in samples("seeds").into_iter().chain(fixtures) {
        let clean = std::fs::read_to_string(&file).unwrap();
        assert!(read(&target, &clean, scratch.path()), "{file:?}");
        let is_read = |seed: &u64| {
            println!("{file:?}, seed {seed}");
            let mut rng = Rng::with_seed(*seed);
            read(&target, &(0..rng.u8(1..3)).fold(clean.clone(), |text, _| damage(&text, &mut rng)), scratch.path())
        };
        let opened = seeds(400).filter(is_read).count();
        let tried = seeds(400).count();
        assert!((tried / 20..tried).contains(&opened), "{file:?}: {opened} were read");
    }
}

/// A case's name begins with what must become of it.
#[test]
fn each_case_that_once_failed_is_read_soundly_or_refused() {
    let scratch = tempfile::tempdir().unwrap();
    for (target, file) in samples("found") {
        println!("{file:?}");
        let is_read = read(&target, &std::fs::read_to_string(&file).unwrap(), scratch.path());
        assert!(snagless::format::file_name(&file).starts_with(if is_read { "read-" } else { "refused-" }), "{file:?}");
    }
}
