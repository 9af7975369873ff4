//! Drafts as a unified diff, which `git apply` and `patch -p1` take.

use std::io::{Result, Write};

use crate::cli::output;
use crate::format::{Drafts, shown};

pub(super) fn write(out: &mut impl Write, drafts: &Drafts) -> Result<()> {
    for (path, draft) in drafts.iter() {
        let name = shown(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        if name.starts_with("../") {
            output::warn(format_args!(
                "{name} is outside this folder, so git will not apply its part; run from one above it"
            ));
        }
        // A tab ends a name that has spaces.
        let end = if name.contains(' ') { "\t" } else { "" };
        let has_mark = std::fs::read(path).is_ok_and(|bytes| bytes.starts_with("\u{feff}".as_bytes()));
        let [old, new] = [&draft.old, &draft.new].map(|text| [if has_mark { "\u{feff}" } else { "" }, text].concat());
        let diff = similar::TextDiff::from_lines(&old, &new);
        diff.unified_diff().header(&format!("a/{name}{end}"), &format!("b/{name}{end}")).to_writer(&mut *out)?;
    }
    Ok(())
}
