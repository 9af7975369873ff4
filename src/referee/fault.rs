use glam::DVec2;
use serde::{Deserialize, Serialize};

/// What went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "&'static str", try_from = "String")]
#[non_exhaustive]
pub enum Kind {
    /// Motion along a floor or ceiling was lost with no face in the way.
    Snag,
    /// Motion along a wall was lost with no face in the way.
    StickyWall,
    /// The body was pushed across its path further than its own motion explains.
    Hop,
    /// The body ended inside or behind a face that should have stopped it.
    Tunnel,
    /// The body stayed inside a solid for two steps or more.
    Embedded,
    /// Neighbouring shapes differ by about a pixel or less on a surface meant to be smooth.
    Lip,
    /// Neighbouring shapes leave a gap of about a pixel or less.
    Crack,
    /// The body fits an opening only without the solver's margin.
    TightGap,
}

crate::named!(Kind, "kind", {
    Snag => "snag",
    StickyWall => "sticky-wall",
    Hop => "hop",
    Tunnel => "tunnel",
    Embedded => "embedded",
    Lip => "lip",
    Crack => "crack",
    TightGap => "tight-gap",
});

/// Why it went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "&'static str", try_from = "String")]
#[non_exhaustive]
pub enum Cause {
    /// A face between two colliders pushed the body.
    BuriedFace,
    /// The body caught on the edge of a pit or notch that it spans.
    Corner,
    /// The solver does the same on a seamless surface.
    Controller,
    /// Friction against the surface held the body.
    Friction,
    /// The solver pushed along the axis of deeper overlap.
    WrongAxis,
    /// The body never overlapped the wall at the end of a step.
    Skipped,
    /// The body was pushed out behind the wall, or along the inside of it.
    FarSide,
    /// The overlap was too deep for the solver to count.
    Ignored,
    /// A one-way neighbour switched the face off.
    HiddenFace,
    /// Neither the contacts nor a second run told.
    Unknown,
}

crate::named!(Cause, "cause", {
    BuriedFace => "buried-face",
    Corner => "corner",
    Controller => "controller",
    Friction => "friction",
    WrongAxis => "wrong-axis",
    Skipped => "skipped",
    FarSide => "far-side",
    Ignored => "ignored",
    HiddenFace => "hidden-face",
    Unknown => "unknown",
});

/// One thing that went wrong in one step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Fault {
    pub kind: Kind,
    /// `None` for `embedded`.
    pub cause: Option<Cause>,
    pub step: usize,
    /// On the surface: where the body caught, or where it should have hit, or where it went in.
    pub at: DVec2,
    /// Of the surface at that point; zero for a body that was placed deep inside a solid.
    #[serde(skip)]
    pub normal: DVec2,
}
