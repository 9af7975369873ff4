//! Reading text, and writing so that a failure or a kill leaves the old file whole.

use std::io::Write;
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use super::error::InFile;
use super::limits::check_bytes;
use super::{FormatError, Result};
use crate::progress;

/// A file's text, without its byte order mark.
pub fn read_text(path: &Path) -> Result<String> {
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

/// Replaces a file in one step, or leaves it as it was.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    // Replacing goes by the folder's permissions and would cut a link, so both are looked at first.
    let real = path.canonicalize().unwrap_or(path.into());
    let write = || match real.metadata() {
        Ok(about) if !about.is_file() => Err(std::io::Error::other("it is not a file")),
        Ok(about) if about.permissions().readonly() => Err(std::io::Error::other("it is read-only")),
        _ => {
            let mut file = AtomicWriteFile::open(&real)?;
            file.write_all(bytes)?;
            file.commit()
        }
    };
    progress::begin("writing the file", 0);
    write().map_err(|cause| FormatError::new(path, format!("could not write it: {cause}")))
}

/// Leaves a file that already holds these bytes alone, so that whatever watches it is not woken.
pub(super) fn write_if_changed(path: &Path, bytes: &[u8]) -> Result<()> {
    let same_size = path.metadata().is_ok_and(|about| about.is_file() && about.len() == bytes.len() as u64);
    if same_size && std::fs::read(path).is_ok_and(|old| old == bytes) { Ok(()) } else { write_atomically(path, bytes) }
}
