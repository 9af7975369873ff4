//! Changing some of a tile layer's numbers, in the encoding that it has.

use std::collections::BTreeMap;
use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::IVec2;
use serde_json::{Value, json};

use super::super::data::{BadData, Data, Gids};
use super::part::Part;
use crate::format::patch::json::Node;
use crate::format::patch::xml::Element;
use crate::format::patch::{Slot, numbers};
use crate::geometry::CellRect;

/// Cells along each side of a chunk, unless the layer's own show otherwise.
const USUAL_CHUNK: i32 = 16;

/// Places in a block's data, rising, each with its new gid.
type Changes = BTreeMap<usize, u32>;

#[derive(Clone, Default)]
pub struct Packing {
    encoding: String,
    compression: String,
}

/// A tile layer, or one of its chunks.
pub trait Cells: Part {
    fn packing(&mut self) -> Packing;
    fn chunks(&mut self) -> Vec<&mut Self>;
    /// Adds empty ones, each before the chunk at a place. The places must rise.
    fn add_chunks(&mut self, blocks: &[(usize, CellRect)], packing: &Packing) -> Result<(), BadData>;
    /// Gives a new layer its data, with no tiles.
    fn start_data(&mut self, size: Option<IVec2>, packing: &Packing) -> Result<(), BadData>;
    fn change(&mut self, changes: &Changes, size: IVec2, packing: &Packing) -> Result<(), BadData>;
}

/// Writes the cells that the layer has room for. `finite` is the size of a map that has one.
pub fn write<P: Cells>(layer: &mut P, cells: &[(IVec2, u32)], finite: Option<IVec2>) -> Result<(), BadData> {
    let packing = layer.packing();
    let mut blocks: Vec<_> = layer.chunks().into_iter().map(|chunk| block_of(chunk, ["x", "y"], IVec2::ZERO)).collect();
    if let Some(size) = finite.filter(|_| blocks.is_empty()) {
        let block = block_of(layer, ["startx", "starty"], size);
        let inside = cells.iter().filter(|(cell, _)| block.contains(*cell));
        let changes: Changes = inside.map(|&(cell, gid)| (place_in(block, cell), gid)).collect();
        return if changes.is_empty() { Ok(()) } else { layer.change(&changes, block.size(), &packing) };
    }
    let size = blocks.first().map_or(IVec2::splat(USUAL_CHUNK), |block| block.size().max(IVec2::ONE));
    let aligned = |cell: IVec2| CellRect::new(cell.div_euclid(size) * size, size);
    let key = |block: CellRect| (block.min.y, block.min.x);
    let mut by_block = BTreeMap::<_, Vec<_>>::new();
    cells.iter().for_each(|&(cell, gid)| by_block.entry(key(aligned(cell))).or_default().push((cell, gid)));
    // Chunks that Tiled did not write may lie off that grid.
    let near = |block: CellRect| {
        let over = CellRect::spanning(block.min.div_euclid(size), (block.max - 1).div_euclid(size));
        over.cells().map(move |at| key(aligned(at * size)))
    };
    let covered: std::collections::BTreeSet<_> = blocks.iter().flat_map(|&block| near(block)).collect();
    let lacking = by_block.iter().filter(|(at, _)| !covered.contains(at)).map(|(_, cells)| aligned(cells[0].0));
    let new: Vec<_> = lacking.map(|new| (blocks.partition_point(|&old| key(old) < key(new)), new)).collect();
    if !new.is_empty() {
        layer.add_chunks(&new, &packing)?;
        blocks = layer.chunks().into_iter().map(|chunk| block_of(chunk, ["x", "y"], IVec2::ZERO)).collect();
        grow_around(layer, &blocks);
    }
    for (chunk, block) in layer.chunks().into_iter().zip(blocks) {
        let inside = near(block).filter_map(|at| by_block.get(&at)).flatten().filter(|(cell, _)| block.contains(*cell));
        let changes: Changes = inside.map(|&(cell, gid)| (place_in(block, cell), gid)).collect();
        if !changes.is_empty() {
            chunk.change(&changes, block.size(), &packing)?;
        }
    }
    Ok(())
}

/// In JSON, a layer states the block that its chunks lie in, and games make room by that.
fn grow_around<P: Part>(layer: &mut P, blocks: &[CellRect]) {
    if !P::IS_XML {
        let all = blocks.iter().fold(CellRect::default(), |all, block| all.union(block));
        let numbers = [("startx", all.min.x), ("starty", all.min.y), ("width", all.size().x), ("height", all.size().y)];
        numbers.into_iter().for_each(|(key, number)| layer.put(key, &number.into()));
    }
}

fn block_of(part: &mut impl Part, corner: [&str; 2], size: IVec2) -> CellRect {
    let corner = corner.map(|key| part.number(key).unwrap_or(0.0) as i32);
    let size =
        [("width", size.x), ("height", size.y)].map(|(key, usual)| part.number(key).map_or(usual, |it| it as i32));
    CellRect::new(corner.into(), size.into())
}

fn place_in(block: CellRect, cell: IVec2) -> usize {
    let within = (cell - block.min).as_usizevec2();
    within.y * block.size().x as usize + within.x
}

fn count(size: IVec2) -> usize {
    size.max(IVec2::ZERO).as_usizevec2().element_product()
}

impl Packing {
    pub fn csv() -> Self {
        Self { encoding: "csv".into(), compression: String::new() }
    }

    fn is_base64(&self) -> bool {
        self.encoding.eq_ignore_ascii_case("base64")
    }

    fn packed(&self, gids: &[u32]) -> Result<String, BadData> {
        let bytes: Vec<_> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
        let level = flate2::Compression::default();
        Ok(BASE64_STANDARD.encode(match self.compression.to_lowercase().as_str() {
            "zlib" => {
                let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), level);
                packer.write_all(&bytes).and_then(|()| packer.finish())?
            }
            "gzip" => {
                let mut packer = flate2::write::GzEncoder::new(Vec::new(), level);
                packer.write_all(&bytes).and_then(|()| packer.finish())?
            }
            "zstd" => ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest),
            _ => bytes,
        }))
    }

    /// The letters keep their places among any line breaks, so that data with no compression changes only at the cell.
    fn changed(&self, text: &str, changes: &Changes, size: IVec2) -> Result<String, BadData> {
        if !self.is_base64() {
            return Ok(numbers::replaced(text, changes.iter().map(|(&place, gid)| (place, gid.to_string()))));
        }
        let mut gids = vec![0; count(size)];
        Gids::new(&Data::Text(text.into()), &self.encoding, &self.compression)?.fill(&mut gids)?;
        changes.iter().for_each(|(&place, &gid)| gids[place] = gid);
        let packed = self.packed(&gids)?;
        let mut letters = packed.chars();
        let (body, end) = text.split_at(text.trim_ascii_end().len());
        let kept = body.chars().map_while(|old| if old.is_ascii_whitespace() { Some(old) } else { letters.next() });
        Ok(kept.collect::<String>() + letters.as_str() + end)
    }
}

impl Cells for Element {
    fn packing(&mut self) -> Packing {
        let [encoding, compression] = ["encoding", "compression"].map(|key| self.child("data")?.get(key));
        Packing { encoding: encoding.unwrap_or_default(), compression: compression.unwrap_or_default() }
    }

    fn chunks(&mut self) -> Vec<&mut Self> {
        self.child("data").map(|data| data.children(&["chunk"])).unwrap_or_default()
    }

    fn add_chunks(&mut self, blocks: &[(usize, CellRect)], packing: &Packing) -> Result<(), BadData> {
        let data = self.child_or_new("data", &[]);
        let new = |block: CellRect| {
            let mut chunk = Self::named("chunk");
            chunk_fields(block).into_iter().for_each(|(key, number)| chunk.set(key, &number.to_string()));
            fill_blank(&mut chunk, block.size(), packing).map(|()| chunk)
        };
        let order = with_new(data.children(&["chunk"]).len(), blocks, new)?;
        data.arrange(&["chunk"], order, &[]);
        Ok(())
    }

    fn start_data(&mut self, size: Option<IVec2>, packing: &Packing) -> Result<(), BadData> {
        let data = self.child_or_new("data", &[]);
        let stated = [("encoding", &packing.encoding), ("compression", &packing.compression)];
        stated.into_iter().filter(|(_, it)| !it.is_empty()).for_each(|(key, value)| data.set(key, value));
        size.map_or(Ok(()), |size| fill_blank(data, size, packing))
    }

    fn change(&mut self, changes: &Changes, size: IVec2, packing: &Packing) -> Result<(), BadData> {
        let data = if self.is(&["chunk"]) { self } else { self.child_or_new("data", &[]) };
        if data.child("tile").is_none() && data.text.trim_ascii().is_empty() {
            fill_blank(data, size, packing)?;
        }
        let mut tiles = data.children(&["tile"]);
        for (&place, &gid) in changes {
            tiles.get_mut(place).into_iter().for_each(|tile| tile.set("gid", &gid.to_string()));
        }
        if tiles.is_empty() {
            data.text = packing.changed(&data.text, changes, size)?;
        }
        Ok(())
    }
}

fn fill_blank(data: &mut Element, size: IVec2, packing: &Packing) -> Result<(), BadData> {
    let line = data.line_break();
    if packing.is_base64() {
        data.text = format!("{line}{}{line}", packing.packed(&vec![0; count(size)])?);
    } else if packing.encoding.is_empty() {
        data.arrange(&["tile"], (0..count(size)).map(|_| Slot::New(Element::named("tile"))).collect(), &[]);
    } else {
        let row = vec!["0"; size.x.max(0) as usize].join(",");
        data.text = format!("{line}{}{line}", vec![row; size.y.max(0) as usize].join(&format!(",{line}")));
    }
    Ok(())
}

fn chunk_fields(block: CellRect) -> [(&'static str, i32); 4] {
    [("x", block.min.x), ("y", block.min.y), ("width", block.size().x), ("height", block.size().y)]
}

fn with_new<T>(
    count: usize,
    blocks: &[(usize, CellRect)],
    mut make: impl FnMut(CellRect) -> Result<T, BadData>,
) -> Result<Vec<Slot<T>>, BadData> {
    let mut old = (0..count).peekable();
    let mut order = Vec::new();
    for &(place, block) in blocks {
        order.extend(std::iter::from_fn(|| old.next_if(|&own| own < place)).map(Slot::Old));
        order.push(Slot::New(make(block)?));
    }
    order.extend(old.map(Slot::Old));
    Ok(order)
}

fn blank_json(size: IVec2, packing: &Packing) -> Result<Value, BadData> {
    let gids = vec![0; count(size)];
    Ok(if packing.is_base64() { packing.packed(&gids)?.into() } else { gids.into() })
}

impl Cells for Node {
    fn packing(&mut self) -> Packing {
        let [encoding, compression] = ["encoding", "compression"].map(|key| self.text(key).unwrap_or_default());
        Packing { encoding, compression }
    }

    fn chunks(&mut self) -> Vec<&mut Self> {
        self.items_of("chunks")
    }

    fn add_chunks(&mut self, blocks: &[(usize, CellRect)], packing: &Packing) -> Result<(), BadData> {
        if self.member("chunks").is_none() {
            self.set("chunks", &json!([]));
        }
        let Some(chunks) = self.member("chunks") else { return Ok(()) };
        let count = chunks.items().len();
        let new = |block: CellRect| {
            let mut chunk = json!({ "data": blank_json(block.size(), packing)? });
            chunk_fields(block).into_iter().for_each(|(key, number)| chunk[key] = number.into());
            chunk.sort_all_objects();
            Ok(chunks.new_item(&chunk))
        };
        let order = with_new(count, blocks, new)?;
        chunks.arrange(order);
        Ok(())
    }

    fn start_data(&mut self, size: Option<IVec2>, packing: &Packing) -> Result<(), BadData> {
        let stated = [("encoding", &packing.encoding), ("compression", &packing.compression)];
        stated.into_iter().filter(|(_, it)| !it.is_empty()).for_each(|(key, it)| self.set(key, &it.as_str().into()));
        match size {
            Some(size) => self.set("data", &blank_json(size, packing)?),
            None => self.set("chunks", &json!([])),
        }
        Ok(())
    }

    fn change(&mut self, changes: &Changes, size: IVec2, packing: &Packing) -> Result<(), BadData> {
        if self.member("data").is_none() {
            self.set("data", &blank_json(size, packing)?);
        }
        let Some(data) = self.member("data") else { return Ok(()) };
        let written = data.to_string();
        let new = match serde_json::from_str::<String>(&written) {
            // Tiled escapes its slashes.
            Ok(text) if written.contains("\\/") => {
                Value::from(packing.changed(&text, changes, size)?).to_string().replace('/', "\\/")
            }
            Ok(text) => Value::from(packing.changed(&text, changes, size)?).to_string(),
            Err(_) => Packing::default().changed(&written, changes, size)?,
        };
        data.rewrite(|_| new);
        Ok(())
    }
}
