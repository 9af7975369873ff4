//! A terrain as a Godot game would hold it, and a character's physics frame on it.

use std::sync::{Arc, OnceLock};

use glam::{DVec2, Vec2};

use super::advice;
use super::axes::Character;
use super::convex::{Capsule, Circle, Rectangle};
use super::layout::Layout;
use super::motion::{Hit, Mover};
use super::numbers::Bounds;
use super::options::{SHAPE_ORDER, Settings};
use super::shape::{Form, Shape};
use super::slide::{Footing, Slide};
use super::space::{Nearby, Space};
use crate::collision::{Material, Terrain};
use crate::geometry::{BodyShape, Rect};
use crate::solver::interface::{
    BodySpec, Config, Contact, Contacts, Defect, Flags, Loss, Mechanics, Parts, Pose, Response, SpawnError, Spawned,
    Substep,
};

pub const NAME: &str = "godot";

/// Cells that collide, each of which takes about 300 bytes as a shape of its own.
const MOST_TILES: usize = 2_000_000;

/// The sine of the angle by which rounding must turn a side's normal to be to blame. Godot forgives a slope 0.01.
const BENT: f32 = 0.002;

/// A coordinate over the margin, from which positions are too coarse for the shallowest contacts even where no normal
/// is bent. At the default margin it is 2,000 px.
const COARSE: f32 = 25_000.0;

#[derive(Debug)]
pub struct World {
    terrain: Terrain,
    layout: Layout,
    shape_order: u64,
    settings: Settings,
    /// `None` for a level with too many tiles.
    built: Arc<OnceLock<Option<Built>>>,
}

#[derive(Debug)]
struct Built {
    space: Space,
    losses: Vec<Loss>,
}

/// About the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Outline {
    Rectangle(Rectangle),
    Circle(Circle),
    Capsule(Capsule),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CharacterBody {
    outline: Outline,
    size: DVec2,
    footing: Footing,
}

impl World {
    pub fn new(config: Config) -> Self {
        Self {
            terrain: config.terrain.clone(),
            layout: Layout::new(config),
            shape_order: config.options.number(&SHAPE_ORDER) as u64,
            settings: Settings::new(config.options),
            built: Arc::default(),
        }
    }

    fn has_too_many_tiles(&self) -> bool {
        let cells = self.terrain.cells();
        let in_row = |y| self.terrain.row(y).iter().filter(|&&flags| Material::collider_in(flags).is_some()).count();
        cells.count() > MOST_TILES as u64 && (cells.min.y..cells.max.y).map(in_row).sum::<usize>() > MOST_TILES
    }

    fn built(&self) -> Option<&Built> {
        let build = || {
            let level = self.terrain.cells().pixels(self.terrain.tile()).moved(self.layout.shift);
            let level = Bounds { min: level.min().as_vec2(), max: level.max().as_vec2() };
            let mut losses = Vec::new();
            let shapes = self.layout.shapes(&self.terrain, &mut losses);
            Built { space: Space::new(shapes, level, self.terrain.tile().as_vec2()), losses }
        };
        self.built.get_or_init(|| (!self.has_too_many_tiles()).then(build)).as_ref()
    }

    /// From a body's position in the level to its centre in Godot's world.
    fn to_centre(&self, size: DVec2) -> DVec2 {
        self.layout.shift + size / 2.0
    }

    #[inline]
    fn slide(&self, outline: impl Character, body: &mut CharacterBody, substep: Substep) {
        let Substep { pose, dt, one_ways, platforms, contacts, .. } = substep;
        let Some(Built { space, losses }) = self.built() else { return };
        let settings = &self.settings;
        let size = body.size;
        let velocity = pose.velocity.as_vec2();
        let shape_of = |motion| Shape::of_platform(motion, self.layout.shift, dt as f32);
        let ridden = body.footing.platform.filter(|_| body.footing.flags.floor);
        let carried = ridden.map_or(Vec2::ZERO, |index| shape_of(platforms.motion(index)).velocity());
        let mut near_platforms = Vec::new();
        if !platforms.is_empty() {
            // Being pushed out of something can take a body about as far as it is large.
            let moves = f64::from(velocity.length() + carried.length()) * dt;
            let reach = moves + size.max_element() + f64::from(settings.snap_length + settings.margin);
            near_platforms
                .extend(platforms.in_order(Rect::new(pose.position, size).grown(reach)).into_iter().map(shape_of));
        }
        let mut room = std::mem::take(&mut contacts.numbers);
        let mut nearby = Nearby::new(space, self.shape_order, &mut room);
        nearby.one_ways = one_ways;
        nearby.platforms = &near_platforms;
        nearby.gather(outline.moved(body.footing.centre).bounds().swept(velocity * dt as f32));
        let mut slide = Slide {
            mover: Mover::new(outline, nearby, settings.margin, settings.one_way_margin),
            settings,
            footing: &mut body.footing,
            velocity,
            note: |centre, hit: &Hit| self.note(contacts, size, centre, hit),
        };
        slide.run(carried, dt as f32);
        pose.velocity = slide.velocity.as_dvec2();
        if slide.mover.met_one_way_too_deep {
            contacts.note_defect(Defect::OneWayTooThin);
        }
        let from = Rect::new(pose.position, size);
        pose.position = body.footing.centre.as_dvec2() - self.to_centre(size);
        if losses.iter().any(|loss| loss.touches(from.union(&Rect::new(pose.position, size)))) {
            contacts.note_defect(Defect::Unbuilt);
        }
        contacts.set_flags(body.footing.flags);
        contacts.numbers = room;
    }

    #[inline]
    fn note(&self, contacts: &mut Contacts, size: DVec2, centre: Vec2, hit: &Hit) {
        let bend = hit.normal.perp_dot(hit.touch.way_out).abs();
        if matches!(hit.shape.form, Form::Segments(_)) {
            contacts.note_defect(Defect::Segments);
        } else if (bend > BENT && !hit.shape.has_corner(hit.touch.on_shape))
            || centre.abs().max_element() > COARSE * self.settings.margin
        {
            contacts.note_rounding(bend.into());
        }
        contacts.note(|| Contact {
            body: Rect::new(centre.as_dvec2() - self.to_centre(size), size),
            collider: hit.shape.collider(hit.touch.on_shape, self.layout.shift),
            response: Response::Stopped,
            normal: hit.normal.as_dvec2().normalize(),
            depth: 0.0,
            point: hit.touch.on_shape.as_dvec2() - self.layout.shift,
        });
    }
}

impl Mechanics for World {
    type Memory = CharacterBody;

    fn spawn(&self, _: &Terrain, spec: BodySpec, pose: Pose) -> Result<Spawned<CharacterBody>, SpawnError> {
        let solver = NAME;
        let size = spec.size;
        let centre = Vec2::ZERO;
        let half = size.as_vec2() * 0.5;
        let outline = match spec.shape {
            BodyShape::Box => Outline::Rectangle(Rectangle { centre, half }),
            BodyShape::Circle => Outline::Circle(Circle { centre, radius: half.x }),
            BodyShape::Capsule if size.x > size.y => return Err(SpawnError::LyingCapsule { solver }),
            BodyShape::Capsule => Outline::Capsule(Capsule { centre, radius: half.x, stem: half.y - half.x }),
        };
        self.built().ok_or(SpawnError::TooManyTiles { solver, most: MOST_TILES })?;
        let centre = (pose.position + self.to_centre(size)).as_vec2();
        let footing = Footing { centre, flags: Flags::default(), floor_normal: Vec2::ZERO, platform: None };
        let pose = Pose::new(centre.as_dvec2() - self.to_centre(size), pose.velocity);
        Ok(Spawned { hull: spec.hull(), pose, memory: CharacterBody { outline, size, footing } })
    }

    fn advance(&self, body: &mut CharacterBody, substep: Substep) {
        match body.outline {
            Outline::Rectangle(outline) => self.slide(outline, body, substep),
            Outline::Circle(outline) => self.slide(outline, body, substep),
            Outline::Capsule(outline) => self.slide(outline, body, substep),
        }
    }

    fn notes(&self, spec: &BodySpec) -> Vec<String> {
        advice::notes(self.layout, spec)
    }

    /// Rounding depends on where a place is, and the cuts on all of its quadrant.
    fn depends_on_whole_level(&self) -> bool {
        true
    }

    fn parts_in(&self, area: Rect) -> Option<Parts> {
        self.layout.parts_in(&self.terrain, area)
    }

    fn losses(&self) -> &[Loss] {
        self.built().map_or(&[], |built| &built.losses)
    }

    fn reconfigured(&self, config: Config) -> Option<Self> {
        let new = Self::new(config);
        (new.layout == self.layout).then(|| Self { built: self.built.clone(), ..new })
    }
}
