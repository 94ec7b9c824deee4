//! Reads a video's frames through ffmpeg, at the size and the rate that they are shown at.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use super::clips::{VideoClip, VideoInfo};
use super::ffmpeg::{self, Program, RunningReader};
use crate::runtime::{Image, Problem, ProblemKind, VideoFrame};

/// Each is a program of its own.
pub(crate) const MOST_VIDEOS_AT_ONCE: usize = 32;
/// Files round the times of frames, at worst to a millisecond. One that starts this soon after a moment shows at it.
const ROUNDING: f64 = 0.002;
/// Reading on through this many seconds costs about as much as starting again further on.
const LONGEST_SKIP: f64 = 1.5;
/// A time this share of a frame away from those that are being read is among them.
const IN_STEP: f64 = 0.01;
/// A clip that gives out more than this many seconds before its stated end is damaged.
const EARLY_END: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PixelLayout {
    /// With straight alpha.
    Rgba,
    /// Planes of Y, and of U and V at half the size, in the matrix and the range of BT.709. Its sides are even.
    Yuv420,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FrameRequest {
    pub path: PathBuf,
    pub info: Arc<VideoInfo>,
    pub size: [u32; 2],
    /// Whether `size` is filled with the middle of each frame, and not with all of it.
    pub is_cropped: bool,
    /// How many frames a second will be asked for.
    pub fps: f64,
    pub layout: PixelLayout,
}

/// It holds a few frames, however long the video is. Times are seconds into the file.
pub(crate) struct FrameReader {
    request: FrameRequest,
    /// How many frames are kept for threads that come later.
    most_kept: usize,
    /// None before the first frame, and after the last.
    ffmpeg: Option<RunningReader>,
    /// Of the first frame since ffmpeg was started.
    first_time: f64,
    read_count: usize,
    /// The latest frames, oldest first.
    kept: VecDeque<KeptFrame>,
    warning: Option<Problem>,
}

#[derive(Clone)]
struct KeptFrame {
    bytes: Arc<[u8]>,
    serial: u32,
}

impl FrameRequest {
    /// RGBA frames of a clip, where a pixel of the canvas is `scale` pixels of an output of `output_size`.
    pub fn for_clip(clip: &VideoClip, scale: f32, output_size: [u32; 2], fps: f64) -> Self {
        let wanted = clip.shown_size * scale;
        // A clip that is far larger than the output is enlarged as it is drawn, and not as it is read.
        let sides = output_size.into_iter().chain(clip.info.size);
        let longest_side = sides.max().unwrap_or(1) as f32;
        let shrink = (longest_side / wanted.x.max(wanted.y)).min(1.0);
        Self {
            path: clip.path.clone(),
            info: clip.info.clone(),
            size: (wanted * shrink).to_array().map(|side| side.round().max(1.0) as u32),
            is_cropped: clip.is_cropped,
            fps,
            layout: PixelLayout::Rgba,
        }
    }

    pub fn frame_bytes(&self) -> usize {
        let pixels = self.size[0] as usize * self.size[1] as usize;
        match self.layout {
            PixelLayout::Rgba => pixels * 4,
            PixelLayout::Yuv420 => pixels * 3 / 2,
        }
    }

    /// Each frame that they give is the last to have started by its time, however unevenly those come.
    fn filters(&self, time: f64) -> String {
        let [width, height] = self.size;
        let mut filters = format!(
            "settb=AVTB,setpts=PTS-{:.6}/TB,fps=fps={}:start_time=0:round=up:eof_action=pass",
            time + ROUNDING,
            self.fps
        );
        if self.is_cropped {
            let [own_width, own_height] = self.info.size.map(f64::from);
            let narrowing = (f64::from(width) / f64::from(height)) / (own_width / own_height);
            let across = narrowing.min(1.0);
            let down = (1.0 / narrowing).min(1.0);
            filters += &format!(",crop=w='max(2,round(iw*{across:.6}))':h='max(2,round(ih*{down:.6}))'");
        }
        filters += &format!(",scale={width}:{height}");
        if let Some(matrix) = self.info.assumed_matrix {
            filters += &format!(":in_color_matrix={matrix}");
        }
        filters += match self.layout {
            PixelLayout::Rgba => ":flags=bicubic+accurate_rnd+full_chroma_int,format=rgba",
            PixelLayout::Yuv420 => ":flags=bicubic+accurate_rnd:out_color_matrix=bt709:out_range=tv,format=yuv420p",
        };
        filters
    }

    fn start(&self, time: f64) -> Result<RunningReader, Problem> {
        let mut command = ffmpeg::command(Program::Ffmpeg).map_err(|error| error.in_file(&self.path))?;
        // The filters do the cutting, by the file's own times, so that they see the frame that began before the cut.
        command.args(["-nostdin", "-copyts", "-start_at_zero"]);
        if time > LONGEST_SKIP {
            command.args(["-noaccurate_seek", "-ss", &format!("{time:.6}")]);
        }
        if let Some(decoder) = self.info.decoder {
            command.args(["-c:v", decoder]);
        }
        ffmpeg::add_input(&mut command, &self.path);
        command.args(["-map", &format!("0:{}", self.info.stream), "-vf", &self.filters(time)]);
        command.args(["-f", "rawvideo", "pipe:1"]);
        RunningReader::start(command).map_err(|error| error.in_file(&self.path))
    }
}

impl FrameReader {
    pub fn new(request: FrameRequest, most_kept: usize) -> Self {
        Self {
            request,
            most_kept: most_kept.max(2),
            ffmpeg: None,
            first_time: f64::NAN,
            read_count: 0,
            kept: VecDeque::new(),
            warning: None,
        }
    }

    pub fn request(&self) -> &FrameRequest {
        &self.request
    }

    /// What was wrong with the file, as far as it has been read.
    pub fn warning(&self) -> Option<&Problem> {
        self.warning.as_ref()
    }

    /// The pixels of the frame at `time`, or of the last one after that. None where there is no frame.
    pub fn bytes_at(&mut self, time: f64) -> Option<Arc<[u8]>> {
        Some(self.kept_at(time)?.bytes)
    }

    /// The same for RGBA frames, as the picture of one of a scene's items.
    pub fn frame_at(&mut self, time: f64, item: u32) -> Option<VideoFrame> {
        let KeptFrame { bytes, serial } = self.kept_at(time)?;
        let [width, height] = self.request.size;
        let image = Image {
            width,
            height,
            takes_tint: true,
            rgba: bytes,
        };
        Some(VideoFrame { item, image, serial })
    }

    fn kept_at(&mut self, time: f64) -> Option<KeptFrame> {
        let last_time = self.request.info.length - 2.0 * ROUNDING;
        let index = match self.index_of(time, last_time) {
            Some(index) => index,
            None => {
                self.start_at(time.min(last_time).max(0.0));
                0
            }
        };
        while self.read_count <= index && self.ffmpeg.is_some() {
            self.read_next();
        }
        let age = (self.read_count.checked_sub(1)?).saturating_sub(index);
        self.kept.iter().nth_back(age).cloned()
    }

    /// Its place among the frames since the start. None if it is quicker or more exact to start again.
    fn index_of(&self, time: f64, last_time: f64) -> Option<usize> {
        let fps = self.request.fps;
        if time >= last_time && self.first_time >= last_time {
            return Some(0);
        }
        let place = (time - self.first_time) * fps;
        let earliest = (self.read_count - self.kept.len()) as f64;
        let latest = match self.ffmpeg {
            Some(_) => self.read_count as f64 + (LONGEST_SKIP * fps).max(self.most_kept as f64),
            None => f64::INFINITY,
        };
        let is_in_reach = (earliest..=latest).contains(&place.round());
        (is_in_reach && (place - place.round()).abs() < IN_STEP).then_some(place.round() as usize)
    }

    fn start_at(&mut self, time: f64) {
        self.first_time = time;
        self.read_count = 0;
        self.kept.clear();
        // The old one ends before the new one starts, so that only one holds frames.
        self.ffmpeg = None;
        match self.request.start(time) {
            Ok(ffmpeg) => self.ffmpeg = Some(ffmpeg),
            Err(error) => self.warning = Some(error.into_warning()),
        }
    }

    fn read_next(&mut self) {
        static NEXT_SERIAL: AtomicU32 = AtomicU32::new(0);
        let Some(ffmpeg) = &mut self.ffmpeg else { return };
        let is_full = self.kept.len() == self.most_kept;
        let oldest = if is_full { self.kept.pop_front() } else { None };
        let unshared = oldest
            .map(|frame| frame.bytes)
            .filter(|bytes| Arc::strong_count(bytes) == 1);
        let mut bytes = unshared.unwrap_or_else(|| vec![0; self.request.frame_bytes()].into());
        if ffmpeg.read(Arc::make_mut(&mut bytes)) == bytes.len() {
            let serial = NEXT_SERIAL.fetch_add(1, Ordering::Relaxed);
            self.kept.push_back(KeptFrame { bytes, serial });
            self.read_count += 1;
            return;
        }
        let complaint = ffmpeg.finish();
        self.ffmpeg = None;
        let reached = self.first_time + self.read_count as f64 / self.request.fps;
        let is_early = reached + EARLY_END < self.request.info.length;
        let cause = match complaint {
            Err(cause) => cause,
            Ok(Some(cause)) if is_early => cause,
            Ok(_) => return,
        };
        let message = format!("its pictures cannot be read past {reached:.1} s ({cause}); save the video again");
        self.warning = Some(Problem::warning(ProblemKind::Damaged, message).in_file(&self.request.path));
    }
}
