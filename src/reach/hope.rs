//! From which footholds a goal can still be reached.
//!
//! Only links that were really played count, and the search has dropped most ways back. So each foothold that seems to
//! be trapped is tried again, harder each time, before it is believed to be.

use std::collections::{BTreeSet, VecDeque};

use glam::DVec2;

use super::attempt::{Aim, Effort};
use super::course::ReachError;
use super::graph::{Foothold, Graph, Id};
use super::places::{Place, Places};
use super::search::Search;
use crate::geometry::{Buckets, Rect};

const QUICK: Effort = Effort([600, 0]);
const THOROUGH: Effort = Effort([12_000, 40_000]);

/// Some footholds, with all those that lead to them.
pub struct Leading {
    pub footholds: Vec<bool>,
    /// Those that one of the footholds is on. A player can get about on a place, so then all on it are among them.
    pub places: Vec<bool>,
    sources: Vec<Vec<Id>>,
    on_place: Vec<Vec<Id>>,
}

impl Leading {
    pub fn to(graph: &Graph, places: &Places, is_end: impl Fn(&Foothold) -> bool) -> Self {
        let mut leading = Self {
            footholds: vec![false; graph.footholds.len()],
            places: vec![false; places.areas.len()],
            sources: vec![Vec::new(); graph.footholds.len()],
            on_place: vec![Vec::new(); places.areas.len()],
        };
        for (id, foothold) in (0..).zip(&graph.footholds) {
            foothold.onward.iter().flat_map(|it| &it.links).for_each(|&to| leading.sources[to as usize].push(id));
            let roomy = places.of_footing(foothold.footing).filter(|&place| places.has_room(place));
            roomy.for_each(|place| leading.on_place[place as usize].push(id));
        }
        for (id, _) in (0..).zip(&graph.footholds).filter(|(_, foothold)| is_end(foothold)) {
            leading.add(graph, places, id, |_| {});
        }
        leading
    }

    fn add(&mut self, graph: &Graph, places: &Places, id: Id, mut note: impl FnMut(Place)) {
        let mut stack = vec![id];
        while let Some(id) = stack.pop() {
            if std::mem::replace(&mut self.footholds[id as usize], true) {
                continue;
            }
            stack.extend(&self.sources[id as usize]);
            for place in places.of_footing(graph.footholds[id as usize].footing) {
                if !std::mem::replace(&mut self.places[place as usize], true) {
                    stack.extend(&self.on_place[place as usize]);
                    note(place);
                }
            }
        }
    }
}

/// `None` if no goal was reached.
pub fn find(search: &mut Search, goals: &BTreeSet<Place>) -> Result<Option<Leading>, ReachError> {
    let places = &search.pilot.stage.places;
    if !goals.iter().any(|&goal| search.graph.is_reached(goal)) {
        return Ok(None);
    }
    let is_end = |foothold: &Foothold| foothold.onward.iter().flat_map(|it| &it.touches).any(|it| goals.contains(it));
    let mut is_last_round = false;
    loop {
        let mut hope = Leading::to(&search.graph, places, is_end);
        spread(search, &mut hope, goals, if is_last_round { THOROUGH } else { QUICK })?;
        let is_doubtful = |&id: &Id| !hope.footholds[id as usize] && !search.is_thorough(id);
        let doubtful: Vec<_> = (0..hope.footholds.len() as Id).filter(is_doubtful).collect();
        if doubtful.is_empty() && (is_last_round || !hope.footholds.contains(&false)) {
            // An attempt's landing is on a place that has hope already.
            hope.footholds.resize(search.graph.footholds.len(), true);
            return Ok(Some(hope));
        }
        is_last_round = doubtful.is_empty();
        search.go_over(doubtful)?;
    }
}

/// Makes attempts from the footholds that have no hope at the places that have.
fn spread(search: &mut Search, hope: &mut Leading, goals: &BTreeSet<Place>, effort: Effort) -> Result<(), ReachError> {
    let stage = search.pilot.stage;
    let places = &stage.places;
    let lost: Vec<_> = (0..hope.footholds.len()).filter(|&id| !hope.footholds[id]).collect();
    let corner = |&id: &usize| Rect::new(search.graph.footholds[id].state.bounds().min(), DVec2::ZERO);
    let index = Buckets::new(lost.iter().map(corner).collect(), stage.simulator.terrain().tile());
    let mut due: VecDeque<_> = (0..places.aims.len()).collect();
    let mut is_due = vec![true; places.aims.len()];
    search.attempts.start_afresh();
    while let Some(number) = due.pop_front() {
        search.stop_if_cancelled()?;
        is_due[number] = false;
        let has_hope = |place: &Place| hope.places[*place as usize] || goals.contains(place);
        let wanted: Vec<_> = places.aims[number].clone().filter(has_hope).collect();
        if wanted.is_empty() {
            continue;
        }
        let aim = Aim::new(stage, wanted);
        let earlier = search.earlier.as_ref().filter(|earlier| earlier.is_untouched(&aim));
        let has_failed = |id: usize| earlier.is_some_and(|earlier| earlier.had_in_trap(&search.graph.footholds[id]));
        let near = index.touching(stage.envelope.around(places.area_of_aim(number))).map(|at| lost[at]);
        let seeds: Vec<_> = near.filter(|&id| !hope.footholds[id] && !has_failed(id)).map(|id| id as Id).collect();
        let Some(from) = search.attempt(number, &aim, &seeds, effort) else { continue };
        let mut again = |aim: usize| due.extend((!std::mem::replace(&mut is_due[aim], true)).then_some(aim));
        again(number);
        hope.add(&search.graph, places, from, |place| places.aim_of(place).into_iter().for_each(&mut again));
    }
    Ok(())
}
