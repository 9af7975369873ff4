//! How near the player gets to something that it does not reach.

use glam::DVec2;

use super::attempt::{Aim, Frontier};
use super::graph::{Id, Leg};
use super::pilot::{Held, Pilot};
use super::result::{Reach, Spot};
use super::route::Route;
use super::seen::Seen;
use crate::geometry::Rect;

/// The nearest footholds are set out from, this many.
const SEEDS: usize = 32;

/// At each grain.
const STEPS: u64 = 1000;

#[derive(Clone, Debug, PartialEq)]
pub struct Closest {
    pub route: Route,
    /// The middle of the body at the route's end.
    pub at: DVec2,
    /// Pixels.
    pub short_by: f64,
}

impl Closest {
    /// `None` if the search has no routes.
    pub fn to(reach: &Reach, Spot(place): Spot) -> Option<Self> {
        let aim = Aim::new(&reach.stage, vec![place]);
        Self::setting_out(reach, &aim, |body| aim.short_by(body))
    }

    /// From the footholds at the least `distance`.
    pub(super) fn setting_out(reach: &Reach, aim: &Aim, distance: impl Fn(Rect) -> f64) -> Option<Self> {
        let Reach { stage, graph, .. } = reach;
        let rank = |body| (aim.short_by(body) * 64.0) as u32;
        let mut seeds: Vec<(u32, Id)> =
            graph.footholds.iter().map(|it| distance(it.state.bounds()) as u32).zip(0..).collect();
        if seeds.len() > SEEDS {
            seeds.select_nth_unstable(SEEDS);
            seeds.truncate(SEEDS);
        }
        seeds.iter_mut().for_each(|(own, id)| *own = rank(graph.footholds[*id as usize].state.bounds()));
        seeds.sort_unstable();
        let &(mut least, from) = seeds.first().filter(|_| reach.has_routes())?;
        let mut best = Leg { from, route: Route::default() };
        let mut pilot = Pilot::new(stage);
        let mut choices = Vec::new();
        for grain in [&stage.grains.coarse].into_iter().chain(&stage.grains.finer) {
            let mut frontier = Frontier::default();
            let mut seen = Seen::default();
            for &(rank, id) in &seeds {
                frontier.push(rank, graph.footholds[id as usize].node(stage, grain), id, None);
            }
            let until = pilot.spent + STEPS;
            while let Some((from, id, branch)) = frontier.pop().filter(|_| pilot.spent < until) {
                stage.choices(&from.state, &from.sight, &mut choices);
                for &keys in &choices {
                    let Held { held, node: Some(node) } = pilot.hold(&from, keys, grain) else { continue };
                    let own = rank(node.state.bounds());
                    if own < least {
                        least = own;
                        best = Leg { from: id, route: frontier.branches.route(branch, held) };
                    }
                    if seen.admits(0, node.sight.key, 0, 0) {
                        let branch = frontier.branches.add(branch, held);
                        frontier.push(own, node, id, Some(branch));
                    }
                }
            }
        }
        // The nearest step may lie within a hold.
        let route = graph.route(&best);
        let states = pilot.play(&route);
        let (steps, nearest) = states.iter().enumerate().min_by_key(|(_, state)| rank(state.bounds()))?;
        let body = nearest.bounds();
        Some(Self { route: route.keys().take(steps).collect(), at: body.centre(), short_by: aim.short_by(body) })
    }
}
