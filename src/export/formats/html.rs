//! One web page that holds the `.ktb`, the engine as WebAssembly, and its script. It can be pasted into another.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::json;

use super::{FormatInfo, Holds, Playing, Rehearsal};
use crate::export::failure::ExportFailure;
use crate::export::frame_times::FrameTimes;
use crate::export::output::Target;
use crate::export::run::ExportRun;
use crate::runtime::escape;

pub const FORMAT: FormatInfo = FormatInfo {
    holds: Holds::Shapes,
    rehearsal: Rehearsal::Whole,
    playing: Playing::Live,
    ..FormatInfo::new(
        "Web page",
        "One file with a small player, sharp at any size.",
        &["html", "htm"],
        write,
    )
};

/// `web/build-engine` makes it, and `web/build.js` the script.
pub(in crate::export) static PLAYER: &[u8] = include_bytes!("../../../assets/web/player.wasm");
const PAGE_SCRIPT: &str = include_str!("../../../assets/web/page.js");
const LONGEST_TITLE: usize = 80;

fn write(run: &ExportRun<'_>, target: &mut Target<'_>) -> Result<(), ExportFailure> {
    let scene = run.scene()?;
    scene.check_size_as_text()?;
    let baked = STANDARD.encode(scene.to_ktb());
    let plan = &run.plan;
    let text = scene.plain_text().replace('\u{fffc}', "");
    let title: String = text
        .lines()
        .next()
        .unwrap_or_default()
        .chars()
        .take(LONGEST_TITLE)
        .collect();
    let page = format!(
        include_str!("../../../assets/web/page.html"),
        title = as_html(&title),
        text = as_html(&text),
        width = plan.size[0],
        height = plan.size[1],
        // The canvas paints the background too, so one that is not opaque would be doubled.
        page_color = if plan.background.alpha < 1.0 {
            "none".to_owned()
        } else {
            plan.background.to_hex()
        },
        baked = baked,
        engine = STANDARD.encode(PLAYER),
        options =
            json!({ "start": plan.frames.start, "length": repeat_length(&plan.frames), "background": plan.background }),
        script = PAGE_SCRIPT,
    );
    target.write(|file| Ok(file.write_all(page.as_bytes())?))?;
    (run.progress)(plan.frames.count, plan.frames.count);
    Ok(())
}

/// After how many seconds of the scene the page starts again. None if it plays on for ever, and 0 for a still.
fn repeat_length(frames: &FrameTimes) -> Option<f64> {
    if frames.open_ended {
        None
    } else if frames.count == 1 {
        Some(0.0)
    } else if frames.looped {
        Some((frames.time(1) - frames.start) * frames.count as f64)
    } else {
        Some(frames.length())
    }
}

pub(in crate::export) fn as_html(text: &str) -> String {
    let mut escaped = String::new();
    escape(text, &mut escaped);
    escaped.replace('"', "&quot;")
}
