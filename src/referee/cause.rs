use serde::{Deserialize, Serialize};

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
    /// The body stalled where one surface bends into another that can be walked.
    Bend,
    /// A corner that the body would have cleared pushed it.
    NearMiss,
    /// A tilemap layer's tile bias lifted the body onto a one-way.
    TileBias,
    /// A static group's overlap bias lifted the body onto a one-way.
    OverlapBias,
    /// The last bits of 32-bit positions bent a contact's normal.
    Rounding,
    /// The engine keeps no margin from a shape made of segments.
    Segments,
    /// The landing's contact was deeper than the one-way's margin.
    OneWayMargin,
    /// The engine failed to build the collision there.
    LostCollision,
    /// The opening has no room for the margin that the engine keeps.
    NoRoom,
    /// Pushing the body back out to a wide margin took part of its motion.
    Margin,
    /// A one-way's margin lifted the body onto it.
    OneWayLift,
    /// A platform went sideways, and the body on it did not go with it.
    NotCarried,
    /// A platform went down faster than the body on it fell.
    Outrun,
    /// A rising platform stopped or turned, and the body on it kept its speed.
    Flung,
    /// A platform moved into the body, which was not pushed clear.
    Overtaken,
    /// A platform left the body no room, and the game was not told.
    Squeezed,
    /// A platform left the body no room and went into it, and the game was not told.
    Crushed,
    /// The body caught where a platform is level with the ground.
    Join,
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
    Bend => "bend",
    NearMiss => "near-miss",
    TileBias => "tile-bias",
    OverlapBias => "overlap-bias",
    Rounding => "rounding",
    Segments => "segments",
    OneWayMargin => "one-way-margin",
    LostCollision => "lost-collision",
    NoRoom => "no-room",
    Margin => "margin",
    OneWayLift => "one-way-lift",
    NotCarried => "not-carried",
    Outrun => "outrun",
    Flung => "flung",
    Overtaken => "overtaken",
    Squeezed => "squeezed",
    Crushed => "crushed",
    Join => "join",
});

impl Cause {
    /// Whether it lies in the engine alone, so that one place in a level stands for them all.
    #[doc(hidden)]
    pub fn is_habit(self) -> bool {
        matches!(self, Self::Controller | Self::Friction | Self::NearMiss)
    }

    /// Whether it puts a body on top of a one-way that the body fell short of.
    pub(crate) fn is_lift(self) -> bool {
        matches!(self, Self::TileBias | Self::OverlapBias | Self::OneWayLift)
    }

    /// Whether it is the harmless price of a margin that the user has chosen, or that a cure needs.
    pub(crate) fn is_price_of_margin(self) -> bool {
        matches!(self, Self::Margin | Self::OneWayLift)
    }

    /// A few words for a list, and the clause that ends a finding's sentence. `None` where nothing is known.
    pub(super) fn words(self) -> Option<Words> {
        let (brief, clause) = match self {
            Self::BuriedFace => ("pushed by a face buried in a seam", "pushed by a face buried between two colliders"),
            Self::Corner => {
                ("caught on the edge of a pit or notch", "caught on the corner where a pit, a notch or a one-way ends")
            }
            Self::Controller => {
                ("the solver does this with no seam too", "as this solver does even where there is no seam")
            }
            Self::Friction => ("held by friction", "held by friction"),
            Self::WrongAxis => {
                ("pushed out along the wrong axis", "because the solver pushes along the deeper overlap")
            }
            Self::Skipped => {
                ("skipped the wall between two steps", "because one step carries it past without ever overlapping")
            }
            Self::FarSide => {
                ("pushed out on the far side", "because it goes in so deep that the solver pushes it out another way")
            }
            Self::Ignored => ("too deep for the solver to count", "because the solver ignores an overlap this deep"),
            Self::HiddenFace => {
                ("a one-way switched the face off", "because the one-way beside it switches its face off")
            }
            Self::Bend => ("stalled where the ground bends", "where it bends into a slope that can be walked"),
            Self::NearMiss => ("pushed by a corner that it clears", "pushed by a corner that it would have cleared"),
            Self::TileBias => {
                ("lifted by the tile bias", "because the tile bias lifts it from below the top, which it fell short of")
            }
            Self::OverlapBias => (
                "lifted by the overlap bias",
                "because the overlap bias lifts it from below the top, which it fell short of",
            ),
            Self::Rounding => (
                "rounding bent the contact's normal",
                "because 32-bit rounding bends the contact's normal, the more so far from the origin or with a small margin",
            ),
            Self::Segments => (
                "the engine keeps no margin from segments",
                "because the engine keeps no margin from a shape made of segments",
            ),
            Self::OneWayMargin => {
                ("deeper than the one-way's margin", "because its landing is deeper than the one-way's margin")
            }
            Self::LostCollision => ("the engine made no collision here", "because the engine made no collision here"),
            Self::NoRoom => ("no room for the margin", "where an opening has no room for the engine's margin"),
            Self::Margin => ("jolted by a wide margin", "as the engine pushes it back out to a wide margin"),
            Self::OneWayLift => (
                "lifted by the one-way's margin",
                "because the one-way's margin lifts it from below the top, which it fell short of",
            ),
            Self::NotCarried => {
                ("the platform did not carry it", "because nothing gives it the platform's sideways motion")
            }
            Self::Outrun => {
                ("the platform dropped away", "because the platform goes down faster than it starts to fall")
            }
            Self::Flung => ("it kept the platform's speed", "because it keeps the speed of the rise when that ends"),
            Self::Overtaken => {
                ("the platform moved into it", "because the platform moves into it and does not push it clear")
            }
            Self::Squeezed | Self::Crushed => ("a platform left it no room", "which leaves it no room"),
            Self::Join => ("caught where a platform meets the ground", "caught where that is level with the ground"),
            Self::Unknown => return None,
        };
        Some(Words { brief, clause })
    }
}

pub(super) struct Words {
    pub brief: &'static str,
    pub clause: &'static str,
}
