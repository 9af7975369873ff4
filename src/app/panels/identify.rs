//! What lies where the map was clicked, and saying what it is.

use egui::{Button, Label, RichText, Sense, Ui, Vec2};

use crate::app::command::Command;
use crate::app::state::{Document, Requests};
use crate::app::widgets::{Icon, choice, hint, property, with_icon};
use crate::collision::Material;
use crate::level::guess::{Found, found_at};
use crate::level::rule::Form;
use crate::level::tools::Tool;

const PICTURE: f32 = 32.0;

pub(super) fn show(ui: &mut Ui, document: &Document, requests: &mut Requests) {
    let is_in_hand = document.tools.tool() == Tool::Identify;
    let button =
        Button::new(with_icon(Icon::MousePointerClick, "Click the map to say what a tile is")).selected(is_in_hand);
    if ui.add_sized([ui.available_width(), 0.0], button).clicked() {
        requests.push(Command::Use(Tool::Identify));
    }
    let Some(point) = document.tools.identified.filter(|_| is_in_hand) else { return };
    let found = found_at(document.level(), point);
    if found.is_empty() {
        hint(ui, "There is no tile, value or shape there.");
    }
    for one in &found {
        ui.add_space(4.0);
        ui.push_id(one.layer, |ui| ui.group(|ui| card(ui, document, one, requests)));
    }
}

fn card(ui: &mut Ui, document: &Document, found: &Found, requests: &mut Requests) {
    ui.set_width(ui.available_width());
    ui.horizontal_top(|ui| {
        if let Some(tile) = found.tile {
            let (place, _) = ui.allocate_exact_size(Vec2::splat(PICTURE), Sense::hover());
            document.pictures.tile(ui.painter(), document.level(), tile, place);
        }
        ui.vertical(|ui| {
            ui.add(Label::new(RichText::new(&found.title).strong()).truncate());
            hint(ui, &found.about);
        });
    });
    let mut material = found.materials.first().copied();
    let mut form = found.form;
    let materials = [(None, "nothing")].into_iter().chain(Material::ALL.iter().map(|&one| (Some(one), one.name())));
    let mut changed =
        property(ui, "Collides as", |ui| choice(ui, &format!("{} is", found.title), &mut material, materials));
    found.materials.iter().skip(1).for_each(|more| _ = property(ui, "And as", |ui| ui.label(more.name())));
    if material.is_some() {
        let typed = Some(form).filter(|form| matches!(form, Form::Slope(_) | Form::Box(_)));
        let named = Form::blocks().chain(typed).map(|form| (form, form.to_string()));
        let forms = [(Form::Own, "its own".into()), (Form::Cell, "whole cell".into())].into_iter().chain(named);
        changed |= property(ui, "Shape", |ui| choice(ui, &format!("Shape of {}", found.title), &mut form, forms));
    }
    hint(ui, found.decided_by.as_ref().map_or("The rule has no word for it.".into(), |clause| format!("By: {clause}")));
    if changed {
        let rule = found.said_to_be(&document.level().solid, material, form);
        requests.edit(format!("Say what {} is", found.title.to_lowercase()), |level| level.solid = rule);
    }
}
