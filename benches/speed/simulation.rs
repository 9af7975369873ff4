//! `arcade` beside real Phaser on one scene.

use std::hint::black_box;
use std::process::Command;

use cpu_time::ThreadTime;
use glam::DVec2;
use snagless::collision::Geometry;
use snagless::geometry::BodyShape;
use snagless::referee::{Referee, Step};

use snagless::solver::{Contacts, Form, Pose, Solver, SolverOptions, Stage};

use crate::arena::{BODIES, SIZE, start, terrain};
use crate::support::median;

const DT: f64 = 1.0 / 60.0;

pub fn run() {
    let terrain = terrain();
    let phaser = phaser();
    for (label, geometry) in [("layer", Geometry::Outline), ("static bodies", Geometry::Tiles)] {
        let stage = Stage::new(&terrain, Solver::Arcade, geometry, SolverOptions { origin: 0.5, ..Default::default() });
        let line = phaser.lines().find_map(|line| line.split_once(&format!(", {label}: median ")));
        let theirs: Option<f64> = line.and_then(|(_, rest)| rest.split(' ').next()?.parse().ok());
        for (refereed, target) in [(false, 15), (true, 5)] {
            let ours = body_steps_a_second(&stage, refereed);
            let against =
                theirs.map_or(String::new(), |theirs| format!(", {:.1} times Phaser (target {target})", ours / theirs));
            let referee = if refereed { " with the referee" } else { "" };
            println!("arcade, {label}{referee}: {ours:.0} body-steps per CPU-second{against}");
        }
    }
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
fn body_steps_a_second(stage: &Stage, refereed: bool) -> f64 {
    const STEPS: usize = 400;
    let spawn = |body| {
        let form = Form { shape: BodyShape::Box, size: SIZE, bevel: 0.0 };
        let mover = stage.spawn(form, Pose::new(start(body), DVec2::ZERO)).expect("arcade moves boxes");
        (Referee::new(mover.hull().clone(), stage.tolerance()), mover)
    };
    let mut bodies: Vec<_> = (0..BODIES).map(spawn).collect();
    let (mut contacts, mut faults) = (Contacts::default(), Vec::new());
    let mut play = |steps: std::ops::Range<usize>| {
        let began = ThreadTime::now();
        for index in steps {
            for (body, (referee, mover)) in bodies.iter_mut().enumerate() {
                let vx = if ((index + body) / 120 + body) % 2 == 1 { 120.0 } else { -120.0 };
                let vy = if (index + body) % 90 == 0 { -300.0 } else { mover.pose().velocity.y };
                let from = Pose { velocity: DVec2::new(vx, vy + 900.0 * DT), ..mover.pose() };
                mover.step(stage, from.velocity, DT, 1, true, &mut contacts);
                if refereed {
                    let step = Step { index, from, to: mover.pose(), dt: DT, substeps: 1, one_ways: true };
                    referee.judge(stage.terrain(), &step, contacts.list(), &mut faults);
                }
            }
            black_box(&mut faults).clear();
        }
        began.elapsed().as_secs_f64()
    };
    play(0..120);
    let seconds = median((0..5).map(|round| play(120 + round * STEPS..120 + (round + 1) * STEPS)).collect());
    assert!(bodies.iter().all(|(_, mover)| stage.terrain().bounds().contains(mover.pose().position)));
    (BODIES * STEPS) as f64 / seconds
}
