//! The selected sprite, entity or shape.

use egui::Ui;
use glam::DVec2;

use super::properties::{self, Holder};
use crate::app::command::Command;
use crate::app::state::{Document, Requests};
use crate::app::widgets::{Icon, choice, hint, icon_button, number, pair, property, rounded, section_with, switch};
use crate::collision::{Geometry, Material};
use crate::geometry::{BodyShape, Rect};
use crate::level::edit::objects;
use crate::level::{EntityKind, Level, Object, Route, Shape, Tile};
use crate::limits;
use crate::sim::{Role, Sprite};
use crate::solver::Solver;

const SECONDS: std::ops::RangeInclusive<f64> = 0.0..=3600.0;

/// Those of a path that get a row. The rest are only dragged.
const MOST_POINTS: usize = 12;

/// One label, so that a new enum and its first value are one undo step.
const CHANGE: &str = "Change an object";

pub(super) fn show(ui: &mut Ui, document: &Document, requests: &mut Requests) {
    let Document { editor, tools, .. } = document;
    let only = editor.level().objects().map(|(.., object)| object).find(|o| tools.selected_objects == [o.id]).cloned();
    let title = match (&only, tools.selected_objects.len()) {
        (_, 0) => return,
        (Some(Object { sprite: Some(sprite), .. }), _) => sprite.role.name().to_owned(),
        (Some(object), _) if !object.kind.is_empty() => object.kind.clone(),
        (Some(_), _) => "Object".to_owned(),
        (None, count) => format!("{count} objects"),
    };
    if section_with(ui, &title, |ui| icon_button(ui, Icon::Trash2, "Delete the selection")).clicked() {
        return requests.push(Command::Delete);
    }
    let Some(original) = only else {
        hint(ui, "Drag to move them together, or use the arrow keys.");
        return;
    };
    let mut object = original.clone();
    let cell = Rect::new(DVec2::ZERO, editor.level().tile());
    let with_size = |tile: Tile| (tile, editor.level().tilesets[tile.tileset()].placement(tile, cell).size());
    let picked = tools.picked_tile(editor.level()).map(with_size);
    ui.push_id(object.id, |ui| {
        match object.route {
            Some(_) if object.sprite.is_none() => platform_fields(ui, &mut object, picked, cell.size()),
            _ => fields(ui, &mut object),
        }
        if object.sprite.is_none() {
            own_properties(ui, editor.level(), &mut object, requests);
        }
        if object.sprite.is_none() && object.route.is_none() {
            form_fields(ui, &mut object, picked);
        }
    });
    if object != original && object.platform(DVec2::ZERO).is_none_or(|platform| platform.validate().is_ok()) {
        requests.edit(CHANGE, move |level| objects::change(level, original.id, |old| *old = object));
    }
}

/// The choices that are declared here go to its kind.
fn own_properties(ui: &mut Ui, level: &Level, object: &mut Object, requests: &mut Requests) {
    let known = objects::entity_kinds(level).into_iter().find(|kind| kind.name == object.kind);
    let kind =
        known.unwrap_or_else(|| EntityKind { name: object.kind.clone(), size: object.size, ..Default::default() });
    let mut choices = kind.choices.clone();
    let in_world = objects::in_world(level, object.id);
    let mut holder = Holder {
        object: in_world.as_ref(),
        choices: Some(&mut choices).filter(|_| !kind.name.is_empty()),
        defaults: Some(&kind.properties),
        ..Holder::in_level(level)
    };
    properties::show(ui, "object", &mut object.properties, &mut holder);
    if choices != kind.choices {
        requests.edit(CHANGE, move |level| objects::define_kind(level, EntityKind { choices, ..kind }));
    }
}

fn fields(ui: &mut Ui, object: &mut Object) {
    property(ui, "Name", |ui| properties::text(ui, &mut object.name));
    pair(ui, "Position", object.position.as_mut(), limits::COORDINATE, "");
    let Some(sprite) = &mut object.sprite else { return entity_fields(ui, object) };
    if sprite.shape == BodyShape::Circle {
        if property(ui, "Diameter", |ui| number(ui, &mut object.size.x, limits::BODY_SIZE, " px")).changed() {
            object.size.y = object.size.x;
        }
    } else {
        pair(ui, "Size", object.size.as_mut(), limits::BODY_SIZE, "");
    }
    let shapes = BodyShape::ALL.iter().map(|&shape| (shape, shape.name()));
    if property(ui, "Shape", |ui| choice(ui, "Shape", &mut sprite.shape, shapes)) && sprite.shape == BodyShape::Circle {
        object.position.y += object.size.y - object.size.x;
        object.size.y = object.size.x;
    }
    if sprite.shape == BodyShape::Box {
        let most = object.size.min_element() / 2.0;
        property(ui, "Bevel", |ui| number(ui, &mut sprite.bevel, 0.0..=most, " px"));
    }
    sprite_fields(ui, sprite);
}

fn sprite_fields(ui: &mut Ui, sprite: &mut Sprite) {
    match &mut sprite.role {
        Role::Player => {}
        Role::Walker { speed, jump_every } => {
            property(ui, "Speed", |ui| number(ui, speed, limits::VELOCITY, " px/s"));
            property(ui, "Jumps every", |ui| number(ui, jump_every, SECONDS, " s").on_hover_text("0 for never"));
        }
        Role::Emitter { velocity, interval } | Role::Dropped { velocity, interval } => {
            pair(ui, "Velocity", velocity.as_mut(), limits::VELOCITY, "");
            property(ui, "Again every", |ui| number(ui, interval, SECONDS, " s").on_hover_text("0 for only once"));
        }
    }
    const INHERITED: &str = "as the level";
    let solvers = [(None, INHERITED)].into_iter().chain(Solver::all().map(|one| (Some(one), one.name)));
    property(ui, "Its solver", |ui| choice(ui, "Its solver", &mut sprite.solver, solvers));
    let geometries = [(None, INHERITED)].into_iter().chain(Geometry::ALL.iter().map(|&one| (Some(one), one.name())));
    property(ui, "Its geometry", |ui| choice(ui, "Its geometry", &mut sprite.geometry, geometries));
}

fn platform_fields(ui: &mut Ui, object: &mut Object, picked: Option<(Tile, DVec2)>, tile: DVec2) {
    property(ui, "Name", |ui| properties::text(ui, &mut object.name));
    pair(ui, "Position", object.position.as_mut(), limits::COORDINATE, "");
    pair(ui, "Size", object.size.as_mut(), limits::PLATFORM_SIZE, "");
    let mut one_way = object.material == Some(Material::OneWay);
    if switch(ui, "One-way", &mut one_way) {
        object.material = one_way.then_some(Material::OneWay);
    }
    if let Some(route) = &mut object.route {
        property(ui, "Speed", |ui| number(ui, &mut route.speed, limits::SPEED, " px/s"));
        property(ui, "Waits", |ui| number(ui, &mut route.wait, SECONDS, " s").on_hover_text("At each end"));
        for (index, point) in route.path.iter_mut().enumerate().take(MOST_POINTS) {
            let mut tiles = (*point / tile).to_array();
            if pair(ui, &format!("Point {}, tiles", index + 1), &mut tiles, -1e4..=1e4, "") {
                *point = DVec2::from(tiles) * tile;
            }
        }
        if route.path.is_empty() && ui.button("Give it a path").clicked() {
            route.path.push(DVec2::X * 4.0 * tile);
        }
    }
    let seconds = object.platform(DVec2::ZERO).and_then(|platform| platform.turns().pop()).unwrap_or(0.0);
    let how = "Shift+drag a point for a further one, or drop it on its neighbour to remove it.";
    hint(ui, format!("There and back in {} s. {how}", rounded(seconds, 2)));
    let size = object.size;
    let position = object.position;
    property(ui, "Picture", |ui| picture(ui, object, picked));
    // Its picture is stretched to it, since its size is what the player stands on.
    object.size = size;
    object.position = position;
}

fn entity_fields(ui: &mut Ui, object: &mut Object) {
    if !matches!(object.shape, Shape::Point | Shape::Polygon(_) | Shape::Polyline(_)) {
        pair(ui, "Size", object.size.as_mut(), 0.0..=*limits::COORDINATE.end(), "");
    }
    property(ui, "Kind", |ui| properties::text(ui, &mut object.kind));
    if let Shape::Text(text) = &mut object.shape {
        property(ui, "Text", |ui| properties::text(ui, text));
    }
}

/// What is changed less often than its properties, and so comes after them.
fn form_fields(ui: &mut Ui, object: &mut Object, picked: Option<(Tile, DVec2)>) {
    ui.separator();
    property(ui, "Rotation", |ui| number(ui, &mut object.rotation, -360.0..=360.0, "°"));
    if matches!(object.shape, Shape::Rect | Shape::Tile(_)) {
        property(ui, "Picture", |ui| picture(ui, object, picked));
    }
    material(ui, &mut object.material);
    let can_move =
        object.can_collide() && object.rotation == 0.0 && matches!(object.shape, Shape::Rect | Shape::Tile(_));
    if can_move && object.material.is_none_or(Material::collides) && ui.button("Make it a moving platform").clicked() {
        object.route = Some(Route { path: vec![DVec2::X * 2.0 * object.size], speed: object.size.x, wait: 0.5 });
    }
}

fn picture(ui: &mut Ui, object: &mut Object, picked: Option<(Tile, DVec2)>) {
    let button = ui.add_enabled(picked.is_some(), egui::Button::new("Use picked tile"));
    if button.on_disabled_hover_text("Pick a tile on an art layer first").clicked()
        && let Some((tile, size)) = picked
    {
        object.position += (object.size - size) / 2.0;
        object.shape = Shape::Tile(tile);
        object.size = size;
    }
    if object.shape != Shape::Rect && icon_button(ui, Icon::X, "Remove the picture").clicked() {
        object.shape = Shape::Rect;
    }
}

pub(super) fn material(ui: &mut Ui, material: &mut Option<Material>) {
    let options =
        [(None, "as the rule says")].into_iter().chain(Material::ALL.iter().map(|&one| (Some(one), one.name())));
    property(ui, "Collides", |ui| choice(ui, "Collides", material, options));
}
