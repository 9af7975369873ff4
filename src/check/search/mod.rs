//! From stretches to findings.

mod ends;
mod gather;
mod runs;
mod single_steps;
mod slope_seams;

use rayon::prelude::*;

pub(super) use self::ends::STALL_STEPS;
use self::gather::Gathered;
pub(super) use self::gather::Witnesses;
pub(super) use self::single_steps::Neighbourhoods;
use super::outside::Stage;
use super::prober::Prober;
use super::rig::Rig;
use super::{EngineError, Finding, Stretch, flaws};
use crate::referee::Cause;

pub(super) struct Search<'a> {
    rig: Rig<'a>,
    witnesses: Witnesses,
    pub known: Neighbourhoods,
}

impl<'a> Search<'a> {
    pub fn new(rig: Rig<'a>, witnesses: Witnesses) -> Self {
        Self { rig, witnesses, known: Neighbourhoods::default() }
    }

    /// For each stretch its findings, or `None` if no body can get to it. The threads share nothing but read-only data,
    /// so the result does not depend on how many there are.
    pub fn run(&mut self, stretches: &[Stretch]) -> Result<Vec<Option<Vec<Finding>>>, EngineError> {
        let prober: &Prober = self.rig.prober;
        let sites: Vec<_> = stretches.par_iter().map(|stretch| prober.sites(stretch)).collect();
        let is_moot = self.witnesses == Witnesses::OnlyCounted && self.rig.is_exact();
        let fingerprints = (!self.rig.remembers_contacts() && !is_moot).then(|| self.known.probe_new(prober, &sites));
        let known = &self.known;
        let witnesses = self.witnesses;
        let search = |index: usize, outside: Option<&Stage>| {
            let rig = Rig { prober, outside };
            if sites[index].is_empty() {
                return Ok(None);
            }
            let mut gathered = Gathered::new(rig, &stretches[index], witnesses);
            match &fingerprints {
                Some(fingerprints) => known.confirm(&mut gathered, &sites[index], &fingerprints[index])?,
                None if is_moot => {}
                None => runs::search(&mut gathered, &sites[index])?,
            }
            ends::search(&mut gathered, &sites[index])?;
            let mut found = gathered.findings();
            found.retain(|finding| finding.cause != Some(Cause::NoRoom) || !flaws::is_at_tight_gap(rig, finding));
            Ok(Some([found, flaws::on_surface(rig, stretches[index].face)?].concat()))
        };
        match self.rig.outside {
            Some(stage) => (0..stretches.len()).map(|index| search(index, Some(stage))).collect(),
            None => (0..stretches.len()).into_par_iter().map(|index| search(index, None)).collect(),
        }
    }
}
