//! What there is to say about a log besides its faults. Some of it names settings, which the command line knows as
//! flags and the window as controls, so each supplies its own [`Terms`].

use glam::DVec2;

use super::Coordinates;
use crate::limits::OutOfRange;
use crate::plural::counted;

/// One part of how a log is described, at a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Anchor(super::Anchor),
    YUp,
    YDown,
    Scale(f64),
    /// `None` where the log fits in several places.
    Origin(Option<DVec2>),
}

impl Setting {
    /// What to change to get from one description to the other.
    pub(super) fn between(from: Coordinates, to: Coordinates) -> Vec<Self> {
        let changes = [
            (from.anchor != to.anchor).then_some(Self::Anchor(to.anchor)),
            (from.y_up != to.y_up).then_some(if to.y_up { Self::YUp } else { Self::YDown }),
            // A third is offered as people would type it.
            (from.scale != to.scale).then_some(Self::Scale(typed(to.scale))),
        ];
        changes.into_iter().flatten().collect()
    }
}

fn typed(number: f64) -> f64 {
    (number * 1e6).round() / 1e6 + 0.0
}

/// An origin as people would type it.
pub fn origin_text(origin: DVec2) -> String {
    format!("{},{}", typed(origin.x), typed(origin.y))
}

/// How the settings are spoken of.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    /// Reads on from "it fits".
    pub setting: fn(Setting) -> String,
    /// The names of the rate, of the body's size and of the origin.
    pub rate: &'static str,
    pub body: &'static str,
    pub origin: &'static str,
    /// The names of the anchor, the scale and the direction of y, as a list.
    pub coordinates: &'static str,
}

impl Terms {
    /// Ordinary words, which suit any interface.
    pub const PLAIN: Self = Self {
        setting: |setting| match setting {
            Setting::Anchor(anchor) => format!("with anchor {anchor}"),
            Setting::YUp => "with y up".into(),
            Setting::YDown => "with y down".into(),
            Setting::Scale(scale) => format!("with scale {scale}"),
            Setting::Origin(Some(origin)) => format!("with origin {}", origin_text(origin)),
            Setting::Origin(None) => "with the map elsewhere: set the origin to where its top-left corner is".into(),
        },
        rate: "the rate",
        body: "the body",
        origin: "the origin",
        coordinates: "the anchor, the scale and which way y counts",
    };
}

/// How a log fails to fit its level.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Misfit {
    #[error("{:.0}% of its rows are inside solids or outside the level", 100.0 * share)]
    Astray { share: f64 },
    #[error("the body stands in mid-air")]
    Hovers,
}

/// Why a log cannot be judged.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", self.worded(&Terms::PLAIN))]
pub enum DiagnoseError {
    Setting(OutOfRange),
    TooShort,
    /// It would fit with these changes.
    FitsOtherwise {
        misfit: Misfit,
        changes: Vec<Setting>,
        /// Whether that may be chance, and the map is only somewhere else.
        or_moved: bool,
    },
    /// It is this many pixels into every floor that it rests on, which a wrong size explains as well as a fault.
    AlwaysSunk {
        depth: f64,
        body: DVec2,
    },
    /// No usual description helps a body of this size.
    DoesNotFit {
        misfit: Misfit,
        body: DVec2,
    },
}

impl DiagnoseError {
    pub fn worded(&self, terms: &Terms) -> String {
        match self {
            Self::Setting(why) => why.to_string(),
            Self::TooShort => "a trace needs at least two rows".into(),
            Self::FitsOtherwise { misfit, changes, or_moved } => {
                let changes: Vec<_> = changes.iter().copied().map(terms.setting).collect();
                let unless = format!("unless the map is elsewhere in the game (see {}), ", terms.origin);
                let unless = if *or_moved { unless.as_str() } else { "" };
                format!("it does not fit the level: {misfit}; {unless}it fits {}", changes.join(" and "))
            }
            Self::AlwaysSunk { depth, body } => format!(
                "the body is {depth:.2} px inside every floor that it rests on; check {} (now {}x{}) and {}, and if \
                 they are right, the game leaves it embedded",
                terms.body, body.x, body.y, terms.origin
            ),
            Self::DoesNotFit { misfit, body } => format!(
                "it does not fit the level: {misfit}; check {} (now {}x{}), {}, whether the map needs {}, and that this \
                 is the level it was recorded on",
                terms.body, body.x, body.y, terms.coordinates, terms.origin
            ),
        }
    }
}

/// Something that a log cannot show, or that was assumed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Note {
    CountsFromBottom,
    Rounded {
        pixels: f64,
    },
    NoVelocities,
    VelocitiesDisagree,
    OtherRate {
        suggested: f64,
        used: f64,
    },
    Gaps {
        count: usize,
    },
    /// Rows near the path of a moving platform.
    ByPlatforms {
        count: usize,
    },
    MayBeMoved,
    NeverFlush,
    /// Lines that are not rows, and the number of the first.
    Skipped {
        count: usize,
        first: usize,
    },
    /// Rows that came after other text on their line.
    Prefixed {
        count: usize,
    },
    CutOff {
        line: usize,
    },
}

impl Note {
    pub fn worded(&self, terms: &Terms) -> String {
        const UNSEEN: &str = "a stop after a full step or beside a jump may be the player's own, and is not reported";
        let rate = terms.rate;
        match self {
            Self::CountsFromBottom => "y is taken to count up from the bottom of the level".into(),
            Self::Rounded { pixels } => {
                format!(
                    "positions are rounded to {} px, which hides most snags; log them in full if the game keeps more",
                    (pixels * 1e4).round() / 1e4
                )
            }
            Self::NoVelocities => format!("it has no vx and vy; {UNSEEN}"),
            Self::VelocitiesDisagree => format!(
                "vx and vy do not match the positions, so they were left out (they must be in units a second; check \
                 {rate}); {UNSEEN}"
            ),
            Self::OtherRate { suggested, used } => {
                format!("its times suggest {rate} {suggested:.0}, but it was judged at {used}")
            }
            Self::Gaps { count } => format!("its times have gaps, across which nothing was judged ({count} of them)"),
            Self::ByPlatforms { count } => {
                format!(
                    "it does not say where the moving platforms were, so {} near them went unjudged",
                    counted(*count, "row")
                )
            }
            Self::MayBeMoved => {
                format!("it would stay out of the solids if the map were elsewhere in the game; check {}", terms.origin)
            }
            Self::NeverFlush => format!(
                "it is equally deep in every floor that it rests on, which a wrong size explains too; check {} and {}",
                terms.body, terms.origin
            ),
            Self::Skipped { count: 1, first } => format!("skipped line {first}, which is not a row of the trace"),
            Self::Skipped { count, first } => {
                format!("skipped {count} lines that are not rows of the trace; the first is line {first}")
            }
            Self::Prefixed { count } => format!("skipped the prefix of {}", counted(*count, "row")),
            Self::CutOff { line } => format!("skipped line {line}, the last, which looks cut off"),
        }
    }
}
