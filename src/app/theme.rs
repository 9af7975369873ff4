//! Colours by role, fonts and spacing, dark and light.

use std::sync::Arc;

use egui::{Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Stroke, Style};
use egui::{TextStyle, Theme, vec2};

/// The height of one row of any panel.
pub const ROW: f32 = 24.0;

/// The window's own colours. Strong colours other than the accent belong to faults.
#[derive(Clone, Copy, Debug)]
pub struct Colours {
    pub panel: Color32,
    /// Menus, dialogs and anything else that floats.
    pub raised: Color32,
    /// Text fields, tracks and the bars around the panels.
    pub sunken: Color32,
    /// The canvas outside the level.
    pub canvas: Color32,
    pub control: Color32,
    pub hovered: Color32,
    pub border: Color32,
    pub text: Color32,
    pub strong_text: Color32,
    pub weak_text: Color32,
    /// Whatever is selected.
    pub accent: Color32,
    /// Behind whatever is selected.
    pub accent_fill: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub error: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const DARK: Colours = Colours {
    panel: rgb(0x1f2229),
    raised: rgb(0x272b34),
    sunken: rgb(0x16181d),
    canvas: rgb(0x101216),
    control: rgb(0x30353f),
    hovered: rgb(0x3c424f),
    border: rgb(0x363b47),
    text: rgb(0xd9dde6),
    strong_text: rgb(0xffffff),
    weak_text: rgb(0x9aa2b2),
    accent: rgb(0x62aeff),
    accent_fill: rgb(0x27486f),
    good: rgb(0x6fd08c),
    warning: rgb(0xf2c14e),
    error: rgb(0xff7b72),
};

const LIGHT: Colours = Colours {
    panel: rgb(0xf4f5f8),
    raised: rgb(0xffffff),
    sunken: rgb(0xe7e9ee),
    canvas: rgb(0xd3d7df),
    control: rgb(0xdfe2e9),
    hovered: rgb(0xcfd4de),
    border: rgb(0xc6cbd6),
    text: rgb(0x1b1f27),
    strong_text: rgb(0x000000),
    weak_text: rgb(0x545c6b),
    accent: rgb(0x0b63ce),
    accent_fill: rgb(0xc3dcfb),
    good: rgb(0x17753a),
    warning: rgb(0x8a5a00),
    error: rgb(0xc0281e),
};

/// The colours of the theme in use.
pub fn colours(ctx: &Context) -> &'static Colours {
    colours_of(ctx.theme())
}

fn colours_of(theme: Theme) -> &'static Colours {
    if theme == Theme::Dark { &DARK } else { &LIGHT }
}

/// Sets up both themes, and makes icons usable in any text.
pub fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    let mut icons = FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES);
    // Icons stand on the baseline, which leaves them higher than the text beside them.
    icons.tweak.y_offset_factor = 0.09;
    fonts.font_data.insert("lucide".into(), Arc::new(icons));
    let monospace = fonts.families.get(&FontFamily::Monospace).and_then(|names| names.first().cloned());
    for names in fonts.families.values_mut() {
        // Before egui's own icon fonts, which use the same private code points.
        names.insert(names.len().min(1), "lucide".into());
        // The monospace font has the arrows and mathematical signs that the other lacks.
        names.extend(monospace.clone().filter(|name| !names.contains(name)));
    }
    ctx.set_fonts(fonts);
    // Otherwise a text field would keep the keys through a brush stroke.
    ctx.options_mut(|options| options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses);
    for theme in [Theme::Dark, Theme::Light] {
        ctx.style_mut_of(theme, |style| {
            set_metrics(style);
            set_colours(style, colours_of(theme));
        });
    }
}

fn set_metrics(style: &mut Style) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(11.5)),
        (TextStyle::Body, FontId::proportional(13.0)),
        (TextStyle::Button, FontId::proportional(13.0)),
        (TextStyle::Heading, FontId::proportional(17.0)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
    ]);
    style.spacing.item_spacing = vec2(6.0, 3.0);
    style.spacing.button_padding = vec2(7.0, 2.0);
    style.spacing.interact_size = vec2(40.0, ROW - 2.0);
    style.spacing.window_margin = Margin::same(12);
    style.spacing.indent = 14.0;
    style.spacing.tooltip_width = 320.0;
    style.spacing.combo_height = 420.0;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;
}

fn set_colours(style: &mut Style, colours: &Colours) {
    let visuals = &mut style.visuals;
    let border = Stroke::new(1.0, colours.border);
    visuals.panel_fill = colours.panel;
    visuals.window_fill = colours.raised;
    visuals.window_stroke = border;
    visuals.window_corner_radius = CornerRadius::same(8);
    visuals.extreme_bg_color = colours.sunken;
    visuals.faint_bg_color = colours.raised;
    visuals.weak_text_color = Some(colours.weak_text);
    visuals.hyperlink_color = colours.accent;
    visuals.warn_fg_color = colours.warning;
    visuals.error_fg_color = colours.error;
    visuals.selection.bg_fill = colours.accent_fill;
    visuals.selection.stroke = Stroke::new(1.0, colours.strong_text);
    visuals.slider_trailing_fill = true;
    let widgets = &mut visuals.widgets;
    for (state, fill, outline, text) in [
        (&mut widgets.noninteractive, colours.panel, border, colours.text),
        (&mut widgets.inactive, colours.control, Stroke::NONE, colours.text),
        (&mut widgets.hovered, colours.hovered, Stroke::NONE, colours.strong_text),
        (&mut widgets.active, colours.accent_fill, Stroke::new(1.0, colours.accent), colours.strong_text),
        (&mut widgets.open, colours.hovered, Stroke::NONE, colours.strong_text),
    ] {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.bg_stroke = outline;
        state.fg_stroke.color = text;
        state.corner_radius = CornerRadius::same(4);
        state.expansion = 0.0;
    }
    // An empty tick box or a slider's rail has no text to show where it is.
    widgets.inactive.bg_fill = colours.hovered.lerp_to_gamma(colours.weak_text, 0.15);
}
