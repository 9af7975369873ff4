//! A terrain as a bump world, and what a game does around `world:move`.

use std::sync::OnceLock;

use glam::DVec2;

use super::boxes::{boxed, is_misshapen};
use super::hit::Hit;
use super::options::{CELL_SIZE, ONE_WAY_SLACK};
use crate::collision::{Collider, Geometry, Moving, Terrain};
use crate::geometry::tolerance::NOTICEABLE;
use crate::geometry::{BodyShape, Hull, Rect};
use crate::solver::interface::{BodySpec, Config, Contact, Mechanics, Pose, Response, SpawnError, Spawned, Substep};

#[derive(Debug)]
pub struct World {
    source: Terrain,
    geometry: Geometry,
    cell_size: f64,
    one_way_slack: f64,
    boxed: OnceLock<Terrain>,
}

impl Mechanics for World {
    type Memory = ();

    fn spawn(&self, _: &Terrain, spec: BodySpec, pose: Pose) -> Result<Spawned<()>, SpawnError> {
        Ok(Spawned { hull: Hull::Box { size: spec.size }, pose, memory: () })
    }

    fn advance(&self, _: &mut (), substep: Substep) {
        let Substep { hull, pose, dt, one_ways, platforms, contacts, .. } = substep;
        let mut body = Rect::new(pose.position, hull.size());
        let mut goal = pose.position + pose.velocity * dt;
        let feet = body.max().y;
        let blocks = |other: &Collider| !other.one_way || (one_ways && feet <= other.bounds.y + self.one_way_slack);
        let mut near = std::mem::take(&mut contacts.room);
        let mut met = Vec::new();
        loop {
            self.candidates(body, goal, platforms, &mut near);
            near.retain(|other| blocks(other) && !met.contains(other));
            let motion = goal - body.min();
            let hits = near.iter().filter_map(|other| Some((Hit::between(body, motion, other.bounds)?, other)));
            let first = hits.reduce(|first, next| if next.0.comes_before(&first.0) { next } else { first });
            let Some((hit, other)) = first else { break };

            contacts.note(|| contact(body, hit, other));
            met.push(other.clone());
            let axis = usize::from(hit.normal.x == 0.0);
            if motion != DVec2::ZERO {
                goal[axis] = hit.touch[axis];
            }
            if hit.normal[axis] * pose.velocity[axis] < 0.0 {
                pose.velocity[axis] = 0.0;
            }
            body = Rect::new(hit.touch, hull.size());
        }
        pose.position = goal;
        contacts.room = near;
    }

    fn own_terrain(&self) -> Option<&Terrain> {
        Some(self.terrain())
    }

    fn notes(&self, spec: &BodySpec) -> Vec<String> {
        let mut has_shapes = false;
        self.source.pieces_in(self.source.bounds(), |piece| has_shapes |= is_misshapen(piece));
        let notes = [
            (has_shapes, "bump has only boxes, so each slope, polygon and line is the box around it"),
            (spec.shape == BodyShape::Circle, "bump has only boxes, so a circle is its bounding square"),
            (self.geometry == Geometry::Outline, "bump has only boxes, so it is given merged ones for the outline"),
        ];
        notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned()).collect()
    }

    /// How a position rounds depends on how far it is from zero, and what is tested on where the grid's lines fall.
    fn depends_on_whole_level(&self) -> bool {
        true
    }
}

impl World {
    pub fn new(Config { terrain, geometry, options }: Config) -> Self {
        Self {
            source: terrain.clone(),
            geometry,
            cell_size: options.number(&CELL_SIZE),
            one_way_slack: options.number(&ONE_WAY_SLACK),
            boxed: OnceLock::new(),
        }
    }

    fn terrain(&self) -> &Terrain {
        if self.source.has_pieces() { self.boxed.get_or_init(|| boxed(&self.source)) } else { &self.source }
    }

    /// Those of the boxes in the grid cells of a move that are near enough to be hit, in reading order.
    fn candidates(&self, body: Rect, goal: DVec2, platforms: Moving, found: &mut Vec<Collider>) {
        let low = body.min().min(goal);
        let swept = Rect::new(low, body.max().max(goal + body.size()) - low);
        let cut = if self.geometry == Geometry::Tiles { Geometry::Tiles } else { Geometry::Merged };
        self.terrain().colliders_in(swept.grown(NOTICEABLE), cut, found);
        platforms.add_colliders(swept.grown(NOTICEABLE), found);
        let [first, end] = self.cells_of(swept);
        found.retain(|other| {
            let [other_first, other_end] = self.cells_of(other.bounds);
            first.max(other_first).cmplt(end.min(other_end)).all()
        });
    }

    /// The first column and row of the grid that an area is in, and those just past it.
    fn cells_of(&self, area: Rect) -> [DVec2; 2] {
        [(area.min() / self.cell_size).floor(), (area.max() / self.cell_size).ceil()]
    }
}

fn contact(body: Rect, hit: Hit, other: &Collider) -> Contact {
    let touching = Rect::new(hit.touch, body.size());
    Contact {
        body: if hit.overlaps { body } else { touching },
        collider: other.clone(),
        response: if hit.overlaps { Response::Pushed } else { Response::Stopped },
        normal: hit.normal,
        depth: if hit.overlaps { (hit.touch - body.min()).dot(hit.normal) } else { 0.0 },
        point: other.bounds.nearest_to(touching.centre()),
    }
}
