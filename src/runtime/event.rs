//! What happens as a scene plays, and when.

use super::{GlyphClass, Motion, Sound, Stage, StopKind};

/// Something that a player reports.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Event<'a> {
    /// The scene time at which it fell due, in seconds.
    pub time: f64,
    /// What happened.
    pub kind: EventKind<'a>,
    attributes: &'a [(String, String)],
    is_space: bool,
    is_skipped: bool,
}

/// Events are equal if they have the same time and kind, however they were reached.
impl PartialEq for Event<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.time == other.time && self.kind == other.kind
    }
}

impl<'a> Event<'a> {
    pub(super) fn new(time: f64, kind: EventKind<'a>) -> Self {
        Self {
            time,
            kind,
            attributes: &[],
            is_space: false,
            is_skipped: false,
        }
    }

    pub(super) fn of_planned(motion: &'a Motion, planned: &PlannedEvent, time: f64) -> Self {
        let mut event = Self::new(time, event_kind(motion, planned));
        match planned.cause {
            Cause::Glyph(index) => event.is_space = motion.glyphs.classes[index].is(GlyphClass::WHITESPACE),
            Cause::Stop(index) => event.attributes = &motion.pages[planned.page].stops[index].attributes,
            Cause::Marker(index) => event.attributes = &motion.markers[index].attributes,
            Cause::Stage(_) | Cause::Settled | Cause::Prompt => {}
        }
        event
    }

    pub(super) fn skipped(self) -> Self {
        Self {
            is_skipped: true,
            ..self
        }
    }

    /// The names and values of a marker's other attributes, as in `<event name=face mood=angry/>`.
    pub fn attributes(&self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        self.attributes
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// Whether it is a glyph that is white space.
    pub fn is_space(&self) -> bool {
        self.is_space
    }

    /// Whether `advance` or `skip_to_end` jumped over it. A game makes no typing sound for such a glyph.
    pub fn is_skipped(&self) -> bool {
        self.is_skipped
    }
}

/// The kinds of [`Event`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum EventKind<'a> {
    /// A glyph has been revealed.
    #[non_exhaustive]
    Glyph {
        /// Its place in logical order.
        index: usize,
        /// Its grapheme cluster.
        text: &'a str,
    },
    /// A text has reached an `<event>` tag of this name, or the scene a marker.
    Marker(&'a str),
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
    /// A typing sound or a `<sound>` tag is to be played. None is sent for text that the host skips.
    #[non_exhaustive]
    Sound {
        /// One of the project's `sounds` or a file, as the project writes it.
        name: &'a str,
        /// 2 plays twice as fast, and so an octave higher.
        pitch: f32,
        /// 1 is as loud as the file.
        volume: f32,
    },
    /// All of the last page has appeared, and stays until `advance` or `dismiss`. It needs the scene's `play.wait`.
    Prompt,
}

/// An event of one forward pass, before the host's choices move it.
#[derive(Clone, Copy, Debug)]
pub(super) struct PlannedEvent {
    pub page: usize,
    /// From the page's start, but for a marker's.
    pub time: f64,
    /// How many of the page's waits come before it.
    pub waits: usize,
    /// Whether it is its page's first.
    pub opens_page: bool,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cause {
    Glyph(usize),
    /// An index into the page's stops.
    Stop(usize),
    Stage(Stage),
    Settled,
    /// An index into the scene's markers.
    Marker(usize),
    Prompt,
}

/// The events of one pass in text order, which breaks ties in time.
pub(super) fn planned_events(motion: &Motion) -> Vec<PlannedEvent> {
    let mut events = Vec::with_capacity(motion.glyphs.len() + 4 * motion.pages.len());
    for number in 0..motion.pages.len() {
        let first = events.len();
        plan_page(motion, number, |time, waits, cause| {
            let opens_page = events.len() == first;
            events.push(PlannedEvent {
                page: number,
                time,
                waits,
                opens_page,
                cause,
            })
        });
    }
    for (index, marker) in motion.markers.iter().enumerate() {
        events.push(PlannedEvent {
            page: 0,
            time: marker.time,
            waits: 0,
            opens_page: false,
            cause: Cause::Marker(index),
        });
    }
    if motion.play.wait {
        events.push(PlannedEvent {
            page: motion.pages.len() - 1,
            time: 0.0,
            waits: 0,
            opens_page: false,
            cause: Cause::Prompt,
        });
    }
    events
}

/// Gives `add` each event's time, the number of waits before it, and its cause.
fn plan_page(motion: &Motion, number: usize, mut add: impl FnMut(f64, usize, Cause)) {
    let page = &motion.pages[number];
    // In a scene with items, the last page's stages are those of the whole scene.
    let is_last = number + 1 == motion.pages.len();
    let shot = if is_last { motion.shot.as_ref() } else { None };
    let has_intro = page.intro_end > 0.0 || shot.is_some_and(|shot| shot.settle > 0.0);
    add(
        0.0,
        0,
        Cause::Stage(if has_intro { Stage::Intro } else { Stage::Default }),
    );
    let mut waits = 0;
    let mut stops = page.stops.iter().enumerate().peekable();
    for glyph in page.glyphs.start..=page.glyphs.end {
        while let Some((index, stop)) = stops.next_if(|(_, stop)| stop.glyph <= glyph) {
            match stop.kind {
                StopKind::Marker(_) | StopKind::Sound(_) => add(stop.time, waits, Cause::Stop(index)),
                StopKind::Wait(_) => {
                    add(stop.time, waits, Cause::Stop(index));
                    waits += 1;
                }
                StopKind::Pause(_) => {}
            }
        }
        if glyph < page.glyphs.end {
            add(motion.revealed.at(glyph as usize), waits, Cause::Glyph(glyph as usize));
        }
    }
    if has_intro {
        add(page.intro_end, waits, Cause::Stage(Stage::Default));
    }
    add(page.settle, waits, Cause::Settled);
    let own_instances = page.instances.iter().filter(|instance| instance.spoken.is_none());
    let mut effects = own_instances.map(|instance| instance.effect as usize);
    let has_outro = match shot {
        Some(shot) => shot.has_outro,
        None => effects.any(|effect| motion.effects[effect].outro.is_some()),
    };
    if has_outro {
        add(page.outro_start, waits, Cause::Stage(Stage::Outro));
    }
}

fn event_kind<'a>(motion: &'a Motion, event: &PlannedEvent) -> EventKind<'a> {
    match event.cause {
        Cause::Glyph(index) => EventKind::Glyph {
            index,
            text: motion.glyphs.text_of(index),
        },
        Cause::Stop(index) => match &motion.pages[event.page].stops[index].kind {
            StopKind::Marker(name) => EventKind::Marker(name),
            StopKind::Sound(sound) => sound_event(sound),
            StopKind::Wait(_) | StopKind::Pause(_) => EventKind::Waiting,
        },
        Cause::Stage(stage) => EventKind::StageChanged(stage),
        Cause::Settled => EventKind::Settled,
        Cause::Prompt => EventKind::Prompt,
        Cause::Marker(index) => {
            let marker = &motion.markers[index];
            marker
                .sound
                .as_ref()
                .map_or(EventKind::Marker(&marker.name), sound_event)
        }
    }
}

fn sound_event(sound: &Sound) -> EventKind<'_> {
    EventKind::Sound {
        name: &sound.name,
        pitch: sound.pitch,
        volume: sound.volume,
    }
}
