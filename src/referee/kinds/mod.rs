//! The kinds of finding, a file each.

mod crack;
pub(super) mod embedded;
pub(super) mod false_contact;
mod hop;
mod lip;
mod lost_collision;
mod slip;
mod snag;
mod sticky_wall;
mod tight_gap;
mod tunnel;

mod caught;
mod gaps;
mod near_miss;
pub(super) mod stall;

use serde::{Deserialize, Serialize};

pub(crate) use self::caught::is_ramp;
pub use self::caught::is_wall;
pub use self::false_contact::Misreport;
pub use self::gaps::ABOUT_A_PIXEL;
pub use self::hop::LEAST_HOP;
pub use self::lip::{ROUGHLY_IN_LINE, is_lip};
pub use self::near_miss::LEAST_CLEARANCE;
pub use self::stall::STEPS_TO_STALL;
use super::Rule;

macro_rules! kinds {
    ($($(#[$doc:meta])* $variant:ident = $name:literal in $file:ident,)+) => {
        /// What went wrong.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(into = "&'static str", try_from = "String")]
        #[non_exhaustive]
        pub enum Kind {
            $($(#[$doc])* $variant,)+
        }

        crate::named!(Kind, "kind", { $($variant => $name),+ });

        impl Kind {
            #[doc(hidden)]
            pub fn rule(self) -> &'static Rule {
                match self {
                    $(Self::$variant => &$file::RULE,)+
                }
            }
        }
    };
}

kinds! {
    /// Motion along a floor or ceiling was lost with no face in the way.
    Snag = "snag" in snag,
    /// Motion along a wall was lost with no face in the way.
    StickyWall = "sticky-wall" in sticky_wall,
    /// The body was pushed across its path further than its own motion explains.
    Hop = "hop" in hop,
    /// The body ended inside or behind a face that should have stopped it.
    Tunnel = "tunnel" in tunnel,
    /// The body stayed inside a solid for two steps or more.
    Embedded = "embedded" in embedded,
    /// Neighbouring shapes differ by about a pixel or less on a surface meant to be smooth.
    Lip = "lip" in lip,
    /// Neighbouring shapes leave a gap of about a pixel or less.
    Crack = "crack" in crack,
    /// The body fits an opening only without the solver's margin.
    TightGap = "tight-gap" in tight_gap,
    /// The engine set a floor, wall or ceiling flag that does not fit the surface, or lost the floor flag on flat ground.
    FalseContact = "false-contact" in false_contact,
    /// The engine fails to build the collision of some tiles.
    LostCollision = "lost-collision" in lost_collision,
    /// A body at rest on a moving platform was left behind by it, sideways or in the air.
    Slip = "slip" in slip,
}
