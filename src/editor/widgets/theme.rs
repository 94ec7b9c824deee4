//! Colours, fonts and spacing, for the dark theme and the light one.

use std::sync::Arc;

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow, Stroke, Style,
    TextStyle, Theme, Ui, vec2,
};

use crate::runtime::{Channel, Severity, Stage};
use crate::text::BUNDLED_FILES;

/// The height of a field, a button or a list row.
pub(crate) const ROW: f32 = 22.0;
pub(crate) const RADIUS: u8 = 4;

pub(crate) struct Palette {
    /// Behind and between the panels.
    pub backdrop: Color32,
    pub panel: Color32,
    /// Work surfaces: the viewport, the timeline's lanes, the node canvas.
    pub sunken: Color32,
    /// Buttons, fields and cards.
    pub raised: Color32,
    pub hovered: Color32,
    pub line: Color32,
    pub text: Color32,
    pub weak: Color32,
    pub accent: Color32,
    /// Behind what is selected.
    pub selected: Color32,
    pub warning: Color32,
    pub error: Color32,
    pub red: Color32,
    pub green: Color32,
    pub blue: Color32,
    pub amber: Color32,
    pub teal: Color32,
    pub pink: Color32,
}

const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

const DARK: Palette = Palette {
    backdrop: hex(0x0d0e12),
    panel: hex(0x1a1c22),
    sunken: hex(0x131419),
    raised: hex(0x272a33),
    hovered: hex(0x343845),
    line: hex(0x2b2e38),
    text: hex(0xe2e4eb),
    weak: hex(0x9298a8),
    accent: hex(0x8273ff),
    selected: hex(0x37335f),
    warning: hex(0xf2b84b),
    error: hex(0xff7373),
    red: hex(0xf4717b),
    green: hex(0x56cc92),
    blue: hex(0x5aaaff),
    amber: hex(0xf0b458),
    teal: hex(0x4fd0d6),
    pink: hex(0xe585d4),
};

const LIGHT: Palette = Palette {
    backdrop: hex(0xe1e3e9),
    panel: hex(0xfbfbfd),
    sunken: hex(0xf2f3f7),
    raised: hex(0xe5e7ee),
    hovered: hex(0xd3d7e1),
    line: hex(0xd8dbe3),
    text: hex(0x1c1f28),
    weak: hex(0x5f6677),
    accent: hex(0x5b49e8),
    selected: hex(0xdcd8fb),
    warning: hex(0xa86a00),
    error: hex(0xcf2f3a),
    red: hex(0xd63c4a),
    green: hex(0x178f56),
    blue: hex(0x1f74d8),
    amber: hex(0xb8760a),
    teal: hex(0x0b8a94),
    pink: hex(0xb93fa3),
};

impl Palette {
    pub fn of(ui: &Ui) -> &'static Self {
        if ui.visuals().dark_mode { &DARK } else { &LIGHT }
    }

    pub fn stage(&self, stage: Stage) -> Color32 {
        match stage {
            Stage::Intro => self.green,
            Stage::Default => self.blue,
            Stage::Outro => self.pink,
        }
    }

    pub fn channel(&self, channel: Channel) -> Color32 {
        let part = channel.name().split_once('.').map(|(_, part)| part);
        match (channel, part) {
            (Channel::Opacity, _) => self.amber,
            (Channel::ScaleX, _) => self.pink,
            (Channel::ScaleY | Channel::LetterSpacing, _) => self.teal,
            (_, Some("x" | "r")) => self.red,
            (_, Some("y" | "g")) => self.green,
            (Channel::Rotation, _) | (_, Some("b")) => self.blue,
            _ => self.weak,
        }
    }

    pub fn severity(&self, severity: Severity) -> Color32 {
        match severity {
            Severity::Error => self.error,
            Severity::Warning => self.warning,
        }
    }

    /// Text that stands out, or else quiet text.
    pub fn text_if(&self, stands_out: bool) -> Color32 {
        if stands_out { self.text } else { self.weak }
    }
}

pub(crate) fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

/// Icons have a family of their own, since Inter uses some of the same private code points.
pub(crate) fn icon_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("icons".into()))
}

pub(crate) fn small() -> FontId {
    FontId::proportional(11.0)
}

pub(crate) fn body() -> FontId {
    FontId::proportional(12.5)
}

pub(crate) fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    ctx.style_mut_of(Theme::Dark, |style| apply(style, &DARK));
    ctx.style_mut_of(Theme::Light, |style| apply(style, &LIGHT));
    // A field then commits its text before a click selects something else.
    ctx.options_mut(|options| options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses);
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts
        .families
        .get(&FontFamily::Proportional)
        .cloned()
        .unwrap_or_default();
    let mut add = |name: &str, bytes: &'static [u8], family: FontFamily| {
        fonts
            .font_data
            .insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
        let mut faces = vec![name.to_owned()];
        faces.extend_from_slice(&fallbacks);
        fonts.families.insert(family, faces);
    };
    add("regular", BUNDLED_FILES[0], FontFamily::Proportional);
    add("bold", BUNDLED_FILES[1], bold(1.0).family);
    add(
        "icons",
        egui_phosphor::Variant::Regular.font_bytes(),
        icon_font(1.0).family,
    );
    fonts
}

fn apply(style: &mut Style, palette: &Palette) {
    style.text_styles = [
        (TextStyle::Small, small()),
        (TextStyle::Body, body()),
        (TextStyle::Button, body()),
        (TextStyle::Monospace, FontId::monospace(12.0)),
        (TextStyle::Heading, bold(15.0)),
    ]
    .into();
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.4;
    #[cfg(debug_assertions)]
    {
        style.debug.warn_if_rect_changes_id = false;
        style.debug.show_unaligned = false;
    }

    set_spacing(&mut style.spacing);
    set_colors(&mut style.visuals, palette);
    set_widget_colors(&mut style.visuals.widgets, palette);
}

fn set_spacing(spacing: &mut egui::Spacing) {
    spacing.item_spacing = vec2(6.0, 4.0);
    spacing.button_padding = vec2(8.0, 3.0);
    spacing.interact_size = vec2(40.0, ROW);
    spacing.slider_rail_height = 4.0;
    spacing.window_margin = Margin::same(16);
    spacing.menu_margin = Margin::same(6);
    spacing.combo_height = 400.0;
    spacing.tooltip_width = 340.0;
    spacing.icon_width = 15.0;
    spacing.scroll.bar_width = 7.0;
    spacing.scroll.dormant_handle_opacity = 0.35;
}

fn set_colors(visuals: &mut egui::Visuals, palette: &Palette) {
    let shade = Color32::from_black_alpha(if visuals.dark_mode { 110 } else { 40 });
    visuals.panel_fill = palette.panel;
    visuals.window_fill = palette.panel;
    visuals.extreme_bg_color = palette.sunken;
    visuals.faint_bg_color = palette.sunken;
    visuals.text_edit_bg_color = Some(palette.raised);
    visuals.weak_text_color = Some(palette.weak);
    visuals.warn_fg_color = palette.warning;
    visuals.error_fg_color = palette.error;
    visuals.selection.bg_fill = palette.selected;
    visuals.selection.stroke = Stroke::new(1.0, palette.text);
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.menu_corner_radius = CornerRadius::same(7);
    visuals.window_stroke = Stroke::new(1.0, palette.hovered);
    visuals.window_shadow = Shadow {
        offset: [0, 10],
        blur: 32,
        spread: 0,
        color: shade,
    };
    visuals.popup_shadow = Shadow {
        offset: [0, 4],
        blur: 14,
        spread: 0,
        color: shade,
    };
    visuals.hyperlink_color = palette.accent;
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.45 };
    // A blinking caret would keep an idle editor drawing.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke = Stroke::new(1.5, palette.accent);
}

fn set_widget_colors(widgets: &mut egui::style::Widgets, palette: &Palette) {
    for (widget, fill, outline) in [
        (&mut widgets.noninteractive, palette.panel, palette.line),
        (&mut widgets.inactive, palette.raised, Color32::TRANSPARENT),
        (&mut widgets.hovered, palette.hovered, Color32::TRANSPARENT),
        (&mut widgets.active, palette.hovered, palette.accent),
        (&mut widgets.open, palette.hovered, Color32::TRANSPARENT),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::new(1.0, outline);
        widget.fg_stroke = Stroke::new(1.2, palette.text);
        widget.expansion = 0.0;
        widget.corner_radius = CornerRadius::same(RADIUS);
    }
}

pub(crate) fn dock_style(ui: &Ui) -> egui_dock::Style {
    let palette = Palette::of(ui);
    let mut style = egui_dock::Style::from_egui(ui.style());
    style.main_surface_border_stroke = Stroke::NONE;
    style.separator.width = 3.0;
    style.separator.extra = 70.0;
    style.separator.color_idle = palette.backdrop;
    style.separator.color_hovered = palette.selected;
    style.separator.color_dragged = palette.accent;
    style.tab_bar.bg_fill = palette.backdrop;
    style.tab_bar.hline_color = palette.panel;
    style.tab_bar.height = 24.0;
    style.tab_bar.corner_radius = CornerRadius::ZERO;
    style.overlay.selection_color = palette.accent.gamma_multiply(0.35);
    style.buttons.close_tab_color = palette.weak;
    let tab = &mut style.tab;
    tab.tab_body.bg_fill = palette.panel;
    tab.tab_body.stroke = Stroke::NONE;
    tab.tab_body.inner_margin = Margin::ZERO;
    tab.tab_body.corner_radius = CornerRadius::ZERO;
    tab.minimum_width = Some(72.0);
    for (look, fill, text) in [
        (&mut tab.active, palette.panel, palette.text),
        (&mut tab.focused, palette.panel, palette.text),
        (&mut tab.inactive, palette.backdrop, palette.weak),
        (&mut tab.hovered, palette.sunken, palette.text),
        (&mut tab.active_with_kb_focus, palette.selected, palette.text),
        (&mut tab.focused_with_kb_focus, palette.selected, palette.text),
        (&mut tab.inactive_with_kb_focus, palette.selected, palette.text),
    ] {
        look.bg_fill = fill;
        look.outline_color = Color32::TRANSPARENT;
        look.text_color = text;
        look.corner_radius = CornerRadius {
            nw: 6,
            ne: 6,
            sw: 0,
            se: 0,
        };
    }
    style
}
