//! The videos that an export is reading. Its threads share them, so that each frame is decoded once.

use std::sync::{Arc, Mutex};

use super::plan::ExportPlan;
use crate::media::{FrameReader, FrameRequest, MOST_VIDEOS_AT_ONCE, VideoClip};
use crate::runtime::{Frame, Interval, Problem, ProblemKind, locked};

pub(crate) struct ClipReaders {
    plan: ExportPlan,
    /// Threads are at most so many frames apart.
    thread_count: usize,
    /// Whether the clip at the back is left out, to be put under the frames later.
    skips_backdrop: bool,
    state: Mutex<ReaderState>,
}

#[derive(Default)]
struct ReaderState {
    open: Vec<OpenClip>,
    warnings: Vec<Problem>,
}

struct OpenClip {
    times: Interval,
    from: f64,
    request: FrameRequest,
    reader: Arc<Mutex<FrameReader>>,
}

impl ClipReaders {
    pub(super) fn new(plan: &ExportPlan, thread_count: usize, skips_backdrop: bool) -> Self {
        Self {
            plan: plan.clone(),
            thread_count,
            skips_backdrop,
            state: Mutex::default(),
        }
    }

    /// Gives `frame` the picture of each of `videos` that is on screen at `time`.
    pub(super) fn add_pictures(&self, videos: &[VideoClip], time: f64, frame: &mut Frame) -> Result<(), Problem> {
        let is_wanted = |clip: &&VideoClip| {
            let is_skipped = self.skips_backdrop && clip.as_backdrop.is_some();
            !is_skipped && clip.is_on_screen(time)
        };
        let wanted: Vec<&VideoClip> = videos.iter().filter(is_wanted).collect();
        if wanted.len() > MOST_VIDEOS_AT_ONCE {
            let message = format!("over the limit of {MOST_VIDEOS_AT_ONCE} videos on screen at once; show fewer");
            return Err(Problem::error(ProblemKind::OverLimit, message));
        }
        self.close_those_far_from(time);
        for clip in wanted {
            let reader = self.reader_of(clip);
            let mut reader = locked(&reader);
            frame.videos.extend(reader.frame_at(clip.own_time(time), clip.item));
            self.warn(reader.warning());
        }
        Ok(())
    }

    /// Keeps each warning once.
    pub(super) fn warn(&self, warning: Option<&Problem>) {
        let warnings = &mut locked(&self.state).warnings;
        warnings.extend(warning.filter(|warning| !warnings.contains(warning)).cloned());
    }

    pub(super) fn take_warnings(&self) -> Vec<Problem> {
        std::mem::take(&mut locked(&self.state).warnings)
    }

    fn close_those_far_from(&self, time: f64) {
        let lag = (self.thread_count + 2) as f64 / self.plan.frames.footage_rate;
        let is_near = |open: &OpenClip| (open.times.start - lag..open.times.end + lag).contains(&time);
        locked(&self.state).open.retain(is_near);
    }

    fn reader_of(&self, clip: &VideoClip) -> Arc<Mutex<FrameReader>> {
        let ExportPlan { view, size, frames, .. } = self.plan;
        let request = FrameRequest::for_clip(clip, view.scale, size, frames.footage_rate);
        let open = &mut locked(&self.state).open;
        let is_of_clip =
            |open: &&OpenClip| open.times == clip.times && open.from == clip.from && open.request == request;
        if let Some(known) = open.iter().find(is_of_clip) {
            return known.reader.clone();
        }
        // A thread may also ask for the frames before and after its own.
        let reader = Arc::new(Mutex::new(FrameReader::new(request.clone(), self.thread_count + 2)));
        open.push(OpenClip {
            times: clip.times,
            from: clip.from,
            request,
            reader: reader.clone(),
        });
        reader
    }
}
