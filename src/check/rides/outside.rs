//! Moving platforms in somebody else's engine, which need not know of them.

use glam::DVec2;

use crate::check::bodies::is_free;
use crate::check::outside::{Stage, Take};
use crate::check::{EngineError, Subject};
use crate::collision::{Interval, Platform, Terrain};
use crate::geometry::{Path, Rect, first_impact};
use crate::sim::{Hold, Physics, Run, judge};
use crate::solver::Pose;

/// Seconds that a body is given to fall, in the test of whether a platform holds it.
const FALL: f64 = 0.25;

/// Platforms that are tried for that test.
const MOST_TRIED: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::check) enum Knowledge {
    Nothing,
    /// It has the map's platforms, which set off when a run does.
    FromStart,
    /// It takes the platforms and the first step that a run gives.
    AnyStep,
}

impl Knowledge {
    /// Drops a body onto a platform, where there is nothing else to stop it.
    pub fn of(stage: &Stage, subject: &Subject) -> Result<Self, EngineError> {
        let tile = subject.terrain.tile().y;
        let gravity = 2.0 * tile / (FALL * FALL);
        let physics = Physics { gravity, ..subject.physics };
        let steps = (FALL * physics.hz).ceil() as usize;
        let hull = physics.spec().hull();
        for (index, platform) in subject.platforms.list().iter().enumerate().take(MOST_TRIED) {
            let home = platform.home();
            let later = subject.platforms.during(Interval { from: 0.0, to: steps as f64 / physics.hz }).motion(index);
            let position =
                DVec2::new(later.to.centre().x - hull.size().x / 2.0, home.y - hull.size().y - stage.habits.skin);
            let is_clear = is_free(&subject.terrain, &hull, position)
                && first_impact(&subject.terrain, &Path::exact(&hull, position, DVec2::Y * tile)).is_none();
            let still = vec![Hold { vx: Some(0.0), ..Hold::during(0..steps) }];
            let drop = Run::new(&physics, Pose::new(position, DVec2::ZERO), still, steps);
            let Some(drop) = stage.admit(drop).filter(|_| is_clear) else { continue };
            let is_held = |run: Run| -> Result<bool, EngineError> {
                Ok(stage.trace(&run)?.rows().last().is_some_and(|row| row[1] < position.y + 0.6 * tile))
            };
            // It gets under the body only after a second, and stays there.
            let away = DVec2::X * 4.0 * (home.w + hull.size().x);
            let Rect { x, y, w, h } = Rect { x: later.to.x, ..home }.moved(away);
            let late =
                Platform { x, y, w, h, path: vec![(-away).into()], speed: away.x, wait: 60.0, ..Platform::default() };
            let first_step = Some(2 * physics.hz as usize);
            if !is_held(drop.clone().among(Vec::new()))?
                && is_held(Run { first_step, ..drop.clone() }.among(vec![late]))?
            {
                return Ok(Self::AnyStep);
            }
            let is_telling = later.shift().y < 0.3 * tile && later.shift().x.abs() < home.w / 2.0;
            if is_telling && is_held(drop.among(vec![platform.clone()]))? {
                return Ok(Self::FromStart);
            }
        }
        Ok(Self::Nothing)
    }

    pub fn note(self) -> Option<&'static str> {
        match self {
            Self::Nothing => {
                Some("Your engine was not seen to hold a body on a moving platform, so those were not checked.")
            }
            Self::FromStart => {
                Some("Your engine does not follow a run's first_step, so platforms were ridden only from time 0.")
            }
            Self::AnyStep => None,
        }
    }
}

/// The run is sent with the platforms that it could meet. Only the faults that they have a part in are kept.
pub(in crate::check) fn play(stage: &Stage, terrain: &Terrain, run: &Run) -> Result<Take, EngineError> {
    let all = terrain.platforms();
    let start = Rect::new(run.start.position, run.spec.size);
    let seconds = run.steps as f64 / run.hz;
    let pushes = run.holds.list.iter().flat_map(|hold| [hold.vx, hold.vy]).flatten().map(f64::abs);
    let speed = pushes.fold(run.start.velocity.length(), f64::max) + run.gravity.abs() * seconds;
    let rides = all.passing(start.grown(speed * seconds)).map(|index| all.list()[index].travel());
    let mut near: Vec<_> = all.passing(rides.fold(start, |area, it| area.union(&it)).grown(speed * seconds)).collect();
    near.sort_unstable();
    let trace = stage.trace(&run.clone().among(near.into_iter().map(|index| all.list()[index].clone()).collect()))?;
    let mut faults = judge(terrain, run, &trace, stage.habits.tolerance(run.spec.size));
    faults.retain(|fault| fault.platform.is_some());
    Ok(Take { steps: run.steps_of(&trace).collect(), faults, after: Vec::new() })
}
