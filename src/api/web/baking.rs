//! The calls that only the bakers take: those of projects and animators.

use std::sync::Arc;

use super::call::{Call, mismatch};
use super::held::{Handles, Held};
use super::reply::Reply;
use crate::api::Project;
use crate::bake::Animator;
use crate::files::on_demand::{self, Need};
use crate::runtime::{Problem, ProblemKind, checksum};

/// The numbers by which the page knows the kinds of [`Need`].
const OWN_FILE: u8 = 0;
const PART_OF_PACK: u8 = 1;
const PICTURE: u8 = 2;

/// False for a call that is none of these.
pub(super) fn carry_out(call: &mut Call<'_>, handles: &mut Handles, reply: &mut Reply) -> Result<bool, Problem> {
    let made = match call.name {
        // It has no handle yet, and is the player's to answer.
        "load" => return Ok(false),
        "from_pack" => Some(Held::Project(Project::from_pack(call.take_file())?)),
        "supply" => Some(supply(call)?),
        "set_project" => return set_project(call, handles).map(|()| true),
        _ => match handles.get(call.handle)? {
            Held::Project(project) => ask_project(call, project, reply)?,
            Held::Animator(animator, _) if call.name == "spawn" => {
                Some(Held::of_player(animator.spawn(&pairs_from(call, 0))?))
            }
            Held::Animator(animator, _) => return ask_animator(call, animator, reply),
            _ => return Ok(false),
        },
    };
    if let Some(held) = made {
        reply.count(handles.add(held));
    }
    Ok(true)
}

/// Names and values in turn.
fn pairs_from<'a>(call: &'a Call<'_>, first: usize) -> Vec<(&'a str, &'a str)> {
    let names = (first..call.parts.len()).step_by(2);
    names.map(|name| (call.text(name), call.text(name + 1))).collect()
}

/// Gives what the call has made, if anything.
fn ask_project(call: &Call<'_>, project: &Project, reply: &mut Reply) -> Result<Option<Held>, Problem> {
    match call.name {
        "new_animator" => {
            let animator = Animator::new(project, call.optional_text(0))?;
            return Ok(Some(Held::Animator(Box::new(animator), Box::default())));
        }
        "table_file" => {
            let file = project.table_file(call.text(0))?;
            reply.bytes(&postcard::to_stdvec(&file).map_err(|_| mismatch())?);
        }
        "warnings" => reply.problems(project.warnings()),
        "scene_names" => project.scene_names().for_each(|name| reply.text(name)),
        "table_names" => project.table_names().for_each(|name| reply.text(name)),
        "file" => reply.bytes(&project.file(call.text(0))?),
        "parse" => {
            let locale = Some(call.text(1)).filter(|code| !code.is_empty());
            let parsed = project.parse(call.text(0), locale, &pairs_from(call, 2))?;
            reply.text(&parsed.to_json(call.flag().then_some(call.numbers[1] as usize)));
        }
        _ => return Err(mismatch()),
    }
    Ok(None)
}

/// False for a call that is its player's.
fn ask_animator(call: &Call<'_>, animator: &mut Animator, reply: &mut Reply) -> Result<bool, Problem> {
    match call.name {
        "set_text" => animator.set_text(call.text(0)),
        "set_plain_text" => animator.set_plain_text(call.text(0)),
        "set_effects" => animator.set_effects(&Vec::from_iter((0..call.parts.len()).map(|part| call.text(part)))),
        "set_variable" => animator.set_variable(call.text(0), call.text(1)),
        "set_entry_variable" => animator.set_entry_variable(call.text(0), call.text(1), call.text(2)),
        "set_argument" => animator.set_argument(call.text(0), call.text(1)),
        "set_locale" => animator.set_locale(call.optional_text(0)),
        "set_seed" => animator.set_seed(call.number() as i64),
        "set_size" => animator.set_size(call.size())?,
        "set_rate" => animator.set_rate(call.number())?,
        "set_duration" => animator.set_duration(call.number())?,
        "set_sequential" => animator.set_sequential(call.flag()),
        "refresh" => bake(animator, Animator::refresh)?,
        "start" => bake(animator, |animator| animator.start(call.flag()))?,
        "overflows" => reply.number(animator.overflows(call.optional_text(0))),
        "warnings" => reply.problems(animator.warnings()),
        _ => return Ok(false),
    }
    Ok(true)
}

/// A bake that has to wait is still due afterwards.
fn bake(animator: &mut Animator, work: impl FnOnce(&mut Animator) -> Result<(), Problem>) -> Result<(), Problem> {
    let baked = work(animator);
    if on_demand::is_waiting() {
        animator.bake_again();
    }
    baked
}

fn set_project(call: &Call<'_>, handles: &mut Handles) -> Result<(), Problem> {
    let Held::Project(project) = handles.get(call.index())? else {
        return Err(mismatch());
    };
    let project = project.clone();
    match handles.get(call.handle)? {
        Held::Animator(animator, _) => animator.set_project(&project),
        _ => Err(mismatch()),
    }
}

/// The call's parts are a need's key and what meets it. Its numbers say whether that has a checksum, and which.
fn supply(call: &mut Call<'_>) -> Result<Held, Problem> {
    let bytes = Arc::new(call.take_file());
    if call.flag() && checksum(&bytes) != call.numbers[1] as u32 {
        let message = "a font of this pack is cut short or damaged, or the pack has changed; copy or load it again";
        return Err(Problem::error(ProblemKind::Damaged, message));
    }
    on_demand::supply(call.text(0), &bytes);
    Ok(Held::Supply(bytes))
}

pub(super) fn write_needs(reply: &mut Reply) {
    for (key, need) in on_demand::take_needs() {
        reply.text(&key);
        match need {
            Need::OwnFile => reply.number(OWN_FILE),
            Need::PartOfPack { start, length, crc32 } => {
                reply.number(PART_OF_PACK);
                reply.numbers([start as f64, length as f64, crc32.into()]);
            }
            Need::Picture { file, placing } => {
                reply.number(PICTURE);
                reply.bytes(&file);
                reply.optional(placing, |reply, (size, place)| {
                    reply.numbers(size);
                    reply.numbers(place.to_array());
                });
            }
        }
    }
}
