//! `arcade` beside real Phaser on one scene.

use std::hint::black_box;
use std::process::Command;

use cpu_time::ThreadTime;
use glam::DVec2;
use snagless::collision::Interval;
use snagless::geometry::BodyShape;
use snagless::referee::Referee;
use snagless::sim::Physics;
use snagless::sim::preset::Preset;
use snagless::solver::{BodySpec, Contacts, Drive, Intent, Pose, Simulator, step};

use crate::arena::{BODIES, SIZE, start, terrain};
use crate::support::{SNAGLESS, command, costs, generated, median};

const DT: f64 = 1.0 / 60.0;

pub fn run() {
    let terrain = terrain();
    let phaser = phaser();
    for (label, preset) in [("layer", "phaser-layer"), ("static bodies", "phaser-group")] {
        let mut physics = Physics::default();
        preset.parse::<Preset>().expect("Phaser has presets").apply(&mut physics);
        let simulator = physics.simulator(&terrain);
        let line = phaser.lines().find_map(|line| line.split_once(&format!(", {label}: median ")));
        let theirs: Option<f64> = line.and_then(|(_, rest)| rest.split(' ').next()?.parse().ok());
        for (refereed, target) in [(false, 15), (true, 5)] {
            let ours = body_steps_a_second(&simulator, refereed);
            let against =
                theirs.map_or(String::new(), |theirs| format!(", {:.1} times Phaser (target {target})", ours / theirs));
            let referee = if refereed { " with the referee" } else { "" };
            println!("arcade, {label}{referee}: {ours:.0} body-steps per CPU-second{against}");
        }
        if preset == "phaser-layer" {
            whole_process(theirs);
        }
    }
}

fn whole_process(phasers: Option<f64>) {
    const STEPS: u32 = 3_000_000;
    let scenario = generated("holds.json", "holds.py", STEPS, &[]);
    let [cost] = costs([(command(&[&SNAGLESS, &"simulate", &scenario, &"--no-trace"]), 0)]);
    let rate = f64::from(STEPS) / cost.cpu_seconds;
    let against = phasers.map_or(String::new(), |theirs| format!(", {:.1} times Phaser", rate / theirs));
    println!("simulate --no-trace, {STEPS} steps of random holds  {cost}{against}");
}

fn phaser() -> String {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/phaser/bench.mjs");
    let output = Command::new("node").arg(script).output().ok().filter(|output| output.status.success());
    let text = output.map_or("Phaser did not run; it needs Node and `npm ci`\n".into(), |output| {
        String::from_utf8_lossy(&output.stdout).into_owned()
    });
    print!("{text}");
    text
}

/// The median of five rounds after a warm-up, as for Phaser.
fn body_steps_a_second(simulator: &Simulator, refereed: bool) -> f64 {
    const STEPS: usize = 400;
    let spawn = |body| {
        let spec = BodySpec { shape: BodyShape::Box, size: SIZE, bevel: 0.0 };
        let state = simulator.spawn(spec, Pose::new(start(body), DVec2::ZERO)).expect("arcade moves boxes");
        (Referee::new(state.hull().clone(), simulator.tolerance()), state)
    };
    let mut bodies: Vec<_> = (0..BODIES).map(spawn).collect();
    let mut contacts = Contacts::default();
    let mut faults = Vec::new();
    let mut play = |steps: std::ops::Range<usize>| {
        let began = ThreadTime::now();
        for index in steps {
            for (body, (referee, state)) in bodies.iter_mut().enumerate() {
                let vx = if ((index + body) / 120 + body) % 2 == 1 { 120.0 } else { -120.0 };
                let vy = if (index + body) % 90 == 0 { -300.0 } else { state.pose().velocity.y };
                let drive = Drive::Velocity { velocity: DVec2::new(vx, vy + 900.0 * DT), one_ways: true };
                let report = step(
                    simulator,
                    state,
                    Intent { index, dt: DT, time: Interval::default(), gravity: 900.0, drive },
                    &mut contacts,
                );
                if refereed {
                    referee.judge(simulator.terrain(), &report, &contacts, &mut faults);
                }
            }
            black_box(&mut faults).clear();
        }
        began.elapsed().as_secs_f64()
    };
    play(0..120);
    let seconds = median((0..5).map(|round| play(120 + round * STEPS..120 + (round + 1) * STEPS)).collect());
    assert!(bodies.iter().all(|(_, state)| simulator.terrain().bounds().contains(state.pose().position)));
    (BODIES * STEPS) as f64 / seconds
}
