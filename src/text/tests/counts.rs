//! Numbers that run.

use super::*;
use crate::runtime::Player;

fn counted(text: &str, locale: &str, align: &str) -> Baked {
    let mut project = scene(text, json!({ "size": 30, "align": align }));
    project["locale"] = locale.into();
    project["scenes"][0]["arguments"] = json!({ "score": "4096" });
    let output = bake(&project);
    assert_eq!(output.warnings, []);
    // All that follows is drawn from the file alone.
    Baked::from_bytes(&output.baked.to_ktb()).unwrap()
}

/// Whether a count that stands at the right looks at a time as one does that stays on `value`.
#[track_caller]
fn assert_shows(baked: &Baked, time: f64, locale: &str, value: &str) {
    let still = counted(&format!("<count from={value} to={value}/>"), locale, "right");
    assert!(
        are_alike(&drawn(baked, time), &drawn(&still, 0.0), 0.01),
        "{value} at {time}"
    );
}

#[test]
fn its_text_is_its_widest_value_as_the_locale_writes_it() {
    for (tag, locale, expected) in [
        ("<count to=12500/>", "en", "12,500"),
        ("<count=12500>", "de", "12.500"),
        ("<count to={score}/>", "es", "4096"),
        ("<count to=1234567.5/>", "fr", "1\u{202f}234\u{202f}567,5"),
        ("<count to=1234567/>", "hi", "12,34,567"),
        ("<count to=1.005 decimals=2/>", "de-pirate_speak", "1,01"),
        ("<count to=0.50/>", "en", "0.50"),
        ("<count from=100 to=0/>", "en", "100"),
        ("<count from=99 to=10/>", "en", "10"),
        ("<count from=-40 to=12/>", "sv", "−40"),
        ("<count to=-7/>", "he", "-7"),
        ("<count to=999999999999999/>", "en", "999,999,999,999,999"),
    ] {
        assert_eq!(counted(tag, locale, "left").plain_text(), expected, "{tag}");
    }
    let mut project = scene("<b><count to=1250/></>", json!({}));
    project["locale"] = "ar-EG".into();
    let mut player = Player::new(bake(&project).baked);
    player.seek(2.0);
    assert_eq!(player.display_text(), "<b>١٬٢٥٠</>");
}

#[test]
fn it_runs_through_its_values_and_ends_exactly() {
    let baked = counted("<count to=12500 ease=linear duration=2/>", "en", "right");
    assert_eq!(baked.duration(), 2.0);
    for (time, value) in [
        (0.0, "0"),
        (0.08, "500"),
        (0.16, "1000"),
        (1.0, "6250"),
        (2.0, "12500"),
        (9.0, "12500"),
    ] {
        assert_shows(&baked, time, "en", value);
    }
    assert_eq!(drawn(&baked, 0.08).len(), 3);
    assert_shows(&counted("<count to=1000/>", "en", "right"), 0.5, "en", "875");
    assert_shows(&counted("<count to=99 ease=out_back/>", "en", "right"), 0.6, "en", "99");
    let price = counted("<count from=10.00 to=0.05 ease=linear/>", "en", "right");
    assert_shows(&price, 0.2, "en", "8.01");
    assert_shows(&price, 1.0, "en", "0.05");
}

#[test]
fn separators_and_signs_close_up_to_the_digits() {
    assert_shows(
        &counted("<count to=20000 ease=linear/>", "es", "right"),
        0.25,
        "es",
        "5000",
    );
    let rising = counted("<count from=-2000 to=2000 ease=linear/>", "en", "right");
    for (time, value) in [(0.0, "-2000"), (0.49, "-40"), (0.5, "0"), (1.0, "2000")] {
        assert_shows(&rising, time, "en", value);
    }
    let from_below = counted("<count from=-5 to=1000/>", "en", "right");
    let [sign, five] = drawn(&from_below, 0.0)[..] else {
        panic!("two glyphs show")
    };
    assert!(sign.height() < 4.0 && (0.0..8.0).contains(&(five.left - sign.right)));
}

#[test]
fn it_keeps_its_width_and_stays_on_one_line() {
    for align in ["left", "center", "right"] {
        let baked = counted(&format!("H<count to=1111 align={align}/>H"), "en", "center");
        let ends = |time: f64| {
            let all = drawn(&baked, time);
            [all[0], all[all.len() - 1]]
        };
        assert!([0.0, 0.01, 0.3].iter().all(|time| ends(*time) == ends(1.0)));
        let zero = drawn(&baked, 0.0)[1];
        let share = (zero.left - ends(0.0)[0].right) / (ends(0.0)[1].left - ends(0.0)[0].right - zero.width());
        let expected = ["left", "center", "right"]
            .iter()
            .position(|name| *name == align)
            .unwrap();
        assert!((share - expected as f32 / 2.0).abs() < 0.1, "{align} {share}");
    }
    assert_eq!(
        lines(&set("ab<count to=123456789012/>", json!({}))),
        ["ab", "123,456,789,012"]
    );
}

#[test]
fn a_currency_or_per_cent_sign_stays_close_to_the_digits() {
    let written = |tag: &str, align: &str| counted(&format!("US${tag}\u{a0}%"), "en", align);
    for align in ["left", "center", "right"] {
        let running = written(&format!("<count from=1999 to=49 align={align}/>"), align);
        let short = written("<count from=49 to=49/>", align);
        assert!(are_alike(&drawn(&running, 1.0), &drawn(&short, 0.0), 0.01), "{align}");
    }
}

#[test]
fn it_starts_when_it_appears_however_long_a_wait_lasts() {
    let mut project = scene(
        " <wait/><count to=100 ease=linear/>",
        json!({ "size": 30, "align": "right" }),
    );
    project["scenes"][0]["reveal"] = json!({ "cps": 1000 });
    let baked = bake(&project).baked;
    let start = baked.motion.revealed.at(1);
    assert_shows(&baked, start + 0.5, "en", "50");
    assert!((baked.motion.settle_time() - start - 1.0).abs() < 1e-9);

    let mut player = Player::new(baked.clone());
    player.set_hitch_guard(false);
    player.play();
    player.tick(7.0, |_| {});
    player.advance(|_| {});
    player.tick(0.25, |_| {});
    let mut frame = Frame::default();
    player.frame(&mut frame);
    assert_eq!(frame.count_value(1), Some(25.0));
}

#[test]
fn it_runs_in_an_item_from_that_items_start() {
    let mut project = scene("", json!({ "size": 30, "align": "right" }));
    project["scenes"][0]["items"] = json!([
        { "text": "xyz 987", "hidden": true },
        { "text": "<count to=100 ease=linear/>", "start": 2 },
    ]);
    let baked = Baked::from_bytes(&bake(&project).baked.to_ktb()).unwrap();
    assert_shows(&baked, 2.37, "en", "37");
    assert_eq!(baked.duration(), 3.0);
}

#[test]
fn a_bad_count_says_why() {
    for (text, expected) in [
        ("<count from=3/>", "it needs a number"),
        ("<count to=lots/>", "is not a number"),
        ("<count to=1e15/>", "over 15 digits"),
        ("<count to=5 ease=wobbly/>", "easing"),
        ("<count>5</>", "holds no text"),
    ] {
        let found = messages(&bake(&scene(text, json!({}))));
        assert!(found.contains(expected), "{found}");
    }
}
