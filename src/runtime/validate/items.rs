//! The checks of a scene's items and their times.

use std::ops::Range;

use super::paint::{is_color, is_near};
use super::text::{are_all_below, is_duration, is_valid_curve_set, is_valid_layout, is_valid_motion};
use super::typography::are_valid_alternates;
use crate::runtime::{Artwork, Baked, BakedItem, InnerScene, ItemClip, ItemGlyphs, ItemTiming, Items, Shot, limits};

pub(super) fn is_valid_shot(shot: &Shot) -> bool {
    is_valid_timing(&shot.text)
        && shot.others.iter().all(is_valid_timing)
        && is_duration(shot.settle)
        && is_duration(shot.hold)
        && shot.periods.iter().all(|period| is_duration(*period))
}

fn is_valid_timing(timing: &ItemTiming) -> bool {
    let times = [timing.start, timing.leave, timing.outro_length, timing.leaving_length];
    times.into_iter().chain(timing.end).all(is_duration)
}

pub(super) fn are_valid_items(baked: &Baked) -> bool {
    let Some(items) = &baked.items else {
        return true;
    };
    let Some(artwork) = &baked.artwork else {
        return false;
    };
    let glyphs = items.all.iter().filter_map(|item| item.glyphs.as_ref());
    let glyph_count: usize = glyphs.map(|glyphs| glyphs.motion.glyphs.len()).sum();
    let main_texts = items.all.iter().filter(|item| item.glyphs.is_none());
    // Each scene's own text is an item here, and is not counted against the limit.
    limits::ITEMS.check(items.all.len() as u64 / 2).is_ok()
        && limits::GLYPHS.check(glyph_count as u64).is_ok()
        && main_texts.count() <= 1
        && items.all.iter().all(|item| is_valid_item(item, artwork))
        && is_valid_tree(items)
}

fn is_valid_item(item: &BakedItem, artwork: &Artwork) -> bool {
    let glyph_count = item.glyphs.as_ref().map(|glyphs| glyphs.motion.glyphs.len());
    is_near(item.area.origin())
        && is_near(item.area.size())
        && is_valid_timing(&item.timing)
        && item.keys.as_deref().is_none_or(is_valid_curve_set)
        && item.glyphs.as_ref().is_none_or(|own| are_valid_glyphs(own, artwork))
        && item
            .scene
            .as_ref()
            .is_none_or(|scene| glyph_count == Some(1) && is_valid_scene(scene))
}

fn are_valid_glyphs(glyphs: &ItemGlyphs, artwork: &Artwork) -> bool {
    let count = glyphs.motion.glyphs.len();
    is_valid_motion(&glyphs.motion)
        && glyphs.motion.shot.is_none()
        && is_valid_layout(&glyphs.layout, count)
        && glyphs
            .looks
            .alternates
            .as_ref()
            .is_none_or(|own| are_valid_alternates(own, count, artwork.figures.len()))
        && are_all_below(&glyphs.looks.figures, count, artwork.figures.len())
        && are_all_below(&glyphs.looks.paints, count, artwork.paints.len())
}

fn is_valid_scene(scene: &InnerScene) -> bool {
    scene.size.x >= 1.0
        && scene.size.y >= 1.0
        && is_near(scene.size)
        && is_color(scene.background)
        && is_duration(scene.outro_start)
}

/// The scenes must share the list out in the order of the items that show them, so that no item is drawn twice.
fn is_valid_tree(items: &Items) -> bool {
    let own = 0..items.own_count;
    if !are_valid_neighbours(items, &own) {
        return false;
    }
    let mut depths = vec![1; own.len()];
    for (index, item) in items.all.iter().enumerate() {
        let Some(&depth) = depths.get(index) else {
            return false;
        };
        let Some(scene) = &item.scene else { continue };
        let is_next = scene.items.start as usize == depths.len() && scene.items.start <= scene.items.end;
        if !is_next || !are_valid_neighbours(items, &scene.items) || limits::SCENE_DEPTH.check(depth).is_err() {
            return false;
        }
        depths.resize(scene.items.end as usize, depth + 1);
    }
    true
}

/// Whether the items of one scene exist, and are clipped only by each other, in chains that end.
fn are_valid_neighbours(items: &Items, neighbours: &Range<u32>) -> bool {
    let has_valid_clip = |mut index: u32| {
        for _ in 0..=limits::CLIP_DEPTH.most {
            match items.all[index as usize].clip {
                ItemClip::Item(next) if neighbours.contains(&next) => index = next,
                ItemClip::Item(_) => return false,
                ItemClip::Nothing | ItemClip::OwnBox => return true,
            }
        }
        false
    };
    neighbours.end as usize <= items.all.len() && neighbours.clone().all(has_valid_clip)
}
