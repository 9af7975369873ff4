//! The physics panel: the solver and its settings, the jump, and how the player feels.

use std::ops::RangeInclusive;

use egui::{CollapsingHeader, Ui};

use super::Debugger;
use super::parts::warning;
use crate::app::widgets::{choice, hint, number, property, section};
use crate::collision::Geometry;
use crate::limits;
use crate::sim::{Feel, Physics};
use crate::solver::{OptionValue, Solver};

impl Debugger {
    pub fn physics_panel(&mut self, ui: &mut Ui) {
        let mut physics = self.level.physics;
        self.finding_panel(ui);
        self.recorded_panel(ui);
        section(ui, "Physics");
        self.preset_list(ui);
        solver(ui, &mut physics);
        let overriding = self
            .session
            .scene()
            .sprites
            .iter()
            .filter(|placed| placed.sprite.solver.is_some() || placed.sprite.geometry.is_some());
        match overriding.count() {
            0 => {}
            1 => drop(hint(ui, "1 test sprite overrides these.")),
            count => drop(hint(ui, format!("{count} test sprites override these."))),
        }
        self.session.recording.notes().iter().for_each(|note| warning(ui, note));
        let tile = self.level.tile().y;
        CollapsingHeader::new("Movement").default_open(true).show(ui, |ui| movement(ui, &mut physics, tile));
        CollapsingHeader::new("Feel").show(ui, |ui| feel(ui, &mut physics.feel));
        CollapsingHeader::new("Bullets").show(ui, |ui| {
            row(
                ui,
                "Bullet speed",
                &mut physics.bullet_speed,
                limits::SPEED,
                " px/s",
                "For the check; 0 if the game has no bullets",
            );
            row(ui, "Bullet size", &mut physics.bullet_size, limits::BODY_SIZE, " px", "The side of the bullet's box");
        });
        self.engine_field(ui);
        if physics != self.level.physics && physics.validate().is_ok() {
            let (was, mut level) = (self.level.physics, self.level.clone());
            level.physics = physics;
            let label = match (physics.solver != was.solver, physics.geometry != was.geometry) {
                (true, _) => format!("Use {}", physics.solver),
                (_, true) => format!("Use {} geometry", physics.geometry),
                _ => "Change the physics".into(),
            };
            self.edit(label, level);
        }
    }
}

fn row(ui: &mut Ui, name: &str, value: &mut f64, range: RangeInclusive<f64>, unit: &str, about: &str) -> bool {
    property(ui, name, |ui| number(ui, value, range, unit).on_hover_text(about).changed())
}

fn switch(ui: &mut Ui, name: &str, value: &mut bool) {
    property(ui, name, |ui| ui.checkbox(value, ""));
}

fn solver(ui: &mut Ui, physics: &mut Physics) {
    property(ui, "Solver", |ui| {
        choice(
            ui,
            "Solver",
            &mut physics.solver,
            Solver::ALL.iter().filter(|solver| solver.is_built()).map(|&solver| (solver, solver.name())),
        )
    });
    property(ui, "Geometry", |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.spacing_mut().button_padding.x = 4.0;
        for &geometry in Geometry::ALL {
            let about = match geometry {
                Geometry::Tiles => "A collider for each tile, with seams everywhere",
                Geometry::Merged => "Tiles merged into rectangles, which leaves seams on walls",
                Geometry::Outline => "Only exposed faces collide, so there are no seams",
            };
            ui.selectable_value(&mut physics.geometry, geometry, geometry.name()).on_hover_text(about);
        }
    });
    row(ui, "Rate", &mut physics.hz, limits::HZ, " Hz", "Physics steps a second");
    property(ui, "Substeps", |ui| number(ui, &mut physics.substeps, 1..=*limits::SUBSTEPS.end() as u32, ""));
    for name in physics.solver.option_names() {
        let label = if *name == "ccd" { "CCD".into() } else { name[..1].to_uppercase() + &name[1..].replace('_', " ") };
        match physics.options.get(name) {
            Some(OptionValue::Number(value, range)) => drop(property(ui, &label, |ui| number(ui, value, range, ""))),
            Some(OptionValue::Switch(value)) => switch(ui, &label, value),
            None => {}
        }
    }
}

fn movement(ui: &mut Ui, physics: &mut Physics, tile: f64) {
    row(ui, "Run speed", &mut physics.run_speed, limits::SPEED, " px/s", "The fastest that the player runs");
    if !physics.is_top_down() {
        let (mut height, mut seconds) = (physics.jump_height(), physics.time_to_apex());
        let tiles = format!("{:.2} tiles", height / tile);
        let higher =
            row(ui, "Jump height", &mut height, 0.1..=1e4, " px", &format!("{tiles}. Sets gravity and jump speed."));
        if higher
            | row(
                ui,
                "Time to apex",
                &mut seconds,
                0.05..=10.0,
                " s",
                "Sets gravity and jump speed, and keeps the height",
            )
        {
            physics.set_jump(height, seconds);
        }
        row(ui, "Jump speed", &mut physics.jump_speed, limits::SPEED, " px/s", "Upward speed on leaving the ground");
        row(ui, "Fall limit", &mut physics.max_fall, limits::SPEED, " px/s", "0 for no limit");
    }
    row(
        ui,
        "Gravity",
        &mut physics.gravity,
        limits::GRAVITY,
        " px/s²",
        "With 0, the player moves top-down in eight directions",
    );
}

fn feel(ui: &mut Ui, feel: &mut Feel) {
    let seconds = || 0.0..=5.0;
    row(ui, "Acceleration", &mut feel.acceleration_time, seconds(), " s", "From standing to full speed; 0 is instant");
    row(ui, "In the air", &mut feel.air_acceleration_time, seconds(), " s", "The same while airborne");
    row(
        ui,
        "Jump cut",
        &mut feel.jump_cut,
        0.0..=1.0,
        "",
        "The share of upward speed kept on letting go; 1 makes every jump full",
    );
    row(ui, "Coyote time", &mut feel.coyote_time, seconds(), " s", "How long after leaving a ledge a jump still works");
    row(ui, "Jump buffer", &mut feel.jump_buffer, seconds(), " s", "How long before landing a jump is remembered");
    row(ui, "Climb speed", &mut feel.climb, 0.0..=10.0, "", "On a ladder, as a share of the run speed");
    switch(ui, "Drop through", &mut feel.drop_through);
    switch(ui, "Follow slopes", &mut feel.follow_slopes);
}
