//! A player's events as messages.

use bevy::prelude::*;
use kinetype::{Event, EventKind, Stage};

/// A [`kinetype::Event`] that owns its data and names its text. Read it with a `MessageReader`.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextEvent {
    /// The entity of the text. One that despawns when complete is gone by the time its last events are read.
    pub entity: Entity,
    /// The scene time at which it fell due, in seconds.
    pub time: f64,
    /// What happened.
    pub kind: TextEventKind,
    /// The names and values of a marker's other attributes, as in `<event name=face mood=angry/>`.
    pub attributes: Vec<(String, String)>,
    /// Whether it is a glyph that is white space.
    pub is_space: bool,
    /// Whether `advance` or `skip_to_end` jumped over it. A game makes no typing sound for such a glyph.
    pub is_skipped: bool,
}

/// The kinds of [`TextEvent`], which are those of [`kinetype::EventKind`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum TextEventKind {
    /// A glyph has been revealed.
    #[non_exhaustive]
    Glyph {
        /// Its place in logical order.
        index: usize,
        /// Its grapheme cluster.
        text: String,
    },
    /// A text has reached an `<event>` tag of this name, or the scene a marker.
    Marker(String),
    /// The text has reached a `<wait/>` or the end of a page, and stays until `advance`.
    Waiting,
    /// A stage has begun.
    StageChanged(Stage),
    /// The page's text has come to rest.
    Settled,
    /// A looping player has begun again.
    LoopRestarted,
    /// The last pass has ended.
    Complete,
    /// A typing sound or a `<sound>` tag is to be played.
    #[non_exhaustive]
    Sound {
        /// What [`kinetype::Project::file`] takes.
        name: String,
        /// 2 plays twice as fast, and so an octave higher.
        pitch: f32,
        /// 1 is as loud as the file.
        volume: f32,
    },
    /// All of the last page has appeared, and stays until `advance` or `dismiss`.
    Prompt,
}

impl TextEvent {
    /// The entity is filled in when it is sent. None for a kind that is newer than this plug-in.
    pub(crate) fn unaddressed(event: Event<'_>) -> Option<Self> {
        let attributes = event.attributes().map(|(name, value)| (name.into(), value.into()));
        Some(Self {
            entity: Entity::PLACEHOLDER,
            time: event.time,
            kind: owned_kind(event.kind)?,
            attributes: attributes.collect(),
            is_space: event.is_space(),
            is_skipped: event.is_skipped(),
        })
    }
}

fn owned_kind(kind: EventKind<'_>) -> Option<TextEventKind> {
    Some(match kind {
        EventKind::Glyph { index, text, .. } => TextEventKind::Glyph {
            index,
            text: text.into(),
        },
        EventKind::Marker(name) => TextEventKind::Marker(name.into()),
        EventKind::Waiting => TextEventKind::Waiting,
        EventKind::StageChanged(stage) => TextEventKind::StageChanged(stage),
        EventKind::Settled => TextEventKind::Settled,
        EventKind::LoopRestarted => TextEventKind::LoopRestarted,
        EventKind::Complete => TextEventKind::Complete,
        EventKind::Sound {
            name, pitch, volume, ..
        } => TextEventKind::Sound {
            name: name.into(),
            pitch,
            volume,
        },
        EventKind::Prompt => TextEventKind::Prompt,
        _ => return None,
    })
}
