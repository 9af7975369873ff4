//! Which overlays there are, and which are on.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Colliders,
    Faces,
    Seams,
    Penetration,
    Tunneling,
    Trails,
    Velocity,
    Findings,
    Reach,
}

crate::named!(Overlay, "overlay", {
    Colliders => "colliders",
    Faces => "faces",
    Seams => "seams",
    Penetration => "penetration",
    Tunneling => "tunneling",
    Trails => "trails",
    Velocity => "velocity",
    Findings => "findings",
    Reach => "reach",
});

/// A set of overlays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overlays(u16);

impl Overlays {
    pub fn has(self, overlay: Overlay) -> bool {
        self.0 & 1 << overlay as u8 != 0
    }

    pub fn toggle(&mut self, overlay: Overlay) {
        self.0 ^= 1 << overlay as u8;
    }
}

impl FromIterator<Overlay> for Overlays {
    fn from_iter<I: IntoIterator<Item = Overlay>>(overlays: I) -> Self {
        Self(overlays.into_iter().fold(0, |bits, overlay| bits | 1 << overlay as u8))
    }
}

/// All but the two that would hide the art.
impl Default for Overlays {
    fn default() -> Self {
        Overlay::ALL
            .iter()
            .copied()
            .filter(|overlay| !matches!(overlay, Overlay::Colliders | Overlay::Velocity))
            .collect()
    }
}
