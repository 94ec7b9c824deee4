//! The short way to a plain text's draw list gives what the passes do.

use serde_json::json;

use crate::runtime::draw::{Draw, DrawEntry, DrawListBuilder, Purpose, View};
use crate::runtime::{Channel, Frame, Point};
use crate::text::tests::bake;

#[test]
fn a_channel_at_rest_changes_no_entry() {
    let text = "One <color=red>two</> <wave>three</> <swing>four</> <tint>five</> and a word that is far outside";
    for text in [text, &text.replace("<tint>five</>", ""), "Only <wave>moving</>"] {
        let style = json!({ "wrap": false, "outline": { "width": 0, "color": "red" } });
        let scene = json!({ "text": text, "effects": ["fade_in"], "style": style });
        let baked = bake(&json!({ "scenes": [scene] })).baked;
        let view = View {
            scale: 0.7,
            offset: Point::new(3.5, -2.0),
        };
        for view in [View::default(), view] {
            let draws_of = |frame: &Frame| -> Vec<Draw> {
                let mut builder = DrawListBuilder::default();
                let list = builder.build(baked.drawable().unwrap(), frame, view, Purpose::Picture([700, 720]));
                let draw_of = |entry| match entry {
                    DrawEntry::Draw(draw) => *draw,
                    DrawEntry::Group(..) => panic!("a plain text has no groups"),
                };
                list.entries().map(draw_of).collect()
            };
            let mut frame = baked.frame_at(0.4);
            let short = draws_of(&frame);
            frame.column_mut(Channel::Blur);
            frame.column_mut(Channel::ScaleX);
            assert!(!short.is_empty());
            assert_eq!(short, draws_of(&frame));
        }
    }
}
