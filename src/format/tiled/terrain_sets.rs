//! Tiled's terrain sets, which its files call Wang sets, and the two older forms that it still reads.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::extras;
use super::model::{self, Property, Rest};
use super::properties::{PropertyWriter, read_colour, write_colour};
use super::reader::Reader;
use crate::level::{
    BlockTiles, Colour, Marks, Matching, TerrainArt, TerrainSet, Tile, Tileset, Transformations, is_default,
};
use crate::limits::within;

const MATCHINGS: [(&str, Matching); 3] =
    [("corner", Matching::Corners), ("edge", Matching::Edges), ("mixed", Matching::Both)];

#[derive(Default, Deserialize)]
#[serde(default)]
struct WangSet {
    name: String,
    class: String,
    /// Lua has the other name, and before Tiled 1.9 none.
    #[serde(rename = "type", alias = "wangsettype")]
    kind: String,
    tile: Value,
    colors: Vec<WangColour>,
    /// Before Tiled 1.5, edges and corners were numbered apart.
    edgecolors: Vec<WangColour>,
    cornercolors: Vec<WangColour>,
    wangtiles: Vec<WangTile>,
    #[serde(deserialize_with = "model::properties")]
    properties: Vec<Property>,
    #[serde(flatten)]
    rest: Rest,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct WangColour {
    name: String,
    class: String,
    color: String,
    tile: Value,
    probability: Option<f64>,
    #[serde(deserialize_with = "model::properties")]
    properties: Vec<Property>,
    #[serde(flatten)]
    rest: Rest,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct WangTile {
    tileid: u32,
    wangid: Value,
    hflip: Value,
    vflip: Value,
    dflip: Value,
    #[serde(flatten)]
    rest: Rest,
}

/// What a terrain has and Tiled has no field for.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct TerrainExtras {
    blocks: BlockTiles,
    under: BlockTiles,
}

#[derive(Debug, thiserror::Error)]
enum BadSet {
    #[error("tile {0} is not marked with eight of the set's terrains")]
    Marks(u32),
    #[error("tile {0} does not name a terrain or nothing for each of its four corners")]
    Corners(u32),
    #[error(transparent)]
    Range(#[from] crate::limits::OutOfRange),
    #[error(transparent)]
    Extras(#[from] extras::BadExtras),
    #[error(transparent)]
    Form(#[from] serde_json::Error),
}

/// XML and Lua give as text what JSON has as a number.
fn whole(value: &Value) -> Option<i64> {
    value.as_i64().or_else(|| value.as_str()?.trim().parse().ok())
}

fn tile_id(value: &Value) -> Option<u32> {
    whole(value).and_then(|id| u32::try_from(id).ok()).filter(|&id| id < Tile::MOST_IDS)
}

fn is_on(value: &Value) -> bool {
    *value == true || value == "true" || whole(value) == Some(1)
}

/// From a list or from text with commas, where nothing between two is -1.
fn numbers(value: &Value) -> Option<Vec<i64>> {
    let number = |text: &str| if text.trim().is_empty() { Some(-1) } else { text.trim().parse().ok() };
    match value {
        Value::Array(items) => items.iter().map(whole).collect(),
        other => other.as_str()?.split(',').map(number).collect(),
    }
}

fn wang_id(value: &Value) -> Option<[u8; 8]> {
    if let Some(digits) = value.as_str().and_then(|text| text.strip_prefix("0x")) {
        let packed = u32::from_str_radix(digits, 16).ok()?;
        return Some(std::array::from_fn(|place| (packed >> (4 * place) & 15) as u8));
    }
    let numbers: Option<Vec<u8>> = numbers(value)?.into_iter().map(|number| u8::try_from(number).ok()).collect();
    numbers?.try_into().ok()
}

impl Reader {
    /// A set that cannot be read is left out with a warning, since the map can be played and checked without it.
    pub fn read_terrain_sets(&mut self, source: &model::Tileset, tileset: &mut Tileset, file: &Path) {
        if let Some(allowed) = source.rest.get("transformations") {
            let has = |key| allowed.get(key).is_some_and(is_on);
            tileset.transformations = Transformations {
                flip_across: has("hflip"),
                flip_over: has("vflip"),
                rotate: has("rotate"),
                prefer_unturned: has("preferuntransformed"),
            };
        }
        for tile in &source.tiles {
            let Some(stated) = tile.rest.get("probability").filter(|stated| stated.as_f64() != Some(1.0)) else {
                continue;
            };
            match stated.as_f64().filter(|weight| Tileset::WEIGHTS.contains(weight)) {
                Some(weight) => tileset.tiles.entry(tile.id).or_default().weight = Some(weight),
                None => self.unread.name("tiles' probabilities that are negative or over a million"),
            }
        }
        let listed = |key| source.rest.get(key).filter(|list| !list.is_null() && **list != json!([]));
        let mut sets = Vec::from_iter(listed("terrains").map(|terrains| oldest_form(terrains, &source.tiles)));
        match listed("wangsets").map(Vec::<WangSet>::deserialize) {
            Some(Ok(listed)) => sets.extend(listed.into_iter().map(Ok)),
            Some(Err(cause)) => sets.push(Err(cause.into())),
            None => {}
        }
        for set in sets {
            let name =
                set.as_ref().map_or_else(|_| "a terrain set".into(), |set| format!("terrain set {:?}", set.name));
            match set.and_then(|set| self.terrain_set(set, file)) {
                Ok(set) => tileset.terrain_sets.push(set),
                Err(cause) => self.warnings.push(format!("{name} of tileset {:?} is left out: {cause}", tileset.name)),
            }
        }
    }

    fn terrain_set(&mut self, source: WangSet, file: &Path) -> Result<TerrainSet, BadSet> {
        let colours: Vec<_> = source.colors.iter().chain(&source.edgecolors).chain(&source.cornercolors).collect();
        within("its number of terrains", colours.len() as f64, 0.0..=TerrainSet::MOST_TERRAINS as f64)?;
        let mut marks = BTreeMap::new();
        for tile in &source.wangtiles {
            self.unread.in_rest("terrain tiles'", &tile.rest);
            if [&tile.hflip, &tile.vflip, &tile.dflip].into_iter().any(is_on) {
                self.unread.name("the flipped tiles of terrain sets from before Tiled 1.5");
                continue;
            }
            let mut id = wang_id(&tile.wangid).ok_or(BadSet::Marks(tile.tileid))?;
            let corners = id.iter_mut().skip(1).step_by(2).filter(|number| **number > 0);
            corners.for_each(|number| *number = number.saturating_add(source.edgecolors.len() as u8));
            if id.iter().any(|&number| usize::from(number) > colours.len()) {
                return Err(BadSet::Marks(tile.tileid));
            }
            marks.extend((id != [0; 8]).then_some((tile.tileid, Marks(id))));
        }
        let used = marks.values().fold(0, |all, marks| all | !marks.mask(0));
        let stated = MATCHINGS.into_iter().find(|(name, _)| *name == source.kind);
        let evident = MATCHINGS.into_iter().find(|(_, matching)| used & !matching.mask() == 0);
        self.unread.in_properties(&source.properties);
        self.unread.in_rest("terrain sets'", &source.rest);
        let terrains = colours.into_iter().enumerate().map(|(index, colour)| self.terrain(colour, index, file));
        Ok(TerrainSet {
            terrains: terrains.collect::<Result<_, _>>()?,
            matching: stated.or(evident).map_or(Matching::Both, |(_, matching)| matching),
            marks,
            icon: tile_id(&source.tile),
            properties: self.stated(&source.properties, &source.rest, file),
            name: source.name,
            kind: source.class,
        })
    }

    fn terrain(&mut self, source: &WangColour, index: usize, file: &Path) -> Result<TerrainArt, BadSet> {
        self.unread.in_properties(&source.properties);
        self.unread.in_rest("terrains'", &source.rest);
        within("a terrain's probability", source.probability.unwrap_or(1.0), Tileset::WEIGHTS)?;
        let mut properties = self.stated(&source.properties, &source.rest, file);
        let TerrainExtras { blocks, under } = extras::take(&mut properties)?.unwrap_or_default();
        Ok(TerrainArt {
            name: source.name.clone(),
            colour: read_colour(&source.color).unwrap_or(TerrainArt::nth_colour(index)),
            blocks,
            under,
            weight: source.probability.filter(|&weight| weight != 1.0),
            icon: tile_id(&source.tile),
            kind: source.class.clone(),
            properties,
        })
    }
}

/// Before Wang sets, a tileset listed its terrains, and each tile named those at its corners in reading order.
fn oldest_form(terrains: &Value, tiles: &[model::Tile]) -> Result<WangSet, BadSet> {
    let mut wangtiles = Vec::new();
    for tile in tiles {
        let Some(corners) = tile.rest.get("terrain") else { continue };
        let corners = numbers(corners).and_then(|corners| <[i64; 4]>::try_from(corners).ok());
        let [a, b, c, d] = corners.ok_or(BadSet::Corners(tile.id))?.map(|index| index.saturating_add(1));
        wangtiles.push(WangTile { tileid: tile.id, wangid: json!([0, b, 0, d, 0, c, 0, a]), ..WangTile::default() });
    }
    let colors = Vec::deserialize(terrains)?;
    Ok(WangSet { name: "Terrains".into(), kind: "corner".into(), colors, wangtiles, ..WangSet::default() })
}

/// The keys of a written tileset that hold its terrain sets.
pub fn write(tileset: &Tileset, properties: &mut PropertyWriter) -> Rest {
    let icon = |id: Option<u32>| id.map_or(-1, i64::from);
    let mut with = |mut fields: Value, class: &str, own: &crate::level::Properties| {
        if !class.is_empty() {
            fields["class"] = class.into();
        }
        if !own.is_empty() {
            fields["properties"] = json!(properties.write(own));
        }
        fields
    };
    let mut sets = Vec::new();
    for set in &tileset.terrain_sets {
        let colour = |art: &TerrainArt| {
            let extras = TerrainExtras { blocks: art.blocks.clone(), under: art.under.clone() };
            let [r, g, b, _] = art.colour.0;
            let colour = write_colour(Some(Colour([r, g, b, u8::MAX])));
            let weight = art.weight.unwrap_or(1.0);
            let fields = json!({"name": art.name, "color": colour, "tile": icon(art.icon), "probability": weight});
            with(fields, &art.kind, &extras::with(&art.properties, Some(extras).filter(|it| !is_default(it))))
        };
        let colours: Vec<_> = set.terrains.iter().map(colour).collect();
        let tiles: Vec<_> = set.marks.iter().map(|(id, marks)| json!({"tileid": id, "wangid": marks.0})).collect();
        let kind = MATCHINGS.into_iter().find(|(_, matching)| *matching == set.matching).map(|(name, _)| name);
        let fields =
            json!({"name": set.name, "type": kind, "tile": icon(set.icon), "colors": colours, "wangtiles": tiles});
        sets.push(with(fields, &set.kind, &set.properties));
    }
    let Transformations { flip_across, flip_over, rotate, prefer_unturned } = tileset.transformations;
    let allowed =
        json!({"hflip": flip_across, "vflip": flip_over, "rotate": rotate, "preferuntransformed": prefer_unturned});
    let mut rest = Rest::new();
    rest.extend((!is_default(&tileset.transformations)).then(|| ("transformations".into(), allowed)));
    rest.extend((!sets.is_empty()).then(|| ("wangsets".into(), sets.into())));
    rest
}
