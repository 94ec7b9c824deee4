//! Holds the built `engine.wasm` to this engine: both are asked the same questions, and must give the same numbers.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use super::answers::WebScene;
use super::reply::{LETTERS, Reply};
use crate::runtime::format::tests::{as_version_2, varied_scenes};
use crate::runtime::{Baked, PieceKind};

const ENGINE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/player/engine.wasm");
const ASKER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/player/ask-engine.js");
const MOST_GZIPPED_BYTES: usize = 160_000;
const STEPS: u32 = 12;
const SIZE: [u32; 2] = [500, 300];

/// A call of the module, and the reply that this engine gives to it.
struct Question {
    call: Value,
    reply: Vec<f64>,
}

fn questions_about(baked: &Baked) -> Vec<Question> {
    let mut scene = WebScene::open(&baked.to_ktb()).unwrap();
    let mut questions = Vec::new();
    let mut ask = |call: Value, answer: &mut dyn FnMut(&mut WebScene, &mut Reply)| {
        let reply = Reply::default().answer(|reply| answer(&mut scene, reply))[1..].to_vec();
        questions.push(Question { call, reply });
    };
    ask(json!(["kt_web_open"]), &mut |scene, reply| {
        reply.number(false);
        scene.describe(reply);
    });
    for step in 0..=STEPS {
        let time = baked.duration().max(1.0) * f64::from(step) / (f64::from(STEPS) - 0.3);
        ask(json!(["kt_web_sample", time]), &mut |scene, reply| {
            scene.sample(time, reply)
        });
        ask(json!(["kt_web_draw", time, SIZE[0], SIZE[1]]), &mut |scene, reply| {
            scene.draw(time, SIZE, reply)
        });
    }
    for (figure, pieces) in (0..).zip(&baked.artwork.as_ref().unwrap().figures) {
        for (piece, content) in (0..).zip(pieces) {
            let kind = if matches!(content.kind, PieceKind::Letter(_)) {
                LETTERS
            } else {
                LETTERS + 1
            };
            ask(
                json!(["kt_web_geometry", kind, figure, piece, 0, 0]),
                &mut |scene, reply| scene.geometry(kind, figure, piece, [0.0; 2].into(), reply),
            );
        }
    }
    for index in 0..baked.artwork.as_ref().unwrap().fills.len() as u32 {
        ask(json!(["kt_web_fill", index]), &mut |scene, reply| {
            scene.fill(index, reply)
        });
    }
    questions
}

/// The module's replies to each list of calls, made on the file beside it.
fn replies_of_module(folder: &Path, sessions: &[Value]) -> Vec<Vec<Vec<f64>>> {
    let path = folder.join("calls.json");
    std::fs::write(&path, json!(sessions).to_string()).unwrap();
    let output = Command::new("node")
        .arg(ASKER)
        .arg(ENGINE)
        .arg(path)
        .output()
        .expect("node");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Sines and cosines come from another library in the module, and may differ in their last bits.
fn are_alike(found: &[f64], expected: &[f64]) -> bool {
    let is_near = |(found, expected): (&f64, &f64)| (found - expected).abs() <= 1e-3;
    found.len() == expected.len() && found.iter().zip(expected).all(is_near)
}

#[test]
#[ignore = "needs Node.js"]
fn the_built_module_plays_as_this_engine_does() {
    let folder = tempfile::tempdir().unwrap();
    let mut sessions = Vec::new();
    let mut expected = Vec::new();
    for (name, baked) in varied_scenes() {
        for bytes in [baked.to_ktb(), as_version_2(&baked)] {
            let file = folder.path().join(format!("{}.ktb", sessions.len()));
            std::fs::write(&file, bytes).unwrap();
            let questions = questions_about(&baked);
            sessions.push(
                json!({ "file": file, "calls": questions.iter().map(|question| &question.call).collect::<Vec<_>>() }),
            );
            expected.push((name.clone(), questions));
        }
    }
    let found = replies_of_module(folder.path(), &sessions);
    assert_eq!(found.len(), expected.len());
    for (replies, (name, questions)) in found.iter().zip(&expected) {
        assert_eq!(replies.len(), questions.len());
        for (reply, question) in replies.iter().zip(questions) {
            assert!(
                are_alike(reply, &question.reply),
                "{name} differs at {}; run assets/player/build-engine",
                question.call
            );
        }
    }
}

#[test]
#[ignore = "needs gzip"]
fn the_built_module_is_small() {
    let gzipped = Command::new("gzip").args(["-9", "-c", ENGINE]).output().unwrap().stdout;
    assert!(
        (1..=MOST_GZIPPED_BYTES).contains(&gzipped.len()),
        "{} bytes",
        gzipped.len()
    );
}
