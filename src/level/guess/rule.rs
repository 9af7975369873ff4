//! Guessing how a map marks collision. What a map says outright wins over what its names only hint at.

use std::collections::BTreeSet;

use super::survey::{Survey, in_layers, property, survey};
use crate::collision::Material;
use crate::geometry::CellRect;
use crate::level::rule::{Clause, Condition, Owner, SolidRule, Test, words};
use crate::level::{Content, Level, Object, Shape, Value};

/// A layer that covers more of the map than this is a floor to walk on or a backdrop, whatever its name.
const MOST_COVER: f64 = 0.85;

pub fn guess(level: &Level) -> SolidRule {
    let layers = survey(level);
    let mut clauses = numbers(&layers);
    if clauses.is_empty() {
        clauses = stated(level, &layers);
        if clauses.is_empty() {
            clauses = hinted(level, &layers);
        }
        if !clauses.is_empty() {
            clauses.extend(markers(&layers));
        }
    }
    let mut seen = BTreeSet::new();
    clauses.retain(|clause| seen.insert(clause.to_string()));
    SolidRule { clauses }
}

fn solid(tests: Vec<Test>) -> Clause {
    Clause::new(Some(Material::Solid), tests)
}

fn such_that<'a, 'b>(
    layers: impl IntoIterator<Item = &'a Survey<'b>>,
    wanted: impl Fn(&Survey) -> bool,
) -> Vec<&'a Survey<'b>> {
    layers.into_iter().filter(|layer| wanted(layer)).collect()
}

/// Those that are wanted, or all if none is.
fn preferring<'a, 'b>(layers: Vec<&'a Survey<'b>>, wanted: impl Fn(&Survey) -> bool) -> Vec<&'a Survey<'b>> {
    let best = such_that(layers.iter().copied(), wanted);
    if best.is_empty() { layers } else { best }
}

/// The layers that the player moves in. Tiles that collide there are often reused as scenery behind and in front.
fn in_play<'a, 'b>(layers: Vec<&'a Survey<'b>>) -> Vec<&'a Survey<'b>> {
    let near = preferring(layers, |layer| !layer.is_named(words::scenery));
    let has_ground = near.iter().any(|layer| layer.is_named(words::ground));
    preferring(near, |layer| !(has_ground && layer.is_named(words::foreground)))
}

fn whole_layers(layers: &[&Survey]) -> Option<Clause> {
    (!layers.is_empty()).then(|| solid(vec![in_layers(layers.iter().copied()).holds()]))
}

/// IntGrid and CSV layers. Their tiles are art that follows them, so nothing else is consulted.
fn numbers(layers: &[Survey]) -> Vec<Clause> {
    let grids = such_that(layers, |layer| !layer.values.is_empty());
    let grids = preferring(grids, |layer| !words::passable(layer.name()));
    let main = preferring(grids.clone(), |layer| words::collides(layer.name()) || words::wall(layer.name()));
    let mut clauses = Vec::new();
    for layer in grids {
        let is_main = main.iter().any(|other| std::ptr::eq(*other, layer));
        let material = |value: &String| {
            let marked = words::marker(value).or(words::marker(layer.name()));
            let is_floor = words::mentions(value, "floor") && layer.values.iter().any(|other| words::wall(other));
            let is_solid = (is_main || words::collides(value)) && !words::passable(value) && !is_floor;
            marked.or(is_solid.then_some(Material::Solid))
        };
        for &wanted in Material::ALL {
            let values: Vec<_> = layer.values.iter().filter(|value| material(value) == Some(wanted)).cloned().collect();
            if !values.is_empty() {
                let some = (values.len() < layer.values.len()).then(|| Condition::Value(values).holds());
                clauses.push(Clause::new(Some(wanted), [in_layers([layer]).holds()].into_iter().chain(some).collect()));
            }
        }
    }
    clauses
}

/// The condition for a property that says that its owner collides.
fn colliding_property((owner, name, value): (Owner, &str, &Value)) -> Option<Condition> {
    match value {
        Value::Text(text) if words::mentions(name, "body type physic kind") && !text.is_empty() => {
            let fixed = words::mentions(text, "static") || words::collides(text) || words::wall(text);
            fixed.then(|| Condition::Property { owner, name: name.into(), values: vec![text.clone()] })
        }
        // These tune a collision and do not switch one on.
        _ if words::mentions(name, "group mask category sound damage") || words::marker(name).is_some() => None,
        _ => (words::collides(name) || words::split(name) == ["wall"]).then(|| property(owner, name)),
    }
}

/// Layers named for collision, properties and classes that say so, and tiles' own shapes.
fn stated(level: &Level, layers: &[Survey]) -> Vec<Clause> {
    let named = such_that(layers, |layer| layer.is_named(words::collides) && !words::does_not_collide(layer.name()));
    let (painted, drawn): (Vec<_>, Vec<_>) = named.into_iter().partition(|layer| layer.cells > 0);
    let mut clauses = Vec::from_iter(whole_layers(&painted));
    clauses.extend(drawn.iter().map(|layer| drawn_shapes(layer)));
    let mut marks = Vec::new();
    for layer in layers {
        let classes = layer.own_classes().filter(|class| words::collides(class) || words::wall(class));
        let classes = classes.map(|class| Condition::Class(vec![class.into()]));
        for mark in layer.properties().filter_map(colliding_property).chain(classes) {
            match marks.iter_mut().find(|(known, _)| *known == mark) {
                None => marks.push((mark, vec![layer])),
                Some((_, users)) if users.last().is_some_and(|last| std::ptr::eq(*last, layer)) => {}
                Some((_, users)) => users.push(layer),
            }
        }
    }
    // Where whole layers or tiles are flagged, shapes say how those collide and not that others do.
    let flagged = marks.iter().any(|(_, users)| users.iter().any(|layer| layer.cells > 0));
    clauses.extend(marks.into_iter().map(|(mark, users)| marked(mark, users)));
    let shaped = such_that(layers, |layer| layer.tiles.iter().any(|info| !info.shapes.is_empty()));
    if !flagged && painted.is_empty() && !shaped.is_empty() && !is_traced(level, &drawn, &shaped) {
        clauses.push(marked(Condition::Shapes, shaped));
    }
    clauses
}

/// What bears a mark, in those of the layers using it that are in play.
fn marked(mark: Condition, users: Vec<&Survey>) -> Clause {
    let is_of_tiles = matches!(mark, Condition::Shapes | Condition::Property { owner: Owner::Tile, .. });
    // A tile placed as an object is usually a crate or a pickup, which moves.
    let count = users.len();
    let chosen = in_play(preferring(users, |layer| layer.cells > 0));
    let narrowed = (is_of_tiles && chosen.len() < count).then(|| in_layers(chosen).holds());
    solid(narrowed.into_iter().chain([mark.holds()]).collect())
}

/// An object layer. Pictures among plain shapes are there for reference.
fn drawn_shapes(layer: &Survey) -> Clause {
    let pictures = layer.objects.iter().filter(|object| matches!(object.shape, Shape::Tile(_))).count();
    let mixed = (1..layer.objects.len()).contains(&pictures).then(|| Condition::Tile.fails());
    solid([in_layers([layer]).holds()].into_iter().chain(mixed).collect())
}

/// Whether the drawn collision stands in for the tiles' shapes instead of adding to them: most of it lies over those
/// tiles, and it is of a like size.
fn is_traced(level: &Level, drawn: &[&Survey], shaped: &[&Survey]) -> bool {
    let plain = |object: &&&Object| !matches!(object.shape, Shape::Tile(_));
    let boxes = drawn.iter().flat_map(|it| it.objects.iter().filter(plain).map(|o| o.bounds().moved(it.placed.offset)));
    let boxes: Vec<_> = boxes.collect();
    let over_tiles = boxes.iter().filter(|area| {
        shaped.iter().any(|Survey { placed, .. }| {
            let cells = CellRect::covering(area.grown(-1.0).moved(-placed.offset), placed.cell);
            matches!(&placed.layer.content, Content::Tiles(grid) if grid.iter_in(cells).next().is_some())
        })
    });
    let tiles_area = shaped.iter().map(|layer| layer.shaped_cells as f64).sum::<f64>() * level.tile().element_product();
    over_tiles.count() * 2 > boxes.len() && boxes.iter().map(|area| area.area()).sum::<f64>() * 2.0 > tiles_area
}

/// With nothing stated: layers that lack another's `nocollide`, or whose names suggest walls or ground.
fn hinted(level: &Level, layers: &[Survey]) -> Vec<Clause> {
    let open = |layer: &Survey| {
        layer.cells as f64 * layer.placed.cell.element_product() < MOST_COVER * level.pixel_bounds().area()
    };
    let exempt = |layer: &Survey| {
        layer.properties().any(|(owner, name, _)| owner == Owner::Layer && words::does_not_collide(name))
    };
    if layers.iter().any(exempt) {
        return Vec::from_iter(whole_layers(&such_that(layers, |layer| layer.cells > 0 && !exempt(layer))));
    }
    // A full floor means a top-down map, in which further ground is walked on too.
    let top_down = layers.iter().any(|layer| layer.cells > 0 && words::ground(layer.name()) && !open(layer));
    let likely = |layer: &Survey| {
        let is_ground = words::ground(layer.name()) && !words::mentions(layer.name(), "moving location") && !top_down;
        open(layer) && !layer.is_named(words::scenery) && (words::wall(layer.name()) || is_ground)
    };
    let chosen = preferring(such_that(layers, likely), |layer| layer.cells > 0);
    let in_front = such_that(layers, |layer| layer.cells > 0 && open(layer) && words::foreground(layer.name()));
    Vec::from_iter(whole_layers(&chosen).or(whole_layers(&in_front).filter(|_| !top_down)))
}

/// One-ways, ladders and hazards, which override what is solid.
fn markers(layers: &[Survey]) -> Vec<Clause> {
    let mut clauses = Vec::new();
    for layer in layers.iter().filter(|layer| !layer.is_named(words::scenery)) {
        let mut add = |name: &str, condition: Condition| {
            let also = words::hurts(name) && matches!(condition, Condition::Property { .. });
            let clause = words::marker(name).map(|material| Clause::new(Some(material), vec![condition.holds()]));
            clauses.extend(clause.map(|clause| Clause { also, ..clause }));
        };
        // A layer whose tiles say for themselves what they do needs no guess from its name.
        let tiles_speak =
            layer.properties().any(|(owner, name, _)| owner == Owner::Tile && words::marker(name).is_some());
        if !tiles_speak {
            add(layer.name(), in_layers([layer]));
        }
        for (owner, name, value) in layer.properties() {
            match value {
                Value::Text(text) if words::marker(name).is_none() && words::mentions(name, "type kind collision") => {
                    add(text, Condition::Property { owner, name: name.into(), values: vec![text.clone()] });
                }
                // An enemy's `damage` is not terrain.
                Value::Int(_) | Value::Float(_) if owner == Owner::Object => {}
                _ => add(name, property(owner, name)),
            }
        }
        layer.classes().into_iter().for_each(|class| add(class, Condition::Class(vec![class.into()])));
        if layer.is_named(words::collides) || layer.shaped_cells > 0 {
            clauses.extend(exceptions(layer));
        }
    }
    clauses
}

/// What is not plainly solid among collision shapes: lines to jump through, and triggers.
fn exceptions(layer: &Survey) -> Vec<Clause> {
    let is_line =
        |class: &str| layer.objects.iter().any(|it| it.kind == class && matches!(it.shape, Shape::Polyline(_)));
    let exception = |class: &str| {
        let of_class = Condition::Class(vec![class.into()]).holds();
        if words::mentions(class, "platform") && is_line(class) {
            return Some(Clause::new(Some(Material::OneWay), vec![of_class, Condition::Polyline.holds()]));
        }
        (words::passable(class) && !words::collides(class)).then(|| Clause::new(None, vec![of_class]))
    };
    layer.classes().into_iter().filter_map(exception).collect()
}
