//! What a node has from those above it: its place in the world, and whether it is shown and running.

use glam::{DAffine2, DMat2, DVec2};

use super::file::Properties;
use super::tree::{Node, NodeId};
use crate::format::Result;
use crate::level::{Colour, Flips};

const PROCESS_INHERIT: i64 = 0;
const PROCESS_DISABLED: i64 = 4;

/// Godot writes a quarter turn as 1.5708, which is this near.
const ROUNDED_ANGLE: f64 = 2e-5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Node2D,
    Control,
    /// It has no place, and its children start again from the origin.
    Plain,
}

impl Family {
    pub fn of(node: &Node) -> Self {
        const PLACED: [&str; 7] = [
            "TileMap",
            "TileMapLayer",
            "ParallaxLayer",
            "CanvasGroup",
            "CanvasModulate",
            "BackBufferCopy",
            "TouchScreenButton",
        ];
        const CONTROL_ENDINGS: [&str; 14] = [
            "Control",
            "Container",
            "Rect",
            "Button",
            "Label",
            "Panel",
            "Bar",
            "Edit",
            "Slider",
            "Separator",
            "Box",
            "List",
            "Tree",
            "Picker",
        ];
        match node.class.as_str() {
            "NavigationAgent2D" | "AnimationTree" | "PopupPanel" | "Window" => Self::Plain,
            class if class.ends_with("2D") || PLACED.contains(&class) => Self::Node2D,
            class if CONTROL_ENDINGS.iter().any(|ending| class.ends_with(ending)) => Self::Control,
            // An extension's class, or the root of a scene that was not read.
            _ if node.get("position").is_some_and(|it| it.written().starts_with("Vector2(")) => Self::Node2D,
            _ => Self::Plain,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Placing {
    /// From the node's own axes to the world's.
    pub transform: DAffine2,
    /// The viewport that it is in. Each has a physics world of its own.
    pub world: Option<NodeId>,
    pub z_index: i64,
    pub tint: Colour,
    pub is_hidden: bool,
    pub is_disabled: bool,
    /// Whether its place depends on the camera or the window.
    pub drifts: bool,
}

impl Placing {
    pub const TOP: Self = Self {
        transform: DAffine2::IDENTITY,
        world: None,
        z_index: 0,
        tint: Colour([u8::MAX; 4]),
        is_hidden: false,
        is_disabled: false,
        drifts: false,
    };

    pub fn of(node: &Node, id: NodeId, parent: &Self) -> Result<Self> {
        let is_disabled = match node.whole("process_mode", PROCESS_INHERIT)? {
            PROCESS_INHERIT => parent.is_disabled,
            mode => mode == PROCESS_DISABLED,
        };
        let is_hidden = node.flag("visible")? == Some(false);
        let (own, drifts) = match Family::of(node) {
            Family::Node2D => (of_node_2d(node)?, node.class.starts_with("Parallax")),
            Family::Control => {
                let is_anchored = node.number("anchor_left", 0.0)? != 0.0 || node.number("anchor_top", 0.0)? != 0.0;
                (of_control(node)?, is_anchored)
            }
            Family::Plain => {
                let is_viewport = matches!(node.class.as_str(), "SubViewport" | "Window");
                let world = if is_viewport { Some(id) } else { parent.world };
                // Godot draws such layers behind all that is in the world.
                let z_index = if node.class == "ParallaxBackground" { i32::MIN.into() } else { 0 };
                return Ok(Self { world, z_index, is_hidden, is_disabled, ..Self::TOP });
            }
        };
        let above = if node.flag("top_level")? == Some(true) { &Self::TOP } else { parent };
        let z_above = if node.flag("z_as_relative")? == Some(false) { 0 } else { above.z_index };
        Ok(Self {
            transform: above.transform * node.cell.unwrap_or(DAffine2::IDENTITY) * own,
            world: parent.world,
            z_index: z_above.saturating_add(node.whole("z_index", 0)?),
            tint: node.get("modulate").map_or(Ok(above.tint), |it| it.colour().map(|own| own.tinted(above.tint)))?,
            is_hidden: is_hidden || parent.is_hidden,
            is_disabled,
            drifts: drifts || above.drifts,
        })
    }
}

fn turned_and_scaled(node: &Node, skew: f64) -> Result<DMat2> {
    let rotation = node.number("rotation", node.number("rotation_degrees", 0.0)?.to_radians())?;
    let scale = node.vector("scale", DVec2::ONE)?;
    let direction = |angle: f64| {
        let exact = DVec2::from_angle(angle);
        if exact.abs().min_element() < ROUNDED_ANGLE { exact.round() } else { exact }
    };
    Ok(DMat2::from_cols(direction(rotation) * scale.x, direction(rotation + skew).perp() * scale.y))
}

/// In its parent's axes.
pub fn of_node_2d(node: &Node) -> Result<DAffine2> {
    // Godot does not write this, but takes it from tools that do.
    if let Some(whole) = node.get("transform") {
        return Ok(DAffine2::from_cols_array(&whole.numbers("Transform2D")?));
    }
    let axes = turned_and_scaled(node, node.number("skew", 0.0)?)?;
    Ok(DAffine2::from_mat2_translation(axes, node.vector("position", DVec2::ZERO)?))
}

fn of_control(node: &Node) -> Result<DAffine2> {
    let corner = DVec2::new(node.number("offset_left", 0.0)?, node.number("offset_top", 0.0)?);
    let pivot = node.vector("pivot_offset", DVec2::ZERO)?;
    let axes = turned_and_scaled(node, 0.0)?;
    Ok(DAffine2::from_mat2_translation(axes, corner + pivot - axes * pivot))
}

pub fn matrix_of(flips: Flips) -> DMat2 {
    let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
    let turn = |axis: DVec2| flips.size(axis) * DVec2::new(sign(flips.horizontal), sign(flips.vertical));
    DMat2::from_cols(turn(DVec2::X), turn(DVec2::Y))
}

/// Axes that lie along the world's, as flips and then a scale along the world's axes.
pub fn upright(axes: DMat2) -> Option<(Flips, DVec2)> {
    let reach = axes * DVec2::ONE;
    let flips = |diagonal| Flips { horizontal: reach.x < 0.0, vertical: reach.y < 0.0, diagonal };
    let rebuilt = |flips| DMat2::from_diagonal(reach.abs()) * matrix_of(flips);
    let slack = ROUNDED_ANGLE * reach.abs().min_element();
    let found = [flips(false), flips(true)].into_iter().find(|&flips| rebuilt(flips).abs_diff_eq(axes, slack));
    found.filter(|_| slack > 0.0).map(|flips| (flips, reach.abs()))
}

/// Without the noise that scaling leaves in the last digits.
pub fn tidy(point: DVec2) -> DVec2 {
    (point * 1e6).round() / 1e6 + DVec2::ZERO
}
