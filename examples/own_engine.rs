//! A game checks a level against its own physics, as it would in a test: `cargo run --example own_engine`.

use snagless::{CheckSettings, CollisionMap, Engine, EngineError, Run, Trace};

/// The game's physics: boxes, moved one axis at a time and stopped at the nearest rectangle in the way.
struct MyPhysics;

impl MyPhysics {
    fn advance(map: &CollisionMap, at: &mut [f64; 2], size: [f64; 2], velocity: &mut [f64; 2], dt: f64) {
        // Rounding can leave a body this far inside what it rests against.
        const SLOP: f64 = 1e-9;
        for (axis, across) in [(0, 1), (1, 0)] {
            let mut motion = velocity[axis] * dt;
            let landing = axis == 1 && motion > 0.0;
            for [x, y, w, h] in map.rects().chain(map.one_ways().filter(|_| landing)) {
                let low = [x, y];
                let high = [x + w, y + h];
                let beside = at[across] + size[across] <= low[across] + SLOP || at[across] >= high[across] - SLOP;
                let gap = if motion > 0.0 { low[axis] - at[axis] - size[axis] } else { at[axis] - high[axis] };
                if !beside && (-SLOP..motion.abs()).contains(&gap) {
                    motion = gap.max(0.0) * motion.signum();
                    velocity[axis] = 0.0;
                }
            }
            at[axis] += motion;
        }
    }
}

impl Engine for MyPhysics {
    fn run(&mut self, map: &CollisionMap, run: &Run) -> Result<Trace, EngineError> {
        let mut position = run.position();
        let mut velocity = run.velocity();
        let mut trace = Trace::new();
        for step in 0..run.steps() {
            velocity = run.velocity_for(step, velocity);
            Self::advance(map, &mut position, run.size(), &mut velocity, run.dt());
            trace.push(position, velocity);
        }
        Ok(trace)
    }
}

pub fn main() -> Result<(), Box<dyn std::error::Error>> {
    let map = CollisionMap::from_ron(include_str!("cliff/pixels.ron"))?;
    let settings = CheckSettings::for_map(&map).speeds(150.0, 320.0, 600.0);
    let findings = snagless::check(&map, &mut MyPhysics, &settings)?;
    findings.iter().for_each(|finding| println!("{finding}"));
    assert!(findings.is_empty());
    println!("{} has no findings", map.name());
    Ok(())
}
