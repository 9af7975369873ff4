//! The levels that come with the editor.

use std::path::{Path, PathBuf};

use crate::format;

pub struct Sample {
    pub title: &'static str,
    pub text: &'static str,
    /// For a room of a world: the name and text of each of that world's files, its own first.
    pub files: &'static [(&'static str, &'static str)],
}

/// Its place among the samples.
pub const TOUR: usize = 0;

const HOLLOW: &[(&str, &str)] = &[
    ("glade.ron", include_str!("../../maps/hollow/glade.ron")),
    ("gorge.ron", include_str!("../../maps/hollow/gorge.ron")),
    ("keep.ron", include_str!("../../maps/hollow/keep.ron")),
    ("hollow.world", include_str!("../../maps/hollow/hollow.world")),
];

pub const SAMPLES: &[Sample] = &[
    Sample { title: "Open the tour of faults", text: include_str!("../../maps/tour.ron"), files: &[] },
    Sample { title: "Open the meadow", text: include_str!("../../maps/meadow.ron"), files: &[] },
    Sample { title: "Open the ridge", text: include_str!("../../maps/ridge.ron"), files: &[] },
    Sample { title: "Open the hollow, a world of three rooms", text: HOLLOW[0].1, files: HOLLOW },
];

impl Sample {
    /// Rooms find each other by their files, so a world is written out to be opened. Returns the sample's own file.
    /// One that is already there is the user's, and stays.
    pub fn unpack(&self, data: &Path) -> anyhow::Result<PathBuf> {
        let folder = data.join("samples");
        std::fs::create_dir_all(&folder).map_err(|cause| anyhow::anyhow!("{}: {cause}", folder.display()))?;
        for (name, text) in self.files.iter().filter(|(name, _)| !folder.join(name).exists()) {
            format::write_atomically(&folder.join(name), text.as_bytes())?;
        }
        Ok(folder.join(self.files.first().map_or("", |(name, _)| name)))
    }
}
