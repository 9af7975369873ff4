//! The findings of one stretch, as its probes come in. Each kind and cause keeps the worst case with the best witness.

use std::collections::HashMap;

use glam::IVec2;

use crate::check::outside::Take;
use crate::check::probe::Probe;
use crate::check::rig::Rig;
use crate::check::site::Site;
use crate::check::story::{Scene, Teller, Told};
use crate::check::{EngineError, Finding, Severity, Stretch, take_off};
use crate::geometry::{Rect, cell_at};
use crate::referee::{Cause, Fault, Kind};
use crate::sim::Run;

/// How often a fault is reviewed for one approach: at each tile while its kind is not yet found, and then in all.
const MOST_REVIEWS: usize = 3;

/// Probes that are tried for a better witness of a fault, and for a worse case of a minor finding.
const MOST_TRIES: (usize, usize) = (4, 24);

/// Probes that are looked at for a witness where contacts are remembered. A catch there can seldom be led up to, but a
/// later slide may meet it further along.
const MOST_SLIDES: usize = 12;

/// Whether anybody will watch the witnesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::check) enum Witnesses {
    WithRunUp,
    /// The same findings, sooner.
    Plain,
    /// As plain, and an exact solver is not probed: only the flaws of the level can count against it.
    OnlyCounted,
}

struct Entry {
    sort: (Kind, Option<Cause>),
    /// `None` while it has been seen only after another fault.
    told: Option<Told>,
    tries: usize,
    score: f64,
}

/// A kind and cause, the bits of an approach's velocity, and the tile while the kind is not yet found.
type Reviewed = (Kind, Option<Cause>, [u64; 2], Option<IVec2>);

pub(super) struct Gathered<'a> {
    pub rig: Rig<'a>,
    pub stretch: &'a Stretch,
    pub witnesses: Witnesses,
    entries: Vec<Entry>,
    reviews: HashMap<Reviewed, usize>,
}

impl<'a> Gathered<'a> {
    pub fn new(rig: Rig<'a>, stretch: &'a Stretch, witnesses: Witnesses) -> Self {
        Self { rig, stretch, witnesses, entries: Vec::new(), reviews: HashMap::new() }
    }

    pub fn findings(self) -> Vec<Finding> {
        let finding = |Entry { told, score, .. }| Some(Finding { score, ..told?.finding });
        self.entries.into_iter().filter_map(finding).collect()
    }

    fn teller(&self) -> Teller<'a> {
        Teller { rig: self.rig, stretch: self.stretch }
    }

    fn is_settled(&self, entry: &Entry) -> bool {
        match entry.told.as_ref().filter(|told| told.finding.severity() == Severity::Fault) {
            Some(told) => {
                let most = if self.rig.remembers_contacts() { MOST_SLIDES } else { MOST_TRIES.0 };
                self.witnesses != Witnesses::WithRunUp || entry.tries >= most || self.teller().is_good_enough(told)
            }
            None => entry.tries >= MOST_TRIES.1,
        }
    }

    /// Counts a fault towards its finding if that has all that it needs, and says whether it did.
    pub fn counts(&mut self, fault: &Fault, weight: f64) -> bool {
        let settled = |entry: &Entry| entry.sort == (fault.kind, fault.cause) && self.is_settled(entry);
        let index = self.entries.iter().position(settled);
        index.inspect(|&index| self.entries[index].score += weight).is_some()
    }

    /// Plays a run, and takes in those of its faults that are on the stretch. `weight` is how much of play it stands for.
    pub fn play(&mut self, run: Run, probe: (Site, Probe), weight: f64) -> Result<Take, EngineError> {
        let prober = self.rig.prober;
        if let Some(jump) = take_off::in_place_of(prober.terrain(), &prober.bodies, &probe.1.approach, run.start) {
            let mut jumping = probe;
            jumping.1.approach.velocity.y = jump.velocity.y + run.gravity * run.dt();
            self.play(Run { start: jump, ..run.clone() }, jumping, 0.0)?;
        }
        let Some(run) = self.rig.admit(run) else { return Ok(Take::default()) };
        let take = self.rig.play(&run)?;
        let tile = prober.terrain().tile();
        let approach = probe.1.approach;
        let mut faults = take.faults.clone();
        faults.retain(|fault| Finding::area_on(self.stretch, probe.0, tile, fault).is_some());
        faults.retain(|fault| !approach.spike || fault.class().is_by_depth());
        // Whatever happens to a body beside lost collision follows from that, which is a finding of its own.
        let body = |fault: &Fault| {
            Rect::new(take.steps[fault.step].to.position, run.spec.size).grown(tile.min_element() / 4.0)
        };
        faults.retain(|fault| {
            fault.cause != Some(Cause::LostCollision)
                && !prober.simulator.losses().iter().any(|loss| loss.touches(body(fault)))
        });
        faults.dedup_by_key(|fault| (fault.kind, fault.cause, cell_at(fault.at, tile)));
        for fault in faults {
            let resting = prober.bodies.resting(&approach, Site { joint: fault.at, ..probe.0 }, 0.0);
            let weight = weight * prober.bodies.survival(prober.terrain(), &approach, resting);
            if self.has_reviewed_enough(&fault, &probe.1) {
                self.entries
                    .iter_mut()
                    .filter(|entry| entry.sort.0 == fault.kind)
                    .for_each(|entry| entry.score += weight);
            } else if let Some(fault) = self.rig.review(&run, &take, fault)? {
                self.take_in(&Scene { run: &run, take: &take, fault, probe }, weight)?;
            }
        }
        Ok(take)
    }

    /// A review plays the run again, and more of them only repeat the answer.
    fn has_reviewed_enough(&mut self, fault: &Fault, probe: &Probe) -> bool {
        if !self.rig.is_soft() {
            return false;
        }
        let is_found = self.entries.iter().any(|entry| entry.sort.0 == fault.kind && self.is_settled(entry));
        let tile = (!is_found).then(|| cell_at(fault.at, self.rig.prober.terrain().tile()));
        let approach = probe.approach.velocity.to_array().map(f64::to_bits);
        let reviews = self.reviews.entry((fault.kind, fault.cause, approach, tile)).or_default();
        *reviews += 1;
        *reviews > MOST_REVIEWS
    }

    fn take_in(&mut self, scene: &Scene, weight: f64) -> Result<(), EngineError> {
        if self.counts(&scene.fault, weight) {
            return Ok(());
        }
        let teller = self.teller();
        let sort = (scene.fault.kind, scene.fault.cause);
        let entry = match self.entries.iter().position(|entry| entry.sort == sort) {
            Some(index) => &mut self.entries[index],
            None => self.entries.push_mut(Entry { sort, told: None, tries: 0, score: 0.0 }),
        };
        entry.score += weight;
        entry.tries += 1;
        let Some(mut told) = teller.plainly(scene)? else { return Ok(()) };
        let known = entry.told.as_ref().map(|known| known.finding.severity());
        if known.is_none_or(|known| told.finding.severity() < known) {
            entry.tries = 1;
        }
        let is_as_grave = known.is_none_or(|known| told.finding.severity() <= known);
        let is_better = entry.told.as_ref().is_none_or(|known| told.replaces(known));
        let is_worth_telling = is_better || (is_as_grave && entry.tries <= MOST_TRIES.0);
        if self.witnesses == Witnesses::WithRunUp && is_worth_telling {
            told = teller.with_run_up(scene, told)?;
        }
        if entry.told.as_ref().is_none_or(|known| told.replaces(known)) {
            entry.told = Some(told);
        }
        Ok(())
    }
}
