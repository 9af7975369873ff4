//! An object layer: tile objects, labels, entities, platforms, free shapes, and where test sprites start.

use std::collections::{BTreeSet, HashMap};

use glam::{DVec2, Vec2};

use super::entities::{self, Look, Looks, Names, Sign};
use super::scene::regular;
use super::tiles::TileArt;
use super::{Clock, Images, Label, Scene, palette, platforms, sprites};
use crate::collision::{ObjectRole, Platform, Platforms};
use crate::geometry::{Rect, polygon};
use crate::level::{Colour, Level, Object, PlacedLayer, Shape};

/// Screen points. Smaller text is left out, and larger would flood the font atlas.
const TEXT_SIZES: std::ops::RangeInclusive<f64> = 6.0..=96.0;
/// The height of a line, as a multiple of the text size.
const LINE: f64 = 1.2;
/// Screen points to a tile from which entities show their names.
const NAMED_FROM: f64 = 7.0;
/// The same for what comes by the dozen: shapes, and pickups with no name of their own.
const ALL_NAMED_FROM: f64 = 28.0;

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
    clock: Option<&Clock>,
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
    let mut art = TileArt::new(level, images).at(clock);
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
    let mut looks = Looks::of(level);
    let mut names = Names::default();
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
            (None, _) => figure(scene, level, object, layer, looks.look(object), &mut names),
        }
    }
    names.draw(scene);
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

fn figure(scene: &mut Scene, level: &Level, object: &Object, layer: &PlacedLayer, look: Look, names: &mut Names) {
    let colour = object.material.map_or(look.colour, palette::of_material).faded(layer.opacity);
    let is_entity = object.material.is_none() && (look.sign.is_some() || !object.kind.is_empty());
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
        // A large area must not hide the art under it.
        let is_marker = is_entity && (bounds.size() / level.tile()).max_element() <= 1.5;
        let opacity = if object.material.is_some() || (is_marker && look.sign.is_none()) { 0.45 } else { 0.14 };
        if points.len() <= 64 && polygon::is_convex(&points) {
            scene.fill(points.clone(), colour.faded(opacity));
        }
        if is_entity {
            scene.outline(points.clone(), 3.0, palette::INK.faded(0.6 * layer.opacity));
        }
        scene.outline(points, if is_entity { 1.5 } else { 1.0 }, colour);
        look.sign.into_iter().for_each(|sign| entities::sign(scene, sign, bounds, colour));
    }
    let name = if object.name.is_empty() { &object.kind } else { &object.name };
    let is_common = !is_entity || (object.name.is_empty() && look.sign == Some(Sign::Role(ObjectRole::Pickup)));
    if !name.is_empty() && level.tile().x * scene.zoom >= if is_common { ALL_NAMED_FROM } else { NAMED_FROM } {
        names.add(scene, bounds.grown(scene.points(2.0)), name, look.legible());
    }
}
