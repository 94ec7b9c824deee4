//! Compares a screenshot with what the painter draws for the same players.

use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bevy_kinetype::AnimatedText;
use bevy_kinetype::kinetype::Painter;

/// The painter's frame ends with the canvas, while quads reach past it, as the dialogue box's outline does. So this many
/// pixels around each canvas are not compared.
const RIM: i32 = 4;

/// Opaque sRGB-encoded pixels, with channels from 0 to 255.
#[derive(Clone)]
pub struct Picture {
    size: IVec2,
    pixels: Vec<[f32; 3]>,
}

/// The painter's frame of one text, and the pixels of the window that it covers.
struct Layer {
    words: String,
    area: IRect,
    z: f32,
    rgba: Vec<u8>,
}

/// How far a part of a screenshot is from the painter's.
pub struct Difference {
    pub part: String,
    /// The summed difference as a share of the ink, which is all that the painter changes there.
    pub share: f64,
}

impl Picture {
    pub fn of_screenshot(image: &Image) -> Self {
        let is_bgra = image.texture_descriptor.format.remove_srgb_suffix() == TextureFormat::Bgra8Unorm;
        let order = if is_bgra { [2, 1, 0] } else { [0, 1, 2] };
        let texels = image.data.as_ref().unwrap().chunks_exact(4);
        Self {
            size: image.size().as_ivec2(),
            pixels: texels
                .map(|texel| order.map(|channel| f32::from(texel[channel])))
                .collect(),
        }
    }

    fn whole(&self) -> IRect {
        IRect::from_corners(IVec2::ZERO, self.size)
    }

    fn blend(&mut self, layer: &Layer, is_linear: bool) {
        let shown = layer.area.intersect(self.whole());
        for y in shown.min.y..shown.max.y {
            for x in shown.min.x..shown.max.x {
                let place = (y - layer.area.min.y) * layer.area.width() + x - layer.area.min.x;
                let texel = &layer.rgba[place as usize * 4..][..4];
                if texel[3] == 0 {
                    continue;
                }
                let alpha = f32::from(texel[3]) / 255.0;
                let pixel = &mut self.pixels[(y * self.size.x + x) as usize];
                for channel in 0..3 {
                    pixel[channel] = mix(pixel[channel], texel[channel].into(), alpha, is_linear);
                }
            }
        }
    }

    /// Gives the pixels just outside `area` one colour.
    fn blank_rim(&mut self, area: IRect) {
        let outer = area.inflate(RIM).intersect(self.whole());
        for y in outer.min.y..outer.max.y {
            for x in outer.min.x..outer.max.x {
                let is_inside = (area.min.x..area.max.x).contains(&x) && (area.min.y..area.max.y).contains(&y);
                if !is_inside {
                    self.pixels[(y * self.size.x + x) as usize] = [0.0; 3];
                }
            }
        }
    }

    fn distance(&self, other: &Self, area: IRect) -> f64 {
        let area = area.intersect(self.whole());
        let mut sum = 0.0;
        for y in area.min.y..area.max.y {
            for x in area.min.x..area.max.x {
                let place = (y * self.size.x + x) as usize;
                let [own, others] = [self.pixels[place], other.pixels[place]];
                for channel in 0..3 {
                    sum += f64::from((own[channel] - others[channel]).abs());
                }
            }
        }
        sum
    }

    /// The difference for the whole window, and then for each text that is not hidden.
    pub fn differences(mut self, world: &mut World) -> Vec<Difference> {
        let backdrop = world.resource::<ClearColor>().to_srgba().to_u8_array_no_alpha();
        let mut empty = Self {
            size: self.size,
            pixels: vec![backdrop.map(f32::from); self.pixels.len()],
        };
        let space = world.query::<&CompositingSpace>().single(world);
        let is_linear = !matches!(space, Ok(CompositingSpace::Srgb));
        let layers = paint_layers(world, self.size);
        let mut expected = empty.clone();
        for layer in &layers {
            expected.blend(layer, is_linear);
        }
        for layer in &layers {
            for picture in [&mut self, &mut expected, &mut empty] {
                picture.blank_rim(layer.area);
            }
        }
        let difference = |part: &str, area: IRect| {
            let ink = expected.distance(&empty, area);
            assert!(ink > 0.0, "the painter draws nothing for {part}");
            Difference {
                part: part.to_owned(),
                share: expected.distance(&self, area) / ink,
            }
        };
        let mut differences = vec![difference("the window", self.whole())];
        differences.extend(layers.iter().map(|layer| difference(&layer.words, layer.area)));
        differences
    }
}

fn mix(under: f32, over: f32, alpha: f32, is_linear: bool) -> f32 {
    if !is_linear {
        return under.lerp(over, alpha);
    }
    let [under, over] = [under, over].map(|value| Srgba::gamma_function(value / 255.0));
    Srgba::gamma_function_inverse(under.lerp(over, alpha)) * 255.0
}

/// From the bottom up. The texts must be upright, and have their corners on whole pixels.
fn paint_layers(world: &mut World, window_size: IVec2) -> Vec<Layer> {
    let scale_factor = world.query::<&Window>().single(world).unwrap().scale_factor();
    let mut painter = Painter::default();
    let mut layers = Vec::new();
    for (text, transform, visibility) in world.query::<(&AnimatedText, &Transform, &Visibility)>().iter(world) {
        if visibility == Visibility::Hidden {
            continue;
        }
        let player = text.player().unwrap();
        let canvas = UVec2::from(player.baked().canvas_size().unwrap()).as_vec2();
        let size = canvas * transform.scale.x * scale_factor;
        let centre = transform.translation.xy() * scale_factor - text.anchor.as_vec() * size;
        let corner = window_size.as_vec2() / 2.0 + Vec2::new(centre.x, -centre.y) - size / 2.0;
        assert!(corner.abs_diff_eq(corner.round(), 1e-3), "a text is at {corner}");
        let corner = corner.round().as_ivec2();
        layers.push(Layer {
            words: player.plain_text().chars().take(24).collect(),
            area: IRect::from_corners(corner, corner + size.as_ivec2()),
            z: transform.translation.z,
            rgba: painter
                .draw_player(player, size.as_uvec2().to_array())
                .unwrap()
                .to_vec(),
        });
    }
    layers.sort_by(|one, other| one.z.total_cmp(&other.z));
    layers
}
