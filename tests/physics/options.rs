//! An option is declared once, and flags, files and the manual follow.

use serde_json::json;
use snagless::Run;
use snagless::sim::preset::Preset;
use snagless::sim::{Physics, Scenario};
use snagless::solver::{Cost, Memory, OptionValue, Options, Pose, Shapes, Solver, SolverOption, SolverOptions};

use crate::common::{named, repo};

/// A value in its range that is not its default.
fn other_value(option: &SolverOption) -> OptionValue {
    match option.default {
        OptionValue::Number(_) => OptionValue::Number(*option.range.end()),
        OptionValue::Switch(on) => OptionValue::Switch(!on),
        OptionValue::Word(_) => OptionValue::Word(option.words[1]),
        OptionValue::Cell(_) => OptionValue::Cell([*option.range.start() as i32, *option.range.end() as i32]),
    }
}

#[test]
fn each_is_set_from_text_and_kept_by_a_level_and_a_run_in_both_formats() {
    for solver in Solver::all() {
        for option in solver.options {
            let value = other_value(option);
            let mut physics = Physics { solver, ..Physics::default() };
            physics
                .options
                .set_text(solver, &option.name.to_uppercase().replace('_', "-"), &value.to_string())
                .unwrap();
            assert_eq!(physics.options.get(option), value);
            assert!(physics.to_string().ends_with(&format!("({} {value})", option.name)), "{physics}");
            assert_eq!(ron::from_str(&ron::to_string(&physics).unwrap()), Ok(physics));

            // Only a run that may meet a platform carries the options for them.
            let mut run = Run::new(&physics, Pose::default(), Vec::new(), 3);
            run.first_step = option.is_for_platforms.then_some(0);
            assert_eq!(json!(run)[option.name], json!(value));
            assert_eq!(serde_json::from_value::<Run>(json!(run)).unwrap(), run);
            assert_eq!(ron::from_str(&ron::to_string(&run).unwrap()), Ok(run));
        }
    }
}

#[test]
fn a_level_that_changes_no_newer_option_is_written_as_version_1_was() {
    let version_1 = "(tile_bias:16.0,overlap_bias:4.0,force_x:false,origin:0.0,friction:0.0,ccd:true,\
        lock_rotation:true,pixels_per_metre:16.0,offset:0.16,autostep:0.0,snap:0.0)";
    assert_eq!(ron::to_string(&SolverOptions::default()).unwrap(), version_1);
}

#[test]
fn no_option_shares_its_name_with_a_field_of_a_scenario() {
    let unknown = serde_json::from_value::<Scenario>(json!({ "?": 1 })).unwrap_err().to_string();
    for option in SolverOptions::declared() {
        assert_eq!(unknown.matches(&format!("`{}`", option.name)).count(), 1, "{unknown}");
    }
}

#[test]
fn a_mistake_in_an_option_is_named() {
    let set =
        |solver, name, text| SolverOptions::default().set_text(named(solver), name, text).unwrap_err().to_string();
    assert_eq!(set("swept", "ccd", "true"), r#"swept has no settings, so no "ccd""#);
    assert!(set("arcade", "ccd", "true").ends_with("it has tile_bias, overlap_bias, force_x, origin"));
    assert_eq!(set("box2d", "ccd", "2"), r#"ccd must be true or false, not "2""#);
    assert_eq!(set("box2d", "friction", "nan"), "friction is NaN, but must be from 0 to 100");

    let in_level = |text| ron::from_str::<SolverOptions>(text).unwrap_err().to_string();
    assert!(in_level("(frition: 1)").contains("frition") && in_level("(ccd: true, ccd: false)").contains("ccd"));
    let in_scenario = |text| serde_json::from_str::<Scenario>(text).unwrap_err().to_string();
    assert!(in_scenario(r#"{"ccd": 1}"#).contains("expected a boolean"));
    assert!(in_scenario(r#"{"hz": 1, "hz": 2}"#).starts_with("duplicate field `hz`"));
    assert!(in_scenario(r#"{"steps": 1}"#).starts_with("missing field `body`"));
}

fn table(head: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    format!("| {} |\n|{}\n{}", head.join(" | "), "---|".repeat(head.len()), rows.map(line).collect::<String>())
}

fn code(names: impl Iterator<Item = impl std::fmt::Display>) -> String {
    names.map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}

fn solver_row(solver: Solver) -> Vec<String> {
    let shapes = match solver.shapes {
        Shapes::BoxesAndCircles => "Box, circle",
        Shapes::NoBevels => "Box, circle, capsule",
        Shapes::Any => "Any",
    };
    let memory = match solver.memory {
        Memory::None => "Nothing",
        Memory::Remainder => "Part of a pixel",
        Memory::Contacts => "Its contacts",
    };
    let cost = if solver.cost == Cost::Light { "Light" } else { "Heavy" };
    [&format!("`{solver}`"), solver.summary, shapes, memory, cost].map(String::from).into()
}

fn option_row(option: &&SolverOption) -> Vec<String> {
    let values = match option.default {
        OptionValue::Switch(_) => "true or false".into(),
        OptionValue::Word(_) => option.words.join(" or "),
        OptionValue::Cell(_) => "x,y".into(),
        OptionValue::Number(_) => {
            format!("{} to {}{}", option.range.start(), option.range.end(), if option.whole { ", whole" } else { "" })
        }
    };
    let readers = code(Solver::all().filter(|solver| solver.reads(option)));
    vec![format!("`{}`", option.name), readers, option.default.to_string(), values, option.about.into()]
}

fn preset_row(preset: &Preset) -> Vec<String> {
    let options = code(preset.options.iter().map(|(option, value)| format!("{}={value}", option.name)));
    let [id, solver, geometry] =
        [preset.id, preset.solver.name, preset.geometry.name()].map(|name| format!("`{name}`"));
    vec![id, solver, geometry, options, preset.summary.into()]
}

/// With `SNAGLESS_WRITE_DOCS` set, it writes the tables instead.
#[test]
fn the_manuals_tables_are_those_that_the_solvers_declare() {
    let tables = [
        table(&["Solver", "How it moves a body", "Shapes", "Remembers", "Cost"], Solver::all().map(solver_row)),
        table(&["Option", "Solvers", "Default", "Values", "Meaning"], SolverOptions::declared().iter().map(option_row)),
        table(&["Preset", "Solver", "Geometry", "Options", "What it models"], Preset::all().map(preset_row)),
    ];
    let path = repo("docs/solvers.md");
    let page = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let mut tables = tables.iter().map(|table| table.trim_end());
    let current = |block| if str::starts_with(block, '|') { tables.next().unwrap() } else { block };
    let wanted = page.trim_end().split("\n\n").map(current).collect::<Vec<_>>().join("\n\n") + "\n";
    assert_eq!(tables.next(), None, "docs/solvers.md has lost a table");
    if std::env::var_os("SNAGLESS_WRITE_DOCS").is_some() {
        return std::fs::write(path, wanted).unwrap();
    }
    assert_eq!(page, wanted, "run this test with SNAGLESS_WRITE_DOCS=1");
}
