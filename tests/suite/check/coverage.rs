//! The search against long random play: what a player meets, the check must have found.

use crate::common::named;
use glam::DVec2;
use snagless::check::Subject;
use snagless::collision::{Geometry, Terrain};
use snagless::geometry::{BodyShape, Rect};
use snagless::referee::Fault;
use snagless::sim::{Feel, Input, Physics, PlacedSprite, Recording, Role, Scene, Sprite};
use snagless::{Finding, Severity};

use crate::common::checks::{checked, physics};
use crate::common::levels::{TILE, add_random_shapes, free_place, random_rows};

/// Steps within which a slow body gets from the surface to well inside.
const SINKING: usize = 12;

#[derive(Default)]
struct Tally {
    met: usize,
    missed: Vec<(u64, Fault)>,
}

impl Tally {
    /// Plays at random from several places, and counts the faults that lie in no finding of their kind.
    fn play(&mut self, seed: u64, terrain: &Terrain, physics: Physics, players: u64, steps: usize) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let report = checked(Subject::new(terrain.clone(), physics));
        let mut place = |id: u64, role: Role, size: DVec2| {
            let sprite = Sprite {
                shape: if role == Role::Player { physics.shape } else { BodyShape::Box },
                ..Sprite::new(role)
            };
            let hull = snagless::geometry::Hull::Box { size };
            free_place(&mut rng, physics.simulator(terrain).terrain(), &hull).map(|place| PlacedSprite {
                id,
                bounds: Rect::new(place, size),
                sprite,
            })
        };
        let mut sprites: Vec<_> = (0..players).filter_map(|id| place(id, Role::Player, physics.spec().size)).collect();
        for id in (0..24).filter(|_| physics.bullet_speed > 0.0) {
            let velocity = DVec2::from_angle(id as f64 * 2.4) * physics.bullet_speed;
            sprites.extend(place(
                players + id,
                Role::Emitter { velocity, interval: 0.5 },
                DVec2::splat(physics.bullet_size),
            ));
        }
        let mut inputs = Vec::new();
        while inputs.len() < steps {
            let sideways = rng.u8(0..5);
            let upways = rng.u8(0..6);
            let input = Input {
                left: sideways < 2,
                right: sideways > 2,
                up: upways < 2,
                down: upways == 5,
                jump: rng.bool(),
                dash: false,
            };
            inputs.extend(vec![input; rng.usize(3..45)]);
        }
        let mut recording = Recording::new(Scene { terrain: terrain.clone(), physics, sprites }, inputs);
        recording.catch_up(None);
        let inside = terrain.cells().pixels(terrain.tile()).grown(-0.01);
        for track in recording.tracks() {
            let mut faults: Vec<_> =
                track.faults.iter().flat_map(|group| &group.occurrences).map(|found| found.fault).collect();
            faults.sort_by_key(|fault| fault.step);
            // The outside of the map is left out on purpose.
            for (index, &fault) in
                faults.iter().enumerate().filter(|(_, fault)| inside.contains(fault.at + fault.normal * 0.1))
            {
                // A body that stays inside after a fault, or goes on in, is part of that fault's finding.
                let leads_to_it =
                    |earlier: &&Fault| earlier.step + SINKING >= fault.step && fault.class().is_by_depth();
                let story: Vec<_> = faults[..index].iter().rev().take_while(leads_to_it).collect();
                let holds = |finding: &Finding, fault: &Fault| {
                    finding.kind() == fault.kind && finding.rect().contains(fault.at)
                };
                let tells = |finding: &Finding| {
                    finding.severity() == Severity::Fault && story.iter().any(|first| holds(finding, first))
                };
                self.met += 1;
                if !report.findings().any(|finding| holds(finding, &fault) || tells(finding)) {
                    self.missed.push((seed, fault));
                }
            }
        }
    }

    fn assert_covered(&self, what: &str) {
        self.assert_share(what, 99);
    }

    fn assert_share(&self, what: &str, percent: usize) {
        println!("{what}: {} of {} faults missed", self.missed.len(), self.met);
        assert!(self.met >= 100, "{what}: only {} faults were met", self.met);
        assert!(
            self.missed.len() * 100 <= self.met * (100 - percent),
            "{what}: missed {} of {}: {:?}",
            self.missed.len(),
            self.met,
            self.missed.iter().step_by(self.missed.len() / 12 + 1).collect::<Vec<_>>()
        );
    }
}

fn on_random_levels(what: &str, symbols: &str, physics: Physics) {
    let mut tally = Tally::default();
    for seed in 0..20 {
        let mut rng = fastrand::Rng::with_seed(seed);
        // The right-hand wall is flat, but of uneven thickness, so that merging leaves seams in it.
        let rows: Vec<_> =
            random_rows(&mut rng, symbols).into_iter().map(|row| row + &"#".repeat(rng.usize(0..2))).collect();
        let terrain = Terrain::from_rows(TILE, &rows);
        let instant = Feel { acceleration_time: 0.0, air_acceleration_time: 0.0, ..physics.feel };
        tally.play(
            seed,
            &terrain,
            Physics { feel: if seed % 2 == 0 { instant } else { physics.feel }, ..physics },
            8,
            2500,
        );
    }
    tally.assert_covered(what);
}

#[test]
fn least_penetration() {
    let tiles = physics(named("least-penetration"), Geometry::Tiles);
    on_random_levels("tiles", "####-", tiles);
    on_random_levels("merged", "####-", Physics { geometry: Geometry::Merged, ..tiles });
    on_random_levels("a tall body at 30 Hz", "####-", Physics { hz: 30.0, body: DVec2::new(14.0, 24.0), ..tiles });
    on_random_levels("top-down", "#", Physics { gravity: 0.0, ..tiles });
}

#[test]
fn slopes_and_circles() {
    let tiles = physics(named("least-penetration"), Geometry::Tiles);
    on_random_levels("slopes", r"####-/\", tiles);
    on_random_levels("a circle", "####-", Physics { shape: BodyShape::Circle, ..tiles });
}

/// Most of what is missed here is a body wedged less than a tenth of a pixel deep between two shapes.
#[test]
fn shapes_off_the_grid() {
    let mut tally = Tally::default();
    for seed in 0..20 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut terrain = Terrain::from_rows(TILE, &random_rows(&mut rng, "#"));
        add_random_shapes(&mut rng, &mut terrain);
        tally.play(seed, &terrain, physics(named("least-penetration"), Geometry::Tiles), 8, 2500);
    }
    tally.assert_share("shapes", 95);
}

#[test]
fn bullets() {
    let tiles = Physics { bullet_speed: 1500.0, ..physics(named("least-penetration"), Geometry::Tiles) };
    on_random_levels("bullets", "#", tiles);
    on_random_levels(
        "bullets on a layer",
        "#",
        Physics { solver: named("arcade"), geometry: Geometry::Outline, ..tiles },
    );
}

#[test]
fn arcade() {
    let tall = |geometry| Physics { body: DVec2::new(14.0, 24.0), ..physics(named("arcade"), geometry) };
    on_random_levels("a static group", "####-", tall(Geometry::Tiles));
    on_random_levels("a layer", "####-", tall(Geometry::Outline));
}

#[test]
fn among_moving_platforms() {
    let level: snagless::sim::Scenario = serde_json::from_value(crate::common::plays::platform_level()).unwrap();
    let terrain = level.terrain().unwrap().unwrap();
    for (solver, plays) in [("least-penetration", 24), ("arcade", 48)] {
        let mut tally = Tally::default();
        (0..plays).for_each(|seed| tally.play(seed, &terrain, physics(named(solver), Geometry::Outline), 30, 3000));
        tally.assert_share(&format!("{solver} among platforms"), 97);
    }
}

#[test]
#[ignore = "needs SNAGLESS_CORPUS"]
fn the_corpus_platformers() {
    let maps = [
        "phaser-blog/post-2/assets/tilemaps/platformer.json",
        "phaser-blog/post-5/assets/tilemaps/level.tmx",
        "bevy_ecs_tiled/demo_platformer/demo.tmx",
        "melonjs/platformer/data/map/map1.tmx",
        "jelly-jumper/tilemaps/level1.tmx",
        "macroquad/map.json",
        "flixel-demos/Platformers/EZPlatformer/assets/level.csv",
        "ldtk/Typical_2D_platformer_example.ldtk",
        "tiled/sticker-knight/map/sandbox.tmx",
    ];
    for solver in [named("least-penetration"), named("arcade")] {
        let mut tally = Tally::default();
        for (seed, map) in (0..).zip(maps) {
            let level = snagless::format::open(&crate::support::corpus(map), &Default::default()).unwrap().level;
            tally.play(
                seed,
                &snagless::level::bake::bake(&level),
                Physics { solver, ..level.player_physics() },
                30,
                3000,
            );
        }
        tally.assert_covered(solver.name);
    }
}

#[test]
fn one_axis() {
    on_random_levels("push-y", "#", physics(named("push-y"), Geometry::Tiles));
}
