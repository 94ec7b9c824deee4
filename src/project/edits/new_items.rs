//! New items, each with a box, a colour and a place that suit its scene.

use super::keys::rounded;
use super::links::{self, FreeNames, ItemPlace, ItemSet};
use super::own_text_into_item;
use crate::project::{EffectUse, Follow, Item, ItemBox, ItemStart, Length, Padding, Project, Scene, ShapeKind, Style};
use crate::runtime::Color;

/// New shapes take these in turn, so that one can be told from the next.
const SHAPE_COLORS: [[u8; 4]; 4] = [
    [0x25, 0x63, 0xeb, 0xff],
    [0xe1, 0x1d, 0x48, 0xff],
    [0x05, 0x96, 0x69, 0xff],
    [0xd9, 0x77, 0x06, 0xff],
];
const DARK_PLATE: [u8; 4] = [0x1d, 0x4e, 0xd8, 0xff];
const LIGHT_PLATE: [u8; 4] = [0xf1, 0xf5, 0xf9, 0xff];
/// The outline that a new path starts with.
pub(crate) const STAR: &str = "M50 0 L62 35 L100 36 L70 59 L81 95 L50 74 L19 95 L30 59 L0 36 L38 35 Z";
/// Seconds by which a plate outlasts what is on it, at least.
const PLATE_LAG: f64 = 0.3;
/// How many places a new item tries, to find one that no other has.
const PLACES_TRIED: usize = 8;

/// A box of whole pixels about `center`.
pub(crate) fn box_around([x, y]: [f64; 2], [width, height]: [f64; 2]) -> ItemBox {
    ItemBox {
        x: (x - width / 2.0).round(),
        y: (y - height / 2.0).round(),
        width: width.round().max(1.0),
        height: height.round().max(1.0),
    }
}

/// In the middle of the canvas, or as many steps from there as it takes not to lie just on another item.
fn free_box(scene: &Scene, canvas: ItemBox, size: [f64; 2], step: [f64; 2]) -> ItemBox {
    let tried = (0..PLACES_TRIED).map(|count| {
        let x = canvas.width / 2.0 + step[0] * count as f64;
        let y = canvas.height / 2.0 + step[1] * count as f64;
        box_around([x, y], size)
    });
    let is_taken = |area: &ItemBox| {
        // A text with no box is in the middle.
        let middle = box_around([canvas.width / 2.0, canvas.height / 2.0], size);
        let mut items = scene.items.iter();
        items.any(|item| item.area == Some(*area) || (item.area.is_none() && item.text.is_some() && *area == middle))
    };
    let mut on_canvas = tried.filter(|area| area.bottom() <= canvas.height);
    let free = on_canvas.find(|area| !is_taken(area));
    free.unwrap_or(box_around([canvas.width / 2.0, canvas.height / 2.0], size))
}

fn diagonal_step(canvas: ItemBox) -> [f64; 2] {
    [(canvas.width.min(canvas.height) / 24.0).round(); 2]
}

pub(crate) fn text(project: &Project, scene: &Scene) -> Item {
    let canvas = project.canvas_box(scene);
    let style = project.style_of(scene);
    let inherited_size = f64::from(style.size);
    // A title's size is too large for a line that joins it.
    let second_size = (canvas.width / 20.0).round().max(1.0);
    let is_second = scene.items.iter().any(|item| item.text.is_some());
    let size = (is_second && inherited_size > second_size).then_some(second_size);
    let line_height = f64::from(style.line_height.max(1.2));
    let height = (size.unwrap_or(inherited_size) * line_height).round();
    let step = (inherited_size * line_height + height) / 2.0;
    Item {
        name: "text".to_owned(),
        text: Some("Text".to_owned()),
        area: Some(free_box(scene, canvas, [canvas.width * 0.75, height], [0.0, step])),
        style: Style {
            size: size.map(Length::Pixels),
            ..Style::default()
        },
        ..Item::default()
    }
}

pub(crate) fn shape(project: &Project, scene: &Scene, kind: ShapeKind) -> Item {
    let canvas = project.canvas_box(scene);
    let side = canvas.width.min(canvas.height) / 3.0;
    let (name, width, outline) = match kind {
        ShapeKind::Rect => ("rectangle", side * 1.5, ""),
        ShapeKind::Ellipse => ("ellipse", side, ""),
        ShapeKind::Path => ("path", side, STAR),
    };
    let shape_count = scene.items.iter().filter(|item| item.shape.is_some()).count();
    Item {
        name: name.to_owned(),
        shape: Some(kind),
        d: outline.to_owned(),
        area: Some(free_box(scene, canvas, [width, side], diagonal_step(canvas))),
        style: colored(SHAPE_COLORS[shape_count % SHAPE_COLORS.len()]),
        ..Item::default()
    }
}

fn colored(color: [u8; 4]) -> Style {
    Style {
        color: Some(Color::from_rgba8(color)),
        ..Style::default()
    }
}

/// `aspect` is the image's width over its height.
pub(crate) fn image(project: &Project, scene: &Scene, image: &str, aspect: f64) -> Item {
    let canvas = project.canvas_box(scene);
    let height = (canvas.height / 3.0).min(canvas.width / 2.0 / aspect);
    Item {
        name: image.to_owned(),
        image: Some(image.to_owned()),
        area: Some(free_box(
            scene,
            canvas,
            [height * aspect, height],
            diagonal_step(canvas),
        )),
        ..Item::default()
    }
}

/// Makes the scene's own text an item, as is done before others join it. One that holds nothing is left out.
pub(crate) fn make_room(project: &mut Project, scene: usize) {
    let is_blank = |scene: &Scene| {
        scene.text.is_empty() && scene.translations.is_empty() && scene.effects.is_empty() && scene.reveal.is_none()
    };
    if !project.scenes.get(scene).is_some_and(is_blank) {
        own_text_into_item(project, scene);
    }
}

/// Puts an item on top under a free name, and gives its place.
pub(crate) fn push(scene: &mut Scene, mut item: Item) -> usize {
    item.name = FreeNames::new(&scene.items).take(&item.name);
    scene.items.push(item.into());
    scene.items.len() - 1
}

/// Puts a plate under the chosen items, which fits them, starts with them and leaves after them. Gives its place.
pub(crate) fn add_plate(project: &mut Project, scene: usize, places: &[ItemPlace], chosen: &ItemSet) -> Option<usize> {
    let lowest = *chosen.first()?;
    let shown = project.scenes.get(scene)?;
    let on_plate = || {
        chosen
            .iter()
            .filter_map(|index| Some((shown.items.get(*index)?, places.get(*index)?)))
    };
    let (earliest, _) = on_plate().min_by(|(_, a), (_, b)| a.start.total_cmp(&b.start))?;
    let inherited = project.style_of(shown);
    let texts = on_plate().filter(|(item, _)| item.text.is_some());
    let largest = texts.map(|(item, _)| inherited.clone().with_style(&item.style, &project.styles));
    let style = largest.max_by(|a, b| a.size.total_cmp(&b.size)).unwrap_or(inherited);
    let em = f64::from(style.size);
    let [red, green, blue, _] = style.color.to_array();
    let is_text_dark = 0.3 * red + 0.6 * green + 0.1 * blue < 0.4;
    let mut plate = Item {
        name: FreeNames::new(&shown.items).take("plate"),
        shape: Some(ShapeKind::Rect),
        radius: (em * 0.15).round(),
        padding: Padding::from_sides(&[(em * 0.45).round(), (em * 0.2).round()])?,
        style: colored(if is_text_dark { LIGHT_PLATE } else { DARK_PLATE }),
        effects: vec![EffectUse::named("wipe_in"), EffectUse::named("wipe_out")],
        start: earliest.start.clone(),
        ..Item::default()
    };
    let staying = on_plate().filter(|(_, place)| place.end.is_none());
    let gone_after = staying.map(|(item, place)| item.leave + place.outro_length.max(PLATE_LAG));
    match gone_after.reduce(f64::max) {
        Some(seconds) => plate.leave = rounded(seconds, 3),
        None => {
            let last_end = on_plate().filter_map(|(_, place)| place.end).fold(0.0, f64::max);
            plate.end = Some(rounded(last_end + PLATE_LAG, 3));
        }
    }
    let items = &mut project.scenes[scene].items;
    plate.fit = links::linkable_names(items, chosen);
    items.insert(lowest, plate.into());
    Some(lowest)
}

/// An item that shows another scene on the whole canvas. With an item to follow, it starts when that one ends.
pub(crate) fn inner_scene(name: &str, follows: Option<String>) -> Item {
    let after = |after| {
        ItemStart::After(Follow {
            after,
            ..Default::default()
        })
    };
    Item {
        name: name.to_owned(),
        scene: Some(name.to_owned()),
        start: follows.map_or(ItemStart::At(0.0), after),
        ..Item::default()
    }
}
