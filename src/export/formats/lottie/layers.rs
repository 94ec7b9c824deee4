//! Writes the recording of one text as layers, top first. Glyphs whose repeats were cut out go into precompositions.

use std::collections::HashMap;
use std::io;

use serde_json::{Value, json};

use super::layer_list::{LayerHome, LayerKind, LayerList, placing};
use super::masks::add_masks;
use super::paints::TINTED_FILL;
use super::paths::mask_outside;
use super::recording::{EntryTracks, Mover, PartTracks, PoseTracks, Recording, SectionTracks};
use super::shapes::{filled, stroked};
use super::track::KeyTrack;
use crate::render::skia_paths;
use crate::runtime::draw::{DrawKey, Pass, PlacedImage, Shape, Shapes};
use crate::runtime::{Glyphs, Matrix};

pub(super) const IMAGE_TINT: &str = "Lottie cannot tint images or whole items, so they keep their own colours";
const FADING_SHADOW: &str = "Lottie fades a glyph and its shadow apart, so the shadow shows through while it fades";
const IMAGE_SHADOW: &str = "Lottie cannot give an image a shadow, so images and bitmap emoji have none";

/// A text's recording, with what its entries name.
#[derive(Clone, Copy)]
pub(super) struct RecordedText<'a> {
    pub recording: &'a Recording,
    pub glyphs: &'a Glyphs,
    pub shapes: &'a Shapes,
}

/// Writes entries into the list that is under way.
struct EntryWriter<'a, 'list, 'file> {
    text: RecordedText<'a>,
    list: &'list mut LayerList<'file>,
    /// The layer that moves the whole text.
    root: Option<usize>,
    /// Entries that move alike share one.
    carriers: HashMap<Mover, Vec<Carrier<'a>>>,
}

/// The null layer that moves a glyph's cell.
struct Carrier<'a> {
    position: &'a KeyTrack<2>,
    layer: usize,
}

pub(super) fn image_id(index: u32) -> String {
    format!("image_{index}")
}

impl RecordedText<'_> {
    /// Writes it as the whole file: its cycles as assets, and then the file's own layers.
    pub fn write_alone(self, list: &mut LayerList<'_>) -> io::Result<()> {
        let entries = self.recording.entries_from_top();
        // Entries of one section that lie on each other.
        let runs: Vec<&[(DrawKey, usize)]> = entries.chunk_by(|a, b| a.1 == b.1).collect();
        let mut cycles = Vec::with_capacity(runs.len());
        for run in &runs {
            let cutter = self.recording.sections[&run[0].1].cutter.as_ref();
            let Some(time_remap) = cutter.and_then(|cutter| cutter.time_remap(&list.plan.frames)) else {
                cycles.push(None);
                continue;
            };
            let mut fields = list.write_precomposition(|list| EntryWriter::new(self, list, None).write_all(run))?;
            fields["tm"] = time_remap;
            cycles.push(Some(fields));
        }
        list.start_own_layers()?;
        let mut writer = EntryWriter::new(self, list, None);
        for (run, cycle) in runs.into_iter().zip(cycles) {
            let Some(fields) = cycle else {
                writer.write_all(run)?;
                continue;
            };
            let home = writer.list.lasting_home("cycle");
            writer
                .list
                .write_layer(LayerKind::Precomposition, home, json!({}), fields)?;
        }
        Ok(())
    }

    /// Writes it into the list that is under way, moved by the layer `root`. It must have no cycles.
    pub fn write_under(self, list: &mut LayerList<'_>, root: Option<usize>) -> io::Result<()> {
        EntryWriter::new(self, list, root).write_all(&self.recording.entries_from_top())
    }
}

impl<'a, 'list, 'file> EntryWriter<'a, 'list, 'file> {
    fn new(text: RecordedText<'a>, list: &'list mut LayerList<'file>, root: Option<usize>) -> Self {
        Self {
            text,
            list,
            root,
            carriers: HashMap::new(),
        }
    }

    /// Each key comes with the number of its section.
    fn write_all(&mut self, entries: &[(DrawKey, usize)]) -> io::Result<()> {
        for (key, section) in entries {
            let tracks: &'a SectionTracks = &self.text.recording.sections[section].tracks;
            self.write_entry(*key, &tracks.entries[key], &tracks.poses[&Mover::of(*key)])?;
        }
        Ok(())
    }

    fn write_entry(&mut self, key: DrawKey, entry: &'a EntryTracks, pose: &PoseTracks) -> io::Result<()> {
        // Between frames, a glyph fades from the frame before its first and into the one after its last.
        let mut home = LayerHome {
            name: self.text.glyphs.text_of(key.glyph as usize),
            parent: self.root,
            first_frame: pose.frames.start.saturating_sub(1),
            end_frame: self.list.plan.frames.count.min(pose.frames.end + 1),
        };
        home.parent = Some(self.carrier(Mover::of(key), home, pose, &entry.position)?);
        let mut from_top = entry.parts.iter().rev();
        if entry.parts.iter().any(|part| part.is_fill_tinted) {
            self.list.warn(TINTED_FILL);
        }
        if matches!(key.pass, Pass::Outline | Pass::PlateOutline) {
            return from_top.try_for_each(|part| self.write_outline(home, entry, pose, part));
        }
        if key.pass == Pass::Shadow && is_seen(&entry.showing_opacity) {
            self.list.warn(FADING_SHADOW);
        }
        let mut groups = Vec::new();
        for part in from_top.clone() {
            groups.extend(filled(part, self.text.shapes));
            groups.extend(stroked(part, needs_filled_outline(entry, pose), self.text.shapes));
        }
        self.write_shapes(home, entry, &entry.opacity, groups, None)?;
        from_top.try_for_each(|part| self.write_image(home, entry, part))
    }

    /// A stroke lies on both sides of an edge. While the fill does not hide its inner half, a mask does.
    fn write_outline(
        &mut self,
        home: LayerHome<'_>,
        entry: &EntryTracks,
        pose: &PoseTracks,
        part: &PartTracks,
    ) -> io::Result<()> {
        let groups = Vec::from_iter(stroked(part, needs_filled_outline(entry, pose), self.text.shapes));
        if matches!(part.shape, Shape::Rect(_)) {
            return self.write_shapes(home, entry, &entry.opacity, groups, None);
        }
        self.write_shapes(home, entry, &entry.covered_opacity, groups.clone(), None)?;
        let outside = mask_outside(&skia_paths(self.text.shapes, part.shape, part.whole_form()), part.grow);
        self.write_shapes(home, entry, &entry.showing_opacity, groups, Some(outside))
    }

    /// Writes nothing for a part that is no image.
    fn write_image(&mut self, home: LayerHome<'_>, entry: &EntryTracks, part: &PartTracks) -> io::Result<()> {
        let Some(PlacedImage { index, matrix, .. }) = self.text.shapes.image(part.shape) else {
            return Ok(());
        };
        if !part.keeps_colors {
            self.list.warn(IMAGE_SHADOW);
            return Ok(());
        }
        if part.color.any(|color| color != [1.0; 4]) {
            self.list.warn(IMAGE_TINT);
        }
        let mut transform = placing(matrix);
        transform["o"] = entry.opacity.property();
        let mut fields = self.list.blur_effect(&entry.blur);
        fields["refId"] = image_id(index).into();
        let into_image = matrix.inverse().unwrap_or(Matrix::IDENTITY);
        let wipe = self.list.wipe_path(&entry.wipe, into_image);
        add_masks(&mut fields, wipe.into_iter().chain(entry.mask.path(into_image)));
        self.list.write_layer(LayerKind::Image, home, transform, fields)?;
        Ok(())
    }

    /// The innermost of the null layers that move a glyph's cell, which are written when they are first needed.
    fn carrier(
        &mut self,
        mover: Mover,
        home: LayerHome<'_>,
        pose: &PoseTracks,
        position: &'a KeyTrack<2>,
    ) -> io::Result<usize> {
        let mut known = self.carriers.get(&mover).into_iter().flatten();
        if let Some(carrier) = known.find(|carrier| carrier.position == position) {
            return Ok(carrier.layer);
        }
        let layer = self.list.write_pose(home, pose, position)?;
        self.carriers
            .entry(mover)
            .or_default()
            .push(Carrier { position, layer });
        Ok(layer)
    }

    /// Writes a shape layer with the entry's blur, wipe and mask, unless it would never show.
    fn write_shapes(
        &mut self,
        home: LayerHome<'_>,
        entry: &EntryTracks,
        opacity: &KeyTrack<1>,
        groups: Vec<Value>,
        mask: Option<Value>,
    ) -> io::Result<()> {
        if is_seen(opacity) && !groups.is_empty() {
            let mut fields = self.list.blur_effect(&entry.blur);
            let wipe = self.list.wipe_path(&entry.wipe, Matrix::IDENTITY);
            let resting_box = entry.mask.path(Matrix::IDENTITY);
            add_masks(&mut fields, mask.into_iter().chain(wipe).chain(resting_box));
            fields["shapes"] = groups.into();
            self.list
                .write_layer(LayerKind::Shape, home, json!({ "o": opacity.property() }), fields)?;
        }
        Ok(())
    }
}

/// rlottie keeps a stroke's width even where its layer is squashed or sheared. Under two masks, lottie-web crops a layer
/// to its paths, and so cuts a stroke off.
fn needs_filled_outline(entry: &EntryTracks, pose: &PoseTracks) -> bool {
    let masks = [
        entry.wipe.ever_cuts(),
        entry.mask.ever_cuts(),
        is_seen(&entry.showing_opacity),
    ];
    pose.is_distorted() || masks.into_iter().filter(|is_used| *is_used).count() > 1
}

fn is_seen(opacity: &KeyTrack<1>) -> bool {
    opacity.any(|[percent]| percent > 0.0)
}
