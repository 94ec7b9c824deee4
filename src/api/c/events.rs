//! Events as C reads them, and the queue that they wait in.

use std::collections::VecDeque;
use std::ffi::{c_char, c_int};
use std::ptr;

use crate::runtime::{Event, EventKind, Stage};

/// A host that never polls must not grow without end; past this the oldest are dropped.
const MOST_EVENTS: usize = 1 << 21;

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct KtEvent {
    time: f64,
    kind: c_int,
    index: u32,
    text: *const c_char,
}

/// Events that C has not polled yet, with their texts end to end, so that a warm queue allocates nothing.
#[derive(Default)]
pub(super) struct EventQueue {
    events: VecDeque<(KtEvent, EventDetails)>,
    /// Each event's text, and then its attributes' names and values. Each ends in a zero byte.
    texts: VecDeque<u8>,
    /// Those of the event that was last polled.
    polled_texts: Vec<u8>,
    polled: EventDetails,
}

/// What `KtEvent` has no room for.
#[derive(Clone, Copy, Default)]
pub(super) struct EventDetails {
    pub is_space: bool,
    pub is_skipped: bool,
    /// How many bytes of the queue's texts are its own.
    text_length: usize,
}

/// As the header numbers them.
pub(super) fn stage_number(stage: Stage) -> c_int {
    match stage {
        Stage::Intro => 0,
        Stage::Default => 1,
        Stage::Outro => 2,
    }
}

/// As the header numbers them.
fn kind_number(kind: EventKind<'_>) -> c_int {
    match kind {
        EventKind::Glyph { .. } => 0,
        EventKind::Marker(_) => 1,
        EventKind::Waiting => 2,
        EventKind::StageChanged(_) => 3,
        EventKind::Settled => 4,
        EventKind::LoopRestarted => 5,
        EventKind::Complete => 6,
        EventKind::Sound { .. } => 7,
        EventKind::Prompt => 8,
    }
}

/// In 16 bits, since an event has one number for both a sound's pitch and its volume.
fn thousandths(factor: f32) -> u32 {
    u32::from((factor * 1000.0).round() as u16)
}

impl EventQueue {
    pub fn push(&mut self, event: Event<'_>) {
        let index = match event.kind {
            EventKind::Glyph { index, .. } => index as u32,
            EventKind::StageChanged(stage) => stage_number(stage) as u32,
            EventKind::Sound { pitch, volume, .. } => thousandths(pitch) | thousandths(volume) << 16,
            _ => 0,
        };
        let text = match event.kind {
            EventKind::Glyph { text, .. } | EventKind::Marker(text) | EventKind::Sound { name: text, .. } => text,
            _ => "",
        };
        if self.events.len() == MOST_EVENTS {
            self.pop();
        }
        let earlier_length = self.texts.len();
        self.push_text(text);
        for (name, value) in event.attributes() {
            self.push_text(name);
            self.push_text(value);
        }
        let for_c = KtEvent {
            time: event.time,
            kind: kind_number(event.kind),
            index,
            text: ptr::null(),
        };
        let details = EventDetails {
            is_space: event.is_space(),
            is_skipped: event.is_skipped(),
            text_length: self.texts.len() - earlier_length,
        };
        self.events.push_back((for_c, details));
    }

    fn push_text(&mut self, text: &str) {
        self.texts.extend(text.bytes().filter(|byte| *byte != 0));
        self.texts.push_back(0);
    }

    /// The event's text lasts until the next call.
    pub fn pop(&mut self) -> Option<KtEvent> {
        let (event, details) = self.events.pop_front()?;
        self.polled = details;
        self.polled_texts.clear();
        self.polled_texts.extend(self.texts.drain(..details.text_length));
        Some(KtEvent {
            text: self.polled_texts.as_ptr().cast(),
            ..event
        })
    }

    pub fn polled(&self) -> EventDetails {
        self.polled
    }

    /// A name and its value.
    pub fn polled_attribute(&self, index: usize) -> Option<[*const c_char; 2]> {
        let texts = self.polled_texts.split_inclusive(|byte| *byte == 0).skip(1);
        let mut texts = texts.skip(index.checked_mul(2)?).map(|text| text.as_ptr().cast());
        Some([texts.next()?, texts.next()?])
    }
}
