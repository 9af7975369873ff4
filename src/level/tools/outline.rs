//! Drawing free shapes, and editing them and tiles' collision shapes in place.

use glam::DVec2;

use super::{Gesture, Outline, Pointer, Target, Tool, Tools};
use crate::collision::Material;
use crate::geometry::polygon;
use crate::level::edit::{Editor, objects, tilesets};

pub(super) fn add_corner(tools: &mut Tools, editor: &mut Editor, pointer: Pointer) {
    let mut points = if let Gesture::Polygon { points } = &tools.gesture { points.clone() } else { Vec::new() };
    let corner = tools.snapped(editor.level(), pointer);
    let is_here = |point: &DVec2| *point == corner || point.distance(pointer.world) <= pointer.reach;
    if !points.first().is_some_and(is_here) && !points.last().is_some_and(is_here) {
        points.push(corner);
    } else if polygon::signed_area(&points) != 0.0 {
        let shape = objects::new_shape(&points, Material::Solid);
        let id = editor.edit("Draw a shape", |level| objects::add(level, tools.layer(), shape));
        tools.choose_tool(editor.level(), Tool::Outline);
        tools.outline = Some(Outline { target: Target::Object(id), shape: 0, vertex: None });
        return editor.finish();
    }
    tools.gesture = Gesture::Polygon { points };
}

pub(super) fn press_on_outline(tools: &mut Tools, editor: &mut Editor, pointer: Pointer) {
    let from = pointer.world;
    let is_near = |point: DVec2| point.distance(from) <= pointer.reach;
    if let Some(Outline { target, .. }) = tools.outline {
        let polygons = target.polygons(editor.level());
        let corner = |(shape, points): (usize, &Vec<DVec2>)| Some((shape, points.iter().copied().position(is_near)?));
        let side = |(shape, points): (usize, &Vec<DVec2>)| {
            let side = polygon::edges(points).position(|(a, b)| is_near(polygon::nearest_on_segment(a, b, from)))?;
            Some((shape, side + 1))
        };
        let held = polygons.iter().enumerate().find_map(corner);
        if let Some((shape, vertex)) = held.or_else(|| polygons.iter().enumerate().find_map(side)) {
            let outline = Outline { target, shape, vertex: Some(vertex) };
            if held.is_none() {
                let added = tools.snapped(editor.level(), pointer);
                outline.change(editor, |points| points.insert(vertex, added));
            }
            tools.outline = Some(outline);
            tools.gesture = Gesture::Vertex { from };
            return;
        }
    }
    tools.outline = Target::at(editor.level(), tools.layer(), pointer).map(|target| {
        let shape = target.polygons(editor.level()).iter().position(|points| polygon::contains(points, from));
        Outline { target, shape: shape.unwrap_or(0), vertex: None }
    });
}

pub(super) fn drag_vertex(tools: &mut Tools, editor: &mut Editor, from: DVec2, pointer: Pointer) {
    tools.dragged |= from.distance(pointer.world) > pointer.reach / 4.0;
    let Some(outline @ Outline { vertex: Some(vertex), .. }) = tools.outline.filter(|_| tools.dragged) else {
        return;
    };
    let to = tools.snapped(editor.level(), pointer);
    outline.change(editor, |points| points.get_mut(vertex).into_iter().for_each(|point| *point = to));
}

/// Deletes the chosen corner, or the whole shape if none is chosen or it has only three.
pub(super) fn delete_vertex(tools: &mut Tools, editor: &mut Editor) {
    let Some(outline) = tools.outline else { return };
    let corners = outline.target.polygons(editor.level()).get(outline.shape).map_or(0, Vec::len);
    match (outline.vertex, outline.target, outline.target.tile(editor.level())) {
        (Some(vertex), ..) if corners > 3.max(vertex) => outline.change(editor, |points| _ = points.remove(vertex)),
        (_, Target::Object(id), _) => editor.edit("Delete", |level| objects::remove(level, &[id])),
        (.., Some((tile, ..))) => editor.edit("Delete", |level| {
            tilesets::change_shapes(level, tile, |shapes| {
                if outline.shape < shapes.len() {
                    shapes.remove(outline.shape);
                }
            });
        }),
        _ => {}
    }
    tools.outline = Some(Outline { shape: 0, vertex: None, ..outline });
}
