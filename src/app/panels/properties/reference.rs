//! Choosing the object that a reference leads to.

use egui::{ComboBox, PopupCloseBehavior, RichText, TextEdit, Ui};
use glam::DVec2;

use super::holder::Holder;
use crate::app::theme::colours;
use crate::app::widgets::hint;
use crate::draw::links::{Target, Targets};
use crate::geometry::cell_at;
use crate::level::{Level, Object, Value};

/// With more objects than this, the list can be searched.
const FEW: usize = 12;
const MOST_LISTED: usize = 100;

/// Its name, or else its kind, and the tile that it is at.
fn title(level: &Level, offset: DVec2, object: &Object) -> String {
    let role = object.sprite.map_or("object", |sprite| sprite.role.name());
    let name = [&object.name, &object.kind].into_iter().find(|name| !name.is_empty()).map_or(role, String::as_str);
    let cell = cell_at(object.bounds().centre() + offset, level.tile());
    format!("{name} ({}, {})", cell.x, cell.y)
}

/// Returns whether the value is a reference.
pub fn edit(ui: &mut Ui, name: &str, value: &mut Value, holder: &Holder) -> bool {
    let Holder { level, targets, .. } = holder;
    let Some(target) = targets.follow(value) else { return false };
    let shown = match target {
        Target::Object(offset, object) => RichText::new(title(level, offset, object)),
        Target::Elsewhere => RichText::new("in another level"),
        Target::Missing => RichText::new("missing").color(colours(ui.ctx()).error),
        Target::Unset => RichText::new("nothing").weak(),
    };
    let list = ComboBox::from_id_salt(name).selected_text(shown).truncate().width(ui.available_width());
    list.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
        if let Some(chosen) = choose(ui, level, value, target, holder.object) {
            targets.retarget(value, chosen);
            ui.close();
        }
    });
    true
}

/// Gives the object that was clicked, or nothing, if anything was. Named ones come first, and then the nearest.
fn choose<'a>(
    ui: &mut Ui,
    level: &'a Level,
    reference: &Value,
    current: Target,
    owner: Option<&Object>,
) -> Option<Option<&'a Object>> {
    let is_other = |object: &Object| owner.is_none_or(|owner| owner.id != object.id);
    let objects = level.objects().filter(|(.., object)| is_other(object) && Targets::can_name(reference, object));
    let mut listed: Vec<_> = objects.map(|(_, offset, object)| (title(level, offset, object), object)).collect();
    if listed.len() > FEW {
        let id = ui.make_persistent_id("sought");
        let mut sought: String = ui.data_mut(|data| data.get_temp(id)).unwrap_or_default();
        let field = ui.add(TextEdit::singleline(&mut sought).hint_text("Find by name").desired_width(150.0));
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        listed.retain(|(title, _)| title.to_lowercase().contains(&sought.to_lowercase()));
        ui.data_mut(|data| data.insert_temp(id, sought));
    }
    let distance = |object: &Object| owner.map_or(0, |owner| owner.position.distance(object.position) as u64);
    listed.sort_by_key(|(_, object)| (object.name.is_empty(), object.kind.is_empty(), distance(object)));
    let mut chosen = ui.selectable_label(current == Target::Unset, "nothing").clicked().then_some(None);
    for (title, object) in listed.iter().take(MOST_LISTED) {
        let is_current = matches!(current, Target::Object(_, known) if known.id == object.id);
        chosen = chosen.or(ui.selectable_label(is_current, title).clicked().then_some(Some(*object)));
    }
    if listed.len() > MOST_LISTED {
        hint(ui, format!("and {} more", listed.len() - MOST_LISTED));
    }
    chosen
}
