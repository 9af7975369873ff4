//! `diagnose` on logs as games write them.

use std::path::PathBuf;

use serde_json::Value;

use crate::support::{Ran, repo, snagless};

type Found = (String, u64, [f64; 2]);

fn logs() -> PathBuf {
    repo("tests/cases/verdicts/logs")
}

fn diagnose(line: &str) -> Ran {
    snagless(&logs(), ["diagnose"].into_iter().chain(line.split_whitespace()).chain(["--format", "json"]))
}

fn found(ran: &Ran) -> Vec<Found> {
    let fault = |fault: &Value| {
        let at = [0, 1].map(|axis| fault["at"][axis].as_f64().unwrap());
        (fault["kind"].as_str().unwrap().into(), fault["step"].as_u64().unwrap(), at)
    };
    ran.json()["faults"].as_array().unwrap().iter().map(fault).collect()
}

/// The same log, with each line changed, on a level of that folder.
fn rewritten(level: &str, log: &str, flags: &str, line: impl Fn(usize, &str) -> String) -> Ran {
    let text = std::fs::read_to_string(logs().join(log)).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.log");
    std::fs::write(&path, text.lines().enumerate().map(|(index, text)| line(index, text) + "\n").collect::<String>())
        .unwrap();
    diagnose(&format!("{level} {} {flags}", path.display()))
}

#[test]
fn a_body_that_hangs_on_a_corner_while_its_speed_grows() {
    let faults = found(&diagnose("ledge.csv hangs-on-corner.csv"));
    assert!(!faults.is_empty() && faults.iter().all(|fault| fault.2 == [48.0, 64.0]), "{faults:?}");
}

#[test]
fn a_body_that_stays_sunk_in_the_floor_is_embedded() {
    let (kind, row, _) = &found(&diagnose("step-down.csv sunk-in-floor.csv"))[0];
    assert_eq!((kind.as_str(), *row), ("embedded", 18));
}

#[test]
fn whole_pixels_show_each_step_that_is_cut_short_at_a_seam() {
    let faults = found(&diagnose("corridor.csv whole-pixels.csv --gravity 3600"));
    assert!(faults.len() == 15 && faults.iter().all(|fault| fault.0 == "snag"), "{faults:?}");
    assert_eq!(faults[..3].iter().map(|fault| fault.1).collect::<Vec<_>>(), [13, 27, 36]);
}

#[test]
fn a_rise_that_is_pushed_back_or_stopped_dead_at_a_seam() {
    assert_eq!(found(&diagnose("shaft.csv pushed-back.csv")), [("sticky-wall".into(), 8, [96.0, 80.0])]);
    assert_eq!(found(&diagnose("shaft.csv stopped-dead.csv")), [("sticky-wall".into(), 18, [96.0, 48.0])]);
}

#[test]
fn what_a_console_adds_is_skipped_with_a_note() {
    let plain = found(&diagnose("shaft.csv plain.jsonl"));
    assert_eq!(plain, [("sticky-wall".into(), 6, [96.0, 80.0])]);
    let mut all: Vec<_> =
        ["cut-off.jsonl", "prefixed.log", "chatter.log"].map(|log| diagnose(&format!("shaft.csv {log}"))).into();
    let consoles: [fn(usize, &str) -> String; 4] = [
        |index, row| format!("[12:00:{index:02}.5] INFO {row}"),
        |index, row| if index == 4 { format!("{{\"event\": \"jump\"}}\r\n{row}\r") } else { format!("{row}\r") },
        |index, row| if index == 5 { format!("spawned {{\"x\": 20, \"y\": 3}}\n{row}") } else { row.into() },
        |_, row| format!("VM12:3 {}", row.replace('"', "")),
    ];
    all.extend(consoles.map(|console| rewritten("shaft.csv", "plain.jsonl", "", console)));
    for ran in all {
        assert!(found(&ran) == plain && ran.json()["notes"].to_string().contains("skipped"), "{ran:?}");
    }
}

#[test]
fn a_table_among_other_lines_reads_the_same() {
    let plain = found(&diagnose("shaft.csv pushed-back.csv"));
    let consoles: [fn(usize, &str) -> String; 3] = [
        |_, row| format!("main.js:7 {row}"),
        |index, row| if index == 0 { format!("Godot Engine v4.6\n\n{row}") } else { row.into() },
        |index, row| if index == 4 { format!("jump!\n{row}") } else { row.into() },
    ];
    for console in consoles {
        assert_eq!(found(&rewritten("shaft.csv", "pushed-back.csv", "", console)), plain);
    }
}

#[test]
fn a_damaged_row_in_the_middle_is_an_error_since_skipping_it_would_join_two_steps() {
    let ran =
        rewritten("shaft.csv", "plain.jsonl", "", |index, row| if index == 4 { row[..12].into() } else { row.into() });
    assert!(ran.status == 2 && ran.stderr.contains("line 5"), "{ran:?}");
}

#[test]
fn a_map_away_from_the_origin_asks_for_the_flag_and_then_reads_the_same() {
    let refused = diagnose("shaft.csv shifted.csv");
    assert!(
        refused.status == 2 && refused.stderr.contains("--origin") && !refused.stderr.contains("--scale 4"),
        "{refused:?}"
    );
    assert_eq!(found(&diagnose("shaft.csv shifted.csv --origin -56,-64")), found(&diagnose("shaft.csv plain.jsonl")));
}
