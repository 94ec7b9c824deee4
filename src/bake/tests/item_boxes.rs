//! Where items are, what they say of each other, and what is baked again when one changes.

use std::sync::Arc;

use super::*;
use crate::project::{ItemBox, ItemStart};
use crate::runtime::{Bounds, ProblemKind, Rect};
use crate::text::Shaper;
use crate::text::tests::bake;

fn baker() -> Baker {
    Baker::new(Some(Box::new(Shaper::new())))
}

fn boxes(baked: &Baked) -> Vec<Rect> {
    baked
        .items
        .as_ref()
        .unwrap()
        .own()
        .iter()
        .map(|item| item.area)
        .collect()
}

fn main_cells(baked: &Baked) -> Bounds {
    let cells = baked.layout.as_ref().unwrap().cells.iter();
    cells.map(|cell| cell.bounds()).reduce(Bounds::union).unwrap()
}

#[track_caller]
fn assert_box(found: Rect, expected: [f32; 4]) {
    let is_near = std::iter::zip(found.to_array(), expected).all(|(found, expected)| (found - expected).abs() < 0.01);
    assert!(is_near, "{found:?} is not {expected:?}");
}

fn strap(name: &str) -> Value {
    json!({ "style": { "align": "left", "padding": 99 }, "scenes": [{ "arguments": { "name": name }, "items": [
        { "name": "plate", "shape": "rect", "fit": "name", "padding": [30, 10] },
        { "name": "name", "text": "{name}", "box": [100, 200, 1000, 80] },
        { "name": "badge", "shape": "ellipse", "box": [0, 220, 40, 40], "after": { "item": "name", "gap": 16 } },
        { "shape": "rect", "box": [5, 0, 50, 20], "after": { "item": "badge", "side": "above", "gap": 4 } },
    ] }] })
}

#[test]
fn a_plate_and_a_neighbour_follow_the_text() {
    let mut widths = Vec::new();
    for name in ["Al", "A much longer name"] {
        let baked = bake(&strap(name)).baked;
        let text = main_cells(&baked);
        let boxes = boxes(&baked);
        // The style's padding is not inherited, so the text starts at its box.
        assert_eq!(text.left, 100.0);
        assert_box(
            boxes[0],
            [70.0, text.top - 10.0, text.width() + 60.0, text.height() + 20.0],
        );
        assert_box(boxes[2], [text.right + 16.0, 220.0, 40.0, 40.0]);
        assert_box(boxes[3], [5.0, 196.0, 50.0, 20.0]);
        widths.push(text.width());
    }
    assert!(widths[1] > 5.0 * widths[0]);
}

#[test]
fn an_empty_text_has_no_plate_and_its_neighbour_takes_its_place() {
    let baked = bake(&strap("")).baked;
    assert!(baked.items.as_ref().unwrap().all[0].hidden);
    assert_eq!(boxes(&baked)[2].x, 100.0);
}

#[test]
fn a_shapes_em_is_the_shorter_side_of_its_box() {
    let item = json!({ "shape": "rect", "box": [0, 0, 500, 50], "effects": ["slide_in"] });
    let baked = bake(&json!({ "scenes": [{ "items": [item] }] })).baked;
    let mut frame = baked.frame_at(0.0);
    baked.items.as_ref().unwrap().all[0].sample(frame.clock.unwrap(), &mut frame);
    assert_eq!(frame.glyph(0).get(crate::runtime::Channel::TranslationX), 0.8 * 50.0);
}

#[test]
fn faults_name_the_item_and_the_field() {
    let rect = |name: &str, field: &str, value: Value| json!({ "name": name, "shape": "rect", field: value });
    let cases = [
        (
            json!([rect("plate", "fit", json!("nmae")), { "name": "name", "text": "" }]),
            "items[0].fit: the item \"plate\" names \"nmae\"",
        ),
        (
            json!([rect("a", "fit", json!("b")), rect("b", "after", json!({ "item": "a" }))]),
            "items[1].after: the item \"b\" closes a circle",
        ),
        (
            json!([rect("a", "clip", json!("b")), rect("b", "clip", json!("a"))]),
            "items[1].clip: the item \"b\" closes a circle",
        ),
        (
            json!([rect("a", "start", json!({ "after": "a" }))]),
            "items[0].start: the item \"a\" names itself",
        ),
        (
            json!([
                rect("a", "start", json!(1)),
                rect("b", "start", json!({ "after": "a" }))
            ]),
            "\"b\" starts after \"a\", which never ends",
        ),
        (
            json!([{ "name": "late", "text": "", "start": 2, "end": 1 }]),
            "items[0].end: the item \"late\" ends at 1 s, before it starts at 2 s",
        ),
        (
            json!([{ "name": "loop", "scene": "Main" }]),
            "items[0].scene: the item \"loop\" shows the scene \"Main\", which it is inside of",
        ),
        (
            json!([{ "scene": "mian" }]),
            "item 1 shows \"mian\", but no scene is called that",
        ),
        (
            json!([{ "name": "logo", "image": "none" }]),
            "items[0].image: in the item \"logo\", no image is named \"none\"",
        ),
        (
            json!([{ "name": "blank" }]),
            "items[0]: the item \"blank\" shows nothing",
        ),
        (
            json!([rect("both", "text", json!(""))]),
            "the item \"both\" has both \"text\" and \"shape\"",
        ),
        (
            json!([{ "shape": "path", "d": "M0 0 Lx" }]),
            "items[0].d: the path's \"d\" cannot be read",
        ),
        (
            json!([{ "shape": "path", "d": "M0 0A1e300 1e300 0 1 1 5 5" }]),
            "has a number over",
        ),
        (
            json!([rect("a", "end", json!(1)), rect("A", "clip", json!("a"))]),
            "which several items are called",
        ),
        (
            json!([rect("a", "effects", json!(["nope"]))]),
            "items[0].effects[0]: in the item \"a\",",
        ),
    ];
    for (items, words) in cases {
        let project = project(&json!({ "scenes": [{ "name": "main", "items": items }] }));
        let error = baker()
            .bake(&project, &project.scenes[0], &BakeOptions::for_scene(0))
            .unwrap_err();
        let message = error.to_string();
        assert!(
            message.starts_with("scenes[0].") && message.contains(words),
            "{message}"
        );
    }
}

#[test]
fn long_chains_bake_and_limits_refuse() {
    let chain = |count: usize, link: fn(String) -> Value| {
        let item = |index: usize| {
            let mut item = if index + 1 < count {
                link((index + 1).to_string())
            } else {
                json!({})
            };
            item["name"] = index.to_string().into();
            item["shape"] = "rect".into();
            item
        };
        try_bake(&json!({ "scenes": [{ "items": (0..count).map(item).collect::<Vec<_>>() }] }))
    };
    let refusal = |result: Result<BakeOutput, Problem>| result.unwrap_err().kind();
    assert!(chain(10_000, |next| json!({ "fit": next })).is_ok());
    assert_eq!(refusal(chain(10_001, |_| json!({}))), ProblemKind::OverLimit);
    assert!(chain(33, |next| json!({ "clip": next })).is_ok());
    assert_eq!(
        refusal(chain(34, |next| json!({ "clip": next }))),
        ProblemKind::OverLimit
    );

    let nested = |depth: usize, copies: usize| {
        let scene = |level: usize| json!({ "name": level.to_string(), "items": vec![json!({ "scene": (level + 1).to_string() }); copies] });
        let mut scenes: Vec<Value> = (0..depth).map(scene).collect();
        scenes.push(json!({ "name": depth.to_string(), "text": "x" }));
        try_bake(&json!({ "scenes": scenes }))
    };
    assert!(nested(32, 1).is_ok());
    assert_eq!(refusal(nested(33, 1)), ProblemKind::OverLimit);
    assert_eq!(refusal(nested(30, 2)), ProblemKind::OverLimit);
}

#[test]
fn moving_an_item_in_space_or_time_bakes_nothing_and_any_edit_gives_a_fresh_bakes_result() {
    let mut project = project(&strap("Name"));
    let mut kept = baker();
    let mut bake_again = |project: &Project| {
        let options = BakeOptions::for_scene(0);
        let output = kept.bake(project, &project.scenes[0], &options).unwrap();
        let fresh = baker().bake(project, &project.scenes[0], &options).unwrap();
        assert!(output.baked.to_ktb() == fresh.baked.to_ktb());
        output
    };
    project.scenes[0].items[1].effects = vec![crate::project::EffectUse::named("wipe_in")];
    let first = bake_again(&project);
    let name = &mut project.scenes[0].items[1];
    name.area = name.area.map(|area| ItemBox {
        x: 333.3,
        y: 0.1,
        ..area
    });
    name.start = ItemStart::At(0.7);
    let moved = bake_again(&project);
    assert!(!moved.reshaped && moved.instances_baked == 0);
    assert!(Arc::ptr_eq(
        first.baked.artwork.as_ref().unwrap(),
        moved.baked.artwork.as_ref().unwrap()
    ));
    assert_ne!(
        first.baked.motion.blueprint_fingerprint,
        moved.baked.motion.blueprint_fingerprint
    );

    project.scenes[0].items.swap(0, 2);
    assert!(!bake_again(&project).reshaped);
    project.scenes[0].arguments.set("name", "Other".to_owned());
    assert!(bake_again(&project).reshaped);
    project.style.size = Some(crate::project::Length::Pixels(20.0));
    assert!(bake_again(&project).reshaped);
    project.scenes[0].items.remove(3);
    assert!(!bake_again(&project).reshaped);
}

#[test]
fn a_hosts_text_and_effects_go_to_the_main_text() {
    let project = Arc::new(project(&strap("Name")));
    let mut animator = crate::bake::Animator::with_baker(project, 0, baker()).unwrap();
    let narrow = boxes(animator.player().baked())[0].width;
    animator.set_text("A live line that is longer");
    animator.set_effects(&["fade_in"]);
    animator.start(false).unwrap();
    let baked = animator.player().baked();
    assert_eq!(baked.plain_text(), "A live line that is longer");
    assert_eq!(states_at(baked, 0.0)[0].opacity, 0.0);
    assert_eq!(boxes(baked).len(), 4);
    assert!(boxes(baked)[0].width > 3.0 * narrow);
}
