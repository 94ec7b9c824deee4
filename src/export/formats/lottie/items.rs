//! Writes a scene's items. Each is a precomposition of the whole output, which Lottie would crop if it moved, so null
//! layers inside it move its glyphs. A clip to another item is a matte.

use std::io;
use std::ops::Range;

use serde_json::{Value, json};

use super::layer_list::{LayerHome, LayerKind, LayerList, placing};
use super::layers::RecordedText;
use super::pieces::{PendingLayer, PieceTerms, PieceTracks};
use super::recording::Recording;
use super::sampling::FrameSampler;
use crate::export::failure::FormatError;
use crate::export::run::ExportRun;
use crate::runtime::draw::{DrawListBuilder, Role, Shapes};
use crate::runtime::{
    Baked, BakedItem, Bounds, Color, Drawable, Frame, InnerScene, ItemClip, Items, Matrix, Rect, SceneClock,
};

pub(super) struct ItemWriter<'a, 'file> {
    baked: &'a Baked,
    scene: Drawable<'a>,
    items: &'a Items,
    shapes: Shapes,
    run: &'a ExportRun<'a>,
    list: &'a mut LayerList<'file>,
    builder: DrawListBuilder,
}

/// One scene, over the frames in which it is on screen.
struct ScenePlay<'a> {
    first_frame: usize,
    /// One of each for each frame.
    clocks: Vec<SceneClock>,
    to_output: Vec<Matrix>,
    /// What takes its canvas to the output, outermost first.
    carriers: Vec<Carrier<'a>>,
}

#[derive(Clone, Copy)]
enum Carrier<'a> {
    Fixed(Matrix),
    Moving(&'a PieceTracks),
}

/// The layers of one item.
struct ItemLayers<'a> {
    name: &'a str,
    /// The fields of the asset that it shows inside.
    matte: Option<Value>,
    content: PendingLayer,
}

impl ScenePlay<'_> {
    fn clock(&self, frame: usize) -> SceneClock {
        self.clocks[frame - self.first_frame]
    }

    /// None if there are none.
    fn frames_of(&self, item: &BakedItem) -> Option<Range<usize>> {
        let is_on_screen = |clock: &SceneClock| item.timing.is_on_screen(*clock);
        let first = self.clocks.iter().position(is_on_screen)?;
        let last = self.clocks.iter().rposition(is_on_screen)?;
        Some(self.first_frame + first..self.first_frame + last + 1)
    }
}

impl<'a, 'file> ItemWriter<'a, 'file> {
    /// Writes the assets of all the items, and then the file's own layers.
    pub fn write_all(
        baked: &'a Baked,
        items: &'a Items,
        run: &'a ExportRun<'a>,
        list: &'a mut LayerList<'file>,
    ) -> Result<(), FormatError> {
        let scene = baked.drawable()?;
        let times = run.plan.frames;
        let view = run.plan.view.matrix();
        let play = ScenePlay {
            first_frame: 0,
            clocks: (0..times.count)
                .map(|index| scene.motion.plain_clock(times.time(index)))
                .collect(),
            to_output: vec![view; times.count],
            carriers: vec![Carrier::Fixed(view)],
        };
        let mut writer = Self {
            baked,
            scene,
            items,
            shapes: Shapes::new(scene.artwork.clone()),
            run,
            list,
            builder: DrawListBuilder::default(),
        };
        let mut layers = Vec::new();
        for index in 0..items.own_count {
            layers.extend(writer.write_shown_item(index, &play)?);
            (run.progress)(
                times.count * (index as usize + 1) / items.own_count as usize,
                times.count,
            );
        }
        writer.list.start_own_layers()?;
        Ok(write_item_layers(writer.list, layers)?)
    }

    fn write_shown_item(&mut self, index: u32, play: &ScenePlay<'_>) -> Result<Option<ItemLayers<'a>>, FormatError> {
        if self.items.all[index as usize].hidden {
            return Ok(None);
        }
        self.write_item(index, play, Role::Ink)
    }

    /// Writes its assets. None if nothing of it ever shows.
    fn write_item(
        &mut self,
        index: u32,
        play: &ScenePlay<'_>,
        role: Role,
    ) -> Result<Option<ItemLayers<'a>>, FormatError> {
        let item = &self.items.all[index as usize];
        let Some(frames) = play.frames_of(item) else {
            return Ok(None);
        };
        let mut matte = None;
        if let ItemClip::Item(other) = item.clip {
            let Some(shape) = self.write_item(other, play, Role::Mask)? else {
                return Ok(None);
            };
            matte = Some(
                self.list
                    .write_precomposition(|list| write_item_layers(list, vec![shape]))?,
            );
        }
        let own_box = Rect::of_size(item.area.size()).bounds();
        let terms = PieceTerms {
            crop: (item.clip == ItemClip::OwnBox).then_some(own_box),
            ..self.terms_of(item, role)
        };
        let mut keyed = PieceTracks::new(frames.start);
        let mut values = Frame::default();
        for frame in frames {
            item.sample_keys(play.clock(frame), &mut values);
            keyed.push(terms, play.to_output[frame - play.first_frame], values.glyph(0));
        }
        let asset = match &item.scene {
            Some(scene) => self.write_scene(item, scene, play, &keyed, role)?,
            None => self.write_glyphs(item, play, &keyed, role)?,
        };
        Ok(Some(ItemLayers {
            name: &item.name,
            matte,
            content: keyed.layer(self.list, asset),
        }))
    }

    fn terms_of(&self, item: &'a BakedItem, role: Role) -> PieceTerms {
        PieceTerms {
            area: item.area,
            is_right_to_left: self.scene.starts_right_to_left(item),
            role,
            crop: None,
            output: Bounds::of_picture(self.run.plan.size),
        }
    }

    /// Gives the fields of the asset that it writes.
    fn write_glyphs(
        &mut self,
        item: &'a BakedItem,
        play: &ScenePlay<'_>,
        keyed: &PieceTracks,
        role: Role,
    ) -> Result<Value, FormatError> {
        let mut recording = Recording::default();
        let mut values = Frame::default();
        for frame in keyed.pose.frames.clone() {
            self.run.check_cancel()?;
            match item.glyphs {
                Some(_) => item.sample(play.clock(frame), &mut values),
                None => self.baked.sample_frame(play.clock(frame).time, &mut values),
            }
            let list = self.builder.build_item(self.scene, item, &values, role);
            let samples = FrameSampler::samples_of(list, self.scene.layout_of(item), &values, 1.0);
            recording.add_frame(frame, values.glyphs(), samples, None);
        }
        recording.finish(self.run.plan.frames.count);

        let mut carriers = play.carriers.clone();
        carriers.push(Carrier::Moving(keyed));
        if item.glyphs.is_none() {
            carriers.push(Carrier::Fixed(Matrix::IDENTITY.moved(-item.area.origin())));
        }
        let text = RecordedText {
            recording: &recording,
            glyphs: &item.glyphs.as_ref().map_or(self.scene.motion, |own| &own.motion).glyphs,
            shapes: &self.shapes,
        };
        Ok(self.list.write_precomposition(|list| {
            let root = write_carriers(list, &carriers)?;
            text.write_under(list, root)
        })?)
    }

    /// Gives the fields of the asset that it writes. As a mask, a scene is its whole canvas.
    fn write_scene(
        &mut self,
        item: &'a BakedItem,
        scene: &InnerScene,
        outer: &ScenePlay<'_>,
        keyed: &PieceTracks,
        role: Role,
    ) -> Result<Value, FormatError> {
        let frames = keyed.pose.frames.clone();
        let canvas = Rect::of_size(scene.size);
        let fitted = scene.fitted_in(item.area.size());
        let terms = PieceTerms {
            area: Rect::of_size(item.area.size()),
            crop: (!scene.is_uncropped).then(|| canvas.bounds().mapped(fitted)),
            ..self.terms_of(item, role)
        };
        let mut glyph = PieceTracks::new(frames.start);
        let mut values = Frame::default();
        for (frame, box_to_output) in frames.clone().zip(&keyed.to_output) {
            item.sample(outer.clock(frame), &mut values);
            glyph.push(terms, *box_to_output, values.glyph(0));
        }
        let mut carriers = outer.carriers.clone();
        carriers.extend([Carrier::Moving(keyed), Carrier::Moving(&glyph), Carrier::Fixed(fitted)]);
        let inner_clock = |frame: usize| item.timing.inner_clock(outer.clock(frame), scene.outro_start);
        let play = ScenePlay {
            first_frame: frames.start,
            clocks: frames.map(inner_clock).collect(),
            to_output: glyph.to_output.iter().map(|matrix| matrix.after(fitted)).collect(),
            carriers,
        };
        let mut layers = Vec::new();
        if role == Role::Ink {
            for index in scene.items.clone() {
                layers.extend(self.write_shown_item(index, &play)?);
            }
        }
        let content = self.list.write_precomposition(|list| {
            write_item_layers(list, layers)?;
            let home = LayerHome {
                parent: write_carriers(list, &play.carriers)?,
                ..list.lasting_home("background")
            };
            list.write_rectangle(
                home,
                canvas,
                if role == Role::Mask {
                    Color::WHITE
                } else {
                    scene.background
                },
            )
        })?;
        let whole = ItemLayers {
            name: &item.name,
            matte: None,
            content: glyph.layer(self.list, content),
        };
        Ok(self
            .list
            .write_precomposition(|list| write_item_layers(list, vec![whole]))?)
    }
}

/// `items` are bottom first.
fn write_item_layers(list: &mut LayerList<'_>, items: Vec<ItemLayers<'_>>) -> io::Result<()> {
    for ItemLayers {
        name,
        matte,
        mut content,
    } in items.into_iter().rev()
    {
        let home = LayerHome {
            name,
            parent: None,
            first_frame: content.frames.start,
            end_frame: content.frames.end,
        };
        // A matte is the layer just above the one that it cuts.
        if let Some(mut fields) = matte {
            fields["td"] = 1.into();
            list.write_layer(LayerKind::Precomposition, home, json!({}), fields)?;
            content.fields["tt"] = 1.into();
        }
        list.write_layer(LayerKind::Precomposition, home, content.transform, content.fields)?;
    }
    Ok(())
}

/// Gives the innermost of the null layers that it writes.
fn write_carriers(list: &mut LayerList<'_>, carriers: &[Carrier<'_>]) -> io::Result<Option<usize>> {
    let mut home = list.lasting_home("place");
    for carrier in carriers {
        home.parent = Some(match carrier {
            Carrier::Fixed(matrix) => list.write_layer(LayerKind::Null, home, placing(*matrix), json!({}))?,
            Carrier::Moving(piece) => list.write_pose(home, &piece.pose, &piece.position)?,
        });
    }
    Ok(home.parent)
}
