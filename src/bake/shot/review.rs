//! Warnings about fields of items and scenes that change nothing.

use super::links::ItemList;
use crate::bake::BakeOptions;
use crate::project::{Item, Padding, Scene, ShapeKind, Sizing, Style};
use crate::runtime::{Problem, ProblemKind};

/// A field that is given, though it means something only in another case.
struct IdleField {
    name: &'static str,
    is_idle: bool,
    /// What it is for.
    purpose: &'static str,
}

fn idle(name: &'static str, is_idle: bool, purpose: &'static str) -> IdleField {
    IdleField { name, is_idle, purpose }
}

fn warnings_of<const N: usize>(
    fields: [IdleField; N],
    warn: impl Fn(&str, String) -> Problem,
) -> impl Iterator<Item = Problem> {
    fields.into_iter().filter(|field| field.is_idle).map(move |field| {
        let complaint = format!(
            "has \"{}\", which is only for {}; take it out",
            field.name, field.purpose
        );
        warn(field.name, complaint)
    })
}

/// The fields that are for another kind of item. `options` lead to the item.
pub(super) fn idle_fields(item: &Item, index: usize, options: &BakeOptions) -> impl Iterator<Item = Problem> {
    let is_text = item.text.is_some();
    let is_scene = item.scene.is_some();
    let is_captions = item.captions.is_some();
    let is_heard = item.sound.is_some() || item.video.is_some();
    let reveal = item.reveal.as_ref();
    let is_voiced = reveal.is_some_and(|reveal| reveal.voice.is_some() || reveal.sound_names().next().is_some());
    let fields = [
        idle(
            "radius",
            item.radius != 0.0 && item.shape != Some(ShapeKind::Rect),
            "a rect",
        ),
        idle("d", !item.d.is_empty() && item.shape != Some(ShapeKind::Path), "a path"),
        idle(
            "sizing",
            item.sizing != Sizing::Contain && item.image.is_none() && item.video.is_none(),
            "an image or a video",
        ),
        idle(
            "reveal",
            reveal.is_some() && !is_text && !is_captions,
            "a text or captions",
        ),
        idle(
            "reveal",
            is_voiced && is_captions,
            "a text, where it has sounds or a voice",
        ),
        idle(
            "from",
            item.from != 0.0 && !item.plays_file(),
            "a video, a sound or captions",
        ),
        idle("volume", item.volume != 1.0 && !is_heard, "a video or a sound"),
        idle("fade_in", item.fade_in != 0.0 && !is_heard, "a video or a sound"),
        idle("fade_out", item.fade_out != 0.0 && !is_heard, "a video or a sound"),
        idle("words", item.words.is_some() && !is_captions, "captions"),
        idle("spoken", item.spoken.is_some() && !is_captions, "captions"),
        idle(
            "effects",
            !item.effects.is_empty() && item.sound.is_some(),
            "what can be seen",
        ),
        idle("translations", !item.translations.is_empty() && !is_text, "a text"),
        idle(
            "anchors",
            !item.anchors.is_empty() && !is_text && !is_captions,
            "a text or captions",
        ),
        idle(
            "arguments",
            !item.arguments.is_empty() && !is_text && !is_scene,
            "a text or a scene",
        ),
        idle(
            "style",
            item.style != Style::default() && (is_scene || item.sound.is_some()),
            "a text, a shape, an image, a video or captions",
        ),
    ];
    warnings_of(fields, move |field, complaint| {
        let message = format!("{} {complaint}", item.title(index));
        Problem::warning(ProblemKind::NoEffect, message).at(options.path_of(field))
    })
}

/// The fields that place an item, where others overrule them.
pub(super) fn idle_placing(list: ItemList<'_>, index: usize, is_main: bool, warnings: &mut Vec<Problem>) {
    let item = &list.items[index];
    let warn = |field: &str, complaint: String| {
        list.error(ProblemKind::NoEffect, index, field, &complaint)
            .into_warning()
    };
    let has_padding = item.padding != Padding::default();
    let fields = [
        idle(
            "box",
            item.area.is_some() && !item.fit.is_empty(),
            "an item with no \"fit\"",
        ),
        idle(
            "padding",
            has_padding && item.fit.is_empty(),
            "an item with \"fit\" (a text's own is in its \"style\")",
        ),
        idle(
            "main",
            item.main && !is_main,
            "one text, in a scene with no text of its own",
        ),
    ];
    warnings.extend(warnings_of(fields, warn));
    if let Some(channel) = item
        .keys
        .0
        .channels
        .tracks
        .keys()
        .find(|channel| channel.is_for_letters())
    {
        let complaint = format!(
            "keys \"{}\", which a whole item does not have; key it in an effect",
            channel.name()
        );
        warnings.push(warn("keys", complaint));
    }
}

/// The fields of a scene's own text, where it has none.
pub(super) fn idle_text_fields(scene: &Scene, options: &BakeOptions) -> impl Iterator<Item = Problem> {
    let fields = [
        idle("effects", !scene.effects.is_empty(), "its own text, and not its items"),
        idle("reveal", scene.reveal.is_some(), "its own text, and not its items"),
        idle("anchors", !scene.anchors.is_empty(), "its own text, and not its items"),
    ];
    warnings_of(fields, |field, complaint| {
        Problem::warning(ProblemKind::NoEffect, format!("the scene {complaint}")).at(options.path_of(field))
    })
}
