//! Paths are absolute in memory, and in a file relative to that file.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::level::{Content, Level, Tileset, for_each_layer};

/// In lower case; empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(super) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// A path's last part, for messages.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Whether both exist and are one file, however they are spelled.
pub fn same_file(a: &Path, b: &Path) -> bool {
    dunce::canonicalize(a).is_ok_and(|a| dunce::canonicalize(b).is_ok_and(|b| a == b))
}

pub(super) fn is_builtin(path: &Path) -> bool {
    path.to_string_lossy().starts_with("builtin:")
}

fn folder_of(file: &Path) -> PathBuf {
    let file = std::path::absolute(file).unwrap_or(file.into());
    let folder = file.parent().unwrap_or(&file);
    dunce::canonicalize(folder).unwrap_or(folder.into())
}

/// With its name in the letter case that the file has, on systems where any case finds it. Paths can then be compared.
fn as_on_disk(path: PathBuf) -> PathBuf {
    if cfg!(target_os = "linux") || path.is_symlink() {
        return path;
    }
    dunce::canonicalize(&path).ok().and_then(|real| Some(path.with_file_name(real.file_name()?))).unwrap_or(path)
}

pub(super) fn absolute(path: &Path) -> PathBuf {
    match path.file_name() {
        Some(name) => as_on_disk(folder_of(path).join(name)),
        None => folder_of(&path.join("file")),
    }
}

/// An absolute path from the current folder, for messages.
pub fn shown(path: &Path) -> PathBuf {
    pathdiff::diff_paths(path, folder_of(Path::new("file"))).unwrap_or(path.into())
}

/// An absolute path, spelled from where `file` is spelled from.
pub(super) fn beside(path: &Path, file: &Path) -> PathBuf {
    file.with_file_name(relative(path, file))
}

/// What a path written in `file` refers to. Files made on Windows may have backslashes and the wrong letter case.
pub(super) fn resolve(written: impl AsRef<Path>, file: &Path) -> PathBuf {
    let written = written.as_ref();
    if is_builtin(written) || written.as_os_str().is_empty() {
        return written.into();
    }
    let mut found = folder_of(file);
    for part in Path::new(&written.to_string_lossy().replace('\\', "/")).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => drop(found.pop()),
            Component::Normal(name) if !found.join(name).exists() => {
                let mut names = found.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
                found.push(names.find(|other| other.eq_ignore_ascii_case(name)).unwrap_or(name.into()));
            }
            Component::Normal(name) => found = as_on_disk(found.join(name)),
            _ => found.push(part),
        }
    }
    found
}

/// How `file` refers to a path.
pub(super) fn relative(path: &Path, file: &Path) -> String {
    if is_builtin(path) || path.as_os_str().is_empty() {
        return path.to_string_lossy().into();
    }
    let path = absolute(path);
    let path = pathdiff::diff_paths(&path, folder_of(file)).unwrap_or(path);
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

pub(super) fn for_each_in_tilesets(tilesets: &mut [Arc<Tileset>], visit: &mut impl FnMut(&mut PathBuf)) {
    for tileset in tilesets.iter_mut().map(Arc::make_mut) {
        let images = tileset.image.iter_mut().chain(tileset.tiles.values_mut().filter_map(|info| info.image.as_mut()));
        images.map(|image| &mut image.path).chain(&mut tileset.source).for_each(&mut *visit);
    }
}

/// Visits every path in a level.
pub(super) fn for_each(level: &mut Level, mut visit: impl FnMut(&mut PathBuf)) {
    for_each_layer(&mut level.layers, &mut |layer| {
        if let Content::Image { image, .. } = &mut layer.content {
            visit(&mut image.path);
        }
    });
    for_each_in_tilesets(&mut level.tilesets, &mut visit);
    let exports = level.exports.iter_mut().map(|target| &mut target.path);
    let linked = level.link.iter_mut().flat_map(|link| link.world.iter_mut().chain([&mut link.path]));
    exports.chain(linked).chain(&mut level.shared).for_each(visit);
}

/// The image files that a level shows, each once.
pub fn images(level: &Level) -> std::collections::BTreeSet<&Path> {
    let of_tiles = level.tilesets.iter().flat_map(|set| set.tiles.values().map(|it| &it.image).chain([&set.image]));
    let of_layers = level.placed_layers().into_iter().filter_map(|placed| match &placed.layer.content {
        Content::Image { image, .. } => Some(image),
        _ => None,
    });
    let all = of_tiles.flatten().chain(of_layers).map(|image| image.path.as_path());
    all.filter(|path| !is_builtin(path) && !path.as_os_str().is_empty()).collect()
}
