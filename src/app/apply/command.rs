//! What each command does.

use egui::ViewportCommand;

use super::{edit, files, play};
use crate::app::command::Command;
use crate::app::samples::SAMPLES;
use crate::app::state::{BottomTab, Dialog, Document, FileRequest, Saving, SideTab, State};
use crate::format::{self, OpenOptions, file_name};
use crate::level::edit::{Span, layers};
use crate::level::tools::{Tool, Tools, select};
use crate::level::{Content, ExportTarget, Grid, LayerId, Level, World};

const ZOOM_STEP: f64 = std::f64::consts::SQRT_2;

pub fn run(state: &mut State, command: Command) {
    if !state.is_enabled(command) {
        return;
    }
    let document = state.document_mut();
    let id = document.id;
    let layer = document.tools.layer();
    let Document { editor, tools, .. } = document;
    match command {
        Command::New => state.ask(Dialog::NewLevel),
        Command::Open => files::ask_to_open(state),
        Command::Sample(index) if SAMPLES[index].files.is_empty() => files::open_sample(state, index),
        Command::Sample(index) => open_sample_world(state, index),
        Command::Reload => files::reload(state, id),
        Command::Save => files::save(state, id, Saving::default()),
        Command::SaveAs => files::save_as(state, id, Saving::default()),
        Command::SaveIndependent => files::save_as(state, id, Saving { independent: true, ..Saving::default() }),
        Command::SaveTiled => files::ask_to_save_for_tiled(state, id),
        Command::Export if !editor.level().exports.is_empty() => files::export_again(state, id, |_| true),
        Command::Export | Command::ExportAs => state.ask(Dialog::Export),
        Command::ExportWorld => export_world(state),
        Command::Close => files::close(state, id),
        Command::Quit => state.ctx.send_viewport_cmd(ViewportCommand::Close),

        Command::Undo if !tools.is_idle() => tools.cancel(editor),
        Command::Undo => editor.undo(),
        Command::Redo => editor.redo(),
        Command::Cut => {
            copy(state);
            run(state, Command::Delete);
        }
        Command::Copy => copy(state),
        Command::Paste => paste(state),
        Command::Duplicate => {
            select::copy(tools, editor.level()).iter().for_each(|copied| select::paste(tools, editor, copied, None));
        }
        Command::Delete => select::delete(tools, editor),
        Command::SelectAll => select::select_all(tools, editor.level()),
        Command::SelectNothing => tools.cancel(editor),
        Command::Turn(turn) => select::turn(tools, editor, turn),

        Command::Use(Tool::Identify) => {
            tools.choose_tool(editor.level(), Tool::Identify);
            state.preferences.tab = SideTab::Solid;
            state.preferences.panels = true;
        }
        Command::Use(Tool::Route) => {
            tools.choose_tool(editor.level(), Tool::Route);
            document.bottom_tab = BottomTab::Reach;
        }
        Command::Use(tool) => tools.choose_tool(editor.level(), tool),
        Command::Terrain => edit::take_up_terrain(document),
        Command::MarkTerrains => {
            let level = editor.level();
            let picked = tools.picked_tile(level).map(|tile| tile.tileset());
            let in_hand = tools.ink(level).map(|ink| ink.tileset).or(picked);
            let index = in_hand.or(tools.terrain().map(|brush| brush.terrain.tileset));
            match index.or(level.tilesets.len().checked_sub(1)) {
                Some(index) => run(state, Command::MarkTileset(index)),
                None => files::ask_for_tileset(state),
            }
        }
        Command::MarkTileset(index) => {
            edit::ensure_terrain(document, index);
            state.ask(Dialog::Terrains(index));
        }
        Command::RedrawTerrain => edit::redraw_terrain(document),
        Command::AcrossLayers => tools.span = if tools.span == Span::Layer { Span::AllLayers } else { Span::Layer },
        Command::LargePalette => {
            tools.has_large_palette ^= true;
            state.preferences.panels = true;
        }
        Command::Random => tools.random ^= true,
        Command::Snap => tools.snap ^= true,
        Command::Larger => tools.size = (tools.size + 1).min(Tools::LARGEST_SIZE),
        Command::Smaller => tools.size = (tools.size - 1).max(1),

        Command::Resize => state.ask(Dialog::Resize),
        Command::AddTileset => files::ask_for_tileset(state),
        Command::Share => files::ask_for_game_file(state, id),
        Command::World => files::show_world(state),
        Command::AddArtLayer => edit::add_layer(document, "Art", Content::Tiles(Grid::default())),
        Command::AddCollisionLayer => edit::add_layer(document, "Collision", Content::Collision(Grid::default())),
        Command::AddObjectLayer => {
            edit::add_layer(document, "Objects", Content::Objects(Vec::new()));
            document.tools.choose_tool(document.editor.level(), Tool::Place);
        }
        Command::LayerAbove => tools.choose_layer(editor.level(), after(layer, bottom_up(editor.level()))),
        Command::LayerBelow => tools.choose_layer(editor.level(), after(layer, bottom_up(editor.level()).rev())),
        Command::RaiseLayer | Command::LowerLayer => {
            let side = if command == Command::RaiseLayer { layers::Side::Above } else { layers::Side::Below };
            editor.edit(command.label(), |level| layers::shift(level, layer, side));
        }
        Command::RenameLayer => document.renaming = Some(layer),
        Command::DuplicateLayer => {
            let copy = editor.edit(command.label(), |level| layers::duplicate(level, layer));
            tools.choose_layer(editor.level(), copy.unwrap_or(layer));
        }
        Command::DeleteLayer => _ = editor.edit(command.label(), |level| layers::remove(level, layer)),

        Command::Play => play::play_or_pause(document),
        Command::StepBack => play::step_back(&mut document.play.session),
        Command::StepForward => play::step_forward(&mut document.play.session),
        Command::Rewind => document.play.session.seek(0),
        Command::Restart => {
            document.play.back_to_live();
            document.play.session.restart();
        }
        Command::SlowMotion => document.play.session.slow ^= true,
        Command::NextFault => play::go_to_next_fault(state),
        Command::UseSwept => play::use_swept(document),
        Command::Compare => play::toggle_compare(document),
        Command::OpenReplay => files::ask_for_replay(state),
        Command::Toggle(overlay) => state.preferences.overlays.toggle(overlay),

        Command::Fit => document.camera.fit_again(),
        Command::ZoomIn => zoom(document, ZOOM_STEP),
        Command::ZoomOut => zoom(document, 1.0 / ZOOM_STEP),
        Command::Grid => state.preferences.grid ^= true,
        Command::Minimap => state.preferences.minimap ^= true,
        Command::Animation => state.preferences.animation ^= true,
        Command::Parallax => state.preferences.parallax ^= true,
        Command::Panels => state.preferences.panels ^= true,
        Command::LightTheme => {
            state.preferences.light ^= true;
            state.preferences.apply(&state.ctx);
        }
        Command::NextTab => state.switch_by(1),
        Command::PreviousTab => state.switch_by(-1),
        Command::Palette => state.ask(Dialog::Palette),
        Command::Shortcuts => state.ask(Dialog::Shortcuts),
    }
    if let Some(document) = state.find(id) {
        edit::end_undo_step(document);
        document.tools.forget_missing(document.editor.level());
    }
}

fn open_sample_world(state: &mut State, index: usize) {
    let data = state.recovery.data_folder().to_owned();
    state.jobs.start(
        "Unpacking the sample",
        move || SAMPLES[index].unpack(&data),
        |state, unpacked| match unpacked {
            Ok(path) => files::apply(state, FileRequest::Open(path, Box::default())),
            Err(error) => state.fail("Could not open the sample", error),
        },
    );
}

/// With its art, beside the world's file, and as its rooms stand in their tabs.
fn export_world(state: &mut State) {
    let Some(open) = &state.document().world else {
        return state.fail("Could not export the world", "This level is in no world. Press F3 to make one.");
    };
    let file = open.file.clone();
    let mut world = open.world.clone();
    world.home = world.joined_rooms().filter(|(_, room)| room.has_start()).map(|it| it.0).min().unwrap_or(world.home);
    let name = file_name(&file);
    let write = move |world: World| -> anyhow::Result<String> {
        // A room that could not be read, or that lacks a file, would be a hole in the game.
        for entry in format::list(&file)? {
            format::require_files(
                &format::open(&entry.path, &entry.options(OpenOptions::default()))?.missing,
                &entry.path,
            )?;
        }
        let target = ExportTarget { path: file.with_extension("collision.ron"), art: true, ..Default::default() };
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        Ok(format::export::write_world(&world, &name, &target)?.to_string())
    };
    state.jobs.start(
        format!("Exporting {name}"),
        move || write(world),
        move |state, written| match written {
            Ok(summary) => state.notify(summary),
            Err(error) => state.fail(format!("Could not export {name}"), error),
        },
    );
}

fn copy(state: &mut State) {
    let document = state.document();
    let Some(copied) = select::copy(&document.tools, document.level()) else { return };
    // The window is told of a paste only while the system's clipboard holds some text.
    state.ctx.copy_text(format!("Part of {}", document.title()));
    state.clipboard = Some(copied);
}

fn paste(state: &mut State) {
    let Some(copied) = state.clipboard.clone() else { return };
    let Document { editor, tools, pointer, .. } = state.document_mut();
    select::paste(tools, editor, &copied, pointer.map(|pointer| pointer.world));
}

fn bottom_up(level: &Level) -> impl DoubleEndedIterator<Item = LayerId> {
    let listed = level.placed_layers().into_iter().filter(|placed| placed.parents.iter().all(|it| it.rules.is_none()));
    listed.map(|placed| placed.layer.id)
}

/// The next in `order`, or the layer itself if it is the last.
fn after(layer: LayerId, order: impl Iterator<Item = LayerId>) -> LayerId {
    order.skip_while(|&id| id != layer).nth(1).unwrap_or(layer)
}

fn zoom(document: &mut Document, factor: f64) {
    let view = &mut document.camera.view;
    let anchor = document.pointer.map_or(view.screen.center(), |pointer| view.to_screen(pointer.world));
    view.zoom_at(anchor, factor);
}
