//! Real Godot, which the variable `GODOT` names: the adapter, and the manual's logging.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::engines::{floor_run, map_of, piped, rows, with};
use crate::support::{Ran, repo, snagless};

fn program() -> String {
    std::env::var("GODOT").expect("GODOT names the engine")
}

/// The JSON lines that a project's script prints.
pub(super) fn run_script(project: &Path, script: &str, input: &[Value]) -> Vec<Value> {
    let mut command = Command::new(program());
    command.args(["--headless", "--no-header", "--fixed-fps", "60", "-s", script, "--path"]).arg(project);
    piped(&mut command, input)
}

fn adapter() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(snagless(folder.path(), ["adapter", "godot", "-o", "."]).status, 0);
    folder
}

/// The answers to runs that share one level.
fn play(adapter: &TempDir, runs: &[Value]) -> Vec<Value> {
    let [rows, tile, geometry] = ["rows", "tile", "geometry"].map(|field| &runs[0][field]);
    let map = map_of(&with(&floor_run(0.0), json!({ "rows": rows, "tile": tile, "geometry": geometry })));
    run_script(adapter.path(), "adapter.gd", &[&[json!({ "protocol": 1, "map": map })], runs].concat())
}

fn check(rows: &[&str], flags: &str) -> Ran {
    let folder = adapter();
    std::fs::write(folder.path().join("level.txt"), rows.join("\n")).unwrap();
    let engine = format!("{:?} --headless --fixed-fps 60 --path . -s adapter.gd", program());
    let command = ["check", "level.txt", "--engine", &engine, "--fail-on", "minor", "--gravity", "980"];
    snagless(folder.path(), command.into_iter().chain(flags.split(' ')))
}

#[test]
#[ignore = "needs Godot"]
fn the_adapter_gives_every_recorded_trace_bit_for_bit_however_often_it_is_asked() {
    let adapter = adapter();
    let files: Vec<_> = std::fs::read_dir(repo("tests/scenarios/godot")).unwrap().flatten().collect();
    assert!(files.len() >= 37);
    let flags = |played: &Value| Vec::from_iter(played["trace"].as_array().unwrap().iter().map(|row| row[4].clone()));
    for file in files {
        let recorded: Value = serde_json::from_slice(&std::fs::read(file.path()).unwrap()).unwrap();
        let answers = play(&adapter, &[recorded.clone(), recorded.clone()]);
        assert_eq!(answers.len(), 2);
        for answer in answers {
            assert_eq!((rows(&answer), flags(&answer)), (rows(&recorded), flags(&recorded)), "{}", recorded["name"]);
        }
    }
}

#[test]
#[ignore = "needs Godot"]
fn the_check_finds_nothing_on_flat_floors_and_walls_at_godots_defaults() {
    let [solid, open] = ["#".repeat(24), format!("#{}#", ".".repeat(22))];
    let room = [vec![solid.as_str()], vec![open.as_str(); 18], vec![solid.as_str()]].concat();
    for body in ["--body 12x14", "--shape capsule --body 10x14", "--shape circle --body 14x14"] {
        for geometry in ["tiles", "merged"] {
            let ran = check(&room, &format!("{body} --geometry {geometry}"));
            assert!(ran.status == 0 && ran.stdout.contains("No findings. 4 stretches"), "{body} {geometry}: {ran:?}");
        }
    }
}

#[test]
#[ignore = "needs Godot"]
fn the_options_of_the_levels_solver_reach_godot() {
    let platform = ["........", "........", "........", "........", "--------"];
    let flags = "--preset godot --solid one-way:value=-";
    assert!(check(&platform, flags).stdout.contains("No findings"));
    assert!(check(&platform, &format!("{flags} --set safe_margin=1")).stdout.contains("(tunnel"));
}

#[test]
#[ignore = "needs Godot"]
fn any_rate_substeps_and_body_reach_godot() {
    let level = with(&floor_run(0.0), json!({ "steps": 30 }));
    let body = |more: Value| json!({ "body": with(&json!({ "x": 20, "y": 10, "w": 12, "h": 14 }), more) });
    let changes = [
        json!({ "hz": 33.3 }),
        json!({ "substeps": 3 }),
        body(json!({ "bevel": 2 })),
        body(json!({ "shape": "capsule", "w": 20 })),
    ];
    let runs = changes.map(|change| with(&level, change));
    let answers = play(&adapter(), &runs);
    assert_eq!(answers.len(), runs.len());
    for (run, answer) in runs.iter().zip(answers) {
        let [x, y, ..] = rows(&answer)[29];
        let due = 20.0 + 120.0 * 30.0 / run["hz"].as_f64().unwrap();
        assert!((x - due).abs() < 0.05 && (y - 18.0).abs() < 0.1, "{run} ends at {x}, {y}");
    }
}

#[test]
#[ignore = "needs Godot"]
fn the_users_settings_win_over_a_runs() {
    let adapter = adapter();
    let file = adapter.path().join("settings.gd");
    let all_on = std::fs::read_to_string(&file).unwrap().replace("# settings.", "settings.");
    std::fs::write(&file, all_on.replace("safe_margin = 0.08", "safe_margin = 2.0")).unwrap();
    let running = with(&floor_run(0.0), json!({ "safe_margin": 0.08 }));
    let [_, y, ..] = rows(&play(&adapter, &[running])[0])[119];
    assert!((16.0..16.5).contains(&y), "{y}");
}

#[test]
#[ignore = "needs Godot"]
fn the_manuals_logging_gives_a_trace_that_diagnose_reads() {
    let manual = std::fs::read_to_string(repo("docs/your-game.md")).unwrap().replace("\r\n", "\n");
    let (snippet, _) = manual.split_once("```gdscript\n").unwrap().1.split_once("```").unwrap();
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    // Only the place of the log is changed, so that the test leaves nothing in the user's own folder.
    write("player.gd", &format!("extends CharacterBody2D\n{}", snippet.replace("user://", "res://")));
    write("project.godot", "config_version=5\n");
    write("play.gd", include_str!("godot/log_a_player.gd"));
    let level = repo("examples/cliff/cliff.json");
    let level = level.to_str().unwrap();
    assert_eq!(snagless(folder.path(), ["export", level, "-o", "level.tscn"]).status, 0);
    let seen = run_script(folder.path(), "play.gd", &[]);

    // The editor's Stop button kills a game, so the rows must be in the file while it still runs.
    assert_eq!(seen, [json!({ "rows": 260 })]);
    let ran = snagless(folder.path(), ["diagnose", level, "trace.jsonl", "--anchor", "center"]);
    assert!(ran.status == 0 && ran.stdout.contains("0 faults"), "{ran:?}");
}

#[test]
fn the_binary_writes_every_file_of_each_adapter() {
    let folder = tempfile::tempdir().unwrap();
    for (engine, command, parts) in [
        ("godot", "--path godot-adapter -s adapter.gd", &[""][..]),
        ("avian", "--engine avian-adapter/target/debug/avian-adapter", &["", "src"]),
    ] {
        assert!(
            snagless(folder.path(), ["adapter", engine])
                .stdout
                .replace(std::path::MAIN_SEPARATOR, "/")
                .contains(command)
        );
        for part in parts {
            let files = std::fs::read_dir(repo("adapters").join(engine).join(part)).unwrap().flatten();
            for file in files.filter(|file| file.path().is_file()) {
                let name = file.file_name().to_string_lossy().replace("manifest", "Cargo");
                let written = folder.path().join(format!("{engine}-adapter")).join(part).join(name);
                assert_eq!(std::fs::read(written).unwrap(), std::fs::read(file.path()).unwrap());
            }
        }
    }
}
