//! Makes cues as tools write them into cues as people mean them.

use std::sync::Arc;

use super::cue::Cue;
use super::cue_list::{BACKWARD_TIMES, skipped_cue};
use super::repeats::merged;
use crate::runtime::{Problem, TIME_EPSILON, limits};

/// Cues whose times are this near touch. Tools leave a frame or so between two.
const TOUCHING: f64 = 0.045;
/// So many cues in a row that each overlap the next are running speech. Two are more often two speakers.
const SHORTEST_RUN: usize = 3;

/// `cues` are in order of their starts.
pub(super) fn tidied(cues: Vec<Cue>, warnings: &mut Vec<Problem>) -> Vec<Arc<Cue>> {
    let mut cues = without_repeats(without_instants(cues, warnings));
    unroll(&mut cues);
    let mut cues: Vec<Arc<Cue>> = cues.into_iter().map(Arc::new).collect();
    mark_running_speech(&mut cues);
    cues
}

fn touches(first: &Cue, second: &Cue) -> bool {
    (second.start - first.end).abs() <= TOUCHING && first.place == second.place
}

/// The words of a cue that has no length join the nearer of its neighbours.
fn without_instants(cues: Vec<Cue>, warnings: &mut Vec<Problem>) -> Vec<Cue> {
    let mut lasting: Vec<Cue> = Vec::with_capacity(cues.len());
    let mut instants: Vec<Cue> = Vec::new();
    for cue in cues.into_iter().map(Some).chain([None]) {
        match cue {
            Some(instant) if instant.end <= instant.start => instants.push(instant),
            mut next => {
                let is_nearer_last = |instant: &Cue| {
                    let to_next = next.as_ref().map_or(f64::INFINITY, |next| next.start - instant.start);
                    lasting.last().is_some_and(|last| instant.start - last.end <= to_next)
                };
                let for_next = instants.split_off(instants.partition_point(is_nearer_last));
                for instant in instants.drain(..) {
                    take_in(lasting.last_mut(), instant, warnings, |last, instant| {
                        last.join(&instant)
                    });
                }
                for instant in for_next.into_iter().rev() {
                    take_in(next.as_mut(), instant, warnings, |next, mut instant| {
                        instant.join(next);
                        next.text = instant.text;
                        next.timed = instant.timed;
                    });
                }
                lasting.extend(next);
            }
        }
    }
    lasting
}

/// Lets `add` give an instant's words to a neighbour, which keeps its own times.
fn take_in(neighbour: Option<&mut Cue>, instant: Cue, warnings: &mut Vec<Problem>, add: fn(&mut Cue, Cue)) {
    // Each join reads the whole cue, so a cue that has grown long takes no more.
    let has_room = |cue: &&mut Cue| (cue.text.len() as u64) < limits::CUE_BYTES.most / 100;
    let Some(neighbour) = neighbour.filter(has_room) else {
        warnings.push(skipped_cue(BACKWARD_TIMES).at(instant.place_in_file()));
        return;
    };
    let own_times = neighbour.times();
    let words = instant.dissected().plain;
    if !words.is_empty() && words != neighbour.dissected().plain {
        add(neighbour, instant);
    }
    neighbour.start = own_times.start;
    neighbour.end = own_times.end;
}

fn without_repeats(cues: Vec<Cue>) -> Vec<Cue> {
    let mut whole = Vec::with_capacity(cues.len());
    let mut run: Vec<Cue> = Vec::new();
    for cue in cues {
        if run.last().is_some_and(|last| !repeats(last, &cue)) {
            whole.push(merged(std::mem::take(&mut run)));
        }
        run.push(cue);
    }
    if !run.is_empty() {
        whole.push(merged(run));
    }
    whole
}

/// A text with word times of its own is being said again, as a refrain is.
fn repeats(first: &Cue, second: &Cue) -> bool {
    touches(first, second) && !second.has_word_times() && first.dissected().plain == second.dissected().plain
}

/// Where a cue starts with the last line of the one before, as YouTube's do, that one stays on in place of the line.
fn unroll(cues: &mut Vec<Cue>) {
    let mut unrolled: Vec<Cue> = Vec::with_capacity(cues.len());
    let mut is_rolling = false;
    for mut cue in cues.drain(..) {
        let Some(last) = unrolled.last_mut().filter(|last| touches(last, &cue)) else {
            is_rolling = false;
            unrolled.push(cue);
            continue;
        };
        let carried = last.dissected().plain;
        let plain = cue.dissected().plain;
        let fresh = if carried.is_empty() {
            None
        } else {
            plain.strip_prefix(&carried)
        };
        match fresh {
            // The line is held alone for a moment, before the next one comes under it.
            Some("") if is_rolling && !cue.has_word_times() => {
                last.end = cue.end;
                continue;
            }
            Some(fresh) if fresh.starts_with('\n') && !carried.contains('\n') => {
                cue.keep_only(plain.len() - fresh.trim_start().len()..plain.len());
                last.end = cue.end;
                is_rolling = true;
            }
            _ => is_rolling = false,
        }
        unrolled.push(cue);
    }
    *cues = unrolled;
}

/// Notes in each cue whether it is running speech. One for which that holds as before is left as it is.
pub(super) fn mark_running_speech(cues: &mut [Arc<Cue>]) {
    let leads_into = |first: &Arc<Cue>, second: &Arc<Cue>| {
        first.place == second.place
            && first.start < second.start
            && second.start + TOUCHING < first.end
            && first.end <= second.end + TIME_EPSILON
    };
    for run in cues.chunk_by_mut(leads_into) {
        let is_running = run.len() >= SHORTEST_RUN || matches!(run, [first, second] if is_carried(first, second));
        for index in 0..run.len() {
            let next_start = run.get(index + 1).map_or(run[index].end, |next| next.start);
            let said_by = is_running.then_some(next_start);
            if run[index].said_by != said_by {
                run[index] = Arc::new(Cue {
                    said_by,
                    ..Cue::clone(&run[index])
                });
            }
        }
    }
}

/// Whether `first` has been said when `second` starts, and only stays to be read.
fn is_carried(first: &Cue, second: &Cue) -> bool {
    let last_word = first.timed.last();
    last_word.is_some_and(|word| word.times.end <= second.start + TIME_EPSILON)
}
