//! The encoders that ffmpeg is asked for, and their settings.

use super::video_file::Container;

#[derive(Clone, Copy)]
pub(super) struct Codec {
    pub encoder: &'static str,
    pub pixel_format: &'static str,
    pub options: &'static str,
    pub sound_options: &'static str,
    /// For an encoder that has no setting for quality, and so is given a bit rate.
    pub bits_a_pixel: Option<f64>,
    /// Whether each 2 by 2 block of pixels has one colour.
    pub shares_chroma: bool,
    pub container: Container,
}

pub(super) const PRORES_4444: Codec = Codec {
    encoder: "prores_ks",
    pixel_format: "yuva444p10le",
    options: "-profile:v 4444 -vendor apl0 -qscale:v 4 -movflags +write_colr -f mov",
    sound_options: "-c:a pcm_s16le",
    bits_a_pixel: None,
    shares_chroma: false,
    container: Container::QuickTime,
};

pub(super) const VP9_WITH_ALPHA: Codec = Codec {
    encoder: "libvpx-vp9",
    pixel_format: "yuva420p",
    options: "-crf 18 -b:v 0 -cpu-used 4 -row-mt 1 -auto-alt-ref 0 -f webm",
    sound_options: "-c:a libopus -b:a 160k",
    bits_a_pixel: None,
    shares_chroma: true,
    container: Container::WebM,
};

pub(super) const X264: Codec = Codec {
    encoder: "libx264",
    pixel_format: "yuv420p",
    options: "-crf 13 -preset fast -movflags +faststart -f mp4",
    sound_options: "-c:a aac -b:a 192k",
    bits_a_pixel: None,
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
        bits_a_pixel: Some(0.25),
        ..X264
    }
}
