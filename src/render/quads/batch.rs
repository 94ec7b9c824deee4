//! Walks the draw lists of a frame's texts, and gathers their quads.

use std::sync::Arc;

use foldhash::HashMap;

use super::atlas::{Atlas, Sprite, SpriteKey};
use super::identity::KnownArtwork;
use super::part::SpritePart;
use super::resolution::{Resolution, sprite_scale, sprite_shear};
use super::sprite_maker::{ArtworkSprites, SpriteMaker, SpriteOrder};
use super::vertices::{QuadLook, Vertex, Widening, add_quad, add_stretched};
use crate::runtime::draw::{
    Brush, Draw, DrawEntry, DrawList, DrawListBuilder, Entries, Form, Group, Pass, Purpose, Shape, Shapes, View,
};
use crate::runtime::{Color, Drawable, Frame, Matrix, Point, Rect};

/// From this alpha up, nothing shows through a fill.
const OPAQUE: f32 = 0.99;
/// The sprite of a rectangle has this many pixels of straight side past each corner.
const STRAIGHT_PIXELS: f32 = 3.0;
/// A sprite that has no room with so few texels a side is left out.
const FEWEST_TEXELS: u32 = 4;

pub(crate) struct QuadBatch {
    atlas: Atlas,
    vertices: Vec<Vertex>,
    builder: DrawListBuilder,
    maker: SpriteMaker,
    /// By the address of the artwork, which each keeps alive.
    artworks: HashMap<usize, ArtworkCache>,
}

struct ArtworkCache {
    shapes: Shapes,
    known: KnownArtwork,
    /// None until one of its sprites is missing from the atlas.
    sprites: Option<Box<ArtworkSprites>>,
    /// Whether this frame has drawn it.
    is_in_use: bool,
}

struct QuadWriter<'a> {
    list: &'a DrawList,
    view_scale: f32,
    known: &'a mut KnownArtwork,
    sprites: &'a mut Option<Box<ArtworkSprites>>,
    maker: &'a mut SpriteMaker,
    atlas: &'a mut Atlas,
    vertices: &'a mut Vec<Vertex>,
}

/// What the groups around an entry hand down to it.
#[derive(Clone, Copy)]
struct Inherited {
    /// None where it changes nothing.
    matrix: Option<Matrix>,
    /// It multiplies the entry's.
    color: Color,
    has_translucent_plates: bool,
}

impl QuadBatch {
    pub fn new(atlas_side: u32) -> Self {
        Self {
            atlas: Atlas::new(atlas_side),
            vertices: Vec::new(),
            builder: DrawListBuilder::default(),
            maker: SpriteMaker::default(),
            artworks: HashMap::default(),
        }
    }

    pub fn start_frame(&mut self) {
        self.vertices.clear();
        self.atlas.start_frame();
        self.artworks.retain(|_, cache| std::mem::take(&mut cache.is_in_use));
    }

    pub fn add(&mut self, scene: Drawable<'_>, frame: &Frame, view: View) {
        let address = Arc::as_ptr(scene.artwork).addr();
        let cache = self.artworks.entry(address).or_insert_with(|| ArtworkCache {
            shapes: Shapes::new(scene.artwork.clone()),
            known: KnownArtwork::new(scene.artwork),
            sprites: None,
            is_in_use: true,
        });
        cache.is_in_use = true;
        self.builder.swap_shapes(&mut cache.shapes);
        let list = self.builder.build(scene, frame, view, Purpose::Placing);
        let mut writer = QuadWriter {
            list,
            view_scale: view.scale,
            known: &mut cache.known,
            sprites: &mut cache.sprites,
            maker: &mut self.maker,
            atlas: &mut self.atlas,
            vertices: &mut self.vertices,
        };
        writer.add_entries(list.entries(), Inherited::NOTHING);
        self.builder.swap_shapes(&mut cache.shapes);
    }

    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices
    }

    pub fn atlas_side(&self) -> u32 {
        self.atlas.side()
    }

    pub fn atlas_rgba(&self) -> &[u8] {
        self.atlas.rgba()
    }

    pub fn take_change(&mut self) -> Option<[u32; 4]> {
        self.atlas.take_change()
    }

    pub fn is_crowded(&self) -> bool {
        self.atlas.is_crowded()
    }
}

impl Inherited {
    const NOTHING: Self = Self {
        matrix: None,
        color: Color::WHITE,
        has_translucent_plates: false,
    };

    #[inline(always)]
    fn placed(self, matrix: Matrix) -> Matrix {
        self.matrix.map_or(matrix, |outer| outer.after(matrix))
    }

    #[inline(always)]
    fn colored(self, own: Color, opacity: f32) -> Color {
        self.color.multiplied(own, opacity)
    }

    /// None for what is invisible.
    #[inline(always)]
    fn look(self, matrix: Matrix, own: Color, opacity: f32) -> Option<QuadLook> {
        let Color {
            red,
            green,
            blue,
            alpha,
        } = self.colored(own, opacity);
        (alpha > 0.0).then(|| QuadLook {
            matrix: self.placed(matrix),
            color: [red * alpha, green * alpha, blue * alpha, alpha],
        })
    }

    /// A quad cannot replace what is under it, so an outline must not lie under a fill that lets it show.
    #[inline(always)]
    fn hollows(self, draw: &Draw) -> bool {
        let is_fading = self.color.alpha < OPAQUE;
        match draw.key.pass {
            Pass::Outline => draw.shows_through || is_fading,
            Pass::PlateOutline => self.has_translucent_plates || is_fading,
            _ => false,
        }
    }
}

impl QuadWriter<'_> {
    fn add_entries(&mut self, entries: Entries<'_>, outer: Inherited) {
        for entry in entries {
            match entry {
                DrawEntry::Draw(draw) => self.add_draw(draw, outer),
                DrawEntry::Group(group, inside) => self.add_group(group, inside, outer),
            };
        }
    }

    /// Here and below, None says that nothing was drawn.
    fn add_draw(&mut self, draw: &Draw, outer: Inherited) -> Option<()> {
        let look = outer.look(draw.matrix, draw.brush.color(), draw.opacity)?;
        let is_hollow = outer.hollows(draw);
        match (draw.shape, draw.form, draw.shading) {
            (Shape::Rect(rect), Form::Filled, None) => self.add_rectangle(draw, rect, 0.0, is_hollow, look),
            (Shape::Rect(rect), Form::Rounded(radius), None) => self.add_rectangle(draw, rect, radius, is_hollow, look),
            _ => self.add_part(SpritePart::of_draw(draw, is_hollow), look),
        }
    }

    fn add_group(&mut self, group: &Group, inside: Entries<'_>, outer: Inherited) -> Option<()> {
        let color = group.brush.map_or(Color::WHITE, Brush::color);
        let needs_sprite = group.key.is_some()
            || group.blur > 0.0
            || group.band.is_some()
            || inside.mask().is_some()
            || matches!(group.brush, Some(Brush::Solid(_)));
        if needs_sprite {
            let look = outer.look(group.matrix, color, group.opacity)?;
            let is_hollow = group.key.is_some() && outer.hollows(first_draw(inside)?);
            return self.add_part(SpritePart::of_group(group, inside, is_hollow), look);
        }
        let inherited = Inherited {
            matrix: if group.matrix == Matrix::IDENTITY {
                outer.matrix
            } else {
                Some(outer.placed(group.matrix))
            },
            color: outer.colored(color, group.opacity),
            has_translucent_plates: first_draw(inside)?.key.pass == Pass::PlateOutline && has_translucent_plate(inside),
        };
        self.add_entries(inside, inherited);
        Some(())
    }

    /// Rectangles of any size share the sprite of their corners.
    fn add_rectangle(&mut self, draw: &Draw, rect: Rect, radius: f32, is_hollow: bool, look: QuadLook) -> Option<()> {
        let radius = radius.min(rect.width / 2.0).min(rect.height / 2.0);
        let middle = (radius + STRAIGHT_PIXELS / look.matrix.stretch()).ceil();
        let kept = Point::new(rect.width.min(2.0 * middle), rect.height.min(2.0 * middle));
        let small = Draw {
            shape: Shape::Rect(Rect::of_size(kept)),
            form: Form::Rounded(radius),
            ..*draw
        };
        let matrix = look.matrix.after(Matrix::IDENTITY.moved(rect.origin()));
        let sprite = self.sprite_of(&SpritePart::of_draw(&small, is_hollow), matrix)?;
        let widenings = (rect.size() - kept).to_array().map(|by| Widening { at: middle, by });
        add_stretched(self.vertices, sprite, widenings, QuadLook { matrix, ..look });
        Some(())
    }

    #[inline(always)]
    fn add_part(&mut self, mut part: SpritePart<'_>, mut look: QuadLook) -> Option<()> {
        let [kx, ky] = sprite_shear(look.matrix);
        if kx != 0.0 || ky != 0.0 {
            let sheared = |kx: f32, ky: f32| Matrix {
                kx,
                ky,
                ..Matrix::IDENTITY
            };
            part.set_matrix(sheared(kx, ky));
            look.matrix = look.matrix.after(sheared(-kx, -ky));
        }
        let sprite = self.sprite_of(&part, look.matrix)?;
        add_quad(self.vertices, sprite, look);
        Some(())
    }

    fn sprite_of(&mut self, part: &SpritePart<'_>, matrix: Matrix) -> Option<Sprite> {
        let identity = self.known.identify(self.list, part);
        let scale = sprite_scale(part, identity.thickness, matrix, self.view_scale)?;
        let key = SpriteKey {
            content: identity.hash,
            scale: scale.to_array().map(f32::to_bits),
        };
        if let Some(sprite) = self.atlas.find(key) {
            return Some(sprite);
        }
        let bounds = part.bounds(self.list.shapes())?;
        let order = SpriteOrder {
            source: self.list,
            part,
            bounds,
            resolution: Resolution::new(part, identity.thickness, scale, bounds),
        };
        self.make_sprite(key, order)
    }

    /// Makes it as fine as there is room for.
    #[cold]
    fn make_sprite(&mut self, key: SpriteKey, mut order: SpriteOrder<'_>) -> Option<Sprite> {
        for _ in 0..self.atlas.coarseness() {
            order.resolution = order.resolution.coarser();
        }
        let slot = loop {
            let size = order.resolution.size_of(order.bounds);
            if self.atlas.admits(size)
                && let Some(slot) = self.atlas.make_room(size)
            {
                break slot;
            }
            if size.iter().all(|side| *side <= FEWEST_TEXELS) {
                return None;
            }
            order.resolution = order.resolution.coarser();
        };
        let artwork = self.list.shapes().artwork();
        let kept = self
            .sprites
            .get_or_insert_with(|| Box::new(ArtworkSprites::new(artwork.clone())));
        let texels = self.maker.make(&order, kept);
        Some(
            self.atlas
                .insert(key, slot, texels, order.resolution.covered(order.bounds)),
        )
    }
}

fn first_draw(mut entries: Entries<'_>) -> Option<&Draw> {
    entries.find_map(|entry| match entry {
        DrawEntry::Draw(draw) => Some(draw),
        DrawEntry::Group(_, inside) => first_draw(inside),
    })
}

fn has_translucent_plate(mut entries: Entries<'_>) -> bool {
    let is_translucent = |draw: &Draw| draw.shading.is_some() || draw.opacity * draw.brush.color().alpha < OPAQUE;
    entries.any(|entry| matches!(entry, DrawEntry::Draw(draw) if draw.key.pass == Pass::Plate && is_translucent(draw)))
}
