//! What each command does.

use egui::{Theme, ViewportCommand};

use super::command::Command;
use super::files::Saving;
use super::tools::{Gesture, Tool, Tools};
use super::{App, dialogs};
use crate::level::edit::{Cell, Stamp, TerrainBrush, layers, tilesets};
use crate::level::{Block, Content, Grid};

const ZOOM_STEP: f64 = std::f64::consts::SQRT_2;

impl App {
    pub fn is_enabled(&self, command: Command) -> bool {
        let document = self.document();
        let (done, steps) = document.editor.position();
        match command {
            Command::Undo => done > 0,
            Command::Redo => done < steps,
            Command::Cut | Command::Copy | Command::Duplicate | Command::Delete => document.tools.has_selection(),
            Command::Paste => self.clipboard.is_some(),
            Command::SaveIndependent => document.level().link.is_some(),
            Command::Reload => document.file.path.is_some() || document.level().link.is_some(),
            Command::NextTab | Command::PreviousTab => self.documents.len() > 1,
            _ => true,
        }
    }

    /// Whether a command that switches something on and off has it on.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        let tools = &self.document().tools;
        match command {
            Command::Use(tool) => Some(tools.tool() == tool),
            Command::Random => Some(tools.random),
            Command::Snap => Some(tools.snap),
            Command::Grid => Some(self.preferences.grid),
            Command::Minimap => Some(self.preferences.minimap),
            Command::Panels => Some(self.preferences.panels),
            Command::LightTheme => Some(self.ctx.theme() == Theme::Light),
            Command::Debug(command) => self.document().debugger.is_on(command),
            _ => None,
        }
    }

    pub fn run(&mut self, command: Command) {
        if !self.is_enabled(command) {
            return;
        }
        let (id, tabs) = (self.document().id, self.documents.len());
        match command {
            Command::New => self.show_dialog(dialogs::NewLevel::like(self.document().level())),
            Command::Open => self.ask_to_open(),
            Command::Sample(index) => self.open_sample(index),
            Command::Reload => self.reload(id),
            Command::Save => self.save(id, Saving::default()),
            Command::SaveAs => self.save_as(id, Saving::default()),
            Command::SaveIndependent => self.save_as(id, Saving { independent: true, ..Saving::default() }),
            Command::SaveTiled => self.ask_to_save_for_tiled(id),
            Command::Export if !self.document().level().exports.is_empty() => self.export_again(id, |_| true),
            Command::Export | Command::ExportAs => self.show_dialog(dialogs::Export::new(self)),
            Command::Close => self.close(id),
            Command::Quit => self.ctx.send_viewport_cmd(ViewportCommand::Close),
            Command::Resize => self.show_dialog(dialogs::Resize::new(self.document().level())),
            Command::AddTileset => self.ask_for_tileset(),
            Command::Share => self.ask_for_game_file(id),
            Command::Grid => self.preferences.grid ^= true,
            Command::Minimap => self.preferences.minimap ^= true,
            Command::Panels => self.preferences.panels ^= true,
            Command::LightTheme => {
                self.preferences.light ^= true;
                self.preferences.apply(&self.ctx);
            }
            Command::NextTab => self.switch_to((self.active + 1) % tabs),
            Command::PreviousTab => self.switch_to((self.active + tabs - 1) % tabs),
            Command::Palette => self.show_dialog(dialogs::Palette::default()),
            Command::Shortcuts => self.show_dialog(dialogs::Shortcuts),
            Command::Cut | Command::Copy => self.copy(command == Command::Cut),
            Command::Terrain => self.take_up_terrain(),
            _ => self.run_in_document(command),
        }
        self.ctx.request_repaint();
    }

    fn copy(&mut self, cut: bool) {
        let document = &mut self.documents[self.active];
        let Some(copied) = document.tools.copy(document.editor.level()) else { return };
        self.clipboard = Some(copied);
        // The window is told of a paste only while the system's clipboard holds some text.
        self.ctx.copy_text(format!("Part of {}", document.title()));
        if cut {
            self.run(Command::Delete);
        }
    }

    /// The brush on solid collision with art that follows, adding what the level lacks for that.
    fn take_up_terrain(&mut self) {
        let document = self.document_mut();
        let (editor, tools) = (&mut document.editor, &mut document.tools);
        editor.edit("Set up terrain", |level| {
            layers::ensure(level, "Collision", Content::Collision(Grid::default()));
            layers::ensure(level, "Terrain", Content::Tiles(Grid::default()));
            if TerrainBrush::suggest(level).is_none() {
                tilesets::adopt(level, &super::document::starter_tileset(level.tile_size));
            }
        });
        tools.terrain = tools.terrain.or_else(|| TerrainBrush::suggest(editor.level()));
        tools.choose_layer_for(editor.level(), Cell::Block(Block::Solid));
        tools.choose_stamp(editor.level(), Stamp::single(Cell::Block(Block::Solid)));
    }

    fn run_in_document(&mut self, command: Command) {
        let document = &mut self.documents[self.active];
        let (editor, tools, view) = (&mut document.editor, &mut document.tools, &mut document.view);
        let layer = tools.layer();
        let anchor = document.pointer.map_or(view.screen.center(), |pointer| view.to_screen(pointer.world));
        match command {
            Command::SelectNothing => tools.cancel(editor),
            Command::Undo if *tools.gesture() != Gesture::Idle => tools.cancel(editor),
            Command::Undo => editor.undo(),
            Command::Redo => editor.redo(),
            Command::Paste | Command::Duplicate => {
                let (copied, at) = match command {
                    Command::Paste => (self.clipboard.clone(), document.pointer.map(|pointer| pointer.world)),
                    _ => (tools.copy(editor.level()), None),
                };
                copied.iter().for_each(|copied| tools.paste(editor, copied, at));
            }
            Command::Delete => tools.delete(editor),
            Command::SelectAll => tools.select_all(editor.level()),
            Command::Use(tool) => tools.choose_tool(editor.level(), tool),
            Command::Turn(turn) => tools.turn(editor, turn),
            Command::Random => tools.random ^= true,
            Command::Snap => tools.snap ^= true,
            Command::Larger => tools.size = (tools.size + 1).min(Tools::LARGEST_SIZE),
            Command::Smaller => tools.size = (tools.size - 1).max(1),
            Command::AddArtLayer | Command::AddCollisionLayer | Command::AddObjectLayer => {
                let (name, content) = match command {
                    Command::AddArtLayer => ("Art", Content::Tiles(Grid::default())),
                    Command::AddCollisionLayer => ("Collision", Content::Collision(Grid::default())),
                    _ => ("Objects", Content::Objects(Vec::new())),
                };
                let added = editor.edit("Add a layer", |level| layers::add(level, name, content, Some(layer)));
                tools.choose_layer(editor.level(), added);
                if command == Command::AddObjectLayer {
                    tools.choose_tool(editor.level(), Tool::Place);
                }
            }
            Command::LayerAbove | Command::LayerBelow => {
                let mut ids: Vec<_> = editor.level().placed_layers().iter().map(|placed| placed.layer.id).collect();
                if command == Command::LayerBelow {
                    ids.reverse();
                }
                let next = ids.into_iter().skip_while(|&id| id != layer).nth(1);
                tools.choose_layer(editor.level(), next.unwrap_or(layer));
            }
            Command::RaiseLayer | Command::LowerLayer => {
                editor.edit(command.label(), |level| layers::shift(level, layer, command == Command::RaiseLayer));
            }
            Command::RenameLayer => document.panels.rename(editor.level(), layer),
            Command::DuplicateLayer => {
                let copy = editor.edit(command.label(), |level| layers::duplicate(level, layer));
                tools.choose_layer(editor.level(), copy.unwrap_or(layer));
            }
            Command::DeleteLayer => _ = editor.edit(command.label(), |level| layers::remove(level, layer)),
            Command::Fit => document.fitted = None,
            Command::ZoomIn => view.zoom_at(anchor, ZOOM_STEP),
            Command::ZoomOut => view.zoom_at(anchor, 1.0 / ZOOM_STEP),
            Command::Debug(command) => document.debugger.run(command),
            _ => {}
        }
        if *document.tools.gesture() == Gesture::Idle {
            document.editor.finish();
        }
        document.tools.forget_missing(document.editor.level());
    }
}
