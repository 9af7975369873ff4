//! What the debugger draws over the level, and how it moves the view.

use egui::{CursorIcon, Painter, Pos2, Role, Sense, Ui, WidgetInfo, vec2};
use glam::DVec2;

use super::{Debugger, Tab, inset};
use crate::app::paint::in_view;
use crate::app::view::View;
use crate::draw::findings::Mark;
use crate::draw::motion::{self, Figure};
use crate::draw::{Findings, Overlay, Scene, marks, palette, sprites, wording};
use crate::geometry::Rect;
use crate::referee::Fault;
use crate::sim::Jumps;

/// Sprites that get trails, arrows, contacts and markers. Any more are only drawn.
const MOST_DETAILED: usize = 48;
/// Screen points: a player smaller than the first is brought up to the second when play starts.
const PLAYABLE_SIZES: (f64, f64) = (9.0, 28.0);
/// Screen points within which the pointer is on a marker.
const REACH: f32 = 7.0;
/// Screen points to a tile when going to a fault.
const CLOSE_TILE: f64 = 56.0;

impl Debugger {
    /// The overlays and the moving bodies.
    pub fn paint(&mut self, painter: &Painter, view: &View) {
        in_view(painter, view, |scene| {
            self.surface.draw(scene, &self.terrain, self.session.physics().geometry, self.overlays);
            self.marked_findings().into_iter().for_each(|findings| findings.draw(scene, self.tab == Tab::Findings));
            self.selected.iter().for_each(|selected| selected.mark.draw_selected(scene));
            self.draw_play(scene);
        });
    }

    fn marked_findings(&self) -> Option<&Findings> {
        self.findings().filter(|_| self.overlays.has(Overlay::Findings))
    }

    fn draw_play(&mut self, scene: &mut Scene) {
        let (figures, frame, overlays) = (self.session.figures(), self.session.frame(), self.overlays);
        let detailed = detailed(&figures, frame, scene.area);
        for &(_, figure) in detailed.iter().filter(|_| overlays.has(Overlay::Trails)) {
            let earlier = self.session.recording.previous_trails().iter().find(|trail| trail.id == figure.track.id);
            if let Some(trail) = earlier.filter(|_| self.session.shown().is_none()) {
                figure.old_trail(scene, trail, frame);
            }
            figure.trail(scene, frame, 3.0, palette::INK.faded(0.3));
            figure.trail(scene, frame, 1.5, sprites::colour(figure.role).faded(0.8));
        }
        for &(_, figure) in detailed.iter().filter(|_| overlays.has(Overlay::Tunneling)) {
            figure.tunnel(scene, &self.terrain, frame);
        }
        if self.is_comparing() {
            self.compare.draw(scene, frame, self.session.blend());
        }
        let (sheet, blend) = (sprites::Sheet::new(&mut self.images), self.session.blend());
        // Fetched in a loop of their own, in which the waits for thousands of tracks' memory overlap.
        let positions: Vec<_> = figures.iter().map(|figure| figure.position(frame, blend)).collect();
        for (figure, position) in figures.iter().zip(positions) {
            if scene.shows(figure.hull.bounds(position)) {
                figure.body(scene, &sheet, frame, blend);
            }
        }
        for (_, figure) in detailed.iter().filter(|_| overlays.has(Overlay::Velocity)) {
            figure.velocity(scene, frame, blend);
        }
        let others: Vec<_> = detailed.iter().map(|&(_, figure)| figure).collect();
        for &(sprite, _) in detailed.iter().filter(|_| overlays.has(Overlay::Penetration)) {
            let moment = frame.checked_sub(1).and_then(|step| self.session.moment(sprite, step, &others));
            let Some(moment) = moment.filter(|moment| scene.shows(moment.bounds())) else { continue };
            // Every resting body is pushed up at every step, which is worth seeing only from close by.
            let close = moment.hull.size().min_element() * scene.zoom > 96.0;
            if close || moment.fault.is_some() || moment.other.is_some() {
                crate::draw::inset::penetration(scene, &moment);
            }
            if close {
                crate::draw::inset::depths(scene, &moment);
            }
        }
        for (_, fault) in marked(&detailed, scene.area, scene.zoom) {
            marks::pin(scene, fault.kind, fault.at, fault.normal);
        }
    }

    /// The toggles, the legend, the inset, and whatever else on the canvas can be clicked.
    pub fn canvas_controls(&mut self, ui: &mut Ui, view: &mut View) {
        self.move_view(view);
        if let Some(pointer) = ui.ctx().pointer_latest_pos().filter(|&at| view.screen.contains(at)) {
            self.clickable_fault(ui, view, pointer).or_else(|| self.clickable_finding(ui, view, pointer));
        }
        self.toggles(ui.ctx(), view.screen);
        self.inset(ui.ctx(), view);
    }

    /// Back to where the user was before being shown a fault, unless they have since moved the view themselves.
    pub(super) fn end_excursion(&mut self, view: &mut View) {
        if let Some([before, _]) = self.excursion.take().filter(|[_, reached]| reached == view) {
            *view = before;
        }
    }

    fn move_view(&mut self, view: &mut View) {
        let examining = self.session.inspected.is_some() || self.session.shown().is_some();
        let was_examining = std::mem::replace(&mut self.was_examining, examining);
        if let Some(area) = self.go_to.take() {
            let room = view.screen.with_max_x((view.screen.max.x - inset::WIDTH).max(view.screen.center().x));
            let before = self.excursion.filter(|[_, reached]| reached == view).map_or(*view, |[before, _]| before);
            let mut beside_inset = View { screen: room, ..*view };
            beside_inset.focus(area, view.zoom.max(CLOSE_TILE / self.level.tile().max_element()));
            *view = View { centre: beside_inset.to_world(view.screen.center()), zoom: beside_inset.zoom, ..*view };
            self.excursion = Some([before, *view]);
        } else if was_examining && !examining {
            self.end_excursion(view);
        }
        let (figures, frame) = (self.session.figures(), self.session.frame());
        let hero = self.session.hero().and_then(|hero| figures.get(hero)).filter(|_| self.session.is_playing());
        // A still player leaves the view alone, so that it can be panned to watch something else.
        let Some(hero) = hero.filter(|hero| hero.bounds(frame) != hero.bounds(frame.saturating_sub(1))) else { return };
        let (size, at) = (hero.hull.size().max_element(), hero.position(frame, self.session.blend()));
        if std::mem::take(&mut self.zoom_to_player) && size * view.zoom < PLAYABLE_SIZES.0 {
            (view.centre, view.zoom) = (at, PLAYABLE_SIZES.1 / size);
        }
        if self.session.shown().is_none() || !view.visible().contains(at) {
            view.follow(at + hero.hull.size() / 2.0, self.terrain.bounds());
        }
    }

    /// `None` if no fault's marker is under the pointer.
    fn clickable_fault(&mut self, ui: &mut Ui, view: &View, pointer: Pos2) -> Option<()> {
        let figures = self.session.figures();
        let marked = marked(&detailed(&figures, self.session.frame(), view.visible()), view.visible(), view.zoom);
        let head = |fault: &Fault| view.to_screen(marks::head(fault.at, fault.normal, view.zoom));
        let (sprite, fault) = marked.into_iter().find(|(_, fault)| head(fault).distance(pointer) < REACH)?;
        let text = format!("{}: {}", wording::title(fault.kind), wording::reason(fault.kind, fault.cause));
        if marker_button(ui, head(&fault), &text) {
            self.go_to_step(sprite, fault.step);
        }
        Some(())
    }

    /// Only while findings are being looked at: otherwise their many markers would get in the brush's way.
    fn clickable_finding(&mut self, ui: &mut Ui, view: &View, pointer: Pos2) -> Option<()> {
        let marks = self.marked_findings().filter(|_| self.tab == Tab::Findings)?.marked(view.visible(), view.zoom);
        let centre = |mark: &Mark| view.to_screen(mark.centre(view.zoom));
        let mark = marks.into_iter().find(|mark| centre(mark).distance(pointer) < REACH)?;
        let text =
            format!("{} found by the check: {}", wording::title(mark.kind), wording::reason(mark.kind, mark.cause));
        if marker_button(ui, centre(&mark), &text) {
            self.select(ui.ctx(), mark);
        }
        Some(())
    }

    /// The true arcs of the jumps from the ground under `hover`, and where they can land.
    pub fn paint_jump(&mut self, painter: &Painter, view: &View, hover: DVec2) {
        let physics = self.level.player_physics();
        let Some(start) = Jumps::footing(&self.terrain, &physics, hover) else { return };
        self.jumps.take_if(|jumps| jumps.start != start);
        let jumps = self.jumps.get_or_insert_with(|| Jumps::from(&self.terrain, &physics, start));
        in_view(painter, view, |scene| motion::jumps(scene, jumps));
    }

    pub fn minimap_marks(&self, painter: &Painter, view: &View) {
        in_view(painter, view, |scene| {
            let (figures, frame) = (self.session.figures(), self.session.frame());
            self.marked_findings().into_iter().for_each(|findings| findings.draw_dots(scene));
            for (_, fault) in marked(&detailed(&figures, frame, scene.area), scene.area, scene.zoom) {
                marks::marker(scene, fault.kind, fault.at, 3.0, 1.0);
            }
        });
    }

    /// What the overlays show at a point.
    pub fn describe(&self, world: DVec2, view: &View) -> Option<String> {
        let near = Rect::new(world, DVec2::ZERO).grown((5.0 / view.zoom).min(self.terrain.tile().min_element() / 4.0));
        let seams = self.terrain.seams_in(near, self.session.physics().geometry);
        seams
            .first()
            .filter(|_| self.overlays.has(Overlay::Seams))
            .map(|seam| format!("Seam at {}, {}", seam.at.x, seam.at.y))
    }
}

/// Makes a marker that is already drawn clickable.
fn marker_button(ui: &mut Ui, centre: Pos2, text: &str) -> bool {
    let rect = egui::Rect::from_center_size(centre, vec2(2.0 * REACH, 2.0 * REACH));
    let response = ui.interact(rect, ui.scope_id().with("marker"), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, text));
    response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(format!("{text}\nClick to see why")).clicked()
}

/// The sprites that get more than a body: all of a few, or of many those in view.
fn detailed<'a>(figures: &'a [Figure<'a>], frame: usize, area: Rect) -> Vec<(usize, &'a Figure<'a>)> {
    let wanted = |(_, figure): &(usize, &Figure)| figures.len() <= MOST_DETAILED || area.touches(&figure.bounds(frame));
    figures.iter().enumerate().filter(wanted).take(MOST_DETAILED).collect()
}

fn marked(figures: &[(usize, &Figure)], area: Rect, zoom: f64) -> Vec<(usize, Fault)> {
    let of_figure = |&(sprite, figure): &(usize, &Figure)| {
        figure.marked_faults(area, zoom).into_iter().map(move |fault| (sprite, fault))
    };
    figures.iter().flat_map(of_figure).collect()
}
