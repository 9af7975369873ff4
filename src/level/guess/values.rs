//! Readings of IntGrids, CSV grids and rows of text, whose values go by their names or else by where they lie.

use std::collections::{BTreeMap, BTreeSet};

use super::doubt::Doubt;
use super::evidence::Scene;
use super::habits::{Habit, air, air_beside_zero, habits};
use super::marks::Says;
use super::readings::{Reading, claim};
use super::survey::{Survey, in_layers, preferring, such_that};
use crate::collision::Material;
use crate::level::matching::Thing;
use crate::level::rule::{Clause, Condition, Form, SolidRule, numbers, words};
use crate::level::{Block, Content, IntValue};

/// A grid with more values is a map of tiles, in which none stands for all the ground.
const MOST_KINDS: usize = 8;
/// A rule lists no more values than this, and says "all" instead.
const MOST_LISTED: usize = 256;

/// What tutorials mostly mean by a character.
const CHARACTERS: [(&str, &str); 6] =
    [("#Xx", "wall"), ("^", "spike"), ("H", "ladder"), ("~", "water"), ("Cco$*", "coin"), ("Pp@SEeGF", "spawn")];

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
    let air = has_bare_values(layer).then(|| air(layer, grid, &counts)).flatten();
    let habits = habits(scene, layer, grid, air);
    let commonest = counts.iter().filter(|it| Some(*it.0) != air).max_by_key(|it| it.1).map(|it| *it.0);
    let entry = |(&value, &cells): (&u32, &u64)| {
        let known = legend.get(&value).copied();
        let symbol = IntValue::symbol_of(value, known);
        let given = known.into_iter().flat_map(|it| [&it.name, &it.group]).filter(|name| !name.is_empty());
        let mut names: Vec<_> = given.cloned().collect();
        let is_named = !names.is_empty();
        let suggests =
            |(characters, _): &&(&str, _)| known.is_some_and(IntValue::is_character) && characters.contains(&symbol);
        let habit = if Some(value) == air { Habit::Air } else { habits.get(&value).copied().unwrap_or(Habit::Mass) };
        // A `G` is as often grass as a goal, and a `C` may be clay.
        let lies_so = |(_, name): &&(&str, &str)| match *name {
            "wall" => true,
            "spawn" => habit == Habit::Loose || cells == 1,
            _ => Some(value) != commonest && habit != Habit::Surface,
        };
        names.extend(CHARACTERS.iter().find(suggests).filter(lies_so).map(|(_, name)| name.to_string()));
        let term = known.map(|it| it.name.clone()).filter(|name| !name.is_empty()).unwrap_or(symbol);
        Entry { value, term, names, is_named, cells, habit }
    };
    counts.iter().map(entry).collect()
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

/// Whether its values are only numbers or characters, as those of a CSV grid or a text level are.
fn has_bare_values(layer: &Survey) -> bool {
    let Content::Values { legend, .. } = &layer.placed.layer.content else { return false };
    legend.iter().all(|entry| !entry.symbol.is_empty())
}

fn role_of(layer: &Survey) -> Role {
    let grids =
        layer.level.layers.iter().filter(|layer| layer.has_cells() && !matches!(layer.content, Content::Collision(_)));
    if has_bare_values(layer) && grids.count() == 1 { Role::Bare } else { Role::Main }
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
        let every = if all.iter().any(|entry| entry.term == "0") { "0-" } else { "1-" };
        return [Clause::solid(vec![Condition::Value(vec![every.into()]).holds()])].into_iter().chain(open).collect();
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
    for layer in such_that(layers, |layer| layer.has_values()) {
        let all = entries(scene, layer);
        if layer.is_left_out_by(rule) {
            let whole = rule.and_then(Clause::solid(vec![in_layers([layer]).holds()]));
            let is_open =
                layer.is_named(words::passable) || all.iter().all(|it| it.cells == 0 || it.is(words::passable));
            let own = || scene.picture(&SolidRule { clauses: whole.clauses[rule.clauses.len()..].into() });
            // One that follows the ground, as a layer of shadows does, is art.
            let is_apart = !is_open && own().stands_apart_from(&scene.picture(rule));
            doubts.extend(is_apart.then(|| Doubt::between(scene.layers, rule, whole)).flatten());
            continue;
        }
        let flags = |entry: &Entry| rule.materials(layer.subject(Thing::Value(entry.value)));
        let (solid, open): (Vec<_>, Vec<_>) =
            all.iter().filter(|entry| entry.cells > 0).partition(|entry| flags(entry) & Material::Solid.flag() != 0);
        let main = solid.iter().max_by_key(|entry| (entry.is(|name| Says::of(name).is_some()), entry.cells));
        let is_main = |entry: &Entry| main.is_some_and(|main| main.value == entry.value);
        let is_sure = |entry: &Entry| is_main(entry) || entry.habit == Habit::Surface || entry.is(words::wall);
        let unsure = |wanted: &dyn Fn(&Entry) -> bool| -> Vec<&Entry> {
            solid.iter().copied().filter(|entry| !is_sure(entry) && wanted(entry)).collect()
        };
        let is_tile_map = solid.len() > MOST_KINDS;
        let is_platform = |it: &Entry| it.habit == Habit::Thin && (!it.is_named || it.is(words::platform));
        let is_unknown = |it: &Entry| match it.is_named {
            true => it.habit == Habit::Loose && !it.is(|name| Says::of(name).is_some() || words::slope(name)),
            false => it.habit != Habit::Thin && !["/", "\\"].contains(&&*it.term),
        };
        let left_out: Vec<_> =
            open.into_iter().filter(|it| it.names.is_empty() && flags(it) == 0 && it.habit != Habit::Air).collect();
        doubts.extend(zero_doubt(layer, &all));
        let mut doubt = |chosen: Vec<&Entry>, material, text: &str| {
            let Some(clause) = clause(layer, material, &chosen, &all) else { return };
            let terms: BTreeSet<_> = chosen.iter().map(|entry| entry.term.clone()).collect();
            let cells = layer.some_of(chosen.iter().map(|entry| entry.cells).sum());
            let text = format!("{} ({cells}) {text}", Condition::Value(numbers::shortened(terms)).holds());
            doubts.push(Doubt::new(text, rule.and_then(clause)));
        };
        doubt(left_out, Some(Material::Solid), "was left out for lying like pickups, but may be solid");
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

/// A grid's 0 is empty unless a rule names it, but some games count their tiles from 0 and have another value for air.
fn zero_doubt(layer: &Survey, all: &[Entry]) -> Option<Doubt> {
    let Content::Values { grid, .. } = &layer.placed.layer.content else { return None };
    let is_zero_empty =
        role_of(layer) == Role::Bare && all.iter().all(|it| it.term != "0" && it.term.parse::<u32>().is_ok());
    let air = all.iter().find(|entry| entry.habit == Habit::Air).map(|entry| entry.value);
    let air = air_beside_zero(layer, grid, air).filter(|_| is_zero_empty && all.len() <= MOST_LISTED)?;
    let (air, others): (Vec<_>, Vec<_>) = all.iter().partition(|entry| entry.value == air);
    let ground = others.iter().filter(|entry| entry.habit != Habit::Loose).map(|entry| entry.term.clone());
    let ground = Condition::Value(numbers::shortened(ground.chain(["0".into()])));
    let text = format!("0 was taken as empty, but may be ground, with {} for air", air.first()?.term);
    Some(Doubt::new(text, SolidRule { clauses: vec![Clause::solid(vec![ground.holds()])] }))
}
