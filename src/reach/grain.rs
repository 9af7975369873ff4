//! How alike two states must be to count as one.

use glam::DVec2;

use crate::sim::Physics;

/// Pixels within which the finest search merges states.
pub const FINEST: f64 = 0.25;

/// States that have the same key are taken for one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key {
    pub place: [i32; 2],
    /// Where the platforms near it are.
    pub clock: u32,
    pub velocity: [i16; 2],
    /// What it has hold of, and the moves that it has left.
    pub mode: u16,
    /// Where its strides fall, which only a wall can change for a player that is at full speed at once.
    pub stride: u16,
}

impl Key {
    pub fn stride_bit(&self) -> u64 {
        1 << (self.stride % 64)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grain {
    /// Steps for which keys are held in the air.
    pub hold: u32,
    pub position: DVec2,
    /// Infinite on an axis whose speed does not matter.
    pub velocity: DVec2,
    /// Whether all places on the same patches count as one.
    pub goes_by_patches: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grains {
    /// Pixels that count as a short way: a tile, unless the body is of quite another size.
    pub unit: f64,
    /// For the whole level.
    pub coarse: Grain,
    /// For attempts, in order.
    pub finer: [Grain; 2],
}

impl Grains {
    pub fn new(physics: &Physics, tile: DVec2) -> Self {
        let feel = &physics.feel;
        let body = physics.body.min_element();
        let unit = tile.min_element().clamp(body, 2.0 * body);
        let stride = physics.run_speed * physics.dt();
        // Under very weak gravity, a step of it would tell far too many speeds apart.
        let fall = (physics.gravity.abs() * physics.dt()).max(physics.jump_speed / 100.0);
        let rise = (physics.time_to_apex() * physics.hz).max(3.0);
        let grain = |position: DVec2, speeds: f64| {
            let hold = (position.x / stride).min(rise / 2.5).min(physics.hz / 4.0).round().max(1.0);
            let across = if is_instant(physics) { f64::INFINITY } else { physics.run_speed.max(1.0) / speeds };
            let down = if physics.is_top_down() { across } else { fall * hold };
            Grain { hold: hold as u32, position, velocity: DVec2::new(across, down), goes_by_patches: false }
        };
        // Each move multiplies the states, and also makes a rough aim good enough.
        let coarse = unit * (0.75 + 0.35 * feel.extra_moves() as f64);
        Self {
            unit,
            coarse: Grain { goes_by_patches: true, ..grain(DVec2::splat(coarse), 1.0) },
            finer: [grain(DVec2::new(unit * 0.375, unit / 8.0), 1.0), grain(DVec2::splat(FINEST), 8.0)],
        }
    }
}

/// Whether the player is at full speed as soon as a key is down.
pub fn is_instant(physics: &Physics) -> bool {
    let feel = &physics.feel;
    feel.acceleration_time <= physics.dt() && (physics.is_top_down() || feel.air_acceleration_time <= physics.dt())
}
