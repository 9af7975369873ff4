//! Readings of IntGrids, CSV grids and rows of text, whose values go by their names or else by where they lie.

use std::collections::{BTreeMap, BTreeSet};

use glam::IVec2;

use super::doubt::Doubt;
use super::evidence::Scene;
use super::marks::Says;
use super::picture::mostly;
use super::readings::{MOST_COVER, Reading, claim};
use super::survey::{Survey, in_layers, preferring, such_that};
use crate::collision::Material;
use crate::geometry::CellRect;
use crate::level::matching::Thing;
use crate::level::rule::{Clause, Condition, Form, SolidRule, numbers, words};
use crate::level::{Block, Content, Grid, IntValue};

/// In a grid with fewer filled cells, where a value lies says too little.
const LEAST_CELLS: u64 = 12;
/// A grid with more values is a map of tiles, in which none stands for all the ground.
const MOST_KINDS: usize = 8;
/// A rule lists no more values than this, and says "all" instead.
const MOST_LISTED: usize = 256;

/// What tutorials mostly mean by a character.
const CHARACTERS: [(&str, &str); 6] =
    [("#Xx", "wall"), ("^", "spike"), ("H", "ladder"), ("~", "water"), ("Cco$*", "coin"), ("Pp@SEeGF", "spawn")];

/// How the cells of a value mostly lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Habit {
    /// In floors and walls.
    Mass,
    /// In level rows with nothing under them.
    Thin,
    /// One by one, on a floor or in the air.
    Loose,
    /// It fills the level, as air or a backdrop does.
    Air,
}

struct Entry {
    value: u32,
    /// What a rule calls it.
    term: String,
    /// Its name and its group's, or what its character suggests.
    names: Vec<String>,
    /// Whether its file names it.
    is_named: bool,
    cells: u64,
    habit: Habit,
}

/// Every value of a layer, and of its legend, so that each level of a project gets the same rule.
fn entries(scene: &Scene, layer: &Survey) -> Vec<Entry> {
    let Content::Values { grid, legend } = &layer.placed.layer.content else { return Vec::new() };
    let legend: BTreeMap<_, _> = legend.iter().map(|entry| (entry.value, entry)).collect();
    let used =
        layer.things.iter().filter_map(|it| if let (Thing::Value(value), n) = *it { Some((value, n)) } else { None });
    let counts: BTreeMap<_, _> = legend.keys().map(|&value| (value, 0)).chain(used).collect();
    let area =
        CellRect::covering(scene.window.pixels(scene.level.tile()).moved(-layer.placed.offset), layer.placed.cell);
    let is_bare = legend.values().all(|entry| !entry.symbol.is_empty());
    let air = air(layer, grid, &counts).filter(|_| is_bare);
    let habits = if layer.cells >= LEAST_CELLS { habits(grid, area, air) } else { BTreeMap::new() };
    let commonest = counts.iter().filter(|it| Some(*it.0) != air).max_by_key(|it| it.1).map(|it| *it.0);
    let entry = |(&value, &cells): (&u32, &u64)| {
        let known = legend.get(&value).copied();
        let symbol = IntValue::symbol_of(value, known);
        let given = known.into_iter().flat_map(|it| [&it.name, &it.group]).filter(|name| !name.is_empty());
        let mut names: Vec<_> = given.cloned().collect();
        let is_named = !names.is_empty();
        let suggests =
            |(characters, _): &&(&str, _)| known.is_some_and(IntValue::is_character) && characters.contains(&symbol);
        let suggested = CHARACTERS.iter().find(suggests).filter(|it| it.1 == "wall" || Some(value) != commonest);
        names.extend(suggested.map(|(_, name)| name.to_string()));
        let habit = if Some(value) == air { Habit::Air } else { habits.get(&value).copied().unwrap_or(Habit::Mass) };
        let term = known.map(|it| it.name.clone()).filter(|name| !name.is_empty()).unwrap_or(symbol);
        Entry { value, term, names, is_named, cells, habit }
    };
    counts.iter().map(entry).collect()
}

/// In a grid with hardly an empty cell, the commonest value other than that of its bottom row.
fn air(layer: &Survey, grid: &Grid<u32>, counts: &BTreeMap<u32, u64>) -> Option<u32> {
    let bounds = layer.level.bounds;
    let mut bottom = BTreeMap::<u32, usize>::new();
    (bounds.min.x..bounds.max.x)
        .for_each(|x| *bottom.entry(grid.get(IVec2::new(x, bounds.max.y - 1))).or_default() += 1);
    let floor = bottom.into_iter().max_by_key(|it| it.1)?.0;
    let (&value, &cells) = counts.iter().filter(|it| *it.0 != floor).max_by_key(|it| it.1)?;
    let is_full = layer.cells >= LEAST_CELLS && layer.cover(layer.cells) >= MOST_COVER;
    (is_full && layer.cover(cells) > 1.0 - MOST_COVER).then_some(value)
}

fn habits(grid: &Grid<u32>, area: CellRect, air: Option<u32>) -> BTreeMap<u32, Habit> {
    let filled = |cell: IVec2| grid.get(cell) != 0 && Some(grid.get(cell)) != air;
    let habit = |cell: IVec2| {
        let sides = [cell - IVec2::X, cell + IVec2::X];
        let under = cell + IVec2::Y;
        // A wall that goes on upwards is something to stand beside, and not the rest of a floor.
        let is_joined = sides.iter().any(|&side| filled(side) && !filled(side - IVec2::Y));
        let is_on_pillar = filled(under) && !sides.iter().any(|&side| filled(side + IVec2::Y));
        match () {
            () if filled(cell - IVec2::Y) || is_on_pillar || !area.contains(under) => Habit::Mass,
            () if !is_joined => Habit::Loose,
            () if filled(under) => Habit::Mass,
            () => Habit::Thin,
        }
    };
    let mut seen = BTreeMap::<u32, Vec<Habit>>::new();
    grid.iter_in(area).take(1 << 18).for_each(|(cell, value)| seen.entry(value).or_default().push(habit(cell)));
    let usual =
        |all: &[Habit]| [Habit::Loose, Habit::Thin].into_iter().find(|one| mostly(all.iter().map(|it| it == one)));
    seen.into_iter().map(|(value, all)| (value, usual(&all).unwrap_or(Habit::Mass))).collect()
}

impl Entry {
    fn is(&self, sort: impl Fn(&str) -> bool) -> bool {
        self.names.iter().any(|name| sort(name))
    }

    fn material(&self, layer: &Survey, all: &[Entry], role: Role) -> Option<Material> {
        let marked = self.names.iter().find_map(|name| words::marker(name)).or(words::marker(layer.name()));
        let is_floor = self.is(|name| words::mentions(name, "floor")) && all.iter().any(|other| other.is(words::wall));
        let is_open = self.is(words::passable) && !self.is(words::collides) && !self.is(words::wall);
        let is_backdrop = self.is(words::scenery) || self.habit == Habit::Air;
        let is_pickup = self.habit == Habit::Loose && role == Role::Bare && !self.is(words::wall);
        let is_solid =
            (role != Role::Side || self.is(words::collides)) && !(is_floor || is_open || is_backdrop || is_pickup);
        marked.or(is_solid.then_some(Material::Solid))
    }
}

/// What a grid is to a reading.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// The only layer of a CSV grid or a text level, which holds its pickups and markers too.
    Bare,
    Main,
    /// Only what is named as colliding counts in it.
    Side,
}

fn role_of(layer: &Survey) -> Role {
    let is_bare = matches!(&layer.placed.layer.content, Content::Values { legend, .. } if legend.iter().all(|it| !it.symbol.is_empty()));
    let grids =
        layer.level.layers.iter().filter(|layer| layer.has_cells() && !matches!(layer.content, Content::Collision(_)));
    if is_bare && grids.count() == 1 { Role::Bare } else { Role::Main }
}

/// The tests for some values of a layer. A bare grid's layer is named after its file, so its name is left out.
fn clause(layer: &Survey, material: Option<Material>, chosen: &[&Entry], all: &[Entry]) -> Option<Clause> {
    let is_bare = role_of(layer) == Role::Bare;
    let terms = numbers::shortened(chosen.iter().map(|entry| entry.term.clone()));
    let some = (is_bare || chosen.len() < all.len()).then(|| Condition::Value(terms).holds());
    let tests = (!is_bare).then(|| in_layers([layer]).holds()).into_iter().chain(some);
    (!chosen.is_empty()).then(|| Clause::new(material, tests.collect()))
}

fn clauses(layer: &Survey, all: &[Entry], role: Role) -> Vec<Clause> {
    let materials: Vec<_> = all.iter().map(|entry| entry.material(layer, all, role)).collect();
    if role == Role::Bare && all.len() > MOST_LISTED {
        let open: Vec<_> = all.iter().zip(&materials).filter(|it| it.1.is_none()).map(|it| it.0).collect();
        let open = clause(layer, None, &open, all).filter(|_| open.len() <= MOST_LISTED);
        return [Clause::solid(vec![Condition::Value(vec!["0-".into()]).holds()])].into_iter().chain(open).collect();
    }
    let of = |material| {
        let chosen: Vec<_> = all.iter().zip(&materials).filter(|it| *it.1 == material).map(|it| it.0).collect();
        clause(layer, material, &chosen, all)
    };
    let slopes = all.iter().filter(|_| role == Role::Bare).filter_map(|entry| {
        let block = Block::from_symbol(entry.term.parse().ok()?).filter(|_| ["/", "\\"].contains(&&*entry.term))?;
        Some(Clause { form: Form::Block(block), ..clause(layer, Some(Material::Solid), &[entry], all)? })
    });
    Material::ALL.iter().filter_map(|&material| of(Some(material))).chain(slopes).collect()
}

pub(super) fn readings(scene: &Scene, layers: &[&Survey]) -> Vec<Reading> {
    let grids = such_that(layers, |layer| layer.has_values());
    let grids = preferring(grids, |layer| !words::passable(layer.name()) || words::collides(layer.name()));
    let all: Vec<_> = grids.iter().map(|layer| entries(scene, layer)).collect();
    let with_main = |is_main: &dyn Fn(usize) -> bool, claim| {
        let role = |index| if is_main(index) { role_of(grids[index]) } else { Role::Side };
        let clauses = (0..grids.len()).flat_map(|index| clauses(grids[index], &all[index], role(index)));
        Reading::new(clauses, claim).filter(|_| (0..grids.len()).any(is_main))
    };
    let says = |index: usize| {
        let of_values = all[index].iter().flat_map(|entry| &entry.names).filter_map(|name| Says::of(name));
        Says::of(grids[index].name()).or(of_values.min().map(|says| says.max(Says::Ground)))
    };
    let mut readings = vec![
        with_main(&|index| says(index).is_some_and(|says| says <= Says::Wall), claim::STATED),
        with_main(&|index| says(index).is_some(), claim::NAMED),
        with_main(&|_| true, claim::HINTED),
    ];
    readings
        .extend((0..grids.len().min(MOST_KINDS)).map(|only| with_main(&|index| index == only, claim::HINTED / 2.0)));
    readings.into_iter().flatten().collect()
}

/// Values that nothing names, or that lie unlike the ground that they were taken for.
pub(super) fn doubts(scene: &Scene, layers: &[&Survey], rule: &SolidRule) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    for layer in such_that(layers, |layer| layer.has_values() && !layer.is_left_out_by(rule)) {
        let all = entries(scene, layer);
        let flags = |entry: &Entry| rule.materials(layer.subject(Thing::Value(entry.value)));
        let (solid, open): (Vec<_>, Vec<_>) =
            all.iter().filter(|entry| entry.cells > 0).partition(|entry| flags(entry) & Material::Solid.flag() != 0);
        let main = solid.iter().max_by_key(|entry| (entry.is(|name| Says::of(name).is_some()), entry.cells));
        let is_sure = |entry: &Entry| main.is_some_and(|main| main.value == entry.value) || entry.is(words::wall);
        let unsure = |wanted: &dyn Fn(&Entry) -> bool| -> Vec<&Entry> {
            solid.iter().copied().filter(|entry| !is_sure(entry) && wanted(entry)).collect()
        };
        let is_tile_map = solid.len() > MOST_KINDS;
        let is_platform = |it: &Entry| it.habit == Habit::Thin && (!it.is_named || it.is(words::platform));
        let is_unknown = |it: &Entry| match it.is_named {
            true => it.habit == Habit::Loose && !it.is(|name| Says::of(name).is_some() || words::slope(name)),
            false => it.habit != Habit::Thin && !["/", "\\"].contains(&&*it.term),
        };
        let left_out: Vec<_> = open.into_iter().filter(|entry| entry.names.is_empty() && flags(entry) == 0).collect();
        let mut doubt = |chosen: Vec<&Entry>, material, text: &str| {
            let Some(clause) = clause(layer, material, &chosen, &all) else { return };
            let terms: BTreeSet<_> = chosen.iter().map(|entry| entry.term.clone()).collect();
            let cells = layer.some_of(chosen.iter().map(|entry| entry.cells).sum());
            let text = format!("{} ({cells}) {text}", Condition::Value(numbers::shortened(terms)).holds());
            doubts.push(Doubt::new(text, rule.and_then(clause)));
        };
        doubt(left_out, Some(Material::Solid), "was left out for lying like pickups or air, but may be solid");
        doubt(
            unsure(&is_platform),
            Some(Material::OneWay),
            "was taken as solid, but lies in thin rows and may be one-way",
        );
        if is_tile_map {
            let text =
                format!("every joined cell of layer {:?} was taken as solid, though some may be art", layer.name());
            doubts.push(Doubt { text: text + "; list the solid ones, as in --solid value=1,26-77", instead: None });
        } else {
            doubt(unsure(&is_unknown), None, "was taken as solid, but nothing says so and it may not be");
        }
    }
    doubts
}
