//! Stand-ins for scrambled glyphs.

use std::collections::HashSet;

use super::*;
use crate::runtime::draw::glyph_matrices;

fn scrambled(text: &str, amount: f32, seed: u32) -> Baked {
    let mut project = scene(text, json!({ "size": 30 }));
    add_ramp(&mut project, "scramble", amount, amount);
    project["scenes"][0]["seed"] = seed.into();
    let output = bake(&project);
    assert_eq!(output.warnings, []);
    Baked::from_bytes(&output.baked.to_ktb()).unwrap()
}

/// The points of the first path that a glyph shows.
fn outline_at(baked: &Baked, time: f64, glyph: usize) -> Vec<[i32; 2]> {
    let artwork = baked.artwork.as_ref().unwrap();
    let figure = match &artwork.alternates {
        Some(alternates) => alternates.letter_in(&baked.frame_at(time), glyph).unwrap().figure,
        None => artwork.glyph_figures.at(glyph),
    };
    let PieceKind::Letter(path) = artwork.figures[figure as usize][0].kind else {
        panic!("glyph {glyph} is no letter")
    };
    artwork.paths[path as usize].points.clone()
}

#[test]
fn stand_ins_have_the_script_and_case_of_their_letter() {
    let alphabets = ['A'..='Z', 'a'..='z', '0'..='9', 'А'..='Я', 'α'..='ω'];
    let baked = scrambled("<ramp>Éq7Жλ</>", 1.0, 0);
    for (glyph, alphabet) in alphabets.into_iter().enumerate() {
        let spaced: String = alphabet.flat_map(|letter| [letter, ' ']).collect();
        let all = set(&spaced, json!({}));
        let known: HashSet<_> = (0..all.glyph_count())
            .step_by(2)
            .map(|glyph| outline_at(&all, 0.0, glyph))
            .collect();
        let seen: HashSet<_> = (0..40)
            .map(|tick| outline_at(&baked, f64::from(tick) / 20.0, glyph))
            .collect();
        assert!(seen.len() >= 6 && seen.is_subset(&known), "{glyph}");
    }
}

#[test]
fn they_change_twenty_times_a_second_by_the_seed_and_nothing_moves() {
    let baked = scrambled("<ramp>Will it</>, x", 0.5, 1);
    let plain = set("Will it, x", json!({ "size": 30 }));
    for tick in 0..40 {
        let time = f64::from(tick) / 20.0;
        assert_eq!(outline_at(&baked, time, 0), outline_at(&baked, time + 0.049, 0));
        assert_ne!(outline_at(&baked, time, 0), outline_at(&baked, time + 0.05, 0));
        assert_ne!(outline_at(&baked, time, 0), outline_at(&plain, 0.0, 0));
        assert_eq!(outline_at(&baked, time, 9), outline_at(&plain, 0.0, 9));
        assert_eq!(
            glyph_matrices(&baked, &baked.frame_at(time)),
            glyph_matrices(&plain, &plain.frame_at(0.0))
        );
        let inks = drawn(&baked, time);
        assert!(inks.windows(2).all(|pair| pair[0].right < pair[1].left + 1.5), "{tick}");
    }
    assert_eq!(
        drawn(&baked, 0.3),
        drawn(&scrambled("<ramp>Will it</>, x", 0.5, 1), 0.3)
    );
    assert_ne!(
        drawn(&baked, 0.3),
        drawn(&scrambled("<ramp>Will it</>, x", 0.5, 2), 0.3)
    );
}

#[test]
fn a_file_holds_only_the_stand_ins_that_can_show() {
    let figure_count = |baked: &Baked| baked.artwork.as_ref().unwrap().figures.len();
    let plain = set("ab!", json!({ "size": 30 }));
    assert_eq!(scrambled("<ramp>ab!</>", 0.49, 0).artwork, plain.artwork);
    assert_eq!(
        figure_count(&scrambled("a<ramp>b!</>", 1.0, 0)),
        figure_count(&plain) + 8
    );
}

#[test]
fn an_item_scrambles_as_a_lone_text_does() {
    let mut project = scene("", json!({ "size": 30 }));
    add_ramp(&mut project, "scramble", 1.0, 1.0);
    project["scenes"][0]["items"] = json!([{ "text": "other", "hidden": true }, { "text": "<ramp>Code 42</>" }]);
    let baked = Baked::from_bytes(&bake(&project).baked.to_ktb()).unwrap();
    assert_eq!(drawn(&baked, 0.4), drawn(&scrambled("<ramp>Code 42</>", 1.0, 0), 0.4));
}

#[test]
fn baking_it_again_shapes_nothing() {
    let mut project = scene("<ramp>abc</>", json!({}));
    add_ramp(&mut project, "scramble", 1.0, 0.0);
    let project = crate::project::parse(&project.to_string(), Path::new(""))
        .unwrap()
        .project;
    let mut baker = Baker::new(Some(Box::new(Shaper::new())));
    let mut reshapes = || {
        baker
            .bake(&project, &project.scenes[0], &BakeOptions::default())
            .unwrap()
            .reshaped
    };
    assert_eq!([reshapes(), reshapes(), reshapes()], [true, false, false]);
}
