//! Quads, drawn as a GPU would draw them.

use serde_json::json;

use super::hosts::{baked, difference, painted, player_at};
use crate::api::Quads;
use crate::render::Vertex;
use crate::runtime::draw::View;
use crate::runtime::format::tests::varied_scenes;
use crate::runtime::{Baked, Player, Point};

const SIZE: [u32; 2] = [480, 270];
const MOST_DIFFERENCE: f64 = 0.03;
/// The scenes in which hollow letters or translucent shapes lie over each other, which quads can only come near.
const WITH_OVERLAPS: [&str; 5] = [
    "items.kinetype.json 0",
    "looks.kinetype.json 5",
    "stage.kinetype.json 2",
    "draw_on",
    "\"mixed scene 9\"",
];
const MOST_DIFFERENCE_WITH_OVERLAPS: f64 = 0.2;

/// It knows the atlas only from the changes that it is told of.
struct Gpu {
    quads: Quads,
    texture: Vec<[u8; 4]>,
    uploaded_texels: u32,
}

impl Gpu {
    fn new(side: u32) -> Self {
        Self {
            quads: Quads::new(side).unwrap(),
            texture: vec![[255, 0, 255, 255]; (side * side) as usize],
            uploaded_texels: 0,
        }
    }

    fn draw(&mut self, player: &Player, view: View) -> Vec<u8> {
        self.quads.clear();
        self.quads.add(player, view.offset.to_array(), view.scale).unwrap();
        self.upload();
        let mut picture = vec![[0.0; 4]; (SIZE[0] * SIZE[1]) as usize];
        for quad in self.quads.vertices().as_chunks().0 {
            self.draw_quad(quad, &mut picture);
        }
        picture
            .as_flattened()
            .iter()
            .map(|part| (part * 255.0).round() as u8)
            .collect()
    }

    fn upload(&mut self) {
        let side = self.quads.atlas_side();
        self.uploaded_texels = 0;
        while let Some([x, y, width, height]) = self.quads.take_change() {
            let (atlas, _) = self.quads.atlas().as_chunks();
            for row in y..y + height {
                let texels = (row * side + x) as usize..(row * side + x + width) as usize;
                self.texture[texels.clone()].copy_from_slice(&atlas[texels]);
            }
            self.uploaded_texels += width * height;
        }
    }

    /// Every quad is a parallelogram.
    fn draw_quad(&self, quad: &[Vertex; 4], picture: &mut [[f32; 4]]) {
        let corners = quad.map(|vertex| Point::from(vertex.position));
        let across = corners[1] - corners[0];
        let down = corners[3] - corners[0];
        let pixels = |parts: [f32; 4], side: u32| {
            let first = parts.into_iter().fold(f32::INFINITY, f32::min) as u32;
            first
                ..(parts.into_iter().fold(0.0, f32::max) as u32)
                    .saturating_add(1)
                    .min(side)
        };
        for y in pixels(corners.map(|corner| corner.y), SIZE[1]) {
            for x in pixels(corners.map(|corner| corner.x), SIZE[0]) {
                // The nudge gives a pixel on the edge between two quads to one of them.
                let offset = Point::new(x as f32 + 0.501, y as f32 + 0.501) - corners[0];
                let shares = [offset.cross(down), across.cross(offset)].map(|area| area / across.cross(down));
                if !shares.iter().all(|share| (0.0..1.0).contains(share)) {
                    continue;
                }
                let uv = [0, 1].map(|axis| quad[0].uv[axis] + (quad[2].uv[axis] - quad[0].uv[axis]) * shares[axis]);
                let texel = self.sample(uv);
                let under = &mut picture[(y * SIZE[0] + x) as usize];
                let alpha = texel[3] * quad[0].color[3];
                for part in 0..4 {
                    under[part] = texel[part] * quad[0].color[part] + under[part] * (1.0 - alpha);
                }
            }
        }
    }

    fn sample(&self, uv: [f32; 2]) -> [f32; 4] {
        let side = self.quads.atlas_side() as usize;
        let [x, y] = uv.map(|share| share * side as f32 - 0.5);
        let mut sum = [0.0; 4];
        for (row, row_weight) in [(y as usize, 1.0 - y.fract()), (y as usize + 1, y.fract())] {
            for (column, weight) in [(x as usize, 1.0 - x.fract()), (x as usize + 1, x.fract())] {
                let texel = self.texture[row.min(side - 1) * side + column.min(side - 1)];
                for part in 0..4 {
                    sum[part] += f32::from(texel[part]) / 255.0 * weight * row_weight;
                }
            }
        }
        sum
    }

    fn difference_at(&mut self, baked: &Baked, time: f64, view: View) -> f64 {
        let player = player_at(baked, time);
        difference(&self.draw(&player, view), &painted(&player, view, SIZE))
    }
}

fn one_text(text: &str, style: serde_json::Value, effects: &[&str]) -> Baked {
    let canvas = json!({ "width": SIZE[0], "height": SIZE[1] });
    baked(json!({ "canvas": canvas, "style": style, "scenes": [{ "text": text, "effects": effects }] }))
}

#[test]
fn every_scene_is_drawn_as_the_painter_draws_it() {
    let mut gpu = Gpu::new(2048);
    let mut faults = Vec::new();
    for (name, baked) in varied_scenes() {
        let view = View::fit(baked.canvas_size().unwrap(), SIZE);
        for time in [baked.duration() * 0.15, baked.motion.settle_time()] {
            let apart = gpu.difference_at(&baked, time, view);
            let has_overlaps = WITH_OVERLAPS.iter().any(|ending| name.ends_with(ending));
            if apart
                > if has_overlaps {
                    MOST_DIFFERENCE_WITH_OVERLAPS
                } else {
                    MOST_DIFFERENCE
                }
            {
                faults.push(format!("{name} at {time:.2} s: {apart:.3}"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn small_and_thin_text_is_sharp_wherever_it_lies_and_however_it_turns() {
    let mut gpu = Gpu::new(2048);
    for (size, weight) in [(12, 400), (16, 400), (24, 200), (48, 400), (150, 100)] {
        for effect in ["wave", "swing", "pulse"] {
            let baked = one_text(
                "Hamburgefonstiv 123",
                json!({ "size": size, "weight": weight }),
                &[effect],
            );
            let view = View::placed([0.37, 0.5], 1.0).unwrap();
            let apart = gpu.difference_at(&baked, 0.4, view);
            assert!(apart <= MOST_DIFFERENCE, "{size} px, {weight}, {effect}: {apart}");
        }
    }
}

#[test]
fn hollow_letters_and_translucent_plates_stay_hollow() {
    let outline = json!({ "width": 3, "color": "#ff0000" });
    let plate = json!({ "color": "#0000ff40", "radius": 12, "outline": outline });
    for style in [
        json!({ "size": 90, "color": "#00000000", "outline": outline }),
        json!({ "plate": plate }),
    ] {
        for effect in ["wave", "wipe_in"] {
            let apart =
                Gpu::new(1024).difference_at(&one_text("Hollow", style.clone(), &[effect]), 0.4, View::default());
            assert!(apart <= MOST_DIFFERENCE, "{style}, {effect}: {apart}");
        }
    }
}

#[test]
fn texts_share_their_sprites_even_from_other_files() {
    let style = json!({ "size": 40, "outline": { "width": 2 }, "shadow": { "color": "#000", "blur": 4 } });
    let mut gpu = Gpu::new(1024);
    gpu.draw(&player_at(&one_text("1234", style.clone(), &[]), 0.0), View::default());
    assert!(gpu.uploaded_texels > 0);
    let other = Baked::from_bytes(&one_text("<color=red>4", style, &["wave"]).to_ktb()).unwrap();
    assert!(gpu.difference_at(&other, 0.3, View::placed([5.5, -20.0], 1.0).unwrap()) <= MOST_DIFFERENCE);
    assert_eq!(gpu.uploaded_texels, 0);
}

#[test]
fn a_text_left_of_and_above_the_origin_is_not_left_out() {
    let mut quads = Quads::new(512).unwrap();
    let player = player_at(&one_text("ab", json!({}), &[]), 0.0);
    assert_eq!(quads.add(&player, [0.0; 2], 1.0).unwrap(), 0..8);
    assert_eq!(quads.add(&player, [-5000.0; 2], 1.0).unwrap(), 8..16);
}

#[test]
fn a_full_atlas_drops_old_sprites_and_a_crowded_one_says_so_and_recovers() {
    let mut gpu = Gpu::new(256);
    for letter in 'A'..='Z' {
        let baked = one_text(&letter.to_string(), json!({ "size": 30 }), &[]);
        assert!(
            gpu.difference_at(&baked, 0.0, View::default()) <= MOST_DIFFERENCE,
            "{letter}"
        );
        assert!(!gpu.quads.is_crowded());
    }
    let crowd = one_text("ABCDEFGHI JKLMNOPQ RSTUVWXYZ", json!({ "size": 60, "padding": 0 }), &[]);
    let apart = (0..5)
        .map(|_| gpu.difference_at(&crowd, 0.0, View::default()))
        .last()
        .unwrap();
    assert!(gpu.quads.is_crowded());
    assert_eq!(gpu.uploaded_texels, 0);
    assert!(apart < 0.2, "{apart}");
    let one = one_text("i", json!({ "size": 30 }), &[]);
    let apart = (0..6)
        .map(|_| gpu.difference_at(&one, 0.0, View::default()))
        .last()
        .unwrap();
    assert!(!gpu.quads.is_crowded());
    assert!(apart <= MOST_DIFFERENCE);
}

#[test]
fn bad_sizes_and_states_give_errors_or_nothing() {
    assert!(Quads::new(100_000).is_err_and(|problem| problem.message().contains("256 to 8192")));
    let mut quads = Quads::new(256).unwrap();
    let baked = one_text("<u>ab</>", json!({ "size": 4000, "outline": { "width": 9 } }), &[]);
    let mut player = player_at(&baked, 0.0);
    for scale in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert!(quads.add(&player, [0.0; 2], scale).is_err());
    }
    assert!(quads.add(&player_at(&baked.motion_only(), 0.0), [0.0; 2], 1.0).is_err());
    assert!(!quads.add(&player, [0.0; 2], 1000.0).unwrap().is_empty());
    for wild in [f32::NAN, f32::INFINITY, 1e15, 1e-30, 0.0] {
        let mut state = crate::GlyphState::IDENTITY;
        state.scale = [wild, 1.0];
        player.inject_states(Some(&[state; 2]));
        quads.clear();
        quads.add(&player, [0.0; 2], 1.0).unwrap();
        let mut numbers = quads
            .vertices()
            .iter()
            .flat_map(|vertex| [vertex.position, vertex.uv])
            .flatten();
        assert!(numbers.all(f32::is_finite), "{wild}");
    }
}
