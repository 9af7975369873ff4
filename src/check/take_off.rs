//! A jump's first step is at full speed however soon the key is let go. So nothing but a slope or a ladder has the
//! player rising more slowly just above a floor, and a fault that needs such a start is only minor.

use glam::DVec2;

use super::approach::Approach;
use super::bodies::Bodies;
use crate::collision::{Material, Terrain};
use crate::geometry::tolerance::{NOTICEABLE, PARALLEL};
use crate::geometry::{Path, Rect, Surface, first_impact};
use crate::solver::Pose;

/// The jump from the floor below, if no player can begin a step as in `start`. Velocities are before gravity.
pub(super) fn in_place_of(terrain: &Terrain, bodies: &Bodies, approach: &Approach, start: Pose) -> Option<Pose> {
    let physics = &bodies.player;
    let down = physics.gravity.signum();
    let rise = -start.velocity.y * down;
    let is_slow_rise = rise > physics.gravity.abs() * physics.dt() + PARALLEL && rise < physics.jump_speed - PARALLEL;
    if approach.bullet || approach.spike || physics.is_top_down() || !is_slow_rise {
        return None;
    }
    let hull = bodies.hull(approach);
    let first_step = (physics.jump_speed - physics.gravity.abs() * physics.dt()) * physics.dt() - NOTICEABLE;
    let floor_under = |position| {
        let fall = Path::exact(hull, position, DVec2::Y * down * first_step);
        first_impact(terrain, &fall).filter(|impact| !impact.face.one_way)
    };
    let floor = floor_under(start.position)?;
    // It may have come up beside a ledge, and only just got over it.
    floor_under(start.position - DVec2::X * start.velocity.x * physics.dt())?;
    let standing = floor.position - DVec2::Y * down * bodies.skin;
    let jump = Pose::new(standing, start.velocity.with_y(-down * physics.jump_speed));
    (!has_slow_way_up(terrain, hull.bounds(start.position))).then_some(jump)
}

fn has_slow_way_up(terrain: &Terrain, body: Rect) -> bool {
    let mut has_slope = false;
    terrain.faces_in(body.grown(terrain.tile().max_element()), &mut |face| {
        has_slope |= face.normal.x != 0.0 && face.normal.y != 0.0;
    });
    has_slope || terrain.overlaps(body, Material::Ladder)
}
