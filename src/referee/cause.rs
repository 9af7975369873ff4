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

impl Cause {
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
            Self::Unknown => return None,
        };
        Some(Words { brief, clause })
    }
}

pub(super) struct Words {
    pub brief: &'static str,
    pub clause: &'static str,
}
