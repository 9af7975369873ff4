//! One level's search, with all that the reports say of it.

use std::collections::HashMap;

use rayon::prelude::*;

use super::targets::name_of;
use crate::collision::ObjectRole;
use crate::format::Entry;
use crate::level::{Accepted, Atlas, InProject, Level};
use crate::plural::counted;
use crate::progress::Progress;
use crate::reach::{FINEST, Flaw, Miss, Reach, ReachError, Route, Target, WayOut, Window, Windows, retrace};

pub struct Searched {
    pub entry: Entry,
    pub reach: Reach,
    pub project: Option<InProject>,
    pub accepted: Vec<Accepted>,
    pub targets: Vec<Outcome>,
    pub notes: Vec<String>,
    pub atlas: Atlas,
}

pub struct Outcome {
    pub target: Target,
    pub name: String,
    /// `None` where the report has no use for it.
    pub proof: Option<Proof>,
    pub miss: Option<Miss>,
}

pub struct Proof {
    pub route: Route,
    /// Whether the route holds in the level's own solver, and not only in one that stood in for it.
    pub is_own: bool,
    pub tightest: Option<Window>,
}

/// How much is worked out for each target.
#[derive(Clone, Copy)]
pub struct Detail {
    /// Routes to pickups too, and not only to goals.
    pub all_routes: bool,
    /// How many that are not reached are given a remedy.
    pub remedies: usize,
}

impl Outcome {
    pub fn all(reach: &Reach, level: &Level, detail: Detail, progress: &Progress) -> Result<Vec<Self>, ReachError> {
        let names: HashMap<_, _> = level.objects().map(|(.., object)| (object.id, name_of(object))).collect();
        let has_stand_in = reach.physics().solver != reach.course().physics.solver;
        let mut windows = Windows::new(reach);
        let mut outcome = |&target: &Target| {
            let is_wanted = detail.all_routes || has_stand_in || target.trigger.role == ObjectRole::Goal;
            let proof = is_wanted.then(|| reach.route_to(target.spot)).flatten().map(|route| {
                let tightest = windows.of(&route, target.spot).into_iter().min_by_key(|it| it.window);
                let own = has_stand_in.then(|| retrace(reach, &route, &target));
                Proof { is_own: own != Some(None), route: own.flatten().unwrap_or(route), tightest }
            });
            progress.advance(1);
            Self { target, name: names.get(&target.trigger.id).copied().unwrap_or_default().into(), proof, miss: None }
        };
        progress.begin("timing the routes", reach.targets().len());
        let mut all: Vec<_> = reach.targets().iter().map(&mut outcome).collect();

        let mut missed: Vec<_> = all.iter_mut().filter(|outcome| !outcome.target.is_reached).collect();
        let is_accepted =
            |outcome: &Self| Flaw::Unreached(&outcome.target).accepted_by(reach, &level.accepted).is_some();
        missed.sort_by_key(|outcome| is_accepted(outcome));
        progress.begin("trying other speeds", missed.len());
        missed.into_par_iter().enumerate().try_for_each(|(rank, outcome)| {
            let spot = outcome.target.spot;
            let wants_remedy = rank < detail.remedies && !is_accepted(outcome);
            let remedied =
                |miss: Miss| if wants_remedy { miss.with_remedy(reach, spot, &Progress::default()) } else { Ok(miss) };
            outcome.miss = Miss::of(reach, spot).map(remedied).transpose()?;
            progress.advance(1);
            Ok::<_, ReachError>(())
        })?;
        Ok(all)
    }
}

impl Searched {
    pub fn settings(&self) -> String {
        let physics = &self.reach.course().physics;
        format!("{physics}; {}", physics.describe_player())
    }

    pub fn is_accepted(&self, flaw: Flaw) -> bool {
        flaw.accepted_by(&self.reach, &self.accepted).is_some()
    }

    pub fn failing_count(&self) -> usize {
        Flaw::standing_in(&self.reach, &self.accepted).count()
    }

    pub fn seconds(&self, route: &Route) -> f64 {
        route.steps() as f64 / self.reach.physics().hz
    }

    fn subject(&self, outcome: &Outcome) -> String {
        let role = outcome.target.trigger.role.name();
        let name = if outcome.name.eq_ignore_ascii_case(role) { String::new() } else { format!(" {:?}", outcome.name) };
        format!("The {role}{name} at {}", self.atlas.place(outcome.target.trigger.bounds.centre()))
    }

    /// A sentence for a target that has its route.
    pub fn success(&self, outcome: &Outcome) -> Option<String> {
        let Proof { route, is_own, tightest } = outcome.proof.as_ref()?;
        let tight = tightest.as_ref().map(|it| format!(" The {} at {} {it}.", it.key, self.atlas.place(it.at)));
        let solvers = [self.reach.physics().solver, self.reach.course().physics.solver];
        let holds = match solvers {
            [used, own] if used == own => String::new(),
            [_, own] if *is_own => format!(", in {own} too"),
            [used, own] => format!(" in {used}, but that route fails in {own}, so it is not proved"),
        };
        Some(format!(
            "{} is reached in {:.1} s{holds}.{}",
            self.subject(outcome),
            self.seconds(route),
            tight.unwrap_or_default()
        ))
    }

    /// Each with a sentence, but those that were accepted.
    pub fn flaws(&self) -> Vec<(Flaw<'_>, String)> {
        let unreached = self.targets.iter().filter(|outcome| !outcome.target.is_reached).map(|outcome| {
            let why = outcome
                .miss
                .as_ref()
                .map(|miss| format!(": {}", miss.words(|at| self.atlas.place(at))))
                .unwrap_or_default();
            (Flaw::Unreached(&outcome.target), format!("{} is not reached{why}.", self.subject(outcome)))
        });
        let traps = self.reach.traps().iter().map(|trap| {
            let way_out = if trap.way_out == WayOut::Death {
                "only death gets the player out"
            } else {
                "not even death gets the player out"
            };
            (Flaw::Trap(trap), format!("From {} no goal can be reached, and {way_out}.", self.atlas.place(trap.at())))
        });
        unreached.chain(traps).filter(|(flaw, _)| !self.is_accepted(*flaw)).collect()
    }

    pub fn with_role(&self, role: ObjectRole) -> impl Iterator<Item = &Outcome> {
        self.targets.iter().filter(move |outcome| outcome.target.trigger.role == role)
    }

    pub fn verdict(&self) -> String {
        let proofs = || self.with_role(ObjectRole::Goal).filter_map(|outcome| outcome.proof.as_ref());
        let finish = match proofs().filter(|proof| proof.is_own).min_by_key(|proof| proof.route.steps()) {
            Some(proof) => format!("Can be finished in {:.1} s", self.seconds(&proof.route)),
            None if proofs().next().is_some() => format!("Can be finished in {} only", self.reach.physics().solver),
            None if self.with_role(ObjectRole::Goal).next().is_some() => "No way to finish was found".into(),
            None => "No goal".into(),
        };
        let [reached, all] = self.reach.tiles();
        let pickups = self.with_role(ObjectRole::Pickup).count();
        let taken = self.with_role(ObjectRole::Pickup).filter(|outcome| outcome.target.is_reached).count();
        let accepted = Flaw::all_in(&self.reach).filter(|&flaw| self.is_accepted(flaw)).count();
        let parts = [
            Some(format!("{reached} of {} of ground", counted(all, "tile"))),
            (pickups > 0).then(|| format!("{taken} of {}", counted(pickups, "pickup"))),
            self.reach.is_finishable().then(|| counted(self.reach.traps().len(), "trap")),
            (accepted > 0).then(|| format!("{accepted} accepted")),
        ];
        format!("{finish}: {}.", Vec::from_iter(parts.into_iter().flatten()).join(", "))
    }

    /// What to bear in mind about anything that was not reached.
    pub fn caveat() -> String {
        format!(
            "What is reached is proved by a replay. What is not was searched for down to {FINEST} px where it is in range \
             of a jump, so a pixel-perfect trick may be missed."
        )
    }
}
