//! A jump that nobody asked for: a body that runs up a slope keeps its upward speed at the top. An exact solver does the
//! same, and only the game's own controller can prevent it, so it is a note for the level and no finding.

use glam::DVec2;

use super::EngineError;
use super::approach::Approach;
use super::bodies::player_run;
use super::rig::Rig;
use super::site::Site;
use crate::geometry::tolerance::NOTICEABLE;
use crate::geometry::{Face, Rect, Surface, cell_at};
use crate::plural::counted;
use crate::referee::is_ramp;
use crate::sim::Hold;
use crate::solver::{Pose, StepReport};

/// Crests that are run over, the steepest first.
const MOST_TRIED: usize = 12;

/// Tiles down the slope from which the run starts: the most that there is room for.
const RUN_UPS: [f64; 5] = [4.0, 3.0, 2.0, 1.0, 0.5];

/// The share of a tile that a body must rise above the crest.
const LEAST_RISE: f64 = 0.25;

/// Seconds for which it is followed, at most.
const LONGEST: f64 = 2.0;

struct Launch {
    crest: Site,
    rise: f64,
    steps_in_air: usize,
}

/// Of the worst launch off any of these faces.
pub(super) fn note(rig: Rig, faces: impl Iterator<Item = Face>) -> Result<Option<String>, EngineError> {
    let prober = rig.prober;
    let physics = &prober.subject.physics;
    let terrain = prober.terrain();
    if !terrain.has_pieces() || physics.is_top_down() {
        return Ok(None);
    }
    let mut crests: Vec<_> = faces.filter_map(|face| crest_of(rig, &face)).collect();
    crests.sort_by(|a, b| b.normal.x.abs().total_cmp(&a.normal.x.abs()));
    let mut launches = Vec::new();
    for &crest in crests.iter().take(MOST_TRIED) {
        launches.extend(launch(rig, crest)?.filter(|launch| launch.rise > LEAST_RISE * terrain.tile().y));
    }
    let Some(Launch { crest, rise, steps_in_air }) = launches.into_iter().max_by(|a, b| a.rise.total_cmp(&b.rise))
    else {
        return Ok(None);
    };
    let tile = cell_at(crest.joint + downhill(crest.normal, physics.gravity) - crest.normal / 2.0, terrain.tile());
    Ok(Some(format!(
        "A run at {} px/s is launched off the crest of the slope at tile ({}, {}): with no jump it rises {rise:.0} px, and is \
         in the air for {}. Keep the body on the ground, by snapping it down or zeroing its upward speed as it leaves a slope. \
         Snagless's Player does that already.",
        physics.run_speed,
        tile.x,
        tile.y,
        counted(steps_in_air, "step"),
    )))
}

fn downhill(normal: DVec2, gravity: f64) -> DVec2 {
    normal.perp() * (normal.perp().y * gravity).signum()
}

/// The top of a slope that can be walked, unless the ground goes on rising as steeply.
fn crest_of(rig: Rig, face: &Face) -> Option<Site> {
    let gravity = rig.prober.subject.physics.gravity;
    if !is_ramp(face.normal, gravity) {
        return None;
    }
    let uphill = -downhill(face.normal, gravity);
    let top = if (face.b - face.a).dot(uphill) > 0.0 { face.b } else { face.a };
    let mut goes_on = false;
    rig.prober.terrain().faces_in(Rect::new(top, DVec2::ZERO).grown(NOTICEABLE), &mut |next| {
        let reaches = |end: DVec2| (end - top).dot(uphill) > NOTICEABLE && (end - top).dot(face.normal) > -NOTICEABLE;
        goes_on |= next.nearest_to(top).distance(top) <= NOTICEABLE && (reaches(next.a) || reaches(next.b));
    });
    (!goes_on).then(|| Site::on(face, top))
}

fn launch(rig: Rig, crest: Site) -> Result<Option<Launch>, EngineError> {
    let prober = rig.prober;
    let physics = &prober.subject.physics;
    let terrain = prober.terrain();
    let uphill = -downhill(crest.normal, physics.gravity);
    let approach = Approach::player(DVec2::X * uphill.x.signum() * physics.run_speed);
    let hull = prober.bodies.hull(&approach);
    let (_, front) = hull.footprint(crest.normal, uphill);
    let start = |tiles: f64| {
        let distance = tiles * terrain.tile().x / uphill.x.abs();
        let position = prober.bodies.resting(&approach, crest, -uphill.dot(crest.normal.perp()) * (distance + front));
        let is_on_slope = terrain.solid_at(crest.joint - uphill * (distance - 1.0) - crest.normal / 10.0);
        (is_on_slope && prober.bodies.can_start(terrain, &approach, crest, position)).then_some(position)
    };
    let steps = (LONGEST * physics.hz) as usize;
    let hold = Hold { vx: Some(approach.velocity.x), ..Hold::during(0..steps) };
    let run = |position| rig.admit(player_run(physics, Pose::new(position, approach.velocity), vec![hold], steps));
    let Some(run) = RUN_UPS.into_iter().filter_map(start).find_map(run) else { return Ok(None) };
    let down = DVec2::Y * physics.gravity.signum();
    let height = |pose: Pose| (crest.joint - pose.position).dot(down) - hull.span(down).1;
    // Whatever it meets after the crest ends the flight.
    let is_flying = |step: &&StepReport| {
        height(step.to) > prober.tolerance.position + prober.tolerance.skin
            && step.to.velocity.distance(step.from.velocity) <= prober.tolerance.speed
            && step.flags.is_none_or(|flags| !flags.floor)
    };
    let played = rig.play(&run)?.steps;
    let over_crest = played.iter().skip_while(|step| !is_flying(step));
    let heights: Vec<_> = over_crest.take_while(is_flying).map(|step| height(step.to)).collect();
    let rise = heights.iter().copied().fold(0.0, f64::max);
    let rose_freely = heights.first().is_some_and(|&first| rise - first > LEAST_RISE * terrain.tile().y / 2.0);
    Ok(rose_freely.then_some(Launch { crest, rise, steps_in_air: heights.len() }))
}
