//! Holds the built `player.wasm` to this engine: both take the same calls, and must give the same numbers.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use super::call::Call;
use super::engine::Engine;
use super::reply::LETTERS;
use crate::runtime::format::tests::{as_version_2, varied_scenes};
use crate::runtime::{Baked, PieceKind};

const PLAYER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/web/player.wasm");
const ASKER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/ask_player.mjs");
const STEPS: u32 = 12;
const SIZE: [f64; 2] = [500.0, 300.0];

/// The calls that have been made on one file, and this engine's reply to each.
#[derive(Default)]
struct Interview {
    engine: Engine,
    calls: Vec<Value>,
    replies: Vec<Vec<f64>>,
}

impl Interview {
    fn ask(&mut self, name: &str, given: &[f64], file: Option<&Path>) {
        let mut numbers = [0.0; 5];
        numbers[..given.len()].copy_from_slice(given);
        self.calls
            .push(json!({ "name": name, "numbers": numbers, "file": file }));
        let call = Call {
            name,
            handle: 0,
            numbers,
            parts: Vec::from_iter(file.map(|path| std::fs::read(path).unwrap())),
        };
        let reply = &self.engine.answer(call)[1..];
        assert_eq!(reply[0], 0.0, "{name} has failed");
        self.replies.push(reply.to_vec());
    }

    fn about(baked: &Baked, file: &Path) -> Self {
        let mut interview = Self::default();
        interview.ask("load", &[], Some(file));
        for name in ["duration", "poster", "texts", "fingerprints", "play"] {
            interview.ask(name, &[], None);
        }
        let step = baked.duration().max(1.0) / (f64::from(STEPS) - 0.3);
        interview.ask("set_hitch_guard", &[0.0], None);
        for index in 0..=STEPS {
            interview.ask("sample", &[step * f64::from(index)], None);
            interview.ask("draw", &SIZE, None);
            interview.ask("tick", &[step], None);
            interview.ask("is_at_rest", &[], None);
            if index % 4 == 3 {
                interview.ask("advance", &[], None);
            }
        }
        let artwork = baked.artwork.as_ref().unwrap();
        for (figure, pieces) in (0..).zip(&artwork.figures) {
            for (piece, content) in (0..).zip(pieces) {
                let kind = LETTERS + u8::from(!matches!(content.kind, PieceKind::Letter(_)));
                interview.ask("geometry", &[kind.into(), f64::from(figure), f64::from(piece)], None);
            }
        }
        for index in 0..artwork.fills.len() {
            interview.ask("fill", &[index as f64], None);
        }
        interview
    }
}

/// The module's replies to each list of calls.
fn replies_of_module(folder: &Path, calls: &[&Vec<Value>]) -> Vec<Vec<Vec<f64>>> {
    let path = folder.join("calls.json");
    std::fs::write(&path, json!(calls).to_string()).unwrap();
    let output = Command::new("node")
        .args([ASKER, PLAYER])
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
    let mut interviews = Vec::new();
    for (name, baked) in varied_scenes() {
        for bytes in [baked.to_ktb(), as_version_2(&baked)] {
            let file = folder.path().join(format!("{}.ktb", interviews.len()));
            std::fs::write(&file, bytes).unwrap();
            interviews.push((name.clone(), Interview::about(&baked, &file)));
        }
    }
    let calls: Vec<_> = interviews.iter().map(|(_, interview)| &interview.calls).collect();
    let found = replies_of_module(folder.path(), &calls);
    assert_eq!(found.len(), interviews.len());
    for (replies, (name, interview)) in found.iter().zip(&interviews) {
        assert_eq!(replies.len(), interview.replies.len());
        for (index, reply) in replies.iter().enumerate() {
            let call = &interview.calls[index];
            assert!(
                are_alike(reply, &interview.replies[index]),
                "{name} differs at {call}; run web/build-engine"
            );
        }
    }
}
