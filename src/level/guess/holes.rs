//! Tiles that a rule leaves out of a floor, a wall or a ledge, which have most likely been forgotten.

use std::collections::{BTreeMap, BTreeSet};

use glam::IVec2;

use super::doubt::Doubt;
use super::picture::{Fill, mostly};
use super::survey::{Survey, in_layers, survey};
use crate::geometry::cell_rect;
use crate::level::matching::{Subject, Thing, is_set};
use crate::level::rule::{Clause, Condition, SolidRule, Test, in_words, numbers, words};
use crate::level::{Content, Grid, Level, Value};

/// Cells across the widest gap that counts as a hole.
const WIDEST: i32 = 4;
const SHORTEST_LEDGE: i32 = 3;
/// Cells of each tile that are looked at.
const SAMPLES: usize = 32;

pub fn holes(level: &Level, rule: &SolidRule) -> Vec<Doubt> {
    let layers = survey(level);
    let in_layer = |layer: &Survey| match &layer.placed.layer.content {
        Content::Tiles(grid) => in_grid(&layers, layer, rule, grid, Thing::Tile),
        Content::Values { grid, .. } => in_grid(&layers, layer, rule, grid, Thing::Value),
        _ => None,
    };
    layers.iter().filter_map(in_layer).collect()
}

/// Whether its own name or properties say that it is meant to be open.
fn is_meant_open(subject: Subject) -> bool {
    fn denies((name, value): (&String, &Value)) -> bool {
        match value {
            Value::Record { fields, .. } => fields.iter().any(denies),
            _ if is_set(value) => words::passable(name),
            _ => words::collides(name),
        }
    }
    let entry = subject.value.and_then(|(_, entry)| entry);
    entry.is_some_and(|entry| words::passable(&entry.name) || words::passable(&entry.group))
        || subject.info().is_some_and(|info| words::passable(&info.kind) || info.properties.iter().any(denies))
}

fn in_grid<T: Copy + Default + Ord>(
    layers: &[Survey],
    layer: &Survey,
    rule: &SolidRule,
    grid: &Grid<T>,
    thing: fn(T) -> Thing<'static>,
) -> Option<Doubt> {
    let is_open = |subject: Subject| !rule.speaks_of(subject) && !is_meant_open(subject);
    if layer.count(is_open) == 0 || layer.count(|subject| Fill::of(subject, rule).bears()) == 0 {
        return None;
    }
    let census = grid.census();
    let kinds = |wanted: &dyn Fn(Subject) -> bool| -> BTreeSet<T> {
        census.keys().copied().filter(|&held| wanted(layer.subject(thing(held)))).collect()
    };
    let firm = kinds(&|subject| Fill::of(subject, rule).bears());
    let samples = samples(grid, kinds(&is_open).into_iter());
    let is_firm = |cell: IVec2| firm.contains(&grid.get(cell));
    let is_hole = |cell: IVec2, along: IVec2| {
        let end = |way: IVec2| {
            let cells = (1..=WIDEST).map(|far| cell + way * far).take_while(|&next| grid.get(next) != T::default());
            cells.into_iter().find(|&next| is_firm(next))
        };
        // The surface must go on at both ends. Something that stands between two blocks is in no surface.
        let faces =
            |side: IVec2| [along, -along].into_iter().all(|way| end(way).is_some_and(|end| !is_firm(end + side)));
        let goes_on = |way: IVec2| end(way).is_some_and(|end| is_firm(end + way));
        let sides: &[IVec2] = if along == IVec2::X { &[IVec2::NEG_Y] } else { &[IVec2::X, IVec2::NEG_X] };
        sides.iter().any(|&side| faces(side) && !is_firm(cell + side)) && (goes_on(along) || goes_on(-along))
    };
    let in_holes = |cells: &[IVec2]| -> Vec<IVec2> {
        let holes = cells.iter().filter(|&&cell| is_hole(cell, IVec2::X) || is_hole(cell, IVec2::Y));
        holes.copied().filter(|&cell| !is_covered(layers, layer, rule, cell)).collect()
    };
    let forgotten = samples.iter().map(|(&held, cells)| (held, cells.len(), in_holes(cells)));
    let forgotten: Vec<_> =
        forgotten.filter(|(_, tried, holes)| !holes.is_empty() && 2 * holes.len() >= *tried).collect();
    let first = forgotten.first()?.2[0];
    let subjects: Vec<_> = forgotten.iter().map(|(held, ..)| layer.subject(thing(*held))).collect();
    let text = format!(
        "{} is left out of the middle of a floor or wall in layer {:?}, as at cell ({}, {}), and may be solid",
        in_words(&[naming(layer, &subjects).holds()]),
        layer.name(),
        first.x,
        first.y
    );
    Some(Doubt::new(text, rule.and_then(Clause::solid(only(layers, layer, &subjects)))))
}

/// Tiles that a rule leaves out of a layer whose ground it takes, and that lie in floating rows as ledges do.
pub(super) fn ledges(layers: &[Survey], rule: &SolidRule) -> Vec<Doubt> {
    let in_layer = |layer: &Survey| {
        let Content::Tiles(grid) = &layer.placed.layer.content else { return None };
        let is_open = |subject: Subject| !rule.speaks_of(subject) && !is_meant_open(subject);
        let open: BTreeSet<_> = layer.subjects().filter(|(it, _)| is_open(*it)).filter_map(|(it, _)| it.tile).collect();
        if open.is_empty() || layer.count(|subject| Fill::of(subject, rule).bears()) == 0 {
            return None;
        }
        let floats = |cell: IVec2| {
            open.contains(&grid.get(cell)) && [-1, 1].iter().all(|&y| grid.get(cell + IVec2::Y * y).is_empty())
        };
        let is_in_row = |cell: IVec2| {
            (1 - SHORTEST_LEDGE..=0).any(|first| (0..SHORTEST_LEDGE).all(|x| floats(cell + IVec2::X * (first + x))))
        };
        let samples = samples(grid, open.iter().copied());
        let in_rows = samples.iter().filter(|(_, cells)| {
            mostly(cells.iter().map(|&cell| is_in_row(cell) && !is_covered(layers, layer, rule, cell)))
        });
        let (subjects, cells): (Vec<_>, Vec<_>) =
            in_rows.map(|(&tile, cells)| (layer.subject(Thing::Tile(tile)), cells[0])).unzip();
        let first = cells.first()?;
        let clause = Clause::solid(only(layers, layer, &subjects));
        let text = format!(
            "{} is left out but lies as a ledge does, as at cell ({}, {}), and may be solid",
            in_words(&clause.tests),
            first.x,
            first.y
        );
        Some(Doubt::new(text, rule.and_then(clause)))
    };
    layers.iter().filter_map(in_layer).collect()
}

/// The first few cells of each of these kinds.
fn samples<T: Copy + Default + Ord>(grid: &Grid<T>, kinds: impl Iterator<Item = T>) -> BTreeMap<T, Vec<IVec2>> {
    let mut samples: BTreeMap<T, Vec<IVec2>> = kinds.map(|held| (held, Vec::new())).collect();
    for (cell, held) in grid.iter() {
        samples.get_mut(&held).filter(|cells| cells.len() < SAMPLES).into_iter().for_each(|cells| cells.push(cell));
    }
    samples
}

/// The tests for just these tiles or values of a layer.
pub(super) fn only(layers: &[Survey], layer: &Survey, subjects: &[Subject]) -> Vec<Test> {
    let within = (layers.iter().filter(|other| other.cells > 0).count() > 1).then(|| in_layers([layer]));
    within.into_iter().chain([naming(layer, subjects)]).map(Condition::holds).collect()
}

/// The test for just these tiles or values, in the numbers that their file shows.
fn naming(layer: &Survey, subjects: &[Subject]) -> Condition {
    let terms = |of: fn(&Subject) -> Option<String>| numbers::shortened(subjects.iter().filter_map(of));
    match () {
        () if layer.has_values() => Condition::Value(terms(|it| it.symbol())),
        () if layer.level.tilesets.len() > 1 && subjects.iter().all(|it| it.gid().is_some()) => {
            Condition::Gid(terms(|it| Some(it.gid()?.to_string())))
        }
        () => Condition::Id(terms(|it| Some(it.tile?.id().to_string()))),
    }
}

/// Whether another layer of cells closes the hole.
fn is_covered(layers: &[Survey], holed: &Survey, rule: &SolidRule, cell: IVec2) -> bool {
    let point = cell_rect(cell, holed.placed.cell).centre() + holed.placed.offset;
    layers.iter().any(|layer| {
        Thing::in_cell_at(&layer.placed, point).is_some_and(|thing| rule.materials(layer.subject(thing)) != 0)
    })
}
