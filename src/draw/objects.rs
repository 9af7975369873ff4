//! An object layer: tile objects, labels, entities, platforms, free shapes, and where test sprites start.

use std::collections::{BTreeSet, HashMap};

use glam::{DVec2, Vec2};

use super::scene::regular;
use super::tiles::TileArt;
use super::{Images, Label, Scene, palette, platforms, sprites};
use crate::collision::{Platform, Platforms};
use crate::geometry::{Rect, polygon};
use crate::level::edit::objects::entity_kinds;
use crate::level::{Colour, EntityKind, Level, Object, PlacedLayer, Shape};

/// Screen points. Smaller text is left out, and larger would flood the font atlas.
const TEXT_SIZES: std::ops::RangeInclusive<f64> = 6.0..=96.0;
/// The height of a line, as a multiple of the text size.
const LINE: f64 = 1.2;
/// Screen points to a tile from which objects show their names.
const NAMED_FROM: f64 = 28.0;

/// Objects in view past which sprites are drawn as pictures alone, which go to the screen as one batch.
const CROWD: usize = 500;

/// What play has made of a level's objects.
#[derive(Clone, Copy, Debug)]
pub struct InPlay<'a> {
    pub platforms: &'a Platforms,
    pub seconds: f64,
    /// The ids of the pickups that have gone.
    pub taken: &'a BTreeSet<u64>,
}

impl InPlay<'_> {
    /// Each platform that can come into view, and how far it is from its own place.
    pub(super) fn moved_in(&self, area: Rect) -> impl Iterator<Item = (&Platform, DVec2)> {
        self.platforms
            .passing(area)
            .map(|index| (&self.platforms.list()[index], self.platforms.offset(index, self.seconds)))
    }
}

pub(super) fn draw(
    scene: &mut Scene,
    images: &mut Images,
    level: &Level,
    layer: &PlacedLayer,
    tint: Colour,
    play: Option<InPlay>,
) {
    let reach = |object: &Object| match object.shape {
        _ if let Some(platform) = object.platform(DVec2::ZERO) => platform.travel(),
        Shape::Polygon(_) | Shape::Polyline(_) => object.bounds(),
        _ => Rect::new(object.position, DVec2::ZERO).grown(object.size.abs().element_sum()),
    };
    let is_there = |object: &&Object| !object.hidden && play.is_none_or(|play| !play.taken.contains(&object.id));
    let objects = layer.layer.objects().iter().filter(is_there);
    let seen: Vec<_> = objects.filter(|object| scene.shows(reach(object).moved(layer.offset))).collect();
    let is_light = level
        .background
        .is_some_and(|Colour([r, g, b, a])| a > 127 && u32::from(r) + 2 * u32::from(g) + u32::from(b) > 600);
    let ink = if is_light { palette::INK } else { palette::TEXT }.tinted(tint);
    let mut art = TileArt::new(level, images);
    let moved: Option<HashMap<_, _>> =
        play.map(|play| play.moved_in(scene.area).map(|(platform, offset)| (platform.object, offset)).collect());
    for object in seen.iter().filter(|object| object.sprite.is_none()) {
        let platform = object.platform(layer.offset);
        platform.iter().for_each(|platform| platforms::path(scene, platform));
        // A replay may do without a platform.
        let offset = moved.as_ref().filter(|_| platform.is_some()).map_or(Some(&DVec2::ZERO), |it| it.get(&object.id));
        match (&object.shape, &platform, offset) {
            (Shape::Tile(tile), _, Some(offset)) => {
                art.stretched(scene, *tile, |share| object.to_layer(share * object.size) + layer.offset + offset, tint)
            }
            (_, Some(platform), Some(&offset)) => platforms::body(scene, platform, platform.home().moved(offset)),
            _ => {}
        }
    }
    let sheet = sprites::Sheet::new(images);
    let kinds = entity_kinds(level);
    let is_crowd = seen.len() > CROWD;
    for object in seen {
        match (object.placed_sprite(layer.offset), &object.shape) {
            (Some(sprite), _) => {
                sprites::start(scene, &sheet, &sprite);
                if !is_crowd {
                    sprites::start_lines(scene, &sprite);
                }
            }
            (None, Shape::Tile(_)) => {}
            (None, _) if object.route.is_some() => {}
            (None, Shape::Text(text)) => {
                label(scene, Rect::new(object.position + layer.offset, object.size), text, ink)
            }
            (None, _) => figure(scene, level, &kinds, object, layer),
        }
    }
}

/// Centred, and as large as fits its box.
fn label(scene: &mut Scene, room: Rect, text: &str, colour: Colour) {
    let widest = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
    let ems = DVec2::new(widest as f64 * 0.5, text.lines().count() as f64 * LINE).max(DVec2::ONE);
    let size = ((room.size() / ems).min_element() * scene.zoom).min(*TEXT_SIZES.end()).floor();
    if TEXT_SIZES.contains(&size) {
        let anchor = Vec2::splat(0.5);
        for (index, line) in text.lines().enumerate() {
            let at = room.centre() + DVec2::Y * ((index as f64 + 0.5) * LINE - ems.y / 2.0) * scene.points(size);
            let label = Label { at, anchor, text: line.into(), size: size as f32, colour, plate: false };
            scene.shapes.push(super::Shape::Label(label));
        }
    }
}

fn figure(scene: &mut Scene, level: &Level, kinds: &[EntityKind], object: &Object, layer: &PlacedLayer) {
    let of_kind = kinds.iter().find(|kind| kind.name == object.kind).map(|kind| kind.colour);
    let colour = object.material.map(palette::of_material).or(of_kind).unwrap_or(palette::OBJECT).faded(layer.opacity);
    let mut points: Vec<_> = object.points().into_iter().map(|point| point + layer.offset).collect();
    let bounds = Rect::around(points.iter().copied());
    if bounds.size().max_element() == 0.0 {
        points = regular(bounds.min(), scene.points(5.0).min(level.tile().x / 2.0), 4);
    } else if bounds.size().max_element() < scene.points(3.0) {
        return scene.rect(bounds, colour);
    }
    if matches!(object.shape, Shape::Polyline(_)) {
        scene.line(points, 1.5, colour);
    } else {
        if polygon::signed_area(&points) < 0.0 {
            points.reverse();
        }
        if points.len() <= 64 && polygon::is_convex(&points) {
            scene.fill(points.clone(), colour.faded(if object.material.is_some() { 0.45 } else { 0.14 }));
        }
        scene.outline(points, 1.0, colour);
    }
    let name = if object.name.is_empty() { &object.kind } else { &object.name };
    if !name.is_empty() && level.tile().x * scene.zoom >= NAMED_FROM {
        scene.tag(DVec2::new(bounds.centre().x, bounds.y - scene.points(6.0)), [0.5, 1.0], name, palette::OBJECT);
    }
}
