//! `snagless.ron`: making one, what it gives its levels, its accepted findings, and a build on GitHub.

mod accept;
mod github;
mod init;
mod kept;
mod settings;

use crate::formats::Folder;

/// A Tiled map with one layer, in which `#` is a tile.
pub fn map(layer: &str, tile: u32, rows: &[&str]) -> String {
    let data: Vec<_> = rows.iter().flat_map(|row| row.chars()).map(|cell| u32::from(cell == '#')).collect();
    let [width, height] = [rows[0].len(), rows.len()];
    let map = serde_json::json!({
        "width": width, "height": height, "tilewidth": tile, "tileheight": tile,
        "tilesets": [{ "firstgid": 1, "name": "t", "tilecount": 4 }],
        "layers": [{ "type": "tilelayer", "name": layer, "width": width, "height": height, "data": data }],
    });
    map.to_string()
}

pub const AIR: &str = "............";
pub const ROOM: [&str; 7] = [AIR, AIR, AIR, AIR, AIR, AIR, "############"];

/// A game with two levels, and a project with these fields.
pub fn game(fields: &str) -> Folder {
    let folder = Folder::new();
    folder.write("maps/a.tmj", map("Ground", 16, &ROOM));
    folder.write("maps/b.tmj", map("Ground", 32, &ROOM));
    folder.write("snagless.ron", format!("(\n  format: \"snagless-game\",\n  version: 1,\n  {fields}\n)\n"));
    folder
}
