//! The inset's two pictures of a step: the whole body, and its overlap magnified.

use glam::DVec2;

use super::scene::circle;
use super::{Moment, Scene, marks, palette, sprites, surface};
use crate::collision::{Geometry, Terrain};
use crate::geometry::{Rect, Surface};
use crate::level::Colour;
use crate::referee::{Class, Kind, px};

/// Pixels across the closest view.
const CLOSEST: f64 = 0.02;
/// Colliders in one picture, which a very fast body's step could otherwise fill with thousands.
const MOST_CELLS: u64 = 2_000;

pub(super) const BODY: Colour = palette::rgb(0x8fd0ff);

/// What the wide picture must show.
pub fn wide_area(moment: &Moment) -> Rect {
    let bounds = moment.bounds();
    bounds.grown((moment.hull.size().max_element() * 0.45).max(bounds.size().max_element() * 0.2))
}

/// What the magnified picture must show: all of a small overlap, or one end of a long thin one.
pub fn close_area(moment: &Moment) -> Rect {
    let around = |point: DVec2, side: f64| Rect::new(point, DVec2::ZERO).grown(side.max(CLOSEST) / 2.0);
    let body = moment.hull.size().min_element();
    let contact = moment.culprit();
    let overlap = moment.test().and_then(|test| test.overlap());
    match (contact, overlap) {
        _ if moment.is_slip() => {
            let [is, should_be] = [moment.to.position, moment.rightful()].map(|at| moment.hull.bounds(at).corners()[3]);
            around(is.midpoint(should_be), (6.0 * is.distance(should_be)).min(2.0 * body))
        }
        (Some(contact), _) if !moment.is_plain_box(contact) => {
            around(contact.point, (contact.depth * 6.0).max(body / 12.0))
        }
        (_, Some(overlap)) => {
            let thin = overlap.size().min_element();
            let long = overlap.size().max_element();
            if long > body / 4.0
                && long > 10.0 * thin
                && moment.fault.is_none_or(|fault| fault.class() != Class::Thrown)
            {
                around(
                    overlap.min()
                        + thin
                            * DVec2::select(
                                overlap.size().cmpeq(DVec2::splat(long)),
                                DVec2::splat(1.5),
                                DVec2::splat(0.5),
                            ),
                    thin * 5.0,
                )
            } else {
                around(overlap.centre(), long * if long > body / 4.0 { 2.0 } else { 3.2 })
            }
        }
        // The gap that the test saw between the body and the wall that it has passed.
        (None, None) if let Some(test) = moment.test() => {
            let nearest = test.against.bounds.nearest_to(test.body.centre());
            let both = test.body.union(&Rect::new(nearest, DVec2::ZERO));
            around(both.centre(), both.size().max_element() * 1.8)
        }
        _ => {
            let middle = moment.to.position + moment.hull.size() / 2.0;
            let place = moment.fault.map(|fault| fault.at).or(contact.map(|contact| contact.point));
            around(place.unwrap_or(middle), body * 1.5)
        }
    }
}

impl Moment {
    /// Whether the overlap of the two bounding boxes is the true overlap.
    fn is_plain_box(&self, contact: &crate::solver::Contact) -> bool {
        matches!(self.hull, crate::geometry::Hull::Box { .. }) && contact.collider.polygon.is_none()
    }

    fn is_slip(&self) -> bool {
        self.fault.is_some_and(|fault| fault.kind == Kind::Slip)
    }

    fn colour(&self) -> Colour {
        self.fault.map_or(palette::OVERLAP, |fault| palette::of_kind(fault.kind))
    }

    fn outline_at(&self, position: DVec2) -> Vec<DVec2> {
        sprites::outline(&self.hull.rotated(self.to.angle.into()), position)
    }
}

pub(super) fn ground(scene: &mut Scene, terrain: &Terrain, geometry: Geometry) {
    scene.rect(scene.area, palette::INK);
    if terrain.cells_in(scene.area).count() <= MOST_CELLS {
        let mut colliders = Vec::new();
        terrain.colliders_in(scene.area, geometry, &mut colliders);
        colliders.iter().for_each(|collider| surface::collider(scene, collider));
        terrain.faces_in(scene.area, &mut |face| surface::exposed(scene, &face, 1.0));
    }
}

fn terrain(scene: &mut Scene, moment: &Moment) {
    ground(scene, &moment.terrain, moment.physics.geometry);
    for platform in moment.platforms().in_order(scene.area) {
        scene.outline(platform.from.corners(), 1.0, palette::OLD_TRAIL.faded(0.5));
        surface::collider(scene, &platform.collider());
        platform.faces_in(scene.area, &mut |face| surface::exposed(scene, &face, 1.0));
    }
    if let Some((_, hull, position)) = &moment.other {
        scene.fill(sprites::outline(hull, *position), palette::OBJECT.faded(0.3));
        scene.outline(sprites::outline(hull, *position), 1.0, palette::OBJECT);
    }
}

/// The body before, as tested and after, with the part that the other picture magnifies.
pub fn wide(scene: &mut Scene, moment: &Moment, magnified: Rect) {
    terrain(scene, moment);
    scene.outline(moment.outline_at(moment.from.position), 1.0, palette::OLD_TRAIL.faded(0.8));
    scene.fill(moment.outline_at(moment.to.position), BODY.faded(0.3));
    scene.outline(moment.outline_at(moment.to.position), 1.5, BODY);
    let strayed = moment.fault.is_some_and(|fault| fault.class() != Class::Inside);
    if strayed {
        scene.outline(moment.outline_at(moment.rightful()), 1.0, palette::RIGHT.faded(0.8));
    }
    let start = moment.from.position + moment.hull.size() / 2.0;
    let reach = moment.intended().length().max(scene.points(22.0));
    scene.arrow(start, start + moment.intended().normalize_or_zero() * reach, 1.5, palette::WHITE);
    penetration(scene, moment);
    let lens = Rect::new(magnified.centre(), DVec2::ZERO).grown(scene.points(7.0)).union(&magnified);
    if lens.w < scene.area.w * 0.25 {
        scene.outline(lens.corners(), 1.0, palette::WHITE);
    }
    if let Some(fault) = moment.fault.filter(|fault| fault.class() == Class::Through) {
        marks::marker(scene, fault.kind, fault.at, 4.0, 1.0);
    }
    // The key goes on the side that the contact is not.
    let below = magnified.centre().y < scene.area.centre().y - scene.points(4.0);
    let y = if below { scene.area.max().y - scene.points(11.0) } else { scene.area.y + scene.points(11.0) };
    let key = [(6.0, "before", palette::OLD_TRAIL), (51.0, "after", BODY), (86.0, "should be", palette::RIGHT)];
    for (x, meaning, colour) in key.into_iter().take(if strayed { 3 } else { 2 }) {
        scene.tag(DVec2::new(scene.area.x + scene.points(x), y), [0.0, 0.5], meaning, colour);
    }
}

/// The body as the solver tested it, with both depths and a scale.
pub fn close(scene: &mut Scene, moment: &Moment) {
    terrain(scene, moment);
    let tested = moment.test().map_or(moment.to.position, |test| test.body.min());
    scene.fill(moment.outline_at(tested), BODY.faded(0.22));
    scene.outline(moment.outline_at(tested), 1.5, BODY);
    if moment.is_slip() {
        scene.outline(moment.outline_at(moment.rightful()), 1.5, palette::RIGHT);
    }
    penetration(scene, moment);
    depths(scene, moment);
    scale(scene);
}

/// A bar of a round length in the bottom-left corner.
pub(super) fn scale(scene: &mut Scene) {
    let length = 10_f64.powf((scene.area.w / 3.0).log10().floor());
    let corner = DVec2::new(scene.area.x, scene.area.max().y) + DVec2::new(8.0, -7.0) / scene.zoom;
    scene.bar(corner, corner + DVec2::X * length, 2.0, palette::WHITE);
    let decimals = -length.log10().round().min(0.0) as usize;
    scene.tag(
        corner + DVec2::new(2.0, -4.0) / scene.zoom,
        [0.0, 1.0],
        format!("{length:.decimals$} px"),
        palette::OLD_TRAIL,
    );
}

/// The overlap, the face that pushed, and an arrow on the axis taken.
pub fn penetration(scene: &mut Scene, moment: &Moment) {
    let colour = moment.colour();
    let contact = moment.culprit();
    let overlap =
        moment.test().and_then(|test| test.overlap()).filter(|_| contact.is_none_or(|c| moment.is_plain_box(c)));
    if let Some(overlap) = overlap {
        let size = overlap.size().max(DVec2::splat(scene.points(2.0)));
        scene.rect(Rect::new(overlap.centre() - size / 2.0, size), colour.faded(0.8));
    }
    let Some(contact) = contact.filter(|contact| contact.normal != DVec2::ZERO) else { return };
    contact.collider.for_each_face(|face| {
        if face.normal.dot(contact.normal) > 0.999 && moment.fault.is_some() {
            scene.bar(face.a, face.b, 2.0, colour);
        }
    });
    let from = overlap.map_or(contact.point, |overlap| overlap.intersection(&scene.area).unwrap_or(overlap).centre());
    if overlap.is_none() {
        scene.fill(circle(from, scene.points(3.0)), colour);
    }
    let to = from
        + contact.normal * contact.depth.max(scene.points(if scene.points(8.0) < contact.depth { 40.0 } else { 22.0 }));
    scene.line([from, to.move_towards(from, scene.points(6.0))], 4.5, palette::INK.faded(0.6));
    scene.arrow(from, to, 2.0, if moment.fault.is_some() { colour } else { palette::WHITE });
}

/// The overlap's width above it, and its height on the side that the arrow does not take.
pub fn depths(scene: &mut Scene, moment: &Moment) {
    let contact = moment.culprit();
    let gap = scene.points(7.0);
    if let Some(contact) = contact.filter(|contact| !moment.is_plain_box(contact)) {
        if contact.depth > 0.0 {
            scene.tag(contact.point - contact.normal * 3.0 * gap, [0.5, 0.5], px(contact.depth), palette::WHITE);
        }
        return;
    }
    let Some(overlap) = moment.test().and_then(|test| test.overlap()) else { return };
    let Some(seen) = overlap.intersection(&scene.area) else { return };
    let push = contact.map_or(DVec2::ZERO, |contact| contact.normal);
    let (y, down) = if push.y < 0.0 { (seen.max().y + gap, 1.0) } else { (seen.y - gap, -1.0) };
    let (x, right) = if push.x < 0.0 && seen == overlap { (seen.max().x + gap, 1.0) } else { (seen.x - gap, -1.0) };
    scene.bar(DVec2::new(seen.x, y), DVec2::new(seen.max().x, y), 1.0, palette::WHITE);
    scene.bar(DVec2::new(x, seen.y), DVec2::new(x, seen.max().y), 1.0, palette::WHITE);
    let side = |way: f64| (0.5 - way / 2.0) as f32;
    scene.tag(DVec2::new(seen.centre().x, y + down * gap * 0.6), [0.5, side(down)], px(overlap.w), palette::WHITE);
    scene.tag(DVec2::new(x + right * gap, seen.centre().y), [side(right), 0.5], px(overlap.h), palette::WHITE);
}
