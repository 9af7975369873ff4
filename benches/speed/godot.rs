//! `godot` beside real Godot's `move_and_slide`, on one level and at the same velocities.

use std::hint::black_box;
use std::io::Write;
use std::process::{Command, Stdio};

use cpu_time::ThreadTime;
use glam::DVec2;
use serde_json::{Value, json};
use snagless::sim::{Physics, Run, Runner, Scenario};
use snagless::solver::{Contacts, Drive, Simulator, step};

const STEPS: usize = 6000;

/// Turns that the two take, of five plays each. The fastest play counts, as the one that was least disturbed.
const ROUNDS: usize = 3;

pub fn run() {
    for quadrant in [16, 1] {
        for (shape, width) in [("box", 12), ("capsule", 10), ("circle", 14)] {
            let mut level = level(quadrant, shape, width);
            let scenario: Scenario = serde_json::from_value(level.clone()).expect("it is a scenario");
            let run = scenario.run(&Physics::default()).expect("it is valid");
            let simulator = run.simulator(&scenario.terrain().ok().flatten().expect("it has a level"));
            let played = Runner::new(&simulator, &run).expect("godot moves this body");
            let velocities: Vec<_> = played.map(|step| step.from.velocity).collect();
            level["velocities"] = json!(velocities);

            let round = |_| (real_godot(&level), fastest((0..5).map(|_| seconds(&simulator, &run, &velocities))));
            let (theirs, ours): (Vec<_>, Vec<_>) = (0..ROUNDS).map(round).unzip();
            let theirs = theirs.into_iter().collect::<Option<Vec<_>>>().map(fastest);
            let ours = fastest(ours);
            let each = |seconds: f64| seconds * 1e6 / STEPS as f64;
            let against = theirs.map_or("Godot did not run; set GODOT".into(), |theirs| {
                format!("Godot {:.1} µs, {:.1} times as fast (target 10)", each(theirs), theirs / ours)
            });
            println!("{shape}, quadrant size {quadrant}: {:.2} µs a step, {against}", each(ours));
        }
    }
}

/// A walled room of hills and one-ways, in which a body runs to and fro and jumps every second and a half.
fn level(quadrant: u32, shape: &str, width: u32) -> Value {
    let walled = |pattern: &str| format!("#{}#", pattern.repeat(6));
    let inside = ["", "", "", "", "", "..----", "", "........./##\\", "......../####\\"];
    let mut rows: Vec<_> = inside.iter().map(|row| walled(&format!("{row:.<16}"))).collect();
    rows.extend(vec![walled(&"#".repeat(16)); 3]);
    let runs = (0..STEPS)
        .step_by(1000)
        .map(|from| json!({ "from": from, "to": from + 1000, "vx": if from % 2000 == 0 { 120 } else { -120 } }));
    let jumps = (0..STEPS).step_by(90).map(|from| json!({ "from": from, "to": from + 1, "vy": -300 }));
    json!({
        "rows": rows, "tile": [16, 16], "solver": "godot", "geometry": "tiles", "physics_quadrant_size": quadrant,
        "body": { "shape": shape, "x": 20, "y": 100, "w": width, "h": 14 }, "gravity": 980, "hz": 60, "steps": STEPS,
        "hold": Vec::from_iter(runs.chain(jumps)),
    })
}

fn seconds(simulator: &Simulator, run: &Run, velocities: &[DVec2]) -> f64 {
    let mut body = simulator.spawn(run.spec, run.start).expect("godot moves this body");
    let mut contacts = Contacts::default();
    let physics = run.physics(&Physics::default());
    let began = ThreadTime::now();
    for (index, &velocity) in velocities.iter().enumerate() {
        let drive = Drive::Velocity { velocity, one_ways: true };
        black_box(step(simulator, &mut body, physics.intent(index, drive), &mut contacts));
    }
    began.elapsed().as_secs_f64()
}

/// The fastest of five plays, less the time that the script takes without `move_and_slide`.
fn real_godot(level: &Value) -> Option<f64> {
    let mut python = Command::new("python3");
    python.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/godot/bench.py"));
    let mut child = python.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().ok()?;
    writeln!(child.stdin.take()?, "{level}").ok()?;
    let mut answer: Value = serde_json::from_slice(&child.wait_with_output().ok()?.stdout).ok()?;
    serde_json::from_value::<Vec<f64>>(answer["seconds"].take()).ok().map(fastest)
}

fn fastest(seconds: impl IntoIterator<Item = f64>) -> f64 {
    seconds.into_iter().fold(f64::INFINITY, f64::min)
}
