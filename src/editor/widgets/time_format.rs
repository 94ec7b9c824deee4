//! How times are shown and typed: in seconds, in frames or as a timecode.

use egui::{Context, Id};

use super::steps::round_step;

/// The seconds that a timecode's ruler steps by, before it goes on in hours.
const CLOCK_STEPS: [f64; 11] = [1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 120.0, 300.0, 600.0, 1800.0, 3600.0];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum TimeStyle {
    Seconds,
    Frames,
    /// It drops no frames, so at 29.97 a second it runs a little behind the clock.
    Timecode,
}

#[derive(Clone, Copy)]
pub(crate) struct TimeFormat {
    pub style: TimeStyle,
    pub fps: f64,
}

/// The marks of a ruler.
pub(crate) struct RulerSteps {
    /// Between two labels.
    pub seconds: f64,
    /// How many parts the small marks cut that into.
    pub parts: i64,
}

impl TimeFormat {
    /// The one that the whole window uses.
    pub fn of(ctx: &Context) -> Self {
        ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or(Self {
            style: TimeStyle::Seconds,
            fps: 60.0,
        })
    }

    pub fn install(self, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(Id::NULL, self));
    }

    /// With its unit.
    pub fn text(self, seconds: f64) -> String {
        match self.style {
            TimeStyle::Seconds => format!("{} s", rounded(seconds, 1000.0)),
            TimeStyle::Frames => format!("{} f", rounded(seconds * self.fps, 100.0)),
            TimeStyle::Timecode => self.timecode(seconds),
        }
    }

    /// For a label that moves, and so should keep its width.
    pub fn steady_text(self, seconds: f64) -> String {
        match self.style {
            TimeStyle::Seconds => format!("{seconds:.2}"),
            TimeStyle::Frames => self.frame_at(seconds).to_string(),
            TimeStyle::Timecode => self.timecode(seconds),
        }
    }

    /// A time that is a thousandth of a frame early is on that frame.
    fn frame_at(self, seconds: f64) -> f64 {
        (seconds * self.fps + 1e-3).floor()
    }

    /// How many frames a timecode counts to in each second.
    fn base(self) -> f64 {
        self.fps.round().max(1.0)
    }

    fn timecode(self, seconds: f64) -> String {
        let sign = if seconds < 0.0 { "-" } else { "" };
        let frames = self.frame_at(seconds.abs()) as u64;
        let base = self.base() as u64;
        let whole = frames / base;
        let [hours, minutes, seconds] = [whole / 3600, whole / 60 % 60, whole % 60];
        format!("{sign}{hours}:{minutes:02}:{seconds:02}:{:02}", frames % base)
    }

    /// Any style can be typed in any other. A bare number is in seconds where those are shown, and else in frames.
    pub fn parse(self, text: &str, parse_number: fn(&str) -> Option<f64>) -> Option<f64> {
        let text = text.trim().to_lowercase();
        if text.contains([':', ';']) {
            return self.parse_timecode(&text);
        }
        let number = parse_number(&text)?;
        let unit = text.trim_start_matches(|letter: char| !letter.is_alphabetic());
        Some(match unit.chars().next() {
            Some('f') => number / self.fps,
            Some('m') if unit == "ms" => number / 1000.0,
            None if self.style != TimeStyle::Seconds => number / self.fps,
            _ => number,
        })
    }

    /// Parts may be left out from the left, so `2:15` is two seconds and 15 frames.
    fn parse_timecode(self, text: &str) -> Option<f64> {
        let digits = text.trim_start_matches(['-', '−']);
        let mut worths = [1.0, self.base(), 60.0 * self.base(), 3600.0 * self.base()].into_iter();
        let mut frames = 0.0;
        for part in digits.rsplit([':', ';']) {
            frames += f64::from(part.trim().parse::<u32>().ok()?) * worths.next()?;
        }
        let sign = if digits.len() < text.len() { -1.0 } else { 1.0 };
        Some(sign * frames / self.fps)
    }

    /// Labels are at least `least` seconds apart. Where frames are shown, every mark is on one.
    pub fn ruler_steps(self, least: f64) -> RulerSteps {
        let least_frames = (least * self.fps).max(1.0);
        let frames = match self.style {
            TimeStyle::Seconds => {
                let seconds = round_step(least);
                return RulerSteps { seconds, parts: 5 };
            }
            TimeStyle::Frames => round_step(least_frames),
            TimeStyle::Timecode => self.timecode_step(least_frames),
        };
        let parts = (1..=5).rfind(|parts| frames as i64 % parts == 0);
        RulerSteps {
            seconds: frames / self.fps,
            parts: parts.unwrap_or(1),
        }
    }

    /// In frames: a share of a second, or a round time on a clock.
    fn timecode_step(self, least: f64) -> f64 {
        let base = self.base();
        let shares = (1..base as u32).map(f64::from).filter(|frames| base % frames == 0.0);
        let mut steps = shares.chain(CLOCK_STEPS.map(|seconds| seconds * base));
        let hour = 3600.0 * base;
        steps
            .find(|step| *step >= least)
            .unwrap_or(round_step(least / hour) * hour)
    }
}

/// To the nearest of `parts` parts of 1. Adding zero turns -0 into 0.
pub(super) fn rounded(number: f64, parts: f64) -> f64 {
    (number * parts).round() / parts + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_timecode_reads_back_as_the_frame_that_it_shows() {
        for fps in [24.0, 29.97, 60.0, 0.5] {
            let style = TimeStyle::Timecode;
            let format = TimeFormat { style, fps };
            for frame in [-31.0, 0.0, 29.0, 30.0, 1799.0, 216_001.0] {
                let read = format.parse(&format.text(frame / fps), |_| None).unwrap();
                assert_eq!((read * fps).round(), frame, "{fps}");
            }
            assert_eq!(format.parse("1:2:3:4:5", |_| None), None);
        }
    }
}
