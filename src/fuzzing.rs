//! What the targets in `.ci/fuzz/` run: each parser, through a bake and a player, to a drawn frame.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

use crate::api::Painter;
use crate::bake::{BakeOptions, Baker, Speech};
use crate::content::{
    CuePages, Subtitles, TableLines, TableOptions, differences, foreign_markup, parse_delimited, parse_po,
};
use crate::files::{self, PackedFile, SharedBytes};
use crate::markup::Dialect;
use crate::project::{self, Entry, Project, Scene, scene_for_cue, scene_for_row};
use crate::runtime::{Baked, Choice, GlyphState, Player};
use crate::text::Shaper;

const TEMPLATE: &str = r#"{ "canvas": { "width": 240, "height": 80 },
    "styles": { "loud": { "outline": {}, "shadow": { "blur": 2 } } },
    "style": { "size": 24, "overflow": "page" },
    "scenes": [{ "text": "", "effects": ["pop_in", "scatter"], "reveal": { "sentence_pause": 0.2, "unit": "word" },
                 "arguments": { "a": "b" }, "anchors": { "x": { "match": "dragon", "entry": "pulse" } } }] }"#;

thread_local! {
    static BAKER: RefCell<Baker> = RefCell::new(Baker::new(Some(Box::new(Shaper::new()))));
    static PROJECT: Project = project::parse(TEMPLATE, Path::new("")).unwrap().project;
}

fn play(baked: Baked) {
    let mut states = vec![GlyphState::IDENTITY; baked.glyph_count()];
    baked.sample(baked.duration() / 3.0, &mut states);
    let mut painter = Painter::default();
    let _ = painter.draw(&baked, &states, [96, 48]);
    let mut player = Player::new(baked);
    player.play();
    for _ in 0..3 {
        player.tick(0.07, |_| ());
        player.advance(|_| ());
        player.states(&mut states);
        player.display_text();
    }
    let _ = painter.draw_player(&player, [96, 48]);
    player.skip_to_end(|_| ());
    player.dismiss(|_| ());
    for state in states {
        assert!(state.values().iter().all(|value| value.is_finite()));
    }
}

fn bake(project: &Project, scene: &Scene, options: &BakeOptions) {
    if let Ok(output) = BAKER.with_borrow_mut(|baker| baker.bake(project, scene, options)) {
        play(Baked::from_bytes(&output.baked.to_ktb()).expect("whatever is baked can be read back"));
    }
}

/// A scene's text.
pub fn markup(bytes: &[u8]) {
    PROJECT.with(|project| {
        let mut scene = project.scenes[0].clone();
        scene.text = String::from_utf8_lossy(bytes).into_owned();
        scene.arguments.set("n", "2".to_owned());
        for dialect in Dialect::ALL {
            let project = Project {
                dialect: *dialect,
                ..project.clone()
            };
            bake(&project, &scene, &BakeOptions::default());
        }
    });
}

/// A pack as it is, and then with each of its checksums made right, or no change would get past them.
pub fn pack(bytes: &[u8]) {
    let _ = project::parse_pack(SharedBytes::new(bytes.to_vec()));
    let Some(mended) = with_right_checksums(bytes) else {
        return;
    };
    let Ok(loaded) = project::parse_pack(SharedBytes::new(mended)) else {
        return;
    };
    let project = &loaded.project;
    for scene in project.scenes.iter().take(2) {
        bake(project, scene, &BakeOptions::default());
    }
    if let Ok(table) = project.table(Path::new("lines.csv")) {
        TableLines::new(table, None).line("coins", Some("de"), Some(2));
    }
}

fn with_right_checksums(pack: &[u8]) -> Option<Vec<u8>> {
    let length = u32::from_le_bytes(*pack.get(12..)?.first_chunk()?);
    let (index, mut body) = pack.get(20..)?.split_at_checked(length as usize)?;
    let index: serde_json::Value = serde_json::from_slice(index).ok()?;
    let mut packed = Vec::new();
    for entry in index["files"].as_array()? {
        let content = body.split_off(..(entry["length"].as_u64()? as usize).min(body.len()))?;
        let entry = serde_json::from_value(entry.clone()).ok()?;
        packed.push(PackedFile {
            entry,
            bytes: SharedBytes::new(content.to_vec()),
        });
    }
    Some(files::pack_bytes(
        &packed,
        serde_json::from_value(index["font_choices"].clone()).ok()?,
    ))
}

/// A project file.
pub fn project(bytes: &[u8]) {
    let Ok(text) = files::decode_unicode(bytes) else { return };
    // With no absolute path and no `..` left, a fuzzed project reads nothing outside the folder of samples.
    let confined = text.replace("\"/", "\"").replace("..", "").replace("\"\\\\", "\"");
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("projects");
    let Ok(loaded) = project::parse(&confined, &folder) else {
        return;
    };
    let saved = loaded.project.to_text();
    let reloaded = project::parse(&saved, &folder).expect("a saved project loads");
    assert_eq!(reloaded.project.to_text(), saved);
    for scene in loaded.project.scenes.iter().take(2) {
        bake(&loaded.project, scene, &BakeOptions::default());
    }
}

/// A baked file. A `.ktb` is given the right checksum, or no change would get past it.
pub fn baked(bytes: &[u8]) {
    let body = &bytes[..bytes.len().saturating_sub(4)];
    let mended = [body, &crc32fast::hash(body).to_le_bytes()].concat();
    let is_json = bytes.starts_with(b"{");
    if let Ok(baked) = Baked::from_bytes(if is_json { bytes } else { &mended }) {
        play(baked);
    }
}

/// A subtitle file of any format.
pub fn subtitles(bytes: &[u8]) {
    let Ok(decoded) = files::decode_text(bytes, None) else {
        return;
    };
    let Ok(subtitles) = Subtitles::parse(&decoded.text) else {
        return;
    };
    let subtitles = Arc::new(subtitles);
    let pages = CuePages::new(subtitles.clone(), Some(2));
    let regrouped = (0..pages.len().min(3)).map(|page| pages.cue(page));
    let spoken = Entry {
        blueprint: "spoken_pill".to_owned(),
        ..Entry::default()
    };
    PROJECT.with(|project| {
        for cue in subtitles.cues.iter().take(3).cloned().chain(regrouped) {
            let options = BakeOptions {
                fit: Some(cue.end - cue.start),
                speech: Some(Speech::of_cue(project, &cue, &spoken)),
                ..BakeOptions::default()
            };
            bake(
                project,
                &scene_for_cue(project, &project.scenes[0], &cue, None, false),
                &options,
            );
        }
    });
}

/// A PO file, and the same bytes as CSV or TSV.
pub fn table(bytes: &[u8]) {
    let Ok(decoded) = files::decode_text(bytes, None) else {
        return;
    };
    let options = TableOptions {
        project_locale: Some("en".to_owned()),
        ..TableOptions::default()
    };
    for table in [
        parse_po(&decoded.text, "de", &options),
        parse_delimited(&decoded.text, &options),
    ]
    .into_iter()
    .flatten()
    {
        for row in table.rows.iter().take(2) {
            let stem = row.file_stem();
            assert!(!stem.contains(['/', '\\']) && !stem.starts_with('.'));
            foreign_markup(&row.texts[0]);
            PROJECT.with(|project| {
                differences(&row.key, &row.texts[0], project);
                let scene = scene_for_row(project, &project.scenes[0], &table, row, 0);
                bake(project, &scene, &BakeOptions::default());
            });
        }
        if let Some(key) = table.rows.first().map(|row| row.key.clone()) {
            TableLines::new(table, None).line(&key, Some("de"), Some(21));
        }
    }
}
