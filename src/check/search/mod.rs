//! From stretches to findings.

mod prober;
mod runs;
mod single_steps;

use rayon::prelude::*;

pub(super) use self::prober::Prober;
use self::runs::Review;
use self::single_steps::Neighbourhoods;
use super::connected::Connected;
use super::{Engine, EngineError, Finding, Stretch, Subject, engine, flaws};
use crate::collision::map::CollisionMap;
use crate::referee::Survey;
use crate::sim::Run;
use crate::solver::Memory;

/// Somebody else's physics, and the map that it is given.
pub(super) type Foreign<'a> = (&'a CollisionMap, &'a mut dyn Engine);

pub(super) struct Search<'a> {
    pub prober: Prober<'a>,
    known: Neighbourhoods,
}

impl<'a> Search<'a> {
    pub fn new(subject: &'a Subject, connected: &'a Connected) -> Self {
        Self { prober: Prober::new(subject, connected), known: Neighbourhoods::default() }
    }

    /// For each stretch its findings, or `None` if no body can get to it. The threads share nothing but read-only data,
    /// so the result does not depend on how many there are.
    pub fn run(
        &mut self,
        stretches: &[Stretch],
        foreign: Option<&mut Foreign>,
    ) -> Result<Vec<Option<Vec<Finding>>>, EngineError> {
        let prober = &self.prober;
        let sites: Vec<_> = stretches.par_iter().map(|stretch| prober.sites(stretch)).collect();
        let probed: Vec<Vec<Finding>> = if let Some((map, engine)) = foreign {
            let mut play = |run: &Run| engine::play(&prober.subject.terrain, map, *engine, run);
            let probe = |(stretch, sites): (_, &Vec<_>)| runs::search(prober, stretch, sites, &mut play, Review::None);
            stretches.iter().zip(&sites).map(probe).collect::<Result<_, _>>()?
        } else if prober.simulator.solver().memory == Memory::Contacts {
            let probe = |(stretch, sites): (_, &Vec<_>)| {
                runs::search(prober, stretch, sites, &mut |run| prober.play(run), Review::ByControlRun)
            };
            stretches.par_iter().zip(&sites).map(probe).collect::<Result<_, _>>()?
        } else {
            let fingerprints = self.known.probe_new(prober, &sites);
            let confirm =
                |((stretch, sites), keys): ((_, &Vec<_>), &Vec<_>)| self.known.confirm(prober, stretch, sites, keys);
            stretches.par_iter().zip(&sites).zip(&fingerprints).map(confirm).collect()
        };
        let player = prober.subject.physics.spec().hull();
        let terrain = prober.simulator.terrain();
        let tolerance = prober.simulator.tolerance();
        let with_flaws = |((stretch, sites), mut findings): ((&Stretch, &Vec<_>), Vec<Finding>)| {
            findings.extend(flaws::on_surface(&Survey { terrain, face: stretch.face, player: &player, tolerance }));
            (!sites.is_empty()).then_some(findings)
        };
        Ok(stretches.par_iter().zip(&sites).zip(probed).map(with_flaws).collect())
    }
}
