//! The frames of the videos in the viewport, read on a thread of their own. Only the latest wish is carried out.

use std::path::PathBuf;
use std::time::Duration;

use egui::Context;

use super::fonts::SharedFonts;
use super::worker::Worker;
use crate::media::{FrameReader, FrameRequest, MOST_VIDEOS_AT_ONCE, VideoClip};
use crate::runtime::{Baked, Frame, VideoFrame};

/// A frame's longer side is a multiple of this, so that zooming and resizing seldom start the reading again.
const SIDE_STEP: f32 = 160.0;
const LONGEST_SIDE: u32 = 1920;
const MOST_FPS: f64 = 60.0;
/// The latest frames of all videos are kept within this, for stepping back.
const KEPT_BYTES: usize = 64 << 20;
const MOST_KEPT_FRAMES: usize = 30;
/// A time this share of a frame before its start is in it.
const FRAME_EPSILON: f64 = 1e-3;

pub(crate) struct FootageFeed {
    worker: Worker<FrameJob, ReadFrames>,
    timeout: Duration,
    /// The job that was last started.
    asked: Option<FrameJob>,
    /// The last to have come, which show until others do.
    shown: Vec<(PathBuf, VideoFrame)>,
    warning: Option<String>,
}

#[derive(Clone, PartialEq)]
struct FrameJob {
    frames: Vec<WantedFrame>,
    /// It differs once files have changed.
    fonts: SharedFonts,
}

#[derive(Clone, PartialEq)]
struct WantedFrame {
    item: u32,
    request: FrameRequest,
    /// Seconds into the file.
    time: f64,
}

struct ReadFrames {
    frames: Vec<(PathBuf, VideoFrame)>,
    warning: Option<String>,
}

/// What the thread keeps from job to job.
#[derive(Default)]
struct OpenVideos {
    /// Each with its item.
    readers: Vec<(u32, FrameReader)>,
    fonts: Option<SharedFonts>,
    last_warning: Option<String>,
}

impl FootageFeed {
    pub(super) fn new(ctx: &Context, timeout: Duration) -> Self {
        Self {
            worker: Worker::new(ctx, OpenVideos::read),
            timeout,
            asked: None,
            shown: Vec::new(),
            warning: None,
        }
    }

    /// Gives a frame of `baked` the pictures of its `videos`. A pixel of the canvas is `scale` pixels of the screen.
    pub fn add_pictures(
        &mut self,
        baked: &Baked,
        videos: &[VideoClip],
        scale: f32,
        fonts: &SharedFonts,
        frame: &mut Frame,
    ) {
        let time = baked.motion.clock_of(frame).time;
        let on_screen = videos.iter().filter(|clip| clip.is_on_screen(time));
        let wanted = on_screen.map(|clip| WantedFrame::of(clip, time, baked.motion.fps, scale));
        let job = FrameJob {
            frames: wanted.take(MOST_VIDEOS_AT_ONCE).collect(),
            fonts: fonts.clone(),
        };
        self.collect(Duration::ZERO);
        if !self.worker.is_busy() && self.asked.as_ref() != Some(&job) {
            self.asked = Some(job.clone());
            self.worker.start(job.clone());
            self.collect(self.timeout);
        }
        for WantedFrame { item, request, .. } in job.frames {
            // An edit may have given the item another place.
            let of_file = self.shown.iter().filter(|(path, _)| *path == request.path);
            if let Some((_, picture)) = of_file.min_by_key(|(_, picture)| picture.item != item) {
                frame.videos.push(VideoFrame {
                    item,
                    ..picture.clone()
                });
            }
        }
    }

    fn collect(&mut self, timeout: Duration) {
        if let Some(read) = self.worker.finished(timeout) {
            self.shown = read.frames;
            self.warning = read.warning.or(self.warning.take());
        }
    }

    /// What was found to be wrong with a file, once.
    pub(super) fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }
}

impl WantedFrame {
    /// The one that an export shows in the frame that `time` is in.
    fn of(clip: &VideoClip, time: f64, scene_fps: f64, scale: f32) -> Self {
        let fps = scene_fps.min(MOST_FPS);
        let shown_side = clip.shown_size.x.max(clip.shown_size.y);
        let own_side = clip.info.size[0].max(clip.info.size[1]).min(LONGEST_SIDE);
        let side = ((shown_side * scale / SIDE_STEP).ceil() * SIDE_STEP).min(own_side as f32);
        let frame_time = (time * fps + FRAME_EPSILON).floor() / fps;
        Self {
            item: clip.item,
            request: FrameRequest::for_clip(clip, side / shown_side, [LONGEST_SIDE; 2], fps),
            time: clip.own_time(frame_time).max(0.0),
        }
    }
}

impl OpenVideos {
    fn read(&mut self, job: FrameJob) -> ReadFrames {
        if self.fonts.as_ref() != Some(&job.fonts) {
            *self = Self::default();
            self.fonts = Some(job.fonts);
        }
        let is_for = |(item, reader): &(u32, FrameReader), wanted: &WantedFrame| {
            *item == wanted.item && *reader.request() == wanted.request
        };
        self.readers
            .retain(|open| job.frames.iter().any(|wanted| is_for(open, wanted)));
        let mut frames = Vec::new();
        for wanted in &job.frames {
            let known = self.readers.iter().position(|open| is_for(open, wanted));
            let place = known.unwrap_or_else(|| {
                let room = KEPT_BYTES / job.frames.len() / wanted.request.frame_bytes();
                let reader = FrameReader::new(wanted.request.clone(), room.min(MOST_KEPT_FRAMES));
                self.readers.push((wanted.item, reader));
                self.readers.len() - 1
            });
            let picture = self.readers[place].1.frame_at(wanted.time, wanted.item);
            frames.extend(picture.map(|picture| (wanted.request.path.clone(), picture)));
        }
        let warning = self.readers.iter().find_map(|(_, reader)| reader.warning());
        let warning = warning.map(ToString::to_string);
        let is_new = warning != self.last_warning;
        self.last_warning = warning.clone();
        ReadFrames {
            frames,
            warning: if is_new { warning } else { None },
        }
    }
}
