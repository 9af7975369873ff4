//! How the player moves: from its body, its script, the tiles and the project's settings.

use glam::DVec2;

use super::file::{Properties, Value};
use super::player::Player;
use super::remarks::Remarks;
use super::settings::Settings;
use super::solids::Tally;
use super::speeds::{self, Named, Numbers};
use crate::format::Result;
use crate::format::opened::Speed;
use crate::sim::Physics;
use crate::sim::preset::Preset;
use crate::solver::scene::{GRAVITY_ON_FLOOR, ONE_WAY_MARGIN, PRESET, QUADRANT, UNMERGED_PRESET, body_options};
use crate::solver::{OptionValue, SolverOption};

/// The first release of Godot 4 that merges tiles.
const MERGES_FROM: u32 = 5;
/// Of a jump that nothing states, in tiles or in bodies, whichever are taller.
const USUAL_JUMP: f64 = 3.25;
/// Of such a run, in the same units a second.
const USUAL_RUN: f64 = 7.5;
/// Pixels a second. Anything slower is likely to be in pixels a frame, and anything faster to be multiplied by a frame.
const BELIEVABLE_SPEED: std::ops::RangeInclusive<f64> = 20.0..=4000.0;
const BELIEVABLE_GRAVITY: std::ops::RangeInclusive<f64> = 150.0..=20_000.0;

pub struct Evidence<'a> {
    pub settings: &'a Settings,
    pub player: Option<&'a Player>,
    pub tile: DVec2,
    pub quadrant_sizes: &'a Tally,
    pub one_way_margins: &'a Tally,
}

pub struct Movement {
    pub physics: Physics,
    /// The speeds that nothing states.
    pub assumed: Vec<Speed>,
}

impl Evidence<'_> {
    pub fn movement(&self, remarks: &mut Remarks) -> Result<Movement> {
        let Settings { hz, gravity, gravity_way, ref engine, release } = *self.settings;
        let mut physics =
            Physics { hz, gravity: gravity * gravity_way.y, max_fall: 0.0, ..Physics::for_tile(self.tile) };
        if gravity * gravity_way.x != 0.0 {
            remarks.warn("the project's gravity pulls sideways too, and that part is left out");
        }
        if let Some(engine) = engine {
            remarks.warn(format!("the project's physics engine is {engine}, and what is found holds for Godot's own"));
        }
        PRESET.parse::<Preset>().iter().for_each(|preset| preset.apply(&mut physics));
        if let Some(release) = release.filter(|&release| release < MERGES_FROM) {
            remarks.warn(format!(
                "the project was saved by Godot 4.{release}, which merges no tiles; if the game still runs on that, use \
                 the preset {UNMERGED_PRESET}"
            ));
        }
        take_commonest(QUADRANT, self.quadrant_sizes, &mut physics, remarks);
        take_commonest(ONE_WAY_MARGIN, self.one_way_margins, &mut physics, remarks);
        if let Some(player) = self.player {
            take_body(player, &mut physics, remarks)?;
        }
        let assumed = self.take_speeds(&mut physics, remarks);
        Ok(Movement { physics, assumed })
    }

    /// Returns those that it had to assume.
    fn take_speeds(&self, physics: &mut Physics, remarks: &mut Remarks) -> Vec<Speed> {
        let numbers = self.player.map(Numbers::of).unwrap_or_default();
        if numbers.is_top_down && !physics.is_top_down() {
            physics.gravity = 0.0;
            remarks.note("the player's script steers on both axes and has no gravity, so it moves top-down");
        }
        let any_gravity = numbers.find(speeds::GRAVITY, 0.0..=f64::MAX);
        if let Some(Named { name, value, file }) = any_gravity.filter(|it| !BELIEVABLE_GRAVITY.contains(&it.value)) {
            remarks.warn(format!(
                "{name} in {file} is {value}, which seems not to be px/s², so it is not used; give --gravity"
            ));
        }
        let mut taken = Vec::new();
        let mut find = |what: &str, names, believable| {
            let Named { name, value, file } = numbers.find(names, believable)?;
            taken.push(format!("{what} {value} from {name} in {file}"));
            Some(value)
        };
        let unit = self.tile.y.max(physics.body.y);
        let run = find("run speed", speeds::RUN, BELIEVABLE_SPEED);
        physics.run_speed = run.unwrap_or((USUAL_RUN * unit).round());
        let mut assumed = Vec::from_iter(run.is_none().then_some(Speed::Run));
        if !physics.is_top_down() {
            physics.gravity = find("gravity", speeds::GRAVITY, BELIEVABLE_GRAVITY).unwrap_or(physics.gravity);
            physics.max_fall = find("fall limit", speeds::FALL, BELIEVABLE_SPEED).unwrap_or(0.0);
            if numbers.has_gravity_only_in_air {
                physics.options.set(GRAVITY_ON_FLOOR, OptionValue::Switch(false));
                remarks.note("the player's script is read as adding gravity only while it is off the floor");
            }
            let gravity = physics.gravity.abs();
            let speed_for = |height: f64| (2.0 * gravity * height).sqrt().round();
            let heights = unit / 2.0..=12.0 * unit;
            let jump = find("jump speed", speeds::JUMP, BELIEVABLE_SPEED)
                .or_else(|| find("jump height", speeds::JUMP_HEIGHT, heights).map(speed_for));
            physics.jump_speed = jump.unwrap_or(speed_for(USUAL_JUMP * unit));
            assumed.extend(jump.is_none().then_some(Speed::Jump));
        }
        if !taken.is_empty() {
            remarks.note(format!("the player's numbers are read by their names: {}", taken.join(", ")));
        }
        assumed
    }
}

fn take_body(player: &Player, physics: &mut Physics, remarks: &mut Remarks) -> Result<()> {
    if let Some(hull) = player.hull {
        physics.body = hull.bounds.size();
        physics.shape = hull.shape;
    }
    let number = |value: Value| value.flag().map(|is_on| f64::from(u8::from(is_on))).or_else(|_| value.number());
    for (option, value) in body_options(|name| player.node.get(name).map(|it| number(it).unwrap_or(f64::NAN))) {
        let Some(stored) = player.node.get(option.name) else { continue };
        number(stored)?;
        physics.options.set(option, value);
        physics.options.validate().map_err(|cause| stored.error(cause))?;
        if matches!(value, OptionValue::Word(_)) && value != option.default {
            physics.gravity = 0.0;
            remarks.note(format!("the player's {} is {value}, so it moves top-down, with no gravity", option.name));
        }
    }
    Ok(())
}

fn take_commonest(option: &SolverOption, tally: &Tally, physics: &mut Physics, remarks: &mut Remarks) {
    const MOST_NAMED: usize = 4;
    let values = tally.values();
    let Some(commonest) = values.first() else { return };
    let taken = commonest.clamp(*option.range.start(), *option.range.end());
    physics.options.set(option, OptionValue::Number(taken));
    let others: Vec<_> = values.iter().filter(|&&it| it != taken).take(MOST_NAMED).map(f64::to_string).collect();
    if !others.is_empty() {
        remarks.warn(format!("a level has one {}, so {taken} stands for {} too", option.name, others.join(" and ")));
    }
}
