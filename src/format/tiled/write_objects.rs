//! Objects and tilesets, as Tiled has them.

use glam::DVec2;

use super::properties::write_colour;
use super::writer::Writer;
use super::{extras, model};
use crate::format::paths;
use crate::level::{Object, Shape, TileInfo};

/// An object without its properties or its tile.
pub fn plain_fields(object: &Object) -> model::Object {
    let points = |points: &[DVec2]| Some(points.iter().map(|&point| point.into()).collect());
    let mut written = model::Object {
        id: object.id,
        name: Some(object.name.clone()),
        kind: Some(object.kind.clone()),
        x: object.position.x,
        y: object.position.y,
        width: Some(object.size.x),
        height: Some(object.size.y),
        rotation: Some(object.rotation),
        visible: Some(!object.hidden),
        ..model::Object::default()
    };
    match &object.shape {
        Shape::Rect | Shape::Tile(_) => {}
        Shape::Ellipse => written.ellipse = true,
        Shape::Point => written.point = true,
        Shape::Polygon(corners) => written.polygon = points(corners),
        Shape::Polyline(corners) => written.polyline = points(corners),
        Shape::Text(text) => {
            written.text =
                Some([("wrap".into(), true.into()), ("text".into(), text.as_str().into())].into_iter().collect());
        }
    }
    written
}

impl Writer<'_> {
    /// A layer of the map.
    pub fn object_layer(&mut self, objects: &[Object]) -> model::Layer {
        let id = |object: &Object| self.properties.renumbered.get(&object.id).copied().unwrap_or(object.id);
        let ids = objects.iter().map(id).collect();
        self.numbered(objects, ids)
    }

    /// One tile's collision shapes, which are numbered among themselves.
    fn shape_layer(&mut self, shapes: &[Object]) -> model::Layer {
        let id = |(place, shape): (u64, &Object)| if u16::try_from(shape.id).is_ok() { shape.id } else { place };
        self.numbered(shapes, (1..).zip(shapes).map(id).collect())
    }

    fn numbered(&mut self, objects: &[Object], ids: Vec<u64>) -> model::Layer {
        let numbered = ids.into_iter().zip(objects).map(|(id, object)| model::Object { id, ..self.object(object) });
        let objects = Some(numbered.collect());
        model::Layer { kind: "objectgroup".into(), draworder: "index".into(), objects, ..model::Layer::default() }
    }

    fn object(&mut self, object: &Object) -> model::Object {
        let route = object.route.as_ref().filter(|_| !self.routed_by_path.contains(&object.id));
        let properties = extras::with_named(extras::ROUTE, &object.properties, route);
        let properties = self.properties.write(&extras::with(&properties, object.material));
        let mut written = model::Object { properties, ..plain_fields(object) };
        if let Shape::Tile(tile) = object.shape {
            let upright = tile.flips().size(object.size);
            let tileset = self.level.tilesets.get(tile.tileset());
            let shift = tileset.map_or(DVec2::ZERO, |tileset| tileset.offset_in(tile.id(), upright));
            (written.x, written.y) = object.to_layer(DVec2::Y * object.size - shift).into();
            written.width = Some(upright.x);
            written.height = Some(upright.y);
            written.gid = Some(self.gid(tile));
        }
        written
    }

    pub fn tileset(&mut self, index: usize, firstgid: u32) -> model::Tileset {
        let tileset = &self.level.tilesets[index];
        if let (Some(source), None, true) = (&tileset.source, &tileset.image, tileset.tiles.is_empty()) {
            // It was missing, and may turn up again.
            return model::Tileset {
                firstgid,
                source: paths::relative(source, self.path),
                ..model::Tileset::default()
            };
        }
        if tileset.offset != tileset.offset.round() {
            self.properties.unheld.insert(format!("the offset of tileset {:?} is rounded to pixels", tileset.name));
        }
        if !tileset.fit_as_tiled && tileset.is_fitted_otherwise_by_tiled(self.level.tile_size) {
            self.properties.unheld.insert(format!(
                "Tiled fits the tiles of tileset {:?} to the grid before it turns or offsets them, so those will move",
                tileset.name
            ));
        }
        let image = tileset.image.clone().unwrap_or_default();
        model::Tileset {
            firstgid,
            name: Some(tileset.name.clone()),
            tilewidth: Some(tileset.tile_size.x),
            tileheight: Some(tileset.tile_size.y),
            margin: Some(tileset.margin),
            spacing: Some(tileset.spacing),
            columns: Some(tileset.columns),
            tilecount: Some(tileset.count),
            tilerendersize: if tileset.fit_to_grid { "grid".into() } else { String::new() },
            fillmode: if tileset.keep_aspect { "preserve-aspect-fit".into() } else { String::new() },
            tileoffset: (tileset.offset != DVec2::ZERO).then(|| tileset.offset.round().into()),
            properties: self.properties.write(&tileset.properties),
            image: paths::relative(&image.path, self.path),
            imagewidth: image.size.x,
            imageheight: image.size.y,
            transparentcolor: write_colour(image.key),
            tiles: tileset.tiles.iter().map(|(&id, info)| self.tile(id, info)).collect(),
            rest: super::terrain_sets::write(tileset, &mut self.properties),
            ..model::Tileset::default()
        }
    }

    fn tile(&mut self, id: u32, info: &TileInfo) -> model::Tile {
        let image = info.image.clone().unwrap_or_default();
        let shapes = (!info.shapes.is_empty()).then(|| self.shape_layer(&info.shapes));
        model::Tile {
            id,
            kind: info.kind.clone(),
            x: info.region.map(|region| region.x.round()),
            y: info.region.map(|region| region.y.round()),
            width: info.region.map(|region| region.w.round()),
            height: info.region.map(|region| region.h.round()),
            properties: self.properties.write(&info.properties),
            image: paths::relative(&image.path, self.path),
            imagewidth: image.size.x,
            imageheight: image.size.y,
            objectgroup: shapes.map(|layer| model::Layer { visible: Some(true), opacity: Some(1.0), ..layer }),
            animation: info
                .animation
                .iter()
                .map(|&(tileid, duration)| model::Frame { tileid, duration, rest: model::Rest::new() })
                .collect(),
            rest: info.weight.map(|weight| ("probability".into(), weight.into())).into_iter().collect(),
            ..model::Tile::default()
        }
    }
}
