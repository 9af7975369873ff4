use glam::DVec2;
use serde::{Deserialize, Serialize};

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

/// What an engine tells its game that a body touched in a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Flags {
    pub floor: bool,
    pub wall: bool,
    pub ceiling: bool,
}

impl Flags {
    /// From some of the letters "FWC". `None` if there is any other.
    pub fn from_letters(letters: &str) -> Option<Self> {
        let flags = Self { floor: letters.contains('F'), wall: letters.contains('W'), ceiling: letters.contains('C') };
        letters.chars().all(|letter| "FWC".contains(letter)).then_some(flags)
    }
}

impl TryFrom<String> for Flags {
    type Error = &'static str;

    fn try_from(letters: String) -> Result<Self, &'static str> {
        Self::from_letters(&letters).ok_or("flags are some of the letters F, W and C")
    }
}

impl From<Flags> for String {
    fn from(Flags { floor, wall, ceiling }: Flags) -> Self {
        [(floor, 'F'), (wall, 'W'), (ceiling, 'C')]
            .into_iter()
            .filter(|(is_set, _)| *is_set)
            .map(|(_, it)| it)
            .collect()
    }
}

/// A weakness of its own that a solver ran into. It is no fault in itself, but names the cause if the step has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Defect {
    /// It met a shape made of segments, from which it keeps no margin.
    Segments,
    /// A contact with a one-way was too deep to count.
    OneWayTooThin,
    /// The body is where it failed to build the collision.
    Unbuilt,
}

/// Collects a step's contacts, or costs nothing if nobody wants them.
#[derive(Clone, Debug, Default)]
pub struct Contacts {
    wanted: bool,
    list: Vec<Contact>,
    way: Vec<DVec2>,
    flags: Option<Flags>,
    /// A bit for each [`Defect`].
    defects: u8,
    rounding: Option<f64>,
    is_crushed: bool,
    /// Lent like `room`, to a solver that numbers its colliders.
    pub(in crate::solver) numbers: Vec<u32>,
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
        self.flags = None;
        self.defects = 0;
        self.rounding = None;
        self.is_crushed = false;
    }

    /// For a solver that can tell its game that a platform has left a body nowhere to go.
    pub fn note_crushed(&mut self) {
        self.is_crushed = true;
    }

    pub fn is_crushed(&self) -> bool {
        self.is_crushed
    }

    /// For a solver whose games are told such flags. They are kept whether contacts are wanted or not.
    #[inline]
    pub fn set_flags(&mut self, flags: Flags) {
        self.flags = Some(flags);
    }

    #[inline]
    pub fn flags(&self) -> Option<Flags> {
        self.flags
    }

    #[inline]
    pub fn note_defect(&mut self, defect: Defect) {
        self.defects |= 1 << defect as u8;
    }

    pub fn has_defect(&self, defect: Defect) -> bool {
        self.defects & (1 << defect as u8) != 0
    }

    /// Says that the last bits of the positions mattered, and the sine of the angle by which they bent a normal.
    #[inline]
    pub fn note_rounding(&mut self, bend: f64) {
        self.rounding = Some(self.rounding.map_or(bend, |most| most.max(bend)));
    }

    /// The greatest bend that was noted.
    pub fn rounding(&self) -> Option<f64> {
        self.rounding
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
