//! Where the user was in each open level, so that the next run can go back there.

use std::path::PathBuf;

use glam::{DVec2, UVec2};
use serde::{Deserialize, Serialize};

use super::document::{Document, DocumentId};
use crate::app::command::Command;
use crate::level::LayerId;

/// Which level it is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Source {
    /// Its own file, or another editor's if it has none.
    pub path: PathBuf,
    /// Which level of an LDtk project.
    pub level: Option<String>,
    /// The Tiled world that it was opened from.
    pub world: Option<PathBuf>,
}

impl Source {
    /// `None` for a level that is in no file.
    pub fn of(document: &Document) -> Option<Self> {
        let own = document.file.path.clone().map(|path| Self { path, ..Self::default() });
        own.or_else(|| {
            let link = document.level().link.as_ref()?;
            Some(Self { path: link.path.clone(), level: link.level.clone(), world: link.world.clone() })
        })
    }

    pub fn is_same_level(&self, other: &Self) -> bool {
        self.level == other.level && crate::format::same_file(&self.path, &other.path)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LeftOff {
    /// In this run.
    #[serde(skip)]
    pub document: DocumentId,
    pub source: Source,
    /// A grid or rows of text do not say theirs.
    pub tile_size: UVec2,
    /// Which physics its game was said to use, if no file of its own or of a project keeps that.
    pub preset: Option<String>,
    pub is_current: bool,
    /// The middle and the zoom, unless the view only fitted the level.
    pub view: Option<(DVec2, f64)>,
    pub layer: LayerId,
    /// Another editor may number its layers afresh.
    pub layer_name: String,
    /// As text, so that a tool which a later version lacks spoils nothing else.
    pub tool: String,
}

impl LeftOff {
    pub fn of(document: &Document) -> Option<Self> {
        let level = document.level();
        let layer = document.tools.layer();
        Some(Self {
            document: document.id,
            source: Source::of(document)?,
            preset: level
                .preset
                .clone()
                .filter(|_| document.file.path.is_none() && level.project.is_none() && level.stated().is_none()),
            tile_size: level.tile_size,
            is_current: false,
            view: document.camera.chosen(),
            layer,
            layer_name: level.layer(layer).map(|layer| layer.name.clone()).unwrap_or_default(),
            tool: format!("{:?}", document.tools.tool()),
        })
    }

    /// As far as the level still allows.
    pub fn restore(&self, document: &mut Document) {
        // That was asked when it was first opened.
        document.check.awaits_preset = false;
        let Document { editor, tools, camera, .. } = document;
        let level = editor.level();
        self.view.into_iter().for_each(|(centre, zoom)| camera.restore(centre, zoom));
        let layers = level.placed_layers().into_iter().map(|placed| placed.layer);
        let alike = layers.filter(|layer| layer.name == self.layer_name || layer.id == self.layer);
        if let Some(layer) = alike.max_by_key(|layer| (layer.name == self.layer_name, layer.id == self.layer)) {
            tools.choose_layer(level, layer.id);
        }
        let mut all =
            Command::all().filter_map(|command| if let Command::Use(tool) = command { Some(tool) } else { None });
        if let Some(tool) = all.find(|tool| format!("{tool:?}") == self.tool) {
            tools.choose_tool(level, tool);
        }
    }
}
