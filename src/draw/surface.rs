//! The overlays of the terrain itself: colliders, exposed and buried faces, and seams. Where a solver cuts the tiles
//! up in its own way, they are of its pieces.

use std::sync::Arc;

use glam::{DVec2, IVec2};

use super::far::{Pages, Placing};
use super::{Overlay, Overlays, Scene, palette};
use crate::collision::{Collider, Geometry, Material, Seam, Terrain};
use crate::geometry::{CellRect, Face, Rect, Surface, cell_rect};
use crate::solver::{Loss, Parts, Setup, Simulator};

/// With more cells in view, the solid area is only tinted.
const MOST_CELLS: u64 = 40_000;
/// Screen points to a cell below which single colliders and seams are only noise.
const DETAILED_FROM: f64 = 9.0;
/// Screen points below which a collider has no outline.
const SMALL_COLLIDER: f64 = 20.0;
/// What is worked out reaches to a multiple of this many cells, so that most pans need nothing new.
const SNAP: i32 = 8;
/// Pixels from a vertex at which free space is looked for.
const BESIDE: f64 = 0.01;

struct Known {
    terrain: Arc<Terrain>,
    key: (Setup, CellRect, bool),
    exposed: Vec<Face>,
    buried: Vec<Face>,
    parts: Parts,
    seams: Vec<Seam>,
    /// Ladders and hazards.
    zones: Vec<(Rect, Material)>,
}

/// Draws the terrain's overlays, and keeps them until the terrain or the view changes.
#[derive(Default)]
pub struct SurfaceOverlay {
    known: Option<Known>,
    far: Pages<Arc<Terrain>>,
}

impl SurfaceOverlay {
    pub fn draw(&mut self, scene: &mut Scene, terrain: &Arc<Terrain>, setup: Setup, overlays: Overlays) {
        let Some(area) = scene.area.intersection(&terrain.bounds().grown(1.0)) else { return };
        let seen = CellRect::covering(area, terrain.tile());
        if seen.count() > MOST_CELLS {
            return self.tint(scene, terrain, seen, overlays);
        }
        let snap = |cell: IVec2| cell.div_euclid(IVec2::splat(SNAP)) * SNAP;
        let detailed = terrain.tile().min_element() * scene.zoom >= DETAILED_FROM || seen.count() < MOST_CELLS / 8;
        let key = (setup, CellRect { min: snap(seen.min), max: snap(seen.max) + SNAP }, detailed);
        self.known.take_if(|known| known.key != key || !Arc::ptr_eq(&known.terrain, terrain));
        let known = self.known.get_or_insert_with(|| Known::new(terrain, key));
        if overlays.has(Overlay::Colliders) {
            if !detailed {
                self.far.draw(scene, terrain, placing(terrain, seen, 0.4), flag_colour);
            }
            known
                .zones
                .iter()
                .for_each(|&(zone, material)| scene.rect(zone, palette::of_material(material).faded(0.45)));
            known.parts.colliders.iter().for_each(|found| collider(scene, found));
        }
        if overlays.has(Overlay::Colliders) || overlays.has(Overlay::Seams) {
            known.parts.blocks.iter().for_each(|&found| block(scene, found));
        }
        if overlays.has(Overlay::Colliders) || overlays.has(Overlay::Faces) {
            known.parts.losses.iter().for_each(|found| loss(scene, found));
        }
        let weight = (terrain.tile().min_element() * scene.zoom / 32.0).clamp(0.4, 1.0);
        if overlays.has(Overlay::Faces) {
            known
                .buried
                .iter()
                .for_each(|face| scene.dashes(face.a, face.b, 1.0, palette::BURIED.faded(0.45 * weight)));
            // A dark edge first, so that they show on light art too.
            let shadow = palette::INK.faded(0.25 + 0.3 * weight);
            known.exposed.iter().for_each(|face| scene.bar(face.a, face.b, 2.0 + 1.5 * weight, shadow));
            known.exposed.iter().for_each(|face| exposed(scene, face, weight));
        }
        if overlays.has(Overlay::Seams) {
            known.seams.iter().for_each(|found| seam(scene, found, weight));
        }
    }

    fn tint(&mut self, scene: &mut Scene, terrain: &Arc<Terrain>, seen: CellRect, overlays: Overlays) {
        if overlays.has(Overlay::Colliders) || overlays.has(Overlay::Faces) {
            let opacity = if overlays.has(Overlay::Colliders) { 0.55 } else { 0.25 };
            self.far.draw(scene, terrain, placing(terrain, seen, opacity), flag_colour);
        }
    }
}

fn placing(terrain: &Terrain, seen: CellRect, opacity: f64) -> Placing {
    Placing { seen, cell: terrain.tile(), offset: DVec2::ZERO, tint: palette::WHITE.faded(opacity) }
}

fn flag_colour(flags: u8) -> [u8; 4] {
    Material::all_in(flags).next().map_or([0; 4], |material| palette::of_material(material).0)
}

impl Known {
    fn new(terrain: &Arc<Terrain>, key: (Setup, CellRect, bool)) -> Self {
        let (setup, cells, detailed) = key;
        let geometry = setup.geometry;
        let area = cells.pixels(terrain.tile());
        let mut exposed = Vec::new();
        let mut buried = Vec::new();
        let mut parts = Parts::default();
        let mut seams = Vec::new();
        let mut zones = Vec::new();
        terrain.faces_in(area, &mut |face| exposed.push(face));
        if detailed {
            if let Some(own) = Simulator::new(terrain, setup).parts_in(area) {
                seams = own.seams_in(terrain, area);
                parts = own;
            } else {
                seams = terrain.seams_in(area, geometry);
                terrain.colliders_in(area, geometry, &mut parts.colliders);
            }
            for cell in cells.cells() {
                let harmless = Material::all_in(terrain.flags(cell)).filter(|material| !material.collides());
                zones.extend(harmless.map(|material| (cell_rect(cell, terrain.tile()), material)));
            }
            terrain.pieces_in(area, |piece| {
                zones.extend((!piece.material.collides()).then(|| (piece.bounds(), piece.material)))
            });
        }
        for collider in parts.colliders.iter().filter(|_| geometry != Geometry::Outline) {
            // Each buried face has a twin that faces the other way, and one line does for both.
            collider.for_each_face(|face| {
                if face.normal.element_sum() > 0.0 && can_catch(terrain, &face) {
                    buried.push(face);
                }
            });
        }
        Self { terrain: terrain.clone(), key, exposed, buried, parts, seams, zones }
    }
}

/// Whether a face is buried and yet comes up to the surface, where a body can meet it.
fn can_catch(terrain: &Terrain, face: &Face) -> bool {
    let ahead = face.normal * BESIDE;
    let along = face.normal.perp() * BESIDE;
    let surfaces = |end: DVec2| !terrain.solid_at(end + ahead) && !terrain.solid_at(end - ahead);
    terrain.solid_at((face.a + face.b) / 2.0 + ahead) && (surfaces(face.a - along) || surfaces(face.b + along))
}

pub(super) fn collider(scene: &mut Scene, collider: &Collider) {
    let colour = if collider.one_way { palette::of_material(Material::OneWay) } else { palette::COLLIDER };
    match &collider.polygon {
        // Thousands of these can be in view, and a gap parts them as well as four lines would.
        None if collider.bounds.size().max_element() < scene.points(SMALL_COLLIDER) => {
            return scene.rect(collider.bounds.grown(-scene.points(0.6)), colour.faded(0.5));
        }
        None => scene.rect(collider.bounds, colour.faded(0.3)),
        Some(points) => scene.fill(points.to_vec(), colour.faded(0.3)),
    }
    collider.with_points(|points| {
        crate::geometry::polygon::edges(points).for_each(|(a, b)| scene.bar(a, b, 1.0, colour.faded(0.7)));
    });
}

pub(super) fn block(scene: &mut Scene, block: Rect) {
    scene.outline(block.corners(), 1.0, palette::BLOCK.faded(0.35));
}

fn loss(scene: &mut Scene, loss: &Loss) {
    for missing in &loss.colliders {
        missing.with_points(|points| scene.fill(points, palette::OVERLAP.faded(0.55)));
    }
    scene.outline(loss.block.corners(), 1.5, palette::OVERLAP);
    loss.blamed.iter().for_each(|(_, cell)| scene.outline(cell.corners(), 2.0, palette::WHITE));
}

pub(super) fn exposed(scene: &mut Scene, face: &Face, weight: f64) {
    let colour = if face.one_way { palette::of_material(Material::OneWay) } else { palette::EXPOSED };
    scene.bar(face.a, face.b, (1.5 * weight).max(1.0), colour.faded(0.35 + 0.4 * weight));
}

pub(super) fn seam(scene: &mut Scene, seam: &Seam, weight: f64) {
    let reach = seam.normal * scene.points(4.0 * weight);
    scene.bar(seam.at - reach, seam.at + reach, (2.0 * weight).max(1.0), palette::SEAM.faded(0.3 + 0.55 * weight));
}
