//! Measuring a scene, and pointing at it.

use std::ffi::{c_char, c_int};
use std::mem::MaybeUninit;
use std::ptr;

use super::boundary::{CText, FAILURE, attempt, bad_argument, given, guarded};
use super::handle::{KtPlayer, player_of};
use crate::runtime::Problem;

type Bounds<'a> = Option<&'a mut MaybeUninit<[f32; 4]>>;

/// Gives 1 if there is something to write, and else 0.
fn write_found<T>(target: Option<&mut MaybeUninit<T>>, name: &str, found: Option<T>) -> Result<c_int, Problem> {
    let target = given(target, name)?;
    let Some(found) = found else {
        return Ok(0);
    };
    target.write(found);
    Ok(1)
}

#[unsafe(no_mangle)]
extern "C" fn kt_glyph_cell(player: Option<&KtPlayer>, glyph: u32, cell: Bounds<'_>) -> c_int {
    attempt(|| {
        let found = player_of(player)?.baked().cell(glyph as usize);
        let target = given(cell, "cell")?;
        target.write(found.ok_or_else(|| bad_argument("there is no such glyph, or the file holds motion only"))?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_page_count(player: Option<&KtPlayer>) -> c_int {
    guarded(FAILURE, || Ok(player_of(player)?.baked().page_count() as c_int))
}

#[unsafe(no_mangle)]
extern "C" fn kt_page_bounds(player: Option<&KtPlayer>, page: u32, bounds: Bounds<'_>) -> c_int {
    guarded(FAILURE, || {
        write_found(bounds, "bounds", player_of(player)?.baked().page_bounds(page as usize))
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_item_bounds(player: Option<&KtPlayer>, name: CText, bounds: Bounds<'_>) -> c_int {
    guarded(FAILURE, || {
        let found = player_of(player)?.baked().item_bounds(name.required("name")?);
        write_found(bounds, "bounds", found)
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_glyph_at(player: Option<&KtPlayer>, x: f32, y: f32, glyph: Option<&mut MaybeUninit<u32>>) -> c_int {
    guarded(FAILURE, || {
        let found = player_of(player)?.glyph_at([x, y]);
        write_found(glyph, "glyph", found.map(|glyph| glyph as u32))
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_link_at(player: Option<&mut KtPlayer>, x: f32, y: f32) -> *const c_char {
    guarded(ptr::null(), || {
        let KtPlayer { source, answer, .. } = given(player, "player")?;
        Ok(answer.give(source.player().link_at([x, y]).unwrap_or_default()))
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_fingerprints(player: Option<&KtPlayer>, fingerprints: Option<&mut MaybeUninit<[u64; 2]>>) -> c_int {
    attempt(|| {
        let found = player_of(player)?.baked().fingerprints();
        given(fingerprints, "fingerprints")?.write([found.text, found.blueprint]);
        Ok(())
    })
}
