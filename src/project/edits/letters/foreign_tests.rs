//! Edits of texts that hold choices or a dialect's tags.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use serde_json::json;

use super::{Change, Letters};

use crate::markup::{self, KeptLines, Styling, TextLocales, argument_names};
use crate::project::edits::tags::{rename, rename_argument};
use crate::project::{Project, parse};

const COINS: &str = "{n, plural, one {# <b>coin</>} other {{who} has # coins}}";

fn project(dialect: &str) -> Arc<Project> {
    let scene = json!({ "text": "", "arguments": { "n": "2", "who": "Ann" } });
    let fields = json!({ "dialect": dialect, "styles": { "big": { "size": 99 } }, "scenes": [scene] });
    Arc::new(parse(&fields.to_string(), Path::new("")).unwrap().project)
}

fn letters(project: &Arc<Project>, source: &str) -> Letters {
    Letters::new(project.clone(), &project.scenes[0], source, None).unwrap()
}

fn span_of(source: &str, part: &str) -> Range<usize> {
    let start = source.find(part).unwrap();
    start..start + part.len()
}

#[test]
fn a_choice_is_edited_as_one_letter() {
    let project = project("kinetype");
    let source = format!("x{COINS}y");
    let text = letters(&project, &source);
    assert_eq!(text.written.plain, "xAnn has 2 coinsy");
    let italic = text.format(span_of(&source, "has"), &Change::Set(Styling::Italic));
    assert_eq!(italic.unwrap().source, format!("x<i>{COINS}</>y"));
    assert_eq!(text.type_over(span_of(&source, "has"), "z").unwrap().source, "xzy");
    assert_eq!(argument_names("{g, select, a {he} other {{who}}}"), ["g", "who"]);
    let renamed = rename_argument(&project, "{n, plural, one {n} other {{n}}}", "n", "m");
    assert_eq!(renamed.unwrap(), "{m, plural, one {n} other {{m}}}");
}

#[test]
fn a_dialects_tags_stay_as_they_are_written() {
    let project = project("bbcode");
    let source = "[center][wave amp=100]xyz[/wave] [lb][/center]";
    let text = letters(&project, source);
    let italic = text.format(span_of(source, "y"), &Change::Set(Styling::Italic));
    assert_eq!(italic.unwrap().source, source.replace('y', "<i>y</>"));
    assert_eq!(
        text.type_over(span_of(source, "y"), "[b]").unwrap().source,
        source.replace('y', "&#91;b]")
    );
    let faster = Change::Tune {
        effect: "wave".to_owned(),
        variable: "speed".to_owned(),
        value: Some("3".to_owned()),
    };
    let tuned = text.format(span_of(source, "xyz"), &faster).unwrap().source;
    assert_eq!(tuned, "[center]<wave intensity=\"2\" speed=3>xyz</> [lb][/center]");
    let renamed = rename(&project, "[big]a[/big]", "huge", |tag, _| vec![tag.name.clone()]);
    assert_eq!(renamed.unwrap(), "[huge]a[/huge]");
}

#[test]
fn random_edits_change_only_the_letters_that_they_are_asked_to() {
    let parts = [
        "a",
        "é ",
        "[b]",
        "[/b]",
        "[i]",
        "[/i]",
        "[/]",
        "[lb]",
        "[wave amp=9]",
        "[/wave]",
        "[center]",
        "[/center]",
        "[",
        "]",
        "\\[",
        "[nomarkup]",
        "[/nomarkup]",
        "[pause=5/]",
        "<b>",
        "</b>",
        "</>",
        "<#f00>",
        "</color>",
        "<noparse>",
        "</noparse>",
        "{fade}",
        "{/fade}",
        "<speed=2>",
        "<?x>",
        "{n:N0}",
        "{$n}",
        "{n}",
        "{",
        "}",
        "{n, plural, other {",
        "#",
        "}}",
        COINS,
        "[plural value={n} one=\"<\" x=y/]",
        "[url]",
        "[/url]",
        "[img]",
        "[/img]",
        "[sub]",
    ];
    let mut random = fastrand::Rng::with_seed(20);
    let mut edit_count = 0;
    for project in ["kinetype", "bbcode", "textmeshpro"].map(project) {
        let shown = |source: &str| {
            let arguments = &project.scenes[0].arguments;
            let parsed = markup::parse(
                source,
                &*project,
                arguments,
                TextLocales::default(),
                &mut KeptLines::default(),
            )
            .unwrap();
            for warning in parsed.warnings.in_text_order() {
                assert!(source.get(warning.span.clone()).is_some(), "{source}");
            }
            parsed.glyphs.text
        };
        for _ in 0..1000 {
            let source: String = (0..random.usize(1..8))
                .map(|_| parts[random.usize(..parts.len())])
                .collect();
            let before = shown(&source);
            let text = letters(&project, &source);
            let Some(letter) = random.choice(&text.written.letters) else {
                continue;
            };
            let underlined = text.format(letter.source.clone(), &Change::Set(Styling::Underline));
            if let Ok(edited) = underlined
                && text.written.plain == before
            {
                assert_eq!(shown(&edited.source), before, "{source} became {}", edited.source);
                edit_count += 1;
            }
            let _ = text.type_over(letter.source.clone(), "[");
        }
    }
    assert!(edit_count > 2000, "{edit_count}");
}
