//! Draws and encodes frames on several threads, and writes them in order.
//!
//! Each thread holds one frame and waits for its turn to write it, so nothing is queued or copied.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};

use super::Footage;
use super::clip_readers::ClipReaders;
use super::failure::{ExportFailure, FormatError};
use super::frame::ExportFrame;
use super::plan::ExportPlan;
use crate::runtime::{Baked, Color, Problem, ProblemKind, locked};

/// Fewer threads are used where their frames would take more memory than this.
const MOST_BYTES: usize = 1 << 30;
/// A frame, its layer, its straight-alpha copy and the frame before.
const BYTES_A_PIXEL: usize = 16;
/// A sample of a motion blur, and the sums of all.
const BLUR_BYTES_A_PIXEL: usize = 12;
const MOST_THREADS: usize = 256;

/// Footage, and the frames to take of it.
pub(super) struct ExportRun<'a> {
    pub footage: &'a dyn Footage,
    pub plan: ExportPlan,
    pub thread_count: usize,
    pub clips: ClipReaders,
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
    pub cancel: &'a AtomicBool,
}

/// Whose turn it is to write.
struct Turn<W> {
    next: usize,
    write: W,
    stopped: bool,
    error: Option<FormatError>,
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

impl ExportRun<'_> {
    /// The one scene, for a format that holds shapes.
    pub fn scene(&self) -> Result<&Baked, Problem> {
        let message = "this format holds a single scene; write a track of captions as video or pictures";
        self.footage
            .scene()
            .ok_or_else(|| Problem::error(ProblemKind::BadValue, message))
    }

    /// The same frames on another background, less the video at their back.
    pub fn without_backdrop(&self, background: Color) -> Self {
        let plan = ExportPlan {
            background,
            ..self.plan.clone()
        };
        Self {
            clips: ClipReaders::new(&plan, self.thread_count, true),
            plan,
            ..*self
        }
    }

    /// The same frames, to be looked at before they are written. Their progress and their warnings go untold.
    pub fn as_survey(&self) -> Self {
        Self {
            clips: ClipReaders::new(&self.plan, self.thread_count, false),
            plan: self.plan.clone(),
            progress: &|_, _| (),
            ..*self
        }
    }

    pub fn check_cancel(&self) -> Result<(), FormatError> {
        if self.cancel.load(Ordering::Relaxed) {
            return Err(FormatError::Other(ExportFailure::Cancelled));
        }
        Ok(())
    }

    /// Calls `encode` on every frame in parallel, and `write` with each result in order.
    pub fn each_frame<T>(
        &self,
        encode: impl Fn(&mut ExportFrame<'_>) -> Result<T, FormatError> + Sync,
        write: impl FnMut(&mut ExportFrame<'_>, T) -> Result<(), FormatError> + Send,
    ) -> Result<(), FormatError> {
        let count = self.plan.frames.count;
        let claimed = AtomicUsize::new(0);
        let turn = Mutex::new(Turn {
            next: 0,
            write,
            stopped: false,
            error: None,
        });
        let turn_changed = Condvar::new();
        let lock = || locked(&turn);
        let take_frames = || {
            let mut frame = ExportFrame::new(self.footage, &self.plan, &self.clips);
            loop {
                frame.index = claimed.fetch_add(1, Ordering::Relaxed);
                if frame.index >= count {
                    return;
                }
                let encoded = self.check_cancel().and_then(|()| encode(&mut frame));
                let waited = turn_changed.wait_while(lock(), |turn| turn.next != frame.index && !turn.stopped);
                let mut turn = waited.unwrap_or_else(PoisonError::into_inner);
                if turn.stopped {
                    return;
                }
                turn.error = encoded.and_then(|encoded| (turn.write)(&mut frame, encoded)).err();
                turn.stopped = turn.error.is_some();
                turn.next = frame.index + 1;
                (self.progress)(turn.next, count);
                drop(turn);
                turn_changed.notify_all();
            }
        };
        // A panic must not leave the other threads waiting for its turn.
        let work = || {
            if let Err(panic) = catch_unwind(AssertUnwindSafe(take_frames)) {
                lock().stopped = true;
                turn_changed.notify_all();
                resume_unwind(panic);
            }
        };
        std::thread::scope(|scope| {
            for _ in 1..self.thread_count {
                // With fewer threads than asked for, the work still gets done.
                let _ = std::thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        lock().error.take().map_or(Ok(()), Err)
    }

    /// Draws every frame in parallel, and calls `write` with each one's index and pixels in order.
    pub fn each_picture(
        &self,
        mut write: impl FnMut(usize, &[u8]) -> Result<(), FormatError> + Send,
    ) -> Result<(), FormatError> {
        self.each_frame(
            |frame| Ok(frame.draw()?),
            |frame, ()| write(frame.index, frame.pixels()?),
        )
    }
}

/// How many threads draw the frames of a plan, where `wanted` were asked for.
pub(super) fn thread_count(plan: &ExportPlan, wanted: Option<usize>) -> usize {
    let [width, height] = plan.size.map(|side| side as usize);
    let blur_bytes = if plan.has_motion_blur { BLUR_BYTES_A_PIXEL } else { 0 };
    let affordable = MOST_BYTES / (width * height * (BYTES_A_PIXEL + blur_bytes));
    let wanted = wanted.filter(|&threads| threads > 0).unwrap_or_else(cores);
    wanted.min(affordable).min(plan.frames.count).clamp(1, MOST_THREADS)
}
