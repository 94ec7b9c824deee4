//! A bake that starts from the last one gives what a fresh bake does, whatever was edited in between.

use std::sync::Arc;

use fastrand::Rng;

use super::*;
use crate::project::history::History;
use crate::project::{Beside, ClipTo, EffectUse, Follow, Item, ItemBox, ItemStart, Side};
use crate::text::Shaper;

const NAMES: [&str; 7] = ["a", "b", "c", "d", "e", "f", "g"];

fn shot() -> Project {
    project(&json!({ "scenes": [
        { "items": [
            { "name": "a", "shape": "rect", "fit": "b", "padding": 8, "end": 9 },
            { "name": "b", "text": "One", "box": [10, 10, 300, 80], "end": 9 },
            { "name": "c", "text": "Two<event=x/>", "after": { "item": "a" }, "start": { "after": "f" } },
            { "name": "d", "shape": "ellipse", "box": [0, 0, 50, 50], "clip": "a", "effects": ["wave"] },
            { "name": "e", "scene": "inner", "start": 1 },
            { "name": "f", "text": "", "start": { "after": "e" }, "end": 9, "keys": { "opacity": [{ "t": 1, "v": 0 }] } },
            { "name": "g", "shape": "rect", "fit": ["c", "f"] },
        ] },
        { "name": "inner", "text": "In", "items": [
            { "name": "a", "text": "x", "end": 2 },
            { "name": "b", "shape": "rect", "fit": "a", "start": { "after": "a" } },
        ] },
    ] }))
}

fn edit_item(item: &mut Item, rng: &mut Rng) {
    let other = NAMES[rng.usize(..NAMES.len())].to_owned();
    let amount = f64::from(rng.u8(..12)) / 2.0;
    match rng.u8(..18) {
        0..=2 => item.area.get_or_insert_default().x += amount,
        3 => {
            item.area = Some(ItemBox {
                width: 60.0 * amount,
                height: 90.0,
                ..ItemBox::default()
            });
        }
        4 => item.fit = if rng.bool() { vec![other] } else { Vec::new() },
        5 => {
            item.after = rng.bool().then(|| Beside {
                item: other,
                side: Side::Bottom,
                ..Beside::default()
            });
        }
        6 => item.clip = [ClipTo::Nothing, ClipTo::OwnBox, ClipTo::Item(other)][rng.usize(..3)].clone(),
        7 => {
            item.start = ItemStart::After(Follow {
                after: other,
                ..Follow::default()
            });
        }
        8 | 9 => match &mut item.start {
            ItemStart::After(follow) if rng.bool() => follow.gap = amount,
            start => *start = ItemStart::At(amount),
        },
        10 | 11 => item.end = (rng.u8(..4) > 0).then_some(4.0 + amount),
        12 => item.leave = amount,
        13 => item.hidden = rng.bool(),
        14 => item.main = rng.bool(),
        15 => item.effects = vec![EffectUse::named(["wave", "fade_in", "fade_out"][rng.usize(..3)])],
        _ => match (&mut item.text, &mut item.after) {
            (Some(text), _) => *text = ["", "Hi", "Far longer<event=y/>"][rng.usize(..3)].to_owned(),
            (None, Some(beside)) => beside.gap = amount,
            (None, None) => item.padding.left = amount,
        },
    }
}

fn edit(project: &mut Project, rng: &mut Rng) {
    let scene = &mut project.scenes[usize::from(rng.u8(..5) == 0)];
    let [one, other] = [(); 2].map(|()| rng.usize(..scene.items.len()));
    match rng.u8(..30) {
        0 | 1 => scene.items.swap(one, other),
        2 if scene.items.len() > 2 => drop(scene.items.remove(one)),
        3 => {
            let mut copy = scene.items[one].clone();
            copy.name.clear();
            scene.items.insert(other, copy);
        }
        4 => scene.text = if rng.bool() { "Own" } else { "" }.to_owned(),
        5 => scene.canvas.width = Some(rng.u32(200..900)),
        6 => project.style.size = Some(crate::project::Length::Pixels(rng.u8(20..60).into())),
        _ => edit_item(&mut scene.items[one], rng),
    }
}

#[test]
fn random_edits_give_what_a_fresh_bake_gives() {
    let shaper = Shaper::new();
    let new_baker = || Baker::new(Some(Box::new(shaper.clone())));
    let bake = |baker: &mut Baker, project: &Project| {
        let output = baker.bake(project, &project.scenes[0], &BakeOptions::for_scene(0));
        output.map(|output| (output.baked.to_ktb(), output.warnings))
    };
    let mut successes = 0;
    let mut failures = 0;
    for seed in 0..10 {
        let mut rng = Rng::with_seed(seed);
        let mut history = History::new(Arc::new(shot()));
        let mut kept = new_baker();
        for step in 0..60 {
            let again = bake(&mut kept, history.current());
            assert!(
                again == bake(&mut new_baker(), history.current()),
                "seed {seed}, step {step}"
            );
            if again.is_err() {
                failures += 1;
                history.undo();
                continue;
            }
            successes += 1;
            history.change("Edit", |project| edit(project, &mut rng));
            history.commit();
        }
    }
    assert!(successes > 400 && failures > 10, "{successes} and {failures}");
}

#[test]
fn an_edit_copies_only_the_items_that_it_changes() {
    let before = Arc::new(shot());
    let mut history = History::new(before.clone());
    history.change("Hide", |project| {
        for item in &mut project.scenes[0].items {
            item.hidden = item.name == "c";
        }
    });
    let pairs = before.scenes[0].items.iter().zip(&history.current().scenes[0].items);
    let copied = pairs.filter(|(old, new)| !old.is_shared_with(new));
    assert_eq!(Vec::from_iter(copied.map(|(old, _)| old.name.as_str())), ["c"]);
}
