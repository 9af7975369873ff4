use crate::common::named;
use glam::{DVec2, IVec2};
use snagless::collision::{Geometry, Material, Terrain};
use snagless::geometry::{BodyShape, Rect};
use snagless::referee::depth_inside;
use snagless::sim::{Feel, Frame, Input, Physics, PlacedSprite, Recording, Role, Scene, Sprite};
use snagless::solver::Solver;

use crate::common::levels::TILE;

pub const IDLE: Input = Input { left: false, right: false, up: false, down: false, jump: false, dash: false };
pub const RIGHT: Input = Input { right: true, ..IDLE };
pub const LEFT: Input = Input { left: true, ..IDLE };
const JUMP: Input = Input { jump: true, ..IDLE };

pub fn scene(rows: &[&str], role: Role, x: f64, y: f64) -> Scene {
    let sprite = PlacedSprite { id: 1, bounds: Rect { x, y, w: 12.0, h: 14.0 }, sprite: Sprite::new(role) };
    let physics = Physics { solver: Solver::EXACT, ..Physics::default() };
    Scene { terrain: Terrain::from_rows(TILE, rows), physics, sprites: vec![sprite] }
}

pub fn record(scene: &Scene, keys: &[(Input, usize)]) -> Recording {
    let mut recording =
        Recording::new(scene.clone(), keys.iter().flat_map(|&(input, steps)| vec![input; steps]).collect());
    assert!(recording.catch_up(None));
    recording
}

fn frames(scene: &Scene, keys: &[(Input, usize)]) -> Vec<Frame> {
    record(scene, keys).tracks()[0].frames.clone()
}

fn highest(frames: &[Frame]) -> f64 {
    frames.iter().map(|frame| frame.position.y).fold(f64::INFINITY, f64::min)
}

#[test]
fn the_player_speeds_up_to_the_run_speed_and_a_tap_jumps_lower_than_a_hold() {
    let scene = scene(&["........", "########"], Role::Player, 0.0, 2.0);
    let run = frames(&scene, &[(RIGHT, 10)]);
    assert!(run[1].velocity.x < 30.0 && run[10].velocity.x == 120.0);
    let tap = highest(&frames(&scene, &[(JUMP, 2), (IDLE, 40)]));
    let hold = highest(&frames(&scene, &[(JUMP, 42)]));
    assert!((2.0 - hold - 320.0 * 320.0 / 1800.0).abs() < 3.0 && 2.0 - tap < 22.0, "{tap} {hold}");
}

#[test]
fn a_jump_works_just_after_the_ledge_and_just_before_landing() {
    let jumps = |scene: &Scene, keys: &[(Input, usize)]| frames(scene, keys).iter().any(|frame| frame.velocity.y < 0.0);
    let mut ledge = scene(&["....", "#..."], Role::Player, 14.0, 2.0);
    let mut drop = scene(&[".", "#"], Role::Player, 2.0, -4.0);
    let late = [(RIGHT, 7), (JUMP, 2)];
    let early = [(IDLE, 3), (JUMP, 12)];
    assert!(jumps(&ledge, &late) && jumps(&drop, &early));
    assert!(!jumps(&ledge, &[(RIGHT, 16), (JUMP, 2)]));
    ledge.physics.feel.coyote_time = 0.0;
    drop.physics.feel.jump_buffer = 0.0;
    assert!(!jumps(&ledge, &late) && !jumps(&drop, &early));
}

#[test]
fn down_drops_through_one_platform_and_lands_on_the_next_without_a_fault() {
    let scene = scene(&["..", "--", "--", "##"], Role::Player, 2.0, 2.0);
    let recording = record(&scene, &[(IDLE, 2), (Input { down: true, ..IDLE }, 2), (IDLE, 40)]);
    assert!((recording.tracks()[0].frames[44].position.y - 18.0).abs() < 1e-9);
    assert_eq!(recording.tracks()[0].faults, []);
}

#[test]
fn the_player_keeps_to_a_hill_at_full_speed_and_stands_still_on_it() {
    let hill = [r"..............", r"...../##\.....", r"..../####\....", r".../######\...", r"##############"];
    for (solver, shape) in [
        (Solver::EXACT, BodyShape::Box),
        (Solver::EXACT, BodyShape::Circle),
        (named("least-penetration"), BodyShape::Box),
    ] {
        let mut scene = scene(&hill, Role::Player, 2.0, 50.0);
        scene.physics = Physics { solver, geometry: Geometry::Outline, run_speed: 180.0, ..scene.physics };
        scene.sprites[0].sprite.shape = shape;
        let hull = scene.sprites[0].physics(&scene.physics).spec().hull();
        let recording = record(&scene, &[(IDLE, 10), (RIGHT, 66)]);
        let frames_on_hill = &recording.tracks()[0].frames[18..];
        let above = |gap: f64| {
            let clear = |frame: &&Frame| depth_inside(&scene.terrain, &hull, frame.position + DVec2::Y * gap) == 0.0;
            frames_on_hill.iter().filter(clear).count()
        };
        // One velocity cannot turn a corner, so the step over each of the two crests may end up to a stride above.
        assert!(above(0.5) <= 2 && above(3.0) == 0, "{solver} {shape}: {} {}", above(0.5), above(3.0));
        assert!(
            frames_on_hill.windows(2).all(|pair| pair[1].position.x - pair[0].position.x >= 1.5),
            "{solver} {shape}"
        );
        assert_eq!(recording.tracks()[0].faults, [], "{solver} {shape}");
        let stop = frames(&scene, &[(IDLE, 10), (RIGHT, 20), (IDLE, 60)]);
        assert!(stop[90].position.y < 45.0 && stop[90].position.distance(stop[45].position) < 1e-6, "{solver} {shape}");
    }
}

#[test]
fn with_no_gravity_the_player_moves_diagonally_at_the_run_speed() {
    let mut scene = scene(&["........"; 8], Role::Player, 60.0, 60.0);
    scene.physics = Physics { gravity: 0.0, feel: Feel { acceleration_time: 0.0, ..Feel::default() }, ..scene.physics };
    let velocity = frames(&scene, &[(Input { up: true, ..LEFT }, 3)])[3].velocity;
    assert!(velocity.distance(DVec2::splat(-120.0 / 2.0_f64.sqrt())) < 1e-9);
}

#[test]
fn ladders_climb_to_their_top_and_hazards_send_the_player_back() {
    let mut scene = scene(&["....", "....", "....", "....", "####"], Role::Player, 2.0, 50.0);
    (1..4).for_each(|y| scene.terrain.fill(IVec2::new(0, y), Material::Ladder));
    scene.terrain.fill(IVec2::new(2, 3), Material::Hazard);
    assert!((frames(&scene, &[(Input { up: true, ..IDLE }, 60), (IDLE, 20)])[80].position.y - 2.0).abs() < 1e-9);
    let walk = frames(&scene, &[(RIGHT, 20)]);
    assert_eq!(walk[1..].iter().filter(|frame| frame.placed).map(|frame| frame.position.x).collect::<Vec<_>>(), [2.0]);
    scene.terrain.fill(IVec2::new(0, 4), Material::Hazard);
    assert!(frames(&scene, &[(IDLE, 1)])[1].placed, "a solid hazard hurts by touch");
}

#[test]
fn a_walker_turns_at_walls_and_not_at_seams() {
    let mut scene = scene(&["#......#", "########"], Role::Walker { speed: 97.0, jump_every: 0.0 }, 30.0, 2.0);
    scene.physics.solver = named("least-penetration");
    let recording = record(&scene, &[(IDLE, 600)]);
    let track = &recording.tracks()[0];
    let turns = track.frames[1..].windows(2).filter(|pair| pair[0].intended.x != pair[1].intended.x);
    let places: Vec<_> = turns.map(|pair| pair[0].position.x.round()).collect();
    assert!(places.len() > 8 && places.iter().all(|x| [16.0, 100.0].contains(x)), "{places:?}");
}
