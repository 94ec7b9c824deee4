//! Finds the best settings at which a file is no larger than a limit, by writing it.

use super::formats::{Holds, Loss, Playing};
use super::output::Target;
use super::plan::ExportPlan;
use super::planning::plan_export;
use super::{ExportFailure, ExportSettings, FileSize, FootageInfo, Quality};
use crate::files::AtomicFile;
use crate::runtime::{Problem, ProblemKind, counted};

const QUALITY_STEP: usize = 5;
/// Below this the picture suffers more than the motion does from a lower rate.
const FAIR_QUALITY: u8 = 30;
const FAIR_RATES: [f64; 10] = [50.0, 40.0, 30.0, 25.0, 20.0, 15.0, 12.0, 10.0, 8.0, 6.0];
const POOR_QUALITIES: [u8; 3] = [20, 10, 1];
const POOR_RATES: [f64; 5] = [5.0, 4.0, 3.0, 2.0, 1.0];

/// An export that is written, but not yet in place.
pub(super) struct Attempt {
    pub file: AtomicFile,
    pub size: FileSize,
    pub warnings: Vec<Problem>,
}

impl Attempt {
    /// Takes the file that a target has held back.
    pub fn of(mut target: Target<'_>) -> Result<Self, ExportFailure> {
        let Some(mut file) = target.held.take() else {
            return Err(Problem::error(ProblemKind::Unfinished, "this format wrote no file to measure").into());
        };
        let found = file.written().and_then(|file| file.metadata());
        Ok(Self {
            size: FileSize(found.map_err(|error| target.explain(error.into()))?.len()),
            file,
            warnings: target.warnings,
        })
    }
}

/// Gives the best attempt that fits. If anything was lowered, its last warning says what.
pub(super) fn fit(
    settings: &ExportSettings,
    footage: &FootageInfo,
    most: FileSize,
    attempt: impl Fn(ExportPlan) -> Result<Attempt, ExportFailure>,
) -> Result<Attempt, ExportFailure> {
    let asked = plan_export(settings, footage)?;
    let first = attempt(asked.clone())?;
    if first.size <= most {
        return Ok(first);
    }
    let first_size = first.size;
    drop(first);
    let plans = smaller_plans(settings, footage, &asked);
    let Some(last) = plans.last() else {
        return Err(too_large(first_size, most, "").into());
    };
    let mut best = attempt(last.clone())?;
    if best.size > most {
        let at = format!(" even at {}", lowered(&asked, last));
        return Err(too_large(best.size, most, &at).into());
    }
    // Files mostly shrink down the list, and only one that was seen to fit is kept.
    let mut untried = 0..plans.len() - 1;
    while !untried.is_empty() {
        let middle = untried.start.midpoint(untried.end);
        let tried = attempt(plans[middle].clone())?;
        if tried.size <= most {
            best = tried;
            untried.end = middle;
        } else {
            untried.start = middle + 1;
        }
    }
    let chosen = lowered(&asked, &plans[untried.end]);
    let message = format!("to fit {most}, it is written at {chosen}, and has {}", best.size);
    best.warnings.push(Problem::warning(ProblemKind::Approximated, message));
    Ok(best)
}

/// From the best down: lower qualities, then lower rates, and then poor ones of both.
fn smaller_plans(settings: &ExportSettings, footage: &FootageInfo, asked: &ExportPlan) -> Vec<ExportPlan> {
    let format = settings.format.info();
    let mut quality = match format.loss {
        Loss::Never => Quality::LEAST,
        Loss::OnRequest => asked.quality.unwrap_or(Quality::BEST),
        Loss::Always => asked.quality.unwrap_or(Quality::USUAL),
    };
    let has_rate = asked.frames.count > 1 && format.holds != Holds::SoundAlone && format.playing != Playing::Live;
    let mut fps = if has_rate { asked.frames.fps } else { 0.0 };
    let fair_qualities: Vec<u8> = (FAIR_QUALITY..=Quality::USUAL.get())
        .rev()
        .step_by(QUALITY_STEP)
        .collect();
    let mut lowered = settings.clone();
    let mut all = Vec::new();
    for (qualities, rates) in [(&fair_qualities[..], &FAIR_RATES[..]), (&POOR_QUALITIES, &POOR_RATES)] {
        for lower in qualities.iter().copied().map(Quality::new) {
            if lower < quality {
                quality = lower;
                lowered.quality = Some(lower);
                all.push(lowered.clone());
            }
        }
        for &lower in rates {
            // A short export has no frame at a low rate.
            let slower = ExportSettings {
                fps: Some(lower),
                ..lowered.clone()
            };
            if lower < fps && plan_export(&slower, footage).is_ok() {
                fps = lower;
                lowered = slower;
                all.push(lowered.clone());
            }
        }
    }
    all.iter()
        .filter_map(|settings| plan_export(settings, footage).ok())
        .collect()
}

/// The quality, if there is one, and the rate of a plan.
fn lowered(asked: &ExportPlan, plan: &ExportPlan) -> String {
    let mut parts = Vec::from_iter(plan.quality.map(|quality| format!("quality {}", quality.get())));
    if plan.frames.fps < asked.frames.fps {
        parts.push(format!("{} a second", counted(plan.frames.fps as usize, "frame")));
    }
    parts.join(" and ")
}

fn too_large(size: FileSize, most: FileSize, at: &str) -> Problem {
    let message = format!("the file has {size}{at}, which is over {most}; make it smaller or shorter, or allow more");
    Problem::error(ProblemKind::OverLimit, message)
}
