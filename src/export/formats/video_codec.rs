//! The encoders that ffmpeg is asked for, and their settings.

use super::video_file::Container;
use crate::export::Quality;
use crate::export::plan::ExportPlan;

/// The bit rates that an encoder is given at the usual quality lie within what H.264's levels allow.
const LEAST_BIT_RATE: f64 = 1e6;
const MOST_BIT_RATE: f64 = 1e8;
/// So many steps of quality halve a picture's bit rate, and so many a sound's.
const PICTURE_HALVING: f64 = 15.0;
const SOUND_HALVING: f64 = 40.0;

#[derive(Clone, Copy)]
pub(super) struct Codec {
    pub encoder: &'static str,
    pub pixel_format: &'static str,
    pub options: &'static str,
    sound_encoder: &'static str,
    /// At the usual quality. None for sound that is not compressed.
    sound_kilobits: Option<f64>,
    control: QualityControl,
    /// Whether each 2 by 2 block of pixels has one colour.
    pub shares_chroma: bool,
    pub container: Container,
}

/// How an encoder is told a quality.
#[derive(Clone, Copy)]
enum QualityControl {
    /// By an option whose value rises by `step` for each step down from the usual quality.
    Coarseness {
        option: &'static str,
        usual: f64,
        step: f64,
    },
    /// It has no such option, and so is given a bit rate. This is at the usual quality.
    BitsAPixel(f64),
}

impl Codec {
    pub fn quality_options(&self, plan: &ExportPlan) -> String {
        let shortfall = plan.quality.unwrap_or(Quality::USUAL).shortfall();
        match self.control {
            QualityControl::Coarseness { option, usual, step } => {
                format!("{option} {}", (usual + step * shortfall).round())
            }
            QualityControl::BitsAPixel(bits) => {
                let [width, height] = plan.size.map(f64::from);
                let usual = (width * height * plan.frames.fps * bits).max(LEAST_BIT_RATE);
                format!(
                    "-b:v {:.0}",
                    (usual / (shortfall / PICTURE_HALVING).exp2()).min(MOST_BIT_RATE)
                )
            }
        }
    }

    pub fn sound_options(&self, plan: &ExportPlan) -> String {
        let shortfall = plan.quality.unwrap_or(Quality::USUAL).shortfall();
        let rate_of = |usual: f64| format!("-b:a {:.0}k", usual / (shortfall / SOUND_HALVING).exp2());
        let rate = self.sound_kilobits.map(rate_of).unwrap_or_default();
        format!("-c:a {} {rate}", self.sound_encoder)
    }
}

pub(super) const PRORES_4444: Codec = Codec {
    encoder: "prores_ks",
    pixel_format: "yuva444p10le",
    options: "-profile:v 4444 -vendor apl0 -movflags +write_colr -f mov",
    sound_encoder: "pcm_s16le",
    sound_kilobits: None,
    control: QualityControl::Coarseness {
        option: "-qscale:v",
        usual: 4.0,
        step: 0.3,
    },
    shares_chroma: false,
    container: Container::QuickTime,
};

pub(super) const VP9_WITH_ALPHA: Codec = Codec {
    encoder: "libvpx-vp9",
    pixel_format: "yuva420p",
    options: "-b:v 0 -cpu-used 4 -row-mt 1 -auto-alt-ref 0 -f webm",
    sound_encoder: "libopus",
    sound_kilobits: Some(160.0),
    control: QualityControl::Coarseness {
        option: "-crf",
        usual: 18.0,
        step: 0.5,
    },
    shares_chroma: true,
    container: Container::WebM,
};

pub(super) const X264: Codec = Codec {
    encoder: "libx264",
    pixel_format: "yuv420p",
    options: "-preset fast -movflags +faststart -f mp4",
    sound_encoder: "aac",
    sound_kilobits: Some(192.0),
    control: QualityControl::Coarseness {
        option: "-crf",
        usual: 13.0,
        step: 0.4,
    },
    shares_chroma: true,
    container: Container::QuickTime,
};

/// For an ffmpeg without libx264. Those that need certain hardware are last, and are listed even where it is missing.
pub(super) const OTHER_H264: [Codec; 7] = [
    other_h264("libopenh264", "yuv420p"),
    other_h264("h264_videotoolbox", "yuv420p"),
    other_h264("h264_mf", "nv12"),
    other_h264("h264_nvenc", "yuv420p"),
    other_h264("h264_qsv", "nv12"),
    other_h264("h264_amf", "yuv420p"),
    other_h264("h264_v4l2m2m", "yuv420p"),
];

const fn other_h264(encoder: &'static str, pixel_format: &'static str) -> Codec {
    Codec {
        encoder,
        pixel_format,
        options: "-movflags +faststart -f mp4",
        control: QualityControl::BitsAPixel(0.25),
        ..X264
    }
}
