//! Runs over a seam in a slope, for a solver whose faults hang on the last bits of a position. It goes wrong there at
//! about one phase in a hundred, scattered among phases that are clean.

use super::gather::{Gathered, Witnesses};
use crate::check::EngineError;
use crate::check::approach::Effort;
use crate::check::probe::Probe;
use crate::check::site::Site;
use crate::check::slides::Slide;

const PHASES: usize = 384;

/// What one of these runs counts for beside a usual slide, of which there are sixteen.
const WEIGHT: f64 = 16.0 / PHASES as f64;

/// Of the ways along a slanting stretch, over each end at which two colliders meet.
pub(super) fn search(gathered: &mut Gathered) -> Result<(), EngineError> {
    let prober = gathered.rig.prober;
    let face = gathered.stretch.face;
    for end in [face.a, face.b].into_iter().filter(|&end| prober.colliders_meet_at(end)) {
        let site = Site::on(&face, end);
        for approach in prober.bodies.approaches(site, 0.0, Effort::Sparse) {
            let slide = Slide::new(prober.terrain(), &prober.bodies, gathered.stretch, approach);
            // Runs that come in over an end are the next stretch's, but a fix must answer for them too.
            let is_leaving = |slide: &Slide| slide.forward.dot(end - face.a.midpoint(face.b)) > 0.0;
            let wanted = slide.filter(|slide| is_leaving(slide) || gathered.witnesses == Witnesses::Plain);
            for run in wanted.iter().flat_map(|slide| slide.runs_over(end, PHASES)) {
                gathered.play(run, (site, Probe::new(approach, 0.0, 0.0)), approach.weight * WEIGHT)?;
            }
        }
    }
    Ok(())
}
