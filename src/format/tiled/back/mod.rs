//! Writing edits back to a map, its tilesets and its templates.

mod cells;
mod file;
mod ids;
mod layers;
mod objects;
mod part;
mod templates;
mod tilesets;

use self::cells::Cells;
use self::file::{Patch, patch};
use self::objects::Speller;
use self::part::List;
use super::read::read_with_legend;
use crate::format::error::InFile;
use crate::format::patch::Edit;
use crate::format::{Cache, Drafts, Result, read_text};
use crate::level::Level;

pub fn write_back(edit: Edit, drafts: &mut Drafts) -> Result<()> {
    let path = edit.path;
    let legend = drafts.during(|| read_with_legend(&read_text(path)?, path, &Cache::default()))?.1;
    let mut was = templates::write_templates(&edit, drafts)?;
    let added = tilesets::number(&mut was, edit.now, legend.free_gid);
    if legend.size.is_none() {
        // They follow from the cells.
        edit.now.bounds = was.bounds;
    }
    let speller = Speller { legend: &legend, was: &was, map: path };
    for (old, new) in was.tilesets.iter().zip(&edit.now.tilesets).filter(|(old, new)| old != new) {
        if let Some(file) = old.source.as_ref().filter(|file| file.exists()) {
            patch(drafts, file, tilesets::Changes { was: old, now: new, speller: Speller { map: file, ..speller } })?;
        }
    }
    patch(drafts, path, Map { now: edit.now, added, speller })
}

struct Map<'a> {
    now: &'a mut Level,
    /// The places of its new tilesets.
    added: std::ops::Range<usize>,
    speller: Speller<'a>,
}

impl Patch for Map<'_> {
    fn make<P: Cells>(self, map: &mut P) -> Result<()> {
        let Self { now, added, speller } = self;
        let was = speller.was;
        ids::settle(map, was, now);
        speller.update_properties(map, &was.properties, &now.properties);
        if was.background != now.background {
            map.take_out("backgroundcolor");
            let colour = now.background.map(|colour| super::properties::write_colour(Some(colour)));
            colour.into_iter().for_each(|colour| map.put("backgroundcolor", &colour.into()));
        }
        for part in map.list(List::Tilesets) {
            let first_gid = part.number("firstgid").map_or(1, |number| (number as u32).max(1));
            let place = was.tilesets.iter().rposition(|it| it.first_gid == Some(first_gid) && it.source.is_none());
            if let Some(place) = place.filter(|_| part.text("source").is_none_or(|source| source.is_empty())) {
                tilesets::Changes { was: &was.tilesets[place], now: &now.tilesets[place], speller }.make(part)?;
            }
        }
        tilesets::embed(map, now, added, speller.map);
        layers::write(map, now, speller).in_file(speller.map)
    }
}
