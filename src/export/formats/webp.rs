//! Animated WebP. Each frame holds the rectangle that changed, and lasts until the next change.

use std::io::{self, Seek, SeekFrom, Write};

use super::webp_picture::{self, Coding};
use super::{FormatInfo, Loss, Playing, deflate};
use crate::export::failure::{ExportFailure, FormatError};
use crate::export::frame::ExportFrame;
use crate::export::output::Target;
use crate::export::patch::Patch;
use crate::export::plan::ExportPlan;
use crate::export::run::ExportRun;
use crate::runtime::{Problem, ProblemKind};

pub const FORMAT: FormatInfo = FormatInfo {
    playing: Playing::Repeating,
    // Browsers show a frame of 10 ms or less for 100 ms.
    most_fps: Some(90.0),
    loss: Loss::OnRequest,
    ..FormatInfo::new(
        "Animated WebP",
        "Lossless, with alpha, for browsers and chat.",
        &["webp"],
        write,
    )
};

/// The zeros are the place of the file's length, which counts from their end.
const HEADER: &[u8] = b"RIFF\0\0\0\0WEBP";
const LENGTH_PLACE: std::ops::Range<u64> = 4..8;
const ALPHA_AND_ANIMATION: u8 = 0x12;
/// A transparent background, and endless repeats.
const ANIMATION: [u8; 6] = [0; 6];
const BLEND: u8 = 0x00;
const DO_NOT_BLEND: u8 = 0x02;
const LONGEST_SIDE: u32 = 16_383;
/// A frame's corner is stored in pairs of pixels.
const GRID: usize = 2;
/// libwebp is free to colour transparent pixels, so an overlay does about this much better than a trial says.
const OVERLAY_ADVANTAGE: f64 = 1.05;
/// In milliseconds, of which a frame has room for three bytes.
const LONGEST_DELAY: u64 = 0xff_ffff;

struct EncodedFrame {
    /// Its corner on the grid, and its width and height less one.
    place: [usize; 4],
    delay: u64,
    repeats_last: bool,
    picture: EncodedPatch,
}

struct EncodedPatch {
    flags: u8,
    chunks: Vec<u8>,
}

fn write(run: &ExportRun<'_>, target: &mut Target<'_>) -> Result<(), ExportFailure> {
    if run.plan.size.iter().any(|side| *side > LONGEST_SIDE) {
        let message = format!("over WebP's limit of {LONGEST_SIDE} pixels a side; lower the size");
        return Err(Problem::error(ProblemKind::OverLimit, message).into());
    }
    target.write(|file| {
        file.write_all(HEADER)?;
        let size = run.plan.size.map(|side| three_bytes(side - 1));
        file.write_all(&chunk(b"VP8X", &[&[ALPHA_AND_ANIMATION, 0, 0, 0], size.as_flattened()]))?;
        file.write_all(&chunk(b"ANIM", &[&ANIMATION]))?;
        write_frames(run, file)?;

        let too_long = |_| {
            Problem::error(
                ProblemKind::OverLimit,
                "over WebP's limit of 4 GiB; shorten the animation or write a video",
            )
        };
        let length = u32::try_from(file.stream_position()? - LENGTH_PLACE.end).map_err(too_long)?;
        file.seek(SeekFrom::Start(LENGTH_PLACE.start))?;
        Ok(file.write_all(&length.to_le_bytes())?)
    })
}

/// A frame is held back until it is known how many repeat it.
fn write_frames(run: &ExportRun<'_>, file: &mut (impl Write + Send)) -> Result<(), FormatError> {
    let mut held: Option<EncodedFrame> = None;
    run.each_frame(
        |frame| encode(frame, &run.plan),
        |_, frame| {
            match &mut held {
                Some(last) if frame.repeats_last && last.delay + frame.delay <= LONGEST_DELAY => {
                    last.delay += frame.delay
                }
                _ => {
                    if let Some(last) = held.replace(frame) {
                        file.write_all(&last.to_chunk())?;
                    }
                }
            }
            Ok(())
        },
    )?;
    if let Some(last) = held {
        file.write_all(&last.to_chunk())?;
    }
    Ok(())
}

impl EncodedFrame {
    fn to_chunk(&self) -> Vec<u8> {
        let place = self.place.map(|field| three_bytes(field as u32));
        let delay = three_bytes(self.delay as u32);
        let EncodedPatch { flags, chunks } = &self.picture;
        chunk(b"ANMF", &[place.as_flattened(), &delay, &[*flags], chunks])
    }
}

fn encode(frame: &mut ExportFrame<'_>, plan: &ExportPlan) -> Result<EncodedFrame, FormatError> {
    let patch = frame.changes(GRID)?;
    let mut encoded = without_loss(&patch)?;
    if let Some(quality) = plan.quality {
        // Plain text is often smaller with no loss at all.
        let chunks = webp_picture::encode(&patch.now, patch.width, Coding::Lossy(quality))?;
        if chunks.len() < encoded.chunks.len() {
            encoded = EncodedPatch {
                flags: DO_NOT_BLEND,
                chunks,
            };
        }
    }
    Ok(EncodedFrame {
        place: [patch.left / GRID, patch.top / GRID, patch.width - 1, patch.height - 1],
        delay: plan.frames.ticks(frame.index, 1000.0),
        repeats_last: patch.changes_nothing(),
        picture: encoded,
    })
}

fn without_loss(patch: &Patch) -> io::Result<EncodedPatch> {
    if let Some(overlay) = patch.overlay() {
        let whole_size = deflate::trial_size(patch.now.as_flattened())? as f64;
        if deflate::trial_size(overlay.as_flattened())? as f64 <= whole_size * OVERLAY_ADVANTAGE {
            let chunks = webp_picture::encode(&overlay, patch.width, Coding::Overlay)?;
            return Ok(EncodedPatch { flags: BLEND, chunks });
        }
    }
    let chunks = webp_picture::encode(&patch.now, patch.width, Coding::Lossless)?;
    Ok(EncodedPatch {
        flags: DO_NOT_BLEND,
        chunks,
    })
}

fn three_bytes(value: u32) -> [u8; 3] {
    let [low, middle, high, _] = value.to_le_bytes();
    [low, middle, high]
}

/// The parts must sum to an even length.
fn chunk(name: &[u8; 4], parts: &[&[u8]]) -> Vec<u8> {
    let content = parts.concat();
    [name, &(content.len() as u32).to_le_bytes(), &content[..]].concat()
}
