//! One open level: a tab.

use std::sync::Arc;

use glam::{DVec2, IVec2, UVec2};

use super::canvas::Previews;
use super::debug::Debugger;
use super::files::FileState;
use super::panels::PanelState;
use super::pictures::Pictures;
use super::tools::{Pointer, Tools};
use super::view::View;
use crate::level::edit::{Editor, objects};
use crate::level::{Content, Grid, Layer, Level, Object, Tileset};

pub(super) const UNTITLED: &str = "Untitled";

/// Names a document for as long as it is open, whichever tab it is in.
pub type DocumentId = u64;

pub struct Document {
    pub id: DocumentId,
    pub editor: Editor,
    pub tools: Tools,
    pub debugger: Debugger,
    pub view: View,
    pub file: FileState,
    /// What was guessed, or went wrong, on opening it. It is shown above the canvas until dismissed.
    pub notices: Vec<String>,
    pub(super) pictures: Pictures,
    pub(super) previews: Previews,
    pub(super) panels: PanelState,
    /// The view as it was last fitted. Until the user moves it, it fits again whenever the canvas changes size.
    pub(super) fitted: Option<View>,
    /// While it is over the canvas.
    pub(super) pointer: Option<Pointer>,
}

impl Document {
    pub fn new(editor: Editor) -> Self {
        Self {
            id: fastrand::u64(..),
            tools: Tools::new(editor.level()),
            debugger: Debugger::new(editor.level(), editor.terrain()),
            editor,
            view: View::default(),
            file: FileState::default(),
            notices: Vec::new(),
            pictures: Pictures::default(),
            previews: Previews::default(),
            panels: PanelState::default(),
            fitted: None,
            pointer: None,
        }
    }

    pub fn level(&self) -> &Level {
        self.editor.level()
    }

    pub fn is_unsaved(&self) -> bool {
        self.file.saved != Some(self.editor.state())
    }

    pub fn title(&self) -> String {
        let file = self.file.path.as_ref().and_then(|path| path.file_name());
        file.map_or_else(|| self.level().name.clone(), |name| name.to_string_lossy().into_owned())
    }
}

/// The bundled tileset, scaled to tiles of any size.
pub(super) fn starter_tileset(tile_size: UVec2) -> Tileset {
    let tileset = crate::draw::starter_tileset();
    Tileset { fit_to_grid: tileset.tile_size != tile_size, ..tileset }
}

/// An empty level that is ready to paint terrain in and play.
pub fn new_level(name: &str, tile_size: UVec2, size: IVec2) -> Level {
    let mut level = Level::new(name, tile_size, size);
    level.tilesets = vec![Arc::new(starter_tileset(tile_size))];
    level.layers = vec![
        Layer::new(1, "Background", Content::Tiles(Grid::default())),
        Layer::new(2, "Collision", Content::Collision(Grid::default())),
        Layer::new(3, "Terrain", Content::Tiles(Grid::default())),
        Layer::new(4, "Objects", Content::Objects(Vec::new())),
    ];
    let [player, ..] = objects::new_sprites(&level);
    let cell = IVec2::new(2.min(size.x - 1), size.y / 2).as_dvec2();
    let position = (cell + DVec2::new(0.5, 1.0)) * level.tile() - player.size * DVec2::new(0.5, 1.0);
    objects::add(&mut level, 4, Object { position, ..player });
    level.guessed_start = true;
    level
}
