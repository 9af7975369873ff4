//! Box2D and Rapier themselves. Each body has a small world of its own, which holds only what is within its reach, so
//! that a body costs the same on any level and a thousand short runs are cheap.

#[cfg(feature = "box2d")]
mod box2d;
#[cfg(feature = "rapier")]
mod character;
#[cfg(feature = "rapier")]
mod rapier;
mod scenery;
mod world;

use std::collections::BTreeMap;

use glam::DVec2;

pub(super) use self::scenery::Scenery;
use self::scenery::{Key, Part};
use self::world::{Touch, World};
use super::{Contact, Contacts, Form, Pose, Response, Solver, Stage};
use crate::geometry::{Hull, Rect};

/// Metres. Both engines blur everything below their contact margin, which is this.
const SMALLEST_BODY: f64 = 0.02;

/// Metres. Box2D refuses coordinates of a hundred kilometres, so a level stays well inside that.
const LARGEST_LEVEL: f64 = 40_000.0;

/// Metres a second. Neither engine lets a dynamic body go faster.
const TOP_SPEED: f64 = 400.0;

/// Metres that an engine may move a body by itself in a step, or look ahead of it.
const SLACK: f64 = 0.25;

/// Tiles loaded beyond the body's reach, so that the world changes only every few steps.
const LOOK_AHEAD: f64 = 1.0;

/// One body, and the part of the level around it.
pub(super) struct Bubble {
    form: Form,
    /// Made at the first step, and dropped while the body is too far away for the engine's numbers.
    world: Option<Box<dyn World>>,
    /// Everything that touches this is in `parts`.
    loaded: Option<Rect>,
    /// Each with its number in the world. A one-way is there only while it can hold the body up.
    parts: BTreeMap<Key, (Part, Option<u64>)>,
    added: u64,
}

impl std::fmt::Debug for Bubble {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Bubble").field("form", &self.form).field("loaded", &self.loaded).finish_non_exhaustive()
    }
}

impl Bubble {
    pub fn new(stage: &Stage, form: Form) -> Result<Self, String> {
        let (solver, scale) = (stage.solver(), stage.options().pixels_per_metre);
        let body = form.size.min_element() / scale;
        let level = stage.terrain().bounds().size().max(form.size).max_element() / scale;
        if body < SMALLEST_BODY {
            return Err(format!("the body is {body:.4} m across, too small for {solver}; lower pixels_per_metre"));
        }
        if level > LARGEST_LEVEL {
            return Err(format!("the level is {level:.0} m across, too large for {solver}; raise pixels_per_metre"));
        }
        Ok(Self::empty(form))
    }

    fn empty(form: Form) -> Self {
        Self { form, world: None, loaded: None, parts: BTreeMap::new(), added: 0 }
    }

    pub fn advance(
        &mut self,
        stage: &Stage,
        hull: &Hull,
        pose: &mut Pose,
        dt: f64,
        one_ways: bool,
        contacts: &mut Contacts,
    ) {
        let (scenery, half) = (stage.scenery(), self.form.size / 2.0);
        let scale = scenery.scale;
        if scale.point(pose.position).abs().max_element() > 2.0 * LARGEST_LEVEL as f32 {
            *self = Self::empty(self.form);
            pose.position += pose.velocity * dt;
            return;
        }
        let Some(mut world) = self.world.take().or_else(|| world::new(stage, self.form, *pose)) else { return };
        let hull = hull.rotated(pose.angle);
        let (body, options) = (hull.bounds(pose.position), stage.options());
        let travel = match stage.solver() {
            Solver::RapierController => pose.velocity.length() * dt + options.offset + options.autostep + options.snap,
            _ => pose.velocity.length().min(scale.pixels(TOP_SPEED)) * dt,
        };
        let reach = Rect::new(pose.position + half, DVec2::ZERO).grown(half.length() + travel + scale.pixels(SLACK));
        if !self.loaded.is_some_and(|loaded| loaded.contains(reach.min()) && loaded.contains(reach.max())) {
            self.load(stage, world.as_mut(), reach.grown(LOOK_AHEAD * stage.terrain().tile().max_element()));
        }
        self.update_world(world.as_mut(), |part, held| one_ways && part.holds(&hull, *pose, held, scale));

        let moved = world.step(scale.vector(pose.velocity), dt as f32);
        let (position, velocity) = (scale.position(moved.centre) - half, scale.motion(moved.velocity));
        *pose = Pose { position, velocity, angle: 0.0 - f64::from(moved.angle) };
        if contacts.are_wanted() {
            world.touches(&mut |touch| self.note(touch, body, scenery, contacts));
        }
        self.world = Some(world);
    }

    fn load(&mut self, stage: &Stage, world: &mut dyn World, area: Rect) {
        for (_, (_, number)) in self.parts.extract_if(.., |_, (part, _)| !part.bounds().touches(&area)) {
            number.into_iter().for_each(|number| world.remove(number));
        }
        stage.scenery().parts_in(area, stage.geometry(), |part| {
            self.parts.entry(part.key()).or_insert((part, None));
        });
        self.loaded = Some(area);
    }

    /// Adds new parts in reading order, and switches one-ways by whether they `hold`, given whether they did before.
    fn update_world(&mut self, world: &mut dyn World, hold: impl Fn(&Part, bool) -> bool) {
        for (part, number) in self.parts.values_mut() {
            let wanted = !matches!(part, Part::Platform(_)) || hold(part, number.is_some());
            if wanted && number.is_none() {
                self.added += 1;
                world.add(*number.insert(self.added), part);
            } else if let Some(number) = number.take_if(|_| !wanted) {
                world.remove(number);
            }
        }
    }

    fn note(&self, touch: Touch, body: Rect, scenery: &Scenery, contacts: &mut Contacts) {
        let point = scenery.scale.position(touch.point);
        let distance = |part: &Part| part.face().map_or(f64::INFINITY, |face| face.nearest_to(point).distance(point));
        let numbered = self.parts.values().find(|(_, number)| *number == Some(touch.part)).map(|(part, _)| part);
        let nearest = || self.parts.values().map(|(part, _)| part).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        if let Some(part) = numbered.or_else(nearest) {
            let depth = scenery.scale.pixels(touch.depth.into()).max(0.0);
            let response = if depth > 0.0 { Response::Pushed } else { Response::Stopped };
            let normal = scenery.scale.motion(touch.normal).normalize_or_zero();
            contacts.note(|| Contact { body, collider: part.collider(), response, normal, depth, point });
        }
    }
}
