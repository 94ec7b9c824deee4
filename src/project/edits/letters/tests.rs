//! Worked cases. In each text, `[` and `]` mark the selection. The random runs are in `bake/tests/letters.rs`.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::{Aspect, Change, Letters, Rewritten};
use crate::markup::{SizeChange, Styling};
use crate::project::{Start, parse};
use crate::runtime::Color;

const PROJECT: &str = r#"{
  "styles": { "big": { "size": 100 } },
  "images": { "coin": "coin.png" },
  "scenes": [{ "arguments": { "name": "Ann" } }]
}"#;

fn letters_in(project: &str, marked: &str) -> (Letters, Range<usize>) {
    let project = Arc::new(parse(project, Path::new("")).unwrap().project);
    let selected = marked.find('[').unwrap()..marked.find(']').unwrap() - 1;
    let letters = Letters::new(
        project.clone(),
        &project.scenes[0],
        &marked.replace(['[', ']'], ""),
        None,
    );
    (letters.unwrap(), selected)
}

fn with_marks(Rewritten { mut source, selected }: Rewritten) -> String {
    source.insert(selected.end, ']');
    source.insert(selected.start, '[');
    source
}

fn formatted(marked: &str, change: Change) -> String {
    let (letters, selected) = letters_in(PROJECT, marked);
    with_marks(letters.format(selected, &change).unwrap())
}

fn typed(marked: &str, text: &str) -> String {
    let (letters, selected) = letters_in(PROJECT, marked);
    with_marks(letters.type_over(selected, text).unwrap())
}

fn color(name: &str) -> Change {
    Change::Set(Styling::Color(Color::parse(name).unwrap()))
}

fn size(pixels: f64) -> Change {
    Change::Set(Styling::Size(SizeChange::Set(pixels)))
}

fn effect(name: &str) -> Change {
    Change::AddEffect(name.to_owned())
}

fn tune(variable: &str, value: Option<&str>) -> Change {
    Change::Tune {
        effect: "shake".to_owned(),
        variable: variable.to_owned(),
        value: value.map(str::to_owned),
    }
}

#[track_caller]
fn check(before: &str, change: Change, after: &str) {
    assert_eq!(formatted(before, change), after);
}

#[test]
fn a_value_replaces_the_one_that_was_there_and_the_text_s_own_needs_no_tag() {
    check("a [b] c", color("red"), "a <color=#ff0000>[b]</> c");
    check("a <COLOR=blue>[b]</color> c", color("red"), "a <color=#ff0000>[b]</> c");
    check("[<size=9>a</> <size=+2>b</>]", size(80.0), "<size=80>[a b]</>");
    check("a <color=blue>[b]</> c", color("white"), "a [b] c");
    check("<size=80>a</>[b]<size=80>c</>", size(80.0), "<size=80>a[b]c</>");
}

#[test]
fn a_tag_is_nested_or_cut_whichever_takes_fewer() {
    check("<size=9>a[b]c</>", size(80.0), "<size=9>a<size=80>[b]</>c</>");
    check("<size=9>a<size=80>[b]</>c</>", size(9.0), "<size=9>a[b]c</>");
    check("<size=9>a[b</>c]", size(80.0), "<size=9>a</><size=80>[bc]</>");
    check(
        "<size=9>[a]<size=80>b</>c</>",
        size(80.0),
        "<size=80>[a]b</><size=9>c</>",
    );
    check(
        "<size=9>a[b]c</>",
        Change::Clear(Aspect::Size),
        "<size=9>a</>[b]<size=9>c</>",
    );
    check("[a<big>b</>c]", color("red"), "<color=#ff0000>[a<big>b</>c]</>");
    check("[a<big>b</>]", size(80.0), "<size=80>[a</><big><size=80>b]</></>");
}

#[test]
fn bold_is_written_short_where_that_gives_its_weight() {
    let bold = || Change::Set(Styling::Weight(700));
    check("[a]", bold(), "<b>[a]</>");
    check("<look=gold>[a]</>", bold(), "<look=gold><weight=700>[a]</></>");
    check("<b>[a]</b>", Change::Set(Styling::Weight(300)), "<weight=300>[a]</>");
}

#[test]
fn a_look_replaces_a_colour_and_a_superscript_stays_smaller() {
    let gold = Change::Set(Styling::Look("gold".to_owned()));
    check("<color=red><size=9>[a]</></>", gold, "<size=9><look=gold>[a]</></>");
    check("x<sup>[2]</>", size(80.0), "x<size=80><sup>[2]</></>");
}

#[test]
fn a_tag_that_sets_several_things_keeps_the_others() {
    let clear = Change::Clear;
    check(
        "<font=Lora color=red>[a]</font>",
        clear(Aspect::Color),
        "<font=Lora>[a]</>",
    );
    check("<font=Lora size=9>[a]</>", clear(Aspect::Font), "<font size=9>[a]</>");
    check(
        "<wave style=big>[a]</>",
        clear(Aspect::effect("Wave")),
        "<span style=big>[a]</>",
    );
    check(
        "<wave style=big>[a]</>",
        clear(Aspect::Style("big".to_owned())),
        "<wave>[a]</>",
    );
}

#[test]
fn an_effect_is_cut_only_where_nothing_else_can_be() {
    check("<b>a[b</>c]", effect("wave"), "<b>a</><wave><b>[b</>c]</>");
    check(
        "<b>a<wave>b[c</>d]</>",
        Change::Clear(Aspect::Weight),
        "<b>a</><wave><b>b</>[c</>d]",
    );
    check("<wave>a[b</>c]", effect("shake"), "<wave>a<shake>[b</></><shake>c]</>");
    let no_wave = Change::Clear(Aspect::effect("wave"));
    check("[<wave>a<shake>b</></><shake>c</>]", no_wave, "[a<shake>bc]</>");
    check("[<wave>a</><wave>b</>]", size(9.0), "<size=9><wave>[a</><wave>b]</></>");
    check("[<wave=2>a</>b]", effect("wave"), "<wave=2>[ab]</>");
}

#[test]
fn a_variable_or_a_delay_changes_only_on_the_selection() {
    check(
        "<shake=3>[a]</>",
        tune("start", Some("0.5")),
        "<shake=3 start=0.5>[a]</>",
    );
    check(
        "<shake>a[b]</> c",
        tune("speed", Some("2")),
        "<shake>a</><shake speed=2>[b]</> c",
    );
    check("<shake>a</><shake=2>[b]</>", tune("intensity", None), "<shake>a[b]</>");
}

#[test]
fn arguments_counts_clusters_entities_and_words_with_readings_are_never_cut() {
    let italic = || Change::Set(Styling::Italic);
    check("Hi {na[m]e}!", italic(), "Hi <i>[{name}]</>!");
    check("<count [to=12/>] x", italic(), "<i>[<count to=12/>]</> x");
    check("[e]\u{301}x", italic(), "<i>[e\u{301}]</>x");
    check("a&l[t];b", italic(), "a<i>[&lt;]</>b");
    check(
        "<b><ruby=かんじ>[漢]字</>x</>",
        Change::ClearAll,
        "<ruby=かんじ>[漢字]</><b>x</>",
    );
    check(
        "[a<page/>b<img src=coin/>]",
        italic(),
        "<i>[a<page/>b<img src=coin/>]</>",
    );
}

#[test]
fn broken_markup_stays_as_it_is_unless_it_would_be_read_differently() {
    let italic = || Change::Set(Styling::Italic);
    check(
        "<b>a<u>b</b> [c] </> <wave>d",
        italic(),
        "<b>a<u>b</b> <i>[c]</> </> <wave>d",
    );
    check("[a</>b]", italic(), "<i>[ab]</>");
    check("[Press <Enter>]", italic(), "<i>[Press <Enter>]</>");
    check("&l<b>[t]</>;", Change::ClearAll, "&amp;l[t];");
    check("a <x=[1] b", italic(), "a &lt;x=<i>[1]</> b");
}

#[test]
fn what_cannot_be_written_is_refused_with_the_reason() {
    let refusal = |project: &str, marked: &str, change: Change| {
        let (letters, selected) = letters_in(project, marked);
        letters.format(selected, &change).unwrap_err().message().to_owned()
    };
    let has_own_size = r#"{ "styles": { "size": {} }, "scenes": [{}] }"#;
    assert!(refusal(has_own_size, "[a]", size(9.0)).contains("rename the style"));
    assert!(refusal(r#"{ "scenes": [{ "markup": false }] }"#, "[a]", size(9.0)).contains("Read tags"));
    assert!(refusal(PROJECT, "[<b>]a", size(9.0)).contains("Select some letters"));
    assert!(refusal(PROJECT, &("<b>".repeat(5000) + "[a]"), size(9.0)).contains("64 deep"));
}

#[test]
fn the_effects_at_a_caret_are_those_still_open_there() {
    let effects_at = |marked: &str| {
        let (letters, caret) = letters_in(PROJECT, marked);
        let around = letters.written.tags_at(caret.start);
        around.filter_map(|tag| tag.effect.clone()).collect::<Vec<_>>()
    };
    assert_eq!(effects_at("<wave>a<b><anim id=shake>b[]</b>c</>d"), ["wave", "shake"]);
    assert_eq!(effects_at("<wave>a<b><anim id=shake>b</b>c[]</>d"), ["wave"]);
    assert_eq!(effects_at("<wa[]ve>a"), ["wave"]);
    assert!(effects_at("[]<wave>a</>d").is_empty() && effects_at("<wave>a</>[]d").is_empty());
}

#[test]
fn a_summary_says_what_the_letters_share() {
    let (letters, selected) = letters_in(PROJECT, "[<shake start=1><size=9>a</></><shake=2><wave>b]</></>");
    let summary = letters.summary(selected).unwrap();
    assert_eq!(summary.value(|style| style.weight).common(), Some(400));
    assert_eq!(summary.value(|style| style.size).common(), None);
    assert!(summary.has_tag(&Aspect::Size) && !summary.has_tag(&Aspect::Color) && summary.is_formatted());
    assert!(summary.all_have_effect("shake") && !summary.all_have_effect("wave"));
    let start = summary.effects[0].value(|entry| entry.start);
    assert!(start.is_mixed && start.first == Some(Start::Delay(1.0)));
}

#[test]
fn typing_takes_the_style_before_it_and_stays_text() {
    assert_eq!(typed("<b>a</>[]b", "<i>{name}&"), "<b>a&lt;i>{{name}}&amp;[]</>b");
    assert_eq!(typed("[]<b>a</>", "x"), "<b>x[]a</>");
    assert_eq!(typed("a<page/>[]<b>b</>", "x"), "a<page/><b>x[]b</>");
    assert_eq!(typed("a[]<page/>b", "x"), "ax[]<page/>b");
    assert_eq!(typed("<ruby=かん>漢[]</>", "x"), "<ruby=かん>漢</>x[]");
    assert_eq!(typed("a <b[]", ">"), "a &lt;b>[]");
    assert_eq!(typed("[]", "x"), "x[]");
}

#[test]
fn deleting_keeps_the_tags_of_the_letters_that_stay() {
    assert_eq!(typed("<b>a[b</> <wave>c]d</>", ""), "<b>a[]</><wave>d</>");
    assert_eq!(typed("a <wave>[b<pause=1/>c]</> d", ""), "a [] d");
    assert_eq!(typed("<b>a</>[ ]<b>c</>", ""), "<b>a[]c</>");
    assert_eq!(typed("[<wave>ab</> {name}]", "x"), "<wave>x[]</>");
    let (letters, caret) = letters_in(PROJECT, "a<pause=1/>[]<page/>b");
    assert_eq!(letters.mark_before(caret.start), Some(1..11));
    assert_eq!(letters.mark_after(caret.start), Some(11..18));
    assert!(letters.page_ends_after(caret.start) && !letters.page_ends_after(18));
}

#[test]
fn pasted_letters_bring_the_tags_that_are_not_open_there() {
    let (from, copied) = letters_in(PROJECT, "<wave>a[b<b>{name}</>]</>");
    let pasted = |marked: &str| {
        let (letters, selected) = letters_in(PROJECT, marked);
        with_marks(letters.paste_over(selected, &from, copied.clone()).unwrap())
    };
    assert_eq!(pasted("x[]"), "x<wave>b<b>{name}</></>[]");
    assert_eq!(pasted("<wave>x[]</>"), "<wave>xb<b>{name}</>[]</>");
}

#[test]
fn a_lone_argument_is_found_inside_tags_and_its_value_is_literal() {
    let lone = |marked: &str| letters_in(PROJECT, marked).0.written.lone_argument().map(str::to_owned);
    assert_eq!(lone("[]<b>{name}</><wait/>").as_deref(), Some("name"));
    assert_eq!(lone("[]{name}!"), None);
    assert_eq!(lone("[]{{name}}"), None);
    let value = Letters::literal(Arc::default(), "<b>").unwrap();
    assert_eq!(value.type_over(3..3, "{x}").unwrap().source, "<b>{x}");
}
