//! Items: the texts, shapes, pictures, scenes, videos, sounds and captions that a scene is put together from.

use std::sync::Arc;

use super::item_values::{Beside, ClipTo, FURTHEST_BOX, ItemBox, ItemKeys, ItemStart, ShapeKind, Sizing};
use super::reader::SECONDS;
use super::record::record;
use super::reveal::VOLUMES;
use super::{Anchor, EffectUse, Named, Padding, Reveal, Style};
use crate::content::Subtitles;
use crate::runtime::Problem;

record! {
    /// One thing in a scene. It has one of `text`, `shape`, `image`, `scene`, `video`, `sound` and `captions`.
    struct Item {
        /// What other items call it.
        name: String = String::new();
        /// A text, with markup.
        text: Option<String> = None;
        /// A shape that fills the box.
        shape: Option<ShapeKind> = None;
        /// One of the project's `images`.
        image: Option<String> = None;
        /// Another scene, fitted in the box.
        scene: Option<String> = None;
        /// A video file, with its sound.
        video: Option<String> = None;
        /// A sound file, or one of the project's `sounds`.
        sound: Option<String> = None;
        /// A subtitle file, whose cues play in the box as texts with the item's style, effects and reveal.
        captions: Option<String> = None;
        /// For a video, a sound or captions: seconds of the file to skip.
        from: f64 = 0.0, in SECONDS;
        /// For a video or a sound: how loud it is; 1 is as in its file.
        volume: f64 = 1.0, in VOLUMES;
        /// Seconds over which its sound rises.
        fade_in: f64 = 0.0, in SECONDS;
        /// Seconds over which its sound dies away.
        fade_out: f64 = 0.0, in SECONDS;
        /// For captions: regroups the speech into pages of at most so many words.
        words: Option<u32> = None, in 1.0..=1000.0;
        /// For captions: an effect that plays on each word as it is said.
        spoken: Option<EffectUse> = None;
        /// Makes this text the main text, where the scene has none of its own.
        main: bool = false;
        /// For a `rect`: the radius of its corners, in pixels.
        radius: f64 = 0.0, in 0.0..=FURTHEST_BOX;
        /// For a `path`: its outline, as in SVG. It is stretched to fill the box.
        d: String = String::new();
        /// For an image or a video: how it fills the box.
        sizing: Sizing = Sizing::Contain;
        /// [x, y, width, height] in canvas pixels; the canvas if not given.
        area as "box": Option<ItemBox> = None, in -FURTHEST_BOX..=FURTHEST_BOX;
        /// In place of `box`: the items that it fits around.
        fit: Vec<String> = Vec::new();
        /// Pixels around what it fits: one number, [x, y] or [top, right, bottom, left].
        padding: Padding = Padding::default(), in -FURTHEST_BOX..=FURTHEST_BOX;
        /// Moves the box to one side of what another item holds.
        after: Option<Beside> = None;
        /// True for its own box, or the name of the item whose shape it shows inside.
        clip: ClipTo = ClipTo::Nothing;
        /// Seconds of scene time, or the item whose end it follows.
        start: ItemStart = ItemStart::At(0.0), in SECONDS;
        /// Seconds of scene time at which its outro ends. With none, it stays until the scene's outro.
        end: Option<f64> = None, in SECONDS;
        /// Seconds from the scene's outro to its own.
        leave: f64 = 0.0, in SECONDS;
        /// Leaves it out of the picture. It can still clip and be fitted to.
        hidden: bool = false;
        /// Shows it, and plays its sound, in the editor only.
        guide: bool = false;
        /// Keeps it from being picked or dragged in the editor's viewport.
        locked: bool = false;
        /// How it looks. A text's is laid over the scene's.
        style: Style = Style::default();
        /// Entries, blueprints or presets over all of it, outermost first.
        effects: Vec<EffectUse> = Vec::new();
        /// Keys by channel, for the item as one rigid piece about its box.
        keys: ItemKeys = ItemKeys::default();
        /// False takes the text literally.
        markup: bool = true;
        /// Whether each outermost animation tag waits for the one before.
        sequential: bool = false;
        /// Makes the text appear bit by bit.
        reveal: Option<Reveal> = None;
        /// Values for `{name}` in this text or scene alone, laid over the scene's.
        arguments: Named<String> = Named::default();
        /// The text in other languages, by language code.
        translations: Named<String> = Named::default();
        /// Effects on words that are found in each language.
        anchors: Named<Anchor> = Named::default();
    }
    unsaved {
        /// What its `captions` file held when it was read, with any edits since.
        subtitles: Option<Result<Arc<Subtitles>, Problem>>;
    }
}

/// What an item shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ItemContent<'a> {
    Text(&'a str),
    Shape(ShapeKind),
    Image(&'a str),
    Scene(&'a str),
    Video(&'a str),
    Sound(&'a str),
    Captions(&'a str),
}

impl ItemContent<'_> {
    /// The field that gives it.
    pub fn field(self) -> &'static str {
        match self {
            Self::Text(_) => "text",
            Self::Shape(_) => "shape",
            Self::Image(_) => "image",
            Self::Scene(_) => "scene",
            Self::Video(_) => "video",
            Self::Sound(_) => "sound",
            Self::Captions(_) => "captions",
        }
    }
}

impl Item {
    /// Each that it gives. An item must give exactly one.
    pub fn contents(&self) -> impl Iterator<Item = ItemContent<'_>> {
        let given = [
            self.text.as_deref().map(ItemContent::Text),
            self.shape.map(ItemContent::Shape),
            self.image.as_deref().map(ItemContent::Image),
            self.scene.as_deref().map(ItemContent::Scene),
            self.video.as_deref().map(ItemContent::Video),
            self.sound.as_deref().map(ItemContent::Sound),
            self.captions.as_deref().map(ItemContent::Captions),
        ];
        given.into_iter().flatten()
    }

    pub fn plays_file(&self) -> bool {
        self.video.is_some() || self.sound.is_some() || self.captions.is_some()
    }

    /// A sound has no place on the canvas.
    #[cfg(feature = "editor")]
    pub fn has_box(&self) -> bool {
        self.sound.is_none()
    }

    /// What a message calls it, where it has that place in its scene.
    pub fn title(&self, index: usize) -> String {
        if self.name.is_empty() {
            format!("item {}", index + 1)
        } else {
            format!("the item \"{}\"", self.name)
        }
    }

    /// Whether the two bake to the same glyphs in boxes of one size. Their places and times may differ.
    pub fn has_same_content(&self, other: &Self) -> bool {
        // Every field is named, so that a new one must be put on one side or the other.
        let Self {
            text,
            shape,
            image,
            scene,
            video,
            sound,
            captions,
            radius,
            d,
            sizing,
            style,
            effects,
            markup,
            sequential,
            reveal,
            arguments,
            translations,
            anchors,
            name,
            main: _,
            area: _,
            fit: _,
            padding: _,
            after: _,
            clip: _,
            start: _,
            end: _,
            leave: _,
            hidden: _,
            locked: _,
            keys: _,
            from: _,
            volume: _,
            fade_in: _,
            fade_out: _,
            words: _,
            spoken: _,
            guide: _,
            subtitles: _,
            unknown: _,
        } = self;
        *name == other.name
            && *text == other.text
            && *shape == other.shape
            && *image == other.image
            && *scene == other.scene
            && *video == other.video
            && *sound == other.sound
            && *captions == other.captions
            && *radius == other.radius
            && *d == other.d
            && *sizing == other.sizing
            && *style == other.style
            && *effects == other.effects
            && *markup == other.markup
            && *sequential == other.sequential
            && *reveal == other.reveal
            && *arguments == other.arguments
            && *translations == other.translations
            && *anchors == other.anchors
    }
}
