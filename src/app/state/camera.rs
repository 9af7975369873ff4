//! The view of one level, and the ways in which it moves by itself.

use glam::DVec2;

use super::play::Play;
use crate::app::view::View;
use crate::geometry::Rect;
use crate::level::edit::Editor;

/// Screen points kept clear, beyond the usual margin, for the overlay toggles above a fitted level.
const CONTROLS: f32 = 24.0;
/// Screen points. A player smaller than this is brought up to [`PLAYABLE_SIZE`] when play starts.
const SMALLEST_PLAYER: f64 = 9.0;
const PLAYABLE_SIZE: f64 = 28.0;
/// Screen points to a tile when going to a fault.
const CLOSE_TILE: f64 = 56.0;

/// A trip to a fault.
#[derive(Clone, Copy)]
struct Excursion {
    from: View,
    to: View,
}

#[derive(Default)]
pub struct Camera {
    pub view: View,
    /// The view as it was last fitted. Until the user moves it, it fits again whenever the canvas changes size.
    fitted: Option<View>,
    /// What to show next. It waits for the canvas, whose size a new tab does not know.
    destination: Option<Rect>,
    excursion: Option<Excursion>,
    /// Whether the last frame had the inset or a replay up. When both have gone, the view comes back.
    was_examining: bool,
    may_zoom_to_player: bool,
}

impl Camera {
    /// Screen points that the inset takes from the canvas.
    pub const INSET_WIDTH: f32 = 380.0;

    pub fn fit_again(&mut self) {
        self.fitted = None;
    }

    /// Shows this and a tile around it, beside the inset.
    pub fn go_to(&mut self, area: Rect) {
        self.destination = Some(area);
    }

    pub fn play_started(&mut self) {
        self.may_zoom_to_player = true;
    }

    /// Back to where the user was before being shown a fault, unless they have since moved the view themselves.
    pub fn end_excursion(&mut self) {
        self.view = self.view_before_excursion();
        self.excursion = None;
    }

    fn view_before_excursion(&self) -> View {
        self.excursion.filter(|excursion| excursion.to == self.view).map_or(self.view, |excursion| excursion.from)
    }

    /// Makes this frame's moves, on a canvas that is now at `screen`.
    pub fn update(&mut self, screen: egui::Rect, editor: &Editor, play: &Play) {
        self.place(screen, editor.level().pixel_bounds());
        let was_examining = std::mem::replace(&mut self.was_examining, play.is_examining());
        if let Some(area) = self.destination.take() {
            self.visit(area, editor.level().tile());
        } else if was_examining && !play.is_examining() {
            self.end_excursion();
        }
        if play.session.is_playing() {
            self.follow_hero(play, play.session.scene().terrain.bounds());
        }
    }

    fn place(&mut self, screen: egui::Rect, level: Rect) {
        let old = self.view;
        self.view.screen = screen;
        if self.fitted.is_none_or(|fitted| fitted == old && old.screen != screen) {
            self.view.screen.min.y += CONTROLS;
            self.view.fit(level);
            self.view.screen = screen;
            self.view.pan(egui::vec2(0.0, CONTROLS / 2.0));
            self.fitted = Some(self.view);
        } else if old.screen != screen {
            // Resizing a panel must not slide the level under the pointer.
            self.view.pan(old.screen.center() - screen.center());
        }
    }

    fn visit(&mut self, area: Rect, tile: DVec2) {
        let from = self.view_before_excursion();
        let screen = self.view.screen;
        let room = screen.with_max_x((screen.max.x - Self::INSET_WIDTH).max(screen.center().x));
        let mut beside_inset = View { screen: room, ..self.view };
        beside_inset.focus(area.grown(tile.max_element()), self.view.zoom.max(CLOSE_TILE / tile.max_element()));
        self.view = View { centre: beside_inset.to_world(screen.center()), zoom: beside_inset.zoom, screen };
        self.excursion = Some(Excursion { from, to: self.view });
    }

    fn follow_hero(&mut self, play: &Play, bounds: Rect) {
        let figures = play.figures();
        let Some(hero) = play.session.hero().and_then(|hero| figures.get(hero)) else { return };
        let frame = play.session.frame();
        // A still player leaves the view alone, so that it can be panned to watch something else.
        if hero.bounds(frame) == hero.bounds(frame.saturating_sub(1)) {
            return;
        }
        let size = hero.hull.size().max_element();
        let at = hero.position(frame, play.session.blend());
        if std::mem::take(&mut self.may_zoom_to_player) && size * self.view.zoom < SMALLEST_PLAYER {
            self.view.centre = at;
            self.view.zoom = PLAYABLE_SIZE / size;
        }
        if play.session.shown().is_none() || !self.view.visible().contains(at) {
            self.view.follow(at + hero.hull.size() / 2.0, bounds);
        }
    }
}
