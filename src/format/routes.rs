//! The moving platforms of another editor's map: objects that are named as platforms, and refer to a path.

use std::collections::{BTreeSet, HashMap};

use glam::DVec2;

use crate::collision::Material;
use crate::geometry::Rect;
use crate::level::roles::{number_named, property};
use crate::level::rule::words;
use crate::level::{Content, Level, Object, PlacedLayer, Route, Shape, Value, for_each_layer};

/// A property that refers to a point says where a platform goes only if it has one of these names.
const DESTINATIONS: &str = "path route track waypoint target destination dest to end goto move point patrol";

/// What is named after a lift and is none.
const FITTINGS: &str = "switch button lever trigger sensor call door sign control panel";

/// A level's objects by id, each with its layer's offset.
struct Paths<'a> {
    level: &'a Level,
    objects: HashMap<u64, (DVec2, &'a Object)>,
}

/// How a map says that an object moves, and what had to be assumed.
struct Stated {
    route: Route,
    remarks: Vec<Remark>,
}

impl Stated {
    /// `None` if it has to stand still.
    fn followed(self) -> Option<Route> {
        (!self.remarks.contains(&Remark::NoBox)).then_some(self.route)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Remark {
    NoSpeed,
    Loop,
    Detached,
    Slow,
    NoBox,
}

impl Remark {
    fn text(self) -> String {
        match self {
            Self::NoSpeed => format!("have no `speed` or `duration`, and go {} tiles a second", Route::USUAL_SPEED),
            Self::Loop => "have a closed path, and go round it and back again".into(),
            Self::Detached => "do not lie at an end of their path, and follow its shape from where they are".into(),
            Self::Slow => {
                "take over a minute one way or at an end; their `duration` and `wait` are read as seconds".into()
            }
            Self::NoBox => "have a path, but are not upright rectangles, and so stand still".into(),
        }
    }
}

impl<'a> Paths<'a> {
    fn of(level: &'a Level) -> Self {
        Self { level, objects: level.objects().map(|(_, offset, object)| (object.id, (offset, object))).collect() }
    }

    fn stated(&self, placed: &PlacedLayer, object: &Object) -> Option<Stated> {
        let is_unnamed = object.kind.is_empty() && object.name.is_empty();
        let names = [&object.kind, &object.name].into_iter().chain(is_unnamed.then_some(&placed.layer.name));
        let is_fitting = [&object.kind, &object.name].into_iter().any(|name| words::mentions(name, FITTINGS));
        if is_fitting || object.sprite.is_some() || !names.into_iter().any(|name| words::carries(name)) {
            return None;
        }
        let mut remarks = Vec::new();
        let path =
            object.properties.iter().find_map(|(name, value)| self.path(placed, object, name, value, &mut remarks))?;
        let stops = std::iter::once(&DVec2::ZERO).chain(&path);
        let length: f64 = stops.zip(&path).map(|(from, to)| from.distance(*to)).sum();
        let named = |names| number_named(&object.properties, names).filter(|&number| number > 0.0);
        let speed =
            named(&["speed", "move_speed", "velocity"]).or(named(&["duration"]).map(|seconds| length / seconds));
        remarks.extend(speed.is_none().then_some(Remark::NoSpeed));
        let speed = speed.unwrap_or(Route::USUAL_SPEED * self.level.tile().x);
        let route = Route { path, speed, wait: named(&["wait", "wait_time", "pause"]).unwrap_or(0.0) };
        remarks.extend((route.wait.max(length / speed) > 60.0).then_some(Remark::Slow));
        let is_box = matches!(object.shape, Shape::Rect | Shape::Tile(_)) && object.size.min_element() > 0.0;
        if !is_box || object.rotation.rem_euclid(90.0) != 0.0 {
            remarks = vec![Remark::NoBox];
        }
        (length > 0.0).then_some(Stated { route, remarks })
    }

    /// The offsets that one property gives.
    fn path(
        &self,
        placed: &PlacedLayer,
        object: &Object,
        name: &str,
        value: &Value,
        remarks: &mut Vec<Remark>,
    ) -> Option<Vec<DVec2>> {
        let area = object.area().moved(placed.offset);
        let is_destination = words::mentions(name, DESTINATIONS);
        match value {
            Value::Object(id) => {
                let &(offset, path) = self.objects.get(id)?;
                let points: Vec<_> = path.points().into_iter().map(|point| point + offset).collect();
                match path.shape {
                    Shape::Polyline(_) => Some(along(area, points, self.level.tile(), remarks)),
                    Shape::Polygon(_) if is_destination => {
                        remarks.push(Remark::Loop);
                        Some(along(area, [&points[..], points.get(..1)?].concat(), self.level.tile(), remarks))
                    }
                    _ if is_destination && path.size == DVec2::ZERO => Some(vec![towards(area, *points.first()?)]),
                    Shape::Rect if is_destination && path.size == object.size => Some(vec![points[0] - area.min()]),
                    _ => None,
                }
            }
            Value::Record { class, fields } if class == "Point" => {
                let cell = DVec2::new(number_named(fields, &["cx"])?, number_named(fields, &["cy"])?);
                let pivot =
                    self.level.entity_kinds.iter().find(|kind| kind.name == object.kind).and_then(|it| it.pivot);
                Some(vec![(cell - own_cell(object, pivot.unwrap_or_default(), placed.cell)) * placed.cell])
            }
            Value::Record { fields, .. } => fields
                .iter()
                .find_map(|(field, value)| self.path(placed, object, &format!("{name} {field}"), value, remarks)),
            Value::List(values) if !values.is_empty() => {
                let parts = values.iter().map(|value| self.path(placed, object, name, value, remarks));
                Some(parts.collect::<Option<Vec<_>>>()?.concat())
            }
            _ => None,
        }
    }
}

/// The cell that LDtk placed an entity in. A pivot at a far edge lies on that cell's far edge.
fn own_cell(object: &Object, pivot: DVec2, cell: DVec2) -> DVec2 {
    ((object.position + pivot * (object.size - cell)) / cell).round()
}

/// A line's points from whichever end the platform is at.
fn along(area: Rect, mut points: Vec<DVec2>, tile: DVec2, remarks: &mut Vec<Remark>) -> Vec<DVec2> {
    let is_at = |end: Option<&DVec2>| end.is_some_and(|&end| area.grown(tile.min_element() / 2.0).contains(end));
    match (is_at(points.first()), is_at(points.last())) {
        (false, true) => points.reverse(),
        (false, false) => remarks.push(Remark::Detached),
        _ => {}
    }
    points.iter().skip(1).map(|point| point - points[0]).collect()
}

/// Games take a platform by its corner, its middle or its foot. It is whichever of those a point is in line with.
fn towards(area: Rect, point: DVec2) -> DVec2 {
    let anchors = [DVec2::ZERO, DVec2::splat(0.5), DVec2::Y, DVec2::new(0.5, 0.0), DVec2::new(0.5, 1.0)];
    let offsets = anchors.map(|anchor| point - area.min() - area.size() * anchor);
    offsets.into_iter().find(|offset| offset.x == 0.0 || offset.y == 0.0).unwrap_or(offsets[0])
}

fn is_one_way(object: &Object) -> bool {
    let says_so = |name: &str| words::marker(name) == Some(Material::OneWay);
    let is_set = |(name, value): (&String, &Value)| says_so(name) && *value == Value::Bool(true);
    let is_of_kind = matches!(property(&object.properties, &["type"]), Some(Value::Text(kind)) if says_so(kind));
    says_so(&object.kind) || says_so(&object.name) || object.properties.iter().any(is_set) || is_of_kind
}

/// The ids of the platforms whose routes would be read again just as they are, from the paths that they refer to.
pub(super) fn routed_by_path(level: &Level) -> BTreeSet<u64> {
    let paths = Paths::of(level);
    let layers = level.placed_layers();
    let objects = layers.iter().flat_map(|placed| placed.layer.objects().iter().map(move |object| (placed, object)));
    let is_as_stated = |(placed, object): &(&PlacedLayer, &Object)| {
        // A Tiled map does not keep the grid that LDtk's points are counted in.
        let is_kept = |value: &Value| !matches!(value, Value::List(_) | Value::Record { .. });
        object.route.is_some()
            && object.properties.values().all(is_kept)
            && paths.stated(placed, object).and_then(Stated::followed) == object.route
    };
    objects.filter(is_as_stated).map(|(_, object)| object.id).collect()
}

/// Gives each such object its route, and returns a warning for each thing that was assumed.
pub(super) fn adopt(level: &mut Level) -> Vec<String> {
    let paths = Paths::of(level);
    let layers = level.placed_layers();
    let still = layers.iter().flat_map(|placed| placed.layer.objects().iter().map(move |object| (placed, object)));
    let stated = |(placed, object): (_, &Object)| Some((object.id, paths.stated(placed, object)?));
    let mut found: HashMap<_, _> = still.filter(|(_, object)| object.route.is_none()).filter_map(stated).collect();
    let remarks: BTreeSet<_> = found.values().flat_map(|stated| stated.remarks.iter().copied()).collect();
    let warning = |remark: Remark| {
        let ids: BTreeSet<_> = found.iter().filter(|(_, it)| it.remarks.contains(&remark)).map(|(id, _)| id).collect();
        let first = ids.first().map_or(0, |id| **id);
        format!("moving platforms ({}, such as object {first}) {}", ids.len(), remark.text())
    };
    let warnings = remarks.into_iter().map(warning).collect();
    for_each_layer(&mut level.layers, &mut |layer| {
        let Content::Objects(objects) = &mut layer.content else { return };
        for object in objects {
            let Some(route) = found.remove(&object.id).and_then(Stated::followed) else { continue };
            object.material = object.material.or(is_one_way(object).then_some(Material::OneWay));
            object.route = Some(route);
        }
    });
    warnings
}
