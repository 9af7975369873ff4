//! `embedded`: the body stayed inside a solid.

use glam::DVec2;

use super::tunnel;
use crate::collision::Terrain;
use crate::geometry::{Hull, Surface, overlap};
use crate::referee::case::Sighting;
use crate::referee::{Cause, Class, Detection, Look, Part, Rule};

pub const RULE: Rule = Rule {
    title: "Embedded",
    brief: "stayed inside a solid",
    class: Class::Inside,
    detection: Detection::InPlay {
        tests: &[],
        account: |step, seen| {
            let tile = step.tile_at(seen.at);
            format!("Is still inside a solid near {tile} after two steps: the solver found no way out.")
        },
    },
    problem: |cause| match cause {
        Some(Cause::Squeezed) => "Is squeezed into walls",
        Some(Cause::Crushed) => "Is crushed unawares",
        Some(_) => "Sinks into moving platforms",
        None => "Stays inside solids",
    },
    sentence: |found| match found.who {
        Some(_) if found.cause == Some(Cause::Squeezed) => found.told("is pushed into a solid by"),
        Some(_) if found.cause == Some(Cause::Crushed) => found.told("is left inside"),
        Some(_) if found.cause.is_some() => found.told("sinks into"),
        Some(_) => found.told("ends up stuck inside"),
        None => "A sprite starts inside a solid here; move it into free space.".into(),
    },
    remedies: tunnel::remedies,
    look: Look {
        colour: 0x3fe0d0,
        marker: &[(Part::Bar(1.05, 0.3), 45.0), (Part::Bar(1.05, 0.3), -45.0)],
        strip_depth: 11.5,
    },
};

/// Steps inside a solid after which a body is `embedded`.
pub const STEPS_TO_BE_EMBEDDED: u32 = 2;

/// Follows a body for as long as it is inside a solid.
#[derive(Clone, Copy, Debug, Default)]
pub struct Watch {
    steps_inside: u32,
    /// Where it went in, and the surface's normal there.
    entry: (DVec2, DVec2),
}

impl Watch {
    /// For a body whose stay inside, if it is in anything, has been seen to already.
    pub fn already_reported() -> Self {
        Self { steps_inside: STEPS_TO_BE_EMBEDDED, ..Self::default() }
    }

    /// Counts a step that ended inside. `entry` is the place and normal of that step's own fault, if it had one.
    pub fn ended_inside(
        &mut self,
        terrain: &Terrain,
        hull: &Hull,
        position: DVec2,
        entry: Option<(DVec2, DVec2)>,
    ) -> Option<Sighting> {
        self.steps_inside = self.steps_inside.saturating_add(1);
        if self.steps_inside == 1 {
            self.entry = entry.unwrap_or_else(|| deepest_point(terrain, hull, position));
        }
        let (at, normal) = self.entry;
        (self.steps_inside == STEPS_TO_BE_EMBEDDED).then_some(Sighting { cause: None, at, normal })
    }
}

/// The nearest point and the normal of the face that a body is deepest in, or its centre if it crosses none.
fn deepest_point(terrain: &Terrain, hull: &Hull, position: DVec2) -> (DVec2, DVec2) {
    let centre = position + hull.size() / 2.0;
    let mut deepest = 0.0;
    let mut found = (centre, DVec2::ZERO);
    terrain.faces_in(hull.bounds(position), &mut |face| {
        let depth = overlap(hull, position, &face).depth;
        if !face.one_way && depth > deepest {
            deepest = depth;
            found = (face.nearest_to(centre), face.normal);
        }
    });
    found
}
