//! Follows each entry of the draw list from frame to frame, and keeps its tracks in the units of Lottie.

use std::collections::BTreeMap;
use std::ops::Range;

use super::cycles::{CycleCutter, Samples, cycle_length};
use super::masks::{MaskTrack, WipeTrack};
use super::sampling::{FrameSampler, PartSample, trim_of};
use super::track::{COLOR, DEGREES, KeyTrack, PERCENT, PIXELS};
use crate::export::failure::FormatError;
use crate::export::run::ExportRun;
use crate::runtime::draw::{Brush, DrawKey, DrawListBuilder, Form, Pose, Purpose, Shape};
use crate::runtime::{Baked, Color, Frame, Point};

/// Neighbouring glyphs come to rest at about the same time, so this many share one timeline.
const SECTION_GLYPHS: usize = 32;

#[derive(Default)]
pub(super) struct Recording {
    /// By their numbers. Glyphs that the export never reaches have none.
    pub sections: BTreeMap<usize, Section>,
    /// The sections of the last frame's page.
    on_show: Range<usize>,
}

/// Some neighbouring glyphs.
pub(super) struct Section {
    /// Their frames are counted without those that were cut out.
    pub tracks: SectionTracks,
    /// None where the scene has no cycle.
    pub cutter: Option<CycleCutter>,
}

#[derive(Default)]
pub(super) struct SectionTracks {
    pub entries: BTreeMap<DrawKey, EntryTracks>,
    pub poses: BTreeMap<Mover, PoseTracks>,
}

/// What moves an entry: its glyph, or the plates that start at that glyph.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Mover {
    glyph: u32,
    is_plate: bool,
}

impl Mover {
    pub fn of(key: DrawKey) -> Self {
        Self {
            glyph: key.glyph,
            is_plate: key.pass.is_plate(),
        }
    }
}

/// What all of a glyph's entries share. It is kept apart from their matrices, since a turn is few keys as an angle.
pub(super) struct PoseTracks {
    /// The pivot in the cell.
    pub anchor: KeyTrack<2>,
    pub rotation: KeyTrack<1>,
    pub scale: KeyTrack<2>,
    /// The turn before, the two scales and the turn after.
    pub shear: KeyTrack<4>,
    /// From the first frame that shows the glyph to the last.
    pub frames: Range<usize>,
}

/// All that has one key.
pub(super) struct EntryTracks {
    /// Of the glyph's pivot, on the frame.
    pub position: KeyTrack<2>,
    pub opacity: KeyTrack<1>,
    /// The opacity while the glyph's fill hides what is under it, and while it does not.
    pub covered_opacity: KeyTrack<1>,
    pub showing_opacity: KeyTrack<1>,
    /// The standard deviation of its blur.
    pub blur: KeyTrack<1>,
    pub wipe: WipeTrack,
    pub mask: MaskTrack,
    /// From the bottom up.
    pub parts: Vec<PartTracks>,
    next_frame: usize,
}

pub(super) struct PartTracks {
    pub shape: Shape,
    /// Whether it is a line is that of its first frame.
    pub form: Form,
    /// The most that it grows, and how far in each frame.
    pub grow: f32,
    pub growth: KeyTrack<1>,
    /// How much of each contour is stroked.
    pub trim: KeyTrack<1>,
    /// Its fill among the artwork's, and where the fill's own (0, 0) and (1, 0) lie.
    pub fill: Option<u32>,
    pub fill_ends: KeyTrack<4>,
    pub is_fill_tinted: bool,
    /// Whether an image is drawn in its own colours, and not as a shape.
    pub keeps_colors: bool,
    pub color: KeyTrack<4>,
    last_color: Color,
    /// Where the shape is a rectangle: its x, y, width and height.
    pub rect: KeyTrack<4>,
}

impl Recording {
    /// Of a scene that is one text.
    pub fn of(baked: &Baked, run: &ExportRun<'_>) -> Result<Self, FormatError> {
        let scene = baked.drawable()?;
        let times = run.plan.frames;
        let view = run.plan.view;
        let cycle = cycle_length(scene.motion, &times);
        let mut recording = Self::default();
        let mut frame = Frame::default();
        let mut builder = DrawListBuilder::default();
        for index in 0..times.count {
            run.check_cancel()?;
            baked.sample_frame(times.time(index), &mut frame);
            let list = builder.build(scene, &frame, view, Purpose::Tracking);
            let samples = FrameSampler::samples_of(list, scene.layout, &frame, view.scale);
            recording.add_frame(index, frame.glyphs(), samples, cycle);
            (run.progress)(index + 1, times.count);
        }
        recording.finish(times.count);
        Ok(recording)
    }

    /// Ends it, in an export of `frame_count` frames.
    pub fn finish(&mut self, frame_count: usize) {
        self.finish_sections(self.on_show.clone());
        for Section { tracks, cutter } in self.sections.values_mut() {
            let stored_count = frame_count - cutter.as_ref().map_or(0, CycleCutter::frames_cut);
            for entry in tracks.entries.values_mut() {
                entry.hide_until(stored_count);
            }
        }
    }

    /// Every entry's key with the number of its section, from the top down.
    pub fn entries_from_top(&self) -> Vec<(DrawKey, usize)> {
        let mut entries = Vec::new();
        for (number, section) in &self.sections {
            entries.extend(section.tracks.entries.keys().map(|key| (*key, *number)));
        }
        entries.sort_unstable_by(|a, b| b.cmp(a));
        entries
    }

    /// `glyphs` are those of the frame's page.
    pub fn add_frame(&mut self, frame: usize, glyphs: Range<usize>, samples: Samples, cycle: Option<usize>) {
        let sections = glyphs.start / SECTION_GLYPHS..glyphs.end.div_ceil(SECTION_GLYPHS);
        let shown_before = std::mem::replace(&mut self.on_show, sections.clone());
        self.finish_sections(shown_before.filter(|number| !sections.contains(number)));
        let mut by_section: Vec<Samples> = sections.clone().map(|_| Vec::new()).collect();
        for sample in samples {
            by_section[sample.key.glyph as usize / SECTION_GLYPHS - sections.start].push(sample);
        }
        for (number, samples) in sections.zip(by_section) {
            let Section { tracks, cutter } = self.sections.entry(number).or_insert_with(|| Section {
                tracks: SectionTracks::default(),
                cutter: cycle.map(CycleCutter::new),
            });
            match cutter {
                Some(cutter) => cutter.push(frame, samples, |stored, samples| tracks.push(stored, samples)),
                None => tracks.push(frame, &samples),
            }
        }
    }

    fn finish_sections(&mut self, numbers: impl Iterator<Item = usize>) {
        for number in numbers {
            if let Some(Section {
                tracks,
                cutter: Some(cutter),
            }) = self.sections.get_mut(&number)
            {
                cutter.finish(|stored, samples| tracks.push(stored, samples));
            }
        }
    }
}

impl SectionTracks {
    fn push(&mut self, frame: usize, samples: &Samples) {
        for sample in samples {
            let pose = self
                .poses
                .entry(Mover::of(sample.key))
                .or_insert_with(|| PoseTracks::new(frame));
            pose.push(frame, sample.pose);

            let entry = self.entries.entry(sample.key).or_insert_with(EntryTracks::new);
            entry.hide_until(frame);
            entry.position.push(frame, sample.position.to_array());
            let showing = if sample.shows_through { sample.opacity } else { 0.0 };
            entry.push_opacity(frame, sample.opacity, showing);
            entry.blur.push(frame, [sample.blur]);
            entry.wipe.push(frame, sample.band, sample.reach);
            entry.mask.push(frame, sample.mask, sample.reach);
            entry.push_parts(frame, &sample.parts);
        }
    }
}

impl PoseTracks {
    pub fn new(first_frame: usize) -> Self {
        Self {
            anchor: KeyTrack::new(PIXELS),
            rotation: KeyTrack::new(DEGREES),
            scale: KeyTrack::new(PERCENT),
            shear: KeyTrack::new(DEGREES),
            frames: first_frame..first_frame,
        }
    }

    /// Only a frame's first call counts.
    pub fn push(&mut self, frame: usize, pose: Pose) {
        if frame < self.frames.end {
            return;
        }
        self.anchor.push(frame, pose.pivot.to_array());
        self.rotation.push(frame, [pose.rotation]);
        self.scale.push(frame, pose.scale.to_array());
        self.shear.push(frame, as_turns(pose.shear));
        self.frames.end = frame + 1;
    }

    pub fn is_sheared(&self) -> bool {
        self.shear.any(|turns| turns != as_turns(Point::ZERO))
    }

    /// Whether a circle ever becomes an ellipse.
    pub fn is_distorted(&self) -> bool {
        self.is_sheared() || self.scale.any(|[x, y]| x != y)
    }
}

impl EntryTracks {
    fn new() -> Self {
        Self {
            position: KeyTrack::new(PIXELS),
            opacity: KeyTrack::new(PERCENT),
            covered_opacity: KeyTrack::new(PERCENT),
            showing_opacity: KeyTrack::new(PERCENT),
            blur: KeyTrack::new(PIXELS),
            wipe: WipeTrack::new(),
            mask: MaskTrack::new(),
            parts: Vec::new(),
            next_frame: 0,
        }
    }

    /// A part is transparent in the frames that lack it.
    fn push_parts(&mut self, frame: usize, parts: &[PartSample]) {
        let is_late = !self.parts.is_empty();
        for part in parts.iter().skip(self.parts.len()) {
            let mut tracks = PartTracks::new(part);
            if is_late {
                tracks.hide(frame - 1);
            }
            self.parts.push(tracks);
        }
        for (index, tracks) in self.parts.iter_mut().enumerate() {
            match parts.get(index) {
                Some(part) => tracks.push(frame, part),
                None => tracks.hide(frame),
            }
        }
    }

    /// Notes that it was in none of the lists since its last one and before `frame`.
    fn hide_until(&mut self, frame: usize) {
        if self.next_frame < frame {
            self.push_opacity(self.next_frame, 0.0, 0.0);
        }
    }

    fn push_opacity(&mut self, frame: usize, percent: f32, showing: f32) {
        self.opacity.push(frame, [percent]);
        self.covered_opacity.push(frame, [percent - showing]);
        self.showing_opacity.push(frame, [showing]);
        self.next_frame = frame + 1;
    }
}

impl PartTracks {
    fn new(part: &PartSample) -> Self {
        Self {
            shape: part.draw.shape,
            form: part.draw.form,
            grow: 0.0,
            growth: KeyTrack::new(PIXELS),
            trim: KeyTrack::new(PERCENT),
            fill: part.fill.map(|fill| fill.index),
            fill_ends: KeyTrack::new(PIXELS),
            is_fill_tinted: false,
            keeps_colors: matches!(part.draw.brush, Brush::Multiply(_)),
            color: KeyTrack::new(COLOR),
            last_color: part.draw.brush.color(),
            rect: KeyTrack::new(PIXELS),
        }
    }

    fn push(&mut self, frame: usize, part: &PartSample) {
        let draw = &part.draw;
        self.last_color = draw.brush.color();
        self.color.push(frame, self.last_color.to_array());
        self.grow = self.grow.max(draw.grow);
        self.growth.push(frame, [draw.grow]);
        self.trim.push(frame, [trim_of(draw) * 100.0]);
        if let Shape::Rect(rect) = draw.shape {
            self.rect.push(frame, rect.to_array());
        }
        if let Some(fill) = part.fill {
            let [start, end] = [0.0, 1.0].map(|x| fill.matrix.map(Point::new(x, 0.0)));
            self.fill_ends.push(frame, [start.x, start.y, end.x, end.y]);
            self.is_fill_tinted |= part.is_tinted;
        }
    }

    fn hide(&mut self, frame: usize) {
        let clear = Color {
            alpha: 0.0,
            ..self.last_color
        };
        self.color.push(frame, clear.to_array());
    }

    /// Its shape's form, but for a trim, which Lottie makes itself.
    pub fn whole_form(&self) -> Form {
        if self.form.is_line() { Form::Filled } else { self.form }
    }

    /// Whether its outline is drawn bit by bit, or changes its width.
    pub fn has_moving_stroke(&self) -> bool {
        self.trim.any(|[percent]| percent < 100.0) || self.growth.any(|[grow]| grow != self.grow)
    }
}

/// The singular value decomposition of a shear, which is continuous since the diagonal stays 1.
fn as_turns(shear: Point) -> [f32; 4] {
    let stretch = (shear.x + shear.y) / 2.0;
    let twist = (shear.y - shear.x) / 2.0;
    let size = twist.hypot(1.0);
    let half_turn = twist.atan().to_degrees() / 2.0;
    [
        half_turn - 45.0,
        (size + stretch) * 100.0,
        (size - stretch) * 100.0,
        half_turn + 45.0,
    ]
}
