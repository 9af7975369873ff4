//! How an entity with no picture looks: a colour, a sign for what it does in play, and its name.

use std::collections::HashMap;

use glam::DVec2;

use super::scene::circle;
use super::{Scene, palette};
use crate::collision::ObjectRole;
use crate::geometry::Rect;
use crate::level::edit::objects::entity_kinds;
use crate::level::{Colour, EntityKind, Level, Object, roles};

/// Screen points from a sign's centre to its edge. A smaller one is left out.
const SIGN: std::ops::RangeInclusive<f64> = 2.5..=22.0;

/// Its own colour, or if it has none one that follows from its name.
pub fn kind_colour(kind: &EntityKind) -> Colour {
    if kind.colour.0[3] > 0 { kind.colour } else { named_colour(&kind.name) }
}

pub fn named_colour(name: &str) -> Colour {
    palette::of_ghost(name.bytes().fold(0, |hash: usize, byte| (hash * 31 + usize::from(byte)) % 8191))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    Start,
    Role(ObjectRole),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Look {
    pub colour: Colour,
    pub sign: Option<Sign>,
}

impl Look {
    /// Its colour, made light enough to read on a dark plate.
    pub fn legible(&self) -> Colour {
        let Colour([r, g, b, _]) = self.colour;
        let lightness = ((u16::from(r) + 2 * u16::from(g) + u16::from(b)) / 4) as u8;
        let [r, g, b] = [r, g, b].map(|channel| channel.saturating_add(150_u8.saturating_sub(lightness)));
        Colour([r, g, b, 255])
    }
}

/// Works each look out once for all the objects that are called alike.
pub(super) struct Looks<'a> {
    level: &'a Level,
    kinds: Vec<EntityKind>,
    known: HashMap<(&'a str, &'a str), Look>,
}

impl<'a> Looks<'a> {
    pub fn of(level: &'a Level) -> Self {
        Self { level, kinds: entity_kinds(level), known: HashMap::new() }
    }

    pub fn look(&mut self, object: &'a Object) -> Look {
        let Self { level, kinds, known } = self;
        let work_out = || {
            let role = || roles::trigger(level, object, DVec2::ZERO).map(|trigger| Sign::Role(trigger.role));
            let sign = roles::is_start(object).then_some(Sign::Start).or_else(role);
            let standard = sign.map(|sign| match sign {
                Sign::Start => roles::START.to_owned(),
                Sign::Role(role) => role.to_string(),
            });
            let of_kind =
                |name: &str| kinds.iter().find(|it| it.name == name && it.colour.0[3] > 0).map(|it| it.colour);
            let colour = of_kind(&object.kind).or_else(|| of_kind(&standard?));
            let plain = if object.kind.is_empty() { palette::OBJECT } else { named_colour(&object.kind) };
            Look { colour: colour.unwrap_or(plain), sign }
        };
        // These decide its role as well.
        let launches =
            |name: &String| name.get(..roles::LAUNCH.len()).is_some_and(|it| it.eq_ignore_ascii_case(roles::LAUNCH));
        if object.route.is_some() || object.properties.keys().any(launches) {
            return work_out();
        }
        *known.entry((&object.kind, &object.name)).or_insert_with(work_out)
    }
}

/// In the middle of `room`.
pub(super) fn sign(scene: &mut Scene, sign: Sign, room: Rect, colour: Colour) {
    let share = if sign == Sign::Role(ObjectRole::Pickup) { 0.5 } else { 0.36 };
    let radius = (share * room.size().min_element() * scene.zoom).min(*SIGN.end());
    if !SIGN.contains(&radius) {
        return;
    }
    let size = scene.points(radius);
    let part = |points: &[[f64; 2]]| Vec::from_iter(points.iter().map(|&it| room.centre() + DVec2::from(it) * size));
    let pole = || part(&[[-0.8, -1.0], [-0.5, -1.0], [-0.5, 1.0], [-0.8, 1.0]]);
    let parts = match sign {
        Sign::Start => vec![part(&[[-0.6, -0.9], [0.9, 0.0], [-0.6, 0.9]])],
        Sign::Role(ObjectRole::Goal) => vec![pole(), part(&[[-0.5, -1.0], [0.9, -1.0], [0.9, 0.1], [-0.5, 0.1]])],
        Sign::Role(ObjectRole::Checkpoint) => vec![pole(), part(&[[-0.5, -1.0], [1.0, -0.4], [-0.5, 0.2]])],
        Sign::Role(ObjectRole::Spring) => {
            vec![part(&[[0.0, -1.0], [0.9, 0.0], [-0.9, 0.0]]), part(&[[0.0, -0.1], [0.9, 0.9], [-0.9, 0.9]])]
        }
        Sign::Role(_) => vec![circle(room.centre(), 0.8 * size)],
    };
    parts.iter().for_each(|part| scene.outline(part.clone(), 2.0, palette::INK.faded(f64::from(colour.0[3]) / 255.0)));
    parts.into_iter().for_each(|part| scene.fill(part, colour));
}

/// Names above things, of which none covers another.
#[derive(Default)]
pub(super) struct Names {
    tags: Vec<(Rect, String, Colour)>,
}

impl Names {
    /// Screen points to a letter, and to a line with its plate.
    const LETTER: DVec2 = DVec2::new(6.0, 17.0);
    /// More than fit on a screen.
    const MOST: usize = 300;

    pub fn add(&mut self, scene: &Scene, above: Rect, name: &str, colour: Colour) {
        let size = Self::LETTER * DVec2::new(name.chars().count() as f64 + 1.0, 1.0) / scene.zoom;
        let place = Rect::new(DVec2::new(above.centre().x - size.x / 2.0, above.y - size.y), size);
        if self.tags.len() < Self::MOST && !self.tags.iter().any(|(taken, ..)| taken.overlaps(&place)) {
            self.tags.push((place, name.into(), colour));
        }
    }

    pub fn draw(self, scene: &mut Scene) {
        for (place, name, colour) in self.tags {
            scene.tag(place.centre() - DVec2::Y * scene.points(2.0), [0.5, 0.5], name, colour);
        }
    }
}
