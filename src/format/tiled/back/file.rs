//! Opening one of Tiled's files to change it.

use std::path::Path;

use super::cells::Cells;
use crate::format::files::redraft;
use crate::format::patch::json::Node;
use crate::format::patch::xml::Element;
use crate::format::{Drafts, FormatError, Result};

/// A change that can be made to a file in either of Tiled's syntaxes.
pub trait Patch {
    fn make<P: Cells>(self, root: &mut P) -> Result<()>;
}

/// Tiled's Lua is an export, which the next would overwrite, and so is left alone.
pub fn patch(drafts: &mut Drafts, file: &Path, change: impl Patch) -> Result<()> {
    redraft(drafts, file, |text| match text.trim_start().chars().next() {
        Some('<') => {
            let mut root = Element::parse(text).ok_or_else(|| FormatError::new(file, "it is not well-formed XML"))?;
            change.make(&mut root).map(|()| root.to_string())
        }
        Some('{') => {
            let mut root = Node::new(text.into());
            change.make(&mut root).map(|()| root.to_string())
        }
        _ => Ok(text.into()),
    })
}
