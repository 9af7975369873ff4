//! Random courses for the search over keys. The benchmarks use them too.

use fastrand::Rng;
use glam::DVec2;
use serde_json::{Value, json};
use snagless::collision::Interval;
use snagless::geometry::polygon::nearest_on_segment;
use snagless::reach::{Course, Reach, Route, Stretch};
use snagless::sim::{Input, Scenario};
use snagless::solver::{Contacts, Drive, Pose, step};

/// Rolling ground from left to right, with pits, spikes, roofs and ledges, and a goal near the end. `hardness` is from 0
/// to 1; at 0 the way along the ground is open to a jump of three tiles.
pub fn course_rows(rng: &mut Rng, columns: usize, height: usize, hardness: f64) -> Vec<String> {
    let mut cells = vec![vec!['.'; columns]; height];
    let mut floor = height - 5;
    let mut x = 0;
    while x < columns {
        let is_inside = x > 3 && x + 9 < columns;
        let hard = usize::from(rng.f64() < hardness);
        let (width, top) = match rng.u8(..8) {
            0 | 1 if is_inside => (rng.usize(1..4 + 3 * hard), (floor + rng.usize(2..6)).min(height - 1)),
            2..5 if is_inside => {
                floor = (floor + 2).saturating_sub(rng.usize(0..5 + hard)).clamp(5, height - 3);
                (rng.usize(1..6), floor)
            }
            _ => (rng.usize(2..6), floor),
        };
        let has_spikes = is_inside && (if top > floor { rng.u8(..3) == 0 } else { width > 3 && rng.u8(..5) == 0 });
        let rim = usize::from(top > floor);
        for column in x..(x + width + 2 * rim).min(columns) {
            let is_rim = rim == 1 && (column == x || column == x + width + 1);
            cells[if is_rim { floor } else { top }..].iter_mut().for_each(|row| row[column] = '#');
            if has_spikes && !is_rim && (top > floor || column == x + 2) {
                cells[top - 1][column] = '^';
            }
        }
        if is_inside && rng.bool() {
            let y = floor.saturating_sub(rng.usize(2..9) + 2 * (1 - hard)).max(1);
            let symbol = rng.choice(['#', '-', '-']).unwrap();
            cells[y][x..x + rng.usize(1..6)].fill(symbol);
        }
        x += width + 2 * rim;
    }
    cells[floor - 1 - rng.usize(0..3)][columns - 3] = 'G';
    cells[0].fill('#');
    for row in &mut cells {
        row[0] = '#';
        row[columns - 1] = '#';
    }
    cells.into_iter().map(String::from_iter).collect()
}

/// A walled room with blocks, one-ways and spikes anywhere in it, and a goal.
fn maze_rows(rng: &mut Rng, columns: usize, height: usize) -> Vec<String> {
    let is_wall = |x: usize, y: usize| x == 0 || y == 0 || x == columns - 1 || y == height - 1;
    let mut cells: Vec<Vec<_>> =
        (0..height).map(|y| (0..columns).map(|x| if is_wall(x, y) { '#' } else { '.' }).collect()).collect();
    for _ in 0..columns * height / rng.usize(9..20) {
        let x = rng.usize(3..columns - 1);
        let y = rng.usize(1..height - 1);
        match rng.u8(..10) {
            0 => cells[y][x] = '^',
            1 | 2 => cells[y..(y + rng.usize(2..5)).min(height - 1)].iter_mut().for_each(|row| row[x] = '#'),
            kind => cells[y][x..(x + rng.usize(1..5)).min(columns - 1)].fill(if kind < 5 { '-' } else { '#' }),
        }
    }
    cells[rng.usize(1..height - 1)][rng.usize(columns / 2..columns - 1)] = 'G';
    cells.into_iter().map(String::from_iter).collect()
}

/// The plain player under `axis-split`, dropped into the second column of some rows.
pub fn plain_course(rows: &[String], [run, jump]: [u32; 2], x: f64) -> Value {
    let floor = (1..rows.len()).find(|&y| rows[y].as_bytes()[1] == b'#').unwrap();
    json!({
        "tile": [16, 16], "rows": rows, "solver": "axis-split", "geometry": "tiles", "hz": 60, "gravity": 900, "steps": 0,
        "body": { "x": x, "y": 16 * floor - 14, "w": 12, "h": 14 },
        "player": {
            "run_speed": run, "jump_speed": jump, "max_fall": 600, "acceleration_time": 0, "air_acceleration_time": 0,
            "coyote_time": 0, "jump_buffer": 0, "jump_cut": 1, "drop_through": false,
        },
    })
}

/// Half have speeds that keep to whole pixels, and half any. One in three is a maze.
pub fn random_course(seed: u64) -> Value {
    let rng = &mut Rng::with_seed(seed);
    let columns = rng.usize(30..60);
    let height = rng.usize(13..20);
    let rows =
        if seed % 3 == 2 { maze_rows(rng, columns * 2 / 3, height) } else { course_rows(rng, columns, height, 0.3) };
    let speeds = match seed % 2 {
        0 => [120, rng.choice([285, 300, 320]).unwrap()],
        _ => [rng.u32(90..170), rng.u32(270..360)],
    };
    plain_course(&rows, speeds, rng.choice([18.0, 18.0, 19.0]).unwrap())
}

pub fn course_of(scenario: &Value) -> Course {
    let scenario: Scenario = serde_json::from_value(scenario.clone()).unwrap();
    let usual = scenario.usual_physics();
    let run = scenario.run(&usual).unwrap();
    Course {
        terrain: scenario.terrain().unwrap().unwrap(),
        physics: run.physics(&usual).with_movement(scenario.movement(&usual)),
        start: run.position().into(),
    }
}

/// Plays random keys after those of `route`, starting again at each death, and gives the places where the player then
/// stood on any of `ground`.
pub fn stood_on(reach: &Reach, route: &Route, ground: &[Stretch], rng: &mut Rng, steps: usize) -> Vec<DVec2> {
    let Course { terrain, physics, start } = reach.course();
    let simulator = physics.simulator(terrain);
    let movement = physics.movement();
    let mut first = simulator.spawn(physics.spec(), Pose::new(*start, DVec2::ZERO)).unwrap();
    for (index, keys) in route.keys().enumerate() {
        step(
            &simulator,
            &mut first,
            physics.intent(index, Drive::Keys(keys.into(), &movement)),
            &mut Contacts::default(),
        );
    }
    let mut body = first.try_clone().unwrap();
    let mut contacts = Contacts::default();
    let mut input = Input::default();
    let mut index = route.steps();
    let mut found = Vec::new();
    for _ in 0..steps {
        if rng.u8(..9) == 0 {
            let [left, right, up, down, jump, dash] = [2, 2, 5, 6, 2, 5].map(|odds| rng.u8(..odds) == 0);
            input = Input { left, right, up, down, jump, dash };
        }
        let report = step(&simulator, &mut body, physics.intent(index, Drive::Keys(input, &movement)), &mut contacts);
        index += 1;
        let senses = simulator.senses(&body, Interval::of_step(index, physics.hz));
        let bounds = body.hull().bounds(report.to.position);
        if senses.hazard()
            || contacts.is_crushed()
            || !terrain.bounds().touches(&bounds)
            || index == route.steps() + 5000
        {
            body = first.try_clone().unwrap();
            index = route.steps();
            continue;
        }
        let contact = body.controller().stance(&movement, &senses, report.to.velocity, report.dt).ground;
        let foot = contact.map(|contact| contact.point(body.hull())).or(physics.is_top_down().then(|| bounds.centre()));
        let is_on = |stretch: &Stretch, foot: DVec2| match stretch.h {
            Some(_) => stretch.bounds().grown(-0.01).contains(foot),
            None => {
                let [left, right] = stretch.ends();
                left.x < foot.x && foot.x < right.x && nearest_on_segment(left, right, foot).distance(foot) < 0.01
            }
        };
        found.extend(foot.filter(|&foot| ground.iter().any(|stretch| is_on(stretch, foot))));
    }
    found
}
