//! What there is to paint or place on the current layer.

use egui::{Response, RichText, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};
use glam::IVec2;

use super::{objects, sheet, terrains};
use crate::app::paint::colour32;
use crate::app::pictures::paint_block;
use crate::app::state::{Document, Requests, State, ToolRequest};
use crate::app::theme::colours;
use crate::app::widgets::{Icon, TextRow, number, property, section};
use crate::draw::palette;
use crate::geometry::CellRect;
use crate::level::edit::{Cell, Stamp};
use crate::level::tools::Tool;
use crate::level::{Block, Content, IntValue};

/// The slopes that take two cells, which are painted together: how many across, and their blocks in reading order.
const PAIRS: [(&str, i32, [Block; 2]); 8] = [
    ("Gentle slope up", 2, [Block::GentleUpLow, Block::GentleUpHigh]),
    ("Gentle slope down", 2, [Block::GentleDownHigh, Block::GentleDownLow]),
    ("Gentle ceiling down", 2, [Block::GentleCeilingDownThin, Block::GentleCeilingDownThick]),
    ("Gentle ceiling up", 2, [Block::GentleCeilingUpThick, Block::GentleCeilingUpThin]),
    ("Steep slope up", 1, [Block::SteepUpThin, Block::SteepUpThick]),
    ("Steep slope down", 1, [Block::SteepDownThin, Block::SteepDownThick]),
    ("Steep ceiling down", 1, [Block::SteepCeilingDownThick, Block::SteepCeilingDownThin]),
    ("Steep ceiling up", 1, [Block::SteepCeilingUpThick, Block::SteepCeilingUpThin]),
];

#[derive(Default)]
pub(super) struct Scratch {
    sheet: sheet::Scratch,
    new_kind: String,
}

pub(super) fn show(ui: &mut Ui, state: &State, scratch: &mut Scratch, requests: &mut Requests) {
    let document = state.document();
    let places = matches!(document.tools.tool(), Tool::Place | Tool::Move);
    if document.tools.has_large_palette {
        sheet::show_large(ui, state, &mut scratch.sheet, requests);
    }
    let area = ScrollArea::vertical().id_salt("palette").auto_shrink(false);
    match document.level().layer(document.tools.layer()).map(|layer| &layer.content) {
        Some(Content::Tiles(_)) if !places => sheet::show(ui, state, &mut scratch.sheet, requests),
        Some(Content::Collision(_)) if !places => _ = area.show(ui, |ui| blocks(ui, document, requests)),
        Some(Content::Values { legend, .. }) if !places => {
            _ = area.show(ui, |ui| values(ui, document, legend, requests))
        }
        _ => _ = area.show(ui, |ui| objects::show(ui, document, &mut scratch.new_kind, requests)),
    }
}

/// A square button that shows a stamp of blocks.
pub struct BlockButton<'a> {
    pub stamp: &'a Stamp,
    pub label: &'a str,
    pub selected: bool,
}

impl BlockButton<'_> {
    pub fn show(self, ui: &mut Ui) -> Response {
        let Self { stamp, label, selected } = self;
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(30.0), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, selected, label));
        let edge = if selected { Stroke::new(2.0, colours(ui.ctx()).accent) } else { Stroke::NONE };
        let fill = colour32(palette::BACKGROUND).gamma_multiply(if response.hovered() { 0.7 } else { 1.0 });
        ui.painter().rect(rect, 4.0, fill, edge, StrokeKind::Inside);
        let side = if stamp.size() == IVec2::ONE { 20.0 } else { 12.0 };
        let scaled = |at: IVec2| vec2(at.x as f32, at.y as f32) * side;
        for at in CellRect::new(IVec2::ZERO, stamp.size()).cells() {
            let Cell::Block(block) = stamp.get(at) else { continue };
            let corner = rect.center() - scaled(stamp.size()) / 2.0 + scaled(at);
            paint_block(ui.painter(), block, egui::Rect::from_min_size(corner, Vec2::splat(side)));
        }
        response.on_hover_text(label)
    }
}

fn blocks(ui: &mut Ui, document: &Document, requests: &mut Requests) {
    section(ui, "Collision");
    let is_paired = |block: &Block| PAIRS.iter().any(|(.., pair)| pair.contains(block));
    let singles = Block::all().skip(1).filter(|block| !is_paired(block));
    let pairs = PAIRS.map(|(label, across, pair)| {
        (label, Stamp::from_fn(IVec2::new(across, 3 - across), |at| Cell::Block(pair[at.element_sum() as usize])))
    });
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(3.0);
        for (label, stamp) in singles.map(|block| (block.label(), Stamp::single(Cell::Block(block)))).chain(pairs) {
            if (BlockButton { stamp: &stamp, label, selected: document.tools.stamp == stamp }).show(ui).clicked() {
                requests.push(ToolRequest::ChooseStamp(stamp));
            }
        }
    });
    terrains::following(ui, document, requests);
}

fn values(ui: &mut Ui, document: &Document, legend: &[IntValue], requests: &mut Requests) {
    section(ui, "Values");
    let current = if let Some(Cell::Value(value)) = document.tools.stamp.filled().next() { value } else { 1 };
    let mut value = current;
    let mut is_chosen = property(ui, "Value", |ui| number(ui, &mut value, 1..=u32::MAX, "")).changed();
    for entry in legend {
        ui.horizontal(|ui| {
            ui.label(RichText::new(Icon::Square.unicode()).color(colour32(entry.colour)));
            let row = TextRow {
                label: format!("{}  {}", IntValue::symbol_of(entry.value, Some(entry)), entry.name),
                selected: current == entry.value,
            };
            if row.show(ui).clicked() {
                value = entry.value;
                is_chosen = true;
            }
        });
    }
    if is_chosen {
        requests.push(ToolRequest::ChooseStamp(Stamp::single(Cell::Value(value))));
    }
}
