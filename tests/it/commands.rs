//! The command line, as a user calls it.

use serde_json::{Value, json};

use crate::program::{Folder, in_repository};

const SAMPLES: [&str; 9] = [
    "title",
    "news",
    "victory",
    "dialogue",
    "damage",
    "lower_third",
    "captions",
    "scripts",
    "graph_tour",
];

fn sample(name: &str) -> String {
    in_repository(&format!("projects/{name}.kinetype.json"))
}

#[test]
fn every_sample_passes_a_strict_check_and_bakes_to_files_that_play_alike() {
    let folder = Folder::new();
    let entries = std::fs::read_dir(in_repository("projects")).unwrap();
    let files = entries.filter(|entry| entry.as_ref().unwrap().path().is_file());
    assert_eq!(files.count(), SAMPLES.len());
    for project in SAMPLES.map(sample) {
        folder.ok(&["check", "--strict", &project]);
        for baked in ["a.ktb", "a.json"] {
            folder.ok(&["bake", &project, "-o", baked]);
            let calls: [&[&str]; 3] = [
                &["sample", "--time", "0.3,2"],
                &["info", "--json"],
                &["render", "-o", "-", "--time", "0.6", "--scale", "0.25"],
            ];
            for call in calls {
                let from_baked = folder.ok(&[call, &[baked]].concat());
                let from_project = folder.ok(&[call, &[&project]].concat());
                assert!(from_baked == from_project, "{project} {call:?}");
            }
        }
    }
    folder.ok(&[
        "check",
        "--strict",
        &sample("dialogue"),
        "--strings",
        &in_repository("projects/content/lines.csv"),
    ]);
}

#[test]
fn the_kept_files_of_format_version_1_play_as_they_did() {
    let folder = Folder::new();
    let kept = |name: &str| in_repository(&format!("tests/formats/v1/{name}"));
    let expected = std::fs::read_to_string(kept("states.jsonl")).unwrap();
    for file in ["all.kinetype.json", "all.ktb", "all.baked.json"].map(kept) {
        let found = folder.text(&["sample", &file, "--time", "0.35,1.5,4"]);
        assert!(found.lines().eq(expected.lines()), "{file}");
    }
    folder.ok(&["check", "--strict", &kept("all.kinetype.json")]);
}

#[test]
fn new_writes_a_project_and_never_overwrites() {
    let folder = Folder::new();
    folder.ok(&["new", "a.kinetype.json"]);
    folder.ok(&["check", "--strict", "a.kinetype.json"]);
    folder.says(
        &["bake", "a.kinetype.json", "-o", "./a.kinetype.json"],
        1,
        &["its own inputs"],
    );
    folder
        .write("a.kinetype.json", "mine")
        .says(&["new", "a.kinetype.json"], 1, &["never overwrites"]);
    assert_eq!(folder.read("a.kinetype.json"), b"mine");
}

#[test]
fn new_writes_each_listed_template_with_its_files() {
    let folder = Folder::new();
    let listed = folder.text(&["templates"]);
    assert!(listed.lines().count() >= 20);
    for name in listed.lines().map(|line| line.split(' ').next().unwrap()) {
        let file = format!("{name}.kinetype.json");
        let said = folder.text(&["new", &file, "--template", name]);
        assert!(said.contains("sets its words"), "{said}");
        folder.ok(&["check", "--strict", &file]);
    }
    assert!(folder.list("fonts").contains(&"OFL-display-fonts.txt".to_owned()));
}

#[test]
fn new_writes_nothing_for_a_template_that_it_cannot_write_whole() {
    let folder = Folder::new();
    folder.says(&["new", "a.json", "--template", "quot"], 1, &["did you mean \"quote\""]);
    folder.says(&["new", "missing/a.json", "--template", "quote"], 1, &["missing"]);
    assert!(folder.list("").is_empty());

    std::fs::create_dir(folder.path("images")).unwrap();
    folder.write("images/logo-light.svg", "mine");
    folder.says(
        &["new", "a.json", "--template", "Name Card"],
        1,
        &["logo-light.svg", "move it"],
    );
    assert_eq!(folder.read("images/logo-light.svg"), b"mine");
    assert_eq!(folder.list(""), ["images"]);
}

#[test]
fn sample_prints_the_promised_fields() {
    let folder = Folder::new();
    let state = json!({
        "text": "H", "opacity": 0, "letter_spacing": 0, "rotation": 0, "translation": [0, -128], "scale": [1, 1],
        "shear": [0, 0], "pivot": [0.5, 0.5], "shadow_offset": [0, 0], "color": [0, 0, 0, 0],
        "shadow_color": [0, 0, 0, 0],
    });
    let sampled = folder.json(&[
        "sample",
        "--text",
        "{a}",
        "--arg",
        "a=H",
        "--effect",
        "slide_in",
        "--set",
        "from=0,-2",
        "--time",
        "0",
    ]);
    assert_eq!(sampled, json!({ "time": 0, "glyphs": [state] }));
}

#[test]
fn info_prints_the_promised_fields() {
    let folder = Folder::new();
    let info = folder.json(&["info", "--json", "--text", "a<event name=boom/>\nb", "--hold", "2"]);
    let glyph = |index: usize| json!({ "time": 0.0, "type": "glyph", "index": index });
    let marker = json!({ "time": 0.0, "type": "marker", "name": "boom" });
    assert_eq!(
        info["events"],
        json!([glyph(0), marker, glyph(1), glyph(2), { "time": 2.0, "type": "complete" }])
    );
    assert_eq!(info["glyph_count"], 3);
    assert_eq!(info["layout"][2]["line"], 1);
    assert_eq!(info["text_fingerprint"].as_str().unwrap().len(), 16);
}

#[test]
fn parse_prints_the_promised_fields() {
    let folder = Folder::new();
    folder.write("t.txt", "<b>Hi</>\r\n<wave=inf>!</>\r\n");
    let parsed = folder.json(&["parse", "--text-file", "t.txt", "--prefix", "1"]);
    let text = json!({ "kind": "text", "range": [0, 2] });
    let bold = json!({ "kind": "style", "tag": "b", "attributes": {}, "range": [0, 2], "children": [text] });
    assert_eq!(parsed["plain"], "Hi\n!");
    assert_eq!(parsed["display"], "<b>H</>");
    assert_eq!(parsed["tree"][0], bold);
    assert_eq!(parsed["warnings"][0]["line"], 2);
    assert_eq!(parsed["glyphs"][3]["punctuation"], true);
}

#[test]
fn a_problem_is_printed_with_the_flag_or_command_that_mends_it() {
    let folder = Folder::new();
    folder
        .write("a.srt", b"00:01,000 --> 00:02,000\nGr\xfc\xdfe\n")
        .write("not.ktb", "words");
    folder.ok(&["bake", "--text", "a", "-o", "a.ktb", "--motion-only"]);
    folder.says(
        &["captions", "--subtitles", "a.srt", "--list"],
        0,
        &["windows-1252", "--encoding"],
    );
    folder.says(&["render", "a.ktb", "-o", "a.png"], 1, &["without --motion-only"]);
    folder.says(&["render", "--text", "a", "-o", "a.xyz"], 2, &["--format"]);
    folder.says(
        &["render", "--text", "a", "-o", "a.json"],
        2,
        &["--format lottie", "`kinetype bake`"],
    );
    folder.says(&["info", "--text", "a", "--effect", "qqq"], 1, &["`kinetype presets`"]);
    folder.says(&["info", "not.ktb"], 1, &["`kinetype bake`"]);
}

#[test]
fn the_renderer_flag_chooses_what_draws() {
    let folder = Folder::new();
    let render = ["render", "--text", "Og", "--size", "320x180", "--time", "0", "-o", "-"];
    let frame = |flags: &[&str]| folder.ok(&[&render, flags].concat());
    let fast = frame(&["--renderer", "fast"]);
    let reference = frame(&["--renderer", "tiny-skia"]);
    assert!(fast == frame(&[]));
    // The two smooth edges a little differently.
    assert!(fast != reference && fast.len() == reference.len());
    folder.says(&[&render[..], &["--renderer", "gpu"]].concat(), 2, &["tiny-skia"]);
}

#[test]
fn a_wrong_call_exits_2_and_bad_input_exits_1() {
    let folder = Folder::new();
    folder
        .write("bad.json", "{\n  \"scenes\": [}")
        .write("odd.json", r#"{"scenes":[{"text":"<wvae>a</>"}]}"#);
    folder.says(&["rendr"], 2, &["render"]);
    folder.says(&["render", "-o", "a.png"], 2, &["--text"]);
    folder.says(&["render", "--text", "a"], 2, &["--output"]);
    folder.says(&["captions", "--subtitles", "a.srt"], 2, &["--output"]);
    folder.says(
        &["captions", "--subtitles", "a.srt", "--list", "-o", "a.png"],
        2,
        &["--list"],
    );
    folder.says(&["render", "--text", "a", "-o", "a.png", "--fps", "0"], 2, &["above 0"]);
    folder.says(
        &["check", "bad.json", "none.json"],
        1,
        &["bad.json: line 2, column 14", "none.json: no such file"],
    );
    folder.says(
        &["check", "odd.json"],
        0,
        &["scenes[0].text, line 1, column 1", "\"wave\""],
    );
    folder.says(&["check", "odd.json", "--strict"], 1, &["did not pass"]);
    folder.says(&["info", "--text", "a", "--effect", "pop_im"], 1, &["\"pop_in\""]);
    folder.says(
        &["info", "--text", "a", "--effect", "wave", "--set", "sped=2"],
        1,
        &["--set", "\"speed\""],
    );
    folder.says(&["info", "odd.json", "--scene", "other"], 1, &["no scene"]);
    folder.says(&["bake", "odd.json", "-o", "missing/a.ktb"], 1, &["create its folder"]);
    folder.ok(&["bake", "odd.json", "-o", "a.ktb", "--motion-only"]);
    folder.says(&["render", "a.ktb", "-o", "a.png"], 1, &["motion only"]);
}

#[test]
fn an_exported_preset_is_a_blueprint_file() {
    let folder = Folder::new();
    assert_eq!(folder.text(&["presets"]).lines().count(), 51);
    folder.write("mine.json", folder.ok(&["presets", "--export", "shake"]));
    folder.write(
        "a.json",
        r#"{"blueprints":{"mine":"mine.json"},"scenes":[{"text":"ab","effects":["mine"]}]}"#,
    );
    let states = |extra: &[&str]| folder.ok(&[&["sample", "a.json", "--time", "0.4"], extra].concat());
    assert!(states(&[]) == states(&["--effect", "shake"]));
    assert!(states(&[]) != states(&["--seed", "1"]));
}

#[test]
fn completions_know_the_flags() {
    let folder = Folder::new();
    assert!(folder.text(&["completions", "bash"]).contains("--subtitles"));
}

#[test]
fn stagger_by_line_follows_the_wrapping() {
    let project =
        json!({ "canvas": { "width": 200 }, "scenes": [{ "text": "one two", "reveal": { "unit": "line" } }] });
    let info = Folder::new()
        .write("a.json", project.to_string())
        .json(&["info", "a.json", "--json"]);
    let times: Vec<f64> = (0..7)
        .map(|glyph| info["events"][glyph]["time"].as_f64().unwrap())
        .collect();
    assert_eq!(times, [0.0, 0.0, 0.0, 0.0, 0.4, 0.4, 0.4]);
}

#[test]
fn a_batch_writes_every_good_row_and_reports_the_bad_ones() {
    let folder = Folder::new();
    folder.write(
        "a.json",
        r#"{"canvas":{"width":300,"height":90},"scenes":[{"text":"x","effects":["pop_in"]}]}"#,
    );
    let lines: [&[u8]; 5] = [
        b"key;en;de",
        b"hi;Hi {n};Gr\xfc\xdf {m}",
        b"../up;<b>Up</>;",
        b"hi;Again;Wieder",
        b"long;A very long line of text;Kurz",
    ];
    folder.write("t.csv", lines.join(&b"\r\n"[..]));
    folder.says(
        &["batch", "a.json", "--strings", "t.csv", "-o", "out"],
        1,
        &["--encoding", "line 2 and line 4", "../up [de]: there is no text"],
    );
    assert_eq!(folder.list("out"), ["de", "en"]);
    assert_eq!(folder.list("out/de"), ["%2E.%2Fup.ktb", "hi.ktb", "long.ktb"]);
    let baked = kinetype::Baked::load(folder.path("out/de/hi.ktb")).unwrap();
    assert_eq!(baked.plain_text(), "Grüß {m}");
    folder.says(
        &["check", "a.json", "--strings", "t.csv"],
        1,
        &[
            "hi [de]: the argument {n} is in the source",
            "long [en]: the text overflows",
        ],
    );

    folder.write("ru.po", b"msgid \"yes\"\nmsgstr \"\xc4\xe0\"\n");
    folder.ok(&[
        "batch",
        "a.json",
        "--strings",
        "ru.po",
        "--encoding",
        "windows-1251",
        "-o",
        "out",
        "--format",
        "png",
    ]);
    assert!(
        folder.read("out/ru/yes.png") == folder.ok(&["render", "a.json", "--text", "Да", "--format", "png", "-o", "-"])
    );
}

#[test]
fn a_cue_shows_from_its_start_to_its_end_and_overlapping_cues_stack() {
    let folder = Folder::new();
    let project = json!({
        "canvas": { "width": 80, "height": 90 },
        "style": { "size": 30, "valign": "bottom" },
        "scenes": [{ "text": "", "hold": 50 }],
    });
    folder.write("a.json", project.to_string());
    folder.write(
        "a.srt",
        "1\n00:00:01,000 --> 00:00:03,000\nH\n\n2\n00:00:02,000 --> 00:00:04,000\n<b>H\n",
    );
    let frames = folder.ok(&["captions", "a.json", "--subtitles", "a.srt", "-o", "-", "--fps", "1"]);
    let lines_of_ink = |frame: &[u8]| {
        let inked: Vec<bool> = frame
            .chunks(80 * 4)
            .map(|row| row.iter().any(|byte| *byte > 0))
            .collect();
        inked.windows(2).filter(|pair| !pair[0] && pair[1]).count()
    };
    assert_eq!(
        frames.chunks(80 * 90 * 4).map(lines_of_ink).collect::<Vec<_>>(),
        [0, 1, 2, 1, 0]
    );
    let listed = folder.text(&["captions", "--subtitles", "a.srt", "--list"]);
    assert_eq!(
        serde_json::from_str::<Value>(listed.lines().last().unwrap()).unwrap(),
        json!({ "start": 2.0, "end": 4.0, "plain": "H", "words": [{ "text": "H", "start": 2.0, "end": 4.0 }] })
    );
}

#[test]
fn inner_timestamps_reveal_a_caption_word_by_word() {
    let folder = Folder::new();
    let words = in_repository("projects/content/words.vtt");
    let ink = |time: &str| {
        let frame = folder.ok(&[
            "captions",
            &sample("captions"),
            "--subtitles",
            &words,
            "-o",
            "-",
            "--time",
            time,
            "--scale",
            "0.25",
        ]);
        frame.chunks(4).filter(|pixel| pixel[3] > 128).count()
    };
    let amounts = ["0.1", "0.54", "0.89", "1.34", "2.6", "3.1"].map(ink);
    assert!(amounts[..5].is_sorted_by(|a, b| a < b), "{amounts:?}");
    assert_eq!([amounts[0], amounts[5]], [0, 0]);
}

/// What Python's `jsonschema` finds wrong with a project file, against the folder's `schema.json`.
fn schema_complaint(folder: &Folder, project: &str) -> Option<String> {
    let script = "import json, sys, jsonschema\n\
        read = lambda path: json.load(open(path, encoding='utf-8'))\n\
        jsonschema.validate(read(sys.argv[1]), read('schema.json'))";
    let mut python = std::process::Command::new("python3");
    let output = python
        .args(["-c", script, project])
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    (!output.status.success()).then(|| String::from_utf8_lossy(&output.stderr).into_owned())
}

#[test]
#[ignore = "needs Python with jsonschema"]
fn samples_and_presets_validate_against_the_schema_and_a_wrong_project_does_not() {
    let folder = Folder::new();
    folder.write("schema.json", folder.ok(&["schema"]));
    let mut presets = serde_json::Map::new();
    for file in std::fs::read_dir(in_repository("assets/presets")).unwrap() {
        let preset = std::fs::read(file.unwrap().path()).unwrap();
        presets.insert(presets.len().to_string(), serde_json::from_slice(&preset).unwrap());
    }
    folder.write(
        "presets.json",
        json!({ "scenes": [], "blueprints": presets }).to_string(),
    );
    let mut good = SAMPLES.map(sample).to_vec();
    good.extend([
        "presets.json".to_owned(),
        in_repository("tests/formats/v1/all.kinetype.json"),
    ]);
    for project in good {
        assert_eq!(schema_complaint(&folder, &project), None, "{project}");
    }

    let graph = json!({ "n": { "type": "stagger", "order": "sideways" } });
    let wrong = [
        (
            json!({ "scenes": [], "blueprints": { "a": { "graph": graph } } }),
            "sideways",
        ),
        (json!({ "scenes": [], "style": { "line_height": 101 } }), "maximum"),
    ];
    for (project, word) in wrong {
        folder.write("wrong.json", project.to_string());
        assert!(
            schema_complaint(&folder, "wrong.json").unwrap().contains(word),
            "{project}"
        );
    }
}

#[test]
fn a_sprite_sheet_has_one_tag_over_all_its_frames() {
    let folder = Folder::new();
    folder.ok(&[
        "render",
        "--text",
        "a",
        "--size",
        "32x18",
        "--duration",
        "0.5",
        "--fps",
        "10",
        "--format",
        "sheet",
        "-o",
        "hit.png",
    ]);
    let list: serde_json::Value = serde_json::from_slice(&folder.read("hit.json")).unwrap();
    let tag = serde_json::json!({ "name": "hit", "from": 0, "to": 4, "direction": "forward" });
    assert_eq!(list["meta"]["frameTags"], serde_json::json!([tag]));
    assert_eq!(list["frames"][4]["filename"], "4");
}
