//! What differs on Windows: its shell, its paths and its locks.

#![cfg(windows)]

use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;
use std::time::{Duration, Instant};

use snagless::format::{self, Drafts};

use crate::formats::{Folder, assert_says};
use crate::project::game;
use crate::support::snagless;

const FLOOR: &str = "0,0,0,0\n0,0,0,0\n1,1,1,1\n";

fn with_engine(folder: &Folder, command: &str) -> String {
    folder.write("floor.csv", FLOOR);
    let ran = snagless(&folder.path(""), ["check", "floor.csv", "--engine", command]);
    assert_eq!(ran.status, 2, "{ran:?}");
    ran.stderr
}

#[test]
fn an_engine_is_found_by_a_path_with_slashes_or_spaces_and_gets_its_quotes() {
    let folder = Folder::new();
    for name in ["my tools/engine.bat", "tools/engine.bat"] {
        folder.write(name, "@echo got %1 and %2\r\n");
    }
    assert_says(&with_engine(&folder, r#""my tools\engine.bat" "a b" "c d""#), r#"got "a b" and "c d""#);
    assert_says(&with_engine(&folder, "tools/engine.bat a/b c"), "got a/b and c");
}

#[test]
fn what_an_engine_left_running_ends_with_it() {
    let folder = Folder::new();
    folder.write("child.bat", "@echo off\r\necho begun> begun\r\n:again\r\ngoto again\r\n");
    let start = "@echo off\r\nstart /b cmd /c \"child.bat > held\"\r\n:wait\r\nif not exist begun goto wait\r\necho no answer\r\n";
    folder.write("engine.bat", start);
    assert_says(&with_engine(&folder, "engine.bat"), "no answer");
    // It can be had alone only once the child that writes to it has gone.
    let deadline = Instant::now() + Duration::from_secs(30);
    while File::options().read(true).share_mode(0).open(folder.path("held")).is_err() {
        assert!(Instant::now() < deadline, "the engine's child still runs");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn a_level_is_the_same_by_any_letter_case_or_separator() {
    let folder = game(r#"physics: (solver: "least-penetration"),"#);
    assert_eq!(snagless(&folder.path(""), ["check", r"MAPS\A.TMJ", "--accept", "known"]).status, 0);
    assert_says(&folder.text("snagless.ron"), "maps/a.tmj");
    for spelling in ["maps/a.tmj", r"Maps\a.Tmj", &folder.path("maps/a.tmj").to_string_lossy().to_uppercase()] {
        let ran = snagless(&folder.path(""), ["check", spelling]);
        assert!(ran.status == 0 && !format!("{}{}", ran.stdout, ran.stderr).contains(r"\\?\"), "{ran:?}");
    }
    assert_says(&snagless(&folder.path(""), ["check", r"maps\*.tmj"]).stdout, "in 1 of 2 levels");
}

#[test]
fn an_export_that_a_game_has_open_is_written_and_a_held_source_is_left_whole() {
    const READ_AND_WRITE: u32 = 3;
    let folder = Folder::new();
    let path = folder.write("held.txt", "old");
    let _held = File::options().read(true).share_mode(READ_AND_WRITE).open(&path).unwrap();
    format::write_atomically(&path, b"new").unwrap();
    assert_eq!(folder.text("held.txt"), "new");

    let mut drafts = Drafts::default();
    drafts.set(&folder.write("free.txt", "old"), "old", "patched".into());
    drafts.set(&path, "new", "patched".into());
    assert_says(&format::write_drafts(&drafts).unwrap_err().to_string(), "another program has it open");
    assert_eq!([folder.text("free.txt"), folder.text("held.txt")], ["old", "new"]);
    assert_eq!(folder.names(), ["free.txt", "held.txt"]);
}
