//! One web page that holds the `.ktb`, the engine as WebAssembly, and the scripts of `assets/player`.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::json;

use super::{FormatInfo, Playing, Rehearsal};
use crate::export::failure::ExportFailure;
use crate::export::frame_times::FrameTimes;
use crate::export::output::Target;
use crate::export::run::ExportRun;
use crate::runtime::escape;

pub const FORMAT: FormatInfo = FormatInfo {
    rehearsal: Rehearsal::Whole,
    playing: Playing::Live,
    ..FormatInfo::new(
        "Web page",
        "One file with a small player, sharp at any size.",
        &["html", "htm"],
        write,
    )
};

/// `assets/player/build-engine` makes it.
const ENGINE: &[u8] = include_bytes!("../../../assets/player/engine.wasm");
/// Each uses only those before it, and has its imports on lines of their own.
const MODULES: [&str; 6] = [
    include_str!("../../../assets/player/engine.js"),
    include_str!("../../../assets/player/pictures.js"),
    include_str!("../../../assets/player/shading.js"),
    include_str!("../../../assets/player/painter.js"),
    include_str!("../../../assets/player/smear.js"),
    include_str!("../../../assets/player/player.js"),
];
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
        include_str!("../../../assets/player/page.html"),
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
        engine = STANDARD.encode(ENGINE),
        options =
            json!({ "start": plan.frames.start, "length": repeat_length(&plan.frames), "background": plan.background }),
        script = script(),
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

/// The modules as one plain script, since a page opened from disk cannot import.
fn script() -> String {
    let lines = MODULES
        .iter()
        .flat_map(|module| module.lines())
        .filter(|line| !line.starts_with("import "));
    let code: Vec<&str> = lines.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect();
    format!("\"use strict\";\n{{\n{}\n}}", code.join("\n"))
}

fn as_html(text: &str) -> String {
    let mut escaped = String::new();
    escape(text, &mut escaped);
    escaped.replace('"', "&quot;")
}
