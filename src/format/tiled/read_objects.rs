//! The objects of a map's layers.

use glam::DVec2;

use super::classes::Owner;
use super::error::TiledError;
use super::model;
use super::palette::Palette;
use super::read_shapes::plain_object;
use super::reader::Reader;
use crate::level::origins::{Origin, ShapeId};
use crate::level::{Object, Place, Shape, Tile};

impl Reader {
    /// In drawing order.
    pub fn layer_objects(&mut self, layer: &model::Layer) -> Result<Vec<Object>, TiledError> {
        let mut sources: Vec<_> = layer.objects.iter().flatten().enumerate().collect();
        if layer.draworder != "index" && sources.iter().any(|(_, it)| it.gid.is_some() || it.template.is_some()) {
            sources.sort_by(|(_, a), (_, b)| a.y.total_cmp(&b.y));
        }
        let read = |(place, source): (usize, &model::Object)| {
            let object = self.object(source).map_err(|cause| cause.inside(Place::Object(source.id)))?;
            self.object_places.insert(object.id, place);
            Ok(object)
        };
        sources.into_iter().map(read).collect()
    }

    /// What the object states wins, then its template, then its tile, then its class.
    fn object(&mut self, source: &model::Object) -> Result<Object, TiledError> {
        let instance = self.instance(source, &self.path.clone())?;
        self.palette.missing.extend(instance.missing);
        let tile = match (source.gid.filter(|&gid| !Palette::is_empty(gid)), &instance.tile) {
            (Some(gid), _) => Some(self.palette.tile(gid)?),
            (None, Some(shown)) => Some(self.template_tile(&shown.tileset, shown.gid, &shown.template)?),
            (None, None) => None,
        };
        let mut object = plain_object(&instance.object, instance.properties)?;
        object.id = self.object_ids.unique(source.id);
        self.origins.extend(instance.outline_from.map(|file| (ShapeId::Object(object.id), Origin::template(file))));
        if let Some(tile) = tile {
            self.show_tile(&mut object, tile);
            if let Some(info) = self.palette.about(tile).0.tiles.get(&tile.id()) {
                self.classes.inherit_from_tile(&mut object, info)?;
            }
        }
        self.classes.complete(Owner::Object, &object.kind, &mut object.properties)?;
        Ok(object)
    }

    /// Tiled places a tile object by an anchor, where we give its top-left corner.
    fn show_tile(&self, object: &mut Object, tile: Tile) {
        let (tileset, anchor) = self.palette.about(tile);
        let upright = DVec2::select(object.size.cmpeq(DVec2::ZERO), tileset.size_of(tile.id()), object.size);
        object.shape = Shape::Tile(tile);
        // A tile that is flipped diagonally turns its box with it, and keeps that on the same bottom-left corner.
        object.size = tile.flips().size(upright);
        let bottom_left = tileset.offset_in(tile.id(), upright) + (DVec2::Y - anchor) * upright;
        object.position = object.to_layer(bottom_left - DVec2::Y * object.size);
    }
}
