//! Delimited tables as game engines and people write them.

use super::*;

fn parse_with(text: &str, change: impl FnOnce(&mut TableOptions)) -> Result<Table, Problem> {
    let mut options = TableOptions::default();
    change(&mut options);
    delimited::parse_delimited(text, &options)
}

fn summary(text: &str) -> String {
    parse_delimited(text).unwrap().column_summary()
}

#[test]
fn a_column_of_numbers_or_file_names_is_no_language() {
    let cases = [
        (
            "Key,Id,English(en),German(de)\na,2.46717E+09,Hi,",
            "read en, de; left out \"Id\" (numbers)",
        ),
        (
            "Key,Id,English(en),English(en) Comments\na,,Hi,x",
            "read en; left out \"Id\" (empty), \"English(en) Comments\"",
        ),
        (
            "key,ID,en\na,line_01,Hi\nb,3fa9,Bye\nc,new,Oh",
            "read en; left out \"ID\" (numbers)",
        ),
        (
            "key,en,No,lv\na,Hi,1,30",
            "read en; left out \"No\" (numbers), \"lv\" (numbers)",
        ),
        (
            "key,en,bg,se\na,Hi,cave.png,door.wav",
            "read en; left out \"bg\" (file names), \"se\" (file names)",
        ),
        ("No,en\n1,Hi", "read en"),
        ("key,id,en,no\na,Halo,Hi,", "read id, en, no"),
        ("key,en,de\nscore,100,", "read en, de"),
        ("key,en,,\na,Hi,x,", "read en; left out column 3"),
    ];
    for (text, expected) in cases {
        assert_eq!(summary(text), expected);
    }
}

#[test]
fn a_language_is_known_by_its_name_and_a_country_in_brackets_is_no_language() {
    let cases = [
        ("German", "de"),
        ("deutsch", "de"),
        ("Francais", "fr"),
        ("Русский", "ru"),
        ("日本語", "ja"),
        ("한국어", "ko"),
        ("Indonesian", "id"),
        ("Malay", "ms"),
        ("Portuguese (Brazil)", "pt-BR"),
        ("Português (Brasil)", "pt-BR"),
        ("Brazilian Portuguese", "pt-BR"),
        ("Portuguese (BR)", "pt-BR"),
        ("English (UK)", "en-GB"),
        ("French (CA)", "fr-CA"),
        ("Spanish - Latin America", "es-419"),
        ("Chinese (Simplified)", "zh-Hans"),
        ("Chinese (Traditional)(zh-TW)", "zh-TW"),
        ("繁體中文", "zh-Hant"),
        ("Norwegian(nb)", "nb"),
        ("German (DE)", "de"),
        ("German (Deutsch)", "de"),
        ("Text (fr)", "fr"),
        ("sr@latin", "sr-Latn"),
    ];
    for (heading, code) in cases {
        assert_eq!(language::language_in(heading).as_deref(), Some(code), "{heading}");
    }
    for note in [
        "Notes (de)",
        "German notes",
        "English VO",
        "_en",
        "Speaker",
        "Character",
    ] {
        assert_eq!(language::language_in(note), None, "{note}");
    }
}

#[test]
fn a_column_that_may_be_a_lost_language_is_warned_of() {
    let table = parse_delimited("key,German,de,Spanish (Mars),jp,notes\na,A,B,C,D,E").unwrap();
    assert_eq!(cells(&table), [["a", "B"]]);
    assert_eq!(kinds(&table), [ProblemKind::UnclearColumns; 3]);
    assert_eq!(table.left_out.len(), 4);
    assert_eq!(
        parse_delimited("key,de,DE\na,b,c").unwrap_err().kind(),
        ProblemKind::Duplicate
    );
    // Its second row must not pass for the header.
    let error = parse_delimited("key,first,second\na,Hi,No\nb,x,y").unwrap_err();
    assert!(error.message().contains("\"first\", \"second\""), "{error}");
}

#[test]
fn the_user_can_name_the_columns() {
    let text = "key,English,bg,jp,no,pirate\na,Hi,cave,やあ,1,Arr";
    let choose = |choices: &str| {
        parse_with(text, |options| {
            options.languages = choices.split(' ').map(Into::into).collect()
        })
    };
    let table = choose("en JP=ja no pirate").unwrap();
    assert_eq!(table.column_summary(), "read en, ja, no, pirate; left out \"bg\"");
    assert_eq!(table.problems, []);
    for wrong in ["en fr", "en jp=../x"] {
        assert_eq!(choose(wrong).unwrap_err().kind(), ProblemKind::UnclearColumns);
    }
}

#[test]
fn a_shifted_row_is_an_error_or_where_that_is_unsure_a_warning() {
    let problems_of = |row: &str| {
        let table = parse_delimited(&format!("key,en,de,notes\na,Hi,Hallo,\n{row}\nc,Bye,,\n")).unwrap();
        assert!(
            table
                .problems
                .iter()
                .all(|problem| problem.to_string().starts_with("line 3: b: "))
        );
        (table.errors().count(), table.problems.len())
    };
    for row in [
        "b,Hi, you,Hallo,",
        "b,Hi,you,Hallo,",
        "b,Hi,Na, du,",
        "b,Hi, you,,",
        "b,1,000 gold,,",
    ] {
        assert_eq!(problems_of(row), (1, 1), "{row}");
    }
    for row in ["b,Hi, you", "b,Hi, you,Hallo", "b,Hi,you,,"] {
        assert_eq!(problems_of(row), (0, 1), "{row}");
    }
    for row in ["b,\"Hi, you\",Hallo,,", "b, Hi, Hallo, note", "b,Hi"] {
        assert_eq!(problems_of(row), (0, 0), "{row}");
    }
    let all_end_in_a_comma = parse_delimited("key,en,de,notes\na,Hi,Hallo,x,\nb,Bye,Tschüs,y,\n").unwrap();
    assert_eq!(all_end_in_a_comma.problems, []);
}

#[test]
fn backslashes_are_escapes_in_an_engines_table_and_text_in_a_plain_one() {
    let read = |header: &str, cell: &str, escapes| {
        let table = parse_with(&format!("{header}\na,{cell}\nb,{cell}"), |options| {
            options.escapes = escapes;
            options.locale = Some("en".to_owned());
        });
        let table = table.unwrap();
        (table.rows[0].texts[0].clone(), table.problems.len())
    };
    let cases = [
        ("Key,SourceString", r"A:\r\nit\'s C:\\new", None, "A:\nit's C:\\new", 0),
        ("keys,en", r"a\nb\\n", None, "a\nb\\n", 0),
        ("key,en,_notes", r"a\tb", None, "a\tb", 0),
        ("keys,en", r"Open C:\new", None, r"Open C:\new", 1),
        ("key,en", r"C:\new", None, r"C:\new", 1),
        ("key,en", r"a\nb", None, r"a\nb", 1),
        ("key,en", r"\o/", None, r"\o/", 0),
        ("key,en", r"a\nb", Some(true), "a\nb", 0),
        ("keys,en", r"a\nb", Some(false), r"a\nb", 0),
    ];
    for (header, cell, escapes, text, warnings) in cases {
        assert_eq!(
            read(header, cell, escapes),
            (text.to_owned(), warnings),
            "{header}: {cell}"
        );
    }
}

#[test]
fn one_column_of_texts_is_in_the_language_of_the_row_else_the_users_else_the_projects() {
    let text = "language,id,text\nde,a,Ja\n,a,Yes\nde,b,Nein\nde,a,Doch\n../x,c,No\n";
    let table = parse_with(text, |options| {
        options.locale = Some("en_gb".to_owned());
        options.project_locale = Some("fr".to_owned());
    });
    let table = table.unwrap();
    assert_eq!(table.locales, ["de", "en-GB"]);
    assert_eq!(cells(&table), [["a", "Ja", "Yes"], ["b", "Nein", ""]]);
    assert_eq!(kinds(&table), [ProblemKind::BadValue, ProblemKind::Duplicate]);

    let unreal = "Key,SourceString\na,No\n";
    let table = parse_with(unreal, |options| options.project_locale = Some("fr".to_owned()));
    assert_eq!(table.unwrap().locales, ["fr"]);
    assert_eq!(
        parse_delimited(unreal).unwrap_err().kind(),
        ProblemKind::MissingLanguage
    );
}

#[test]
fn a_language_has_as_many_plural_forms_as_it_fills_or_its_rule_gives() {
    let text = "keys,?plural,?context,en,cs,ja,de\n?pluralrule,,,,nplurals=3; plural=0;,,\n\
        FOE,FOES,,foe,a,敵,\n,,,foes,b,,\nBOW,,x,Bow,,,\n,,,lost,,,\nAXE,,x,Axe,,,\n";
    let table = parse_delimited(text).unwrap();
    let keys: Vec<&str> = table.rows.iter().map(|row| row.key.as_str()).collect();
    assert_eq!(keys, ["FOE", "FOE.1", "x.BOW", "x.AXE"]);
    assert_eq!(table.rows[1].absent, [2]);
    assert_eq!(*table.errors().next().unwrap().place(), Place::line(6));
}

#[test]
fn keys_that_some_disk_would_confuse_get_different_files() {
    let table = parse_delimited("key,en\nYes,a\nYES,b\ncafé,c\ncafe\u{301},d\n").unwrap();
    let stems: Vec<String> = table.rows.iter().map(TableRow::file_stem).collect();
    assert_eq!([&stems[0], &stems[2]], ["Yes", "café"]);
    assert!(stems[1].starts_with("YES~") && stems[3].contains('~'), "{stems:?}");
}

#[test]
fn other_tools_markup_is_told_from_ordinary_text() {
    let foreign = [
        "[b]a[/b]",
        "[color=red]a",
        "[pause/]",
        "a[br]b",
        "{0:N0}",
        "{$gold}",
        "{ $gold }",
        "{n, number}",
        "{n}|plural(one=a)",
        "%d",
        "%1$s!",
        "%.2f",
        "%(name)s",
        "%dx",
        "<#f00>a",
        "{b}a{/b}",
        r"\C[2]a",
    ];
    for text in foreign {
        assert_eq!(foreign_markup(text).len(), 1, "{text}");
    }
    let ordinary = [
        "Press [E]",
        "[sighs] Fine",
        "100%sure",
        "50 % de",
        "%50 indirim",
        "a%20day",
        "{name}: {0}",
        "{{a:b}}",
        "#1 <3",
    ];
    for text in ordinary {
        assert_eq!(foreign_markup(text), [], "{text}");
    }
}
