//! Where objects' points and references lead, drawn as arrows.

use std::cell::OnceCell;
use std::collections::HashMap;

use glam::DVec2;

use super::entities::Looks;
use super::scene::regular;
use super::{Scene, palette};
use crate::geometry::Rect;
use crate::level::{Colour, Level, Object, PlacedLayer, Value};

/// Screen points from an object to the end of a reference that leads to nothing here.
const STUB: f64 = 24.0;
/// Screen points from a point's centre to its marker's corners.
const POINT: f64 = 5.0;
/// Screen points from one such end to the next.
const PITCH: f64 = 18.0;

/// What a reference leads to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target<'a> {
    /// With its layer's offset.
    Object(DVec2, &'a Object),
    /// An entity in another level of an LDtk project.
    Elsewhere,
    Missing,
    Unset,
}

#[derive(Default)]
struct Index<'a> {
    by_id: HashMap<u64, Target<'a>>,
    by_iid: HashMap<&'a str, Target<'a>>,
}

/// Follows a level's references. It costs nothing until there is one to follow.
pub struct Targets<'a> {
    level: &'a Level,
    index: OnceCell<Index<'a>>,
}

impl<'a> Targets<'a> {
    pub fn of(level: &'a Level) -> Self {
        Self { level, index: OnceCell::new() }
    }

    fn index(&self) -> &Index<'a> {
        self.index.get_or_init(|| {
            let mut index = Index::default();
            for (_, offset, object) in self.level.objects() {
                index.by_id.insert(object.id, Target::Object(offset, object));
                index.by_iid.extend(object.iid().map(|iid| (iid, Target::Object(offset, object))));
            }
            index
        })
    }

    /// `None` if the value is no reference.
    pub fn follow(&self, value: &Value) -> Option<Target<'a>> {
        Some(match (value, value.as_entity_ref()) {
            (Value::Object(0), _) | (_, Some("")) => Target::Unset,
            (Value::Object(id), _) => self.index().by_id.get(id).copied().unwrap_or(Target::Missing),
            (Value::Record { fields, .. }, Some(iid)) => {
                let own = self.level.properties.get(Value::IID);
                let is_away = fields.get(Value::LEVEL_IID).is_some_and(|level| Some(level) != own);
                let absent = if is_away { Target::Elsewhere } else { Target::Missing };
                self.index().by_iid.get(iid).copied().unwrap_or(absent)
            }
            _ => return None,
        })
    }

    /// Whether a reference of this form can name the object. A test sprite is no part of the game.
    pub fn can_name(reference: &Value, object: &Object) -> bool {
        object.sprite.is_none() && (matches!(reference, Value::Object(_)) || object.iid().is_some())
    }

    /// Makes a reference lead to an object of the level, or to none. It keeps its form.
    pub fn retarget(&self, reference: &mut Value, target: Option<&Object>) {
        match reference {
            Value::Object(id) => *id = target.map_or(0, |object| object.id),
            Value::Record { fields, .. } => {
                fields.remove(Value::LEVEL_IID);
                fields.extend(self.level.properties.get(Value::IID).map(|own| (Value::LEVEL_IID.into(), own.clone())));
                reference.take_fields(Value::entity_ref(target.and_then(Object::iid).unwrap_or_default()));
            }
            _ => {}
        }
    }

    /// Those of an object in this layer, in the order of its properties.
    pub fn links(&self, placed: &PlacedLayer, object: &'a Object) -> Vec<Link<'a>> {
        let may_lead = |value: &Value| matches!(value, Value::Object(_) | Value::List(_) | Value::Record { .. });
        let mut links = Vec::new();
        let mut stubs = 0;
        for (property, value) in object.properties.iter().filter(|(_, value)| may_lead(value)) {
            let own = object.bounds().moved(placed.offset);
            let mut previous = None;
            for (part, inner) in value.parts().enumerate() {
                let in_cell = || inner.as_cell().map(|cell| (cell.as_dvec2() + 0.5) * placed.cell + placed.offset);
                let (from, end) = if let Some(at) = inner.as_point().or_else(in_cell) {
                    let before = previous.replace(at).filter(|_| matches!(value, Value::List(_)));
                    (before.map_or(own, |before| Rect::new(before, DVec2::ZERO)), End::Point(at))
                } else if let Some(target) = self.follow(inner) {
                    (own, End::Reference(target))
                } else {
                    continue;
                };
                links.push(Link { property, part, from, end, stubs_before: stubs });
                stubs += usize::from(matches!(end, End::Reference(target) if !matches!(target, Target::Object(..))));
            }
        }
        links
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End<'a> {
    /// In level pixels.
    Point(DVec2),
    Reference(Target<'a>),
}

/// One arrow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link<'a> {
    pub property: &'a str,
    /// Its place among the [`Value::parts`] of that.
    pub part: usize,
    /// Its object, or on a path the point before.
    pub from: Rect,
    pub end: End<'a>,
    stubs_before: usize,
}

/// Where the line from a box's centre to a point leaves the box. It is the centre if the point is inside.
fn edge_towards(area: Rect, point: DVec2) -> DVec2 {
    let way = point - area.centre();
    let share = (area.size() / 2.0 / way.abs().max(DVec2::splat(f64::MIN_POSITIVE))).min_element();
    area.centre() + if share < 1.0 { way * share } else { DVec2::ZERO }
}

impl Link<'_> {
    pub fn tip(&self, zoom: f64) -> DVec2 {
        match self.end {
            End::Point(at) => at,
            End::Reference(Target::Object(offset, object)) => {
                edge_towards(object.bounds().moved(offset), self.from.centre())
            }
            End::Reference(_) => self.from.max() + DVec2::new(STUB, PITCH * (self.stubs_before + 1) as f64) / zoom,
        }
    }

    fn draw(&self, scene: &mut Scene, colour: Colour, detail: Detail) {
        let tip = self.tip(scene.zoom);
        let tail = edge_towards(self.from, tip);
        if !scene.shows(Rect::between(tail, tip)) {
            return;
        }
        let named = |text: &str| (detail != Detail::Plain).then(|| format!("{}{text}", self.property));
        let (colour, remark) = match self.end {
            End::Reference(Target::Unset) if detail == Detail::Plain => return,
            End::Reference(Target::Unset) => (palette::OBJECT, named(": nothing")),
            End::Reference(Target::Elsewhere) => (colour, named(": in another level")),
            End::Reference(Target::Missing) => (palette::WRONG, Some(format!("{}: missing", self.property))),
            End::Reference(Target::Object(..)) | End::Point(_) => (colour, None),
        };
        let is_point = matches!(self.end, End::Point(_));
        let head = if is_point { tip.move_towards(tail, scene.points(POINT)) } else { tip };
        let (width, opacity) = if detail == Detail::Plain { (1.5, 0.9) } else { (2.0, 1.0) };
        scene.line([tail, head.move_towards(tail, scene.points(4.0))], width + 2.0, palette::INK.faded(0.6 * opacity));
        scene.arrow(tail, head, width, colour.faded(opacity));
        if is_point {
            scene.outline(regular(tip, scene.points(POINT), 4), 2.0, palette::INK.faded(opacity));
            scene.fill(regular(tip, scene.points(POINT), 4), colour);
        }
        match remark {
            Some(text) => scene.tag(tip + DVec2::X * scene.points(11.0), [0.0, 0.5], text, colour),
            None if detail == Detail::Named && tail.distance(tip) > scene.points(STUB) => {
                scene.tag(tail.midpoint(tip) + DVec2::Y * scene.points(9.0), [0.5, 0.0], self.property, colour)
            }
            None => {}
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    Plain,
    Strong,
    Named,
}

/// The arrows of the visible objects in `layers`. Those of `selected` objects are stronger, and are named.
pub fn draw<'a>(scene: &mut Scene, level: &'a Level, layers: &[PlacedLayer<'a>], selected: &[u64]) {
    let targets = Targets::of(level);
    let mut looks = Looks::of(level);
    for placed in layers.iter().filter(|placed| !placed.hidden) {
        for object in placed.layer.objects().iter().filter(|object| !object.hidden) {
            let mut last = None;
            for link in targets.links(placed, object) {
                let detail = match last.replace(link.property) {
                    _ if !selected.contains(&object.id) => Detail::Plain,
                    Some(property) if property == link.property => Detail::Strong,
                    _ => Detail::Named,
                };
                link.draw(scene, looks.look(object).legible(), detail);
            }
        }
    }
}
