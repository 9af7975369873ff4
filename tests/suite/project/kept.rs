//! A level that has not changed is not checked again, and the output is the same.

use std::process::Command;

use super::{ROOM, game, map};
use crate::formats::Folder;
use crate::support::Ran;

const SETTINGS: &str = r#"physics: (solver: "least-penetration"),"#;

fn check(folder: &Folder, flags: &str) -> Ran {
    let mut command = Command::new(env!("CARGO_BIN_EXE_snagless"));
    command.current_dir(folder.path("")).env("SNAGLESS_CACHE", folder.path(".kept")).arg("check");
    Ran::of(command.args(flags.split_whitespace()))
}

/// Changes a word in all that is kept, so that what comes from there can be told.
fn mark_kept(folder: &Folder) {
    for file in folder.path(".kept/checked-levels").read_dir().unwrap().map(|file| file.unwrap().path()) {
        std::fs::write(&file, std::fs::read_to_string(&file).unwrap().replace("Snags on", "Kept snags on")).unwrap();
    }
}

#[test]
fn only_the_level_that_changed_is_checked_again_in_every_format() {
    for format in ["--format text", "--format json", "--format github"] {
        let folder = game(SETTINGS);
        let first = check(&folder, format);
        assert_eq!(first.status, 1, "{first:?}");
        assert_eq!(check(&folder, format), first);
        mark_kept(&folder);
        let all_kept = check(&folder, format).stdout.matches("Kept").count();
        folder.write("maps/a.tmj", map("Ground", 16, &ROOM[1..]));
        let second = check(&folder, format);
        assert!(all_kept > 0 && second.stdout.matches("Kept").count() == all_kept / 2, "{second:?}");
        assert_eq!(second.stdout.replace("Kept s", "S"), check(&folder, &format!("{format} --no-cache")).stdout);
    }
}

#[test]
fn whatever_bears_on_a_verdict_has_the_level_checked_again() {
    type Change = fn(&Folder);
    let changes: [(Change, &str); 8] = [
        (|folder| folder.replace("snagless.ron", "solver", "run_speed: 77.0, solver"), ""),
        (
            |folder| folder.replace("snagless.ron", "physics", "solid: \"layer=Ground; ladder: class=Rope\", physics"),
            "",
        ),
        (|folder| _ = folder.ok("check --accept known"), ""),
        // Of the same length, so that only reading it can tell.
        (|folder| folder.replace("maps/t.tsj", "\"height\":16", "\"height\":12"), ""),
        (|_| {}, "--hz 30"),
        (|_| {}, "--fail-on minor"),
        (|_| {}, "--details 0"),
        (|_| {}, "--spike 0.2"),
    ];
    for (index, (change, flags)) in changes.into_iter().enumerate() {
        let folder = game(&format!(r#"exclude: ["maps/b.tmj"], {SETTINGS}"#));
        folder.replace("maps/a.tmj", r#""name":"t","tilecount":4"#, r#""source":"t.tsj""#);
        let shape = r#"{"id":0,"objectgroup":{"objects":[{"id":1,"x":0,"y":0,"width":16,"height":16}]}}"#;
        let tileset = format!(r#"{{"name":"t","tilecount":4,"tilewidth":16,"tileheight":16,"tiles":[{shape}]}}"#);
        folder.write("maps/t.tsj", tileset);
        assert!(check(&folder, "").stdout.contains("Snags on"));
        mark_kept(&folder);
        assert!(check(&folder, "").stdout.contains("Kept"));
        change(&folder);
        let ran = check(&folder, flags);
        assert!(ran.status != 2, "change {index}: {ran:?}");
        assert_eq!(ran, check(&folder, &format!("{flags} --no-cache")), "change {index}");
    }
}

#[test]
fn a_damaged_or_unusable_cache_changes_nothing() {
    let folder = game(SETTINGS);
    let first = check(&folder, "");
    let kept = folder.path(".kept/checked-levels");
    kept.read_dir().unwrap().for_each(|file| std::fs::write(file.unwrap().path(), "[1,{").unwrap());
    assert_eq!(check(&folder, ""), first);
    std::fs::remove_dir_all(&kept).unwrap();
    std::fs::write(&kept, "not a folder").unwrap();
    assert_eq!(check(&folder, ""), first);
}
