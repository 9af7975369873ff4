//! Places on a stretch that are worth probing though no colliders meet there.

use glam::DVec2;

use super::Stretch;
use super::bodies::is_free;
use super::site::{Site, SiteKind};
use crate::collision::Terrain;
use crate::geometry::tolerance::NOTICEABLE;
use crate::geometry::{Face, Hull, Path, Rect, Surface, first_impact};

/// Sites in line with the stretch at which a body on it meets something else.
pub(super) fn beside(terrain: &Terrain, stretch: &Stretch, hull: &Hull) -> Vec<Site> {
    let face = &stretch.face;
    let mut sites = Vec::new();
    for (end, forward) in [(face.a, -stretch.along()), (face.b, stretch.along())] {
        let (back, front) = hull.footprint(face.normal, forward);
        sites.extend(corner_beyond(terrain, face, end, forward * (front - back)).map(|corner| Site::on(face, corner)));
        if terrain.has_pieces() {
            let wedge = |point| Site { kind: SiteKind::Wedge, ..Site::on(face, point) };
            sites.extend(wedges(terrain, stretch, hull, forward).into_iter().map(wedge));
        }
    }
    sites
}

/// The nearest corner in line with the face and within `span` of its end, unless a face like it begins there: that
/// stretch has its own probes.
fn corner_beyond(terrain: &Terrain, face: &Face, end: DVec2, span: DVec2) -> Option<DVec2> {
    let mut corners = Vec::new();
    terrain.faces_in(Rect::between(end, end + span), &mut |other| {
        let in_line = |point: &DVec2| {
            (*point - end).dot(face.normal).abs() < NOTICEABLE
                && (NOTICEABLE..span.length_squared()).contains(&(*point - end).dot(span))
        };
        corners
            .extend([other.a, other.b].into_iter().filter(in_line).map(|point| (point, other.normal == face.normal)));
    });
    let (nearest, _) = *corners.iter().min_by(|a, b| a.0.distance(end).total_cmp(&b.0.distance(end)))?;
    corners.iter().all(|&(point, alike)| !alike || point != nearest).then_some(nearest)
}

/// Where a body sliding along the stretch is stopped by a face that is not square to it, as the point of the surface
/// under its centre. A solver can squeeze a body out of such a wedge and into either side.
fn wedges(terrain: &Terrain, stretch: &Stretch, hull: &Hull, forward: DVec2) -> Vec<DVec2> {
    let normal = stretch.face.normal;
    let half = hull.size() / 2.0;
    let lift = normal * (half.dot(normal) - hull.span(normal).0) - half;
    let stride = half.min_element().min(terrain.tile().min_element() / 2.0).max(terrain.tile().min_element() / 8.0);
    let margin = half.length();
    let length = stretch.face.length();
    let start = if forward == stretch.along() { stretch.face.a } else { stretch.face.b } - forward * margin;
    let wedge = |index: usize| {
        let position = start + forward * (stride * index as f64) + lift;
        let impact = first_impact(terrain, &Path::exact(hull, position, forward * stride))?;
        (impact.normal.dot(normal) < -NOTICEABLE && is_free(terrain, hull, position)).then_some(impact.position - lift)
    };
    (0..((length + 2.0 * margin) / stride) as usize).filter_map(wedge).collect()
}
