//! The list of findings, grouped and ranked, and the user's own engine.

use egui::{CollapsingHeader, Key, ProgressBar, RichText, ScrollArea, TextEdit, Ui};

use super::Debugger;
use super::parts::{kind_icon, row, spread, warning};
use crate::app::theme::{ROW, colours};
use crate::app::widgets::{Icon, hint, icon_button, with_icon};
use crate::draw::findings::{Group, Mark};
use crate::draw::wording;
use crate::geometry::cell_at;
use crate::plural::counted;

impl Debugger {
    pub(super) fn findings_title(&self) -> String {
        match self.checker.checked() {
            Some(checked) => format!("Findings  {}", checked.findings.count()),
            None if self.is_checking() => format!("Findings  {:.0}%", (100.0 * self.checker.fraction()).floor()),
            None => "Findings".into(),
        }
    }

    pub(super) fn findings_tab(&mut self, ui: &mut Ui) {
        let Some(checked) = self.checker.checked().cloned() else {
            ui.add_space(6.0);
            return match self.checker.error() {
                _ if self.asking_preset => (),
                Some(error) if !self.checker.is_busy() => {
                    _ = ScrollArea::vertical().show(ui, |ui| warning(ui, &format!("Not checked: {error}")));
                }
                _ => drop(
                    ui.add(
                        ProgressBar::new(self.checker.fraction() as f32)
                            .desired_width(260.0)
                            .text("Checking the whole level"),
                    ),
                ),
            };
        };
        // One group is open at a time, so the row at any index is quick to find however many there are.
        let groups = &checked.findings.groups;
        let open = groups.iter().position(|group| Some((group.marks[0].kind, group.marks[0].cause)) == self.open_group);
        let (heads, opened) = open.map_or((groups.len(), 0), |open| (open + 1, groups[open].marks.len()));
        let listed = groups.len() + opened;
        let footer = 1 + checked.notes.len();
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW,
            listed + footer + self.level.accepted.len(),
            |ui, rows| {
                for index in rows {
                    ui.push_id(index, |ui| match index {
                        _ if index < heads => self.group_row(ui, &groups[index], Some(index) == open),
                        _ if index < heads + opened => self.finding_row(ui, groups[heads - 1].marks[index - heads]),
                        _ if index < listed => self.group_row(ui, &groups[index - opened], false),
                        _ if index == listed => self.summary_row(ui, &checked.findings),
                        _ if index < listed + footer => {
                            plain_row(ui, |ui| warning(ui, &checked.notes[index - listed - 1]))
                        }
                        _ => self.accepted_row(ui, index - listed - footer),
                    });
                }
            },
        );
    }

    fn group_row(&mut self, ui: &mut Ui, group: &Group, is_open: bool) {
        let Mark { kind, cause, .. } = group.marks[0];
        let response = row(ui, group.title, false, |ui| {
            ui.weak(if is_open { Icon::ChevronDown } else { Icon::ChevronRight }.unicode().to_string());
            kind_icon(ui, kind);
            ui.add(egui::Label::new(RichText::new(group.title).strong()));
            spread(ui, RichText::new(wording::reason(kind, cause)).weak(), |ui| {
                drop(ui.weak(counted(group.marks.len(), "place")))
            });
        });
        if response.clicked() {
            self.open_group = (!is_open).then_some((kind, cause));
            if !is_open {
                self.select(ui.ctx(), group.marks[0]);
            }
        }
    }

    fn finding_row(&mut self, ui: &mut Ui, mark: Mark) {
        let tile = self.level.tile();
        let cell = cell_at(mark.centre(1e3), tile);
        let tiles =
            ((mark.area.nearest_to(mark.face.b) - mark.area.nearest_to(mark.face.a)) / tile).length().round() as usize;
        let length = if tiles > 0 { format!(", {} long", counted(tiles, "tile")) } else { String::new() };
        let name = format!("At tile ({}, {}) of a {}{length}", cell.x, cell.y, wording::surface(mark.face.normal));
        let selected = self.selected.as_ref().is_some_and(|selected| selected.mark.is_like(&mark));
        let response = row(ui, &name, selected, |ui| {
            ui.add_space(42.0);
            spread(ui, &name, |_| ());
        });
        if response.clicked() {
            self.select(ui.ctx(), mark);
        }
    }

    fn summary_row(&self, ui: &mut Ui, findings: &crate::draw::Findings) {
        plain_row(ui, |ui| {
            if findings.groups.is_empty() {
                ui.colored_label(colours(ui.ctx()).good, with_icon(Icon::CircleCheck, "No findings"));
            }
            let with = self
                .checker
                .engine()
                .map_or_else(|| self.level.player_physics().to_string(), |command| format!("`{command}`"));
            let again = if self.checker.is_busy() { " Checking again…" } else { "" };
            let text = format!(
                "{} of surface checked with {with}; {} left out as outside or walled off.{again}",
                counted(findings.checked, "stretch"),
                findings.left_out
            );
            spread(ui, RichText::new(text).small().weak(), |_| ());
        });
    }

    fn accepted_row(&mut self, ui: &mut Ui, index: usize) {
        let accepted = self.level.accepted[index].clone();
        let cell = cell_at(accepted.area.centre(), self.level.tile());
        let text = format!("Accepted {} near tile ({}, {}): {}", accepted.kind, cell.x, cell.y, accepted.reason);
        plain_row(ui, |ui| {
            spread(ui, RichText::new(with_icon(Icon::Check, &text)).weak(), |ui| {
                if icon_button(ui, Icon::X, "Stop accepting it").clicked() {
                    let mut level = self.level.clone();
                    level.accepted.remove(index);
                    self.edit("Stop accepting a finding".into(), level);
                }
            });
        });
    }

    pub(super) fn engine_field(&mut self, ui: &mut Ui) {
        CollapsingHeader::new("Your own engine").show(ui, |ui| {
            hint(ui, "A command that plays the check's runs in your game's physics. It is never saved in a level.");
            let field = TextEdit::singleline(&mut self.engine_text)
                .hint_text("node matter.mjs")
                .code_editor()
                .lock_focus(false)
                .desired_width(f32::INFINITY);
            let entered = ui.add(field).accessible_name("Engine command").lost_focus()
                && ui.input(|input| input.key_pressed(Key::Enter));
            ui.horizontal(|ui| {
                let command = self.engine_text.trim();
                if (ui.add_enabled(!command.is_empty(), egui::Button::new("Check with it")).clicked() || entered)
                    && !command.is_empty()
                {
                    self.checker.use_engine(Some(command.into()));
                    (self.tab, self.selected) = (super::Tab::Findings, None);
                }
                if self.checker.engine().is_some() && ui.button("Stop using it").clicked() {
                    self.checker.use_engine(None);
                    self.selected = None;
                }
            });
        });
    }
}

fn plain_row(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.set_height(ROW);
        ui.add_space(4.0);
        contents(ui);
    });
}
