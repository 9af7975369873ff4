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

/// What the user is being shown.
pub(super) struct Sight {
    pub has_inset: bool,
    /// Whether that is an inset or a replay.
    pub is_examining: bool,
    pub is_comparing: bool,
    /// The bodies to keep in view, the subject first.
    pub ghosts: Vec<Rect>,
}

#[derive(Default)]
pub struct Camera {
    pub view: View,
    /// The view as it was last fitted. Until the user moves it, it fits again whenever the canvas changes size.
    fitted: Option<View>,
    /// What to show next. It waits for the canvas, whose size a new tab does not know.
    destination: Option<Rect>,
    restored: Option<(DVec2, f64)>,
    excursion: Option<Excursion>,
    /// Where the ghosts last were. Until they move, the view is the user's.
    ghosts: Vec<Rect>,
    /// Whether the last frame was examining something. When that ends, the view comes back.
    was_examining: bool,
    was_comparing: bool,
    may_zoom_to_player: bool,
    /// Whether the view still shows what it was sent to. While it does, a replay plays in a still picture.
    is_framing: bool,
}

impl Camera {
    /// Screen points that the inset takes from the canvas.
    pub const INSET_WIDTH: f32 = 380.0;

    pub fn fit_again(&mut self) {
        self.fitted = None;
    }

    /// The middle and the zoom of the view that the user chose. `None` while it only fits the level.
    pub fn chosen(&self) -> Option<(DVec2, f64)> {
        let view = self.view_before_excursion();
        self.restored.or(self.fitted.filter(|&fitted| fitted != view).map(|_| (view.centre, view.zoom)))
    }

    /// Goes back to such a view, once there is a canvas.
    pub fn restore(&mut self, centre: DVec2, zoom: f64) {
        self.restored = Some((centre, zoom)).filter(|_| centre.is_finite() && zoom.is_finite());
    }

    /// Shows this and a tile around it, beside the inset.
    pub fn go_to(&mut self, area: Rect) {
        self.destination = Some(area);
        self.is_framing = true;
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
    pub(super) fn update(&mut self, screen: egui::Rect, editor: &Editor, play: &Play, sight: &Sight) {
        self.place(screen, editor.level().pixel_bounds());
        let was_examining = std::mem::replace(&mut self.was_examining, sight.is_examining);
        let was_comparing = std::mem::replace(&mut self.was_comparing, sight.is_comparing);
        let is_following = sight.is_comparing && play.session.is_playing();
        let is_over = !sight.is_examining && !is_following && (was_examining || (was_comparing && !sight.is_comparing));
        let have_moved = std::mem::replace(&mut self.ghosts, sight.ghosts.clone()) != sight.ghosts;
        let bounds = play.session.scene().terrain.bounds();
        if let Some(area) = self.destination.take() {
            self.visit(area, editor.level().tile());
        } else if is_over {
            self.end_excursion();
        } else if have_moved {
            self.keep_in_view(sight, bounds);
        }
        if play.session.is_playing() && sight.ghosts.is_empty() {
            self.follow_hero(play, bounds);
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
        if let Some((centre, zoom)) = self.restored.take() {
            self.view.zoom_at(screen.center(), zoom / self.view.zoom);
            self.view.centre = centre;
            // The level may since have been cut down.
            self.fitted.take_if(|_| !self.view.visible().touches(&level));
        }
    }

    fn room_beside_inset(&self) -> egui::Rect {
        let screen = self.view.screen;
        screen.with_max_x((screen.max.x - Self::INSET_WIDTH).max(screen.center().x))
    }

    /// Pans and zooms out as little as shows the ghosts. It leaves those that are too far off for that, or have left
    /// the level.
    fn keep_in_view(&mut self, sight: &Sight, level: Rect) {
        let Some(&subject) = sight.ghosts.first() else { return };
        let room = if sight.has_inset { self.room_beside_inset() } else { self.view.screen };
        let room = room.shrink2(room.size() * 0.1);
        let seen = Rect::between(self.view.to_world(room.min), self.view.to_world(room.max));
        let zoom_for = |area: Rect| View::showing(area, room).zoom.min(self.view.zoom);
        let least_zoom = (SMALLEST_PLAYER / subject.size().max_element()).min(self.view.zoom);
        let fits = |all: &Rect| zoom_for(*all) >= least_zoom;
        let wanted = sight.ghosts.iter().filter(|ghost| ghost.touches(&level));
        let area = wanted.fold(subject, |all, ghost| Some(all.union(ghost)).filter(fits).unwrap_or(all));
        if seen.contains(area.min()) && seen.contains(area.max()) {
            return;
        }
        let zoom = zoom_for(area);
        let half = seen.size() / 2.0 * self.view.zoom / zoom;
        let centre = seen.centre().max(area.max() - half).min(area.min() + half);
        let from = self.view_before_excursion();
        self.view =
            View { centre: View { centre, zoom, screen: room }.to_world(self.view.screen.center()), zoom, ..self.view };
        self.excursion = Some(Excursion { from, to: self.view });
    }

    fn visit(&mut self, area: Rect, tile: DVec2) {
        let from = self.view_before_excursion();
        let screen = self.view.screen;
        let mut beside_inset = View { screen: self.room_beside_inset(), ..self.view };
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
            self.is_framing = false;
        }
        self.is_framing &= play.session.shown().is_some() && self.view.visible().contains(at);
        if !self.is_framing {
            self.view.follow(at + hero.hull.size() / 2.0, bounds);
        }
    }
}
