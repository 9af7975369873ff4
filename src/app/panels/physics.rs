//! The physics panel: the preset, the solver and its settings, the player, and the user's engine.

use egui::{CollapsingHeader, ComboBox, Key, Response, TextEdit, Ui};

use super::player;
use crate::app::state::{Check, CheckRequest, Document, Requests};
use crate::app::widgets::{choice, hint, number, property, row, section, warning};
use crate::collision::{Geometry, Terrain};
use crate::format::project::FILE_NAME;
use crate::limits;
use crate::sim::Physics;
use crate::sim::preset::Preset;
use crate::solver::{OptionValue, Options, Solver, SolverOption};

pub(super) fn show(ui: &mut Ui, document: &Document, requests: &mut Requests) {
    let session = &document.play.session;
    let was = document.level().physics;
    let mut physics = was;
    section(ui, "Physics");
    if document.level().takes_project_physics() {
        hint(ui, format!("The whole project shares these. A change is saved in {FILE_NAME} at once."));
    }
    preset_list(ui, &was, requests);
    solver(ui, &mut physics, document.editor.shown_terrain());
    changes_from_preset(ui, &was);
    let overriding = session
        .scene()
        .sprites
        .iter()
        .filter(|placed| placed.sprite.solver.is_some() || placed.sprite.geometry.is_some());
    match overriding.count() {
        0 => {}
        1 => drop(hint(ui, "1 test sprite overrides these.")),
        count => drop(hint(ui, format!("{count} test sprites override these."))),
    }
    session.recording.notes().iter().for_each(|note| warning(ui, note));
    player::show(ui, &mut physics, document.level().tile());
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
    if physics != was && physics.validate().is_ok() {
        requests.edit(undo_label(&was, &physics), move |level| level.physics = physics);
    }
}

fn undo_label(was: &Physics, now: &Physics) -> String {
    if now.solver != was.solver {
        format!("Use {}", now.solver)
    } else if now.geometry != was.geometry {
        format!("Use {} geometry", now.geometry)
    } else {
        "Change the physics".into()
    }
}

/// `typed` is the command as far as it has been typed.
pub(super) fn own_engine(ui: &mut Ui, check: &Check, typed: &mut String, requests: &mut Requests) {
    CollapsingHeader::new("Your own engine").show(ui, |ui| {
        hint(ui, "A command that plays the check's runs in your game's physics. It is never saved in a level.");
        let field = TextEdit::singleline(typed)
            .hint_text("node matter.mjs")
            .code_editor()
            .lock_focus(false)
            .desired_width(f32::INFINITY);
        let entered = ui.add(field).accessible_name("Engine command").lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter));
        ui.horizontal(|ui| {
            let command = typed.trim();
            let clicked = ui.add_enabled(!command.is_empty(), egui::Button::new("Check with it")).clicked();
            if (clicked || entered) && !command.is_empty() {
                requests.push(CheckRequest::UseEngine(Some(command.into())));
            }
            if check.checker.engine().is_some() && ui.button("Stop using it").clicked() {
                requests.push(CheckRequest::UseEngine(None));
            }
        });
    });
}

fn preset_list(ui: &mut Ui, physics: &Physics, requests: &mut Requests) {
    let current = Preset::of(physics);
    let list =
        ComboBox::from_id_salt("Preset").selected_text(current.map_or("Custom", |preset| preset.title)).truncate();
    ui.name_inputs("Preset", |ui| {
        list.width(ui.available_width()).show_ui(ui, |ui| {
            for preset in Preset::all() {
                if ui.selectable_label(current == Some(preset), preset.title).on_hover_text(preset.summary).clicked() {
                    requests.push(CheckRequest::UsePreset(preset));
                }
            }
        })
    });
    // Always a hint, so that the controls below stay where the pointer left them.
    let custom = "Your own mix of solver, geometry and settings. Choose a preset to match an engine's usual setup.";
    hint(ui, current.map_or(custom, |preset| preset.summary));
}

/// The list names the nearest preset, whose summary may no longer be true.
fn changes_from_preset(ui: &mut Ui, physics: &Physics) {
    let changes = Preset::of(physics).into_iter().flat_map(|preset| preset.changes(physics));
    let labels: Vec<_> = changes.map(|(option, _)| option.label).collect();
    if !labels.is_empty() {
        hint(ui, format!("Changed from the preset: {}.", labels.join(", ")));
    }
}

fn solver(ui: &mut Ui, physics: &mut Physics, terrain: &Terrain) {
    let solvers = Solver::all().filter(|solver| solver.is_built).map(|solver| (solver, solver.name));
    property(ui, "Solver", |ui| choice(ui, "Solver", &mut physics.solver, solvers));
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
    for option in physics.solver.options.iter().filter(|it| !it.is_for_platforms || !terrain.platforms().is_empty()) {
        let mut value = physics.options.get(option);
        property(ui, option.label, |ui| option_field(ui, option, &mut value).on_hover_text(option.about));
        physics.options.set(option, value);
    }
}

fn option_field(ui: &mut Ui, option: &SolverOption, value: &mut OptionValue) -> Response {
    match value {
        OptionValue::Switch(on) => ui.checkbox(on, ""),
        OptionValue::Number(value) if option.whole => {
            let mut whole = *value as i64;
            let field = number(ui, &mut whole, *option.range.start() as i64..=*option.range.end() as i64, "");
            *value = whole as f64;
            field
        }
        OptionValue::Number(value) => number(ui, value, option.range.clone(), ""),
        OptionValue::Word(chosen) => {
            let list = egui::ComboBox::from_id_salt(option.name).selected_text(*chosen);
            list.show_ui(ui, |ui| option.words.iter().for_each(|&word| drop(ui.selectable_value(chosen, word, word))))
                .response
        }
        OptionValue::Cell([x, y]) => {
            let range = *option.range.start() as i32..=*option.range.end() as i32;
            number(ui, x, range.clone(), "") | number(ui, y, range, "")
        }
    }
}
