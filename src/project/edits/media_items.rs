//! New items that play a file: sounds, videos and captions.

use super::keys::rounded;
use super::links::FreeNames;
use super::new_items;
use crate::media::VideoInfo;
use crate::project::{Item, ItemBox, Length, Project, Scene, Style, samples};
use crate::runtime::{Color, limits};

/// How many lines the box of new captions has room for.
const CAPTION_LINES: f64 = 4.0;

/// Whether a scene is still as a new project has it.
fn is_starter(project: &Project, scene: usize) -> bool {
    let starter = samples::starter();
    project.canvas == starter.canvas && project.scenes.get(scene) == starter.scenes.first()
}

/// Puts a video under all but other videos, and gives its place. An untouched starter scene becomes that video alone.
pub(crate) fn add_video(project: &mut Project, scene: usize, mut item: Item, info: &VideoInfo) -> Option<usize> {
    if is_starter(project, scene) {
        project.scenes[scene].text.clear();
        let canvas = match &mut project.scenes[..] {
            [_] => &mut project.canvas,
            scenes => &mut scenes[scene].canvas,
        };
        let [width, height] = info.size.map(|side| side.clamp(1, limits::SIDE.most as u32));
        canvas.width = Some(width);
        canvas.height = Some(height);
        canvas.fps = Some(rounded(info.fps.clamp(1.0, 240.0), 3));
    }
    new_items::make_room(project, scene);
    let items = &mut project.scenes.get_mut(scene)?.items;
    item.name = FreeNames::new(items).take(&item.name);
    let place = items.iter().take_while(|other| other.video.is_some()).count();
    items.insert(place, item.into());
    Some(place)
}

/// The box and the style of new captions: plain ones, scaled by the canvas's shorter side.
pub(crate) fn caption_look(project: &Project, scene: &Scene) -> Item {
    let canvas = project.canvas_box(scene);
    let plain = samples::plain_captions();
    let plain_style = plain.style_of(&plain.scenes[0]);
    let scale = canvas.width.min(canvas.height) / plain.canvas_box(&plain.scenes[0]).height;
    let pixels = |length: Length| f64::from(length.at(plain_style.size)) * scale;
    let scaled = |length: Length| Length::Pixels(rounded(pixels(length), 1));

    let tall_padding = samples::tall_caption_padding((canvas.height / scale) as u32);
    let padding = match tall_padding {
        Some(padding) if canvas.height > canvas.width => padding,
        _ => plain_style.padding,
    };
    let size = (f64::from(plain_style.size) * scale).round().max(1.0);
    let height = (size * f64::from(plain_style.line_height) * CAPTION_LINES).round();
    let margin = pixels(padding.left).round();
    let area = ItemBox {
        x: margin,
        y: canvas.height - pixels(padding.bottom).round() - height,
        width: canvas.width - 2.0 * margin,
        height,
    };

    let mut style = Style {
        size: Some(Length::Pixels(size)),
        color: Some(Color::WHITE),
        padding: None,
        ..plain.style.clone()
    };
    if let Some(outline) = &mut style.outline {
        outline.width = outline.width.map(scaled);
    }
    if let Some(shadow) = &mut style.shadow {
        shadow.offset = shadow.offset.map(|offset| offset.map(scaled));
        shadow.blur = shadow.blur.map(scaled);
    }
    Item {
        area: Some(area),
        style,
        ..Item::default()
    }
}
