//! Font files, good and bad. The odd ones are built here from the bundled font.

use cosmic_text::skrifa::{FontRef, MetadataProvider};

use super::*;
use crate::runtime::{Color, ColoredPath, PieceKind};

const REGULAR: &[u8] = include_bytes!("../../../assets/fonts/Inter-Regular.otf");

/// The bundled regular face as the family "Outer", with `extra` tables, for a file in which it starts at `start`.
fn outer(extra: Vec<([u8; 4], Vec<u8>)>, start: usize) -> Vec<u8> {
    let font = FontRef::new(REGULAR).unwrap();
    let own = font
        .table_directory
        .table_records()
        .iter()
        .filter(|table| table.tag() != "name");
    let mut tables: Vec<_> = own
        .map(|table| {
            (
                table.tag().into_bytes(),
                font.table_data(table.tag()).unwrap().as_bytes().to_vec(),
            )
        })
        .collect();
    let names = words(&[0, 2, 30, 3, 1, 0x409, 1, 10, 0, 3, 1, 0x409, 6, 10, 0]);
    tables.push((
        *b"name",
        [names, words(&"Outer".encode_utf16().collect::<Vec<_>>())].concat(),
    ));
    tables.extend(extra);
    tables.sort();
    let mut head = [&REGULAR[..4], &words(&[tables.len() as u16, 0, 0, 0])].concat();
    let mut body = Vec::new();
    for (tag, data) in &tables {
        let place =
            [0, start + 12 + 16 * tables.len() + body.len(), data.len()].map(|number| (number as u32).to_be_bytes());
        head.extend([tag, place.as_flattened()].concat());
        body.extend(data);
        body.resize(body.len().next_multiple_of(4), 0);
    }
    [head, body].concat()
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

/// "Outer", in which A is a red O under a blue I, and B is an H that runs from red on the left to blue.
pub(crate) fn color_font() -> Vec<u8> {
    let id = |letter: char| FontRef::new(REGULAR).unwrap().charmap().map(letter).unwrap().to_u32() as u16;
    let header = words(&[1, 1, 0, 34, 0, 40, 2, 0, 48, 0, 0, 0, 0, 0, 0, 0, 0]);
    let layers = words(&[id('A'), 0, 2, id('O'), 0, id('I'), 1]);
    let clip = [words(&[0, 1, id('B'), 0, 10]), vec![10, 0, 0, 6], words(&[id('H')])].concat();
    let gradient = [
        vec![4, 0, 0, 16],
        words(&[0, 0, 1600, 0, 0, 1000]),
        vec![0],
        words(&[2, 0, 0, 0x4000, 0x4000, 1, 0x4000]),
    ];
    let palette = [words(&[0, 2, 1, 2, 0, 14, 0]), vec![0, 0, 255, 255, 255, 0, 0, 255]].concat();
    outer(
        vec![
            (*b"COLR", [header, layers, clip, gradient.concat()].concat()),
            (*b"CPAL", palette),
        ],
        0,
    )
}

fn with_font(bytes: &[u8], text: &str, style: Value) -> BakeOutput {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("own.ttf"), bytes).unwrap();
    let mut project = scene(text, style);
    project["fonts"] = json!(["own.ttf"]);
    bake_in(folder.path(), &project)
}

/// The least and most x of the first path.
fn extent(baked: &Baked) -> [i32; 2] {
    let xs = || {
        baked.artwork.as_ref().unwrap().paths[0]
            .points
            .iter()
            .map(|point| point[0])
    };
    [xs().min().unwrap(), xs().max().unwrap()]
}

#[test]
fn a_collection_is_found_by_its_family_or_its_file() {
    let collection = [b"ttcf".to_vec(), words(&[1, 0, 0, 1, 0, 16]), outer(Vec::new(), 16)].concat();
    for name in ["OUTER", "Own", "own.ttf"] {
        let output = with_font(&collection, "Hi", json!({ "font": name }));
        assert_eq!(messages(&output), "");
        assert_eq!(output.baked.artwork, set("Hi", json!({})).artwork);
    }
}

#[test]
fn bold_and_italic_are_made_up_where_a_family_has_none() {
    let stem = |text: &str| extent(&with_font(&outer(Vec::new(), 0), text, json!({ "font": "Outer" })).baked);
    let [left, right] = stem("I");
    let bold = stem("<b>I</b>");
    let italic = stem("<i>I</i>");
    assert!(bold[0] < left - 100 && bold[1] > right + 100, "{bold:?}");
    assert!(italic[0] == left && italic[1] > right + 1000, "{italic:?}");
    assert_ne!(
        extent(&set("<b>I</b>", json!({}))),
        bold,
        "the bundled family has its own bold"
    );
}

#[test]
fn colr_layers_stay_shapes_and_gradients_become_images() {
    let baked = with_font(&color_font(), "AB", json!({ "font": "Outer" })).baked;
    let kinds: Vec<PieceKind> = pieces(&baked, 0).iter().map(|piece| piece.kind).collect();
    let layer = |path: u32, rgba: [f32; 4]| {
        PieceKind::Layer(ColoredPath {
            path,
            color: Color::from(rgba),
        })
    };
    assert_eq!(kinds, [layer(0, [1.0, 0.0, 0.0, 1.0]), layer(1, [0.0, 0.0, 1.0, 1.0])]);
    let image = &baked.artwork.as_ref().unwrap().images[0];
    let row = &image.rgba.as_chunks::<4>().0[(image.width * (image.height / 4)) as usize..][..image.width as usize];
    let [left, middle, right] = [2, row.len() / 2, row.len() - 3].map(|x| row[x]);
    assert!(
        left[0] > 200 && left[2] < 60 && middle[3] == 0 && right[2] > 180,
        "{left:?} {middle:?} {right:?}"
    );
}

#[test]
fn bad_font_files_warn_by_name_and_fall_back() {
    for (bytes, cause) in [
        (&REGULAR[..REGULAR.len() / 2], "cut short"),
        (&REGULAR[..20], "cut short"),
        (b"ttcf\0\x01\0\0\xff\xff\xff\xff", "damaged"),
        (b"wOF2....", "damaged"),
        (b"", "not a font"),
    ] {
        let output = with_font(bytes, "Hi", json!({}));
        assert!(
            messages(&output).contains("own.ttf") && messages(&output).contains(cause),
            "{}",
            messages(&output)
        );
        assert_eq!(output.baked.layout, set("Hi", json!({})).layout);
    }
}

#[test]
fn a_font_with_damaged_bytes_still_gives_valid_data() {
    let whole = color_font();
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..30 {
        let mut bytes = whole.clone();
        for _ in 0..1500 {
            bytes[random.usize(400..whole.len())] = random.u8(..);
        }
        let baked = with_font(
            &bytes,
            "ABC office <b>é</b>",
            json!({ "font": "Outer", "underline": true }),
        )
        .baked;
        assert!(Baked::from_bytes(&baked.to_ktb()).is_ok());
    }
}

#[test]
fn missing_fonts_letters_and_images_warn_by_name() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("text.png"), "not a picture").unwrap();
    std::fs::create_dir(folder.path().join("folder")).unwrap();
    image::RgbaImage::new(16_385, 1)
        .save(folder.path().join("wide.png"))
        .unwrap();
    let mut project = scene(
        "\u{10fffd}<img src=a><img src=b><img src=c><img src=d>",
        json!({ "font": "Intre" }),
    );
    project["fonts"] = json!(["gone.ttf"]);
    project["images"] = json!({ "a": "text.png", "b": "folder", "c": "wide.png", "d": "gone.png" });
    let warnings = messages(&bake_in(folder.path(), &project));
    for expected in [
        "gone.ttf: no such file",
        "no font \"Intre\", so Inter stands in; did you mean \"Inter\"?",
        "U+10FFFD",
        "text.png: this is not an image",
        "folder: this is a folder",
        "wide.png: over the limit of 16,384",
        "gone.png: no such file",
    ] {
        assert!(warnings.contains(expected), "{expected} is not in\n{warnings}");
    }
}

#[test]
#[ignore = "needs fonts-inter-variable"]
fn a_variable_font_follows_any_weight() {
    let font = std::fs::read("/usr/share/fonts/truetype/inter-vf/Inter-roman.var.ttf").unwrap();
    let stem = |weight: u32| {
        let [left, right] = extent(&with_font(&font, "I", json!({ "font": "Inter", "weight": weight })).baked);
        right - left
    };
    assert!(
        [100, 350, 400, 450, 900]
            .map(stem)
            .is_sorted_by(|thinner, thicker| thinner < thicker)
    );
}
