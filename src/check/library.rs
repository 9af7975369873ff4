//! The check as a game's own tests call it.

use super::{Engine, EngineError, Finding, Report, Subject};
use crate::collision::map::CollisionMap;
use crate::geometry::BodyShape;
use crate::progress::Progress;
use crate::sim::Physics;

/// Searches a whole map for places where `engine` lets a body snag, stick, hop or tunnel, and for the map's own lips
/// and cracks. What the engine does on any surface, such as rounding or a wall slide, is measured first and is no
/// finding. The likeliest findings come first, and those of [`Severity::Minor`](crate::Severity::Minor) last.
///
/// ```
/// use snagless::{Body, CheckSettings, CollisionMap, Engine, EngineError, Run, Trace};
///
/// struct MyPhysics;
///
/// impl Engine for MyPhysics {
///     fn run(&mut self, map: &CollisionMap, run: &Run) -> Result<Trace, EngineError> {
///         let mut body = Body::rect(run.position(), run.size());
///         let mut trace = Trace::new();
///         body.set_velocity(run.velocity());
///         for step in 0..run.steps() {
///             body.set_velocity(run.velocity_for(step, body.velocity()));
///             map.move_body(&mut body, run.dt());
///             trace.push(body.position(), body.velocity());
///         }
///         Ok(trace)
///     }
/// }
///
/// let map = CollisionMap::load("examples/cliff/pixels.ron")?;
/// let findings = snagless::check(&map, &mut MyPhysics, &CheckSettings::for_map(&map).bullets(4.0, 2000.0))?;
/// assert!(findings.is_empty(), "{}", findings[0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check(
    map: &CollisionMap,
    engine: &mut impl Engine,
    settings: &CheckSettings,
) -> Result<Vec<Finding>, EngineError> {
    if map.data().pixels_per_unit != 1.0 || map.data().y_up {
        return Err(EngineError::new("the check needs a map exported in pixels with y down"));
    }
    let report = Report::with_engine(settings.subject(map), map, engine, &Progress::default())?;
    Ok(report.problems(|_| true).into_iter().flat_map(|problem| problem.findings).cloned().collect())
}

/// How a game moves its player, for [`check`](crate::check()). Lengths are in pixels and times in seconds.
///
/// ```
/// use snagless::{BodyShape, CheckSettings, CollisionMap};
///
/// let map = CollisionMap::load("examples/cliff/pixels.ron")?;
/// let settings = CheckSettings::for_map(&map).body(BodyShape::Box, [10.0, 24.0]).hz(120.0).speeds(180.0, 400.0, 900.0);
/// # Ok::<(), snagless::LoadError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct CheckSettings {
    physics: Physics,
    start: Option<[f64; 2]>,
    spike: Option<f64>,
}

impl CheckSettings {
    /// For 16 px tiles: a 12 by 14 box at 60 Hz with gravity 900, that runs at 120, jumps at 320, falls at up to 600 and
    /// has no bullets. For other tiles, the same scaled.
    pub fn for_map(map: &CollisionMap) -> Self {
        Self { physics: Physics::for_tile(map.tile_size().into()), start: None, spike: None }
    }

    /// The player's shape, and the width and height of its bounding box.
    #[must_use]
    pub fn body(mut self, shape: BodyShape, size: [f64; 2]) -> Self {
        self.physics.shape = shape;
        self.physics.body = size.into();
        self
    }

    /// Physics steps a second.
    #[must_use]
    pub fn hz(mut self, hz: f64) -> Self {
        self.physics.hz = hz;
        self
    }

    /// 0 for a top-down game.
    #[must_use]
    pub fn gravity(mut self, gravity: f64) -> Self {
        self.physics.gravity = gravity;
        self
    }

    /// The player's top speeds. A `max_fall` of 0 is no limit.
    #[must_use]
    pub fn speeds(mut self, run: f64, jump: f64, max_fall: f64) -> Self {
        self.physics.run_speed = run;
        self.physics.jump_speed = jump;
        self.physics.max_fall = max_fall;
        self
    }

    /// Also fires square, weightless bullets at every surface.
    #[must_use]
    pub fn bullets(mut self, size: f64, speed: f64) -> Self {
        self.physics.bullet_size = size;
        self.physics.bullet_speed = speed;
        self
    }

    /// Also tries one step this many seconds long, at the worst moment, for a game that scales its step by the time
    /// that has passed. The engine is given it as a run of one step.
    #[must_use]
    pub fn spike(mut self, seconds: f64) -> Self {
        self.spike = Some(seconds);
        self
    }

    /// Leaves out whatever is walled off from this point.
    #[must_use]
    pub fn start(mut self, point: [f64; 2]) -> Self {
        self.start = Some(point);
        self
    }

    fn subject(&self, map: &CollisionMap) -> Subject {
        let physics = Physics { geometry: map.data().geometry, ..self.physics };
        Subject { start: self.start.map(Into::into), spike: self.spike, ..Subject::new(map.data().terrain(), physics) }
    }
}
