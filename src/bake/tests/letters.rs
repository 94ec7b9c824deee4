//! Random runs of formatting and typing, judged by what the baker then reads.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use fastrand::Rng;

use crate::bake::StyledText;
use crate::markup::{NodeKind, SizeChange, Styling, Token, tokenize};
use crate::project::edits::letters::{Aspect, Change, Letters};
use crate::project::history::History;
use crate::project::{Project, ResolvedStyle, Scene, parse};
use crate::runtime::Color;

const PROJECT: &str = r#"{
  "styles": { "loud": { "weight": 900, "color": "orange", "size": "2em" } },
  "images": { "coin": "coin.png" },
  "locales": { "ar": { "size": 40 } },
  "scenes": [{ "arguments": { "name": "Ann <b>", "none": "" } }]
}"#;

const WORDS: [&str; 16] = [
    "one ",
    "two",
    " ",
    "\n",
    "مرحبا ",
    "e\u{301}",
    "👩‍🚀",
    "&lt;",
    "{{",
    "{name}",
    "{none}",
    "<br/>",
    "<page/>",
    "<pause=1/>",
    "<img src=coin/>",
    "<count to=1250/>",
];

/// Tags that people write, and mistakes that they make.
const HAND_WRITTEN: [&str; 30] = [
    "</>",
    "</>",
    "</>",
    "</b>",
    "</wave>",
    "<b>",
    "<i>",
    "<color=red>",
    "<size=150%>",
    "<font face='A B' color=blue size=20>",
    "<look=gold>",
    "<loud>",
    "<wave>",
    "<shake=2 style=loud>",
    "<anim id=wave start=1>",
    "<link=shop>",
    "<ruby=よみ>漢字</>",
    "<Enter>",
    "<odd x=1>",
    "<",
    "<x=",
    "b>",
    "&l",
    "t;",
    "{",
    "}",
    "\r",
    "\u{301}",
    "{missing}",
    "{n, plural, one {# coin} other {# coins}}",
];

const EFFECTS: [&str; 3] = ["wave", "shake", "fade_in"];
const ASPECTS: [Aspect; 5] = [Aspect::Font, Aspect::Size, Aspect::Weight, Aspect::Color, Aspect::Look];

/// What the baker gives one glyph.
#[derive(Clone, Debug, PartialEq)]
struct GlyphFormat {
    style: ResolvedStyle,
    /// The attributes of each of its effects' tags, by effect.
    effects: BTreeMap<String, Vec<BTreeMap<String, String>>>,
    reading: Option<String>,
}

#[derive(Debug, PartialEq)]
struct ReadText {
    plain: String,
    page_breaks: Vec<u32>,
    glyphs: Vec<GlyphFormat>,
}

fn read(project: &Project, scene: &Scene, locale: Option<&str>) -> ReadText {
    let text = StyledText::new(project, scene, locale).unwrap();
    let format_of = |style: &u32| GlyphFormat {
        style: text.styles[*style as usize].clone(),
        effects: BTreeMap::new(),
        reading: None,
    };
    let mut glyphs: Vec<GlyphFormat> = text.glyph_styles.iter().map(format_of).collect();
    for node in &text.parsed.nodes {
        for glyph in &mut glyphs[node.glyphs.clone()] {
            if let NodeKind::Animation(name) = &node.kind {
                let attributes = node.attributes.iter().map(|it| (it.name.clone(), it.value.clone()));
                let uses = glyph.effects.entry(name.clone()).or_default();
                uses.push(attributes.collect());
                uses.sort();
            }
            if let Some(Styling::Reading(reading)) = node.stylings.first() {
                glyph.reading = Some(reading.clone());
            }
        }
    }
    ReadText {
        page_breaks: text.page_breaks(),
        plain: text.parsed.glyphs.text,
        glyphs,
    }
}

fn random_text(random: &mut Rng, is_hand_written: bool) -> String {
    let mut text = "Go ".to_owned();
    for _ in 0..random.usize(4..24) {
        let pieces = if is_hand_written && random.bool() {
            &HAND_WRITTEN[..]
        } else {
            &WORDS
        };
        text += random.choice(pieces).unwrap();
    }
    text
}

fn random_change(random: &mut Rng) -> Change {
    let effect = random.choice(EFFECTS).unwrap().to_owned();
    let color = Color::parse(random.choice(["red", "blue", "white"]).unwrap()).unwrap();
    match random.u8(..14) {
        0 => Change::Set(Styling::Font(
            random.choice(["Lora", "A \"B\" {c}"]).unwrap().to_owned(),
        )),
        1 | 2 => Change::Set(Styling::Size(SizeChange::Set(
            random.choice([20.0, 64.0, 80.5]).unwrap(),
        ))),
        3 => Change::Set(Styling::Weight(random.choice([300, 400, 700]).unwrap())),
        4 | 5 => Change::Set(Styling::Color(color)),
        6 => Change::Set(Styling::Look(random.choice(["gold", "neon"]).unwrap().to_owned())),
        7 | 8 => Change::AddEffect(effect),
        9 | 10 => Change::Tune {
            effect,
            variable: random.choice(["start", "speed"]).unwrap().to_owned(),
            value: random
                .choice([None, Some("0.5"), Some("2")])
                .unwrap()
                .map(str::to_owned),
        },
        11 => Change::Clear(Aspect::effect(&effect)),
        _ => Change::Clear(random.choice(ASPECTS).unwrap()),
    }
}

/// Any two places in the source, also inside a tag or a cluster.
fn random_range(source: &str, random: &mut Rng) -> Range<usize> {
    let [a, b] = [(); 2].map(|()| source.floor_char_boundary(random.usize(..=source.len())));
    a.min(b)..a.max(b)
}

fn shown_color(style: &ResolvedStyle) -> Color {
    if style.fill.is_some() {
        style.color_over_fill
    } else {
        style.color
    }
}

/// What a selected glyph must have after a change. `cleared` is what it has where the change gives no value.
fn expected(before: &GlyphFormat, change: &Change, cleared: &GlyphFormat) -> GlyphFormat {
    let mut glyph = before.clone();
    let style = &mut glyph.style;
    match change {
        Change::Set(Styling::Font(family)) => style.font = Some(family.clone()),
        Change::Set(Styling::Size(SizeChange::Set(size))) => style.size = *size as f32,
        Change::Set(Styling::Weight(weight)) => style.weight = *weight,
        Change::Clear(Aspect::Font) => style.font = cleared.style.font.clone(),
        Change::Clear(Aspect::Size) => style.size = cleared.style.size,
        Change::Clear(Aspect::Weight) => style.weight = cleared.style.weight,
        Change::Set(Styling::Color(_)) | Change::Clear(Aspect::Color) => {
            style.color = cleared.style.color;
            style.color_over_fill = cleared.style.color_over_fill;
        }
        // A look sets all of the paint, and the weight.
        Change::Set(_) | Change::Clear(Aspect::Look) => {
            *style = ResolvedStyle {
                font: style.font.clone(),
                size: style.size,
                italic: style.italic,
                ..cleared.style.clone()
            };
        }
        Change::AddEffect(name) => drop(glyph.effects.insert(name.clone(), cleared.effects[name].clone())),
        Change::Clear(Aspect::Effect(name)) => drop(glyph.effects.remove(name)),
        Change::Tune {
            effect,
            variable,
            value,
        } => {
            let mut none = Vec::new();
            let uses = glyph.effects.get_mut(effect).unwrap_or(&mut none);
            for attributes in uses.iter_mut() {
                attributes.remove(variable);
                attributes.extend(value.clone().map(|value| (variable.clone(), value)));
            }
            uses.sort();
        }
        other => unreachable!("{other:?} is never drawn"),
    }
    glyph
}

/// What `expected` takes from the result must be what was asked for.
fn has_what_was_asked(glyph: &GlyphFormat, change: &Change, own: &ResolvedStyle, is_hand_written: bool) -> bool {
    let style = &glyph.style;
    let is_own_to_give = style.look.is_none() && !is_hand_written;
    match change {
        Change::Set(Styling::Color(color)) => shown_color(style) == *color,
        Change::Set(Styling::Look(name)) => {
            let look = crate::project::looks::all().find(name).unwrap();
            style.look.as_ref() == Some(name) && Some(style.weight.into()) == look.weight.map(|weight| weight.0)
        }
        Change::Clear(Aspect::Look) => style.look.is_none(),
        Change::Clear(Aspect::Font) => style.font == own.font,
        Change::Clear(Aspect::Size) if is_own_to_give => style.size == own.size,
        Change::Clear(Aspect::Weight) if is_own_to_give => style.weight == own.weight,
        Change::Clear(Aspect::Color) if is_own_to_give => style.color == own.color,
        _ => true,
    }
}

fn tag_count(source: &str) -> usize {
    let is_opening = |token: &Token| matches!(token, Token::Open(tag) if !tag.self_closing);
    tokenize(source).iter().filter(|token| is_opening(token)).count()
}

/// The text that a seed edits is the scene's own, a translation, an item's, or an item's translation.
struct Session {
    history: History,
    item: Option<usize>,
    locale: Option<&'static str>,
}

impl Session {
    fn new(seed: u64, source: String) -> Self {
        let mut project = parse(PROJECT, Path::new("")).unwrap().project;
        let item = (seed % 4 >= 2).then_some(0);
        if item.is_some() {
            project.scenes[0].text = "Go".to_owned();
            crate::project::edits::own_text_into_item(&mut project, 0);
        }
        let mut session = Self {
            history: History::new(Arc::new(project)),
            item,
            locale: (seed % 2 == 1).then_some("ar"),
        };
        session.write(source);
        session
    }

    fn scene(&self) -> Scene {
        let project = self.history.current();
        let scene = &project.scenes[0];
        match self.item {
            Some(index) => project.item_as_scene(scene, &scene.items[index]),
            None => scene.clone(),
        }
    }

    fn letters(&self) -> Letters {
        let scene = self.scene();
        let source = self.locale.map_or(&scene.text, |code| &scene.translations[code]);
        Letters::new(self.history.current().clone(), &scene, source, self.locale).unwrap()
    }

    fn read(&self) -> ReadText {
        read(self.history.current(), &self.scene(), self.locale)
    }

    fn write(&mut self, source: String) {
        self.history.change("Edit", |project| {
            project.scenes[0].edit_text_of(self.item, |text| match self.locale {
                Some(code) => text.translations.set(code, source),
                None => text.text = source,
            })
        });
        self.history.commit();
    }
}

/// Makes one change, checks every glyph, and returns the new selection.
fn format_and_check(
    session: &mut Session,
    selected: Range<usize>,
    change: &Change,
    is_hand_written: bool,
) -> Range<usize> {
    let letters = session.letters();
    let before = session.read();
    let case = format!("{change:?} on {selected:?} of {:?}", letters.written.source);
    let asked = letters.written.letters_in(&selected);
    let asked = asked[0].plain.start..asked[asked.len() - 1].plain.end;
    let rewritten = letters.format(selected, change).expect(&case);
    let case = format!("{case} gave {:?}", rewritten.source);
    session.write(rewritten.source);
    let after = session.read();
    assert_eq!(after.plain, before.plain, "{case}");
    assert_eq!(after.page_breaks, before.page_breaks, "{case}");

    let written = session.letters().written;
    let changed = written.plain_of(rewritten.selected.start)..written.plain_of(rewritten.selected.end);
    assert!(changed.start <= asked.start && asked.end <= changed.end, "{case}");
    for (glyph, end) in written.glyph_ends.iter().enumerate() {
        let (old, new) = (&before.glyphs[glyph], &after.glyphs[glyph]);
        let last_byte = *end as usize - 1;
        if changed.contains(&last_byte) {
            assert!(
                asked.contains(&last_byte) || is_hand_written,
                "only a reading widens it: {case}"
            );
            assert!(
                has_what_was_asked(new, change, &letters.style, is_hand_written),
                "glyph {glyph}: {case}"
            );
            assert!(*new == expected(old, change, new), "glyph {glyph}: {case}");
        } else {
            assert!(new == old, "glyph {glyph} is not selected: {case}");
        }
    }
    rewritten.selected
}

/// No two like tags meet, and no letter is under more than a few that set one thing.
fn assert_no_pile(letters: &Letters) {
    let written = &letters.written;
    for pair in written.stretches.windows(2) {
        let between = &written.source[pair[0].source.end..pair[1].source.start];
        let closed = written.tags_around(pair[0].tag).take(between.matches("</>").count());
        let reopened = between.trim_start_matches("</>");
        let meets = closed
            .last()
            .is_some_and(|tag| reopened.starts_with(&written.tags[tag].opening));
        assert!(!meets && !reopened.contains("</>"), "{between} in {:?}", written.source);
    }
    for stretch in &written.stretches {
        let tags: Vec<_> = written.tags_around(stretch.tag).map(|tag| &written.tags[tag]).collect();
        for name in EFFECTS {
            let uses = tags.iter().filter(|tag| tag.effect.as_deref() == Some(name));
            assert!(uses.count() <= 1, "{name} in {:?}", written.source);
        }
        for aspect in ASPECTS {
            let setting = tags
                .iter()
                .flat_map(|tag| &tag.stylings)
                .filter(|it| Aspect::of(it) == aspect);
            assert!(setting.count() <= 3, "{aspect:?} in {:?}", written.source);
        }
    }
}

#[test]
fn any_run_of_changes_gives_each_glyph_what_was_asked_and_undoes_to_the_same_bytes() {
    let mut change_count = 0;
    for seed in 0..240 {
        let mut random = Rng::with_seed(seed);
        let is_hand_written = seed >= 80;
        let first_source = random_text(&mut random, is_hand_written);
        let mut session = Session::new(seed, first_source.clone());
        let mut saved = vec![session.history.current().to_text()];
        for _ in 0..25 {
            let written = session.letters().written;
            let selected = random_range(&written.source, &mut random);
            if written.letters_in(&selected).is_empty() {
                continue;
            }
            let change = random_change(&mut random);
            let selected = format_and_check(&mut session, selected, &change, is_hand_written);
            let letters = session.letters();
            let again = letters.format(selected, &change).unwrap().source;
            let source = &letters.written.source;
            assert!(
                tag_count(&again) <= tag_count(source),
                "{change:?} twice: {source:?}, {again:?}"
            );
            if !is_hand_written {
                assert_no_pile(&letters);
            }
            saved.push(session.history.current().to_text());
            change_count += 1;
        }
        if !is_hand_written {
            let letters = session.letters();
            let bare = letters.format(0..letters.written.source.len(), &Change::ClearAll);
            assert_eq!(bare.unwrap().source, first_source, "seed {seed}");
        }
        saved.dedup();
        for state in saved.iter().rev().skip(1) {
            session.history.undo();
            assert_eq!(session.history.current().to_text(), *state, "seed {seed}");
        }
    }
    assert!(change_count > 4000, "only {change_count} changes were made");
}

#[test]
fn whatever_is_typed_shows_as_typed_and_leaves_the_other_letters_as_they_were() {
    for seed in 0..200 {
        let mut random = Rng::with_seed(seed);
        let mut session = Session::new(seed & 2, random_text(&mut random, true));
        for _ in 0..20 {
            let letters = session.letters();
            let written = &letters.written;
            let mut selected = random_range(&written.source, &mut random);
            selected.end = written
                .source
                .floor_char_boundary(selected.end.min(selected.start + random.usize(..12)));
            let typed = random
                .choice([&HAND_WRITTEN[..], &WORDS, &[""; 9]].concat())
                .unwrap()
                .replace('\r', "");
            let case = format!("{typed:?} over {selected:?} of {:?}", written.source);
            let replaced = match written.letters_in(&selected) {
                [] => written.plain_of(selected.start)..written.plain_of(selected.start),
                all => all[0].plain.start..all[all.len() - 1].plain.end,
            };
            let before = session.read();
            session.write(letters.type_over(selected, &typed).expect(&case).source);
            let after = session.read();
            let mut plain = before.plain.clone();
            plain.replace_range(replaced.clone(), &typed);
            assert_eq!(after.plain, plain, "{case}");

            let glyphs_until = |byte: usize| written.glyph_ends.partition_point(|end| *end as usize <= byte);
            let earlier = glyphs_until(replaced.start);
            assert!(after.glyphs[..earlier] == before.glyphs[..earlier], "{case}");
            // The first glyph after it may have become part of the one before.
            let later = before.glyphs[glyphs_until(replaced.end)..].get(1..).unwrap_or_default();
            assert!(after.glyphs.ends_with(later), "{case}");
        }
    }
}
