//! Exporting the collision map.

use egui::Ui;

use super::form::{Flow, Form, confirm_or_cancel};
use super::path::PathField;
use crate::app::state::{DocumentId, FileRequest, Purpose, Request, Requests, State};
use crate::app::widgets::{choice, hint, number, property};
use crate::collision::Geometry;
use crate::format::export::is_scene;
use crate::level::{ExportTarget, Level};

/// Where to write the collision map, and in what form.
pub struct Export {
    document: DocumentId,
    field: PathField,
    target: ExportTarget,
}

impl Export {
    pub fn new(state: &State) -> Self {
        let fresh = || ExportTarget { path: state.suggest(".collision.ron"), ..ExportTarget::default() };
        let target = state.document().level().exports.last().cloned().unwrap_or_else(fresh);
        Self {
            document: state.document().id,
            field: PathField::new(&target.path, &["ron", "json", "tscn"], Purpose::Save),
            target,
        }
    }
}

/// A tick box, and a number while it is ticked.
fn optional<N: egui::emath::Numeric>(ui: &mut Ui, value: &mut Option<N>, usual: N, least: N, suffix: &str) {
    let mut is_on = value.is_some();
    ui.checkbox(&mut is_on, "");
    *value = is_on.then(|| value.unwrap_or(usual));
    value.iter_mut().for_each(|value| _ = number(ui, value, least..=N::from_f64(4096.0), suffix));
}

fn map_options(ui: &mut Ui, level: &Level, target: &mut ExportTarget) {
    let own = (None, format!("As the level has it ({})", level.physics.geometry));
    let geometries = [own].into_iter().chain(Geometry::ALL.iter().map(|&one| (Some(one), one.to_string())));
    property(ui, "Geometry", |ui| choice(ui, "Geometry", &mut target.geometry, geometries));
    property(ui, "In metres", |ui| optional(ui, &mut target.pixels_per_unit, level.tile().x, 0.01, " px each"));
    property(ui, "Limit polygons", |ui| optional(ui, &mut target.max_vertices, 8, 3, " corners"));
    property(ui, "Y points up", |ui| ui.checkbox(&mut target.y_up, ""));
    property(ui, "With the art layers", |ui| ui.checkbox(&mut target.art, ""));
}

impl Form for Export {
    fn title(&self) -> &str {
        "Export the collision map as RON, JSON or a Godot scene"
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn show(&mut self, ui: &mut Ui, state: &State, requests: &mut Requests) -> Flow {
        let path = self.field.show(ui);
        let level = state.document().level();
        let target = &mut self.target;
        let is_scene = path.as_deref().is_some_and(is_scene);
        if is_scene {
            hint(ui, "A Godot scene has merged convex shapes, in pixels with y down.");
        } else {
            map_options(ui, level, target);
        }
        property(ui, "Again on every save", |ui| ui.checkbox(&mut target.on_save, ""));
        let export = |path: std::path::PathBuf| {
            let options = if is_scene { ExportTarget::default() } else { target.clone() };
            let target = ExportTarget { path: path.clone(), on_save: target.on_save, ..options };
            let export = FileRequest::Export(self.document, target).into();
            let is_ours = level.exports.iter().any(|old| old.path == path);
            if is_ours { export } else { Request::Replacing(path, Box::new(export)) }
        };
        confirm_or_cancel(ui, "Export", path.map(|path| || export(path)), requests)
    }
}
