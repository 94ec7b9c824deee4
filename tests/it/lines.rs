//! What a host reads: lines of a table, plurals, dialects and the render tree.

use std::io;
use std::path::Path;

use kinetype::{Parsed, Project, Table};
use serde_json::{Value, json};

fn project(dialect: &str) -> Project {
    let fields = json!({
        "dialect": dialect,
        "styles": { "danger": { "color": "red" } },
        "images": { "coin": "coin.png" },
        "scenes": [{ "text": "" }],
    });
    Project::from_json(&fields.to_string(), "").unwrap()
}

fn with_count(markup: &str, locale: &str, count: &str) -> Parsed {
    let arguments = [("n", count), ("g", "Female"), ("who", "<b>[b]{n}#")];
    project("kinetype").parse(markup, Some(locale), &arguments).unwrap()
}

/// Each warning's column and message.
fn warnings(parsed: &Parsed) -> Vec<(u64, String)> {
    let fields: Value = serde_json::from_str(&parsed.to_json(None)).unwrap();
    let found = fields["warnings"].as_array().unwrap().iter();
    found
        .map(|warning| (warning["column"].as_u64().unwrap(), warning["message"].to_string()))
        .collect()
}

#[test]
fn a_count_chooses_among_the_forms_of_a_po_file() {
    let po = r#"msgid ""
msgstr "Language: lv\nPlural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n != 0 ? 1 : 2);\n"

msgid "coin"
msgid_plural "coins"
msgstr[0] "monēta"
msgstr[1] "monētas"
msgstr[2] "monētu"

msgid "gem"
msgid_plural "gems"
msgstr[0] ""
msgstr[1] ""
msgstr[2] ""
"#;
    let table = Table::from_bytes("game.po", po.as_bytes()).unwrap();
    let lines = |key, locale| [0, 1, 11, 21].map(|count| table.line(key, Some(locale), Some(count)).unwrap());
    assert_eq!(lines("coin", "lv-LV"), ["monētu", "monēta", "monētas", "monēta"]);
    assert_eq!(lines("coin", "en"), ["coins", "coin", "coins", "coins"]);
    assert_eq!(lines("gem", "lv"), ["gems", "gem", "gems", "gems"]);
    assert_eq!(table.line("ruby", Some("lv"), None), None);
}

#[test]
fn a_godot_table_comes_through_the_hosts_reader() {
    let read = |path: &Path| match path.to_str() {
        Some("text/lines.csv") => Ok(include_bytes!("../faults/godot-plural.csv").to_vec()),
        Some("numbered.csv") => Ok(b"key,en\nline,First\nline.1,Second".to_vec()),
        _ => Err(io::ErrorKind::NotFound.into()),
    };
    let project = Project::from_json_with(r#"{ "scenes": [] }"#, read).unwrap();
    let table = project.table("text/lines.csv").unwrap();
    let lines = |locale| [0, 1, 3, 21].map(|count| table.line("One coin", Some(locale), Some(count)).unwrap());
    assert_eq!(lines("fr"), ["Une pièce", "Une pièce", "Des pièces", "Des pièces"]);
    assert_eq!(lines("ru"), ["Монет", "Монета", "Монеты", "Монета"]);
    assert_eq!(lines("ja"), ["Many coins", "One coin", "Many coins", "Many coins"]);
    let numbered = project.table("numbered.csv").unwrap();
    assert_eq!(numbered.line("line", None, Some(2)), Some("First"));
    assert!(project.table("other.csv").is_err());
}

#[test]
fn plurals_follow_the_rules_of_the_language() {
    let forms = "{n, plural, =0 {none} one {# one} few {# few} many {# many} other {# other}}";
    let party = "{n,plural,offset:1 =1{{who}} one{{g, select, female {she and # more} other {they}}} other{# more}}";
    let places = "{n, selectordinal, one {#st} two {#nd} other {#th}}";
    for (markup, locale, count, expected) in [
        (forms, "en", "0", "none"),
        (forms, "en", "1", "1 one"),
        (forms, "en", "1.0", "1.0 other"),
        (forms, "en", "-1", "-1 one"),
        (forms, "de", "12345.5", "12.345,5 other"),
        (forms, "fr", "0.5", "0,5 one"),
        (forms, "ru", "22", "22 few"),
        (forms, "ru", "11", "11 many"),
        (forms, "ja", "1", "1 other"),
        (party, "en", "1", "<b>[b]{n}#"),
        (party, "en", "2", "she and 1 more"),
        (party, "en", "3", "2 more"),
        (places, "en", "22", "22nd"),
        (places, "en", "12", "12th"),
        ("# {n, plural, other {<color=#f00>#</>&#35;}}}}", "en", "4", "# 4#}"),
        ("{{n, plural}} {a, b}", "en", "4", "{n, plural} {a, b}"),
    ] {
        let parsed = with_count(markup, locale, count);
        assert_eq!(parsed.plain_text(), expected);
        assert_eq!(parsed.warnings(), [], "{markup}");
    }
}

#[test]
fn a_text_that_is_not_translated_keeps_the_plurals_of_its_own_language() {
    let scene = json!({ "text": "{n, plural, one {coin} other {coins}}", "arguments": { "n": "21" } });
    let project = Project::from_json(&json!({ "locale": "en", "scenes": [scene] }).to_string(), "").unwrap();
    let mut animator = kinetype::Animator::new(&project, None).unwrap();
    animator.set_locale(Some("ru"));
    animator.start(true).unwrap();
    assert_eq!(animator.player().display_text(), "coins");
}

#[test]
fn a_fault_in_a_choice_warns_at_its_place() {
    for (markup, count, column, words) in [
        ("ab {n, plural, one {a b}}", "1", 4, "lacks a branch other"),
        ("{n, plurl, one {a b}}", "1", 1, "is not plural"),
        ("{n, plural, uno {a b} other {a b}}", "1", 13, "is none of"),
        ("{n, plural, other {a b", "1", 13, "lacks its }"),
        ("{n, plural, other {a b}", "1", 1, "lacks its last }"),
        ("{n, plural, offset:x other {a b}}", "1", 13, "whole number"),
        ("{m, plural, other {#}}", "1", 2, "has no value"),
        ("{n, plural, other {#}}", "lots", 2, "is not a number"),
        ("{n, plural, one {a} other {<wav>b</>}} c", "1", 28, "<wav>"),
        ("{n, plural, one {#} other {b}} <wav>c</>", "1", 32, "<wav>"),
    ] {
        let found = warnings(&with_count(markup, "en", count));
        assert!(
            matches!(&found[..], [(at, said)] if *at == column && said.contains(words)),
            "{markup}: {found:?}"
        );
    }
    let deep = "{n, select, other {a ".repeat(20_000);
    assert_eq!(with_count(&deep, "en", "1").plain_text(), deep);
}

/// The tree as text, with neither the names nor the quotes by which two spellings of a tag differ.
fn meaning(parsed: &Parsed) -> Vec<String> {
    let tags = parsed.nodes().filter(|node| node.tag.is_some());
    let described = tags.map(|node| {
        let values: Vec<&str> = node.attributes.iter().map(|(_, value)| *value).collect();
        format!("{} {:?} {:?} {values:?}", node.kind, node.tag, node.glyphs)
    });
    described.chain([parsed.plain_text().to_owned()]).collect()
}

fn check_dialect(dialect: &str, cases: &[(&str, &str)]) {
    let arguments = [("0", "2"), ("who", "[b]<noparse>{0}")];
    for (foreign, own) in cases {
        let parsed = project(dialect).parse(foreign, None, &arguments).unwrap();
        assert_eq!(parsed.warnings(), [], "{foreign}");
        assert_eq!(
            meaning(&parsed),
            meaning(&project("kinetype").parse(own, None, &arguments).unwrap())
        );
    }
}

#[test]
fn bbcode_means_what_the_same_tags_of_our_own_do() {
    check_dialect(
        "bbcode",
        &[
            (
                "[b]a[/b] [color=dark_red]b[/color] [danger]c",
                "<b>a</> <color=darkred>b</> <danger>c</>",
            ),
            ("[font_size=20][bgcolor=ff0]a[/] b", "<size=20><plate=#ff0>a</></> b"),
            ("[b]a[i]b[/b]c[/i]", "<b>a<i>b</></><i>c</>"),
            (
                "[wave amp=100 freq=10 connected=1]a[/wave]",
                "<wave intensity=2 speed=2>a</>",
            ),
            (
                "[fade start=4 length=14]a[/fade]<shake>b</>",
                "<fade_in>a</><shake>b</>",
            ),
            (
                "[img=32]res://icons/coin.png[/img][br][url]a b[/url]",
                "<img=coin/><br/><link='a b'>a b</>",
            ),
            (
                "[lb]b[rb] \\[i\\] [nomarkup][u]{0}[/nomarkup] [sighs] [B]",
                "[b] [i] [u]{{0}} [sighs] [B]",
            ),
            (
                "a[pause=500/]b[wait=1.5]c[wait][event name=x/]",
                "a<pause=500ms/>b<pause=1.5/>c<wait/><event=x/>",
            ),
            (
                "[plural value={0} one=\"a pie\" other=\"% pies\"/] {$who}",
                "2 pies {who}",
            ),
            ("{0, plural, other {[color=#f00]#[/color]}}", "<color=#f00>2</>"),
        ],
    );
}

#[test]
fn textmeshpro_means_what_the_same_tags_of_our_own_do() {
    check_dialect(
        "textmeshpro",
        &[
            (
                "<#f00>a</color><style=\"danger\">b</style><sub>c",
                "<color=#f00>a</><look=danger>b</><sub>c</>",
            ),
            (
                "<sprite name=\"coin\"><a href=\"x\">a</a><nbsp>",
                "<img=coin/><link=x>a</>&nbsp;",
            ),
            ("<noparse><b>{0}#</noparse>{who}", "&lt;b>{{0}}#{who}"),
            (
                "<rainb f=2>a</rainb>{fade}b{/fade}{#size}c",
                "<rainbow speed=2>a</><fade_in>b</><pop_out>c</>",
            ),
            (
                "<speed=2>a<speed=3>b<waitfor=1><waitinput>",
                "<speed=2>a</><speed=3>b<pause=1/><wait/></>",
            ),
            ("a<?boom>", "a<event=boom/>"),
            ("{0} {0:plural:coin|coins} for {0:N0}", "2 coins for 2"),
        ],
    );
}

#[test]
fn a_dialects_warnings_point_at_the_text_as_it_is_written() {
    let parsed = project("bbcode")
        .parse("[lb][center]a[/center][color=nope]b[/color]", None, &[])
        .unwrap();
    assert_eq!(parsed.plain_text(), "[ab");
    let found = warnings(&parsed);
    assert_eq!(Vec::from_iter(found.iter().map(|(column, _)| *column)), [5, 23]);
    assert!(
        found[0].1.contains("[center]") && found[1].1.contains("nope"),
        "{found:?}"
    );
}

#[test]
fn a_host_gets_the_tree_the_classes_and_the_fingerprints() {
    let parsed = with_count("<b>猫, <wave>a</></><face mood=sad/>", "ja", "1");
    assert_eq!(parsed.display_text(Some(1)), "<b>猫</>");
    let glyphs: Vec<_> = parsed.glyphs().collect();
    assert!(glyphs[0].cjk && glyphs[1].punctuation && glyphs[2].whitespace && glyphs[4].decorator);
    let last = parsed.nodes().last().unwrap();
    assert_eq!((last.kind, last.tag, last.glyphs), ("decorator", Some("face"), 4..5));
    assert_eq!(last.attributes, [("mood", "sad")]);

    let [own, other] = ["kinetype", "bbcode"].map(|dialect| project(dialect).bake(None).unwrap().fingerprints());
    assert_eq!(own.text, cityhasher::hash::<u64>(""));
    assert_eq!(own.text, other.text);
    assert_ne!(own.blueprint, other.blueprint);
}
