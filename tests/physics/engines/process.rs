//! Engines in other processes. The ones that misbehave are shell scripts.

#![cfg(unix)]

use std::time::Duration;

use serde_json::json;
use snagless::check::process::ProcessEngine;
use snagless::{Engine, Run};

use crate::common::engines::{floor_run, map_of, with};

fn ask(command: &str) -> Result<Vec<[f64; 4]>, String> {
    let scenario = with(&floor_run(0.0), json!({ "steps": 2 }));
    let map = map_of(&scenario);
    let run = serde_json::from_value::<Run>(scenario).unwrap();
    let patience = Duration::from_secs(if command.contains("sleep") { 1 } else { 60 });
    let mut engine = ProcessEngine::new(command).with_patience(patience);
    engine.run(&map, &run).map(|trace| trace.rows().to_vec()).map_err(|error| error.to_string())
}

fn answering(line: &str) -> String {
    format!("read map; read run; printf '%s\\n' '{line}'")
}

#[test]
fn it_is_sent_the_map_and_then_each_run() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("input");
    let answer = r#"printf '\r\n{"trace": [[1, 2, 3, 4], [5, 6, 7, 8, "extra"]]}\r\n'"#;
    let rows = ask(&format!("head -n 2 > '{}'; {answer}", log.display()));
    assert_eq!(rows, Ok(vec![[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]]));
    let sent: Vec<serde_json::Value> =
        std::fs::read_to_string(log).unwrap().lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!((&sent[0]["protocol"], &sent[0]["map"]["format"]), (&json!(1), &json!("snagless-collision")));
    assert_eq!((&sent[1]["steps"], &sent[1]["body"]["w"]), (&json!(2), &json!(12.0)));
}

#[test]
fn each_way_of_failing_is_named_with_the_last_output() {
    for (command, expected) in [
        ("echo 'no physics today' >&2; exit 3".into(), ["exit status: 3", "last output: no physics today"]),
        ("snagless-has-no-such-engine".into(), ["exit status: 127", "not found"]),
        ("echo loading >&2; sleep 60".into(), ["no answer to run 1", "last output: loading"]),
        ("yes hello".into(), ["not JSON", "its answer: hello"]),
        (answering("[]"), [r#"no "trace""#, "its answer: []"]),
        (answering(r#"{"trace": [[1, 2, 3, 4]]}"#), ["1 rows for its 2 steps", "run 1"]),
        (answering(r#"{"trace": [[1, 2, 3, 4], [null, 2, 3, 4]]}"#), ["row 1", "four finite numbers"]),
        (answering(r#"{"trace": [[1, 2, 3, 4], [1, 2, 3, 4]], "angles": [0]}"#), ["no angle", "row 1"]),
    ] {
        let error = ask(&command).unwrap_err();
        let message = error.replace(&command, "");
        assert!(expected.iter().all(|part| message.contains(part)), "{error}");
    }
}

#[test]
fn nothing_that_an_engine_started_outlives_it() {
    let folder = tempfile::tempdir().unwrap();
    for (name, ending) in [("hangs", "sleep 60".into()), ("answers", answering(r#"{"trace": [[0,0,0,0], [0,0,0,0]]}"#))]
    {
        // Reading a named pipe ends only when no process has it open for writing.
        let pipe = folder.path().join(name);
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let command =
            format!("exec 3> '{}'; trap '' TERM HUP; (sleep 60; echo survived >&3) & {ending}", pipe.display());
        let reader = std::thread::spawn(move || std::fs::read_to_string(pipe).unwrap());
        assert_eq!(ask(&command).is_ok(), name == "answers");
        assert_eq!(reader.join().unwrap(), "");
    }
}
