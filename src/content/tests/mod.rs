mod engines;
mod gettext;

use super::subtitles::tests::CueNames;
use super::*;
use crate::runtime::{Place, Problem, ProblemKind};

fn parse_delimited(text: &str) -> Result<Table, Problem> {
    delimited::parse_delimited(text, &TableOptions::default())
}

fn parse_po(text: &str, file_stem: &str) -> Result<Table, Problem> {
    po::parse_po(text, file_stem, &TableOptions::default())
}

fn kinds(table: &Table) -> Vec<ProblemKind> {
    table.problems.iter().map(Problem::kind).collect()
}

/// Each row's key, then its texts.
fn cells(table: &Table) -> Vec<Vec<&str>> {
    let mut rows = Vec::new();
    for row in &table.rows {
        rows.push([&row.key].into_iter().chain(&row.texts).map(String::as_str).collect());
    }
    rows
}

#[test]
fn language_codes_take_their_usual_spelling_even_if_made_up() {
    let cases = [
        ("pt_br", "pt-BR"),
        (" ZH-hant-tw ", "zh-Hant-TW"),
        ("es_419", "es-419"),
        ("English", "english"),
        ("x-Pirate_uk", "x-pirate-UK"),
    ];
    for (written, usual) in cases {
        assert_eq!(locale::canonical(written), usual);
    }
}

#[test]
fn untidy_tables_read_like_the_clean_one() {
    let forms = [
        "key,en,pt-BR\nhi,\"Hi, \"\"you\"\"\",Olá\nbye,\"a\nb\",\n",
        "Strings, en, draft\n\n,,\n KEY ; notes ; EN ; pt_br \nhi;x; Hi, \"you\" ;Olá\n;;;\nbye;;  \"a\nb\"  \n",
        "sep=\t\nNo\tKeys\tEnglish (en)\tPT-br\ten_notes\n1\thi\tHi, \"you\"\tOlá\t\n2\tbye\t\"a\nb\"",
        ",en,pt-BR,\nhi,\"Hi, \"\"you\"\"\",Olá,\n,en,pt-BR,\nbye,\"a\nb\",,",
    ];
    for form in forms {
        let table = parse_delimited(form).unwrap();
        assert_eq!(
            cells(&table),
            [["hi", "Hi, \"you\"", "Olá"], ["bye", "a\nb", ""]],
            "{form}"
        );
        assert_eq!(table.locales, ["en", "pt-BR"], "{form}");
        assert_eq!(table.errors().count(), 0, "{form}");
    }
    assert_eq!(parse_delimited("key,en,id\na,b,c").unwrap().locales, ["en", "id"]);
    assert_eq!(parse_delimited("en,ID,de\na,b,c").unwrap().locales, ["en", "id", "de"]);
}

#[test]
fn a_bad_row_is_named_and_the_rest_are_read() {
    let table = parse_delimited("id,en\na,one\nb,two, three\na,again\n,lost\nc,\"open\nd,four\n").unwrap();
    assert_eq!(cells(&table), [["a", "one"], ["d", "four"]]);
    let errors: Vec<String> = table.errors().map(ToString::to_string).collect();
    let expected = [
        "line 3: b: the row has more",
        "line 5: the row has text but no key",
        "line 6: c: a quote",
        "both line 2 and line 4",
    ];
    assert_eq!(errors.len(), expected.len());
    for (error, words) in errors.iter().zip(expected) {
        assert!(error.contains(words), "{error}");
    }
    let error = parse_delimited("name,words\na,b").unwrap_err();
    assert!(error.message().contains("no header"));
}

#[test]
fn unsafe_keys_become_distinct_safe_names() {
    let stem = |key: &str| {
        TableRow {
            key: key.to_owned(),
            ..TableRow::default()
        }
        .file_stem()
    };
    assert_eq!(
        ["../a", "a/b", "a%2Fb", "CON", "C:\\x", "menu.é 1"].map(stem),
        ["%2E.%2Fa", "a%2Fb", "a%252Fb", "%43ON", "C%3A%5Cx", "menu.é 1"]
    );
    let long = stem(&"é".repeat(500));
    assert!(long.len() < 200);
    assert_ne!(long, stem(&"é".repeat(501)));
}

#[test]
fn po_files_give_keys_plurals_and_sources() {
    let text = "msgid \"\"\nmsgstr \"Language: pt_BR\\n\"\n\n\
        # note\nmsgid \"greet\"\nmsgstr \"\"\n\"Olá \"\n\"\\\"tu\\\"\\n\"\n\n\
        #, fuzzy\nmsgctxt \"coins\"\nmsgid \"A coin\"\nmsgid_plural \"{n} coins\"\n\
        msgstr[0] \"Uma\"\nmsgstr[1] \"{n}\"\n\n\
        msgid \"bad\"\nmsgstr \"open\n\n#~ msgid \"old\"\n#~ msgstr \"x\"\n";
    let table = parse_po(text, "x").unwrap();
    assert_eq!(
        cells(&table),
        [["greet", "Olá \"tu\"\n"], ["coins", ""], ["coins.1", ""]]
    );
    assert_eq!(
        table.rows.iter().map(|row| row.source.as_deref()).collect::<Vec<_>>(),
        [None, Some("A coin"), Some("{n} coins")]
    );
    assert_eq!(table.locales, ["pt-BR"]);
    assert_eq!(kinds(&table), [ProblemKind::Translation, ProblemKind::Syntax]);
    assert_eq!(*table.errors().next().unwrap().place(), Place::line(18));
}

#[test]
fn a_po_file_is_read_in_the_encoding_that_its_header_declares() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ru.po");
    let bytes =
        b"msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=KOI8-R\\n\"\nmsgid \"yes\"\nmsgstr \"\xe4\xc1\"\n";
    std::fs::write(&path, bytes).unwrap();
    let table = load_table(&path, &TableOptions::default()).unwrap();
    assert_eq!(cells(&table), [["yes", "Да"]]);
    assert_eq!(table.problems, []);

    let saved_again_as_utf8 = encoding_rs::KOI8_R.decode(bytes).0;
    std::fs::write(&path, saved_again_as_utf8.as_bytes()).unwrap();
    assert_eq!(
        cells(&load_table(&path, &TableOptions::default()).unwrap()),
        [["yes", "Да"]]
    );
}

#[test]
fn a_translation_may_move_tags_but_not_lose_them() {
    let count = |source, translation| differences(source, translation, &CueNames).len();
    assert_eq!(count("<wave>a</> {n}<br/>", "{N} <anim id=Wave>b</>"), 0);
    assert_eq!(count("<wave>a</>", "<anim=wave>b</>"), 0);
    assert_eq!(count("<anim=shake>a</>", "<anim=wave>b</>"), 2);
    assert_eq!(count("<wave>a</> {n} <img src=a>", "b {m} <img src=b>"), 5);
    assert_eq!(count("%s has %d, {0} and {$gold}", "{$gold}: %2$d, %1$s, {0:N0}"), 0);
    for (source, translation) in [
        ("%d", "%s"),
        ("{$gold}", "{$Geld}"),
        ("{0:N0}", "{1:N0}"),
        ("%(a)s", "%(b)s"),
    ] {
        assert_eq!(count(source, translation), 2, "{source}");
    }
    assert_eq!(count("%s and %s", "%s"), 1);
}
