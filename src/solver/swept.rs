//! The exact solver. It sees only exposed faces, so the geometry makes no difference to it.

use std::sync::Arc;

use super::interface::{
    Advice, BodySpec, Contact, Mechanics, Pose, PresetInfo, Response, Shapes, Sign, SolverInfo, SpawnError, Spawned,
    Substep, Usage,
};
use crate::character::{Met, Stride, move_exactly};
use crate::collision::{Collider, Geometry, Terrain};
use crate::geometry::{Hull, Rect};

pub const SWEPT: SolverInfo = SolverInfo {
    usages: &[Usage {
        title: "Snagless's own loader",
        signs: &[
            Sign::in_cargo_toml(&["snagless"]),
            Sign { files: &["rs"], words: &["move_body", "Player::at_start"] },
        ],
        preset: "swept",
    }],
    presets: &[PresetInfo {
        id: "swept",
        title: "Hand-written: swept",
        summary: "Stops at the first impact on the path and slides on, as Snagless's Player does; no skin, no bounce.",
        geometry: Geometry::Outline,
        options: &[],
    }],
    shapes: Shapes::Any,
    is_exact: true,
    advice: Advice {
        adopt: "Move the body yourself, stopping at the first time of impact, as Snagless's Player and move_body do.",
        ..Advice::GENERAL
    },
    ..SolverInfo::new("swept", "Stops at the first exposed face on the path, and slides on along it.", |_| {
        Arc::new(Swept)
    })
};

#[derive(Debug)]
struct Swept;

impl Mechanics for Swept {
    type Memory = ();

    fn spawn(&self, _: &Terrain, spec: BodySpec, pose: Pose) -> Result<Spawned<()>, SpawnError> {
        Ok(Spawned { hull: spec.hull(), pose, memory: () })
    }

    fn advance(&self, _: &mut (), substep: Substep) {
        let Substep { terrain, hull, pose, dt, one_ways, gravity, platforms, contacts, .. } = substep;
        let stride =
            Stride { hull, position: pose.position, velocity: pose.velocity, dt, one_ways, gravity, platforms };
        let moved = move_exactly(terrain, &stride, |met| contacts.note(|| contact(hull, met)));
        pose.position = moved.position;
        pose.velocity = moved.velocity;
        if moved.is_crushed {
            contacts.note_crushed();
        }
    }
}

fn contact(hull: &Hull, met: Met) -> Contact {
    match met {
        Met::Stopped(impact) => Contact {
            body: Rect::new(impact.position, hull.size()),
            collider: Collider::of_face(&impact.face),
            response: Response::Stopped,
            normal: impact.normal,
            depth: 0.0,
            point: impact.point(hull),
        },
        Met::Pushed { from, face, depth } => Contact {
            body: Rect::new(from, hull.size()),
            collider: Collider::of_face(&face),
            response: Response::Pushed,
            normal: face.normal,
            depth,
            point: face.nearest_to(from + hull.size() / 2.0),
        },
    }
}
