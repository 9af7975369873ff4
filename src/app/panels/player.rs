//! The player's part of the physics panel: its speeds, how it feels, and the moves that it has.

use egui::{CollapsingHeader, ComboBox, Ui};
use glam::DVec2;

use crate::app::widgets::{choice, hint, number, property, row, switch};
use crate::limits;
use crate::movement::Integrator;
use crate::sim::feels::FEELS;
use crate::sim::{Feel, Physics};

pub(super) fn show(ui: &mut Ui, physics: &mut Physics, tile: DVec2) {
    CollapsingHeader::new("Movement").default_open(true).show(ui, |ui| movement(ui, physics, tile));
    CollapsingHeader::new("Feel").show(ui, |ui| feel(ui, &mut physics.feel));
    CollapsingHeader::new("Moves").show(ui, |ui| {
        if !physics.is_top_down() {
            in_the_air(ui, physics, tile);
            on_walls(ui, physics, tile);
        }
        dash(ui, physics, tile);
    });
}

fn named_feels(ui: &mut Ui, physics: &mut Physics, tile: DVec2) {
    let current = FEELS.iter().find(|feel| feel.given_to(physics, tile) == *physics).map(|feel| feel.name);
    property(ui, "Start from", |ui| {
        let list = ComboBox::from_id_salt("Start from").selected_text(current.unwrap_or("Your own"));
        list.width(ui.available_width()).show_ui(ui, |ui| {
            for feel in &FEELS {
                if ui.selectable_label(current == Some(feel.name), feel.name).on_hover_text(feel.summary).clicked() {
                    *physics = feel.given_to(physics, tile);
                }
            }
        })
    });
}

fn movement(ui: &mut Ui, physics: &mut Physics, tile: DVec2) {
    named_feels(ui, physics, tile);
    let about = format!("The fastest that the player runs: {:.1} tiles a second", physics.run_speed / tile.x);
    row(ui, "Run speed", &mut physics.run_speed, limits::SPEED, " px/s", &about);
    if !physics.is_top_down() {
        let mut tiles = physics.jump_height() / tile.y;
        let mut seconds = physics.time_to_apex();
        let higher =
            row(ui, "Jump height", &mut tiles, 0.1 / tile.y..=1e4 / tile.y, " tiles", "Sets gravity and jump speed");
        let about = "Sets gravity and jump speed, and keeps the height";
        if higher | row(ui, "Time to apex", &mut seconds, 0.05..=10.0, " s", about) {
            physics.set_jump(tiles * tile.y, seconds);
        }
        let gap = (10.0 * physics.widest_gap() / tile.x).floor() / 10.0;
        let length = physics.jump_length() / tile.x;
        let height = physics.jump_height();
        hint(
            ui,
            format!("That is {height:.1} px. At a run it goes {length:.1} tiles, and clears a level gap of {gap}."),
        );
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

fn in_the_air(ui: &mut Ui, physics: &mut Physics, tile: DVec2) {
    let feel = &mut physics.feel;
    row(ui, "Fall gravity", &mut feel.fall_gravity, 0.01..=100.0, " ×", "Gravity's multiple while falling");
    let integrators = Integrator::ALL.iter().map(|&integrator| (integrator, integrator.name()));
    property(ui, "Integrator", |ui| choice(ui, "Integrator", &mut feel.integrator, integrators));
    let about = "How far a rising head is moved round a corner that it barely clips";
    row(ui, "Corner nudge", &mut feel.corner_nudge, 0.0..=*limits::BODY_SIZE.end(), " px", about);
    property(ui, "Air jumps", |ui| {
        number(ui, &mut feel.air_jumps, 0..=1000, "").on_hover_text("Further jumps before landing")
    });
    if feel.air_jumps > 0 {
        let jumps = f64::from(feel.air_jumps + 1);
        hint(ui, format!("All its jumps together are {:.2} tiles high.", jumps * physics.jump_height() / tile.y));
    }
}

fn on_walls(ui: &mut Ui, physics: &mut Physics, tile: DVec2) {
    let plain = *physics;
    let feel = &mut physics.feel;
    let mut is_on = feel.wall_slide > 0.0;
    if switch(ui, "Wall slide", &mut is_on) {
        feel.wall_slide = if is_on { 5.0 * tile.y } else { 0.0 };
    }
    if feel.wall_slide > 0.0 {
        row(
            ui,
            "Slide speed",
            &mut feel.wall_slide,
            1.0..=*limits::SPEED.end(),
            " px/s",
            "The fall limit while pressing into a wall",
        );
    }
    let mut is_on = feel.has_wall_jump();
    if switch(ui, "Wall jump", &mut is_on) {
        feel.wall_jump =
            if is_on { [plain.run_speed * 1.25, plain.jump_speed * 0.9].map(f64::round) } else { [0.0; 2] };
    }
    if feel.has_wall_jump() {
        let [away, up] = &mut feel.wall_jump;
        row(ui, "Speed away", away, limits::SPEED, " px/s", "From the wall");
        row(ui, "Speed up", up, limits::SPEED, " px/s", "On leaving the wall");
        let about = "How long the keys do not steer after a wall jump or a sideways spring";
        row(ui, "No steering", &mut feel.launch_time, 0.0..=5.0, " s", about);
        let tiles = DVec2::new(*away * feel.launch_time, Physics { jump_speed: *up, ..plain }.jump_height()) / tile;
        hint(ui, format!("A wall jump is {:.2} tiles high, and goes at least {:.1} away.", tiles.y, tiles.x));
    }
}

fn dash(ui: &mut Ui, physics: &mut Physics, tile: DVec2) {
    let feel = &mut physics.feel;
    let mut is_on = feel.has_dash();
    if switch(ui, "Dash", &mut is_on) {
        [feel.dash_speed, feel.dash_time] = if is_on { [20.0 * tile.x, 0.15] } else { [0.0; 2] };
    }
    if feel.has_dash() {
        let mut tiles = feel.dash_speed * feel.dash_time / tile.x;
        let further = row(ui, "Dash length", &mut tiles, 0.1..=1000.0, " tiles", "Sets the dash's speed");
        if further | row(ui, "Dash time", &mut feel.dash_time, 0.01..=5.0, " s", "Sets its speed, and keeps its length")
        {
            feel.dash_speed = tiles * tile.x / feel.dash_time;
        }
        hint(ui, format!("X dashes at {:.0} px/s, once between landings.", feel.dash_speed));
    }
}
