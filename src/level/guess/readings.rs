//! The whole readings that a map's names, properties and shapes suggest.

use super::evidence::Scene;
use super::marks::{Mark, Says, in_play, marks};
use super::picture::{Picture, is_trinket};
use super::survey::{Layers, Survey, in_layers, preferring, such_that};
use crate::geometry::CellRect;
use crate::level::rule::{Clause, Condition, Owner, SolidRule, words};
use crate::level::{Content, Object, Shape};

/// A layer that covers more of the map than this is a floor to walk on or a backdrop, whatever its name.
pub(super) const MOST_COVER: f64 = 0.85;
/// Of the layers that nothing speaks for, only the largest are tried.
const MOST_TRIED: usize = 6;

/// How strongly a map speaks for a reading before the level is looked at. Forming all the ground is worth 3.
pub(super) mod claim {
    /// It says that this collides.
    pub const STATED: f64 = 4.0;
    pub const SHAPES: f64 = 3.5;
    /// A tile's own class is surer than its layer's name.
    pub const CLASSED: f64 = 2.5;
    pub const NAMED: f64 = 2.0;
    /// A name such as `Main` or `Foreground`.
    pub const HINTED: f64 = 1.0;
    pub const NONE: f64 = 0.0;
}

/// What adding a layer to a reading takes from its claim. All but the last are near enough to be offered as runner-up.
mod cost {
    pub const NAMED: f64 = 0.5;
    /// Objects named as ground often move, and floating rows of tiles may be clouds.
    pub const LIKELY: f64 = 0.7;
    pub const UNNAMED: f64 = 1.5;
}

#[derive(Clone)]
pub(super) struct Reading {
    /// What is solid, without the markers that all readings share.
    pub clauses: Vec<Clause>,
    pub claim: f64,
    /// Whether names or marks speak for all of it.
    pub is_suggested: bool,
}

impl Reading {
    pub fn new(clauses: impl IntoIterator<Item = Clause>, claim: f64) -> Option<Self> {
        let reading = Self { clauses: clauses.into_iter().collect(), claim, is_suggested: claim > claim::NONE };
        (!reading.clauses.is_empty()).then_some(reading)
    }

    fn rule(&self) -> SolidRule {
        SolidRule { clauses: self.clauses.clone() }
    }

    fn with(&self, more: impl IntoIterator<Item = Clause>, cost: f64) -> Self {
        let clauses = self.clauses.iter().cloned().chain(more).collect();
        Self { clauses, claim: self.claim - cost, is_suggested: self.is_suggested && cost <= cost::NAMED }
    }
}

pub(super) fn whole_layers(layers: &[&Survey]) -> Option<Clause> {
    (!layers.is_empty()).then(|| Clause::solid(vec![in_layers(layers.iter().copied()).holds()]))
}

/// Readings of a map's tiles and objects. `layers` are those with a fixed place in it.
pub(super) fn readings(scene: &Scene, layers: &[&Survey], markers: &SolidRule) -> Vec<Reading> {
    let named = such_that(layers, |it| it.is_named(words::collides) && !words::does_not_collide(it.name()));
    let unnamed = such_that(layers, |layer| !named.iter().any(|other| std::ptr::eq(*other, layer)));
    let marks = marks(&unnamed, scene.layers);
    let mut readings = stated(scene, layers, &named, &marks);
    readings.extend(unless_exempt(layers).filter(|_| readings.is_empty()));
    readings.extend(by_names(scene, layers, &marks));
    let mut others = such_that(layers, |it| it.has_tiles() && could_be_ground(it) && !it.is_named(words::passable));
    others.retain(|layer| !scene.is_top_down && words::marker(layer.name()).is_none());
    let others: Vec<_> =
        largest(others).into_iter().filter_map(|it| Reading::new(whole_layers(&[it]), claim::NONE)).collect();
    let proved = others.iter().filter(|reading| scene.evidence(&scene.picture(&reading.rule())).is_proof());
    let bases = readings.iter().filter(|reading| reading.is_suggested).chain(proved);
    let extended: Vec<_> = bases.flat_map(|base| extended(scene, layers, &marks, markers, base)).collect();
    readings.extend(extended.into_iter().chain(others));
    // A level may have nothing but one-ways.
    readings.push(Reading { clauses: Vec::new(), claim: claim::HINTED / 2.0, is_suggested: true });
    readings
}

fn largest<'a, 'b>(mut layers: Layers<'a, 'b>) -> Layers<'a, 'b> {
    layers.sort_by_key(|layer| std::cmp::Reverse(layer.cells));
    layers.truncate(MOST_TRIED);
    layers
}

fn could_be_ground(layer: &Survey) -> bool {
    layer.cover(layer.cells) < MOST_COVER
}

/// Layers named for collision, properties and classes that say so, and tiles' own shapes.
fn stated(scene: &Scene, layers: &[&Survey], named: &[&Survey], marks: &[Mark]) -> Vec<Reading> {
    let (painted, drawn): (Vec<&Survey>, Vec<_>) = named.iter().partition(|layer| layer.cells > 0);
    let is_stated = !named.is_empty() || marks.iter().any(|mark| mark.says == Says::Collides);
    let flags: Vec<_> = marks.iter().filter(|mark| is_stated && mark.says != Says::Ground).collect();
    let mut clauses = Vec::from_iter(whole_layers(&painted));
    clauses.extend(drawn.iter().map(|layer| drawn_shapes(layer)));
    clauses.extend(flags.iter().map(|mark| mark.clause()));

    let shaped = such_that(layers, |layer| layer.count(|it| it.passes(&Condition::Shapes)) > 0);
    let all_shapes = Mark { says: Says::Collides, condition: Condition::Shapes, users: shaped.clone() };
    let mut terrain = in_play(preferring(shaped.clone(), |layer| layer.cells > 0));
    terrain.retain(|layer| scene.is_top_down || !holds_only_pickups(layer));
    let narrowed = (terrain.len() < shaped.len()).then(|| in_layers(terrain.iter().copied()).holds());
    let shapes = Clause::solid(narrowed.into_iter().chain([Condition::Shapes.holds()]).collect());
    let shapes = (!terrain.is_empty()).then_some(shapes);
    let every_shape = (!shaped.is_empty()).then(|| all_shapes.clause());
    // Where whole layers or tiles are flagged, shapes say how those collide and not that others do.
    if !painted.is_empty() || flags.iter().any(|mark| mark.is_on_cells()) || is_traced(&drawn, &shaped) {
        return [Reading::new(clauses, claim::STATED), Reading::new(shapes, claim::CLASSED)]
            .into_iter()
            .flatten()
            .collect();
    }
    let claim = if clauses.is_empty() { claim::SHAPES } else { claim::STATED };
    let with = |shapes: Option<Clause>, claim| Reading::new(clauses.iter().cloned().chain(shapes), claim);
    let is_by_name =
        shaped.iter().all(|it| it.is_named(words::passable) || terrain.iter().any(|o| std::ptr::eq(*o, *it)));
    let doubt = if is_by_name && shapes.is_some() { cost::UNNAMED } else { cost::NAMED };
    let mut all = with(every_shape, claim - doubt);
    all.iter_mut().for_each(|reading| reading.is_suggested = false);
    with(shapes, claim).into_iter().chain(all).collect()
}

/// Whether its shapes are those of coins, plants or water, which a game tests for a touch.
fn holds_only_pickups(layer: &Survey) -> bool {
    let is_terrain = layer.is_named(words::ground) || layer.is_named(words::wall) || layer.is_named(words::collides);
    let is_named_so = layer.is_named(words::passable) && !layer.is_named(words::scenery);
    !is_terrain && (is_named_so || layer.count(|it| it.passes(&Condition::Shapes) && !is_trinket(it)) == 0)
}

/// An object layer. Pictures among plain shapes are there for reference.
fn drawn_shapes(layer: &Survey) -> Clause {
    let pictures = layer.count(|subject| subject.tile.is_some()) as usize;
    let mixed = (1..layer.things.len()).contains(&pictures).then(|| Condition::Tile.fails());
    Clause::solid([in_layers([layer]).holds()].into_iter().chain(mixed).collect())
}

/// Whether the drawn collision stands in for the tiles' shapes instead of adding to them: most of it lies over those
/// tiles, and it is of a like size.
fn is_traced(drawn: &[&Survey], shaped: &[&Survey]) -> bool {
    let plain = |object: &&Object| object.can_collide() && !matches!(object.shape, Shape::Tile(_));
    let boxes = drawn.iter().map(|layer| &layer.placed);
    let boxes = boxes.flat_map(|it| it.layer.objects().iter().filter(plain).map(|o| o.bounds().moved(it.offset)));
    let boxes: Vec<_> = boxes.collect();
    let over_tiles = boxes.iter().filter(|area| {
        shaped.iter().any(|Survey { placed, .. }| {
            let cells = CellRect::covering(area.grown(-1.0).moved(-placed.offset), placed.cell);
            matches!(&placed.layer.content, Content::Tiles(grid) if grid.iter_in(cells).next().is_some())
        })
    });
    let area_of = |it: &&Survey| it.count(|it| it.passes(&Condition::Shapes)) as f64 * it.placed.cell.element_product();
    let tiles_area: f64 = shaped.iter().filter(|layer| layer.has_tiles()).map(area_of).sum();
    over_tiles.count() * 2 > boxes.len() && boxes.iter().map(|area| area.area()).sum::<f64>() * 2.0 > tiles_area
}

/// Where some layers say that they do not collide, the others do.
fn unless_exempt(layers: &[&Survey]) -> Option<Reading> {
    let exempt =
        |it: &Survey| it.properties.iter().any(|it| it.owner == Owner::Layer && words::does_not_collide(it.name()));
    let others = such_that(layers, |layer| layer.cells > 0 && !exempt(layer));
    Reading::new(whole_layers(&others).filter(|_| layers.iter().any(|layer| exempt(layer))), claim::SHAPES)
}

/// What a layer's name or class says, if it could be true.
fn layer_says(scene: &Scene, layer: &Survey) -> Option<Says> {
    let group = || layer.placed.parents.iter().rev().find_map(|group| Says::of(&group.name));
    let is_other = layer.is_called(words::passable) || words::marker(layer.name()).is_some();
    let says =
        Says::of(layer.name()).or(Says::of(&layer.placed.layer.kind)).or_else(|| group().filter(|_| !is_other))?;
    let is_floor = says == Says::Ground && scene.is_top_down;
    (could_be_ground(layer) && !layer.is_named(words::scenery) && !is_floor).then_some(says)
}

/// The clauses for tiles whose class or property is named as walls, or as ground too if `most` allows.
fn classed(scene: &Scene, marks: &[Mark], most: Says) -> Vec<Clause> {
    let hints = marks.iter().filter(|mark| (Says::Wall..=most).contains(&mark.says));
    let hints: Vec<_> = hints.filter(|mark| mark.is_on_cells() || mark.says == Says::Wall).collect();
    let cover =
        |mark: &&Mark| -> f64 { mark.users.iter().map(|it| it.cover(it.count(|it| it.passes(&mark.condition)))).sum() };
    let is_floor = scene.is_top_down || hints.iter().map(cover).sum::<f64>() >= MOST_COVER;
    hints.iter().filter(|mark| mark.says == Says::Wall || !is_floor).map(|mark| mark.clause()).collect()
}

/// Layers and classes that are named as walls or ground.
fn by_names(scene: &Scene, layers: &[&Survey], marks: &[Mark]) -> Vec<Reading> {
    let saying =
        |most| such_that(layers, |it| layer_says(scene, it).is_some_and(|says| (Says::Wall..=most).contains(&says)));
    let hinted = |sort: fn(&str) -> bool| {
        let is_free = |it: &Survey| could_be_ground(it) && !it.is_named(words::scenery) && !scene.is_top_down;
        whole_layers(&such_that(layers, |layer| layer.cells > 0 && layer.is_called(sort) && is_free(layer)))
    };
    let mut readings = Vec::new();
    // Walls alone are the better reading where the ground is a floor between them.
    for (most, doubt) in [(Says::Ground, 0.0), (Says::Wall, cost::NAMED)] {
        let (painted, drawn): (Vec<_>, Vec<_>) = saying(most).into_iter().partition(|layer| layer.cells > 0);
        readings.push(Reading::new(classed(scene, marks, most), claim::CLASSED - doubt));
        readings.push(Reading::new(whole_layers(&painted), claim::NAMED - doubt));
        readings.push(Reading::new(whole_layers(&drawn), claim::NAMED - doubt));
    }
    let objects = marks.iter().filter(|mark| mark.says == Says::Ground && !mark.is_on_cells() && !scene.is_top_down);
    readings.push(Reading::new(objects.map(Mark::clause), claim::HINTED));
    readings.push(Reading::new(hinted(words::principal), claim::HINTED + cost::NAMED));
    readings.push(Reading::new(hinted(words::foreground), claim::HINTED));
    readings.into_iter().flatten().collect()
}

/// A reading with ground that it leaves out: that which is named so all together, and other layers one at a time.
fn extended(scene: &Scene, layers: &[&Survey], marks: &[Mark], markers: &SolidRule, base: &Reading) -> Vec<Reading> {
    if scene.is_top_down {
        return Vec::new();
    }
    let rule = SolidRule { clauses: base.rule().clauses.into_iter().chain(markers.clauses.iter().cloned()).collect() };
    let picture = scene.picture(&rule);
    let alone = |clause: &Clause| {
        Picture::of(scene.level, layers.iter().copied(), &SolidRule { clauses: vec![clause.clone()] }, scene.window)
    };
    let is_apart = |clause: &Clause| alone(clause).stands_apart_from(&picture);
    let left_out = such_that(layers, |it| {
        it.is_left_out_by(&rule) && could_be_ground(it) && !it.is_named(words::does_not_collide)
    });
    let (named, others): (Vec<_>, Vec<_>) =
        left_out.into_iter().partition(|it| it.has_tiles() && layer_says(scene, it).is_some());
    let mut named = largest(named);
    named.retain(|layer| whole_layers(&[layer]).is_some_and(|clause| is_apart(&clause)));
    let classes = classed(scene, marks, Says::Ground).into_iter().filter(is_apart);
    let more: Vec<_> = whole_layers(&named).into_iter().chain(classes).collect();
    let mut readings = Vec::from_iter((!more.is_empty()).then(|| base.with(more, cost::NAMED)));
    let base = readings.first().unwrap_or(base).clone();
    let is_open = |it: &Survey| it.is_named(words::passable) && !it.is_called(words::platform);
    // An object with settings of its own, such as a speed or a path, is one that the game's code makes.
    let is_drawn = |layer: &Survey| layer.properties.iter().all(|property| property.owner != Owner::Object);
    let others =
        such_that(
            &others,
            |it| if it.has_tiles() { !is_open(it) } else { layer_says(scene, it).is_some() && is_drawn(it) },
        );
    for layer in largest(others) {
        let Some(clause) = whole_layers(&[layer]).filter(is_apart) else { continue };
        let is_likely = !layer.has_tiles() || alone(&clause).floats_in(&picture);
        readings.push(base.with([clause], if is_likely { cost::LIKELY } else { cost::UNNAMED }));
    }
    readings
}
