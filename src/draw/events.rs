//! The marks of what happened to the player: deaths, checkpoints and goals.

use glam::DVec2;

use super::scene::circle;
use super::{Scene, palette};
use crate::sim::EventKind;

/// `radius` is in screen points. A pickup has no mark: it vanishes.
pub fn marker(scene: &mut Scene, kind: EventKind, at: DVec2, radius: f64) {
    let size = scene.points(radius);
    let place = |x: f64, y: f64| at + DVec2::new(x, y) * size;
    if kind.is_death() {
        scene.fill(circle(at, 1.25 * size), palette::INK.faded(0.85));
        scene.fill(circle(place(0.0, -0.15), 0.8 * size), palette::WHITE);
        scene.fill([place(-0.45, 0.3), place(0.45, 0.3), place(0.45, 0.9), place(-0.45, 0.9)], palette::WHITE);
        [-0.35, 0.35].into_iter().for_each(|x| scene.fill(circle(place(x, -0.1), 0.24 * size), palette::INK));
    } else if kind != EventKind::Pickup {
        let colour = if kind == EventKind::Goal { palette::BLOCK } else { palette::RIGHT };
        let flag = [place(-0.6, -1.0), place(1.0, -0.45), place(-0.6, 0.1)];
        let pole = [place(-0.6, -1.0), place(-0.6, 1.0)];
        scene.line(pole, 3.5, palette::INK);
        scene.outline(flag, 2.0, palette::INK);
        scene.line(pole, 1.5, colour);
        scene.fill(flag, colour);
    }
}
