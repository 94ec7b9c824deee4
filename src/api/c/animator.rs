//! Live text: a player that a project bakes again as it changes.

use std::ffi::{c_char, c_int};
use std::ptr;

use super::boundary::{CList, CText, FAILURE, attempt, bad_argument, given, guarded, make};
use super::handle::{KtPlayer, PlayerSource};
use super::project::{KtPair, KtProject, arguments_of, warning_at};
use crate::bake::Animator;
use crate::runtime::Problem;

fn animator_of(handle: Option<&mut KtPlayer>) -> Result<&mut Animator, Problem> {
    match &mut given(handle, "player")?.source {
        PlayerSource::Live(animator) => Ok(animator),
        PlayerSource::Baked(_) => Err(bad_argument(
            "this player holds a baked scene, which cannot change; make one with kt_animator_new",
        )),
    }
}

fn change(handle: Option<&mut KtPlayer>, call: impl FnOnce(&mut Animator) -> Result<(), Problem>) -> c_int {
    attempt(|| call(animator_of(handle)?))
}

#[unsafe(no_mangle)]
extern "C" fn kt_animator_new(project: Option<&KtProject>, scene: CText) -> Option<Box<KtPlayer>> {
    make(|| {
        let animator = Animator::new(&given(project, "project")?.project, scene.optional("scene")?)?;
        Ok(KtPlayer::new(PlayerSource::Live(Box::new(animator))))
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_set_text(player: Option<&mut KtPlayer>, text: CText) -> c_int {
    change(player, |animator| {
        animator.set_text(text.required("text")?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_set_plain_text(player: Option<&mut KtPlayer>, text: CText) -> c_int {
    change(player, |animator| {
        animator.set_plain_text(text.required("text")?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn kt_set_effects(player: Option<&mut KtPlayer>, names: CList<CText>, count: usize) -> c_int {
    change(player, |animator| {
        // SAFETY: the two were passed together.
        let names = unsafe { names.items_or_none(count, "names") }?;
        let names: Result<Vec<&str>, Problem> = names.iter().map(|name| name.required("names")).collect();
        animator.set_effects(&names?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_set_variable(player: Option<&mut KtPlayer>, name: CText, value: CText) -> c_int {
    change(player, |animator| {
        animator.set_variable(name.required("name")?, value.required("value")?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_set_entry_variable(player: Option<&mut KtPlayer>, entry: CText, name: CText, value: CText) -> c_int {
    change(player, |animator| {
        animator.set_entry_variable(
            entry.required("entry")?,
            name.required("name")?,
            value.required("value")?,
        );
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_set_argument(player: Option<&mut KtPlayer>, name: CText, value: CText) -> c_int {
    change(player, |animator| {
        animator.set_argument(name.required("name")?, value.required("value")?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_set_locale(player: Option<&mut KtPlayer>, code: CText) -> c_int {
    change(player, |animator| {
        animator.set_locale(code.optional("code")?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_set_seed(player: Option<&mut KtPlayer>, seed: i64) -> c_int {
    change(player, |animator| {
        animator.set_seed(seed);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_set_size(player: Option<&mut KtPlayer>, width: u32, height: u32) -> c_int {
    change(player, |animator| animator.set_size([width, height]))
}

#[unsafe(no_mangle)]
extern "C" fn kt_set_rate(player: Option<&mut KtPlayer>, glyphs_a_second: f64) -> c_int {
    change(player, |animator| animator.set_rate(glyphs_a_second))
}

#[unsafe(no_mangle)]
extern "C" fn kt_set_duration(player: Option<&mut KtPlayer>, seconds: f64) -> c_int {
    change(player, |animator| animator.set_duration(seconds))
}

#[unsafe(no_mangle)]
extern "C" fn kt_set_sequential(player: Option<&mut KtPlayer>, sequential: c_int) -> c_int {
    change(player, |animator| {
        animator.set_sequential(sequential != 0);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_set_project(player: Option<&mut KtPlayer>, project: Option<&KtProject>) -> c_int {
    change(player, |animator| {
        animator.set_project(&given(project, "project")?.project)
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_refresh(player: Option<&mut KtPlayer>) -> c_int {
    change(player, Animator::refresh)
}

#[unsafe(no_mangle)]
extern "C" fn kt_start(player: Option<&mut KtPlayer>, reveal_all: c_int) -> c_int {
    change(player, |animator| animator.start(reveal_all != 0))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn kt_spawn(
    player: Option<&mut KtPlayer>,
    arguments: CList<KtPair>,
    count: usize,
) -> Option<Box<KtPlayer>> {
    make(|| {
        // SAFETY: the two were passed together.
        let arguments = unsafe { arguments_of(&arguments, count) }?;
        Ok(KtPlayer::of_player(animator_of(player)?.spawn(&arguments)?))
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_overflows(player: Option<&mut KtPlayer>, item: CText) -> c_int {
    guarded(FAILURE, || {
        Ok(animator_of(player)?.overflows(item.optional("item")?).into())
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_warning(player: Option<&mut KtPlayer>, index: usize) -> *const c_char {
    guarded(ptr::null(), || {
        let handle = given(player, "player")?;
        let warning = warning_at(animator_of(Some(handle))?.warnings(), index);
        Ok(handle.answer.give(&warning))
    })
}
