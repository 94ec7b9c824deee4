//! Gathers the sounds and videos of a scene and of the scenes inside it, in the outermost one's time.

use super::item_file::FileContent;
use super::listing::ListedItem;
use super::placed::{PlacedFile, PlacedItem};
use crate::bake::scene_media::{PlayedFile, SceneMedia};
use crate::media::{SoundClip, VideoClip};
use crate::project::{Project, Sizing, Style};
use crate::runtime::{Interval, ItemClip, Point};

/// How an item's scene plays in the outermost one.
#[derive(Clone, Copy)]
struct OuterScenes {
    start: f64,
    /// When the first of the scenes around it ends.
    cut: f64,
    scale: f32,
    is_hidden: bool,
}

const OUTERMOST: OuterScenes = OuterScenes {
    start: 0.0,
    cut: f64::INFINITY,
    scale: 1.0,
    is_hidden: false,
};

pub(super) fn gather_media(project: &Project, listed: &[ListedItem<'_>]) -> SceneMedia {
    let mut media = SceneMedia::default();
    if listed.iter().all(|item| item.placed.file.is_none()) {
        return media;
    }
    let mut outer_scenes: Vec<OuterScenes> = Vec::with_capacity(listed.len());
    let mut is_lowest = true;
    for (index, item) in listed.iter().enumerate() {
        let around = match item.outer {
            Some(outer) => outer_scenes[outer].inside(listed[outer].placed),
            None => OUTERMOST,
        };
        outer_scenes.push(around);
        let placed = item.placed;
        if let (Some(file), None) = (&placed.file, item.outer) {
            let played = PlayedFile {
                length: file.opened.whole_length,
                sound: file.opened.sound(project),
            };
            media.files.insert(index, played);
        }
        if placed.hidden || around.is_hidden {
            continue;
        }
        if let Some(file) = &placed.file {
            media.sounds.extend(around.sound_of(project, placed, file));
            media
                .videos
                .extend(around.video_of(index, placed, file, is_lowest && item.outer.is_none()));
            if let Some(cues) = &file.cues {
                add_captions(&mut media, cues.complete, around.times_of(placed).start);
            }
        }
        is_lowest &= placed.file.as_ref().is_some_and(|file| file.item.sound.is_some());
    }
    media
}

/// `complete` counts from `start`.
fn add_captions(media: &mut SceneMedia, complete: Interval, start: f64) {
    media.has_captions = true;
    if complete.start.is_finite() || complete.end.is_finite() {
        let so_far = media
            .baked_captions
            .unwrap_or(Interval::new(f64::NEG_INFINITY, f64::INFINITY));
        let both = Interval::new(
            so_far.start.max(start + complete.start),
            so_far.end.min(start + complete.end),
        );
        media.baked_captions = Some(both);
    }
}

impl OuterScenes {
    /// Of the items inside one that has these.
    fn inside(self, outer: &PlacedItem) -> Self {
        let times = self.times_of(outer);
        let size = outer.area.size();
        let canvas = outer.inner.as_ref().map_or(size, |inner| inner.canvas.size());
        Self {
            start: times.start,
            cut: self.cut.min(times.end),
            scale: self.scale * (size.x / canvas.x).min(size.y / canvas.y),
            is_hidden: self.is_hidden || outer.hidden,
        }
    }

    fn times_of(self, placed: &PlacedItem) -> Interval {
        let timing = placed.timed.timing;
        Interval::new(
            self.start + timing.start,
            self.start + timing.end.unwrap_or(f64::INFINITY),
        )
    }

    fn sound_of(self, project: &Project, placed: &PlacedItem, file: &PlacedFile) -> Option<SoundClip> {
        let item = &file.item;
        let mut times = self.times_of(placed);
        // It fades out as it runs out, where the item stays longer.
        times.end = times.end.min(times.start + file.opened.length);
        let clip = SoundClip {
            cut: self.cut.min(times.end),
            from: item.from,
            volume: item.volume as f32,
            fade_in: item.fade_in,
            fade_out: item.fade_out,
            ..SoundClip::whole(file.opened.sound(project)?, times)
        };
        (clip.volume > 0.0 && clip.cut > times.start).then_some(clip)
    }

    fn video_of(self, index: usize, placed: &PlacedItem, file: &PlacedFile, is_lowest: bool) -> Option<VideoClip> {
        let FileContent::Video(path, info) = &file.opened.content else {
            return None;
        };
        let item = &file.item;
        let own_size = Point::from(info.size);
        let seen = item.sizing.seen_part(own_size, placed.area.size());
        let is_plain = placed.keys.is_none()
            && placed.clip == ItemClip::Nothing
            && item.effects.is_empty()
            && item.style == Style::default();
        let is_backdrop = is_lowest && is_plain && !info.has_alpha;
        let times = self.times_of(placed);
        let clip = VideoClip {
            item: index as u32,
            path: path.clone(),
            info: info.clone(),
            times: Interval::new(times.start, self.cut.min(times.end)),
            from: item.from,
            shown_size: seen.size() * self.scale,
            is_cropped: item.sizing == Sizing::Cover,
            as_backdrop: is_backdrop.then(|| seen.bounds().moved(placed.area.origin()).to_rect()),
        };
        (clip.shown_size.x.min(clip.shown_size.y) > 0.0).then_some(clip)
    }
}
