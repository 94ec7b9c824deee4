use serde_json::Value;

use super::*;
use crate::runtime::{Glyphs, ProblemKind, display_text};

struct TestNames;

/// The value of `{who}`.
struct Who(Option<&'static str>);

impl Names for TestNames {
    fn has(&self, kind: NameKind, name: &str) -> bool {
        self.all(kind).iter().any(|known| known.eq_ignore_ascii_case(name))
    }

    fn all(&self, kind: NameKind) -> Vec<&str> {
        match kind {
            NameKind::Effect => vec!["wave", "bounce", "shake", "typewriter"],
            NameKind::Style => vec!["danger"],
            NameKind::Image => vec!["key"],
        }
    }
}

impl ArgumentValues for Who {
    fn value_of(&self, name: &str) -> Option<&str> {
        if name == "who" { self.0 } else { None }
    }
}

fn parsed(text: &str) -> ParsedText {
    parse(
        text,
        &TestNames,
        &Who(Some("<shake>")),
        TextLocales::default(),
        &mut KeptLines::default(),
    )
    .unwrap()
}

fn prefix(document: &ParsedText, count: usize) -> String {
    display_text(&document.glyphs, &document.display, 0..count.min(document.glyphs.len()))
}

fn warning_kinds(document: &ParsedText) -> Vec<ProblemKind> {
    document
        .warnings
        .in_text_order()
        .iter()
        .map(|warning| warning.kind)
        .collect()
}

fn first_warning(text: &str) -> String {
    parsed(text).warnings.in_text_order()[0].message.clone()
}

fn words(text: &str) -> Vec<String> {
    let glyphs = parsed(text).glyphs;
    let mut words = vec![String::new(); glyphs.words.last().map_or(0, |last| *last as usize + 1)];
    for (glyph, word) in glyphs.words.iter().enumerate() {
        words[*word as usize] += glyphs.text_of(glyph);
    }
    words
}

#[test]
fn every_markup_case_holds() {
    for line in include_str!("../../tests/cases/markup.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let document = parsed(case["text"].as_str().unwrap());
        let animations = document
            .nodes
            .iter()
            .filter(|node| matches!(node.kind, NodeKind::Animation(_)));
        let ranges: Value = animations
            .map(|node| vec![node.glyphs.start, node.glyphs.end])
            .collect();
        assert_eq!(case["plain"], document.glyphs.text, "{line}");
        assert_eq!(case["animation_ranges"], ranges, "{line}");
        if let Some(display) = case.get("display") {
            assert_eq!(*display, prefix(&document, usize::MAX), "{line}");
        }
        if let Some(warns) = case.get("warns") {
            assert_eq!(*warns, !warning_kinds(&document).is_empty(), "{line}");
        }
    }
}

#[test]
fn the_example_of_each_built_in_tag_parses_with_no_warning() {
    for tag in TAGS {
        let close = if tag.holds_text() { "</>" } else { "" };
        let text = format!("{}a{close}", tag.example.replace("coin", "key"));
        let document = parsed(&text);
        assert_eq!(document.nodes[0].tag.as_deref(), Some(tag.name));
        assert_eq!(warning_kinds(&document), [], "{text}");
    }
}

fn assert_glyphs_cover_their_text(glyphs: &Glyphs) {
    let clusters: Vec<&str> = (0..glyphs.len()).map(|glyph| glyphs.text_of(glyph)).collect();
    assert_eq!(clusters.concat(), glyphs.text);
    assert!(!clusters.contains(&""), "{glyphs:?}");
    assert_eq!(glyphs.classes.len(), clusters.len(), "{glyphs:?}");
    assert_eq!(glyphs.words.len(), clusters.len(), "{glyphs:?}");
    assert!(glyphs.words.is_sorted(), "{glyphs:?}");
}

#[test]
fn any_string_parses_and_its_display_text_has_the_same_plain_text() {
    #[rustfmt::skip]
    const PIECES: [&str; 40] = [
        "<", ">", "</", "/>", "</>", "=", "\"", "'", "“", "”", " ", "b", "wave", "<b>", "</b>", "<wave>", "<x>",
        "<x/>", "<img src=key>", "<color=red>", "<pause=1/>", "<br>", "&", "&lt;", "&#13;", "&#x", ";", "{", "}",
        "{who}", "\r", "\n", "é", "\u{301}", "👩", "\u{200d}", "🇯", "\u{fffc}", "\u{600}", "id",
    ];
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..20_000 {
        let text: String = (0..random.usize(..14))
            .map(|_| PIECES[random.usize(..PIECES.len())])
            .collect();
        let document = parsed(&text);
        assert_glyphs_cover_their_text(&document.glyphs);
        let cut = random.usize(..=document.glyphs.len());
        for count in [cut, document.glyphs.len()] {
            // Arguments are filled in once, so the display text is read with none.
            let reread = parse(
                &prefix(&document, count),
                &TestNames,
                &Who(None),
                TextLocales::default(),
                &mut KeptLines::default(),
            )
            .unwrap();
            assert_eq!(reread.glyphs.text, document.glyphs.slice(0..count), "{text:?}");
        }
    }
}

#[test]
fn a_prefix_closes_its_open_tags_and_opens_none_early() {
    let document = parsed("a<b>c<wave><i>d</></>e</><img src=key/><u>f</>");
    let prefixes: Vec<_> = (0..6).map(|count| prefix(&document, count)).collect();
    assert_eq!(prefixes[..4], ["", "a", "a<b>c</>", "a<b>c<i>d</></>"]);
    assert_eq!(prefixes[5], "a<b>c<i>d</>e</><img src=key/>");
}

#[test]
fn bad_values_warn_and_are_ignored() {
    let cases = [
        ("<speed=0>a</>", ProblemKind::BadValue),
        ("<speed=-1>a</>", ProblemKind::BadValue),
        ("a<pause=NaN/>", ProblemKind::BadValue),
        ("a<pause=inf/>", ProblemKind::BadValue),
        ("a<pause/>", ProblemKind::MissingValue),
        ("<size=0>a</>", ProblemKind::BadValue),
        ("<color=nope>a</>", ProblemKind::BadValue),
        ("<anim id=nope>a</>", ProblemKind::UnknownEffect),
    ];
    for (text, kind) in cases {
        let document = parsed(text);
        assert_eq!(document.glyphs.text, "a", "{text}");
        assert_eq!(warning_kinds(&document), [kind], "{text}");
        assert!(document.marks.is_empty(), "{text}");
        assert!(document.nodes.iter().all(|node| node.stylings.is_empty()), "{text}");
    }
    assert!(first_warning("<pause=1,5/>").contains("has a comma; write 1.5"));
    assert!(first_warning("<pause=0,125/>").contains("has a comma; write 0.125"));
    assert!(first_warning("<count to=1,250,000/>").contains("has a comma; write 1250000"));
    assert!(first_warning("<wvae>a</>").contains("did you mean \"wave\""));
}

#[test]
fn an_argument_is_text_and_never_markup() {
    let document = parsed("{{{who}}} {other}");
    assert_eq!(document.glyphs.text, "{<shake>} {other}");
    assert_eq!(warning_kinds(&document), [ProblemKind::MissingArgument]);
}

#[test]
fn opening_marks_go_with_the_word_after() {
    assert_eq!(
        words(" He said, \"go (now)!\" ¿Qué? 👩‍🚀"),
        [" He ", "said, ", "\"go ", "(now)!\" ", "¿Qué? ", "👩‍🚀"]
    );
    assert_eq!(
        words("„Ja“, don't « oui » 3.14"),
        ["„Ja“, ", "don't ", "« oui » ", "3.14"]
    );
    assert_eq!(words("说：“好”。"), ["说：", "“好”。"]);
}

#[cfg(feature = "text")]
#[test]
fn scripts_with_no_spaces_are_cut_into_words() {
    assert_eq!(words("แมวกินปลา"), ["แมว", "กิน", "ปลา"]);
    assert_eq!(words("我们喜欢音乐。OK"), ["我们", "喜欢", "音乐。", "OK"]);
    assert_eq!(words("「ドラゴン」は友達です"), ["「ドラゴン」", "は", "友達", "です"]);
    assert_eq!(words(&"แมวกินปลา".repeat(1000)), ["แมว", "กิน", "ปลา"].repeat(1000));
}

#[test]
fn a_close_goes_to_the_known_tag_that_needs_it() {
    // The text, and its plain text with the animated part in brackets.
    let cases = [
        ("<wave>Press <Enter> now</> ok", "[Press <Enter> now] ok"),
        ("<wave><Ctrl>+<C></> ok", "[<Ctrl>+<C>] ok"),
        ("<wave><b><X> or <Y></> c</> ok", "[<X> or <Y> c] ok"),
        ("<b><wave><Esc></> a</b> ok", "[<Esc>] a ok"),
        ("<Tab> <wave>a <Esc></> <wvae>b</>", "<Tab> [a <Esc>] b"),
        ("<wave>a <wvae>b</> c</> ok", "[a b c] ok"),
        ("<wave>a <wvae>b</></wave> ok", "[a b] ok"),
        ("<wave><b><wvae>a</></b> b", "[a b]"),
        ("<wvae>a</> <wave>b", "a [b]"),
        ("<wave>a <x y=1>b</> c", "[a b c]"),
    ];
    for (text, expected) in cases {
        let ParsedText { glyphs, nodes, .. } = parsed(text);
        let is_animation = |node: &&TreeNode| matches!(node.kind, NodeKind::Animation(_));
        let moving = &nodes.iter().find(is_animation).unwrap().glyphs;
        let mut found = glyphs.text.clone();
        found.insert(moving.end, ']');
        found.insert(moving.start, '[');
        assert_eq!(found, expected, "{text}");
    }
    assert_eq!(warning_kinds(&parsed(cases[0].0)), [ProblemKind::UnknownName]);
}

#[test]
fn initials_abbreviations_and_ordinals_end_no_sentence() {
    // A bar follows each true ending.
    let cases = [
        ("de", "Am 3. Mai kam z. B. J. R. Hale.| Ende"),
        (
            "de",
            "Im 2. Stock wohnt u. a. Ludwig XIV. mit Hund.| Ich bin 30.| Peter auch",
        ),
        ("da", "Den 3. maj kom han.| Slut"),
        ("en", "The U.S. Army left the U.S.| Then it rained"),
        ("en", "John F. Kennedy, Ph.D. in law, came at 5 p.m. on foot.| Bye"),
        ("en", "So do I.| Bob chose plan B.| It failed"),
        ("en", "J. A. Smith has pens etc. and ink etc.| They leak"),
        ("en", "I am 30.| Bob is 3.| ok.| it's Al's.| see x.io.| Bye"),
        ("en", "3.| 2.| 1.| Go"),
        ("en", "Plan B.|\nRun"),
        ("ru", "А. С. Пушкин и я.| Конец"),
    ];
    for (language, marked) in cases {
        let glyphs = parsed(&marked.replace('|', "")).glyphs;
        let mut found = glyphs.text.clone();
        for (glyph, ending) in endings(&glyphs, 0..glyphs.len(), &Abbreviations::new(&[], Some(language)))
            .iter()
            .rev()
        {
            if *ending == Ending::Sentence {
                found.insert(glyphs.start(glyph + 1), '|');
            }
        }
        assert_eq!(found, marked);
    }
}

#[test]
fn sentences_and_clauses_end_once_and_only_where_they_do() {
    let cases: [(&str, &[&str]); 10] = [
        ("Pi is 3.14. Yes", &["Pi is 3.14."]),
        ("Mr. Li left. Bye", &["Mr. Li left."]),
        ("What?! No", &["What?!"]),
        ("\"Go.\" Then... 1,000 more.", &["\"Go.\"", "\"Go.\" Then..."]),
        ("See a.com/x?y=1 at 5:30, Cpl. Li", &["See a.com/x?y=1 at 5:30,"]),
        (
            "はい。「うん！」ね、そう",
            &["はい。", "はい。「うん！」", "はい。「うん！」ね、"],
        ),
        ("لماذا؟ نعم، لا", &["لماذا؟", "لماذا؟ نعم،"]),
        ("हाँ। नहीं", &["हाँ।"]),
        ("« Non. » Bon", &["« Non. »"]),
        ("End.  ", &[]),
    ];
    for (text, expected) in cases {
        let glyphs = parsed(text).glyphs;
        let found = endings(
            &glyphs,
            0..glyphs.len(),
            &Abbreviations::new(&["Cpl.".to_owned()], None),
        );
        let ended: Vec<&str> = found.iter().map(|(glyph, _)| glyphs.slice(0..glyph + 1)).collect();
        assert_eq!(ended, expected);
    }
}

#[test]
fn animation_tags_stop_at_32_deep_and_style_tags_never_do() {
    let deep = parsed(&format!("{}a{}", "<wave>".repeat(40), "</>".repeat(40)));
    assert_eq!(deep.nodes.len(), 33);
    assert_eq!(warning_kinds(&deep), [ProblemKind::OverLimit; 8]);
    let bold = parsed(&format!("{}a", "<b>".repeat(200_000)));
    assert_eq!(bold.nodes.last().unwrap().depth, 200_000);
}

/// Each of these would take minutes if a failed tag or a stray close were searched from afresh.
#[test]
fn unfinished_tags_by_the_hundred_thousand_are_text() {
    for piece in ["<a b=", "<a=", "<a b=\"", "<a=“ "] {
        let text = piece.repeat(100_000);
        assert_eq!(tokenize(&text), [Token::Text(0..text.len())]);
    }
    assert_eq!(parsed(&("<b>".repeat(50_000) + &"</i>".repeat(50_000))).glyphs.len(), 0);
}
