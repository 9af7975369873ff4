//! What Snagless sends, in pixels with y down.

use bevy::math::{Rect, Vec2};
use serde::Deserialize;

/// Between Snagless's y down and Bevy's y up, either way.
pub fn flipped(vector: Vec2) -> Vec2 {
    Vec2::new(vector.x, -vector.y)
}

#[derive(Deserialize)]
pub struct Greeting {
    pub protocol: u32,
    pub map: Map,
}

pub type Points = Vec<[f32; 2]>;

#[derive(Deserialize)]
pub struct Map {
    pub geometry: String,
    pub tile_size: [f32; 2],
    pub rects: Vec<Area>,
    pub polygons: Vec<Points>,
    pub outlines: Vec<Points>,
    pub polylines: Vec<Points>,
    pub one_way: Vec<Area>,
    pub one_way_polylines: Vec<Points>,
}

#[derive(Deserialize)]
pub struct Area {
    pub x: f32,
    pub y: f32,
    pub w: f32,
    pub h: f32,
}

#[derive(Deserialize)]
pub struct Run {
    pub hz: f64,
    pub substeps: u32,
    pub steps: usize,
    pub body: Body,
    pub velocity: [f32; 2],
    gravity: f32,
    max_velocity: Option<[f32; 2]>,
    hold: Vec<Hold>,
}

#[derive(Deserialize)]
pub struct Body {
    #[serde(default)]
    pub shape: Shape,
    x: f32,
    y: f32,
    pub w: f32,
    pub h: f32,
    #[serde(default)]
    pub bevel: f32,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    #[default]
    Box,
    Circle,
    Capsule,
}

#[derive(Deserialize)]
struct Hold {
    from: usize,
    to: usize,
    vx: Option<f32>,
    vy: Option<f32>,
}

impl Body {
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.w, self.h)
    }

    pub fn centre(&self) -> Vec2 {
        Vec2::new(self.x, self.y) + self.size() / 2.0
    }
}

impl Run {
    /// The run's holds, then gravity, then the speed limit.
    pub fn velocity_for(&self, step: usize, mut velocity: Vec2) -> Vec2 {
        for hold in self.hold.iter().filter(|hold| (hold.from..hold.to).contains(&step)) {
            velocity = Vec2::new(hold.vx.unwrap_or(velocity.x), hold.vy.unwrap_or(velocity.y));
        }
        velocity.y += self.gravity / self.hz as f32;
        let limit = self.max_velocity.map_or(Vec2::INFINITY, Vec2::from);
        velocity.clamp(-limit, limit)
    }

    /// Holds all that the body can get to, with room to spare.
    pub fn reach(&self) -> Rect {
        let seconds = self.steps as f32 / self.hz as f32;
        let speeds = self.hold.iter().flat_map(|hold| [hold.vx, hold.vy]).flatten().chain(self.velocity);
        let fastest = speeds.map(f32::abs).fold(0.0, f32::max);
        let far = (2.0 * fastest + self.gravity.abs() * seconds) * seconds + self.body.w + self.body.h;
        Rect::from_center_half_size(self.body.centre(), Vec2::splat(far))
    }
}
