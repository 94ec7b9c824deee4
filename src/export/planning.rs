//! From settings and footage to a plan.

use super::formats::{FormatInfo, Holds, Loss, Playing};
use super::frame_times::FrameTimes;
use super::plan::ExportPlan;
use super::{ExportSettings, FootageInfo};
use crate::runtime::draw::View;
use crate::runtime::{Color, Problem, ProblemKind, TIME_EPSILON, limits};

/// The longest cycle that a loop covers for the sake of several periods, in seconds.
const LONGEST_CYCLE: f64 = 10.0;
/// How many multiples of the longest period are tried as a cycle.
const MOST_MULTIPLES: u32 = 10_000;
/// Periods come from rounded speeds and key times, so this share of a turn out is taken as in step.
const IN_STEP: f64 = 1e-3;
/// How long an animation with nothing else to end it shows its last frame.
const REST: f64 = 1.0;
/// A file rounds its length, so this share of a frame past its last is none.
const CUT_ROUNDING: f64 = 0.1;
/// Cross-fades go on after a scene has settled, so a loop starts a whole number of cycles over this long after that.
const FADES_OVER: f64 = 60.0;

/// What an export would write. This is quick, so a dialog can show it as the user types.
pub(crate) fn plan_export(settings: &ExportSettings, footage: &FootageInfo) -> Result<ExportPlan, Problem> {
    let format = settings.format.info();
    let mut planner = Planner {
        settings,
        footage,
        format,
        fps: settings.fps.unwrap_or(footage.fps),
        warnings: Vec::new(),
    };
    let size = planner.size()?;
    planner.check_times()?;
    let frames = planner.frames()?;
    planner.check_media(frames)?;
    planner.check_compression()?;
    let until_the_end = (footage.duration - frames.start).max(0.0);
    let holds_sound = matches!(format.holds, Holds::PicturesAndSound | Holds::SoundAlone);
    Ok(ExportPlan {
        carries_sound: holds_sound && !frames.looped && !footage.names.sounds.is_empty(),
        sound_length: settings.duration.unwrap_or(until_the_end),
        view: View::fit(footage.size, size),
        background: planner.background(),
        size: planner.padded(size),
        renderer: settings.renderer,
        quality: if format.loss == Loss::Never {
            None
        } else {
            settings.quality
        },
        dithers: settings.dithers,
        has_motion_blur: footage.has_motion_blur,
        frames: format.most_fps.map_or(frames, |fps| frames.at_most(fps)),
        warnings: planner.warnings,
    })
}

struct Planner<'a> {
    settings: &'a ExportSettings,
    footage: &'a FootageInfo,
    format: &'a FormatInfo,
    fps: f64,
    warnings: Vec<Problem>,
}

impl Planner<'_> {
    fn warn(&mut self, kind: ProblemKind, message: impl Into<String>) {
        self.warnings.push(Problem::warning(kind, message));
    }

    /// Says what the format leaves out.
    fn check_media(&mut self, frames: FrameTimes) -> Result<(), Problem> {
        let FormatInfo { holds, label, .. } = *self.format;
        let names = &self.footage.names;
        if frames.looped && self.footage.follows_files {
            let message = "a video or captions cannot be held for a loop; give a start and a duration instead";
            return Err(bad_setting(message.to_owned()));
        }
        self.warnings.extend(match holds {
            Holds::Shapes => names.left_out_of(label),
            Holds::Pictures => names.sound_left_out_of(label),
            Holds::PicturesAndSound | Holds::SoundAlone if frames.looped => names.sound_left_out_of("a loop"),
            Holds::SoundAlone if names.sounds.is_empty() => {
                let message = "the scene has no sound, so the file is silent; add a sound or a video";
                Some(Problem::warning(ProblemKind::NoEffect, message))
            }
            Holds::PicturesAndSound | Holds::SoundAlone => None,
        });
        Ok(())
    }

    fn check_compression(&mut self) -> Result<(), Problem> {
        let label = self.format.label;
        if self.settings.quality.is_some() && self.format.loss == Loss::Never {
            let message = format!("{label} has no quality to set; that is for GIF, APNG, WebP and video");
            self.warn(ProblemKind::NoEffect, message);
        }
        if self.settings.dithers && !self.format.can_dither {
            self.warn(
                ProblemKind::NoEffect,
                format!("{label} is not dithered; that is for GIF"),
            );
        }
        if self.settings.most_size.is_some() && !self.format.is_one_file {
            let message = format!("{label} is several files, so it cannot be kept to a size; leave the size out");
            return Err(bad_setting(message));
        }
        Ok(())
    }

    fn size(&self) -> Result<[u32; 2], Problem> {
        let scale = self.settings.scale.unwrap_or(1.0);
        if !(scale > 0.0 && scale.is_finite()) {
            return Err(bad_setting(format!("the scale is {scale}; give a number above 0")));
        }
        let unscaled = self.settings.size.unwrap_or(self.footage.size);
        if unscaled.contains(&0) {
            return Err(bad_setting("the size has a side of 0; give at least 1x1".to_owned()));
        }
        let [width, height] = unscaled.map(|side| (f64::from(side) * scale).round().max(1.0) as u32);
        limits::SIDE.check(width.max(height).into())?;
        Ok([width, height])
    }

    fn padded(&mut self, size: [u32; 2]) -> [u32; 2] {
        let even = size.map(|side| side.next_multiple_of(2));
        if !self.format.needs_even_sides || even == size {
            return size;
        }
        let [width, height] = even;
        let message = format!(
            "{} needs even sides, so the frame grows to {width}x{height}",
            self.format.label
        );
        self.warn(ProblemKind::Approximated, message);
        even
    }

    fn background(&mut self) -> Color {
        let background = self.settings.background.unwrap_or(self.footage.background);
        if self.format.has_alpha || background.alpha >= 1.0 {
            return background;
        }
        let message = format!(
            "{} has no alpha, so the transparent background becomes black; give a background, or use .mov or .webm",
            self.format.label
        );
        self.warn(ProblemKind::Approximated, message);
        background.over(Color::BLACK)
    }

    fn check_times(&self) -> Result<(), Problem> {
        let ExportSettings {
            time, start, duration, ..
        } = *self.settings;
        if !(0.001..=10_000.0).contains(&self.fps) {
            return Err(bad_setting(format!(
                "the frame rate is {}; give a number from 0.001 to 10000",
                self.fps
            )));
        }
        for (name, value) in [("time", time), ("start", start), ("duration", duration)] {
            if let Some(value) = value.filter(|value| !value.is_finite()) {
                return Err(bad_setting(format!("the {name} is {value}; give a number of seconds")));
            }
        }
        if let Some(duration) = duration.filter(|duration| (duration * self.fps).round() < 1.0) {
            return Err(bad_setting(format!(
                "a duration of {duration} s holds no frame; give at least {:.4}",
                1.0 / self.fps
            )));
        }
        Ok(())
    }

    fn frames(&mut self) -> Result<FrameTimes, Problem> {
        let settings = self.settings;
        if settings.time.is_some() || self.format.playing == Playing::Still {
            return self.one_frame();
        }
        let is_whole = settings.start.is_none() && settings.duration.is_none();
        let only_loops = self.is_open_ended() && self.footage.settle <= TIME_EPSILON;
        if settings.looped || (is_whole && only_loops && self.format.playing != Playing::Live) {
            return self.one_cycle();
        }
        let start = settings.start.unwrap_or(0.0);
        match settings.duration {
            Some(duration) => FrameTimes::new(start, (duration * self.fps).round(), self.fps),
            None => self.until_the_end(start),
        }
    }

    fn is_open_ended(&self) -> bool {
        !self.footage.periods.is_empty() && !self.footage.has_outro
    }

    fn one_frame(&mut self) -> Result<FrameTimes, Problem> {
        let settings = self.settings;
        if settings.duration.is_some() || settings.looped {
            let mend = if settings.time.is_some() {
                "leave the time out"
            } else {
                "name it like name_%04d.png"
            };
            self.warn(
                ProblemKind::NoEffect,
                format!("this is a single frame; for an animation, {mend}"),
            );
        }
        FrameTimes::new(
            settings.time.or(settings.start).unwrap_or(self.footage.settle),
            1.0,
            self.fps,
        )
    }

    fn one_cycle(&mut self) -> Result<FrameTimes, Problem> {
        let cycle = self.cycle();
        let lead_in = match cycle {
            Some(cycle) if self.footage.settle > TIME_EPSILON => (FADES_OVER / cycle).ceil() * cycle,
            // The shutter of the first frame opens before its time, when the loop must be under way.
            Some(cycle) if self.footage.has_motion_blur => (1.0 / self.fps / cycle).ceil() * cycle,
            _ => 0.0,
        };
        let start = self.footage.settle + lead_in + self.settings.start.unwrap_or(0.0);
        let length = self.settings.duration.or(cycle).unwrap_or(1.0 / self.fps);
        let count = (length * self.fps).round().max(1.0);
        let mut frames = FrameTimes::new(start, count, self.fps)?;
        frames.looped = true;
        let is_exact = self.settings.duration.is_some() || (count - length * self.fps).abs() < TIME_EPSILON;
        Ok(if is_exact {
            frames
        } else {
            frames.sampled_at(count / length)
        })
    }

    /// The least common multiple of the periods; or the longest, if that would be too long.
    fn cycle(&mut self) -> Option<f64> {
        let periods = &self.footage.periods;
        let Some(&longest) = periods.last() else {
            self.warn(
                ProblemKind::NoEffect,
                "nothing moves once the text has settled, so the loop is a still; add a loop effect",
            );
            return None;
        };
        let is_whole = |turns: f64| (turns - turns.round()).abs() < IN_STEP;
        let multiples = (1..=MOST_MULTIPLES).map(|count| f64::from(count) * longest);
        let mut short_enough = multiples.take_while(|&cycle| cycle <= LONGEST_CYCLE.max(longest) + TIME_EPSILON);
        if let Some(cycle) = short_enough.find(|cycle| periods.iter().all(|period| is_whole(cycle / period))) {
            return Some(cycle);
        }
        let message = format!(
            "the loops do not meet within {LONGEST_CYCLE} s, so this covers the longest ({longest:.3} s) and the others \
             jump; give them periods that divide it"
        );
        self.warn(ProblemKind::Approximated, message);
        Some(longest)
    }

    fn until_the_end(&mut self, start: f64) -> Result<FrameTimes, Problem> {
        let footage = self.footage;
        if start > footage.duration + TIME_EPSILON {
            let message = format!(
                "the start is past the end, at {:.3} s; give a duration too",
                footage.duration
            );
            self.warn(ProblemKind::BadValue, message);
        }
        let steps = (footage.duration - start) * self.fps;
        let count = if footage.ends_on_cut {
            (steps - CUT_ROUNDING).ceil()
        } else {
            ((footage.duration - start - TIME_EPSILON) * self.fps).ceil() + 1.0
        };
        let mut frames = FrameTimes::new(start, count, self.fps)?;
        frames.open_ended = self.is_open_ended();
        let repeats = matches!(self.format.playing, Playing::Repeating | Playing::Live);
        if repeats && footage.periods.is_empty() && !footage.has_hold && !footage.has_outro {
            frames.rest = REST;
        }
        Ok(frames)
    }
}

fn bad_setting(message: String) -> Problem {
    Problem::error(ProblemKind::BadValue, message)
}
