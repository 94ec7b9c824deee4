//! Setting a text's words and values, measuring it, pointing at it, and spawning copies.

use kinetype::{Animator, PlayState, Player, Project, Quads};
use serde_json::json;

use crate::player::{ALLOCATIONS, animator, playing, run};

fn middle([x, y, width, height]: [f32; 4]) -> [f32; 2] {
    [x + width / 2.0, y + height / 2.0]
}

fn middle_of(player: &Player, glyph: usize) -> [f32; 2] {
    middle(player.baked().cell(glyph).unwrap())
}

#[test]
fn plain_text_stays_text_in_every_dialect() {
    let typed = r"<b>[b]{name} {{ }} &lt; \n {n, plural, other {#}}";
    for dialect in [
        json!({}),
        json!({ "dialect": "bbcode" }),
        json!({ "dialect": "textmeshpro" }),
    ] {
        let mut project = dialect;
        project["scenes"] = json!([{ "text": "", "arguments": { "name": "Ada", "n": "1" } }]);
        let mut text = Animator::new(&Project::from_json(&project.to_string(), "").unwrap(), None).unwrap();
        text.set_plain_text(typed);
        text.refresh().unwrap();
        assert_eq!(text.player().plain_text(), typed);
        assert_eq!(text.warnings(), []);
        text.set_text("{name}");
        text.refresh().unwrap();
        assert_eq!(text.player().plain_text(), "Ada");
    }
}

#[test]
fn a_variable_can_be_set_for_one_entry() {
    let mut text = animator(json!({ "text": "<wave>a</><float>b</>" }));
    text.set_entry_variable("WAVE", "intensity", 1);
    text.set_variable("intensity", 0);
    text.set_entry_variable("shake", "intensity", 1);
    text.refresh().unwrap();
    text.player_mut().seek(0.3);
    let rise = |glyph: usize| text.player().glyph_state(glyph).unwrap().translation[1];
    assert_ne!(rise(0), 0.0);
    assert_eq!(rise(1), 0.0);
    let [warning] = text.warnings() else {
        panic!("{:?}", text.warnings())
    };
    assert!(warning.message().contains("no effect named \"shake\""));
}

#[test]
fn the_rate_the_duration_and_the_order_of_tags_can_be_set() {
    let project = json!({ "locale": "en", "locales": { "en": { "cps": 1 } }, "scenes": [{ "text": "abcd" }] });
    let mut text = Animator::new(&Project::from_json(&project.to_string(), "").unwrap(), None).unwrap();
    let duration = |text: &mut Animator| {
        text.refresh().unwrap();
        text.player().baked().duration()
    };
    text.set_duration(3.0).unwrap();
    assert_eq!(duration(&mut text), 3.0);
    text.set_rate(8.0).unwrap();
    assert_eq!(duration(&mut text), 0.5);
    assert!(text.set_rate(0.0).is_err() && text.set_duration(f64::NAN).is_err() && text.set_size([0, 9]).is_err());

    let mut text = animator(json!({ "text": "<pop_in>a</><pop_in>b</>" }));
    let together = duration(&mut text);
    text.set_sequential(true);
    assert_eq!(duration(&mut text), 2.0 * together);
}

#[test]
fn pages_and_items_have_bounds_and_say_whether_they_overflow() {
    let items = json!([
        { "name": "box", "shape": "rect", "box": [10, 20, 300, 100] },
        { "name": "line", "text": "One<page/>Two two two", "box": [10, 20, 600, 100] },
        { "name": "sign", "text": "Far too long for its box", "box": [0, 300, 90, 30] },
    ]);
    let text = animator(json!({ "items": items }));
    let baked = text.player().baked();
    assert_eq!(baked.item_bounds("box"), Some([10.0, 20.0, 300.0, 100.0]));
    assert_eq!(baked.page_count(), 2);
    let [first, second] = [0, 1].map(|page| baked.page_bounds(page).unwrap());
    assert!(second[2] > 2.0 * first[2]);
    assert_eq!(baked.item_bounds("line"), Some(second));
    assert_eq!([baked.page_bounds(2), baked.item_bounds("none")], [None; 2]);
    assert_eq!(
        [None, Some("line"), Some("sign")].map(|item| text.overflows(item)),
        [false, false, true]
    );
}

#[test]
fn a_link_can_be_pointed_at_once_it_is_revealed_and_while_its_page_shows() {
    let text = "a<link=outer>b<link=inner>c</></><page/>def";
    let mut player = playing(json!({ "text": text, "reveal": { "cps": 10 }, "effects": ["shake"] }));
    let points = [0, 1, 2].map(|glyph| middle_of(&player, glyph));
    run(&mut player, 0.15);
    assert_eq!(points.map(|point| player.glyph_at(point)), [Some(0), Some(1), None]);
    run(&mut player, 1.0);
    assert_eq!(
        points.map(|point| player.link_at(point)),
        [None, Some("outer"), Some("inner")]
    );
    assert_eq!(player.glyph_at([f32::NAN, 0.0]), None);
    player.skip_to_end(|_| ());
    assert_eq!((player.glyph_at(points[1]), player.link_at(points[1])), (Some(4), None));
}

#[test]
fn links_are_found_on_a_path_and_in_items_that_keys_have_moved() {
    let style = json!({ "path": { "arc": 170 } });
    let player = playing(json!({ "text": "<link=first>W</>ords on a curve", "style": style }));
    assert_eq!(player.link_at(middle_of(&player, 0)), Some("first"));

    let keys = json!({ "translation.y": [{ "t": 0, "v": 0 }, { "t": 1, "v": 200 }] });
    let choice = json!({ "name": "yes", "text": "<link=yes>Yes</>", "box": [0, 0, 200, 100], "keys": keys });
    let mut player = playing(json!({ "items": [{ "text": "Well?" }, choice] }));
    let [x, y] = middle(player.baked().item_bounds("yes").unwrap());
    assert_eq!((player.link_at([x, y]), player.glyph_at([x, y])), (Some("yes"), None));
    player.seek(1.0);
    assert_eq!(
        [player.link_at([x, y]), player.link_at([x, y + 200.0])],
        [None, Some("yes")]
    );
}

#[test]
fn spawned_numbers_play_as_an_animator_would_and_their_frames_allocate_nothing() {
    let project = Project::load(concat!(env!("CARGO_MANIFEST_DIR"), "/projects/damage.kinetype.json")).unwrap();
    let mut template = Animator::new(&project, Some("hit")).unwrap();
    template.player_mut().set_speed(0.5).unwrap();
    let mut numbers = Vec::from_iter(["7", "1284", "<b>"].map(|amount| template.spawn(&[("amount", amount)]).unwrap()));
    assert_eq!(template.player().plain_text(), "87");
    template.set_argument("amount", 1284);
    template.refresh().unwrap();
    assert_eq!(numbers[1].baked(), template.player().baked());
    assert_eq!(
        (numbers[2].plain_text(), numbers[2].state()),
        ("<b>", PlayState::Playing)
    );

    let mut quads = Quads::new(2048).unwrap();
    let mut play_through = || {
        numbers.iter_mut().for_each(Player::play);
        let before = ALLOCATIONS.get();
        for _ in 0..60 {
            quads.clear();
            for number in &mut numbers {
                number.tick(0.04, |_| ());
                quads.add(number, [0.0; 2], 0.5).unwrap();
            }
            while quads.take_change().is_some() {}
        }
        ALLOCATIONS.get() - before
    };
    assert!(play_through() > 0);
    assert_eq!(play_through(), 0);
    assert!((numbers[0].time() - 1.2).abs() < 1e-9);
}
