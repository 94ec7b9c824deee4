//! Times the engine's own steps for `run.py`, and prints them as one JSON object of milliseconds.

use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use cosmic_text::{Attrs, Buffer, Family, FontSystem, Metrics, Shaping};
use serde_json::{Value, json};

use crate::bake::{BakeOptions, Baker};
use crate::content::{TableOptions, load_table};
use crate::project::history::History;
use crate::project::{self, Project};
use crate::render::{Renderer, Surface};
use crate::runtime::draw::View;
use crate::runtime::{Baked, Channel, Color, Frame, GlyphState, Player};
use crate::text::Shaper;

const GLYPHS: usize = 10_000;
const TYPED_IN_GLYPHS: usize = 100_000;
const FRAMES: usize = 200;

/// With no arguments, the scene of `gsap.js`; with `items`, scenes of items; with `typing`, a keystroke in a long text;
/// with `typewriter`, a page that types itself; with a string table, the time to shape it.
pub fn main() {
    let times = match std::env::args().nth(1) {
        Some(argument) if argument == "items" => items(),
        Some(argument) if argument == "typing" => typing(),
        Some(argument) if argument == "typewriter" => typewriter(),
        Some(table) => shaping(Path::new(&table)),
        None => scene(),
    };
    println!("{times}");
}

/// The least of several runs.
fn best_ms(runs: usize, mut work: impl FnMut()) -> f64 {
    let times = (0..runs).map(|_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64() * 1000.0
    });
    times.fold(f64::INFINITY, f64::min)
}

/// Three layers over five channels, with `keys` keys in each and every glyph moving on every frame.
fn project(keys: usize) -> Project {
    let track = |from: f64, to: f64, ease: &str| -> Value {
        let shares = (0..keys).map(|key| key as f64 / (keys - 1) as f64);
        shares
            .map(|share| json!({ "t": 10.0 * share, "v": from + (to - from) * share, "interp": ease }))
            .collect()
    };
    let channels = [
        json!({ "opacity": track(0.0, 1.0, "out_cubic"), "translation.y": track(0.0, 40.0, "out_cubic") }),
        json!({ "translation.x": track(0.0, 10.0, "in_out_sine"), "rotation": track(0.0, 90.0, "in_out_sine") }),
        json!({ "scale.x": track(1.0, 2.0, "out_back") }),
    ];
    let mut graph = json!({
        "stack": { "type": "factory", "layers": [{ "from": "s0" }, { "from": "s1" }, { "from": "s2" }] },
        "out": { "type": "bake", "in": { "from": "stack" } },
    });
    for layer in 0..channels.len() {
        graph[format!("l{layer}")] = json!({ "type": "layer", "animation": format!("a{layer}") });
        graph[format!("s{layer}")] =
            json!({ "type": "stagger", "in": { "from": format!("l{layer}") }, "step": 0.0001 });
    }
    let animations: Value = channels
        .iter()
        .enumerate()
        .map(|(layer, channels)| json!({ "name": format!("a{layer}"), "channels": channels }))
        .collect();
    let text: String = "The quick brown fox jumps over a lazy dog. "
        .chars()
        .cycle()
        .take(GLYPHS)
        .collect();
    let json = json!({
        "canvas": { "width": 1920, "height": 1080, "background": "black" }, "style": { "size": 16 },
        "blueprints": { "x": { "animations": animations, "graph": graph } }, "scenes": [{ "text": text, "effects": ["x"] }],
    });
    project::parse(&json.to_string(), Path::new("")).unwrap().project
}

fn bake(baker: &mut Baker, project: &Project) -> Baked {
    baker
        .bake(project, &project.scenes[0], &BakeOptions::default())
        .unwrap()
        .baked
}

fn scene() -> Value {
    let mut edited = project(2);
    let mut baker = Baker::new(Some(Box::new(Shaper::new())));
    let mut screen = Screen::new(Redrawing::Whole);
    let bake_ms = best_ms(20, || {
        black_box(bake(&mut Baker::new(None), &edited));
    });
    let baked = bake(&mut baker, &edited);
    let mut states = vec![GlyphState::IDENTITY; baked.glyph_count()];
    let frames_ms = best_ms(5, || {
        for frame in 0..FRAMES {
            baked.sample(2.0 + frame as f64 / 60.0, black_box(&mut states));
        }
    });
    let mut columns = Frame::default();
    let columns_ms = best_ms(5, || {
        for frame in 0..FRAMES {
            baked.sample_frame(2.0 + frame as f64 / 60.0, black_box(&mut columns));
        }
    });

    let draw_ms = best_ms(30, || {
        black_box(screen.show(&baked, 2.0));
    });
    let drag_ms = best_ms(30, || {
        // As in the editor, an edit makes a new copy of the project.
        edited = edited.clone();
        let tracks = &mut Arc::make_mut(&mut edited.blueprints[0].blueprint).animations[0]
            .channels
            .tracks;
        tracks.get_mut(&Channel::Opacity).unwrap()[1].t += 0.001;
        let baked = bake(&mut baker, &edited);
        black_box(screen.show(&baked, 2.0));
    });
    let bytes = [2, 200].map(|keys| bake(&mut baker, &project(keys)).to_ktb().len() as f64 / GLYPHS as f64);
    json!({
        "bake": bake_ms, "frame": frames_ms / FRAMES as f64, "columns": columns_ms / FRAMES as f64,
        "draw": draw_ms, "drag": drag_ms, "bytes_a_glyph": bytes,
    })
}

/// Plates with a line of text on each, five pairs at a time. `seconds_apart` is from each five to the next.
fn project_of_items(count: usize, seconds_apart: f64) -> Project {
    let mut items = Vec::new();
    for pair in 0..count / 2 {
        let name = format!("text {pair}");
        let start = (pair / 5) as f64 * seconds_apart;
        let area = [100 + pair / 5 % 20 * 40, 100 + pair % 5 * 180, 900, 120];
        items.push(json!({
            "shape": "rect", "radius": 12, "fit": name, "padding": 20, "style": { "color": "navy" },
            "start": start, "end": start + 2.0, "effects": ["wipe_in", "wipe_out"],
        }));
        items.push(json!({
            "name": name, "text": format!("This is phrase number {pair}"), "box": area,
            "start": start, "end": start + 2.0, "effects": ["pop_in", "wave", "fade_out"],
        }));
    }
    let json =
        json!({ "canvas": { "width": 1920, "height": 1080, "background": "black" }, "scenes": [{ "items": items }] });
    project::parse(&json.to_string(), Path::new("")).unwrap().project
}

/// Drawing a frame, and dragging an item, with all or only ten of the items on screen.
fn items() -> Value {
    let times_of = |project: Project| {
        let mut baker = Baker::new(Some(Box::new(Shaper::new())));
        let mut screen = Screen::new(Redrawing::Whole);
        let mut draw = |player: &Player| {
            black_box(screen.show(player.baked(), 1.0));
        };
        let mut player = Player::new(bake(&mut baker, &project));
        let before = Arc::new(project);
        let mut history = History::new(before.clone());
        let mut draw_ms = f64::INFINITY;
        let mut drag_ms = f64::INFINITY;
        // They take turns, so that a busy moment of the machine slows both.
        for step in 1..=200 {
            draw_ms = draw_ms.min(best_ms(1, || draw(&player)));
            drag_ms = drag_ms.min(best_ms(1, || {
                // As in the editor, a drag starts again from its first items, and the bake reads a copy.
                let mut items = before.scenes[0].items.clone();
                items[1].area.as_mut().unwrap().x += f64::from(step);
                history.change("Move items", |project| project.scenes[0].items = items);
                player.replace(bake(&mut baker, &Project::clone(history.current())));
                draw(&player);
            }));
        }
        json!({ "draw": draw_ms, "drag": drag_ms })
    };
    json!({
        "10 alone": times_of(project_of_items(10, 2.0)),
        "10 of 1,000": times_of(project_of_items(1000, 2.0)),
        "all 1,000": times_of(project_of_items(1000, 0.0)),
    })
}

/// Numbered paragraphs, so that no two are alike, each with `words` some times over.
fn long_text(words: &str, repeats: usize) -> Project {
    let scene_of = |paragraphs: usize| {
        let text: String = (0..paragraphs)
            .map(|number| format!("{}{number:04}\n", words.repeat(repeats)))
            .collect();
        let scene = json!({ "text": text, "effects": ["pop_in", "wave", "fade_out"] });
        let json = json!({ "canvas": { "width": 1920, "height": 1080 }, "style": { "size": 16 }, "scenes": [scene] });
        project::parse(&json.to_string(), Path::new("")).unwrap().project
    };
    let in_a_paragraph = bake(&mut Baker::new(None), &scene_of(1)).glyph_count();
    scene_of(TYPED_IN_GLYPHS.div_ceil(in_a_paragraph))
}

/// A letter typed in the middle of a long text, beside a bake of that text by a new baker that has its fonts loaded.
fn typing() -> Value {
    let times_of = |mut project: Project| {
        let shaper = Shaper::new();
        let mut baker = Baker::new(Some(Box::new(shaper.for_typing())));
        let glyphs = bake(&mut baker, &project).glyph_count();
        let paragraphs = shaper.last_shaped_paragraphs();
        let text = &project.scenes[0].text;
        let middle = text.floor_char_boundary(text.len() / 2);
        let caret = middle + text[middle..].find(' ').unwrap();
        let mut key_ms = f64::INFINITY;
        let mut fresh_ms = f64::INFINITY;
        let mut reshaped = 0;
        // They take turns, so that a busy moment of the machine slows both.
        for _ in 0..40 {
            key_ms = key_ms.min(best_ms(1, || {
                project = project.clone();
                project.scenes[0].text.insert(caret, 'x');
                black_box(bake(&mut baker, &project));
            }));
            reshaped = reshaped.max(shaper.last_shaped_paragraphs());
            fresh_ms = fresh_ms.min(best_ms(1, || {
                black_box(bake(&mut Baker::new(Some(Box::new(shaper.clone()))), &project));
            }));
        }
        json!({ "glyphs": glyphs, "paragraphs": paragraphs, "reshaped": reshaped, "key": key_ms, "fresh": fresh_ms })
    };
    let english = "The quick brown fox jumps over a lazy dog. ";
    json!({
        "English": times_of(long_text(english, 10)),
        "English, in short lines": times_of(long_text(english, 1)),
        "English, two tags a sentence": times_of(long_text("The <b>quick</> brown fox <shake>jumps</> over a dog. ", 10)),
        "Arabic": times_of(long_text("البوابة القديمة تفتح عند الفجر أحضر سيفك. ", 10)),
        "Japanese": times_of(long_text("古い門は夜明けに開く。剣を持って狼に気をつけろ。 ", 10)),
    })
}

/// Draws frames of 1920 by 1080 on black.
struct Screen {
    frame: Frame,
    renderer: Renderer,
    surface: Surface,
    redrawing: Redrawing,
}

#[derive(Clone, Copy, PartialEq)]
enum Redrawing {
    Changes,
    Whole,
}

impl Screen {
    fn new(redrawing: Redrawing) -> Self {
        Self {
            frame: Frame::default(),
            renderer: Renderer::default(),
            surface: Surface::new(1920, 1080),
            redrawing,
        }
    }

    fn show(&mut self, baked: &Baked, time: f64) -> &[u8] {
        baked.sample_frame(time, &mut self.frame);
        let mut draw = |surface: &mut Surface| self.renderer.draw(baked, &self.frame, View::default(), surface);
        if self.redrawing == Redrawing::Whole {
            self.surface.clear(Color::BLACK);
            draw(&mut self.surface);
        } else {
            self.surface.repaint(Color::BLACK, draw);
        }
        self.surface.straight_rgba()
    }
}

/// The last seconds of a page of 2,000 glyphs that fade in at 60 a second, drawn where they change and drawn whole.
fn typewriter() -> Value {
    let times_of = |style: Value| {
        let text = &"The quick brown fox jumps over a lazy dog. ".repeat(50)[..2000];
        let scene = json!({ "text": text, "style": style, "effects": ["fade_in"], "reveal": { "cps": 60 } });
        let json = json!({ "canvas": { "width": 1920, "height": 1080 }, "style": { "size": 28 }, "scenes": [scene] });
        let project = project::parse(&json.to_string(), Path::new("")).unwrap().project;
        let baked = bake(&mut Baker::new(Some(Box::new(Shaper::new()))), &project);
        let times = || (1..=FRAMES).map(|frame| baked.duration() - (FRAMES - frame) as f64 / 60.0);
        let [mut partial, mut whole] = [Redrawing::Changes, Redrawing::Whole].map(Screen::new);
        let is_same = times().all(|time| partial.show(&baked, time) == whole.show(&baked, time));
        let mut best = [f64::INFINITY; 2];
        // They take turns, so that a busy moment of the machine slows both.
        for _ in 0..3 {
            for (screen, best) in [&mut partial, &mut whole].into_iter().zip(&mut best) {
                screen.show(&baked, baked.duration() - FRAMES as f64 / 60.0);
                let play = || times().for_each(|time| _ = black_box(screen.show(&baked, time)));
                *best = best.min(best_ms(1, play) / FRAMES as f64);
            }
        }
        json!({ "changes": best[0], "whole": best[1], "same": is_same })
    };
    json!({
        "plain": times_of(json!({})),
        "with an outline and a shadow": times_of(json!({ "outline": { "width": 2 }, "shadow": { "blur": 4 } })),
        "on plates": times_of(json!({ "plate": { "color": "navy" } })),
    })
}

/// Plain cosmic-text on one thread, with its fonts already found.
fn shaping(path: &Path) -> Value {
    let table = load_table(path, &TableOptions::default()).unwrap();
    let mut fonts = FontSystem::new();
    fonts
        .db_mut()
        .load_font_data(include_bytes!("../assets/fonts/Inter-Regular.otf").to_vec());
    let mut buffer = Buffer::new(&mut fonts, Metrics::new(32.0, 40.0));
    buffer.set_size(Some(1200.0), None);
    let shape_ms = best_ms(1, || {
        for text in table.rows.iter().flat_map(|row| &row.texts) {
            buffer.set_text(
                text,
                &Attrs::new().family(Family::Name("Inter")),
                Shaping::Advanced,
                None,
            );
            buffer.shape_until_scroll(&mut fonts, false);
            assert!(buffer.layout_runs().count() > 0);
        }
    });
    json!({ "shape": shape_ms })
}
