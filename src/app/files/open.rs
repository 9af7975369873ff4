//! Opening levels, samples and dropped files.

use std::path::{Path, PathBuf};

use super::FileState;
use crate::app::dialogs::{AddTileset, AskPath, LevelPicker};
use crate::app::document::Document;
use crate::app::pictures::Pictures;
use crate::app::{App, debug};
use crate::cli::flags::LevelFlags;
use crate::format::{self, Entry, OpenOptions, Opened, file_name};
use crate::level::edit::{Editor, layers};
use crate::level::{Content, Grid};

/// A level that comes with the editor.
pub struct Sample {
    pub title: &'static str,
    pub text: &'static str,
}

/// The first is the tour.
pub const SAMPLES: &[Sample] = &[
    Sample { title: "Open the tour of faults", text: include_str!("../../../maps/tour.ron") },
    Sample { title: "Open the meadow", text: include_str!("../../../maps/meadow.ron") },
    Sample { title: "Open the ridge", text: include_str!("../../../maps/ridge.ron") },
];

const IMAGES: &[&str] = &["png", "jpg", "jpeg", "gif", "bmp"];

/// A level that has been read and baked, ready to become a tab.
pub(super) struct Loaded {
    pub editor: Editor,
    pub file: FileState,
    pictures: Pictures,
    pub notices: Vec<String>,
}

impl Loaded {
    pub fn new(opened: Opened, path: Option<&Path>) -> Self {
        let mut level = opened.level;
        if opened.imported {
            layers::ensure(&mut level, "Painted collision", Content::Collision(Grid::default()));
        }
        let file = FileState {
            path: path.filter(|_| !opened.imported).map(Path::to_owned),
            as_read: level.link.is_some().then(|| level.clone()),
            dropped: opened.dropped,
            read: opened.files,
            ..FileState::default()
        };
        file.path.iter().chain(&level.shared).for_each(|path| file.seen.note(path));
        let (pictures, notices) =
            (Pictures::loaded_for(&level), opened.guess.into_iter().chain(opened.warnings).collect());
        Self { editor: Editor::new(level), file, pictures, notices }
    }

    pub fn into_document(self) -> Document {
        let mut document = Document::new(self.editor);
        (document.file, document.pictures, document.notices) = (self.file, self.pictures, self.notices);
        document
    }
}

impl App {
    pub(in crate::app) fn ask_to_open(&mut self) {
        let start = self.folder().join("");
        self.show_dialog(AskPath::new("Open a level", start, &format::EXTENSIONS, |app, path| app.open(&path)));
    }

    pub fn open(&mut self, path: &Path) {
        self.open_with(path, LevelFlags::default());
    }

    /// Opens a file, or asks which level of a project or folder to open.
    pub fn open_with(&mut self, path: &Path, flags: LevelFlags) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let is_open = |own: &PathBuf| format::same_file(own, &path);
        if let Some(index) = self.documents.iter().position(|open| open.file.path.as_ref().is_some_and(is_open)) {
            return self.switch_to(index);
        }
        let name = file_name(&path);
        let list = move || flags.entries(&path).map(|entries| (entries, flags));
        self.jobs.start(format!("Opening {name}"), list, move |app, listed| match listed {
            Ok((mut entries, flags)) if entries.len() == 1 => app.open_entry(entries.remove(0), flags),
            Ok((entries, flags)) => app.show_dialog(LevelPicker::new(&name, entries, flags)),
            Err(error) => app.fail(format!("Could not open {name}"), format!("{error:#}")),
        });
    }

    pub(in crate::app) fn open_entry(&mut self, entry: Entry, flags: LevelFlags) {
        let (path, name) = (entry.path.clone(), file_name(&entry.path));
        let load = move || -> anyhow::Result<Loaded> {
            let options = flags.options();
            let mut opened =
                format::open(&entry.path, &OpenOptions { level: entry.level.or(options.level), ..options })?;
            flags.apply(&mut opened.level)?;
            Ok(Loaded::new(opened, Some(&entry.path)))
        };
        self.jobs.start(format!("Opening {name}"), load, move |app, loaded| match loaded {
            Ok(loaded) => {
                let mut document = loaded.into_document();
                if document.file.path.is_none() && document.level().link.is_some() && document.level().preset.is_none()
                {
                    document.debugger.ask_preset();
                }
                document.debugger.play_scenario(&path);
                app.preferences.remember(&path);
                app.add(document);
            }
            Err(error) => app.fail(format!("Could not open {name}"), format!("{error:#}")),
        });
    }

    pub(in crate::app) fn open_sample(&mut self, index: usize) {
        match format::from_str(SAMPLES[index].text, Path::new("sample.ron")) {
            Ok(mut opened) => {
                opened.files.clear();
                let mut document = Loaded::new(opened, None).into_document();
                if index == 0 {
                    document.debugger.autoplay();
                }
                self.add(document);
            }
            Err(error) => self.fail("Could not open the sample", error.to_string()),
        }
    }

    /// An image becomes a tileset, a recording goes on the timeline, and anything else is taken for a level.
    pub fn open_dropped(&mut self, path: &Path) {
        let (path, name) = (path.to_owned(), file_name(path));
        if IMAGES.contains(&format::extension(&path).as_str()) {
            return self.offer_tileset(path);
        }
        let look = move || (debug::is_replay(&path), path);
        self.jobs.start(format!("Opening {name}"), look, |app, (is_replay, path)| {
            if is_replay { app.document_mut().debugger.open_replay(&path) } else { app.open(&path) }
        });
    }

    pub(in crate::app) fn ask_for_tileset(&mut self) {
        self.show_dialog(AskPath::new("Add a tileset image", self.folder().join(""), IMAGES, Self::offer_tileset));
    }

    fn offer_tileset(&mut self, path: PathBuf) {
        let label = format!("Reading {}", file_name(&path));
        self.jobs.start(
            label,
            move || (crate::draw::image_size(&path), path),
            |app, (size, path)| match size {
                Ok(size) => app.show_dialog(AddTileset::new(path, size, app.document().level().tile_size)),
                Err(error) => app.fail(format!("Could not read {}", file_name(&path)), error),
            },
        );
    }

    pub(in crate::app) fn ask_for_replay(&mut self) {
        let open = |app: &mut Self, path: PathBuf| app.document_mut().debugger.open_replay(&path);
        let kinds = &["csv", "jsonl", "json"];
        self.show_dialog(AskPath::new("Open a recording or a run", self.folder().join(""), kinds, open));
    }
}
