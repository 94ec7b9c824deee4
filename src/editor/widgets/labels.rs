//! What things are called and which icon they have, on the screen and for screen readers.

use egui::emath::TSTransform;
use egui::{Rect, Response};
use egui_phosphor::regular as icons;

use crate::project::EffectKind;
use crate::project::edits::{Nudge, ProjectItem};
use crate::project::{Item, ItemContent, ShapeKind, VariableType};
pub(crate) use crate::project::{effect_label, title_case};
use crate::runtime::{Channel, Severity, Stage};

/// In the order that they play.
pub(crate) const STAGES: [Stage; 3] = [Stage::Intro, Stage::Default, Stage::Outro];

/// Each with the label of its menu item.
pub(crate) const NUDGES: [(Nudge, &str); 2] = [(Nudge::Up, "Move up"), (Nudge::Down, "Move down")];

/// Gives a control the name that a screen reader says.
pub(crate) fn named(response: Response, name: &str) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| {
        node.set_label(name);
        // Only egui's own widgets say where they are.
        if node.bounds().is_none() {
            node.set_bounds(bounds_of(response.rect));
        }
    });
    response
}

/// egui gives a widget's bounds in its own layer. This moves those of `background`'s layer to the screen.
pub(crate) fn place_for_screen_readers(background: &Response, to_screen: TSTransform) {
    let ctx = &background.ctx;
    if ctx.accesskit_node_builder(background.id, |_| ()).is_none() {
        return;
    }
    let drawn: Vec<_> = ctx.viewport(|viewport| {
        let layer = viewport.this_pass.widgets.get_layer(background.layer_id);
        layer.copied().collect()
    });
    for widget in drawn {
        ctx.accesskit_node_builder(widget.id, |node| {
            if node.bounds().is_some() {
                node.set_bounds(bounds_of(to_screen * widget.rect));
            }
        });
    }
}

fn bounds_of(Rect { min, max }: Rect) -> egui::accesskit::Rect {
    egui::accesskit::Rect::new(min.x.into(), min.y.into(), max.x.into(), max.y.into())
}

/// What the editor calls a stage. The middle one need not loop.
pub(crate) fn stage_name(stage: Stage) -> &'static str {
    match stage {
        Stage::Intro => "Intro",
        Stage::Default => "Middle",
        Stage::Outro => "Outro",
    }
}

/// What the editor calls a kind of effect.
pub(crate) fn kind_name(kind: EffectKind) -> &'static str {
    match kind {
        EffectKind::In => "In",
        EffectKind::Loop => "Loop",
        EffectKind::Once => "Once",
        EffectKind::Out => "Out",
        EffectKind::Spoken => "Spoken",
    }
}

/// A property's or a channel's name from a file, in a designer's words: "Opacity", or "Position X".
pub(crate) fn property_label(name: &str) -> String {
    match name.split_once('.') {
        Some((property, letter)) if letter.len() == 1 => {
            format!("{} {}", property_label(property), letter.to_uppercase())
        }
        Some((property, word)) => format!("{} {word}", property_label(property)),
        None if name == "translation" => "Position".to_owned(),
        None => title_case(name),
    }
}

pub(crate) fn channel_label(channel: Channel) -> String {
    property_label(channel.name())
}

pub(crate) fn variable_type_label(kind: VariableType) -> &'static str {
    match kind {
        VariableType::Float => "Number",
        VariableType::Int => "Whole number",
        VariableType::Bool => "Switch",
        VariableType::Vec2 => "Point",
        VariableType::Vec3 => "3D point",
        VariableType::Color => "Colour",
    }
}

pub(crate) fn severity_icon(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => icons::X_CIRCLE,
        Severity::Warning => icons::WARNING,
    }
}

pub(crate) fn item_icon(item: &ProjectItem) -> &'static str {
    match item {
        ProjectItem::Scene(_) => icons::FILM_SLATE,
        ProjectItem::Blueprint(_) => icons::SPARKLE,
        ProjectItem::Animation(..) => icons::DIAMOND,
        ProjectItem::Variable(..) => icons::SLIDERS_HORIZONTAL,
        ProjectItem::Node(..) => icons::FLOW_ARROW,
        ProjectItem::Entry(_) => icons::TAG,
        ProjectItem::Style(_) => icons::PAINT_BRUSH,
        ProjectItem::Font(_) => icons::TEXT_AA,
        ProjectItem::Image(_) => icons::IMAGE,
        ProjectItem::Sound(_) => icons::SPEAKER_HIGH,
        ProjectItem::Locale(_) => icons::TRANSLATE,
        ProjectItem::Anchor(..) => icons::ANCHOR_SIMPLE,
        ProjectItem::Argument(..) => icons::BRACKETS_CURLY,
    }
}

/// For one of a scene's items, by what it shows.
pub(crate) fn content_icon(item: &Item) -> &'static str {
    match item.contents().next() {
        Some(ItemContent::Text(_)) => icons::TEXT_T,
        Some(ItemContent::Shape(ShapeKind::Rect)) => icons::SQUARE,
        Some(ItemContent::Shape(ShapeKind::Ellipse)) => icons::CIRCLE,
        Some(ItemContent::Shape(ShapeKind::Path)) => icons::STAR,
        Some(ItemContent::Image(_)) => icons::IMAGE,
        Some(ItemContent::Scene(_)) => icons::FILM_SLATE,
        Some(ItemContent::Video(_)) => icons::VIDEO_CAMERA,
        Some(ItemContent::Sound(_)) => icons::WAVEFORM,
        Some(ItemContent::Captions(_)) => icons::SUBTITLES,
        None => icons::QUESTION,
    }
}
