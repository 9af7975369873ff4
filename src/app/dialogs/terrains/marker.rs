//! The ways to mark tiles with the mouse, and the marks as they are drawn over the sheet.

use std::cell::RefCell;

use egui::{Align2, Button, Color32, Event, FontId, Painter, PointerButton, Pos2, Shape, Stroke, StrokeKind, Ui, vec2};
use glam::{DVec2, IVec2};

use crate::app::paint::colour32;
use crate::app::panels::{BlockButton, Layout, Shown};
use crate::app::pictures::paint_block;
use crate::app::state::{Document, Requests};
use crate::app::theme::colours;
use crate::app::widgets::{hint, number, property, rounded, section};
use crate::draw::Images;
use crate::geometry::CellRect;
use crate::level::edit::marking::{self, Role, Sheet};
use crate::level::edit::{Region, Stamp, TerrainId};
use crate::level::terrain_set::{AROUND, SIDES};
use crate::level::{Block, Template, TerrainSet, Tileset};

const LABEL: &str = "Mark tiles";
/// A variant is mostly a plain tile with something on it, which looks best now and then.
const VARIANT_WEIGHT: f64 = 0.25;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Mode {
    #[default]
    Box,
    InnerCorner,
    Paint,
    Slopes,
    Block,
    Variants,
    Template(Template),
}

const MODES: [(Mode, &str, &str); 8] = [
    (Mode::Box, "Box", "Drag over one piece of ground, such as a 3 × 3 or a ledge. Blank tiles in it are skipped."),
    (Mode::InnerCorner, "Inner corner", "Click the corner of a tile where the ground has a notch."),
    (Mode::Paint, "Paint", "Paint each edge and corner at which the ground goes on into the next tile."),
    (
        Mode::Slopes,
        "Slopes",
        "Drag over slopes and the tiles under them. Their shapes are read from what is transparent.",
    ),
    (Mode::Block, "Block", "Choose a block on the right, and click its tile."),
    (
        Mode::Variants,
        "Variants",
        "Click a marked tile, then others that may stand in for it. Weights are on the right.",
    ),
    (Mode::Template(Template::Sides16), "16", "Click the top-left tile of a 16-tile template."),
    (Mode::Template(Template::Blob47), "47", "Click the top-left tile of a 47-tile template."),
];

/// A button that is down on the sheet.
#[derive(Clone, Copy)]
struct Drag {
    clears: bool,
    /// In thirds of a tile.
    from: IVec2,
    last: IVec2,
}

#[derive(Default)]
pub struct Marker {
    mode: Mode,
    drag: Option<Drag>,
    block: Option<Block>,
    is_under: bool,
    /// The tile whose variants and weight are being set.
    model: Option<u32>,
    images: RefCell<Images>,
}

struct Pixels<'a> {
    layout: &'a Layout,
    tileset: &'a Tileset,
    images: &'a RefCell<Images>,
}

impl Sheet for Pixels<'_> {
    fn id_at(&self, place: IVec2) -> Option<u32> {
        self.layout.id_at(place)
    }

    /// A tile whose image is missing counts as whole.
    fn is_opaque(&self, id: u32, share: DVec2) -> bool {
        let Some((image, region)) = self.tileset.image_of(id) else { return true };
        let bitmap = self.images.borrow_mut().get(image);
        bitmap.is_none_or(|bitmap| bitmap.pixel((region.min() + share * region.size()).as_uvec2())[3] >= 128)
    }
}

/// In thirds of a tile, and on the sheet.
fn third_at(shown: &Shown, point: Pos2) -> IVec2 {
    let at = (point - shown.place_of(IVec2::ZERO).min) / shown.cell * 3.0;
    IVec2::new(at.x as i32, at.y as i32).clamp(IVec2::ZERO, shown.layout.size * 3 - 1)
}

/// The bit of a mask for a third of a tile, or none for its middle.
fn bit_at(third: IVec2) -> u8 {
    AROUND.iter().position(|&way| way == third % 3 - 1).map_or(0, |bit| 1 << bit)
}

impl Marker {
    pub fn modes(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (mode, name, about) in MODES {
            let button = ui.add(Button::selectable(self.mode == mode, name)).accessible_name(format!("Mark: {name}"));
            if button.on_hover_text(about).clicked() {
                self.mode = mode;
            }
        }
    }

    pub fn hint(&self) -> &'static str {
        MODES.iter().find(|(mode, ..)| *mode == self.mode).map_or("", |(.., about)| about)
    }

    pub fn options(&mut self, ui: &mut Ui, document: &Document, terrain: TerrainId, requests: &mut Requests) {
        match (self.mode, self.model) {
            (Mode::Block, _) => {
                section(ui, "Block");
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
                    for block in Block::all().filter(|block| !matches!(block, Block::Empty | Block::Solid)) {
                        let stamp = &Stamp::single(crate::level::edit::Cell::Block(block));
                        let selected = self.block() == block;
                        if (BlockButton { stamp, label: block.label(), selected }).show(ui).clicked() {
                            self.block = Some(block);
                        }
                    }
                });
                let rests = self.block().rests_towards().is_some();
                ui.add_enabled(rests, egui::Checkbox::new(&mut self.is_under, "The ground that it rests on"));
            }
            (Mode::Variants, Some(id)) => {
                section(ui, &format!("Tile {id}"));
                let mut weight = document.level().tilesets[terrain.tileset].weight_of(id);
                if property(ui, "Weight", |ui| number(ui, &mut weight, Tileset::WEIGHTS, "")).changed() {
                    requests.edit("Weigh a tile", move |level| marking::set_weight(level, terrain.tileset, id, weight));
                }
                hint(
                    ui,
                    "A tile of weight 0.1 comes up a tenth as often as one of 1. One of 0 is only placed by hand.",
                );
            }
            _ => {}
        }
    }

    fn block(&self) -> Block {
        self.block.unwrap_or(Block::OneWay)
    }

    /// Takes the mouse, and draws the marks.
    pub fn mark(&mut self, shown: &Shown, document: &Document, terrain: TerrainId, requests: &mut Requests) {
        let tileset = &document.level().tilesets[terrain.tileset];
        let Some(set) = terrain.set_in(&document.level().tilesets) else { return };
        let response = &shown.response;
        let mut roles: Vec<(u32, Role)> = Vec::new();
        // Each event is taken in turn, so that a quick stroke keeps its curve and a click within one frame counts.
        for event in response.ctx.input(|input| input.events.clone()) {
            let (point, is_released) = match event {
                Event::PointerButton {
                    pos,
                    button: button @ (PointerButton::Primary | PointerButton::Secondary),
                    pressed,
                    ..
                } => {
                    let is_on_sheet = response.ctx.layer_id_at(pos) == Some(response.layer_id);
                    if pressed && is_on_sheet && response.interact_rect.contains(pos) {
                        let from = third_at(shown, pos);
                        self.drag = Some(Drag { clears: button == PointerButton::Secondary, from, last: from });
                    }
                    (pos, !pressed)
                }
                Event::PointerMoved(pos) => (pos, false),
                _ => continue,
            };
            let Some(drag) = self.drag else { continue };
            let last = third_at(shown, point);
            self.drag = (!is_released).then_some(Drag { last, ..drag });
            if self.mode == Mode::Paint {
                Region::line(drag.last, last).for_each(|third| paint(shown, set, terrain, drag, third, &mut roles));
            } else if is_released {
                let clicked = shown.layout.id_at(drag.from / 3);
                let is_marked = |id: &u32| marking::role_of(set, terrain.number, *id) != Role::Nothing;
                if self.mode == Mode::Variants && !drag.clears && clicked.as_ref().is_some_and(is_marked) {
                    self.model = clicked;
                    continue;
                }
                let given = self.roles(shown, tileset, set, terrain, Drag { last, ..drag }, point);
                if self.mode == Mode::Variants && !given.is_empty() && !drag.clears {
                    self.model = given.last().map(|(id, _)| *id);
                    for &(id, _) in given.iter().filter(|(id, _)| tileset.weight_of(*id) == 1.0 && !is_marked(id)) {
                        requests
                            .edit(LABEL, move |level| marking::set_weight(level, terrain.tileset, id, VARIANT_WEIGHT));
                    }
                }
                roles.extend(given);
            }
        }
        if !roles.is_empty() {
            requests.edit(LABEL, move |level| marking::assign(level, terrain, &roles));
        }
        self.draw(shown, tileset, set, terrain);
    }

    /// What a drag would make of its tiles if it ended at `point`.
    fn roles(
        &self,
        shown: &Shown,
        tileset: &Tileset,
        set: &TerrainSet,
        terrain: TerrainId,
        drag: Drag,
        point: Pos2,
    ) -> Vec<(u32, Role)> {
        let sheet = Pixels { layout: &shown.layout, tileset, images: &self.images };
        let at = drag.last / 3;
        let area = CellRect::spanning(drag.from / 3, at);
        let each = |role: Role| area.cells().filter_map(|at| Some((shown.layout.id_at(at)?, role))).collect();
        match self.mode {
            Mode::Paint => Vec::new(),
            _ if drag.clears => each(Role::Nothing),
            Mode::Box => marking::as_box(&sheet, area),
            Mode::Slopes => marking::as_slopes(&sheet, area),
            Mode::Template(template) => marking::as_template(&sheet, template, at).unwrap_or_default(),
            Mode::Block if self.is_under && self.block().rests_towards().is_some() => each(Role::Under(self.block())),
            Mode::Block => each(Role::Block(self.block())),
            Mode::Variants => {
                let role = self.model.map(|id| marking::role_of(set, terrain.number, id));
                role.filter(|role| *role != Role::Nothing).map_or_else(Vec::new, each)
            }
            Mode::InnerCorner => {
                let Some(id) = shown.layout.id_at(at) else { return Vec::new() };
                let from_middle = point - shown.place_of(at).center();
                let corner = IVec2::new(i32::from(from_middle.x > 0.0), i32::from(from_middle.y > 0.0)) * 2;
                // A tile may have several notches.
                let before = match marking::role_of(set, terrain.number, id) {
                    Role::Ground(mask) if mask & SIDES == SIDES => mask,
                    _ => u8::MAX,
                };
                vec![(id, Role::Ground(before & !bit_at(corner)))]
            }
        }
    }

    fn draw(&self, shown: &Shown, tileset: &Tileset, set: &TerrainSet, terrain: TerrainId) {
        let painter = &shown.painter;
        let colours = colours(painter.ctx());
        let pointer = shown.response.hover_pos().or(self.drag.and(painter.ctx().pointer_latest_pos()));
        let hovering = pointer.map(|at| third_at(shown, at)).map(|at| Drag { clears: false, from: at, last: at });
        // Before a press, only a click has a result to show.
        let is_click = !matches!(self.mode, Mode::Box | Mode::Slopes | Mode::Variants);
        let drag = self.drag.or(hovering.filter(|_| is_click));
        let coming = drag.zip(pointer).map(|(drag, point)| self.roles(shown, tileset, set, terrain, drag, point));
        let coming: std::collections::HashMap<u32, Role> = coming.into_iter().flatten().collect();
        // Where terrains meet inside a tile, its middle is no one's.
        let middle = (!set.blends()).then_some(IVec2::ZERO);
        for (id, place) in shown.tiles() {
            for (number, art) in (1..=u8::MAX).zip(&set.terrains) {
                let new = coming.get(&id).filter(|_| number == terrain.number);
                let role = new.copied().unwrap_or_else(|| marking::role_of(set, number, id));
                draw_role(
                    painter,
                    place,
                    role,
                    middle,
                    if new.is_some() { Color32::WHITE } else { colour32(art.colour) },
                );
            }
            let weight = tileset.weight_of(id);
            if weight != 1.0 && place.height() >= 20.0 {
                let text =
                    painter.layout_no_wrap(rounded(weight, 3).to_string(), FontId::proportional(10.0), Color32::WHITE);
                let plate = Align2::RIGHT_BOTTOM.anchor_size(place.max, text.size());
                painter.rect_filled(plate, 2.0, Color32::from_black_alpha(190));
                painter.galley(plate.min, text, Color32::WHITE);
            }
            if self.mode == Mode::Variants && self.model == Some(id) {
                painter.rect_stroke(place, 0.0, Stroke::new(2.5, colours.accent), StrokeKind::Outside);
            }
        }
        let Some(drag) = self.drag.or(hovering) else { return };
        let outlined = match self.mode {
            Mode::Paint => third(shown.place_of(drag.last / 3), drag.last % 3 - 1),
            Mode::Template(template) if !drag.clears => {
                shown.place(CellRect::new(drag.last / 3, template.size().as_ivec2()))
            }
            _ => shown.place(CellRect::spanning(drag.from / 3, drag.last / 3)),
        };
        let colour = if drag.clears { colours.error } else { colours.accent };
        painter.rect_stroke(outlined, 0.0, Stroke::new(1.5, colour), StrokeKind::Outside);
    }
}

/// Marks or clears one third of a tile, after whatever `roles` has already done to it. Clearing the middle clears all.
fn paint(shown: &Shown, set: &TerrainSet, terrain: TerrainId, drag: Drag, third: IVec2, roles: &mut Vec<(u32, Role)>) {
    let Some(id) = shown.layout.id_at(third / 3) else { return };
    let latest = roles.iter().rfind(|(other, _)| *other == id).map(|(_, role)| *role);
    let old = latest.unwrap_or_else(|| marking::role_of(set, terrain.number, id));
    let bit = bit_at(third);
    // Such a set has no lone tiles.
    if !drag.clears && bit & set.matching.mask() == 0 && set.blends() {
        return;
    }
    let new = match (old, drag.clears) {
        (Role::Ground(mask), true) if bit != 0 => Role::Ground(mask & !bit),
        (_, true) => Role::Nothing,
        (Role::Ground(mask), false) => Role::Ground(mask | bit),
        (_, false) => Role::Ground(bit),
    };
    roles.extend((new != old).then_some((id, new)));
}

fn third(tile: egui::Rect, way: IVec2) -> egui::Rect {
    let size = tile.size() / 3.0;
    egui::Rect::from_center_size(tile.center() + vec2(way.x as f32, way.y as f32) * size, size)
}

/// Marks are dots with a dark rim, which read on any art and leave most of it in sight.
fn draw_role(painter: &Painter, tile: egui::Rect, role: Role, middle: Option<IVec2>, colour: Color32) {
    let rim = Stroke::new(1.0, Color32::from_black_alpha(200));
    let dot = |way| third(tile, way).shrink2(tile.size() * 0.06);
    match role {
        Role::Nothing => {}
        Role::Ground(mask) => {
            for way in (0..8).filter(|bit| mask >> bit & 1 == 1).map(|bit| AROUND[bit]).chain(middle) {
                painter.rect(dot(way), 1.0, colour.gamma_multiply(0.85), rim, StrokeKind::Middle);
            }
        }
        Role::Block(block) if block.fills_cell() => {
            let badge = tile.shrink2(tile.size() * 0.2);
            painter.rect(badge, 2.0, Color32::from_black_alpha(200), Stroke::new(1.5, colour), StrokeKind::Outside);
            paint_block(painter, block, badge);
        }
        Role::Block(block) | Role::Under(block) => {
            let is_under = role == Role::Under(block);
            let room = tile.shrink2(tile.size() * if is_under { 0.28 } else { 0.04 });
            let corner = |at: DVec2| room.lerp_inside([at.x as f32, at.y as f32]);
            let outline: Vec<_> = block.outline(DVec2::ONE).map(corner).collect();
            if is_under {
                painter.rect_stroke(tile.shrink(1.0), 0.0, Stroke::new(1.5, colour), StrokeKind::Inside);
            }
            painter.add(Shape::convex_polygon(outline, colour.gamma_multiply(0.3), Stroke::new(1.5, colour)));
        }
    }
}
