//! Random scenarios with keys: levels, moves and platforms.

use fastrand::Rng;
use glam::DVec2;
use serde_json::{Value, json};
use snagless::collision::Terrain;
use snagless::geometry::Hull;

use super::levels::{TILE, free_place, random_rows};

/// Stretches of steps with some of `names` down, which may overlap.
pub fn random_presses(rng: &mut Rng, names: &[&str], steps: usize) -> Value {
    let mut presses = Vec::new();
    let mut from = 0;
    while from < steps {
        let down: Vec<_> = names.iter().filter(|_| rng.u8(..3) == 0).collect();
        presses.push(json!({ "from": from, "to": from + rng.usize(1..30), "down": down }));
        from += rng.usize(1..25);
    }
    json!(presses)
}

/// Each is on half of the time.
pub fn random_moves(rng: &mut Rng) -> Value {
    let all = json!({
        "run_speed": rng.u32(40..400), "jump_speed": rng.u32(150..500), "max_fall": rng.u32(100..1500),
        "acceleration_time": rng.f64() * 0.3, "air_acceleration_time": rng.f64() * 0.3, "jump_cut": rng.f64(),
        "coyote_time": rng.f64() * 0.2, "jump_buffer": rng.f64() * 0.2, "drop_through": rng.bool(),
        "follow_slopes": rng.bool(), "climb": 0.2 + rng.f64(), "fall_gravity": 0.5 + 2.0 * rng.f64(),
        "air_jumps": rng.u32(1..3), "wall_slide": rng.u32(10..100), "wall_jump": [rng.u32(0..300), rng.u32(100..400)],
        "dash_speed": rng.u32(200..1500), "dash_time": rng.f64() * 0.3, "corner_nudge": rng.u32(1..7),
        "integrator": rng.choice(["position-first", "averaged"]),
    });
    all.as_object().unwrap().clone().into_iter().filter(|_| rng.bool()).collect()
}

/// Anywhere in a level of this size, with no regard for its walls.
pub fn random_platforms(rng: &mut Rng, room: DVec2) -> Value {
    let platform = |_| {
        let at = (DVec2::new(rng.f64(), rng.f64()) * room).round();
        let offset = |_| {
            let [x, y] = [rng.i32(-90..90), rng.i32(-90..90)];
            rng.choice([[x, 0], [0, y], [x, y]])
        };
        let path: Vec<_> = (0..2).map(offset).collect();
        json!({
            "x": at.x, "y": at.y, "w": rng.u32(16..80), "h": rng.choice([4, 8, 16, 40]), "one_way": rng.u8(..3) == 0,
            "path": path[..rng.usize(1..3)], "speed": rng.choice([20.0, 60.0, 97.3, 240.0, 900.0]),
            "wait": rng.choice([0.0, 0.3]),
        })
    };
    (0..4).map(platform).collect()
}

/// A room of every kind of cell, with a player of any shape and any moves, springs, and mostly some platforms.
pub fn random_game(rng: &mut Rng, steps: usize) -> Value {
    let rows = random_rows(rng, r"######--/\7F_~[]HH^G");
    let terrain = Terrain::from_rows(TILE, &rows);
    let room = terrain.bounds().size();
    let shape = rng.choice(["box", "box", "box", "capsule", "circle"]).unwrap();
    let w = rng.choice([6.0, 10.0, 12.0, 13.5, 16.0]).unwrap();
    let h = if shape == "circle" { w } else { w + rng.choice([0.0, 2.0, 12.0]).unwrap() };
    let at = free_place(rng, &terrain, &Hull::Box { size: DVec2::new(w, h) }).unwrap_or(TILE);
    let spring = json!({
        "x": (rng.f64() * room.x).round(), "y": room.y - 20.0, "w": 16, "h": 4,
        "launch": [rng.choice([0, 0, 300]), -rng.i32(200..700)],
    });
    let platforms = if rng.u8(..4) == 0 { json!([]) } else { random_platforms(rng, room) };
    json!({
        "tile": [16, 16], "rows": rows, "solver": "swept", "geometry": rng.choice(["tiles", "merged", "outline"]),
        "hz": rng.choice([30, 60, 60, 144]), "substeps": rng.choice([1, 1, 1, 3]),
        "gravity": rng.choice([900, 900, 900, 2000, 0, -900]), "body": { "shape": shape, "x": at.x, "y": at.y, "w": w, "h": h },
        "player": random_moves(rng), "platforms": platforms, "springs": [spring], "steps": steps,
        "keys": random_presses(rng, &["left", "right", "up", "down", "jump", "dash"], steps),
    })
}

/// It starts and stops at once, and every jump is whole.
pub fn plain_player() -> Value {
    json!({
        "run_speed": 120, "jump_speed": 300, "max_fall": 600, "acceleration_time": 0, "air_acceleration_time": 0,
        "coyote_time": 0, "jump_buffer": 0, "jump_cut": 1, "drop_through": false,
    })
}

/// A ferry across a pit and a lift up to a ledge, both flush with the ground.
pub fn platform_level() -> Value {
    let rows = [
        &["#..............................#"; 4][..],
        &["#...................############"; 5],
        &["#####........####...############"],
        &["#....................###########"; 2],
        &["################################"],
    ];
    json!({
        "tile": [16, 16], "rows": rows.concat(), "geometry": "outline", "gravity": 900, "steps": 0,
        "body": { "x": 20, "y": 130, "w": 12, "h": 14 },
        "platforms": [
            { "x": 80, "y": 144, "w": 48, "h": 8, "one_way": true, "path": [[80, 0]], "speed": 40, "wait": 0.5 },
            { "x": 272, "y": 144, "w": 48, "h": 8, "path": [[0, -80]], "speed": 60, "wait": 0.5 },
        ],
    })
}
