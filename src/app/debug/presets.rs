//! Presets: the list in the physics panel, and the question on first opening an import.

use egui::{ComboBox, Context, Id, Modal, RichText, ScrollArea, Ui};

use super::Debugger;
use super::parts::{row, spread};
use crate::app::dialogs;
use crate::app::widgets::{Icon, hint};
use crate::sim::preset::Preset;

impl Debugger {
    /// Asks which physics the game uses, unless the level already says.
    pub fn ask_preset(&mut self) {
        self.asking_preset = self.level.preset.is_none();
        self.tab = super::Tab::Findings;
    }

    fn use_preset(&mut self, preset: &Preset) {
        let mut level = self.level.clone();
        preset.apply(&mut level.physics);
        level.preset = Some(preset.id.into());
        self.edit(format!("Use {}", preset.title), level);
    }

    pub(super) fn preset_list(&mut self, ui: &mut Ui) {
        let current = Preset::of(&self.level.physics);
        let list =
            ComboBox::from_id_salt("Preset").selected_text(current.map_or("Custom", |preset| preset.title)).truncate();
        ui.name_inputs("Preset", |ui| {
            list.width(ui.available_width()).show_ui(ui, |ui| {
                for preset in Preset::all() {
                    if ui
                        .selectable_label(current == Some(preset), preset.title)
                        .on_hover_text(preset.summary)
                        .clicked()
                    {
                        self.use_preset(preset);
                    }
                }
            })
        });
        // Always a hint, so that the controls below stay where the pointer left them.
        let custom = "Your own mix of solver, geometry and settings. Choose a preset to match an engine's usual setup.";
        hint(ui, current.map_or(custom, |preset| preset.summary));
    }

    pub(super) fn preset_question(&mut self, ctx: &Context) {
        let modal = Modal::new(Id::unique("Which physics")).frame(dialogs::frame(ctx)).show(ctx, |ui| {
            ui.set_width(440.0);
            dialogs::heading(ui, "Which physics does your game use?");
            hint(ui, "Each engine has faults of its own. Choose yours, and you are shown only those that your game can have.");
            ui.add_space(6.0);
            let mut about = "You can change this at any time under Physics.";
            ScrollArea::vertical().max_height(ctx.content_rect().height() - 220.0).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for preset in Preset::all() {
                    let (engine, setup) = preset.title.split_once(": ").unwrap_or((preset.title, ""));
                    let choice = row(ui, preset.title, false, |ui| {
                        let name = ui.label(RichText::new(engine).strong());
                        ui.add_space((110.0 - name.rect.width()).max(0.0));
                        spread(ui, setup, |ui| drop(ui.weak(Icon::ChevronRight.unicode().to_string())));
                    });
                    if choice.hovered() || choice.has_focus() {
                        about = preset.summary;
                    }
                    if choice.clicked() {
                        self.use_preset(preset);
                        ui.close();
                    }
                }
            });
            ui.separator();
            ui.scope(|ui| {
                ui.set_height(32.0);
                hint(ui, about);
            });
            if ui.button("Not sure yet").clicked() {
                ui.close();
            }
        });
        self.asking_preset = !modal.should_close();
    }
}
