//! The inset's two pictures of a flaw, which no run has to show: where it is, and its size magnified.

use glam::DVec2;

use super::inset::{self, BODY};
use super::{Scene, palette, sprites};
use crate::check::Finding;
use crate::collision::Terrain;
use crate::geometry::{Face, Rect};
use crate::referee::{Flaw, Kind, px};
use crate::sim::{Jumps, Physics};

/// The magnified picture is this many times as wide as the flaw.
const ROOM: f64 = 5.0;

pub struct FlawPictures<'a> {
    terrain: &'a Terrain,
    physics: Physics,
    kind: Kind,
    flaw: Flaw,
    /// What is measured: a lip's foot and top, or the two sides of a gap.
    ends: [DVec2; 2],
}

impl<'a> FlawPictures<'a> {
    /// `None` if the finding is no flaw. `physics` are the player's.
    pub fn new(finding: &Finding, terrain: &'a Terrain, physics: Physics) -> Option<Self> {
        let flaw = finding.as_flaw()?;
        let face = finding.face();
        let ends = if finding.kind() == Kind::Lip { [face.a, face.b] } else { across_mouth(terrain, &face, &flaw) };
        Some(Self { terrain, physics, kind: finding.kind(), flaw, ends })
    }

    pub fn centre(&self) -> DVec2 {
        self.ends[0].midpoint(self.ends[1])
    }

    pub fn wide_area(&self) -> Rect {
        Rect::around(self.ends).grown(1.5 * self.physics.body.max_element())
    }

    pub fn close_area(&self) -> Rect {
        let side = (ROOM * self.flaw.measure).min(self.flaw.measure + self.physics.body.min_element());
        Rect::new(self.centre(), DVec2::ZERO).grown(side / 2.0)
    }

    /// With the player beside it for scale, where there is ground to stand on.
    pub fn wide(&self, scene: &mut Scene, magnified: Rect) {
        inset::ground(scene, self.terrain, self.physics.geometry);
        let hull = self.physics.spec().hull();
        let beside = [-1.0, 1.0].map(|way| self.centre() + DVec2::X * way * hull.size().x);
        let mut places = beside.into_iter().filter_map(|at| Jumps::footing(self.terrain, &self.physics, at));
        if let Some(at) = places.find(|&at| scene.area.contains(at + hull.size() / 2.0)) {
            scene.fill(sprites::outline(&hull, at), BODY.faded(0.3));
            scene.outline(sprites::outline(&hull, at), 1.5, BODY);
        }
        let lens = Rect::new(self.centre(), DVec2::ZERO).grown(scene.points(7.0)).union(&magnified);
        scene.outline(lens.corners(), 1.5, palette::of_kind(self.kind));
    }

    pub fn close(&self, scene: &mut Scene) {
        inset::ground(scene, self.terrain, self.physics.geometry);
        let [a, b] = self.ends;
        let colour = palette::of_kind(self.kind);
        let across = (b - a).normalize_or(DVec2::X).perp();
        scene.line([a, b], 3.0, colour);
        for end in self.ends {
            scene.line([end - across * scene.points(7.0), end + across * scene.points(7.0)], 1.5, colour);
        }
        let is_open = |way: &DVec2| !self.terrain.solid_at(self.centre() + way * scene.points(12.0));
        let out = [across, -across].into_iter().find(is_open).unwrap_or(across);
        let anchor = (0.5 - out / out.abs().max_element() / 2.0).as_vec2();
        scene.tag(self.centre() + out * scene.points(13.0), anchor.into(), px(self.flaw.measure), palette::WHITE);
        inset::scale(scene);
    }
}

/// From one side of a gap to the other, at the end where it opens. A wedge is as wide as its measure only there.
fn across_mouth(terrain: &Terrain, face: &Face, flaw: &Flaw) -> [DVec2; 2] {
    let along = (face.b - face.a).normalize_or_zero();
    let mut corners = flaw.place.corners().map(|corner| face.nearest_to(corner));
    corners.sort_by(|a, b| a.dot(along).total_cmp(&b.dot(along)));
    let width = face.normal * flaw.measure;
    let is_open = |&(end, way): &(DVec2, DVec2)| {
        [0.0, 0.5, 1.0].into_iter().all(|share| !terrain.solid_at(end + width * share + way * flaw.measure))
    };
    let mut ends = [(corners[0], -along), (corners[3], along)];
    ends.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    let (mouth, _) = ends.into_iter().find(is_open).unwrap_or(ends[0]);
    [mouth, mouth + width]
}
