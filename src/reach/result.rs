//! Where a player can get to.

use std::collections::BTreeSet;

use glam::DVec2;

use super::course::{Course, ReachError};
use super::earlier::Earlier;
use super::graph::{Graph, Leg};
use super::hope;
use super::pilot::Pilot;
use super::places::Place;
use super::route::Route;
use super::search::Search;
use super::stage::{Stage, gap};
use super::stretch::Stretch;
use super::traps::{self, WayOut};
use crate::character::depth_inside;
use crate::collision::{ObjectRole, Trigger};
use crate::geometry::tolerance::NOTICEABLE;
use crate::geometry::{CellRect, Face, Rect};
use crate::progress::Progress;
use crate::sim::{Physics, Run};
use crate::solver::Pose;

/// Names a target or a tile of ground in one search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spot(pub(super) Place);

/// A goal or a pickup.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub trigger: Trigger,
    pub is_reached: bool,
    pub spot: Spot,
}

/// One tile of ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ledge {
    pub stretch: Stretch,
    pub is_reached: bool,
    pub spot: Spot,
}

/// Reached ground from which no goal can be reached.
#[derive(Clone, Debug)]
pub struct Trap {
    pub ground: Vec<Stretch>,
    pub way_out: WayOut,
    entry: Leg,
}

impl Trap {
    /// A point of its first tile.
    pub fn at(&self) -> DVec2 {
        let first = self.ground[0].bounds();
        self.ground[0].ends()[0].move_towards(first.centre(), 0.5)
    }

    pub fn bounds(&self) -> Rect {
        Rect::around(self.ground.iter().flat_map(|stretch| stretch.bounds().corners()))
    }
}

#[derive(Debug)]
pub struct Reach {
    pub(super) course: Course,
    pub(super) stage: Stage,
    pub(super) graph: Graph,
    /// For each foothold. Empty if no goal was reached.
    is_hopeful: Vec<bool>,
    targets: Vec<Target>,
    traps: Vec<Trap>,
    has_routes: bool,
    steps_played: u64,
}

impl Reach {
    pub fn new(course: Course, progress: &Progress) -> Result<Self, ReachError> {
        Self::search(course, None, progress)
    }

    /// The same after an edit to the terrain within `changed`, playing only what is near that. The result has no routes,
    /// unless more than the terrain has changed, so that all had to be searched again.
    pub fn follow(&self, course: Course, changed: Rect, progress: &Progress) -> Result<Self, ReachError> {
        let felt = changed.grown(self.stage.grains.coarse.position.x + course.terrain.tile().max_element());
        let earlier = self
            .course
            .is_alike(&course)
            .then(|| Earlier::new(&self.graph, &self.stage.places, &self.is_hopeful, felt));
        Self::search(course, earlier, progress)
    }

    fn search(course: Course, earlier: Option<Earlier>, progress: &Progress) -> Result<Self, ReachError> {
        let stage = Stage::new(&course)?;
        let triggers = course.terrain.triggers().list();
        let with_role = |role| (0..triggers.len()).filter(move |&index| triggers[index].role == role);
        let goals: BTreeSet<_> = with_role(ObjectRole::Goal).map(|index| stage.places.of_trigger(index)).collect();
        let has_routes = earlier.is_none();
        let mut search = Search::new(&stage, progress);
        search.earlier = earlier;
        progress.begin("searching", stage.places.is_sought.iter().filter(|&&is_sought| is_sought).count());
        search.set_out();
        search.run()?;
        // That a level cannot be finished is the worst thing to be wrong about.
        if has_routes && !goals.is_empty() && !goals.iter().any(|&goal| search.graph.is_reached(goal)) {
            search.look_in_every_stride()?;
        }
        progress.begin("looking for traps", 0);
        let hope = hope::find(&mut search, &goals)?;
        let steps_played = search.pilot.spent;
        let graph = search.graph;
        let target = |index: usize| {
            let place = stage.places.of_trigger(index);
            Target { trigger: triggers[index], is_reached: graph.is_reached(place), spot: Spot(place) }
        };
        let trap = |pit: traps::Pit| Trap {
            ground: Stretch::all_of(&stage.places.ground, course.physics.gravity, pit.patches),
            way_out: pit.way_out,
            entry: Leg { from: pit.entry, route: Route::default() },
        };
        Ok(Self {
            targets: with_role(ObjectRole::Goal).chain(with_role(ObjectRole::Pickup)).map(target).collect(),
            traps: hope.iter().flat_map(|hope| traps::group(&graph, &stage.places, hope)).map(trap).collect(),
            is_hopeful: hope.map(|hope| hope.footholds).unwrap_or_default(),
            course,
            stage,
            graph,
            has_routes,
            steps_played,
        })
    }

    pub fn course(&self) -> &Course {
        &self.course
    }

    /// Those of the course, unless its solver cannot be cloned.
    pub fn physics(&self) -> &Physics {
        &self.stage.physics
    }

    pub fn has_routes(&self) -> bool {
        self.has_routes
    }

    pub fn steps_played(&self) -> u64 {
        self.steps_played
    }

    /// Goals first.
    pub fn targets(&self) -> &[Target] {
        &self.targets
    }

    pub fn is_finishable(&self) -> bool {
        self.targets.iter().any(|target| target.is_reached && target.trigger.role == ObjectRole::Goal)
    }

    /// Tiles of ground with room for the player: those that were reached, and all.
    pub fn tiles(&self) -> [usize; 2] {
        let roomy = (0..self.stage.places.ground.patches.len() as Place).filter(|&it| self.stage.places.has_room(it));
        [roomy.clone().filter(|&patch| self.graph.is_reached(patch)).count(), roomy.count()]
    }

    /// What a reader must know to believe the result.
    pub fn notes(&self) -> Vec<String> {
        let own = self.course.physics.solver;
        let used = self.stage.physics.solver;
        let stand_in = (own != used).then(|| {
            format!(
                "{own} cannot be searched with, so {used} was, and the routes to targets were then played in {own}."
            )
        });
        let is_stuck = self.graph.footholds.iter().all(|foothold| !foothold.footing.is_firm());
        let stuck =
            is_stuck.then(|| "The player dies, or is stuck, before it can stand anywhere: look at its start.".into());
        let is_buried = depth_inside(self.stage.simulator.terrain(), self.stage.hull(), self.course.start) > NOTICEABLE;
        let buried = is_buried.then(|| "The player starts inside a solid.".into());
        stand_in.into_iter().chain(buried).chain(stuck).collect()
    }

    pub fn traps(&self) -> &[Trap] {
        &self.traps
    }

    fn stretches(&self, is_wanted: impl Fn(Place) -> bool) -> Vec<Stretch> {
        let ground = &self.stage.places.ground;
        Stretch::all_of(
            ground,
            self.course.physics.gravity,
            (0..ground.patches.len() as Place).filter(|&it| is_wanted(it)),
        )
    }

    /// To the tile: one counts if any part of a foot has rested on it.
    pub fn ground(&self) -> Vec<Stretch> {
        self.stretches(|patch| self.graph.is_reached(patch))
    }

    fn is_missed(&self, patch: Place) -> bool {
        self.stage.places.has_room(patch) && !self.graph.is_reached(patch)
    }

    /// The ground that has room for the player and was not reached.
    pub fn unreached(&self) -> Vec<Stretch> {
        self.stretches(|patch| self.is_missed(patch))
    }

    /// The ground that is reached here and not in `other`, which is of the same terrain.
    pub fn ground_beyond(&self, other: &Self) -> Vec<Stretch> {
        let missed = (0..other.stage.places.ground.patches.len() as Place).filter(|&patch| other.is_missed(patch));
        let missed: rustc_hash::FxHashSet<_> = missed.map(|patch| other.stage.places.name(patch)).collect();
        self.stretches(|patch| self.graph.is_reached(patch) && missed.contains(&self.stage.places.name(patch)))
    }

    /// The ground with room for the player that is nearest to a point, within a distance.
    pub fn ledge_at(&self, point: DVec2, within: f64) -> Option<Ledge> {
        let places = &self.stage.places;
        let spot = Rect::new(point, DVec2::ZERO);
        let distance = |&patch: &usize| (gap(places.areas[patch], spot), places.areas[patch].centre().distance(point));
        let near = places.ground.touching(spot.grown(within)).filter(|&patch| places.has_room(patch as Place));
        let place = near.min_by(|a, b| distance(a).partial_cmp(&distance(b)).unwrap_or(a.cmp(b)))? as Place;
        let stretch = Stretch::all_of(&places.ground, self.course.physics.gravity, [place]).pop()?;
        Some(Ledge { stretch, is_reached: self.graph.is_reached(place), spot: Spot(place) })
    }

    /// Whether the player was seen near enough to a face to touch it.
    pub fn comes_to(&self, face: &Face) -> bool {
        let Course { terrain, physics, .. } = &self.course;
        let places = &self.stage.places;
        let is_along =
            |&patch: &usize| places.areas[patch].depths(&face.bounds()).x > 0.0 && places.has_room(patch as Place);
        let mut patches = places.ground.touching(face.bounds()).filter(is_along).peekable();
        if -face.normal.y * physics.gravity > 0.0 && patches.peek().is_some() {
            return patches.any(|patch| self.graph.is_reached(patch as Place));
        }
        // States are a grain apart, so one may have been that much nearer.
        let margin = physics.body.max_element() / 2.0 + self.stage.grains.coarse.position.x;
        let before = face.bounds().moved(face.normal * (margin + 1.0)).grown(margin);
        CellRect::covering(before, terrain.tile()).cells().any(|cell| self.graph.visited.contains(&cell))
    }

    pub fn route_to(&self, Spot(place): Spot) -> Option<Route> {
        self.graph.route_to(place).filter(|_| self.has_routes).map(|route| Pilot::new(&self.stage).cut_at(route, place))
    }

    /// To any goal.
    pub fn quickest(&self) -> Option<(Spot, Route)> {
        let goals = self.targets.iter().filter(|target| target.trigger.role == ObjectRole::Goal);
        goals.filter_map(|goal| Some((goal.spot, self.route_to(goal.spot)?))).min_by_key(|(_, route)| route.steps())
    }

    pub fn route_into(&self, trap: &Trap) -> Option<Route> {
        self.has_routes.then(|| self.graph.route(&trap.entry))
    }

    /// The middle of the body at the start and after each step.
    pub fn path(&self, route: &Route) -> Vec<DVec2> {
        Pilot::new(&self.stage).play(route).iter().map(|state| state.bounds().centre()).collect()
    }

    /// A route for `simulate` and the timeline, under the physics that it was found with.
    pub fn run(&self, route: &Route) -> Run {
        run_of(route, self.course.start, &self.stage.physics)
    }
}

pub(super) fn run_of(route: &Route, start: DVec2, physics: &Physics) -> Run {
    Run::new(physics, Pose::new(start, DVec2::ZERO), Vec::new(), route.steps()).with_keys(route.presses(), physics)
}
