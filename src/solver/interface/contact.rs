use glam::DVec2;

use crate::collision::Collider;
use crate::geometry::Rect;

/// What a solver did about a collider that the body met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Response {
    /// Moved the body out of an overlap.
    Pushed,
    /// Stopped the body at the surface.
    Stopped,
    /// Nothing: the overlap was too deep to count, or no face that could push was live.
    Ignored,
}

/// One meeting of a body and a collider, as the solver saw it.
#[derive(Clone, Debug, PartialEq)]
pub struct Contact {
    /// The body's bounding box when it was tested, before any push.
    pub body: Rect,
    pub collider: Collider,
    pub response: Response,
    /// The way it pushed; zero if it did not.
    pub normal: DVec2,
    /// How far it pushed, in pixels.
    pub depth: f64,
    /// The point of the collider that pushed.
    pub point: DVec2,
}

impl Contact {
    /// The overlap's width and height, which the textbook solvers compare. Where one box spans the other on an axis,
    /// that is not the distance that would part them.
    pub fn depths(&self) -> DVec2 {
        self.body.depths(&self.collider.bounds)
    }
}

/// Collects a step's contacts, or costs nothing if nobody wants them.
#[derive(Clone, Debug, Default)]
pub struct Contacts {
    wanted: bool,
    list: Vec<Contact>,
    way: Vec<DVec2>,
    /// Lent to solvers for the colliders near a body, so that a step allocates nothing.
    pub(in crate::solver) room: Vec<Collider>,
}

impl Contacts {
    pub fn wanted() -> Self {
        Self { wanted: true, ..Self::default() }
    }

    pub fn are_wanted(&self) -> bool {
        self.wanted
    }

    #[inline]
    pub fn note(&mut self, contact: impl FnOnce() -> Contact) {
        if self.wanted {
            self.list.push(contact());
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.list.clear();
        self.way.clear();
    }

    /// Says that the body got here in a straight line from the last such place, or from where the step began. It is
    /// for a solver whose path is not the straight one, and the referee checks every leg.
    #[inline]
    pub fn note_waypoint(&mut self, position: DVec2) {
        if self.wanted {
            self.way.push(position);
        }
    }

    /// Empty unless the solver shows its way.
    pub fn way(&self) -> &[DVec2] {
        &self.way
    }

    /// In the order in which the solver met them.
    #[inline]
    pub fn list(&self) -> &[Contact] {
        &self.list
    }
}
