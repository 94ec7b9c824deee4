//! Bytes to text, in the encodings that people's tools write.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::{IN_BROWSER, TextPosition};
use crate::runtime::{Problem, ProblemKind};

pub(crate) struct DecodedText {
    /// With LF for every line ending.
    pub text: String,
    /// Says so if the encoding had to be guessed.
    pub warning: Option<Problem>,
}

/// Decodes UTF-8, or what a byte order mark says. Every line ending becomes LF.
pub(crate) fn decode_unicode(bytes: &[u8]) -> Result<String, Problem> {
    let text = if IN_BROWSER {
        packed_text(bytes)
    } else {
        decode(bytes, UTF_8)?
    };
    if text.chars().take(2).any(|letter| letter == '\0') {
        return Err(nul_error());
    }
    Ok(text)
}

/// For text that holds NUL characters and could not be read. They are then the likely cause.
pub(crate) fn nul_error() -> Problem {
    let message =
        "this holds NUL characters, as UTF-32 does, or UTF-16 with no byte order mark; save the file as UTF-8";
    Problem::error(ProblemKind::Damaged, message)
}

/// Decodes a table or subtitle file: by its byte order mark, else as `given`, else as UTF-8, else by a guess.
pub(crate) fn decode_text(bytes: &[u8], given: Option<&'static Encoding>) -> Result<DecodedText, Problem> {
    if IN_BROWSER {
        let text = packed_text(bytes);
        return Ok(DecodedText { text, warning: None });
    }
    if given.is_some() || Encoding::for_bom(bytes).is_some() || std::str::from_utf8(bytes).is_ok() {
        let text = decode(bytes, given.unwrap_or(UTF_8))?;
        return Ok(DecodedText { text, warning: None });
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let guess = detector.guess(None, Utf8Detection::Deny);
    let text = decode(bytes, guess)?;

    let message = format!(
        "this is not UTF-8, so the file is read as {}; if letters look wrong, name its encoding",
        guess.name()
    );
    let valid_start = with_line_feeds(&String::from_utf8_lossy(&bytes[..Encoding::utf8_valid_up_to(bytes)]));
    let position = TextPosition::of_byte(&valid_start, valid_start.len());
    let warning = Problem::warning(ProblemKind::GuessedEncoding, message).at(position);
    Ok(DecodedText {
        text,
        warning: Some(warning),
    })
}

/// A page's baker reads only packs, whose projects and subtitles are in UTF-8. So it needs no other encoding's tables.
fn packed_text(bytes: &[u8]) -> String {
    with_line_feeds(String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}'))
}

/// The encoding that a user or a file names. Besides the standard labels it takes the spellings of other tools.
pub(crate) fn encoding_named(name: &str) -> Result<&'static Encoding, Problem> {
    let labelled = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
    let found = labelled(name).or_else(|| labelled(&standard_label(name)));
    found.ok_or_else(|| {
        let message =
            format!("the encoding \"{name}\" is not known; try utf-8, windows-1251, shift_jis, gbk or euc-kr");
        Problem::error(ProblemKind::UnknownName, message)
    })
}

fn standard_label(name: &str) -> String {
    let bare = name.trim().to_lowercase().replace(['-', '_', ' '], "");
    let code_page = ["cp", "windows", "win", "ms"]
        .iter()
        .find_map(|prefix| bare.strip_prefix(prefix));
    let label = match code_page.unwrap_or(&bare) {
        "932" | "shiftjis" => "shift_jis",
        "936" => "gbk",
        "949" | "uhc" | "euckr" => "euc-kr",
        "950" | "big5" | "big5hkscs" => "big5",
        "65001" | "utf8sig" | "utf8bom" => "utf-8",
        "866" => "ibm866",
        "eucjp" => "euc-jp",
        "euccn" => "gb2312",
        "koi8r" => "koi8-r",
        "koi8u" => "koi8-u",
        "macroman" => "macintosh",
        "maccyrillic" => "x-mac-cyrillic",
        "utf16" | "utf16le" => "utf-16le",
        "utf16be" => "utf-16be",
        number if number.parse::<u16>().is_ok() => return format!("windows-{number}"),
        _ => &bare,
    };
    label.to_owned()
}

/// A byte order mark comes before `encoding`.
fn decode(bytes: &[u8], encoding: &'static Encoding) -> Result<String, Problem> {
    let (text, encoding, is_damaged) = encoding.decode(bytes);
    let text = with_line_feeds(text.trim_start_matches('\u{feff}'));
    if !is_damaged {
        return Ok(text);
    }
    if text.contains('\0') {
        return Err(nul_error());
    }
    let first_damage = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
    let message = format!("this is not valid {}; save the file as UTF-8", encoding.name());
    Err(Problem::error(ProblemKind::Damaged, message).at(TextPosition::of_byte(&text, first_damage)))
}

/// CR CR LF, which a text-mode copy makes of CR LF, is one line ending too.
pub(crate) fn with_line_feeds(text: &str) -> String {
    if !text.contains('\r') {
        return text.to_owned();
    }
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn a_legacy_encoding_is_guessed_and_named() {
        let cases = [
            (WINDOWS_1251, "key,ru\nhi,Привет, как у тебя дела сегодня?"),
            (SHIFT_JIS, "key,ja\nhi,こんにちは、今日はいい天気ですね。"),
            (WINDOWS_1252, "key,de\nhi,Grüße aus München"),
        ];
        for (encoding, text) in cases {
            let decoded = decode_text(&encoding.encode(text).0, None).unwrap();
            assert_eq!(decoded.text, text);
            let warning = decoded.warning.unwrap();
            assert_eq!(warning.kind(), ProblemKind::GuessedEncoding);
            assert!(warning.message().contains(encoding.name()), "{warning}");
            assert!(warning.to_string().starts_with("line 2, column"), "{warning}");
        }
    }

    #[test]
    fn encodings_are_known_by_the_names_that_other_tools_give_them() {
        let cases = [
            ("CP932", "Shift_JIS"),
            ("cp949", "EUC-KR"),
            ("euc_kr", "EUC-KR"),
            ("CP936", "GBK"),
            ("cp950", "Big5"),
            ("cp874", "windows-874"),
            ("Win-1251", "windows-1251"),
            ("iso_8859_2", "ISO-8859-2"),
            ("utf_16_le", "UTF-16LE"),
            ("utf-8-sig", "UTF-8"),
        ];
        for (name, standard) in cases {
            assert_eq!(encoding_named(name).unwrap().name(), standard);
        }
        assert!(encoding_named("cp437").is_err());
    }

    #[test]
    fn a_byte_order_mark_comes_first_and_a_given_encoding_next() {
        let given = Some(encoding_named("Latin-1").unwrap());
        assert_eq!(decode_text("\u{feff}é".as_bytes(), given).unwrap().text, "é");
        assert_eq!(decode_text("é".as_bytes(), given).unwrap().text, "Ã©");
        assert_eq!(decode_text("é".as_bytes(), None).unwrap().warning, None);
    }
}
