//! What a scene plays that baked data does not hold: its sounds and its footage.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::media::{self, MediaNames, SoundClip, SoundSource, VideoClip};
use crate::project::Project;
use crate::runtime::{Baked, Event, EventKind, Interval, Motion, Problem, ProblemKind, StopKind};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SceneMedia {
    /// Of its sound and video items.
    pub sounds: Vec<SoundClip>,
    pub videos: Vec<VideoClip>,
    pub has_captions: bool,
    /// The scene times for which every cue on screen was baked. None where that is all of them.
    pub baked_captions: Option<Interval>,
    /// Of the scene's own items, by their places. Hidden ones are among them.
    pub files: BTreeMap<usize, PlayedFile>,
}

/// What a sound, video or captions item found in its file.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlayedFile {
    /// In seconds. None if it cannot be read.
    pub length: Option<f64>,
    pub sound: Option<SoundSource>,
}

impl SceneMedia {
    /// Whether the bake has every cue that is on screen at a time.
    pub fn has_captions_at(&self, time: f64) -> bool {
        self.baked_captions
            .is_none_or(|baked| (baked.start..baked.end).contains(&time))
    }

    /// The warning for a baked file, which holds typing and `<sound>` tags as events, and nothing else of these.
    pub fn left_out_of_baked_file(&self) -> Option<Problem> {
        MediaNames::new(&self.sounds, &self.videos).left_out_of("a baked file")
    }

    /// All that is heard at plain scene time: its items, its typing and its `<sound>` tags.
    pub fn mix(&self, project: &Project, baked: &Baked) -> Vec<SoundClip> {
        let mut clips = self.sounds.clone();
        if has_text_sounds(&baked.motion) {
            clips.extend(event_sounds(project, baked.events()));
        }
        clips
    }

    /// Whether its mix may hold anything.
    #[cfg(feature = "editor")]
    pub fn has_sound(&self, baked: &Baked) -> bool {
        !self.sounds.is_empty() || has_text_sounds(&baked.motion)
    }
}

/// The sounds that some events ask for: those of typing and of `<sound>` tags.
pub(crate) fn event_sounds<'a>(project: &Project, events: impl IntoIterator<Item = Event<'a>>) -> Vec<SoundClip> {
    let mut clips = Vec::new();
    let mut files = HashMap::new();
    for event in events {
        let EventKind::Sound { name, pitch, volume } = event.kind else {
            continue;
        };
        let file = files.entry(name).or_insert_with(|| {
            let source = sound_source(project, name);
            // The bake has warned of a file that cannot be read.
            media::sound_info(&source).ok().map(|info| (source, info.length))
        });
        if let Some((source, length)) = file {
            let times = Interval::new(event.time, event.time + *length / f64::from(pitch));
            clips.push(SoundClip {
                pitch,
                volume,
                ..SoundClip::whole(source.clone(), times)
            });
        }
    }
    clips
}

fn has_text_sounds(motion: &Motion) -> bool {
    sound_names(motion).next().is_some()
}

/// `name` is one of the project's sounds, or a file.
pub(crate) fn sound_source(project: &Project, name: &str) -> SoundSource {
    SoundSource::of_file(project.sound_file(name), &project.assets)
}

/// With repeats.
fn sound_names(motion: &Motion) -> impl Iterator<Item = &str> {
    let stops = motion.pages.iter().flat_map(|page| &page.stops);
    let of_text = stops.filter_map(|stop| match &stop.kind {
        StopKind::Sound(sound) => Some(sound),
        _ => None,
    });
    let of_items = motion.markers.iter().filter_map(|marker| marker.sound.as_ref());
    of_text.chain(of_items).map(|sound| &*sound.name)
}

/// A sound file's length in seconds, if it can be read. One that cannot, or is silent, leaves a warning.
pub(super) fn sound_length(source: &SoundSource, warnings: &mut Vec<Problem>) -> Option<f64> {
    match media::sound_info(source) {
        Ok(info) => {
            if info.is_silent {
                let message = "this file holds only silence; choose another, or save it again";
                warnings.push(Problem::warning(ProblemKind::NoEffect, message).in_file(&source.path));
            }
            Some(info.length)
        }
        Err(error) => {
            warnings.push(left_out(error, "the sound is"));
            None
        }
    }
}

/// An error in a file as the warning that the rest plays without it. `what` ends in a verb.
pub(super) fn left_out(error: Problem, what: &str) -> Problem {
    error
        .into_warning()
        .reworded(|cause| format!("{cause} ({what} left out)"))
}

/// Warns of the files of a text's sounds. A host that reads the project's files also plays those, in its own way.
pub(super) fn check_text_sounds(project: &Project, motion: &Motion, warnings: &mut Vec<Problem>) {
    if !cfg!(feature = "media") || !project.assets.is_disk() {
        return;
    }
    for name in BTreeSet::from_iter(sound_names(motion)) {
        sound_length(&sound_source(project, name), warnings);
    }
}
