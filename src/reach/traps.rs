//! The reached ground from which no goal can be reached, in groups.

use std::collections::BTreeMap;

use super::graph::{Graph, Id};
use super::hope::Leading;
use super::places::{Footing, Place, Places};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum WayOut {
    /// The player can still die, and so start again.
    Death,
    None,
}

#[derive(Clone, Debug)]
pub struct Pit {
    /// In order.
    pub patches: Vec<Place>,
    pub way_out: WayOut,
    /// The cheapest foothold that stands on nothing else.
    pub entry: Id,
}

fn root(parents: &mut [u32], mut id: Id) -> Id {
    while parents[id as usize] != id {
        parents[id as usize] = parents[parents[id as usize] as usize];
        id = parents[id as usize];
    }
    id
}

/// Patches are in one trap if the player can get from one to the other, and they have the same way out.
pub fn group(graph: &Graph, places: &Places, hope: &Leading) -> Vec<Pit> {
    if !hope.footholds.contains(&false) {
        return Vec::new();
    }
    let mortal = Leading::to(graph, places, |foothold| foothold.onward.as_ref().is_some_and(|it| it.can_die)).footholds;
    let lost = || (0..).zip(&graph.footholds).filter(|&(id, _)| !hope.footholds[id as usize]);
    let mut parents: Vec<Id> = (0..graph.footholds.len() as Id).collect();
    let mut on_patch = BTreeMap::<Place, Id>::new();
    for (id, foothold) in lost() {
        let patches = places.of_footing(foothold.footing).filter(|_| matches!(foothold.footing, Footing::Ground(_)));
        let beside: Vec<_> = patches.map(|patch| *on_patch.entry(patch).or_insert(id)).collect();
        for &other in foothold.onward.iter().flat_map(|onward| &onward.links).chain(&beside) {
            if !hope.footholds[other as usize] && mortal[other as usize] == mortal[id as usize] {
                let [own, other] = [id, other].map(|id| root(&mut parents, id));
                parents[own.max(other) as usize] = own.min(other);
            }
        }
    }
    let mut patches = BTreeMap::<Id, Vec<Place>>::new();
    for (patch, id) in on_patch.into_iter().filter(|&(patch, _)| !hope.places[patch as usize]) {
        patches.entry(root(&mut parents, id)).or_default().push(patch);
    }
    let mut entries = BTreeMap::<Id, (bool, u32, Id)>::new();
    for (id, foothold) in lost().filter(|(_, foothold)| matches!(foothold.footing, Footing::Ground(_))) {
        let is_astride = places.of_footing(foothold.footing).any(|patch| hope.places[patch as usize]);
        let entry = (is_astride, foothold.cost, id);
        entries.entry(root(&mut parents, id)).and_modify(|best| *best = entry.min(*best)).or_insert(entry);
    }
    let pit = |(root, patches): (Id, Vec<Place>)| {
        let way_out = if mortal[root as usize] { WayOut::Death } else { WayOut::None };
        Some(Pit { patches, way_out, entry: entries.get(&root)?.2 })
    };
    let mut pits: Vec<_> = patches.into_iter().filter_map(pit).collect();
    pits.sort_by_key(|pit| pit.patches[0]);
    pits
}
