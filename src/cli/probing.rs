//! The flags that say what plays a check's probes, which `check` and `render` share.

use anyhow::Context;

use super::output;
use crate::check::process::ProcessEngine;
use crate::check::{Report, Subject};
use crate::collision::Terrain;
use crate::collision::map::CollisionMap;
use crate::format;
use crate::level::{ExportTarget, Level};
use crate::limits;

#[derive(clap::Args, Clone, Debug, Default)]
pub struct ProbeFlags {
    /// Probe your own physics: a program that answers runs with traces in JSON Lines
    #[arg(long, value_name = "COMMAND")]
    pub engine: Option<String>,
    /// Also try one step this long, at the worst moment, for a game that scales its step by the time that has passed
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    pub spike: Option<f64>,
    /// Also check what is walled off from the player's start, as rooms behind doors are
    #[arg(long)]
    pub everywhere: bool,
}

impl ProbeFlags {
    /// Whether any changes what a check finds.
    pub fn changes_verdicts(&self) -> bool {
        self.engine.is_some() || self.spike.is_some() || self.everywhere
    }

    /// The level's report, and the user's own engine, still running, if that played the probes.
    pub fn check(
        &self,
        label: &str,
        level: &Level,
        terrain: Terrain,
    ) -> anyhow::Result<(Report, Option<ProcessEngine>)> {
        self.spike.iter().try_for_each(|&seconds| limits::within("--spike", seconds, limits::SPIKE))?;
        let mut subject = Subject { spike: self.spike, ..Subject::of(level, terrain) };
        subject.start.take_if(|_| self.everywhere);
        let Some(command) = &self.engine else {
            let report = output::busy(label, |progress| Report::new(subject, progress));
            return Ok((report.context(label.to_owned())?, None));
        };
        let target = ExportTarget { geometry: Some(subject.physics.geometry), ..ExportTarget::default() };
        let map = CollisionMap::try_from(format::export::collision_map(level, &subject.whole_terrain(), &target)?)?;
        let mut engine = ProcessEngine::new(command).with_options_of(&level.physics.setup());
        let report = output::busy(label, |progress| Report::with_engine(subject, &map, &mut engine, progress));
        Ok((report.context(label.to_owned())?, Some(engine)))
    }
}

/// The solver or engine that a report holds for.
pub fn played_by(report: &Report) -> String {
    let physics = report.subject().physics;
    if report.is_foreign() {
        format!("your engine on {} at {} Hz", physics.geometry, physics.hz)
    } else {
        let version = (physics.solver.version)(&physics.options);
        version.map_or(physics.to_string(), |version| format!("{physics}, in {}", version.name))
    }
}
