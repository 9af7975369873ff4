//! Making a level, and changing its size.

use std::path::PathBuf;

use egui::Ui;
use glam::{IVec2, UVec2};

use super::form::{Flow, Form, confirm_or_cancel, verdict};
use crate::app::state::{FileRequest, Request, Requests, State, UNTITLED, new_level};
use crate::app::widgets::{Icon, IconButton, focus_and_select, hint, pair, property};
use crate::format::file_name;
use crate::geometry::CellRect;
use crate::level::Level;
use crate::level::{InvalidLevel, check_area};
use crate::limits;

const SIDE: std::ops::RangeInclusive<i32> = 1..=1 << 16;

fn size_fits(size: IVec2, tile: UVec2) -> Result<(), InvalidLevel> {
    check_area(glam::I64Vec2::ZERO, size.as_i64vec2())?;
    let longer_side = (size.as_dvec2() * tile.as_dvec2()).max_element();
    Ok(limits::within("The longer side in pixels", longer_side, limits::COORDINATE)?)
}

pub struct NewLevel {
    name: String,
    size: IVec2,
    tile: UVec2,
    game_file: Option<PathBuf>,
    inherits: bool,
    takes_focus: bool,
}

impl NewLevel {
    /// With the tile size and the game file of the level that is open.
    pub fn like(level: &Level) -> Self {
        let game_file = level.game_file().filter(|path| path.exists());
        Self {
            name: UNTITLED.to_owned(),
            size: IVec2::new(40, 23),
            tile: level.tile_size,
            game_file,
            inherits: true,
            takes_focus: true,
        }
    }
}

impl Form for NewLevel {
    fn title(&self) -> &str {
        "New level"
    }

    fn show(&mut self, ui: &mut Ui, _: &State, requests: &mut Requests) -> Flow {
        let mut name = property(ui, "Name", |ui| egui::TextEdit::singleline(&mut self.name).show(ui));
        if !ui.is_sizing_pass() && std::mem::take(&mut self.takes_focus) {
            focus_and_select(ui, &mut name, 0);
        }
        pair(ui, "Size", self.size.as_mut(), SIDE, " tiles");
        pair(ui, "Tile size", self.tile.as_mut(), 1..=*limits::TILE_SIZE.end() as u32, " px");
        if let Some(path) = &self.game_file {
            ui.checkbox(
                &mut self.inherits,
                format!("Share tilesets, entity kinds and physics with {}", file_name(path)),
            );
        }
        let create = || {
            let level = Box::new(new_level(&self.name, self.tile, self.size));
            FileRequest::Create { level, game_file: self.game_file.clone().filter(|_| self.inherits) }.into()
        };
        let outcome = verdict(ui, size_fits(self.size, self.tile)).map(|()| create);
        confirm_or_cancel(ui, "Create", outcome, requests)
    }
}

pub struct Resize {
    old: CellRect,
    size: IVec2,
    /// The side that stays where it is on each axis: 0 the first, 1 the middle, 2 the last.
    anchor: IVec2,
}

impl Resize {
    pub fn new(level: &Level) -> Self {
        Self { old: level.bounds, size: level.bounds.size(), anchor: IVec2::ZERO }
    }
}

impl Form for Resize {
    fn title(&self) -> &str {
        "Resize the level"
    }

    fn show(&mut self, ui: &mut Ui, state: &State, requests: &mut Requests) -> Flow {
        const ANCHORS: [[(Icon, &str); 3]; 3] = [
            [(Icon::ArrowUpLeft, "Top left"), (Icon::ArrowUp, "Top"), (Icon::ArrowUpRight, "Top right")],
            [(Icon::ArrowLeft, "Left"), (Icon::Dot, "Middle"), (Icon::ArrowRight, "Right")],
            [(Icon::ArrowDownLeft, "Bottom left"), (Icon::ArrowDown, "Bottom"), (Icon::ArrowDownRight, "Bottom right")],
        ];
        pair(ui, "Size", self.size.as_mut(), SIDE, " tiles");
        for (y, row) in (0..).zip(ANCHORS) {
            property(ui, if y == 0 { "Keep the level at" } else { "" }, |ui| {
                for (x, (icon, label)) in (0..).zip(row) {
                    if IconButton::new(icon, label).lit(self.anchor == IVec2::new(x, y)).show_with_tooltip(ui).clicked()
                    {
                        self.anchor = IVec2::new(x, y);
                    }
                }
            });
        }
        if self.size.cmplt(self.old.size()).any() {
            hint(ui, "Cells left outside are dropped. Objects stay where they are.");
        }
        let resize = || {
            let corner = self.old.min - (self.size - self.old.size()) * self.anchor / 2;
            Request::ResizeLevel(CellRect::new(corner, self.size))
        };
        let outcome = verdict(ui, size_fits(self.size, state.document().level().tile_size)).map(|()| resize);
        confirm_or_cancel(ui, "Resize", outcome, requests)
    }
}
