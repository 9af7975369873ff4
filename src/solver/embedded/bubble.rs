//! Each body has a small world of its own, which holds only what is within its reach, so that a body costs the same on
//! any level and a thousand short runs are cheap.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::options::PIXELS_PER_METRE;
use super::scale::Scale;
use super::scenery::{Footing, Key, Part, Scenery};
use super::world::{Driven, Figure, Moved, Touch, World};
use crate::collision::{Geometry, Motion, Terrain};
use crate::geometry::{Face, Rect};
use crate::solver::interface::{
    AnyMechanics, BodyMemory, BodySpec, Config, Contact, Contacts, Mechanics, Pose, Response, SpawnError, Spawned,
    Substep,
};

/// Metres. Both engines blur everything below their contact margin, which is this.
const SMALLEST_BODY: f64 = 0.02;

/// Metres. Box2D refuses coordinates of a hundred kilometres, so a level stays well inside that.
const LARGEST_LEVEL: f64 = 40_000.0;

/// Metres that an engine may move a body by itself in a step, or look ahead of it.
const SLACK: f64 = 0.25;

/// Tiles loaded beyond the body's reach, so that the world changes only every few steps.
const LOOK_AHEAD: f64 = 1.0;

/// A terrain made ready for the engine whose worlds are `W`.
struct Engine<W: World> {
    scenery: Arc<Scenery>,
    settings: W::Settings,
}

pub(super) fn prepare<W: World>(Config { terrain, options, .. }: Config) -> Arc<dyn AnyMechanics> {
    let scenery = Arc::new(Scenery::new(terrain, options.number(&PIXELS_PER_METRE)));
    Arc::new(Engine::<W> { scenery, settings: W::settings(options) })
}

impl<W: World> fmt::Debug for Engine<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(W::NAME).field("scenery", &self.scenery).finish_non_exhaustive()
    }
}

impl<W: World> Mechanics for Engine<W> {
    type Memory = Bubble<W>;

    fn spawn(&self, _: &Terrain, spec: BodySpec, pose: Pose) -> Result<Spawned<Bubble<W>>, SpawnError> {
        let scale = self.scenery.scale.pixels_per_metre;
        let body = spec.size.min_element() / scale;
        let level = self.scenery.terrain.bounds().size().max(spec.size).max_element() / scale;
        if body < SMALLEST_BODY {
            return Err(SpawnError::BodyTooSmall { solver: W::NAME, metres: body });
        }
        if level > LARGEST_LEVEL {
            return Err(SpawnError::LevelTooLarge { solver: W::NAME, metres: level });
        }
        Ok(Spawned { hull: spec.hull(), pose, memory: Bubble::empty(spec) })
    }

    fn advance(&self, bubble: &mut Bubble<W>, substep: Substep) {
        bubble.advance(self, substep);
    }

    fn reconfigured(&self, Config { options, .. }: Config) -> Option<Self> {
        let same_scale = options.number(&PIXELS_PER_METRE) == self.scenery.scale.pixels_per_metre;
        same_scale.then(|| Self { scenery: self.scenery.clone(), settings: W::settings(options) })
    }
}

/// One body, and the part of the level around it.
struct Bubble<W> {
    spec: BodySpec,
    /// Made at the first step, and dropped while the body is too far away for the engine's numbers.
    world: Option<Box<W>>,
    /// Everything that touches this is in `parts`.
    loaded: Option<Rect>,
    /// Each with its number in the world. A one-way is there only while it can hold the body up.
    parts: BTreeMap<Key, (Part, Option<u64>)>,
    /// Those that are in the world, each with its number there.
    platforms: Vec<(Motion, u64)>,
    added: u64,
}

impl<W> fmt::Debug for Bubble<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bubble").field("spec", &self.spec).field("loaded", &self.loaded).finish_non_exhaustive()
    }
}

/// An engine's world can be neither copied nor looked into.
impl<W: World> BodyMemory for Bubble<W> {
    fn try_clone(&self) -> Option<Box<dyn BodyMemory>> {
        None
    }

    fn equals(&self, _: &dyn BodyMemory) -> bool {
        false
    }
}

impl<W: World> Bubble<W> {
    fn empty(spec: BodySpec) -> Self {
        Self { spec, world: None, loaded: None, parts: BTreeMap::new(), platforms: Vec::new(), added: 0 }
    }

    fn advance(&mut self, engine: &Engine<W>, substep: Substep) {
        let Substep { terrain, geometry, hull, pose, dt, one_ways, platforms, contacts, .. } = substep;
        let scenery = &engine.scenery;
        let scale = scenery.scale;
        let half = self.spec.size / 2.0;
        if scale.point(pose.position).abs().max_element() > 2.0 * LARGEST_LEVEL as f32 {
            *self = Self::empty(self.spec);
            pose.position += pose.velocity * dt;
            return;
        }
        let mut world = self.world.take().unwrap_or_else(|| {
            let centre = scale.point(pose.position + half);
            let start = Moved { centre, velocity: Vec2::ZERO, angle: -pose.angle as f32 };
            Box::new(W::new(&Figure::new(self.spec, scale), start, scale, engine.settings))
        });
        let hull = hull.rotated(pose.angle);
        let body = hull.bounds(pose.position);
        let pushes = platforms.near(body.grown(half.length())).map(|platform| platform.shift().length());
        let travel = world.travel(pose.velocity.length(), dt, scale) + pushes.fold(0.0, f64::max);
        let reach = Rect::new(pose.position + half, DVec2::ZERO).grown(half.length() + travel + scale.pixels(SLACK));
        if !self.loaded.is_some_and(|loaded| loaded.contains(reach.min()) && loaded.contains(reach.max())) {
            self.load(scenery, geometry, &mut world, reach.grown(LOOK_AHEAD * terrain.tile().max_element()));
        }
        let footing = |top: &Face| if one_ways { Footing::on(top, &hull, *pose, scale) } else { Footing::Past };
        self.update_world(&mut world, footing);
        if !platforms.is_empty() {
            self.drive_platforms(&mut world, platforms.in_order(reach), footing, scale, dt);
        }

        let moved = world.step(scale.vector(pose.velocity), dt as f32);
        let position = scale.position(moved.centre) - half;
        let velocity = scale.motion(moved.velocity);
        *pose = Pose { position, velocity, angle: 0.0 - f64::from(moved.angle) };
        if contacts.are_wanted() {
            world.touches(&mut |touch| self.note(touch, body, scenery, contacts));
        }
        world.flags().into_iter().for_each(|flags| contacts.set_flags(flags));
        self.world = Some(world);
    }

    fn load(&mut self, scenery: &Scenery, geometry: Geometry, world: &mut W, area: Rect) {
        for (_, (_, number)) in self.parts.extract_if(.., |_, (part, _)| !part.bounds().touches(&area)) {
            number.into_iter().for_each(|number| world.remove(number));
        }
        scenery.parts_in(area, geometry, |part| {
            self.parts.entry(part.key()).or_insert((part, None));
        });
        self.loaded = Some(area);
    }

    /// Adds new parts in reading order, and switches one-ways by the body's `footing` on them.
    fn update_world(&mut self, world: &mut W, footing: impl Fn(&Face) -> Footing) {
        for (part, number) in self.parts.values_mut() {
            let wanted = if let Part::Platform(top) = part { footing(top).holds(*number) } else { true };
            if wanted && number.is_none() {
                self.added += 1;
                world.add(*number.insert(self.added), part);
            } else if let Some(number) = number.take_if(|_| !wanted) {
                world.remove(number);
            }
        }
    }

    /// Gives the world those that are `near`, each with the velocity that takes it to its next place.
    fn drive_platforms(
        &mut self,
        world: &mut W,
        near: Vec<Motion>,
        footing: impl Fn(&Face) -> Footing,
        scale: Scale,
        dt: f64,
    ) {
        let mut gone = std::mem::take(&mut self.platforms);
        for motion in near {
            let known = gone.iter().position(|(known, _)| known.index == motion.index);
            let [left, right, ..] = motion.from.corners();
            if motion.one_way && !footing(&Face::platform(left, right)).holds(known) {
                continue;
            }
            self.added += u64::from(known.is_none());
            let number = known.map_or(self.added, |place| gone.remove(place).1);
            let half = scale.vector(motion.from.size() / 2.0).abs();
            let velocity = scale.vector(motion.shift() / dt);
            world.drive(number, Driven { half, centre: scale.point(motion.from.centre()), velocity });
            self.platforms.push((motion, number));
        }
        gone.into_iter().for_each(|(_, number)| world.remove(number));
    }

    fn note(&self, touch: Touch, body: Rect, scenery: &Scenery, contacts: &mut Contacts) {
        let point = scenery.scale.position(touch.point);
        let distance = |part: &Part| part.face().map_or(f64::INFINITY, |face| face.nearest_to(point).distance(point));
        let numbered = self.parts.values().find(|(_, number)| *number == Some(touch.part)).map(|(part, _)| part);
        let nearest = || self.parts.values().map(|(part, _)| part).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let moving =
            self.platforms.iter().find(|(_, number)| *number == touch.part).map(|(it, _)| it.before().collider());
        if let Some(collider) = moving.or_else(|| numbered.or_else(nearest).map(Part::collider)) {
            let depth = scenery.scale.pixels(touch.depth.into()).max(0.0);
            let response = if depth > 0.0 { Response::Pushed } else { Response::Stopped };
            let normal = scenery.scale.motion(touch.normal).normalize_or_zero();
            contacts.note(|| Contact { body, collider, response, normal, depth, point });
        }
    }
}
