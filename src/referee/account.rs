//! The words for what happened in a step.

use glam::DVec2;

use crate::collision::Terrain;
use crate::geometry::tolerance::PARALLEL;
use crate::geometry::{Rect, cell_at};
use crate::solver::{Contact, Response};

/// Pixels past a face at which the tile on its other side is looked up.
pub(super) const ACROSS: f64 = 1e-3;

/// A length with two decimals, or with as many as it takes not to read as zero.
pub fn px(length: f64) -> String {
    let size = length.abs();
    let decimals = if size >= 0.01 || size == 0.0 { 2 } else { (1.0 - size.log10().floor()) as usize };
    if decimals > 6 { format!("{length:.0e} px") } else { format!("{length:.decimals$} px") }
}

/// Whichever of three words suits a normal that points mostly sideways, up or down.
fn by_direction(normal: DVec2, [sideways, up, down]: [&'static str; 3]) -> &'static str {
    if normal.x.abs() > normal.y.abs() {
        sideways
    } else if normal.y < 0.0 {
        up
    } else {
        down
    }
}

pub(super) fn direction(normal: DVec2) -> &'static str {
    by_direction(normal, ["sideways", "up", "down"])
}

/// What a surface with this normal is to a body.
pub fn surface(normal: DVec2) -> &'static str {
    if normal.abs().min_element() > PARALLEL { "slope" } else { by_direction(normal, ["wall", "floor", "ceiling"]) }
}

/// What is known of one step, for telling it.
pub struct Account<'a> {
    pub terrain: &'a Terrain,
    pub intended: DVec2,
    pub actual: DVec2,
    /// Pixels from where the body ended to where an exact solver would have left it.
    pub missed_by: f64,
    /// The contact that did the harm, or in a step with no fault the deepest.
    pub culprit: Option<&'a Contact>,
}

impl Account<'_> {
    /// For a step with no fault.
    pub fn uneventful(&self) -> String {
        let Some(contact) = self.culprit else { return format!("Moved {} and met nothing.", px(self.actual.length())) };
        let tile = self.tile_of(contact);
        match contact.response {
            Response::Pushed => format!(
                "Overlapped {tile}, and the solver pushed it {} {}, off {}.",
                px(contact.depth),
                direction(contact.normal),
                self.face_of(contact)
            ),
            Response::Stopped => {
                format!("Was stopped at the surface of {tile}, and slid on with the rest of its motion.")
            }
            Response::Ignored => format!("Overlapped {tile}, and the solver did nothing about it."),
        }
    }

    /// Whether the face that pushed has a solid in front of it.
    pub fn is_buried(&self, contact: &Contact) -> bool {
        self.terrain.solid_at(in_front(contact))
    }

    pub(super) fn tile_at(&self, point: DVec2) -> String {
        let cell = cell_at(point, self.terrain.tile());
        format!("tile ({}, {})", cell.x, cell.y)
    }

    pub(super) fn tile_of(&self, contact: &Contact) -> String {
        let point = within(contact);
        let is_tile = self.terrain.solid_at(point) || self.terrain.flags(cell_at(point, self.terrain.tile())) != 0;
        let is_on_a_path = self.terrain.platforms().passing(Rect::new(point, DVec2::ZERO)).next().is_some();
        if is_on_a_path && !is_tile { "the platform".into() } else { self.tile_at(point) }
    }

    pub(super) fn face_of(&self, contact: &Contact) -> String {
        if self.is_buried(contact) {
            format!("a face buried against {}", self.tile_at(in_front(contact)))
        } else {
            "an exposed face".into()
        }
    }
}

/// A point just inside the collider, where the contact is.
fn within(contact: &Contact) -> DVec2 {
    if contact.collider.is_line() {
        contact.point - contact.normal * ACROSS
    } else {
        contact.collider.bounds.grown(-ACROSS).nearest_to(contact.point)
    }
}

fn in_front(contact: &Contact) -> DVec2 {
    within(contact) + contact.normal * 3.0 * ACROSS
}
