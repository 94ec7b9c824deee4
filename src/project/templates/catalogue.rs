//! The table of templates.

use super::template::{Template, TemplateColor, TemplateUse};
use crate::project::same_name;

/// A row is the file's name, the use, the title, one line about it, and each colour's label and value in the file.
macro_rules! templates {
    ($($name:literal $used_for:ident $title:literal $about:literal [$($label:literal $hex:literal),*];)*) => {
        &[$(Template {
            name: $name,
            used_for: TemplateUse::$used_for,
            title: $title,
            about: $about,
            colors: &[$(TemplateColor { label: $label, hex: $hex }),*],
            source: include_str!(concat!("../../../projects/templates/", $name, ".kinetype.json")),
        },)*]
    };
}

pub(crate) static ALL: &[Template] = templates! {
    "level_up" Game "Level up" "A reward that bursts in over turning rays"
        ["Highlight" "#fff27a", "Gold" "#ff9d1c", "Outline" "#2a1055", "Ribbon" "#7b3ff2"];
    "area_title" Game "Area title" "The name of a place, as the player enters it"
        ["Letters" "#f6ecd6", "Gold" "#d3ab63", "Shade" "#06080d"];
    "dialogue_box" Game "Dialogue box" "A speaker and a typed line, in pages if it is long"
        ["Box" "#151b36", "Frame" "#f2c46d", "Letters" "#f5f1e6"];
    "achievement" Game "Achievement" "A card that opens from a badge, with your icon"
        ["Card" "#12161f", "Accent" "#3ddc97", "Letters" "#f4f7fb"];
    "mission" Game "Mission" "An objective that decodes on a display"
        ["Light" "#5ef1ff", "Alert" "#ffb23e", "Panel" "#04141d"];
    "stage_clear" Game "Stage clear" "An arcade screen in pixels, with a running score"
        ["Sky" "#1a1c3c", "City" "#3b2f7a", "Highlight" "#ffe45e", "Accent" "#ff4f79"];
    "name_card" Broadcast "Name card" "A lower third with a name, a role and your logo"
        ["Plate" "#fbfbfd", "Accent" "#2b50ff", "Name" "#10142b"];
    "breaking_news" Broadcast "Breaking news" "A headline strap with a scrolling ticker"
        ["Alert" "#e01a2b", "Plate" "#fafafa", "Ink" "#111318"];
    "match_score" Broadcast "Match score" "Two teams and their score, on slanted plates"
        ["Home" "#ff3d3d", "Away" "#1e7bff", "Plate" "#0c1020"];
    "chapter" Broadcast "Chapter" "A quiet title card for a film or a documentary"
        ["Background" "#0b1514", "Mist" "#1f5c52", "Letters" "#f1ebdd", "Accent" "#d9a05b"];
    "starting_soon" Broadcast "Starting soon" "A neon sign for the start of a stream"
        ["Wall" "#0d0618", "Sign" "#ff3fb4", "Frame" "#35d8ff"];
    "up_next" Broadcast "Up next" "A side panel that announces the next show"
        ["Panel" "#191049", "Accent" "#c6ff3d", "Letters" "#f8f7ff"];
    "quote" Social "Quote" "A quotation on paper, word by word"
        ["Paper" "#f5eee1", "Ink" "#1f1a17", "Accent" "#d9482b"];
    "sale" Social "Sale" "An offer on a turning sticker"
        ["Background" "#ff4d2e", "Sticker" "#ffe233", "Ink" "#1b0f3b"];
    "story_hook" Social "Story hook" "Opening words to lay over an upright video"
        ["Plate" "#141216", "Highlight" "#ffee32"];
    "event" Social "Event" "An upright poster with a rising sun, a date and your logo"
        ["Sky" "#150a35", "Sun" "#ffc93c", "Glow" "#ff2e7e", "Letters" "#fff8ef"];
    "milestone" Social "Milestone" "A number that counts up, and confetti when it gets there"
        ["Background" "#4526e0", "Number" "#ffd93b", "Confetti" "#ff6fb5"];
    "follow" Social "Follow" "An upright end card with your logo, handle and a button"
        ["Background" "#0e0f14", "Accent" "#ff2d55", "Glow" "#ff9f2e", "Letters" "#fdfdff"];
    "hero" Web "Hero headline" "A page's first words, with a gradient on the ones that count"
        ["Background" "#090b16", "Gradient start" "#4fd8ff", "Gradient end" "#a768ff", "Letters" "#f7f8ff"];
    "terminal" Web "Terminal" "A command that types itself, and its answer"
        ["Background" "#5b4bdb", "Window" "#11131c", "Prompt" "#5af2a0", "Letters" "#e8ecf8"];
    "figures" Web "Key figures" "Three numbers that count up on cards"
        ["Background" "#f3f5f2", "Accent" "#0c8f5f", "Ink" "#111a16"];
    "banner" Web "Banner" "A wide advert with your logo and a button"
        ["Background" "#06352c", "Accent" "#d4ff4f", "Letters" "#f6fff4"];
    "ring_badge" Web "Ring badge" "Words that circle your logo without end"
        ["Disc" "#ffd23f", "Ink" "#1a1433", "Centre" "#ff5c39"];
    "not_found" Web "Page not found" "An error page that glitches"
        ["Background" "#0a0a10", "Left edge" "#1ee3ff", "Right edge" "#ff2965", "Letters" "#f5f5fa"];
};

/// By its name or its title, in any case.
pub(crate) fn find(name: &str) -> Option<&'static Template> {
    ALL.iter()
        .find(|template| same_name(template.name, name) || same_name(template.title, name))
}
