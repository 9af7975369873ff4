//! Moving platforms and their paths.

use super::scene::circle;
use super::{Scene, palette};
use crate::collision::{Material, Platform};
use crate::geometry::Rect;
use crate::level::Colour;

const BODY: Colour = palette::rgb(0x6d7ba3);
const TOP: Colour = palette::rgb(0xd5def5);

/// Its path, and a faint outline where it starts and wherever it turns.
pub(super) fn path(scene: &mut Scene, platform: &Platform) {
    let home = platform.home();
    for (from, to) in platform.stops().zip(platform.stops().skip(1)) {
        scene.dashes(home.centre() + from, home.centre() + to, 1.5, palette::OBJECT.faded(0.7));
    }
    for stop in platform.stops().map(|offset| home.moved(offset)) {
        scene.outline(stop.corners(), 1.0, palette::OBJECT.faded(if stop == home { 0.7 } else { 0.3 }));
        scene.fill(circle(stop.centre(), scene.points(2.0)), palette::OBJECT);
    }
}

/// For one that has no picture.
pub(super) fn body(scene: &mut Scene, platform: &Platform, place: Rect) {
    let one_way = palette::of_material(Material::OneWay);
    scene.fill(place.corners(), if platform.one_way { one_way.faded(0.35) } else { BODY });
    scene.outline(place.corners(), 1.0, palette::INK.faded(0.8));
    let top = Rect { h: (place.h / 4.0).min(2.0).max(scene.points(1.5)), ..place };
    scene.fill(top.corners(), if platform.one_way { one_way } else { TOP });
}
