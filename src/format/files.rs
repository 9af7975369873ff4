//! Reading text, and writing so that a failure or a kill leaves the old file whole.

use std::fs::{File, Metadata};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::drafts::{self, Drafts};
use super::error::InFile;
use super::held::is_held;
use super::limits::check_bytes;
use super::{FormatError, Result};
use crate::progress;

/// A file's text, without its byte order mark.
pub fn read_text(path: &Path) -> Result<String> {
    if let Some(draft) = drafts::in_force(path) {
        return Ok(draft.to_string());
    }
    let about = path.metadata().in_file(path)?;
    if !about.is_file() {
        return Err(FormatError::new(path, "it is not a file"));
    }
    check_bytes(about.len()).in_file(path)?;
    progress::begin("reading the file", 0);
    let bytes = std::fs::read(path).in_file(path)?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if text.trim_ascii().is_empty() {
        return Err(FormatError::new(path, "the file is empty"));
    }
    match text.find(char::REPLACEMENT_CHARACTER).filter(|_| malformed) {
        Some(offset) => Err(FormatError::at_offset(path, &text, offset, "this is not UTF-8 text; save it as UTF-8")),
        None => Ok(text.into_owned()),
    }
}

/// Changes a file's contents and nothing else about it. That is done in one step, unless a new file cannot stand in
/// for the old. A failure leaves it as it was.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    if drafts::intercept(path, bytes, || read_text(path).unwrap_or_default()).is_some() {
        return Ok(());
    }
    progress::begin("writing the file", 0);
    write(path, bytes).map_err(|cause| FormatError::new(path, format!("could not write it: {cause}")))
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let real = behind_links(path)?;
    let old = real.metadata().ok();
    // Replacing goes by the folder's permissions, so the file's own are looked at first.
    match &old {
        Some(old) if !old.is_file() => return Err(io::Error::other("it is not a file")),
        Some(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Some(_) if is_held(&real) => return overwrite(&real, bytes),
        _ => {}
    }
    let mut new = match AtomicWriteFile::open(&real) {
        Err(refusal) if old.is_some() && refusal.kind() == ErrorKind::PermissionDenied => {
            return overwrite(&real, bytes);
        }
        opened => opened?,
    };
    if let Some(old) = &old
        && !can_stand_in(&new.metadata()?, old)
    {
        new.discard()?;
        return overwrite(&real, bytes);
    }
    new.write_all(bytes)?;
    new.commit()
}

/// Where a chain of symbolic links ends. Unlike `canonicalize`, it needs no file to be there.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    // As many as Linux follows.
    const MOST_LINKS: usize = 40;
    let mut path = path.to_path_buf();
    for _ in 0..=MOST_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = path.with_file_name("").join(path.read_link()?);
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

/// Renaming would cut a hard link, and only root can give a new file to the old one's owner.
#[cfg(unix)]
fn can_stand_in(new: &Metadata, old: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    old.nlink() <= 1 && new.uid() == old.uid() && new.gid() == old.gid()
}

/// The standard library tells of neither owners nor hard links here.
#[cfg(not(unix))]
fn can_stand_in(_: &Metadata, _: &Metadata) -> bool {
    true
}

/// Writes into the file itself, and puts the old contents back if that fails.
fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().read(true).write(true).open(path)?;
    let mut old = Vec::new();
    file.read_to_end(&mut old)?;
    // It is not emptied first, so that the old contents keep their room on a full disk.
    let mut fill = |bytes: &[u8]| {
        file.rewind()?;
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)?;
        file.sync_all()
    };
    fill(bytes).inspect_err(|_| _ = fill(&old))
}

/// Leaves a file that already holds these bytes alone, so that whatever watches it is not woken.
pub(super) fn write_if_changed(path: &Path, bytes: &[u8]) -> Result<()> {
    let same_size = path.metadata().is_ok_and(|about| about.is_file() && about.len() == bytes.len() as u64);
    if same_size && std::fs::read(path).is_ok_and(|old| old == bytes) { Ok(()) } else { write_atomically(path, bytes) }
}

/// Changes the text of a file, or of its draft.
pub(super) fn redraft(drafts: &mut Drafts, path: &Path, change: impl FnOnce(&str) -> Result<String>) -> Result<()> {
    let text = drafts.during(|| read_text(path))?;
    drafts.set(path, &text, change(&text)?);
    Ok(())
}
