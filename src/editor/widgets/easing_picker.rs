//! Picks the shape of keys' segments from small pictures.

use egui::{Button, Color32, Painter, Popup, Rect, Response, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2};
use egui_phosphor::regular as icons;

use super::buttons::caret;
use super::input::{common_value, is_lit};
use super::labels::{named, title_case};
use super::mixed::MIXED;
use super::painting::icon;
use super::theme::{self, Palette, RADIUS, ROW};
use crate::project::edits::keys::{self, KeySet};
use crate::project::{Animation, Interp, Key, curve_of};
use crate::runtime::{Choice, Easing};

const TILE: Vec2 = vec2(46.0, 38.0);
const CAPTION_HEIGHT: f32 = 14.0;
/// The straight pieces that a tile's curve is drawn with.
const CURVE_STEPS: u8 = 48;

/// A button, at least `width` wide, that shows the easing of the `selected` keys and opens the picker.
pub(crate) fn easing_picker(
    ui: &mut Ui,
    name: &str,
    animation: &Animation,
    selected: &KeySet,
    width: f32,
) -> Option<Interp> {
    let current = common_value(keys::chosen(animation, selected).map(|(_, key)| key.interp));
    let text = current.map_or(MIXED.to_owned(), |interp| title_case(interp.name()));
    let button = Button::new((icon(icons::BEZIER_CURVE), text))
        .right_text(caret())
        .min_size(vec2(width, ROW));
    let button = named(ui.add(button), name).on_hover_text("The shape of the curve after each selected key");
    Popup::menu(&button).show(|ui| grid(ui, current))?.inner
}

fn grid(ui: &mut Ui, current: Option<Interp>) -> Option<Interp> {
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    ui.spacing_mut().interact_size.y = CAPTION_HEIGHT;
    column_captions(ui, ["linear", "cubic", "constant", "spring"]);
    let basic = [
        Interp::Ease(Easing::Linear),
        Interp::Cubic,
        Interp::Constant,
        Interp::Spring,
    ];
    let mut picked = tile_row(ui, "Basic", basic, current);

    // After `linear`, the easings come in threes: in, out and in-out of each family.
    let families = || Easing::ALL[1..].chunks_exact(3);
    column_captions(ui, families().map(|family| family[0].name().trim_start_matches("in_")));
    for (form, title) in ["In", "Out", "In out"].into_iter().enumerate() {
        let shapes = families().map(|family| Interp::Ease(family[form]));
        picked = tile_row(ui, title, shapes, current).or(picked);
    }
    picked
}

fn column_captions<'a>(ui: &mut Ui, names: impl IntoIterator<Item = &'a str>) {
    ui.horizontal(|ui| {
        caption(ui, "", CAPTION_HEIGHT);
        for name in names {
            caption(ui, &title_case(name), CAPTION_HEIGHT);
        }
    });
}

fn tile_row(
    ui: &mut Ui,
    title: &str,
    shapes: impl IntoIterator<Item = Interp>,
    current: Option<Interp>,
) -> Option<Interp> {
    let mut picked = None;
    ui.horizontal(|ui| {
        caption(ui, title, TILE.y);
        for interp in shapes {
            if tile(ui, interp, current).clicked() {
                picked = Some(interp);
            }
        }
    });
    picked
}

fn caption(ui: &mut Ui, text: &str, height: f32) {
    let (rect, _) = ui.allocate_exact_size(vec2(TILE.x, height), Sense::hover());
    ui.painter().text(
        rect.center(),
        egui::Align2::CENTER_CENTER,
        text,
        theme::small(),
        Palette::of(ui).weak,
    );
}

fn tile(ui: &mut Ui, interp: Interp, current: Option<Interp>) -> Response {
    let palette = Palette::of(ui);
    let name = title_case(interp.name());
    let selected = current == Some(interp);
    let (rect, response) = ui.allocate_exact_size(TILE, Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, selected, &name));
    let lit = is_lit(&response);
    let fill = if selected {
        palette.selected
    } else if lit {
        palette.hovered
    } else {
        palette.raised
    };
    ui.painter().rect_filled(rect, RADIUS, fill);
    let color = if selected || lit { palette.text } else { palette.accent };
    paint_curve(ui.painter(), rect.shrink2(vec2(7.0, 9.0)), interp, color);
    response.on_hover_text(name)
}

fn paint_curve(painter: &Painter, plot: Rect, interp: Interp, color: Color32) {
    let start = Key {
        interp,
        ..Key::default()
    };
    let end = Key {
        t: 1.0,
        v: 1.0,
        ..Key::default()
    };
    let Some(curve) = curve_of(&[start, end]) else { return };
    let point = |step: u8| {
        let time = f32::from(step) / f32::from(CURVE_STEPS);
        plot.left_bottom() + vec2(time, -curve.value_at(time.into())) * plot.size()
    };
    painter.line((0..=CURVE_STEPS).map(point).collect(), (1.3, color));
}
