//! What stops the player. Each shape carries that as properties, so that one rule serves every scene and others can
//! be written.

use std::collections::BTreeMap;

use glam::DVec2;

use super::remarks::{Remark, Remarks};
use crate::geometry::polygon;
use crate::level::rule::SolidRule;
use crate::level::{Object, Properties, Shape, Value};

/// The property of a layer whose tiles do not collide, whatever shapes they have.
pub const COLLISION_OFF: &str = "collision_off";

/// Larger polygons take too long to test for crossings.
const MOST_TESTED: usize = 512;

pub fn rule() -> SolidRule {
    let text = format!("object.collides; one-way: object.collides and object.one_way; none: layer.{COLLISION_OFF}");
    text.parse().unwrap_or_default()
}

#[derive(Clone, Copy)]
pub struct OneWay {
    /// The way in which it stops things from going, in the world.
    pub blocks: DVec2,
    pub margin: f64,
}

/// How many shapes have each value of a setting that a level has only one of.
#[derive(Default)]
pub struct Tally(BTreeMap<u64, usize>);

impl Tally {
    pub fn add(&mut self, value: f64, count: usize) {
        if count > 0 {
            *self.0.entry(value.to_bits()).or_default() += count;
        }
    }

    /// The commonest first.
    pub fn values(&self) -> Vec<f64> {
        let mut counted: Vec<_> = self.0.iter().collect();
        counted.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
        counted.into_iter().map(|(bits, _)| f64::from_bits(*bits)).collect()
    }
}

/// Decides for each shape of a tile or of a static body.
pub struct Solids {
    /// The player's.
    pub mask: u32,
    pub one_way_margins: Tally,
}

impl Solids {
    /// Whether the shape stops the player, and anything that is then said of it.
    pub fn verdict(&self, collision_layer: u32, one_way: Option<OneWay>) -> (bool, Option<Remark>) {
        let way = one_way.map_or(DVec2::Y, |one_way| one_way.blocks.normalize_or_zero());
        match () {
            () if collision_layer == 0 => (false, None),
            () if collision_layer & self.mask == 0 => (false, Some(Remark::OffMask)),
            () if way.y <= way.x.abs() - 1e-4 || way.y <= 0.0 => (false, Some(Remark::SidewaysOneWay)),
            () => (true, (way.x.abs() > 1e-4).then_some(Remark::TiltedOneWay)),
        }
    }

    pub fn properties(&self, collision_layer: u32, one_way: Option<OneWay>) -> Properties {
        let marks = [("collides", self.verdict(collision_layer, one_way).0), ("one_way", one_way.is_some())];
        let marks = marks.into_iter().filter(|(_, is_set)| *is_set).map(|(name, _)| (name.into(), Value::Bool(true)));
        marks.chain([("collision_layer".into(), Value::Int(collision_layer.into()))]).collect()
    }

    /// Notes what is to be said of a shape, and returns whether it stops the player.
    pub fn note(&mut self, seen: Seen, remarks: &mut Remarks) -> bool {
        let (collides, remark) = self.verdict(seen.collision_layer, seen.one_way);
        let crosses = seen.polygon.len() <= MOST_TESTED && polygon::crosses_itself_over(seen.polygon, 0);
        let others = [(crosses, Remark::CrossesItself), (seen.is_conveyor, Remark::Conveyor)];
        let others = others.into_iter().filter(|(holds, _)| *holds && collides).map(|(_, remark)| remark);
        others.chain(remark).for_each(|remark| remarks.add(remark, seen.name));
        seen.one_way.iter().filter(|_| collides).for_each(|it| self.one_way_margins.add(it.margin, seen.count));
        collides
    }
}

/// A shape, and how many times a node has it.
pub struct Seen<'a> {
    pub name: &'a str,
    pub count: usize,
    pub collision_layer: u32,
    pub one_way: Option<OneWay>,
    /// Empty unless it is one.
    pub polygon: &'a [DVec2],
    pub is_conveyor: bool,
}

/// An object with these vertices, placed at the first.
pub fn object_of(points: &[DVec2], shape: fn(Vec<DVec2>) -> Shape) -> Object {
    let position = points.first().copied().unwrap_or_default();
    Object { position, shape: shape(points.iter().map(|&point| point - position).collect()), ..Object::default() }
}
