//! Each template holds together with other words and colours.

use std::path::Path;

use crate::bake::{BakeOptions, Baker};
use crate::editor::state::TemplateForm;
use crate::project::edits::colors::colors_in;
use crate::project::templates::{self, Template, TemplateUse};
use crate::project::{Overflow, Project};
use crate::runtime::{Baked, BakedItem, Bounds, Color, ItemClip, Layout, Point, Rect};
use crate::text::Shaper;

const MOST_COUNTED_DIGITS: usize = 15;

/// Where the letters of one text rest on the canvas.
struct Letters<'a> {
    item: &'a BakedItem,
    /// Of the middle half of their cells, since fonts differ most in the room above and below.
    bounds: Bounds,
    cell_height: f32,
}

fn bake(baker: &mut Baker, project: &Project) -> Baked {
    let scene = &project.scenes[0];
    let output = baker.bake(project, scene, &BakeOptions::default()).unwrap();
    assert_eq!(output.warnings, [], "{}", scene.name);
    output.baked
}

/// Leaves out a ticker, which is meant to run past its box.
fn letters_of<'a>(project: &Project, baked: &'a Baked) -> Vec<Letters<'a>> {
    let items = std::iter::zip(&project.scenes[0].items, baked.items.as_ref().unwrap().own());
    let texts = items.filter(|(item, _)| item.text.is_some() && item.style.overflow != Some(Overflow::Visible));
    let letters = |item: &'a BakedItem| {
        let main_layout = || baked.layout.as_ref().unwrap();
        let layout: &Layout = item.glyphs.as_ref().map_or_else(main_layout, |glyphs| &glyphs.layout);
        let middle_half = |glyph: usize| {
            let cell = layout.resting_cell(glyph);
            Rect::new(cell.x, cell.y + cell.height / 4.0, cell.width, cell.height / 2.0).bounds()
        };
        let bounds = (0..layout.cells.len()).map(middle_half).reduce(Bounds::union).unwrap();
        // The main text's cells are on the canvas already.
        let corner = if item.glyphs.is_some() {
            item.area.origin()
        } else {
            Point::ZERO
        };
        Letters {
            item,
            bounds: bounds.moved(corner),
            cell_height: layout.cells[0].height,
        }
    };
    texts.map(|(_, item)| letters(item)).collect()
}

fn assert_holds_together(template: &'static Template, reword: impl Fn(&str) -> String) {
    let mut baker = Baker::new(Some(Box::new(Shaper::new())));
    let mut form = TemplateForm::new(template);
    let as_designed = template.project();
    let baked_as_designed = bake(&mut baker, &as_designed);
    for words in form.values.words.values_mut() {
        *words = reword(words);
    }
    let project = form.project(Path::new(""));
    let baked = bake(&mut baker, &project);

    let canvas = project.canvas_of(&project.scenes[0]);
    let canvas = Rect::of_size(Point::new(canvas.width as f32, canvas.height as f32)).bounds();
    let items = &baked.items.as_ref().unwrap().all;
    let texts = letters_of(&project, &baked);
    let designed_texts = letters_of(&as_designed, &baked_as_designed);
    for (index, text) in texts.iter().enumerate() {
        let name = format!("{}: {}", template.name, text.item.name);
        assert!(canvas.contains(text.bounds), "{name} leaves the canvas");
        if let ItemClip::Item(plate) = text.item.clip {
            let plate = items[plate as usize].area.bounds();
            assert!(plate.contains(text.bounds), "{name} is cut off");
            assert!(canvas.contains(plate), "{name} has a plate that leaves the canvas");
        }
        for other in &texts[..index] {
            let overlap = text.bounds.intersection(other.bounds);
            assert!(overlap.is_none(), "{name} runs into {}", other.item.name);
        }
        let designed_height = designed_texts[index].cell_height;
        assert!(text.cell_height > designed_height * 0.3, "{name} shrinks too far");
    }
}

fn is_number(words: &str) -> bool {
    words.parse::<f64>().is_ok()
}

/// As many letters of `sample` as the words have. A number stays, since it may be counted up to.
fn in_script(sample: &str) -> impl Fn(&str) -> String {
    move |words| {
        if is_number(words) {
            return words.to_owned();
        }
        let letters: String = sample.chars().cycle().take(words.chars().count()).collect();
        letters.trim().to_owned()
    }
}

#[test]
fn a_template_holds_together_with_three_times_the_words() {
    let three_times = |words: &str| {
        if is_number(words) {
            "8".repeat((words.len() * 3).min(MOST_COUNTED_DIGITS))
        } else {
            [words; 3].join(" ")
        }
    };
    for template in templates::ALL {
        assert_holds_together(template, three_times);
    }
}

#[test]
fn a_template_holds_together_in_cyrillic() {
    for template in templates::ALL {
        assert_holds_together(template, in_script("Добро пожаловать в новый мир "));
    }
}

#[test]
#[ignore = "needs the Noto fonts"]
fn a_template_holds_together_in_scripts_that_its_fonts_lack() {
    for sample in [
        "夜明けの森で古い扉が開く",
        "مرحبا بكم في عالم جديد ",
        "नई कहानी यहाँ शुरू ",
    ] {
        for template in templates::ALL {
            assert_holds_together(template, in_script(sample));
        }
    }
}

#[test]
fn every_word_and_colour_of_a_template_is_used() {
    let magenta = Color::new(1.0, 0.0, 1.0, 1.0);
    let has = |project: &Project, wanted: Color| {
        let is_wanted = |color: &Color| color.to_rgba8()[..3] == wanted.to_rgba8()[..3];
        colors_in(project).iter().any(is_wanted)
    };
    for template in templates::ALL {
        let project = template.project();
        assert!(
            project.to_text() == template.source,
            "{} is not in its saved form",
            template.name
        );
        for name in project.scenes[0].arguments.keys() {
            assert!(
                template.source.contains(&format!("{{{name}}}")),
                "{}: {name}",
                template.name
            );
        }
        let own_colors = template.own_colors();
        assert_eq!(template.project_in(&own_colors), project);
        for (index, own) in own_colors.iter().enumerate() {
            let mut chosen = own_colors.clone();
            chosen[index] = magenta;
            let recolored = template.project_in(&chosen);
            let label = template.colors[index].label;
            assert!(has(&recolored, magenta), "{}: {label} changes nothing", template.name);
            assert!(!has(&recolored, *own), "{}: some {label} stays", template.name);
        }
    }
}

#[test]
fn every_use_has_templates_and_every_file_is_listed() {
    for used_for in TemplateUse::ALL {
        assert!(templates::ALL.iter().any(|template| template.used_for == used_for));
    }
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("projects/templates");
    for entry in std::fs::read_dir(folder).unwrap() {
        let file_name = entry.unwrap().file_name().into_string().unwrap();
        if let Some(name) = file_name.strip_suffix(".kinetype.json") {
            assert!(templates::find(name).is_some(), "{name} is not in the catalogue");
        }
    }
}
