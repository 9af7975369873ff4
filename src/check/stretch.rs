use glam::DVec2;

use crate::collision::Terrain;
use crate::geometry::tolerance::{NOTICEABLE, PARALLEL};
use crate::geometry::{Face, Rect, Surface};

/// A straight run of exposed surface. Slopes are cut at every tile, so that an upright strip can hold each piece.
#[derive(Clone, Debug, PartialEq)]
pub struct Stretch {
    pub face: Face,
    /// Its two ends and every point between where colliders can meet, at most a tile or so apart.
    pub(super) joints: Vec<DVec2>,
}

/// Orders stretches by place, in reading order, and tells them apart.
pub(super) type StretchKey = [i64; 5];

/// Rows of tiles whose stretches are held at one time.
const BAND: f64 = 256.0;

pub(super) fn key_of(&Face { a, b, one_way, .. }: &Face) -> StretchKey {
    [a.y, a.x, b.y, b.x, f64::from(one_way)].map(|value| (value * 4096.0).round() as i64)
}

impl Stretch {
    pub(super) fn key(&self) -> StretchKey {
        key_of(&self.face)
    }

    /// All of a terrain's in reading order, a band at a time.
    pub(super) fn in_bands(terrain: &Terrain) -> impl ExactSizeIterator<Item = Vec<Self>> {
        let whole = terrain.bounds();
        let height = BAND * terrain.tile().y;
        let last = ((whole.h / height).ceil() as usize).saturating_sub(1);
        (0..last + 1).map(move |band| {
            let area = Rect { y: whole.y + band as f64 * height, h: height, ..whole }.grown(1.0);
            let mut stretches = Self::all_in(terrain, area.intersection(&whole).unwrap_or(whole));
            stretches.retain(|stretch| (((stretch.face.a.y - whole.y) / height) as usize).min(last) == band);
            stretches
        })
    }

    /// The unit vector from its first end to its last.
    pub(super) fn along(&self) -> DVec2 {
        self.face.normal.perp()
    }

    pub(super) fn is_upright(&self) -> bool {
        self.face.normal.x * self.face.normal.y == 0.0
    }

    /// The strip along it that reaches `depth` to either side, and a pixel past its ends.
    pub(super) fn strip(&self, depth: DVec2) -> Rect {
        let bounds = self.face.bounds();
        let margin = (self.face.normal.abs() * depth).max(DVec2::ONE.min(depth));
        Rect::new(bounds.min() - margin, bounds.size() + 2.0 * margin)
    }

    /// Every stretch that touches `area`, whole, in reading order.
    pub(super) fn all_in(terrain: &Terrain, area: Rect) -> Vec<Self> {
        let mut stretches = Vec::new();
        terrain.faces_in(area, &mut |face| {
            if face.a == face.b || !face.bounds().touches(&area) {
                return;
            }
            let spacing = terrain.tile().min_element();
            if face.normal.x * face.normal.y != 0.0 {
                let parts = (face.bounds().size() / terrain.tile() - PARALLEL).min_element().ceil().max(1.0);
                let parts = (0..parts as usize).map(|part| face.part(part as f64 / parts, (part + 1) as f64 / parts));
                stretches
                    .extend(parts.filter(|part| part.bounds().touches(&area)).map(|part| Self::of(&[part], spacing)));
            } else if neighbour(terrain, &face, -1.0).is_none_or(|before| !before.bounds().touches(&area)) {
                let mut faces: Vec<_> =
                    std::iter::successors(Some(face), |face| neighbour(terrain, face, -1.0)).collect();
                faces.reverse();
                faces.extend(std::iter::successors(Some(face), |face| neighbour(terrain, face, 1.0)).skip(1));
                stretches.push(Self::of(&faces, spacing));
            }
        });
        stretches.sort_by_cached_key(Self::key);
        stretches.dedup_by_key(|stretch| stretch.key());
        stretches
    }

    /// `faces` are in line and in order. Where they overlap, the ends of each are joints.
    fn of(faces: &[Face], spacing: f64) -> Self {
        let face = Face { b: faces[faces.len() - 1].b, ..faces[0] };
        let mut joints = vec![face.a];
        for part in faces {
            let steps = (part.length() / (1.5 * spacing)).ceil().max(1.0);
            joints.extend((0..=steps as usize).map(|step| part.part(0.0, step as f64 / steps).b));
        }
        joints.sort_by(|a, b| a.dot(face.normal.perp()).total_cmp(&b.dot(face.normal.perp())));
        joints.dedup_by(|a, b| a.distance(*b) < NOTICEABLE);
        Self { face, joints }
    }
}

/// The face that carries this one straight on past its last end (`direction` 1) or its first (-1).
fn neighbour(terrain: &Terrain, face: &Face, direction: f64) -> Option<Face> {
    let beyond = if direction > 0.0 { face.b } else { face.a } + face.normal.perp() * (direction * 10.0 * NOTICEABLE);
    let mut found = None;
    terrain.faces_in(Rect::new(beyond, DVec2::ZERO), &mut |other| {
        let in_line = other.normal == face.normal && other.one_way == face.one_way;
        if in_line && other.nearest_to(beyond).distance(beyond) < NOTICEABLE {
            found = Some(other);
        }
    });
    found
}
