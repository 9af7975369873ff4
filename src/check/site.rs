use glam::DVec2;

use crate::geometry::Face;

/// A place on a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Site {
    pub joint: DVec2,
    pub normal: DVec2,
    pub kind: SiteKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum SiteKind {
    Solid,
    OneWay,
    /// Not a joint, but the point under the centre of a body that is wedged against another face.
    Wedge,
}

impl Site {
    pub fn on(face: &Face, joint: DVec2) -> Self {
        Self { joint, normal: face.normal, kind: if face.one_way { SiteKind::OneWay } else { SiteKind::Solid } }
    }
}
