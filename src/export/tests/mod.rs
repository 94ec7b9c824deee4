//! Each format is read back by another program and compared with our own frame.

mod browser;
mod looks;
mod lottie;
mod lottie_size;
mod motion;
mod pictures;
mod ranges;
mod sizes;
mod typography;
mod web_page;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::AtomicBool;

use serde_json::{Value, json};

use super::{ExportFailure, ExportJob, ExportSettings, Footage, Format, Output};
use crate::render::tests::{TestPicture, assert_alike};
use crate::runtime::{Baked, Problem};
use crate::text::tests::bake;

/// A scene of odd size, half a second long, that turns, shears, tints, spaces and fades its glyphs.
fn project(background: &str) -> Value {
    let ramp = |from: f64, to: f64| json!([{ "t": 0, "v": from, "interp": "out_quad" }, { "t": 0.4, "v": to }]);
    let channels = json!({
        "opacity": ramp(0.3, 1.0), "rotation": ramp(-40.0, 0.0), "translation.y": ramp(-14.0, 0.0), "scale.x": ramp(0.6, 1.0),
        "shear.x": ramp(0.5, 0.0), "shear.y": ramp(-0.2, 0.0), "letter_spacing": ramp(8.0, 0.0), "pivot.y": ramp(1.0, 0.5),
        "color.g": ramp(1.0, 1.0), "color.a": ramp(0.8, 0.0),
    });
    json!({
        "canvas": { "width": 201, "height": 101, "fps": 20, "background": background },
        "style": { "size": 60, "weight": 700, "color": "#f08020" },
        "blueprints": { "own": { "animations": [{ "name": "a", "channels": channels }], "graph": {
            "a": { "type": "layer", "animation": "a" }, "b": { "type": "stagger", "in": { "from": "a" }, "step": 0.05 },
            "c": { "type": "bake", "in": { "from": "b" } } } } },
        "scenes": [{ "text": "H<u>og</u>", "effects": ["own"] }],
    })
}

fn sample(background: &str) -> Baked {
    bake(&project(background)).baked
}

fn settings_for(format: Format) -> ExportSettings {
    ExportSettings {
        format,
        ..ExportSettings::default()
    }
}

fn run(footage: &dyn Footage, settings: &ExportSettings, path: &Path) -> Result<Vec<Problem>, ExportFailure> {
    let output = Output::File(path);
    let cancel = &AtomicBool::new(false);
    ExportJob {
        footage,
        settings,
        output,
        inputs: &[],
        progress: &|_, _| (),
        cancel,
    }
    .run()
}

/// An export in a folder of its own.
struct Exported {
    folder: tempfile::TempDir,
    path: PathBuf,
    warnings: Vec<Problem>,
}

fn export(baked: &Baked, settings: &ExportSettings) -> Exported {
    let folder = tempfile::tempdir().unwrap();
    let path = folder
        .path()
        .join("out")
        .with_extension(settings.format.info().extensions[0]);
    Exported {
        warnings: run(baked, settings, &path).unwrap(),
        folder,
        path,
    }
}

/// Runs a command line in which `@` stands for `path`, and gives its output.
fn outside(line: &str, path: &Path) -> Vec<u8> {
    let mut words = line
        .split_whitespace()
        .map(|word| word.replace('@', path.to_str().unwrap()));
    let output = Command::new(words.next().unwrap()).args(words).output().expect(line);
    assert!(
        output.status.success(),
        "{line}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    output.stdout
}

fn pictures(rgba: &[u8], [width, height]: [usize; 2]) -> Vec<TestPicture> {
    rgba.chunks(width * height * 4)
        .map(|frame| TestPicture::new(width, frame))
        .collect()
}
