//! The recorded input under several presets at once: ghosts, a table of faults, and plots.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Grid, PopupCloseBehavior, RichText, ScrollArea, Sense, Ui, vec2};
use egui_plot::{Line, Plot, VLine};
use glam::DVec2;

use super::Debugger;
use super::parts::kind_icon;
use super::session::{Session, deadline};
use crate::app::paint::colour32;
use crate::app::theme::colours;
use crate::app::widgets::{Icon, hint, with_icon};
use crate::draw::motion::Figure;
use crate::draw::{Scene, palette, sprites, wording};
use crate::referee::Kind;
use crate::sim::preset::Preset;
use crate::sim::{Comparison, Ghost, Role};

const KINDS: [Kind; 5] = [Kind::Snag, Kind::StickyWall, Kind::Hop, Kind::Tunnel, Kind::Embedded];
const AT_FIRST: [&str; 3] = ["phaser-layer", "box2d-tiles", "swept"];
/// Steps that the plots show, around the one on the canvas.
const PLOTTED: usize = 600;

/// Screen points that a ghost's tag takes.
const TAG: DVec2 = DVec2::new(124.0, 18.0);

pub struct Compare {
    presets: Vec<&'static Preset>,
    /// With the session's rewrites and the sprite that it is of.
    comparison: Option<((u64, usize), Comparison)>,
}

impl Default for Compare {
    fn default() -> Self {
        Self { presets: Preset::all().filter(|preset| AT_FIRST.contains(&preset.id)).collect(), comparison: None }
    }
}

impl Compare {
    /// Follows the session. Returns whether there is more to do.
    pub fn advance(&mut self, session: &Session) -> bool {
        let (scene, key) = (session.scene(), (session.rewrites, session.subject));
        self.comparison.take_if(|(known, _)| *known != key);
        let Some(&placed) = scene.sprites.get(session.subject) else { return false };
        let (_, comparison) = self.comparison.get_or_insert_with(|| {
            let under = |preset: &&Preset| {
                let mut physics = scene.physics;
                preset.apply(&mut physics);
                (preset.title.to_owned(), physics)
            };
            let own = ("This level".to_owned(), placed.physics(&scene.physics));
            (
                key,
                Comparison::new(
                    &scene.terrain,
                    placed,
                    [own].into_iter().chain(self.presets.iter().map(under)).collect(),
                ),
            )
        });
        !comparison.catch_up(session.recording.inputs(), deadline())
    }

    fn ghosts(&self) -> &[Ghost] {
        self.comparison.as_ref().map_or(&[], |(_, comparison)| &comparison.ghosts)
    }

    pub fn draw(&self, scene: &mut Scene, frame: usize, blend: f64) {
        let mut tags: Vec<DVec2> = Vec::new();
        for (index, ghost) in self.ghosts().iter().enumerate().skip(1) {
            let (figure, colour) = (
                Figure { role: Role::Player, hull: ghost.physics.form().hull(), track: ghost.track() },
                palette::of_ghost(index),
            );
            figure.trail(scene, frame, 1.5, colour.faded(0.8));
            let body =
                sprites::outline(&figure.hull.rotated(figure.frame(frame).angle.into()), figure.position(frame, blend));
            scene.fill(body.clone(), colour.faded(0.35));
            scene.outline(body, 1.5, colour);
            if let Some(step) = ghost.parts_at {
                let at = figure.bounds(step).centre();
                let room = TAG / scene.zoom;
                let mut top = at - DVec2::Y * (figure.hull.size().y / 2.0 + room.y);
                while tags.iter().any(|tag| (tag - top).abs().cmplt(room).all()) {
                    top.y -= room.y / 2.0;
                }
                tags.push(top);
                scene.line([at, top], 1.0, colour);
                scene.tag(top, [0.0, 0.5], format!("diverges at step {step}"), colour);
            }
        }
    }

    fn choose(&mut self, ui: &mut Ui) {
        let menu = MenuButton::new(with_icon(Icon::Plus, "Presets"))
            .config(MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside));
        menu.ui(ui, |ui| {
            for preset in Preset::all() {
                let mut on = self.presets.contains(&preset);
                if ui.checkbox(&mut on, preset.title).on_hover_text(preset.summary).changed() {
                    self.presets.retain(|other| *other != preset);
                    self.presets.extend(on.then_some(preset));
                    self.comparison = None;
                }
            }
        });
    }

    /// Returns a parting step that was clicked.
    fn table(&mut self, ui: &mut Ui) -> Option<usize> {
        let mut clicked = None;
        Grid::new("faults per preset").min_col_width(18.0).min_row_height(20.0).spacing(vec2(8.0, 0.0)).show(
            ui,
            |ui| {
                self.choose(ui);
                ui.weak("Diverges");
                for kind in KINDS {
                    ui.scope(|ui| kind_icon(ui, kind)).response.on_hover_text(wording::title(kind));
                }
                ui.end_row();
                for (index, ghost) in self.ghosts().iter().enumerate() {
                    ui.horizontal(|ui| {
                        let (dot, _) = ui.allocate_exact_size(vec2(10.0, 10.0), Sense::hover());
                        ui.painter().rect_filled(dot, 2.0, colour32(palette::of_ghost(index)));
                        ui.label(&ghost.name).on_hover_text(ghost.physics.to_string());
                        let notes = ghost.notes().join("\n");
                        if !notes.is_empty() {
                            let sign = RichText::new(Icon::TriangleAlert.unicode()).color(colours(ui.ctx()).warning);
                            ui.label(sign).accessible_name(&notes).on_hover_text(notes);
                        }
                    });
                    match ghost.parts_at {
                        Some(step) => clicked = clicked.or(ui.link(format!("step {step}")).clicked().then_some(step)),
                        None => drop(ui.weak(if index == 0 { "" } else { "never" })),
                    }
                    for kind in KINDS {
                        let groups = ghost.track().faults.iter().filter(|group| group.kind == kind);
                        let count = groups.map(|group| group.occurrences.len()).sum::<usize>();
                        ui.label(if count == 0 {
                            RichText::new("0").weak()
                        } else {
                            RichText::new(count.to_string()).strong()
                        });
                    }
                    ui.end_row();
                }
            },
        );

        clicked
    }

    /// Returns a step that was clicked.
    fn plot(&self, ui: &mut Ui, title: &str, frame: usize, value: fn(&Ghost, usize) -> f64) -> Option<usize> {
        let length = self.ghosts().first().map_or(0, |ghost| ghost.penetration.len());
        let end = length.min((frame + PLOTTED / 2).max(PLOTTED));
        let steps = end.saturating_sub(PLOTTED)..end;
        hint(ui, title);
        let accent = colours(ui.ctx()).accent;
        let plot = Plot::new(title).allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
        let plot = plot.include_y(0.0).show_grid(false).min_size(vec2(40.0, 30.0)).height(ui.available_height());
        let shown = plot.show(ui, |plot| {
            for (index, ghost) in self.ghosts().iter().enumerate() {
                let points: Vec<_> = steps.clone().map(|step| [step as f64, value(ghost, step)]).collect();
                plot.line(Line::new(&ghost.name, points).color(colour32(palette::of_ghost(index))));
            }
            plot.vline(VLine::new("", frame.saturating_sub(1) as f64).color(accent));
            plot.pointer_coordinate().filter(|_| plot.response().clicked()).map(|point| point.x.round() as usize)
        });
        shown.inner
    }
}

impl Debugger {
    /// Of the latest comparison, the level's own settings first.
    pub fn ghosts(&self) -> &[Ghost] {
        self.compare.ghosts()
    }

    pub(super) fn compare_tab(&mut self, ui: &mut Ui) {
        if self.session.length() == 0 || self.session.scene().sprites.is_empty() {
            hint(ui, "Play the level, and the same keys are played under other presets as coloured ghosts.");
            return self.compare.choose(ui);
        }
        let (frame, height, mut clicked) = (self.session.frame(), ui.available_height(), None);
        ui.horizontal_top(|ui| {
            ui.set_height(height);
            ui.vertical(|ui| {
                ui.set_width(372.0_f32.min(ui.available_width()));
                clicked = ScrollArea::vertical().show(ui, |ui| self.compare.table(ui)).inner;
            });
            if ui.available_width() > 200.0 {
                ui.columns_const(|[left, right]| {
                    let speed = self.compare.plot(left, "Speed, px/s", frame, |ghost, step| {
                        ghost.track().frames[step + 1].velocity.length()
                    });
                    let depth =
                        self.compare.plot(right, "Penetration, px", frame, |ghost, step| ghost.penetration[step]);
                    clicked = clicked.or(speed).or(depth);
                });
            }
        });
        if let Some(step) = clicked {
            self.go_to_step(self.session.subject, step);
        }
    }
}
