use glam::DVec2;
use serde::Serialize;

use super::case::Sighting;
use super::{Account, Cause, Class, Detection, Kind, px};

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
    /// The place among the level's of the moving platform that had a part in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub platform: Option<u32>,
}

impl Fault {
    pub(super) fn new(kind: Kind, step: usize, Sighting { cause, at, normal }: Sighting) -> Self {
        Self { kind, cause, step, at, normal, platform: None }
    }

    pub fn class(&self) -> Class {
        self.kind.rule().class
    }

    /// What happened in its step, as one plain sentence.
    pub fn told(&self, step: &Account) -> String {
        let Self { kind, cause, at, normal, .. } = *self;
        match kind.rule().detection {
            _ if self.platform.is_some() && kind != Kind::Slip => beside_platform(kind, cause, step),
            Detection::InPlay { account, .. } => account(step, Sighting { cause, at, normal }),
            Detection::OnSurface { .. } | Detection::WhenBuilt => step.uneventful(),
        }
    }
}

/// The kinds' own accounts name tiles, which have no part in these.
fn beside_platform(kind: Kind, cause: Option<Cause>, step: &Account) -> String {
    match (kind, cause) {
        (Kind::Tunnel, Some(Cause::Squeezed)) => {
            "Had no room between the platform and the level, and was pushed through."
        }
        (Kind::Embedded, Some(Cause::Squeezed)) => {
            "Has no room between the platform and the level, and is pushed into it."
        }
        (_, Some(Cause::Crushed)) => "Has no room between the platform and the level, and is left inside the platform.",
        (Kind::Tunnel, Some(Cause::Overtaken)) => {
            "The platform moved into the body and did not take it along, so it passed through."
        }
        (Kind::Tunnel, _) => "Passed through the platform, which should have stopped it.",
        (Kind::Embedded, _) => "Is still inside the platform: the solver has not pushed it clear.",
        (Kind::Snag, _) => {
            "Was pushed back by a side that is level with its feet, where the platform meets the ground."
        }
        _ => {
            return format!(
                "Overlapped the platform, and the solver threw it {} to get it out.",
                px(step.actual.length())
            );
        }
    }
    .into()
}
