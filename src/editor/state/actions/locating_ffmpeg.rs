//! The setting that names ffmpeg.

use std::path::{Path, PathBuf};

use crate::editor::state::dialog::PendingQuestion;
use crate::editor::state::studio::Studio;
use crate::editor::state::wording::sentence;
use crate::media::ffmpeg::{self, Program};

/// Puts the stored setting in force, as the editor starts.
pub(crate) fn apply_setting(studio: &Studio) {
    if let Some(file) = &studio.settings.ffmpeg {
        ffmpeg::choose(Some(file.clone()));
    }
}

/// Says which ffmpeg is in use, and offers to change that.
pub(super) fn show_setting(studio: &mut Studio) {
    let text = match Program::Ffmpeg.find() {
        Ok(file) if studio.settings.ffmpeg.is_some() => format!("Video uses the one you chose:\n{}", file.display()),
        Ok(file) => format!("Video uses the one that Kinetype found:\n{}", file.display()),
        Err(problem) => sentence(problem.message()),
    };
    studio.dialogs.ask(PendingQuestion::Ffmpeg { text });
}

/// Uses a file from now on, unless it is no ffmpeg.
pub(super) fn choose(studio: &mut Studio, file: &Path) {
    let version = match ffmpeg::version_of(file) {
        Ok(version) => version,
        Err(problem) => {
            studio.dialogs.refuse_file(file, "ffmpeg", &problem);
            return;
        }
    };
    change_setting(studio, Some(file.to_owned()));
    let mut text = format!("Video now uses {}.", file.display());
    if Program::Ffprobe.find_with(file).is_err() {
        text.push_str("\n\nIt can write video. To read video too, put ffprobe in the same folder.");
    }
    studio.dialogs.tell(&format!("ffmpeg {version} is ready"), text);
}

/// Goes back to looking for ffmpeg, and says what that finds.
pub(crate) fn forget_choice(studio: &mut Studio) {
    change_setting(studio, None);
    show_setting(studio);
}

fn change_setting(studio: &mut Studio, file: Option<PathBuf>) {
    ffmpeg::choose(file.clone());
    studio.settings.ffmpeg = file;
    // Footage that could not be read is tried again.
    studio.fonts.forget_files();
}
