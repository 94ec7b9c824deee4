//! Huge inputs are refused by a stated limit before they take 2 GiB.

use std::process::Command;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Map, Value, json};

use crate::program::Folder;

/// Runs the program with 2 GiB of memory, and gives its exit code and all that it said.
fn run_capped(folder: &Folder, arguments: &str) -> (Option<i32>, String) {
    let script = format!("ulimit -v 2097152 && exec \"$0\" {arguments}");
    let output = Command::new("sh")
        .args(["-c", &script, env!("CARGO_BIN_EXE_kinetype")])
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    (output.status.code(), said)
}

#[track_caller]
fn assert_refused(folder: &Folder, project: String, limit: &str) {
    folder.write("a.json", project);
    let (code, said) = run_capped(folder, "bake a.json -o a.ktb");
    assert_eq!(code, Some(1), "{said}");
    assert!(said.contains(limit), "{said}");
}

/// An empty picture. With fewer `rows` than its `height`, it is cut short.
fn png(width: u32, height: u32, rows: u32) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, rows);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fastest);
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&vec![0; (width * rows * 4) as usize]).unwrap();
    writer.finish().unwrap();
    file[20..24].copy_from_slice(&height.to_be_bytes());
    let checksum = crc32fast::hash(&file[12..29]);
    file[29..33].copy_from_slice(&checksum.to_be_bytes());
    file
}

/// A project's `images`, named by their numbers. Each takes 64 MiB.
fn large_images(folder: &Folder, count: usize) -> Map<String, Value> {
    let file = png(4096, 4096, 4096);
    let mut images = Map::new();
    for number in 0..count {
        folder.write(&format!("{number}.png"), &file);
        images.insert(number.to_string(), format!("{number}.png").into());
    }
    images
}

#[test]
fn huge_markup_is_refused() {
    for (piece, count, limit) in [
        ("<b></>", 5_000_000, "1,000,000 tags"),
        ("<event=x/>", 3_000_000, "1,000,000 tags"),
        ("</>", 1_000_001, "1,000,000 tags"),
        ("<b a=1 b=2 c=3>", 700_000, "2,000,000 attributes"),
        ("\u{301}", 5_000_000, "5,000,000 code points"),
    ] {
        let project = format!(r#"{{"scenes":[{{"text":"a{}"}}]}}"#, piece.repeat(count));
        assert_refused(&Folder::new(), project, limit);
    }
}

#[test]
fn huge_json_is_refused() {
    let folder = Folder::new();
    let zeros = |count: usize| format!(r#""unknown":[{}0]"#, "0,".repeat(count));
    let project = format!(r#"{{"scenes":[{{"text":"a"}}],{}}}"#, zeros(30_000_000));
    assert_refused(&folder, project, "2,000,000 JSON values");

    folder.write("b.json", format!("{{{}}}", zeros(700_000)));
    let linking = json!({ "blueprints": { "a": "b.json", "b": "b.json", "c": "b.json" }, "scenes": [] });
    assert_refused(&folder, linking.to_string(), "2,000,000 JSON values");

    let objects = format!(r#"{{"scenes":[],"unknown":[{}0]}}"#, "{},".repeat(750_000));
    assert_refused(&folder, objects, "750,000 JSON objects");

    let fonts = json!({ "fonts": vec!["a.ttf"; 10_001], "scenes": [] });
    assert_refused(&folder, fonts.to_string(), "10,000 font files");

    let scenes = json!({ "scenes": vec![json!({ "text": "" }); 200_001] });
    assert_refused(&folder, scenes.to_string(), "200,000 scenes");
}

#[test]
fn many_effects_on_many_pages_are_refused() {
    let project = json!({ "scenes": [{ "text": "a<page/>".repeat(4000), "effects": vec!["wave"; 10_000] }] });
    assert_refused(&Folder::new(), project.to_string(), "(512 MiB) of motion");
}

#[test]
fn too_many_large_images_in_a_scene_are_refused_by_name() {
    let folder = Folder::new();
    let images = large_images(&folder, 40);
    let items: Vec<Value> = images.keys().map(|name| json!({ "image": name })).collect();
    let canvas = json!({ "width": 4096, "height": 4096 });
    let project = json!({ "version": 2, "canvas": canvas, "images": images, "scenes": [{ "items": items }] });
    let refusal = "items[8]: the image \"8\" takes the scene over the limit";
    assert_refused(&folder, project.to_string(), refusal);

    let text: String = images.keys().map(|name| format!("<img src=\"{name}\"/>")).collect();
    let project = json!({ "style": { "size": 1000 }, "images": images, "scenes": [{ "text": text }] });
    assert_refused(&folder, project.to_string(), "8.png takes the scene over the limit");
}

#[test]
fn the_images_of_many_scenes_and_rows_are_not_held_together() {
    let folder = Folder::new();
    let images = large_images(&folder, 34);
    let tags: Vec<String> = images.keys().map(|name| format!("<img={name}/>")).collect();
    let scenes: Vec<Value> = tags.iter().map(|tag| json!({ "text": tag })).collect();
    let project = json!({ "style": { "size": 1000 }, "images": images, "scenes": scenes });
    folder.write("a.json", project.to_string());
    assert_eq!(run_capped(&folder, "check a.json --strict"), (Some(0), String::new()));

    let rows = tags.iter().enumerate().map(|(row, tag)| format!("r{row},{tag}\n"));
    folder.write("a.csv", format!("key,en\n{}", rows.collect::<String>()));
    let (code, said) = run_capped(&folder, "batch a.json --strings a.csv -o out --motion-only");
    assert_eq!((code, said.as_str()), (Some(0), ""));
}

#[test]
fn images_that_are_too_large_as_text_are_refused() {
    let folder = Folder::new();
    let images = large_images(&folder, 5);
    let text: String = images.keys().map(|name| format!("<img={name}/>")).collect();
    let project = json!({ "style": { "size": 1000 }, "images": images, "scenes": [{ "text": text }] });
    folder.write("a.json", project.to_string());
    for arguments in [
        "bake a.json -o b.json",
        "render a.json -o b.html",
        "render a.json -o b.json --format lottie",
    ] {
        let (code, said) = run_capped(&folder, arguments);
        assert!(code == Some(1) && said.contains("(256 MiB) of images"), "{said}");
    }
}

#[test]
fn an_svg_with_a_huge_picture_inside_is_left_out() {
    let folder = Folder::new();
    let picture = STANDARD.encode(png(30_000, 30_000, 1));
    let image = format!(r#"<image width="9" height="9" href="data:image/png;base64,{picture}"/>"#);
    folder.write(
        "a.svg",
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{image}</svg>"#),
    );
    for scene in [json!({ "text": "<img=a/>" }), json!({ "items": [{ "image": "a" }] })] {
        let project = json!({ "version": 2, "images": { "a": "a.svg" }, "scenes": [scene] });
        folder.write("a.json", project.to_string());
        let (code, said) = run_capped(&folder, "bake a.json -o a.ktb");
        assert!(
            code == Some(0) && said.contains("a.svg") && said.contains("pictures inside an SVG"),
            "{said}"
        );
    }
}

#[test]
fn too_many_large_fonts_are_refused_by_name() {
    let folder = Folder::new();
    let names: Vec<String> = (0..12).map(|number| format!("{number}.otf")).collect();
    for name in &names {
        folder.write(name, include_bytes!("../../assets/fonts/Inter-Regular.otf"));
        let file = std::fs::File::options().write(true).open(folder.path(name)).unwrap();
        file.set_len(200 << 20).unwrap();
    }
    let project = json!({ "fonts": names, "scenes": [{ "text": "a" }] });
    assert_refused(
        &folder,
        project.to_string(),
        "2.otf: this font takes the project over the limit",
    );
}
