//! The bottom panel: the timeline over a choice of lists.

use egui::{RichText, ScrollArea, Ui};

use super::parts::{kind_heading, row, spread, warning};
use super::{Command, Debugger};
use crate::app::theme::ROW;
use crate::app::widgets::{hint, with_icon};
use crate::draw::motion::fault_groups;
use crate::draw::wording;
use crate::plural::counted;
use crate::sim::FaultGroup;

/// Rows in the list of faults.
const MOST_ROWS: usize = 200;
/// Up to this many are laid out even when scrolled away, so that the keyboard can reach them.
const FEW_ROWS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Faults,
    Findings,
    Compare,
}

impl Debugger {
    pub fn bottom_panel(&mut self, ui: &mut Ui) {
        self.transport(ui);
        ui.horizontal(|ui| {
            let faults = fault_groups(&self.session.figures()).count();
            ui.selectable_value(&mut self.tab, Tab::Faults, format!("Faults in play  {faults}"));
            let findings = self.findings_title();
            ui.selectable_value(&mut self.tab, Tab::Findings, findings);
            if ui.selectable_label(self.is_comparing(), "Compare").clicked() && !self.is_comparing() {
                self.back_to_live();
                self.tab = Tab::Compare;
            }
            ui.separator();
            if self.session.shown().is_some() {
                return self.replay_bar(ui);
            }
            let verdict = RichText::new(self.session.physics().to_string()).small().weak();
            spread(ui, "", |ui| {
                let command = Command::UseSwept;
                if !self.is_all_swept() {
                    let button = ui.button(with_icon(command.icon(), command.label()));
                    let button = button.on_hover_text("Gives the level and every test sprite the exact solver");
                    // It takes the place of "Back to live play", so a double click there must not reach it.
                    if button.clicked() && !button.double_clicked() {
                        self.run(command);
                    }
                }
                ui.add(egui::Label::new(verdict).truncate());
            });
        });
        match self.tab {
            Tab::Findings => self.findings_tab(ui),
            Tab::Compare if self.is_comparing() => self.compare_tab(ui),
            Tab::Faults | Tab::Compare => {
                _ = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.faults(ui));
            }
        }
    }

    fn faults(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let figures = self.session.figures();

        let mut groups: Vec<(usize, &FaultGroup)> = fault_groups(&figures).take(MOST_ROWS).collect();
        groups.sort_by_key(|&(sprite, group)| (group.kind, group.cause, sprite));
        let mut chosen = None;
        for &(sprite, group) in &groups {
            let place = egui::Rect::from_min_size(ui.cursor().min, egui::vec2(ui.available_width(), ROW));
            if groups.len() > FEW_ROWS && !ui.is_rect_visible(place) {
                ui.allocate_space(place.size());
                continue;
            }
            let inspected = self.session.inspected.filter(|_| self.session.subject == sprite);
            let covers = |step: usize| {
                figures[sprite]
                    .track
                    .faults_at(step)
                    .any(|found| (found.fault.kind, found.fault.cause) == (group.kind, group.cause))
            };
            let (selected, who) = (inspected.is_some_and(covers), self.name_of(sprite));
            let name =
                format!("{} of the {who}: {}", wording::title(group.kind), wording::reason(group.kind, group.cause));
            let response = ui.push_id((sprite, group.kind, group.cause), |ui| {
                row(ui, &name, selected, |ui| {
                    kind_heading(ui, group.kind, group.cause);
                    spread(ui, format!("{who}: {}", wording::reason(group.kind, group.cause)), |ui| {
                        drop(ui.weak(counted(group.occurrences.len(), "time")))
                    });
                })
            });
            if response.inner.on_hover_text("Click to go there, and again for the next time").clicked() {
                let after = inspected
                    .filter(|_| selected)
                    .map_or(0, |step| group.occurrences.partition_point(|found| found.fault.step <= step));
                chosen = Some((sprite, group.occurrences[after % group.occurrences.len()].fault.step));
            }
        }
        if groups.is_empty() {
            ui.add_space(6.0);
            hint(
                ui,
                match (figures.len(), self.session.length()) {
                    (0, _) => "Place a player or another test sprite to play this level.".into(),
                    (_, 0) => "Press Enter to play. Arrows or A and D move, and Space jumps.".into(),
                    (_, steps) => format!("No faults in {}.", counted(steps, "step")),
                },
            );
        }
        let notes = self.session.shown().map_or_else(|| self.session.recording.notes(), |shown| shown.notes.clone());
        notes.iter().for_each(|note| warning(ui, note));
        if let Some((sprite, step)) = chosen {
            self.go_to_step(sprite, step);
        }
    }

    /// A sprite's own name if it has one, or else its role.
    pub(super) fn name_of(&self, sprite: usize) -> String {
        let Some(placed) = self.session.scene().sprites.get(sprite).filter(|_| self.session.shown().is_none()) else {
            return "body".into();
        };
        let named = self.level.objects().find(|(.., object)| object.id == placed.id).filter(|it| !it.2.name.is_empty());
        named.map_or(placed.sprite.role.name().into(), |(.., object)| object.name.clone())
    }
}
