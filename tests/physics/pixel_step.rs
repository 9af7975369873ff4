use fastrand::Rng;
use glam::{DVec2, IVec2};
use serde_json::json;
use snagless::check::Subject;
use snagless::collision::{Geometry, Material, Piece, Terrain};
use snagless::geometry::{BodyShape, Rect};
use snagless::referee::Kind;
use snagless::sim::preset::Preset;
use snagless::sim::{Comparison, Hold, Input, Keep, Physics, Role, Run, Scene, simulate};
use snagless::solver::Pose;

use crate::common::checks::{checked, names};
use crate::common::levels::{TILE, free_place, play, random_keys, random_rows};
use crate::common::{named, options, seeds};
use crate::controller::{IDLE, LEFT, RIGHT, record, scene};

const PRESETS: [&str; 3] = ["pixel-perfect", "gamemaker", "pygame"];

fn under(preset: &str) -> Physics {
    let mut physics = Physics::default();
    preset.parse::<Preset>().unwrap().apply(&mut physics);
    physics
}

/// The rule in whole numbers, on a picture of the level. It shares no geometry with the solver.
struct Reference<'a> {
    rows: &'a [String],
    size: [i32; 2],
    keeps_remainder: bool,
    step_up: i32,
}

impl Reference<'_> {
    fn symbol(&self, x: i32, y: i32) -> u8 {
        self.rows[y as usize / 16].as_bytes()[x as usize / 16]
    }

    fn is_solid(&self, x: i32, y: i32) -> bool {
        match self.symbol(x, y) {
            b'/' => x % 16 + y % 16 >= 15,
            b'\\' => y % 16 >= x % 16,
            symbol => symbol == b'#',
        }
    }

    fn meets(&self, x: i32, y: i32) -> bool {
        (0..self.size[0]).any(|across| (0..self.size[1]).any(|down| self.is_solid(x + across, y + down)))
    }

    /// Where one pixel's move leads, if anywhere.
    fn moved(&self, [x, y]: [i32; 2], axis: usize, sign: i32) -> Option<[i32; 2]> {
        if axis == 0 {
            let mut lifts = (0..=self.step_up).take_while(|&lift| !self.meets(x, y - lift));
            return lifts.find(|&lift| !self.meets(x + sign, y - lift)).map(|lift| [x + sign, y - lift]);
        }
        let feet = y + self.size[1];
        let on_one_way = feet % 16 == 0 && (0..self.size[0]).any(|across| self.symbol(x + across, feet) == b'-');
        (!(self.meets(x, y + sign) || (sign > 0 && on_one_way))).then_some([x, y + sign])
    }

    fn trace(&self, run: &Run) -> Vec<[f64; 4]> {
        let mut place = run.position().map(|at| at as i32);
        let mut velocity = run.velocity();
        let mut remainder = [0.0; 2];
        let step = |step| {
            velocity = run.velocity_for(step, velocity);
            for axis in 0..2 {
                remainder[axis] += velocity[axis] * run.dt();
                let pixels =
                    if self.keeps_remainder { remainder[axis].round_ties_even() } else { remainder[axis] } as i32;
                remainder[axis] = if self.keeps_remainder { remainder[axis] - f64::from(pixels) } else { 0.0 };
                for _ in 0..pixels.abs() {
                    let Some(next) = self.moved(place, axis, pixels.signum()) else {
                        velocity[axis] = 0.0;
                        remainder[axis] = 0.0;
                        break;
                    };
                    place = next;
                }
            }
            [place[0].into(), place[1].into(), velocity[0], velocity[1]]
        };
        (0..run.steps()).map(step).collect()
    }
}

fn random_holds(rng: &mut Rng) -> Vec<Hold> {
    let top = rng.choice([50.0, 130.0, 600.0, 5000.0]).unwrap();
    let mut speed = || (rng.u8(..3) > 0).then(|| top * (2.0 * rng.f64() - 1.0));
    (0..10).map(|i| Hold { vx: speed(), vy: speed(), ..Hold::during(10 * i..10 * i + 7) }).collect()
}

#[test]
fn it_matches_a_model_in_whole_numbers() {
    for seed in seeds(400) {
        let mut rng = Rng::with_seed(seed);
        let rows = random_rows(&mut rng, r"###-/\");
        let size = [rng.i32(1..20), rng.i32(1..20)];
        let model =
            Reference { rows: &rows, size, keeps_remainder: rng.bool(), step_up: rng.choice([0, 1, 5]).unwrap() };
        let physics = Physics {
            options: options(json!({ "remainder": model.keeps_remainder, "step_up": model.step_up })),
            geometry: *rng.choice(Geometry::ALL).unwrap(),
            body: size.map(f64::from).into(),
            ..under("pixel-perfect")
        };
        let terrain = Terrain::from_rows(TILE, &rows);
        let start = free_place(&mut rng, &terrain, &physics.spec().hull()).map(DVec2::round);
        let Some(start) = start.filter(|at| !model.meets(at.x as i32, at.y as i32)) else { continue };
        let run = Run::new(&physics, Pose::new(start, DVec2::ZERO), random_holds(&mut rng), 100);
        assert_eq!(simulate(&terrain, &run, Keep::Trace).unwrap().trace.rows(), model.trace(&run), "seed {seed}");
    }
}

#[test]
fn a_remainder_adds_up_and_truncation_forgets() {
    let travelled = |remainder: bool, vx: f64| {
        let body = json!({ "x": 0, "y": 0, "w": 4, "h": 4 });
        let fields =
            json!({ "solver": "pixel-step", "remainder": remainder, "gravity": 0, "body": body, "velocity": [vx, 0] });
        play(&["."], fields).trace.rows()[59][0]
    };
    assert_eq!([100.0, -100.0, 30.0].map(|vx| travelled(true, vx)), [100.0, -100.0, 30.0]);
    assert_eq!([100.0, -100.0, 30.0].map(|vx| travelled(false, vx)), [60.0, -60.0, 0.0]);
}

#[test]
fn half_a_pixel_left_over_does_not_rock_a_body_at_rest() {
    let body = json!({ "x": 0, "y": 0, "w": 4, "h": 4 });
    let holds = json!([{ "from": 0, "to": 1, "vx": 90 }, { "from": 1, "to": 60, "vx": 0 }]);
    let played = play(&["."], json!({ "solver": "pixel-step", "gravity": 0, "body": body, "hold": holds }));
    assert!(played.trace.rows().iter().all(|row| row[0] == 2.0));
}

#[test]
fn a_start_between_pixels_is_never_rounded_into_the_floor_or_a_one_way() {
    for floor in ["#", "-"] {
        let body = json!({ "x": 1.5, "y": 2.6, "w": 12, "h": 13.4 });
        let played = play(&[".", floor], json!({ "solver": "pixel-step", "body": body }));
        assert_eq!((&played.trace.rows()[59][..2], &played.faults[..]), (&[2.0, 2.0][..], &[][..]), "{floor}");
    }
}

#[test]
fn a_fall_off_the_map_at_the_greatest_speed_ends_and_a_wall_is_met_from_far_away() {
    let body = json!({ "x": -5e7, "y": 2, "w": 4, "h": 4 });
    let fields =
        json!({ "solver": "pixel-step", "hz": 10, "body": body, "velocity": [1e6, 0], "gravity": 0, "steps": 600 });
    assert_eq!(play(&[".#"], fields).trace.rows()[599], [12.0, 2.0, 0.0, 0.0]);
    let fields = json!({ "solver": "pixel-step", "hz": 10, "body": body, "gravity": 1e6, "steps": 100_000 });
    assert!(play(&[".#"], fields).trace.rows()[99_999][1] > 1e13);
}

/// Any preset, rate, body and speeds.
fn random_physics(rng: &mut Rng) -> Physics {
    let mut side = || if rng.bool() { rng.choice([8.0, 12.0, 16.0, 24.0]).unwrap() } else { 4.0 + 20.0 * rng.f64() };
    let body = DVec2::new(side(), side());
    Physics {
        body,
        shape: if rng.u8(..5) == 0 { BodyShape::Circle } else { BodyShape::Box },
        geometry: *rng.choice(Geometry::ALL).unwrap(),
        hz: rng.choice([30.0, 60.0, 60.0, 144.0]).unwrap(),
        substeps: rng.choice([1, 1, 1, 3]).unwrap(),
        gravity: rng.choice([900.0, 900.0, 2000.0, 0.0]).unwrap(),
        run_speed: rng.choice([40.0, 97.0, 120.0, 400.0]).unwrap(),
        bullet_speed: rng.choice([0.0, 700.0, 3000.0]).unwrap(),
        ..under(rng.choice(PRESETS).unwrap())
    }
}

#[test]
fn rooms_of_full_tiles_have_no_findings() {
    // The last three have a circle that fits between two corners only off the pixels.
    for seed in seeds(40).chain([851, 1001, 1232]) {
        let mut rng = Rng::with_seed(seed);
        let symbols = if rng.bool() { "#" } else { "###-" };
        let terrain = Terrain::from_rows(TILE, &random_rows(&mut rng, symbols));
        let report = checked(Subject::new(terrain, random_physics(&mut rng)));
        assert!(report.checked() >= 4);
        assert_eq!(report.findings().next(), None, "seed {seed}");
    }
}

#[test]
fn random_play_in_such_rooms_has_no_faults() {
    for seed in seeds(150) {
        let mut rng = Rng::with_seed(seed);
        let rows = random_rows(&mut rng, "###-");
        let mut scene = scene(&rows.iter().map(String::as_str).collect::<Vec<_>>(), Role::Player, 0.0, 0.0);
        scene.physics = random_physics(&mut rng);
        let spec = scene.physics.spec();
        let Some(start) = free_place(&mut rng, &scene.terrain, &spec.hull()) else { continue };
        scene.sprites[0].bounds = Rect::new(start, spec.size);
        scene.sprites[0].sprite.shape = spec.shape;
        let keys: Vec<_> = random_keys(&mut rng, 1000).into_iter().map(|keys| (keys, 1)).collect();
        assert_eq!(record(&scene, &keys).tracks()[0].faults, [], "seed {seed}");
    }
}

#[test]
fn the_levels_own_flaws_and_a_buried_start_are_still_found() {
    let mut terrain = Terrain::from_rows(TILE, &["......"; 4]);
    for (x, y) in [(0.0, 48.0), (32.0, 47.0), (65.0, 47.0)] {
        terrain.add(Piece::convex(&Rect { x, y, w: 32.0, h: 16.0 }.corners(), Material::Solid));
    }
    let sprites = scene(&[], Role::Player, 8.0, 44.0).sprites;
    let report = checked(Subject { sprites, ..Subject::new(terrain, under("pixel-perfect")) });
    assert_eq!(names(&report), ["crack", "embedded", "lip"]);
    assert!(report.findings().any(|finding| finding.kind() == Kind::Embedded && finding.witness().is_some()));
}

#[test]
fn the_player_jumps_from_a_floor_between_pixels_and_crosses_a_hill_with_step_up() {
    for preset in PRESETS {
        let mut scene = scene(&["....", "####"], Role::Player, 2.0, 2.0);
        scene.physics = under(preset);
        scene.sprites[0].bounds.h = 13.3;
        let recording = record(&scene, &[(IDLE, 30), (Input { jump: true, ..IDLE }, 15)]);
        assert!(recording.tracks()[0].frames[45].position.y < -35.0, "{preset}");
    }

    let hill = [r"..............", r"...../##\.....", r"..../####\....", r".../######\...", r"##############"];
    let mut scene = scene(&hill, Role::Player, 2.0, 50.0);
    scene.physics = under("gamemaker");
    let recording = record(&scene, &[(RIGHT, 100)]);
    let track = &recording.tracks()[0];
    assert_eq!(track.faults, []);
    for pair in track.frames[8..].windows(2) {
        let moved = pair[1].position - pair[0].position;
        assert!(moved.x == 2.0 && moved.y.abs() <= 2.0, "{pair:?}");
    }
    assert!(track.frames.iter().any(|frame| frame.position.y == 2.0) && track.frames[100].position.y == 50.0);
}

#[test]
fn it_rewinds_exactly_shows_its_contacts_and_is_compared_within_a_pixel() {
    let mut scene = scene(&["#..............#", "################"], Role::Player, 100.0, 2.0);
    scene.physics = Physics { run_speed: 97.0, ..under("pixel-perfect") };
    let mut recording = record(&scene, &[(RIGHT, 1030), (LEFT, 200)]);
    let before = recording.tracks().to_vec();
    recording.cut_at(1100);
    (0..130).for_each(|_| recording.record(LEFT));
    recording.catch_up(None);
    assert_eq!(recording.tracks(), before);
    assert!(recording.contacts(0, 1200).iter().chain(&recording.contacts(0, 1201)).any(|met| met.normal == DVec2::X));

    let ghost = |preset: &str| (preset.to_owned(), Physics { run_speed: 97.0, ..under(preset) });
    let mut compared =
        Comparison::new(&scene.terrain, scene.sprites[0], ["swept", "pixel-perfect", "pygame"].map(ghost).into());
    compared.catch_up(&[RIGHT; 60], None);
    assert_eq!(compared.ghosts.iter().map(|ghost| ghost.parts_at.is_some()).collect::<Vec<_>>(), [false, false, true]);
    assert_eq!(compared.ghosts[1].physics.solver, named("pixel-step"));
}

#[test]
fn a_player_of_any_height_climbs_off_the_top_of_a_ladder() {
    for seed in seeds(200) {
        let mut rng = Rng::with_seed(seed);
        let height = f64::from(rng.u8(32..64)) / 4.0;
        let rows = ["......", "......", ".#####", ".#####", "######"];
        let mut scene = scene(&rows, Role::Player, 2.0, 64.0 - height);
        (2..4).for_each(|y| scene.terrain.fill(IVec2::new(0, y), Material::Ladder));
        scene.sprites[0].bounds.h = height;
        let hz = rng.choice([30.0, 49.0, 60.0]).unwrap();
        scene.physics = Physics { hz, run_speed: rng.f64() * 100.0 + 120.0, ..under(rng.choice(PRESETS).unwrap()) };
        let keys = [(Input { up: true, ..IDLE }, 60), (IDLE, 30), (RIGHT, 8)];
        let recording = record(&scene, &keys);
        let frames = &recording.tracks()[0].frames;
        let standing = (32.0 - height).floor();
        assert!(frames[60..].iter().all(|frame| frame.position.y == standing), "seed {seed}");
        assert!(frames[98].position.x > 5.0, "seed {seed}");
    }
}

/// Two boxes side by side, `rise` apart at their tops, under a ceiling.
fn stepped_floor(lower: f64, rise: f64, ceiling: f64) -> Terrain {
    let mut terrain = Terrain::from_rows(TILE, &["......"; 5]);
    let floors = [(0.0, lower), (48.0, lower - rise)].map(|(x, y)| Rect { x, y, w: 48.0, h: 80.0 - y });
    for solid in floors.into_iter().chain([Rect { x: 0.0, y: 0.0, w: 96.0, h: ceiling }]) {
        terrain.add(Piece::convex(&solid.corners(), Material::Solid));
    }
    terrain
}

#[test]
fn a_lip_is_reported_just_when_it_stops_the_player() {
    let mut verdicts = [0; 2];
    for seed in seeds(150) {
        let mut rng = Rng::with_seed(seed);
        let mut eighths = |most: u8| f64::from(rng.u8(..=most)) / 8.0;
        let lower = 48.0 + eighths(7);
        let rise = 0.125 + eighths(9);
        let height = 13.0 + eighths(7);
        let step_up = rng.choice([0, 0, 1, 2]).unwrap();
        let start = DVec2::new(20.0, (lower - height).floor());
        let terrain = stepped_floor(lower, rise, rng.choice([8.0, start.y]).unwrap());
        let options = options(json!({ "step_up": step_up }));
        let physics = Physics { options, body: DVec2::new(12.0, height), ..under("pixel-perfect") };
        let holds = vec![Hold { vx: Some(60.0), ..Hold::during(0..40) }];
        let run = Run::new(&physics, Pose::new(start, DVec2::ZERO), holds, 40);
        let is_stopped = simulate(&terrain, &run, Keep::Trace).unwrap().trace.rows()[39][0] < 60.0;
        let report = checked(Subject::new(terrain, physics));
        assert_eq!(names(&report).iter().any(|name| name == "lip"), is_stopped, "seed {seed}");
        verdicts[usize::from(is_stopped)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 20), "{verdicts:?}");
}

#[test]
fn stepping_up_is_offered_for_a_lip_and_cures_it_only_with_headroom() {
    let step_up = |ceiling| {
        let report = checked(Subject::new(stepped_floor(48.0, 1.0, ceiling), under("pixel-perfect")));
        let lip = report.findings().find(|finding| finding.kind() == Kind::Lip).unwrap();
        let fix = report.fixes(lip).into_iter().find(|fix| fix.change.id() == "step-up").unwrap();
        (fix.change.flags().unwrap(), fix.failure.is_none())
    };
    assert_eq!(step_up(8.0), ("--set step_up=1".into(), true));
    assert_eq!(step_up(34.0), ("--set step_up=2".into(), false));
}

#[test]
fn a_note_gives_the_run_speed_that_truncation_leaves() {
    for (preset, hz, run_speed, left) in [
        ("pygame", 144.0, 120.0, Some(0.0)),
        ("pygame", 60.0, 170.0, Some(120.0)),
        ("pygame", 60.0, 120.0, None),
        ("gamemaker", 144.0, 120.0, None),
    ] {
        let physics = Physics { hz, run_speed, ..under(preset) };
        let scene = Scene { physics, ..scene(&[".............", "#############"], Role::Player, 2.0, 2.0) };
        let recording = record(&scene, &[(RIGHT, 40)]);
        let notes = recording.notes();
        assert_eq!(notes, checked(Subject::new(scene.terrain, physics)).notes());
        assert_eq!(notes.len(), usize::from(left.is_some()));
        if let Some(left) = left {
            let frames = &recording.tracks()[0].frames;
            assert_eq!((frames[40].position.x - frames[39].position.x) * hz, left);
            assert!(notes[0].ends_with(&format!("comes to {left}.")), "{notes:?}");
        }
    }
}

#[test]
fn a_standing_ghost_has_no_speed_and_a_changed_option_keeps_the_nearest_preset() {
    let scene = scene(&["..", "##"], Role::Player, 2.0, 2.0);
    let mut compared =
        Comparison::new(&scene.terrain, scene.sprites[0], PRESETS.map(|id| (id.into(), under(id))).into());
    compared.catch_up(&[IDLE; 30], None);
    assert!(compared.ghosts.iter().all(|ghost| (0..30).all(|step| ghost.speed(step) == 0.0)));

    let higher = Physics { options: options(json!({ "step_up": 2 })), ..under("gamemaker") };
    let nearest = Preset::of(&higher).unwrap();
    assert_eq!(nearest.id, "gamemaker");
    assert_eq!(nearest.changes(&higher).map(|(option, _)| option.name).collect::<Vec<_>>(), ["step_up"]);
}

#[test]
fn a_start_that_only_grazes_a_slope_is_not_rounded_into_it() {
    let body = json!({ "x": 4.6, "y": 1.405, "w": 12, "h": 14 });
    let played =
        crate::common::levels::play(&["./", "##"], json!({ "solver": "pixel-step", "body": body, "steps": 3 }));
    assert_eq!(played.faults, []);
}
