//! The editor's player, in a game.

use std::fmt;

use glam::DVec2;

use super::senses::MOST_RISE;
use super::{Controller, Keys, Margins, Met, Senses, Stride, move_exactly};
use crate::collision::map::{CollisionMap, MapObject, Units, array};
use crate::collision::{Among, Interval, Nearby, is_touched, touched};
use crate::geometry::{Face, Hull, Rect};
use crate::limits::{self, OutOfRange, within};
use crate::movement::{Movement, PlayerSettings};

/// A setting, a size, a place or a velocity that a [`Player`] cannot have. It says which, and what it may be.
#[derive(Clone, Debug, PartialEq)]
pub struct SettingsError(OutOfRange);

impl fmt::Display for SettingsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for SettingsError {}

/// The player that was tuned in the editor: its controller, moved by the `swept` solver. For the same keys it goes just
/// where `snagless simulate --solver swept` says.
///
/// It never snags or passes through a wall, stands still on slopes, climbs ladders, rides platforms and is pushed out
/// of whatever it starts in. It does not die: the game reads [`is_hurt`](Self::is_hurt) and decides. Lengths are in the
/// map's units. A step allocates nothing, and a clone goes on exactly as the original would, so a game can roll back.
///
/// ```
/// use snagless::{CollisionMap, Keys, Player};
///
/// let map = CollisionMap::load("examples/cliff/pixels.ron")?;
/// let mut player = Player::at_start(&map).ok_or("the level has no player")?;
///
/// // A power-up.
/// let mut settings = player.settings();
/// settings.air_jumps = 1;
/// player.set_settings(settings)?;
///
/// (0..60).for_each(|_| player.step(&map, Keys::NONE));
/// player.step(&map, Keys::JUMP);
/// assert!(player.has_jumped() && !player.is_grounded());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    units: Units,
    hz: f64,
    substeps: u32,
    /// This and all that follows is in pixels with y down.
    movement: Movement,
    hull: Hull,
    position: DVec2,
    velocity: DVec2,
    controller: Controller,
    steps: usize,
    /// Where the latest step began, unless that was the first since the player was placed.
    came_from: Option<DVec2>,
    /// `None` until the first step since it was placed.
    felt: Option<Felt>,
}

/// What the player was touching when a step ended.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Felt {
    ground: bool,
    has_landed: bool,
    /// To its left and its right.
    walls: [bool; 2],
    hazard: bool,
    is_crushed: bool,
}

impl Player {
    /// The level's own player, at rest where the designer put it. `None` if the level places none.
    pub fn at_start(map: &CollisionMap) -> Option<Self> {
        let body = map.data().body?;
        let bounds = map.data().units().rect_to_pixels(body.bounds());
        let bevel = body.bevel.unwrap_or(0.0) * map.data().pixels_per_unit;
        Some(Self::with_hull(map, Hull::new(body.shape, bounds.size(), bevel), bounds.min()))
    }

    /// A box with the level's settings, placed by its corner of least x and y.
    pub fn new(map: &CollisionMap, position: [f64; 2], size: [f64; 2]) -> Result<Self, SettingsError> {
        let bounds = map.data().units().rect_to_pixels(Rect::new(position.into(), size.into()));
        each_within("the player's size in pixels", bounds.size(), limits::BODY_SIZE)?;
        each_within("the player's position in pixels", bounds.min(), limits::COORDINATE)?;
        Ok(Self::with_hull(map, Hull::Box { size: bounds.size() }, bounds.min()))
    }

    fn with_hull(map: &CollisionMap, hull: Hull, position: DVec2) -> Self {
        // The index is made now, so that no step has to.
        map.ground();
        Self {
            units: map.data().units(),
            hz: map.hz(),
            substeps: map.data().substeps.unwrap_or(1),
            movement: map.data().movement(),
            hull,
            position,
            velocity: DVec2::ZERO,
            controller: Controller::default(),
            steps: 0,
            came_from: None,
            felt: None,
        }
    }

    /// Plays one step, which is `1 / map.hz()` seconds, with these keys down.
    pub fn step(&mut self, map: &CollisionMap, keys: Keys) {
        let time = Interval::of_step(self.steps, self.hz);
        let platforms = map.pixel_platforms().during(time);
        let dt = 1.0 / self.hz;
        // Enough for nearly every step. Any that looks further asks the map itself.
        let reach = self.velocity.abs() * dt;
        let reach = reach.max(DVec2::Y * reach.x * MOST_RISE) + 1.0;
        let mut nearby = Nearby::new(map.ground());
        let level = nearby.look_at(Rect::new(self.position - reach, self.hull.size() + 2.0 * reach));
        let before = Among { fixed: level, platforms: platforms.at(time.previous()) };
        let senses = Senses::new(before, &self.hull, self.position, Margins::EXACT);
        self.velocity = self.controller.steer(keys.into(), &self.movement, senses, self.velocity, dt);
        self.came_from = self.felt.map(|_| self.position);
        let mut is_crushed = false;
        let mut floor = None;
        for part in 0..self.substeps {
            let stride = Stride {
                hull: &self.hull,
                position: self.position,
                velocity: self.velocity,
                dt: dt / f64::from(self.substeps),
                one_ways: self.controller.wants_one_ways(),
                gravity: self.movement.gravity,
                platforms: platforms.at(time.part(part, self.substeps)),
            };
            let moved = move_exactly(level, &stride, |met| {
                if let Met::Stopped(impact) = met {
                    floor = Some(impact.face);
                }
            });
            self.position = moved.position;
            self.velocity = moved.velocity;
            is_crushed |= moved.is_crushed;
        }
        self.steps += 1;

        let senses = Senses::new(Among { fixed: level, platforms }, &self.hull, self.position, Margins::EXACT);
        let ground = floor.is_some_and(|face| self.stands_squarely_on(&face) && platforms.is_empty())
            || self.controller.will_be_grounded(&self.movement, &senses, self.velocity, dt);
        self.felt = Some(Felt {
            ground,
            has_landed: ground && !self.is_grounded() && !self.controller.is_grounded(),
            walls: [senses.is_beside_wall(-1.0), senses.is_beside_wall(1.0)],
            hazard: senses.hazard(),
            is_crushed,
        });
    }

    /// Feeling for the ground would say the same, at much more cost.
    fn stands_squarely_on(&self, face: &Face) -> bool {
        let body = self.hull.bounds(self.position);
        let is_floor = face.normal == DVec2::NEG_Y && !face.one_way && self.movement.gravity > 0.0;
        let is_over = body.x + 1.0 < face.b.x && face.a.x + 1.0 < body.max().x && body.max().y == face.a.y;
        is_floor && is_over && self.velocity.y == 0.0 && matches!(self.hull, Hull::Box { .. })
    }

    fn felt(&self) -> Felt {
        self.felt.unwrap_or_default()
    }

    /// The steps played, which say where the platforms are: see [`CollisionMap::after`].
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// Sets the platforms' clock, as for a player that joins a game which is under way.
    pub fn set_steps(&mut self, steps: usize) {
        self.steps = steps;
    }

    /// The corner of its bounding box with the least x and y.
    pub fn position(&self) -> [f64; 2] {
        let [x, y, ..] = self.bounds();
        [x, y]
    }

    /// `[x, y, width, height]`.
    pub fn bounds(&self) -> [f64; 4] {
        array(&self.units.rect_from_pixels(Rect::new(self.position, self.hull.size())))
    }

    /// Puts it somewhere at rest, as after a death. Its settings and the platforms' clock stay as they are.
    pub fn respawn(&mut self, position: [f64; 2]) -> Result<(), SettingsError> {
        self.set_position(position)?;
        self.velocity = DVec2::ZERO;
        self.controller = Controller::default();
        self.came_from = None;
        self.felt = None;
        Ok(())
    }

    /// Puts it somewhere without colliding on the way, and leaves it moving as it was.
    pub fn set_position(&mut self, position: [f64; 2]) -> Result<(), SettingsError> {
        let size = self.hull.size() / self.units.pixels_per_unit;
        let position = self.units.rect_to_pixels(Rect::new(position.into(), size)).min();
        each_within("the player's position in pixels", position, limits::COORDINATE)?;
        self.position = position;
        Ok(())
    }

    /// Units a second, without those of a platform that carries it.
    pub fn velocity(&self) -> [f64; 2] {
        self.units.point_from_pixels(self.velocity)
    }

    /// Throws it, as for a knock-back or a bounce off an enemy. The keys do not steer for `launch_time` seconds.
    pub fn set_velocity(&mut self, velocity: [f64; 2]) -> Result<(), SettingsError> {
        let velocity = self.units.point_to_pixels(velocity);
        each_within("the player's velocity in pixels a second", velocity, limits::VELOCITY)?;
        self.velocity = velocity;
        self.controller.give_way(self.movement.feel.launch_time);
        Ok(())
    }

    /// How it moves.
    pub fn settings(&self) -> PlayerSettings {
        PlayerSettings::of(&self.movement).converted(|length| length / self.units.pixels_per_unit)
    }

    /// They apply from the next step. If any is out of its range, none does.
    pub fn set_settings(&mut self, settings: PlayerSettings) -> Result<(), SettingsError> {
        let in_pixels = settings.converted(|length| length * self.units.pixels_per_unit);
        self.set_movement(in_pixels.movement(self.movement.gravity))
    }

    /// Units a second squared, along the map's y. With none, it moves top-down.
    pub fn gravity(&self) -> f64 {
        self.units.point_from_pixels(DVec2::Y * self.movement.gravity)[1]
    }

    /// It applies from the next step.
    pub fn set_gravity(&mut self, gravity: f64) -> Result<(), SettingsError> {
        self.set_movement(Movement { gravity: self.units.point_to_pixels([0.0, gravity]).y, ..self.movement })
    }

    fn set_movement(&mut self, movement: Movement) -> Result<(), SettingsError> {
        movement.validate().map_err(SettingsError)?;
        self.movement = movement;
        Ok(())
    }

    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.felt().ground
    }

    /// Whether the latest step brought it down on something.
    pub fn has_landed(&self) -> bool {
        self.felt().has_landed
    }

    /// Whether the latest step began with a jump: from the ground, from a wall or in the air.
    pub fn has_jumped(&self) -> bool {
        self.controller.has_jumped()
    }

    /// Whether the latest step began with a spring's launch.
    pub fn was_launched(&self) -> bool {
        self.controller.was_launched()
    }

    /// Whether it is right beside a wall, on the ground or off it.
    pub fn is_on_wall(&self) -> bool {
        self.wall_side().is_some()
    }

    /// -1 for a wall to its left, and 1 for one to its right. Between two, it is the one that it faces.
    pub fn wall_side(&self) -> Option<f64> {
        let facing = if self.faces_left() { -1.0 } else { 1.0 };
        [facing, -facing].into_iter().find(|&side| self.felt().walls[usize::from(side > 0.0)])
    }

    /// Whether it holds a ladder.
    pub fn is_climbing(&self) -> bool {
        self.controller.is_climbing()
    }

    /// Whether the latest step was part of a dash.
    pub fn is_dashing(&self) -> bool {
        self.controller.is_dashing()
    }

    /// Whether it was last steered to the left, or last jumped that way from a wall.
    pub fn faces_left(&self) -> bool {
        self.controller.facing().x < 0.0
    }

    /// Whether it is in a hazard by more than an eighth of its smaller side, or against one that is solid.
    pub fn is_hurt(&self) -> bool {
        self.felt().hazard
    }

    /// Whether a platform has left it nowhere to go.
    pub fn is_crushed(&self) -> bool {
        self.felt().is_crushed
    }

    /// The objects whose bounds it shares area with, and the points that it comes up to. A moving platform counts where it starts.
    pub fn touching<'a>(&self, map: &'a CollisionMap) -> impl Iterator<Item = MapObject<'a>> + use<'a> {
        self.objects(map, None)
    }

    /// Those that it came to in the latest step, so each once for as long as it stays.
    pub fn touched<'a>(&self, map: &'a CollisionMap) -> impl Iterator<Item = MapObject<'a>> + use<'a> {
        self.objects(map, self.came_from)
    }

    fn objects<'a>(
        &self,
        map: &'a CollisionMap,
        but_not_from: Option<DVec2>,
    ) -> impl Iterator<Item = MapObject<'a>> + use<'a> {
        let places = &map.ground().objects;
        let before = but_not_from.map(|position| self.hull.bounds(position));
        let is_new = move |&object: &usize| before.is_none_or(|before| !is_touched(places.bounds(object), before));
        let found = touched(places, self.hull.bounds(self.position)).filter(is_new);
        found.map(|object| MapObject(&map.data().objects[object]))
    }
}

fn each_within(name: &str, values: DVec2, range: std::ops::RangeInclusive<f64>) -> Result<(), SettingsError> {
    values.to_array().into_iter().try_for_each(|value| within(name, value, range.clone())).map_err(SettingsError)
}
