//! Putting drafts in the place of other people's files.

use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use super::held::is_held;
use super::{Drafts, FormatError, Result, read_text};

/// Replaces each file in one step, in its own encoding, so that a kill leaves it old or new. None is touched until all
/// are ready, or if any has changed since its draft was begun.
pub fn write_drafts(drafts: &Drafts) -> Result<()> {
    let failed = |path: &Path, cause: io::Error| FormatError::new(path, format!("could not write it: {cause}"));
    let mut ready = Vec::new();
    for (path, draft) in drafts.iter() {
        let prepare = || {
            if path.metadata()?.permissions().readonly() {
                return Err(io::Error::other("it is read-only"));
            }
            if is_held(path) {
                return Err(io::Error::other("another program has it open"));
            }
            let mut file = AtomicWriteFile::open(path)?;
            file.write_all(&encoded_like(&std::fs::read(path)?, &draft.new))?;
            file.sync_all().map(|()| file)
        };
        ready.push((path, prepare().map_err(|cause| failed(path, cause))?));
    }
    for (path, draft) in drafts.iter() {
        if read_text(path)? != *draft.old {
            return Err(FormatError::new(path, "it has changed since it was read, so nothing was written"));
        }
    }
    ready.into_iter().try_for_each(|(path, file)| file.commit().map_err(|cause| failed(path, cause)))
}

/// With the byte order mark of `old`, if that has one.
fn encoded_like(old: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) = encoding_rs::Encoding::for_bom(old).unwrap_or((encoding_rs::UTF_8, 0));
    let mut bytes = old[..mark].to_vec();
    match encoding.name() {
        "UTF-16LE" => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
        "UTF-16BE" => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
        _ => bytes.extend(text.as_bytes()),
    }
    bytes
}
