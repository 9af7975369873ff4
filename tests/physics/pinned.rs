//! Hashes of seeded runs, so that a change of structure cannot change a result unnoticed.
//!
//! A line has two: one of how bodies move, and one of what is said about that, which changes more often.
//! A failure prints the lines that differ. If the change was meant, put them in `pinned.txt` and say why in the commit.

// The last bit of a sine differs from one system's library to another's.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use std::fmt::Display;

use fastrand::Rng;
use glam::{DVec2, IVec2};
use serde_json::{Value, json};
use snagless::check::{Report, Subject};
use snagless::collision::{Geometry, Material, Piece, Terrain};
use snagless::geometry::{BodyShape, Hull, Rect};
use snagless::progress::Progress;
use snagless::referee::Fault;
use snagless::sim::{Jumps, Keep, Physics, PlacedSprite, Recording, Role, Scenario, Scene, Sprite, simulate};
use snagless::solver::Solver;

use crate::common::levels::{TILE, add_random_shapes, free_place, random_keys, random_rows};

const PLAYER: DVec2 = DVec2::new(12.0, 14.0);

/// FNV-1a, which unlike the standard library's hasher is the same in every version of Rust.
struct Hash(u64);

impl Hash {
    fn bytes(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    }

    fn points(&mut self, points: impl IntoIterator<Item = DVec2>) {
        points.into_iter().flat_map(<[f64; 2]>::from).for_each(|number| self.bytes(&number.to_le_bytes()));
    }

    fn text(&mut self, text: impl Display) {
        self.bytes(format!("{text}\n").as_bytes());
    }

    fn fault(&mut self, fault: &Fault) {
        self.text(json!(fault));
        self.points([fault.normal]);
    }
}

fn assert_pinned(what: &str, play: impl Fn(Solver, &mut Hash, &mut Hash)) {
    let line = |solver: Solver| {
        let [mut motion, mut verdicts] = [0xcbf2_9ce4_8422_2325; 2].map(Hash);
        play(solver, &mut motion, &mut verdicts);
        format!("{what} {solver} {:016x} {:016x}", motion.0, verdicts.0)
    };
    let is_pinned = |line: &String| include_str!("pinned.txt").lines().any(|pinned| pinned == line);
    let changed: Vec<_> = Solver::all().map(line).filter(|line| !is_pinned(line)).collect();
    assert!(changed.is_empty(), "these are not in pinned.txt:\n{}", changed.join("\n"));
}

fn random_terrain(rng: &mut Rng) -> Terrain {
    let symbols = *rng.choice(&["#", "##-", r"###-/\"]).unwrap();
    let mut terrain = Terrain::from_rows(TILE, &random_rows(rng, symbols));
    if rng.u8(..4) == 0 {
        add_random_shapes(rng, &mut terrain);
    }
    terrain
}

/// Half are the defaults.
fn random_options(rng: &mut Rng) -> Value {
    let options = json!({
        "tile_bias": rng.u8(4..40), "overlap_bias": rng.u8(..12), "force_x": rng.bool(), "origin": 0.5,
        "friction": rng.f64(), "ccd": rng.bool(), "lock_rotation": rng.bool(), "pixels_per_metre": rng.u8(8..64),
        "offset": 0.1 + rng.f64(), "autostep": rng.u8(..6), "snap": rng.u8(..6),
    });
    if rng.bool() { options } else { json!({}) }
}

fn random_physics(rng: &mut Rng, solver: Solver) -> Physics {
    let fields = json!({
        "solver": solver, "geometry": rng.choice(Geometry::ALL), "options": random_options(rng),
        "hz": rng.choice([30, 60, 60, 144]), "substeps": rng.choice([1, 1, 1, 3]),
        "gravity": rng.choice([900, 900, 900, 900, 0, -900]),
        "feel": { "follow_slopes": rng.u8(..4) > 0, "acceleration_time": rng.choice([0.0, 0.09]) },
    });
    serde_json::from_value(fields).unwrap()
}

#[test]
fn scripted_runs() {
    assert_pinned("scripts", |solver, motion, verdicts| {
        for seed in 0..150 {
            let mut rng = Rng::with_seed(seed);
            let terrain = random_terrain(&mut rng);
            let physics = random_physics(&mut rng, solver);
            let size = rng.choice([4.0, 12.0, 13.5, 16.0]).unwrap();
            let Some(start) = free_place(&mut rng, &terrain, &Hull::Box { size: DVec2::splat(size) }) else { continue };
            let top = rng.choice([120, 120, 600, 3000]).unwrap();
            let hold = |i: usize| {
                let vy = rng.bool().then(|| rng.i32(-top..top));
                json!({ "from": 12 * i, "to": 12 * i + 9, "vx": rng.i32(-top..top), "vy": vy })
            };
            let holds: Vec<_> = (0..8).map(hold).collect();
            let shape = rng.choice(["box", "box", "box", "circle", "capsule"]);
            let body = json!({ "shape": shape, "x": start.x, "y": start.y, "w": size, "h": size });
            let fields = json!({ "gravity": physics.gravity, "body": body, "hold": holds, "steps": 100 });
            let run = serde_json::from_value::<Scenario>(fields).unwrap().run(&physics).unwrap();
            verdicts.text(json!(run));
            match simulate(&terrain, &run, Keep::Trace) {
                Ok(played) => {
                    motion.text(json!(played.trace));
                    verdicts.text(json!(played.notes));
                    played.faults.iter().for_each(|fault| verdicts.fault(fault));
                }
                Err(why) => motion.text(why),
            }
        }
    });
}

fn random_scene(rng: &mut Rng, solver: Solver) -> Scene {
    let mut terrain = random_terrain(rng);
    let size = terrain.cells().size();
    let ladder = rng.i32(1..size.x - 1);
    (2..size.y - 1).for_each(|y| terrain.fill(IVec2::new(ladder, y), Material::Ladder));
    terrain.fill(IVec2::new(rng.i32(1..size.x - 1), size.y - rng.i32(1..3)), Material::Hazard);
    let roles = [
        Role::Player,
        Role::Player,
        Role::Walker { speed: -97.0, jump_every: 0.0 },
        Role::Walker { speed: 60.0, jump_every: 0.7 },
        Role::Emitter { velocity: DVec2::new(1500.0, 200.0), interval: 0.3 },
        Role::Dropped { velocity: DVec2::X * 40.0, interval: 1.0 },
    ];
    let place = |(id, role)| {
        let bounds = Rect::new(free_place(rng, &terrain, &Hull::Box { size: PLAYER })?, PLAYER);
        let shape = if id == 1 { BodyShape::Circle } else { BodyShape::Box };
        Some(PlacedSprite { id, bounds, sprite: Sprite { shape, ..Sprite::new(role) } })
    };
    let sprites = (0..).zip(roles).filter_map(place).collect();
    Scene { terrain, physics: random_physics(rng, solver), sprites }
}

#[test]
fn the_controller_and_the_other_sprites() {
    assert_pinned("play", |solver, motion, verdicts| {
        for seed in 0..24 {
            let mut rng = Rng::with_seed(seed);
            let mut scene = random_scene(&mut rng, solver);
            let mut recording = Recording::new(scene.clone(), random_keys(&mut rng, 200));
            recording.catch_up(None);
            scene.terrain.fill(IVec2::new(3, 3), Material::Solid);
            recording.continue_on(scene);
            random_keys(&mut rng, 100).into_iter().for_each(|keys| recording.record(keys));
            for (sprite, track) in recording.tracks().iter().enumerate() {
                motion.points(track.frames.iter().flat_map(|frame| [frame.position, frame.velocity, frame.intended]));
                for found in track.faults.iter().flat_map(|group| &group.occurrences) {
                    verdicts.fault(&found.fault);
                    verdicts.text(found.steps);
                    let contacts = recording.contacts(sprite, found.fault.step);
                    verdicts
                        .points(contacts.iter().flat_map(|contact| [contact.point, contact.normal * contact.depth]));
                }
            }
        }
    });
}

#[test]
fn the_jump_preview() {
    assert_pinned("jumps", |solver, motion, verdicts| {
        for seed in 0..4 {
            let mut rng = Rng::with_seed(seed);
            let terrain = random_terrain(&mut rng);
            let physics = random_physics(&mut rng, solver);
            let Some(start) = Jumps::footing(&terrain, &physics, terrain.bounds().centre()) else { continue };
            let jumps = Jumps::from(&terrain, &physics, start);
            motion.text(jumps.height);
            motion.points(jumps.arcs.into_iter().flat_map(|leap| leap.positions));
            verdicts.points(jumps.landings.iter().flat_map(Rect::corners));
        }
    });
}

/// A room with a seamed floor and wall, a one-way, a slope, a lip, a crack and a gap that the player just fits.
fn subject(physics: Value) -> Subject {
    let rows = ["#......#", "#--....#", "#.....##", "#../#..#", "########"];
    let mut terrain = Terrain::from_rows(TILE, &rows);
    for (x, y) in [(48.0, 8.0), (60.0, 8.5), (72.5, 8.5)] {
        terrain.add(Piece::convex(&Rect { x, y, w: 12.0, h: 4.0 }.corners(), Material::Solid));
    }
    let bounds = Rect::new(DVec2::new(20.0, 60.0), PLAYER);
    let buried = PlacedSprite { id: 1, bounds, sprite: Sprite::new(Role::Player) };
    Subject { sprites: vec![buried], ..Subject::new(terrain, serde_json::from_value(physics).unwrap()) }
}

#[test]
fn findings_with_their_odds_and_fixes() {
    assert_pinned("check", |solver, _, verdicts| {
        let risky = json!({ "friction": 0.5, "ccd": false });
        for physics in [
            json!({ "solver": solver, "geometry": "tiles", "body": [12, 15.9] }),
            json!({ "solver": solver, "geometry": "outline", "bullet_speed": 2000, "options": risky }),
        ] {
            let report = Report::new(subject(physics), &Progress::default()).unwrap();
            for finding in report.findings() {
                verdicts.text(json!([finding.to_string(), finding.area(), finding.witness()]));
            }
            for problem in report.problems(|_| true) {
                verdicts.text(problem.title());
                report.odds(problem.findings[0]).into_iter().for_each(|odds| verdicts.text(odds));
                for fix in report.fixes(problem.findings[0]) {
                    verdicts.text(json!([fix.change.id(), fix.change.flags(), fix.title, fix.advice, fix.failure]));
                }
            }
        }
    });
}
