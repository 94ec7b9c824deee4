//! Readings above words.

use std::ops::Range;

use super::*;

/// The bounds of all pieces but the first of these glyphs.
fn reading(baked: &Baked, glyphs: Range<usize>) -> Bounds {
    let mut all = Vec::new();
    for glyph in glyphs {
        all.extend(
            pieces(baked, glyph)
                .iter()
                .skip(1)
                .map(|piece| piece_bounds(baked, glyph, piece)),
        );
    }
    all.into_iter().reduce(Bounds::union).unwrap()
}

fn middle(bounds: Bounds) -> f32 {
    (bounds.left + bounds.right) / 2.0
}

#[test]
fn a_reading_is_centred_above_its_word_at_half_size_and_is_no_glyph() {
    for style in [
        json!({}),
        json!({ "letter_spacing": 9 }),
        json!({ "size": 300, "overflow": "shrink" }),
    ] {
        let baked = set("a<ruby=HH>HHH</>b", style);
        assert_eq!(baked.plain_text(), "aHHHb");
        let word = ink(&baked, 1).union(ink(&baked, 3));
        let above = reading(&baked, 1..4);
        assert_near(middle(above), middle(word));
        assert_near(above.height(), word.height() / 2.0);
        assert!(above.bottom < word.top && above.bottom > word.top - word.height() / 3.0);
    }
}

#[test]
fn a_line_makes_room_for_a_reading() {
    let baked = set("gg\n<ruby=Ål>Åb</>\nc", json!({ "size": 40, "line_height": 1 }));
    let rows = &baked.layout.as_ref().unwrap().lines;
    assert!(reading(&baked, 3..5).top > rows[1].top - 0.01);
    assert!(reading(&baked, 3..5).bottom < ink(&baked, 3).top);
    assert_near(rows[0].height, 40.0);
    assert_near(rows[2].height, 40.0);
}

#[test]
fn a_wide_reading_keeps_clear_of_its_neighbours() {
    for direction in ["ltr", "rtl"] {
        let style = json!({ "size": 30, "direction": direction });
        let baked = set("H<ruby=wwwwww>ii</><ruby=mmmmm>l</>H", style);
        let first = reading(&baked, 1..3);
        let second = reading(&baked, 3..4);
        assert!(ink(&baked, 0).right < first.left);
        assert!(first.right < second.left);
        assert!(second.right < ink(&baked, 4).left);
        // A word in an alphabet is not pulled apart.
        let plain = set("ii", json!({ "size": 30 }));
        assert_near(
            ink(&baked, 2).left - ink(&baked, 1).left,
            ink(&plain, 1).left - ink(&plain, 0).left,
        );
    }
}

#[test]
fn a_word_with_a_reading_stays_on_one_line() {
    assert_eq!(lines(&set("one two three four", json!({}))), ["one two ", "three four"]);
    let baked = set("one <ruby=x>two three four</> five", json!({}));
    assert_eq!(lines(&baked), ["one ", "two three four ", "five"]);
    let baked = set("mmmmm<ruby=x>mmmm</>", json!({}));
    assert_eq!(lines(&baked), ["mmmmm", "mmmm"]);
}

#[test]
fn a_reading_that_cannot_be_set_says_why() {
    for (text, expected) in [
        ("<ruby=a></>", "has no word"),
        ("<ruby=a>b<br/>c</>", "line or page break"),
        ("<ruby=a>b<page/>c</>", "line or page break"),
        ("<ruby=a>b<ruby=c>d</></>", "inside another"),
        ("<ruby=\"\">b</>", "is not a reading"),
    ] {
        let found = messages(&bake(&scene(text, json!({}))));
        assert!(found.contains(expected) && found.contains("column"), "{found}");
    }
}
