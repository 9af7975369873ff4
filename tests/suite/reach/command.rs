use std::process::Command;

use serde_json::json;

use super::{PIT, course, events, run};
use crate::common::engines::with;
use crate::formats::Folder;
use crate::support::repo;

fn with_pit() -> Folder {
    let folder = Folder::new();
    folder.write("pit.json", course(&PIT).to_string());
    folder
}

#[test]
fn every_sample_is_proved_finishable_with_all_its_pickups() {
    let folder = Folder::copy_of(&repo("maps"));
    // Its rooms are finished together, in `editor::hollow`.
    std::fs::remove_dir_all(folder.path("hollow")).unwrap();
    let ran = run(&folder, "reach . --format json");
    assert_eq!(ran.status, 0, "{}", run(&folder, "reach .").stdout);
    let levels = ran.json()["levels"].as_array().unwrap().clone();
    assert_eq!(levels.len(), folder.names().len());
    for level in levels {
        let targets = level["targets"].as_array().unwrap();
        assert_eq!(targets[0]["kind"], "goal");
        for target in targets {
            // Nothing but the keys, as the level itself must give the rest.
            let route = json!({ "keys": target["route"]["keys"], "steps": target["route"]["steps"] });
            let events = events(&folder, &route, level["file"].as_str().unwrap());
            let events = events.as_array().unwrap();
            assert!(events.last() == Some(&target["kind"]) && !events.contains(&json!("hurt")), "{target}");
        }
    }
}

#[test]
fn its_json_has_the_fixed_names_and_a_trap_with_no_way_out_fails() {
    let folder = with_pit();
    let ran = run(&folder, "reach pit.json --format json");
    let report = ran.json();
    assert_eq!((ran.status, &report["format"], &report["version"]), (1, &json!("snagless-reach"), &json!(1)));
    let level = &report["levels"][0];
    assert_eq!((&level["file"], &level["level"]), (&json!("pit.json"), &json!(null)));
    let goal = &level["targets"][0];
    assert_eq!(
        [&goal["name"], &goal["kind"], &goal["at"], &goal["reached"]],
        [&json!("goal"), &json!("goal"), &json!([168.0, 72.0]), &json!(true)]
    );
    assert_eq!(goal["seconds"], goal["route"]["steps"].as_f64().unwrap() / 60.0);
    assert_eq!(events(&folder, &goal["route"], "pit.json"), json!(["goal"]));
    let floor = json!({ "x": 64.0, "y": 128.0, "w": 48.0 });
    assert!(level["ground"].as_array().unwrap().contains(&floor));
    assert_eq!((&level["traps"][0]["ground"], &level["traps"][0]["way_out"]), (&json!([floor]), &json!("none")));
    let mut rows = PIT;
    rows[7] = "####..^#####";
    folder.write("pit.json", course(&rows).to_string());
    let ran = run(&folder, "reach pit.json");
    assert!(ran.status == 0 && ran.stdout.contains("only death") && ran.stdout.contains("0.25 px"), "{ran:?}");
}

#[test]
fn a_missed_goal_has_its_closest_approach_and_a_change_that_is_proved() {
    let folder = with_pit();
    let ran = run(&folder, "reach pit.json --jump-speed 100 --format json");
    let goal = &ran.json()["levels"][0]["targets"][0];
    assert_eq!((ran.status, &goal["reached"], goal.get("route")), (1, &json!(false), None));
    assert_eq!(events(&folder, &goal["nearest"]["route"], "pit.json"), json!([]));
    let change = &goal["nearest"]["change"];
    assert_eq!(events(&folder, &change["route"], "pit.json"), json!(["goal"]));
    assert_eq!(change["route"]["player"][change["setting"].as_str().unwrap()], change["value"]);
    let annotations = run(&folder, "reach pit.json --jump-speed 100 --format github").stdout;
    assert!(
        annotations.starts_with("::error file=pit.json,title=not reached::The goal at tile (10, 4) is not reached: ")
    );
}

#[test]
fn a_solver_that_cannot_be_cloned_says_which_one_the_route_holds_in() {
    let folder = with_pit();
    let level = &run(&folder, "reach pit.json --solver box2d --geometry outline --format json").json()["levels"][0];
    let goal = &level["targets"][0];
    assert_eq!([&level["searched_with"], &goal["holds_in"], &goal["route"]["solver"]], ["swept", "box2d", "box2d"]);
    assert_eq!(events(&folder, &goal["route"], "pit.json"), json!(["goal"]));
}

/// A floor with a `Door` at its end, and a `Star` out of reach. `start` is the class of the object at its beginning.
fn tiled(start: &str) -> String {
    let object = |id: u32, class: &str, [x, y]: [u32; 2]| json!({ "id": id, "type": class, "x": x, "y": y, "width": 16, "height": 16 });
    let objects = [object(1, start, [16, 128]), object(2, "Door", [128, 128]), object(3, "Star", [64, 0])];
    let layers = json!([
        { "type": "tilelayer", "name": "Collision", "width": 10, "height": 10, "data": ([vec![0; 90], vec![1; 10]].concat()) },
        { "type": "objectgroup", "name": "Things", "objects": objects },
    ]);
    let tilesets =
        json!([{ "firstgid": 1, "name": "t", "tilewidth": 16, "tileheight": 16, "tilecount": 1, "columns": 1 }]);
    json!({ "orientation": "orthogonal", "width": 10, "height": 10, "tilewidth": 16, "tileheight": 16, "layers": layers, "tilesets": tilesets }).to_string()
}

#[test]
fn targets_can_be_named_and_a_level_needs_a_start() {
    let folder = Folder::new();
    folder.write("a.tmj", tiled("Player"));
    folder.write("b.tmj", tiled("Lamp"));
    let ran = run(&folder, "reach a.tmj");
    assert!(ran.status == 0 && ran.stdout.contains("It has no goal"), "{ran:?}");
    assert_eq!(run(&folder, "reach a.tmj --goal door").status, 0);
    assert!(run(&folder, "reach a.tmj --goal 2").stdout.contains("Can be finished"));
    let ran = run(&folder, "reach a.tmj --goal Door --pickup Star");
    assert!(ran.status == 1 && ran.stdout.contains("The pickup \"Star\" at tile (4, 0) is not reached"), "{ran:?}");
    let ran = run(&folder, "reach a.tmj --goal Dor");
    assert!(ran.status == 2 && ran.stderr.contains("\"Dor\""), "{ran:?}");
    let ran = run(&folder, "reach b.tmj --goal Door");
    assert!(ran.status == 2 && ran.stderr.contains("b.tmj: it has no start"), "{ran:?}");
    assert_eq!(run(&folder, "reach b.tmj --goal Door --start 24,144").status, 0);
    let ran = run(&folder, "reach . --goal Door --format json");
    assert_eq!(
        (ran.status, ran.json()["failed"].as_array().unwrap().len(), ran.json()["levels"].as_array().unwrap().len()),
        (2, 1, 1)
    );
}

#[test]
fn a_trap_can_be_accepted_beside_the_checks_findings_but_an_unfinishable_level_cannot() {
    let folder = Folder::new();
    let level = |rows: &[&str]| with(&course(rows), json!({ "solver": "push-x" })).to_string();
    folder.write("snagless.ron", "(format: \"snagless-game\", version: 1)");
    folder.write("seams.json", level(&PIT));
    assert_eq!(run(&folder, "check --accept seams").status, 0);
    folder.write("pit.json", course(&PIT).to_string());
    assert_eq!(run(&folder, "reach pit.json").status, 1);
    assert_eq!(run(&folder, "reach pit.json --accept meant").status, 0);
    let accepted = folder.text("snagless.ron");
    assert!(accepted.contains("\"trap\"") && accepted.contains("\"seams\""));
    assert_eq!([run(&folder, "reach pit.json").status, run(&folder, "check --accept again").status], [0, 0]);
    assert_eq!(folder.text("snagless.ron"), accepted);

    let wider = PIT.map(|row| row.replace("####...#####", "###....#####"));
    folder.write("pit.json", course(&wider.each_ref().map(String::as_str)).to_string());
    assert_eq!(run(&folder, "reach pit.json").status, 1);
    let ran = run(&folder, "reach pit.json --jump-speed 50 --accept never");
    assert!(ran.status == 1 && !folder.text("snagless.ron").contains("never"), "{ran:?}");
}

#[test]
fn the_result_does_not_depend_on_the_number_of_threads() {
    let with_threads = |threads: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_snagless"));
        command.arg("reach").arg(repo("maps/ridge.ron")).args("--jump-speed 250 --details 3 --format json".split(' '));
        String::from_utf8(command.env("RAYON_NUM_THREADS", threads).output().unwrap().stdout).unwrap()
    };
    let alone = with_threads("1");
    assert!(alone.matches("\"nearest\"").count() > 1 && alone == with_threads("5"));
}

#[test]
fn findings_on_the_way_come_first_and_those_out_of_reach_last() {
    let rows = [
        "################",
        "#..............#",
        "#.....####.....#",
        "#..............#",
        "#..............#",
        "#..............#",
        "#..............#",
        "#..............#",
        "#..............#",
        "#.............G#",
        "################",
    ];
    let folder = Folder::new();
    folder.write("room.json", with(&course(&rows), json!({ "solver": "least-penetration" })).to_string());
    let report = run(&folder, "check room.json --format json --details 0").json();
    let findings = report["findings"].as_array().unwrap();
    let snags: Vec<_> = findings.iter().filter(|it| it["kind"] == "snag" && it["severity"] == "fault").collect();
    let [first, .., last] = snags[..] else { panic!("{report}") };
    assert_eq!(
        (&first["reach"], &first["at"][1], &last["reach"]),
        (&json!("on-route"), &json!(160.0), &json!("out-of-reach"))
    );
    assert!(first["message"].as_str().unwrap().contains("on the way to the goal"));
    assert!(last["message"].as_str().unwrap().contains("No way was found"));
    assert!(findings.iter().filter(|it| it["kind"] == "sticky-wall").all(|it| it["reach"] != "unknown"));
}

#[test]
fn render_draws_the_trap_and_the_route() {
    let folder = with_pit();
    let picture = |overlays: &str| {
        assert_eq!(run(&folder, &format!("render pit.json -o a.png --scale 4 --overlays {overlays}")).status, 0);
        image::open(folder.path("a.png")).unwrap().into_rgb8()
    };
    let [bare, drawn] = ["none", "reach"].map(picture);
    let differs = |[x, y]: [u32; 2]| bare.get_pixel(4 * x, 4 * y) != drawn.get_pixel(4 * x, 4 * y);
    assert_eq!([[70, 124], [28, 73], [150, 30]].map(differs), [true, true, false]);
}

#[test]
fn a_level_with_no_goal_is_not_counted_as_unfinishable_and_a_guessed_solver_is_said() {
    let folder = crate::formats::Folder::new();
    for name in ["a.csv", "b.csv"] {
        folder.write(name, "0,0,0,0\n0,0,0,0\n1,1,1,1\n");
    }
    let said = folder.ok("reach . --start 16,8").stdout;
    assert!(said.contains("2 levels searched, with no goal") && said.contains("The solver is a guess"), "{said}");
    assert!(!folder.ok("reach . --start 16,8 --preset swept").stdout.contains("The solver is a guess"));
    folder.write("c.ron", std::fs::read(repo("maps/meadow.ron")).unwrap());
    let said = folder.run("reach . --start 16,8 --details 0").stdout;
    assert!(said.contains("1 of 1 level can be finished, leaving out 2 with no goal"), "{said}");
}
