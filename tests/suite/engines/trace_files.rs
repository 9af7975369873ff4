//! `snagless diagnose` on files as spreadsheets and loggers save them.

use serde_json::json;
use snagless::format::recorded::is_trace;

use crate::support::{Ran, repo, snagless};

/// Walks left and snags at the seam at x = 96 in row 4.
const XS: [&str; 7] = ["103.9", "101.9", "99.9", "97.9", "96", "94", "92"];

fn diagnose(name: &str, text: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    let level = repo("tests/scenarios/textbook/01-floor-left-snags.json");
    snagless(folder.path(), ["diagnose", level.to_str().unwrap(), name, "--format", "json"])
}

fn table(header: &str, row: impl Fn(&str) -> String) -> String {
    header.to_owned() + &XS.map(row).concat()
}

#[test]
fn every_spelling_of_a_trace_gives_the_same_fault() {
    let comma = |x: &str| x.replace('.', ",");
    for (name, text) in [
        ("plain.csv", table("x,y\n", |x| format!("{x},2\n"))),
        ("windows.csv", table("\u{feff}X,Y\r\n", |x| format!("{x},2\r\n,\r\n\r\n"))),
        ("german.csv", table("sep=;\nx;y\n", |x| format!("{};2,0\n", comma(x)))),
        ("quoted.csv", table("\"x\",\"y\"\n", |x| format!("\"{}\",\"2\"\n", comma(x)))),
        ("titled.csv", table("Run 7, \"cave\n\nstate,Position.Y,time,Pos X (px)\n", |x| format!("idle,2,noon,{x}\n"))),
        ("errors.csv", table("t,x,y\n# a remark, with a comma\n", |x| format!("#N/A,{x},2\n"))),
        ("tabs.txt", table("y\tx\n", |x| format!(" 2\t{x} \n"))),
        ("lines.jsonl", table("Godot Engine\n", |x| format!("{{\"X\": {x}, \"y\": \"2\", \"state\": null}}\n\n"))),
    ] {
        let ran = diagnose(name, &text);
        assert_eq!(ran.status, 1, "{name}: {ran:?}");
        let expected = json!([{
            "kind": "snag", "cause": "buried-face", "step": 4, "at": [96.0, 16.0], "certainty": "likely",
            "evidence": "a step was cut short at a seam or corner",
        }]);
        assert_eq!(ran.json()["faults"], expected, "{name}");
    }
}

#[test]
fn a_bad_trace_gets_its_file_place_and_cause() {
    for (text, expected) in [
        ("", "empty"),
        ("1,2\n3,4\n", "no line names the columns"),
        ("x,y\n", "at least two rows"),
        ("x,y,X\n1,2,3\n", "line 1, column 3: two columns"),
        ("title\nx,y\n1,2\n\n3,two\n", "line 5, column 2: y is \"two\", which is not a number"),
        ("x,y\n1,2\n3\n", "line 3, column 2: y is missing"),
        ("x,y\n1,2\nNaN,2\n", "line 3, column 1: x is NaN"),
        ("x,y\n103,9,2,0\n", "line 2, column 3: 4 values under 2 names; with decimal commas"),
        ("x;y\n1,5;2\n1.024;2\n", "line 3, column 1: x is \"1.024\", but earlier numbers have the other decimal mark"),
        (
            "{\"x\": 1, \"y\": 2}\n{\"x\": 1,\n{\"x\": 1, \"y\": 2}",
            "line 2, column 8: a row must be one whole JSON object",
        ),
    ] {
        let ran = diagnose("bad.csv", text);
        assert_eq!(ran.status, 2, "{text}");
        assert!(ran.stderr.contains("bad.csv") && ran.stderr.contains(expected), "{}", ran.stderr);
    }
}

#[test]
fn a_clean_trace_exits_with_0_and_its_times_are_checked() {
    let ran = diagnose("slow.csv", "t,x,y\n0,20,2\n33.3,22,2\n66.7,24,2\n100,26,2\n400,30,2\n");
    assert_eq!((ran.status, &ran.json()["faults"]), (0, &json!([])));
    assert!(ran.stdout.contains("--hz 30") && ran.stdout.contains("gaps"), "{ran:?}");
}

#[test]
fn a_grid_of_tiles_is_not_taken_for_a_trace() {
    let folder = tempfile::tempdir().unwrap();
    for (text, expected) in [("0,0,1\n1,1,1\n", false), ("log\nT;X;Y\n0;1;2\n", true)] {
        std::fs::write(folder.path().join("dropped.csv"), text).unwrap();
        assert_eq!(is_trace(&folder.path().join("dropped.csv")), expected);
    }
}

#[test]
fn a_log_that_is_described_wrongly_gets_the_flags_that_would_fit() {
    let ran = diagnose("feet.csv", &table("x,y\n", |x| format!("{x},16\n")));
    assert!(ran.status == 2 && ran.stderr.trim_end().ends_with("it fits with --anchor feet"), "{ran:?}");
    let ran = diagnose("far.csv", &table("x,y\n", |x| format!("{x},777777\n")));
    assert!(ran.stderr.contains("check --body (now 12x14), --anchor, --scale and --y-up"), "{ran:?}");

    let timed = XS.iter().zip(0..).map(|(x, row)| format!("{},{x},2\n", f64::from(row) / 30.0));
    let ran = diagnose("slow.csv", &("t,x,y\n".to_owned() + &timed.collect::<String>()));
    assert!(ran.stdout.contains("its times suggest --hz 30, but it was judged at 60"), "{ran:?}");
}
