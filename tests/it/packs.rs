//! Packs, from the command line and from memory.

use std::fs;

use kinetype::{Animator, Project};
use serde_json::{Value, json};

use crate::program::{Folder, in_repository};

const KEPT_PACK: &[u8] = include_bytes!("../formats/v2/small.ktp");

/// A project in `game/`, with a font outside that folder and an image that it names by its whole path.
fn game() -> Folder {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("game/text")).unwrap();
    for (from, to) in [
        ("projects/fonts/SampleHebrew.ttf", "Hebrew.ttf"),
        ("projects/images/key.png", "key.png"),
        ("tests/formats/v2/tick.wav", "game/tick.wav"),
        ("tests/formats/v2/tick.wav", "bell.wav"),
        ("tests/formats/v1/own.blueprint.json", "game/own.blueprint.json"),
    ] {
        fs::copy(in_repository(from), folder.path(to)).unwrap();
    }
    let project = json!({
        "$schema": folder.path("schema.json"),
        "canvas": { "width": 320, "height": 120 },
        "style": { "size": 30, "font": "../Hebrew.ttf" },
        "fonts": ["../Hebrew.ttf"],
        "images": { "key": folder.path("key.png") },
        "sounds": { "tick": ".\\tick.wav" },
        "blueprints": { "own": "own.blueprint.json" },
        "scenes": [
            { "name": "line", "text": "שלום <img src=key/><sound src=../bell.wav/>", "effects": ["own"] },
            { "name": "film", "items": [{ "captions": "text/film.srt" }] },
        ],
    });
    folder.write("game/game.json", project.to_string());
    folder.write("game/text/film.srt", "1\n00:00:00,000 --> 00:00:02,000\nHello\n");
    folder.write("game/text/lines.csv", "key,en,Sprache\ngate,Halt!,Stehen bleiben!\n");
    let table = ["--table", "game/text/lines.csv", "--languages", "en,Sprache=de"];
    folder.ok(&[&["pack", "game/game.json", "-o", "game.ktp"], &table[..]].concat());
    folder
}

fn index_of(pack: &[u8]) -> Value {
    let length = u32::from_le_bytes(pack[12..16].try_into().unwrap()) as usize;
    serde_json::from_slice(&pack[20..20 + length]).unwrap()
}

/// A pack that holds only a project.
fn pack_of(project: &Value) -> Vec<u8> {
    let text = project.to_string();
    let crc32 = crc32fast::hash(text.as_bytes());
    let file = json!({ "name": "p", "kind": "project", "offset": 0, "length": text.len(), "crc32": crc32 });
    let index = json!({ "files": [file] }).to_string();
    let numbers = [1, index.len() as u32, crc32fast::hash(index.as_bytes())].map(u32::to_le_bytes);
    [
        &KEPT_PACK[..8],
        numbers.as_flattened(),
        index.as_bytes(),
        text.as_bytes(),
    ]
    .concat()
}

#[test]
fn a_pack_gives_what_its_project_gave_once_the_files_are_gone() {
    let folder = game();
    let pictures = |file: &str| {
        ["line", "film"].map(|scene| {
            folder.ok(&["render", file, "--scene", scene, "--time", "1", "-o", "frame.png"]);
            folder.read("frame.png")
        })
    };
    let expected = pictures("game/game.json");
    fs::remove_dir_all(folder.path("game")).unwrap();
    for file in ["Hebrew.ttf", "key.png", "bell.wav"] {
        fs::remove_file(folder.path(file)).unwrap();
    }
    assert!(pictures("game.ktp") == expected);
    folder.ok(&["check", "game.ktp", "--strings", "lines.csv", "--strict"]);
    folder.ok(&["batch", "game.ktp", "--strings", "lines.csv", "-o", "baked"]);
    assert_eq!(folder.list("baked/de"), ["gate.ktb"]);
    folder.ok(&["pack", "game.ktp", "-o", "again.ktp"]);
    assert!(folder.read("again.ktp") == folder.read("game.ktp"));

    let project = Project::from_pack(folder.read("game.ktp"))
        .unwrap()
        .without_system_fonts();
    assert_eq!(Animator::new(&project, None).unwrap().warnings(), []);
    let tick = fs::read(in_repository("tests/formats/v2/tick.wav")).unwrap();
    assert_eq!(project.file("tick").unwrap(), tick);
    assert_eq!(project.file("outside/bell.wav").unwrap(), tick);
    assert_eq!(Vec::from_iter(project.table_names()), ["text/lines.csv"]);
    let table = project.table("lines.csv").unwrap();
    assert_eq!(table.line("gate", Some("de_AT"), None), Some("Stehen bleiben!"));
}

#[test]
fn a_pack_is_the_same_from_any_folder_and_has_its_fonts_last() {
    let folder = game();
    let pack = folder.read("game.ktp");
    assert!(pack == game().read("game.ktp"));
    assert!(!String::from_utf8_lossy(&pack).contains("../"));
    let index = index_of(&pack);
    let files = index["files"].as_array().unwrap();
    let kinds: Vec<&str> = files.iter().map(|file| file["kind"].as_str().unwrap()).collect();
    assert_eq!(
        kinds,
        [
            "project",
            "blueprint",
            "table",
            "captions",
            "image",
            "sound",
            "sound",
            "font"
        ]
    );
    let font = files.last().unwrap();
    assert!(pack.ends_with(&folder.read("Hebrew.ttf")));
    assert_eq!(font["font"]["families"], json!(["Sample Hebrew"]));
    let ranges: Vec<[u32; 2]> = serde_json::from_value(font["font"]["characters"].clone()).unwrap();
    let covers = |letter: char| {
        ranges
            .iter()
            .any(|[first, last]| (*first..=*last).contains(&letter.into()))
    };
    assert!(covers('ש') && !covers('日'));
}

#[test]
#[ignore = "needs the Noto and DejaVu fonts"]
fn installed_fonts_go_in_so_that_a_pack_needs_none() {
    let folder = Folder::new();
    let project = json!({
        "style": { "font": "serif" },
        "scenes": [{
            "text": "A <b>b</> <font=\"DejaVu Sans Bold\"><i>c</></> {n, plural, one {שלום} other {d}}",
            "arguments": { "n": "2" },
            "translations": { "ja": "直す" },
        }],
    });
    folder.write("a.json", project.to_string());
    folder.write("lines.csv", "key,th\na,สวัสดี\n");
    let said = folder.text(&["pack", "a.json", "--table", "lines.csv", "-o", "a.ktp"]);
    assert!(
        said.contains("DejaVuSans-BoldOblique.ttf") && said.contains("licence"),
        "{said}"
    );
    let bakes = |project: Project| {
        let mut animator = Animator::new(&project, None).unwrap();
        let changes: [fn(&mut Animator); 4] = [
            |_| {},
            |animator| animator.set_argument("n", 1),
            |animator| animator.set_locale(Some("ja")),
            |animator| {
                animator.set_locale(Some("th"));
                animator.set_text("สวัสดี");
            },
        ];
        changes.map(|change| {
            change(&mut animator);
            animator.start(true).unwrap();
            animator.player().baked().to_ktb()
        })
    };
    let load = |name: &str| Project::load(folder.path(name)).unwrap();
    let expected = bakes(load("a.json"));
    assert!(bakes(load("a.ktp").without_system_fonts()) == expected);
    let without = bakes(load("a.json").without_system_fonts());
    assert!(without.iter().zip(&expected).all(|(one, other)| one != other));
}

#[test]
fn a_pack_of_this_version_still_opens_whole() {
    let project = Project::from_pack(KEPT_PACK).unwrap().without_system_fonts();
    let mut animator = Animator::new(&project, Some("hello")).unwrap();
    assert_eq!(animator.warnings(), []);
    assert_eq!(animator.player().baked().glyph_count(), 6);
    assert!(project.file("tick").unwrap().starts_with(b"RIFF"));
    let table = project.table("lines.csv").unwrap();
    animator.set_locale(Some("de"));
    animator.set_text(table.line("coins", Some("de"), None).unwrap());
    animator.set_argument("n", 1200);
    animator.start(true).unwrap();
    assert_eq!(animator.player().display_text(), "1.200 Münzen");
}

#[test]
fn a_damaged_short_or_newer_pack_is_refused() {
    let message = |bytes: Vec<u8>| Project::from_pack(bytes).unwrap_err().to_string();
    for at in (0..40).chain((40..KEPT_PACK.len()).step_by(97)) {
        assert!(message(KEPT_PACK[..at].to_vec()).contains("cut short"), "{at}");
        let mut changed = KEPT_PACK.to_vec();
        changed[at] ^= 0x10;
        assert!(message(changed).contains("pack"), "{at}");
    }
    let mut newer = KEPT_PACK.to_vec();
    newer[8] = 2;
    let folder = Folder::new();
    folder.write("newer.ktp", newer).write("text.ktp", "{}");
    folder.says(&["info", "newer.ktp"], 1, &["newer.ktp", "update Kinetype"]);
    folder.says(&["info", "text.ktp"], 1, &["not a Kinetype pack"]);
    folder.says(&["pack", "newer.ktp", "-o", "a.zip"], 2, &[".ktp"]);
}

#[test]
fn no_path_in_a_pack_leads_to_the_disk() {
    let image = in_repository("projects/images/key.png");
    let font = in_repository("projects/fonts/SampleHebrew.ttf");
    let project = json!({
        "fonts": [font],
        "images": { "key": image },
        "scenes": [{ "text": "<img src=key/>", "items": [{ "video": image }] }],
    });
    let project = Project::from_pack(pack_of(&project)).unwrap();
    assert!(project.file(&image).is_err());
    let animator = Animator::new(&project, None).unwrap();
    let said: Vec<&str> = animator.warnings().iter().map(|warning| warning.message()).collect();
    assert_eq!(
        said.iter()
            .filter(|said| said.contains("the pack has no such file"))
            .count(),
        2
    );
    assert!(said.iter().any(|said| said.contains("video is not read")), "{said:?}");
}

#[test]
fn a_check_reads_plurals_and_the_dialect_of_a_table() {
    let folder = Folder::new();
    let table = "key,en,ru\n\
        a,\"[b]{n, plural, one {coin} other {coins}}[/b]\",\"[b]{n, plural, one {а} few {б} many {в} other {г}}[/b]\"\n";
    folder
        .write("lines.csv", table)
        .write("short.csv", table.replace("few {б}", ""));
    folder.write("own.json", r#"{ "scenes": [{ "text": "" }] }"#);
    folder.write("godot.json", r#"{ "dialect": "bbcode", "scenes": [{ "text": "" }] }"#);
    folder.ok(&["check", "godot.json", "--strings", "lines.csv", "--strict"]);
    folder.says(
        &["check", "own.json", "--strings", "lines.csv", "--strict"],
        1,
        &["\"dialect\": \"bbcode\""],
    );
    folder.says(
        &["check", "godot.json", "--strings", "short.csv", "--strict"],
        1,
        &["lacks the branch \"few\""],
    );
}

#[test]
fn a_cue_may_hold_a_plural_and_the_tags_of_a_dialect() {
    let folder = Folder::new();
    let frame = |dialect: &str, cue: &str| {
        let project =
            json!({ "dialect": dialect, "canvas": { "width": 400, "height": 90 }, "scenes": [{ "text": "" }] });
        folder.write("a.json", project.to_string());
        folder.write("a.srt", format!("1\n00:00:00,000 --> 00:00:02,000\n{cue}\n"));
        folder.ok(&[
            "captions",
            "a.json",
            "--subtitles",
            "a.srt",
            "--arg",
            "n=2",
            "--time",
            "1",
            "-o",
            "a.png",
        ]);
        folder.read("a.png")
    };
    let expected = frame("kinetype", "<font color=red>2</font> keys {n}");
    assert!(frame("bbcode", "[color=red]2[/color] {n, plural, one {key} other {keys}} {n}") == expected);
    assert!(frame("textmeshpro", "{n, plural, other {<color=red>#</color> keys}} {n}") == expected);
    assert!(frame("kinetype", "<font color=red>2</font> keys 2") != expected);
}
