use std::sync::Arc;

use glam::DVec2;

#[cfg(any(feature = "box2d", feature = "rapier"))]
use super::embedded::{Bubble, Scenery};
use super::{Contacts, Form, Pose, Solver, SolverOptions, arcade, swept, textbook};
use crate::collision::{Collider, Geometry, Terrain};
use crate::geometry::Hull;
use crate::geometry::tolerance::NOTICEABLE;

/// How far a solver may stray from exact motion before anybody should mind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    /// Pixels of motion that it may lose or gain in a step.
    pub position: f64,
    /// Pixels that a body may sink into a solid.
    pub depth: f64,
    /// Pixels a second that it may lose along a surface, or gain away from one.
    pub speed: f64,
    /// Pixels that it keeps between a body and a surface.
    pub skin: f64,
    /// Whether it carries a body along a slope. One that works an axis at a time is simply stopped by it.
    pub slides_on_slopes: bool,
}

impl Tolerance {
    /// For a solver that places bodies exactly.
    pub const EXACT: Self =
        Self { position: NOTICEABLE, depth: NOTICEABLE, speed: 0.5, skin: 0.0, slides_on_slopes: true };

    /// For a rigid-body engine, whose margins are in metres. Contacts begin 2 cm apart, and a body too slow for
    /// continuous collision detection sinks in by up to a step's motion before it is pushed back.
    pub fn soft(pixels_per_metre: f64) -> Self {
        let [position, depth, speed] = [0.02, 0.25, 0.25].map(|metres| metres * pixels_per_metre);
        Self { position, depth, speed, ..Self::EXACT }
    }
}

/// A terrain made ready for one solver. Any number of bodies can share it, since they never meet.
#[derive(Clone, Debug)]
pub struct Stage {
    terrain: Terrain,
    solver: Solver,
    geometry: Geometry,
    options: SolverOptions,
    arcade: Option<Arc<arcade::Level>>,
    #[cfg(any(feature = "box2d", feature = "rapier"))]
    scenery: Arc<Scenery>,
}

impl Stage {
    /// Cheap: anything that costs as much as the level is large is worked out when a body first needs it.
    pub fn new(terrain: &Terrain, solver: Solver, geometry: Geometry, options: SolverOptions) -> Self {
        let arcade = (solver == Solver::Arcade).then(|| Arc::new(arcade::Level::new(terrain, geometry, options)));
        Self {
            terrain: terrain.clone(),
            solver,
            geometry,
            options,
            arcade,
            #[cfg(any(feature = "box2d", feature = "rapier"))]
            scenery: Arc::new(Scenery::new(terrain, options.pixels_per_metre)),
        }
    }

    /// The same terrain and solver with something changed, sharing what has been worked out where it can.
    pub fn with(&self, geometry: Geometry, options: SolverOptions) -> Self {
        if self.arcade.is_some() || options.pixels_per_metre != self.options.pixels_per_metre {
            return Self::new(&self.terrain, self.solver, geometry, options);
        }
        Self { geometry, options, ..self.clone() }
    }

    #[cfg(any(feature = "box2d", feature = "rapier"))]
    pub(super) fn scenery(&self) -> &Scenery {
        &self.scenery
    }

    /// The terrain as this solver sees it, which is what its bodies are judged against.
    #[inline]
    pub fn terrain(&self) -> &Terrain {
        self.arcade.as_ref().map_or(&self.terrain, |level| level.terrain())
    }

    pub fn solver(&self) -> Solver {
        self.solver
    }

    pub fn geometry(&self) -> Geometry {
        self.geometry
    }

    pub fn options(&self) -> SolverOptions {
        self.options
    }

    pub fn tolerance(&self) -> Tolerance {
        let soft = Tolerance::soft(self.options.pixels_per_metre);
        match self.solver {
            Solver::LeastPenetration | Solver::Swept => Tolerance::EXACT,
            Solver::Box2d | Solver::Rapier => soft,
            Solver::RapierController => Tolerance { depth: soft.position, skin: self.options.offset, ..soft },
            _ => Tolerance { slides_on_slopes: false, ..Tolerance::EXACT },
        }
    }

    /// A sentence for each thing that the solver does differently from what was asked, for this body.
    pub fn notes(&self, form: &Form) -> Vec<String> {
        match self.solver {
            Solver::Arcade => arcade::notes(&self.terrain, self.geometry, form),
            _ => Vec::new(),
        }
    }

    /// Adds a body, or says why this solver cannot move it.
    pub fn spawn(&self, form: Form, pose: Pose) -> Result<Mover, String> {
        let hull = form.hull();
        if matches!(hull, Hull::Polygon { .. }) && !self.solver.is_embedded() {
            return Err(format!("{} moves boxes and circles; a capsule or a bevel needs box2d or rapier", self.solver));
        }
        let (hull, state) = match self.solver {
            Solver::PushX | Solver::PushY | Solver::LeastPenetration | Solver::AxisSplit => {
                (hull, State::Textbook(Vec::new()))
            }
            Solver::Swept => (hull, State::Swept),
            Solver::Arcade => {
                let sprite = arcade::Sprite::new(form, pose.position, &self.options);
                (sprite.hull(self.geometry), State::Arcade(sprite))
            }
            #[cfg(any(feature = "box2d", feature = "rapier"))]
            solver if solver.is_built() => (hull, State::Embedded(Box::new(Bubble::new(self, form)?))),
            solver => return Err(format!("this build of Snagless was made without {solver}")),
        };
        Ok(Mover { pose, hull, state })
    }
}

/// One body on a stage.
#[derive(Debug)]
pub struct Mover {
    pose: Pose,
    hull: Hull,
    state: State,
}

/// What a solver keeps for a body from step to step.
#[derive(Debug)]
enum State {
    /// Room for the colliders that it overlaps.
    Textbook(Vec<Collider>),
    Swept,
    Arcade(arcade::Sprite),
    #[cfg(any(feature = "box2d", feature = "rapier"))]
    Embedded(Box<Bubble>),
}

impl Mover {
    #[inline]
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// The unrotated outline that the solver collides.
    #[inline]
    pub fn hull(&self) -> &Hull {
        &self.hull
    }

    /// A copy that will go on exactly as this one would, which an embedded engine cannot give.
    pub fn try_clone(&self) -> Option<Self> {
        let state = match &self.state {
            State::Textbook(_) => State::Textbook(Vec::new()),
            State::Swept => State::Swept,
            State::Arcade(sprite) => State::Arcade(*sprite),
            #[cfg(any(feature = "box2d", feature = "rapier"))]
            State::Embedded(_) => return None,
        };
        Some(Self { pose: self.pose, hull: self.hull.clone(), state })
    }

    /// Moves the body for one step at `velocity`, in `substeps` equal parts, on the stage that spawned it.
    /// With `one_ways` off it falls through them.
    #[inline]
    pub fn step(
        &mut self,
        stage: &Stage,
        velocity: DVec2,
        dt: f64,
        substeps: u32,
        one_ways: bool,
        contacts: &mut Contacts,
    ) {
        contacts.clear();
        self.pose.velocity = velocity;
        let dt = if substeps == 1 { dt } else { dt / f64::from(substeps) };
        for _ in 0..substeps {
            let (hull, pose) = (&self.hull, &mut self.pose);
            match &mut self.state {
                State::Textbook(scratch) => {
                    textbook::Pass { stage, hull, pose, one_ways, contacts }.advance(dt, scratch)
                }
                State::Swept => swept::advance(&stage.terrain, hull, pose, dt, one_ways, contacts),
                State::Arcade(sprite) => {
                    stage.arcade.iter().for_each(|level| sprite.advance(level, pose, dt, one_ways, contacts));
                }
                #[cfg(any(feature = "box2d", feature = "rapier"))]
                State::Embedded(bubble) => bubble.advance(stage, hull, pose, dt, one_ways, contacts),
            }
        }
    }
}
