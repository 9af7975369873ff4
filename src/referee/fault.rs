use glam::DVec2;
use serde::Serialize;

use super::case::Sighting;
use super::{Account, Cause, Class, Detection, Kind};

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

impl Fault {
    pub(super) fn new(kind: Kind, step: usize, Sighting { cause, at, normal }: Sighting) -> Self {
        Self { kind, cause, step, at, normal }
    }

    pub fn class(&self) -> Class {
        self.kind.rule().class
    }

    /// What happened in its step, as one plain sentence.
    pub fn told(&self, step: &Account) -> String {
        let Self { kind, cause, at, normal, .. } = *self;
        match kind.rule().detection {
            Detection::InPlay { account, .. } => account(step, Sighting { cause, at, normal }),
            Detection::OnSurface { .. } | Detection::WhenBuilt => step.uneventful(),
        }
    }
}
