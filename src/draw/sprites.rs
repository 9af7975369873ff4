//! Test sprites: their art, fitted to their true shapes.

use std::sync::Arc;

use glam::{DVec2, UVec2};

use super::scene::circle;
use super::{Bitmap, Images, Scene, palette};
use crate::geometry::{Hull, Rect};
use crate::level::{Colour, ImageRef};
use crate::sim::{PlacedSprite, Role};

/// An arrow for a velocity is as long as this many seconds of it, up to [`LONGEST_ARROW`] screen points.
const ARROW_SECONDS: f64 = 0.15;
const LONGEST_ARROW: f64 = 56.0;

/// Screen points below which a round body looks no different from a square.
const SPECK: f64 = 5.0;

pub fn colour(role: Role) -> Colour {
    palette::rgb(match role {
        Role::Player => 0xbfe3f5,
        Role::Walker { .. } => 0xc3b1f0,
        Role::Emitter { .. } => 0xf5ecc8,
        Role::Dropped { .. } => 0xd2a979,
    })
}

/// Its place in `sprites.png`.
fn region(role: Role) -> Rect {
    let (column, h) = match role {
        Role::Player => (0.0, 14.0),
        Role::Walker { .. } => (1.0, 14.0),
        Role::Emitter { .. } => (2.0, 12.0),
        Role::Dropped { .. } => (3.0, 12.0),
    };
    Rect { x: column * 16.0 + 2.0, y: 16.0 - h, w: 12.0, h }
}

/// A body's outline in the world.
pub fn outline(hull: &Hull, position: DVec2) -> Vec<DVec2> {
    match hull {
        Hull::Box { size } => Rect::new(position, *size).corners().to_vec(),
        Hull::Circle { radius } => circle(position + *radius, *radius),
        Hull::Polygon { points, .. } => points.iter().map(|&point| position + point).collect(),
    }
}

/// The sprites' art. Looking it up costs more than drawing one of them.
pub struct Sheet(Option<Arc<Bitmap>>);

impl Sheet {
    pub fn new(images: &mut Images) -> Self {
        Self(images.get(&ImageRef { path: "builtin:sprites.png".into(), size: UVec2::ZERO, key: None }))
    }
}

fn art(scene: &mut Scene, sheet: &Sheet, role: Role, corners: [DVec2; 4], opacity: f64) {
    if let Some(bitmap) = &sheet.0 {
        scene.image(bitmap, corners, region(role), palette::WHITE.faded(opacity));
    }
}

/// How one body is to be drawn.
#[derive(Clone, Copy)]
pub struct Pose<'a> {
    pub role: Role,
    pub hull: &'a Hull,
    pub position: DVec2,
    /// Clockwise radians.
    pub angle: f64,
    pub faces_left: bool,
}

pub fn body(scene: &mut Scene, sheet: &Sheet, pose: Pose, opacity: f64) {
    let Pose { role, hull, position, angle, faces_left } = pose;
    let is_bullet = matches!(role, Role::Emitter { .. });
    let is_box = matches!(hull, Hull::Box { .. });
    if !is_box && hull.size().max_element() < scene.points(SPECK) {
        return scene.rect(hull.bounds(position), colour(role).faded(opacity));
    } else if is_bullet || !is_box {
        scene.fill(outline(&hull.rotated(angle), position), colour(role).faded(opacity));
    }
    if !is_bullet {
        let half = hull.size() * if is_box { 0.5 } else { 0.35 } * DVec2::new(if faces_left { -1.0 } else { 1.0 }, 1.0);
        let corners = Rect::between(DVec2::NEG_ONE, DVec2::ONE).corners();
        let turn = DVec2::from_angle(angle);
        let turned = |corner: DVec2| position + hull.size() / 2.0 + turn.rotate(corner * half);
        art(scene, sheet, role, corners.map(turned), opacity);
    }
}

pub fn velocity_arrow(scene: &mut Scene, from: DVec2, velocity: DVec2, colour: Colour) {
    let reach = (velocity * ARROW_SECONDS).clamp_length_max(scene.points(LONGEST_ARROW));
    if reach.length() > scene.points(4.0) {
        scene.arrow(from, from + reach, 1.5, colour);
    }
}

/// Where a sprite starts, faded so that it is not taken for the moving body.
pub(super) fn start(scene: &mut Scene, sheet: &Sheet, placed: &PlacedSprite) {
    let role = placed.sprite.role;
    let bounds = placed.bounds;
    if let Role::Emitter { .. } = role {
        art(scene, sheet, role, bounds.grown(bounds.size().min_element()).corners(), 1.0);
    } else {
        let faces_left = matches!(role, Role::Walker { speed, .. } if speed < 0.0);
        body(scene, sheet, Pose { role, hull: &placed.hull(), position: bounds.min(), angle: 0.0, faces_left }, 0.28);
    }
}

/// Its outline there, or the way that it fires.
pub(super) fn start_lines(scene: &mut Scene, placed: &PlacedSprite) {
    let role = placed.sprite.role;
    match role {
        Role::Emitter { velocity, .. } => {
            velocity_arrow(scene, placed.bounds.centre(), velocity, colour(role).faded(0.6))
        }
        _ => scene.outline(outline(&placed.hull(), placed.bounds.min()), 1.0, colour(role).faded(0.45)),
    }
}
