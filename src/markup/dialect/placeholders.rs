//! The placeholders of Yarn Spinner and of Unity's Smart Strings.

use crate::markup::literal::name_at;

/// In bytes. Bounding it keeps the search linear.
const LONGEST_PLACEHOLDER: usize = 1000;

pub(super) struct Placeholder {
    /// In bytes, as it is written.
    pub length: usize,
    pub markup: String,
}

/// A leading `{$gold}`.
pub(super) fn yarn_variable(text: &str) -> Option<Placeholder> {
    let name = name_at(text.strip_prefix("{$")?);
    let length = name.len() + 3;
    let is_whole = !name.is_empty() && text[length - 1..].starts_with('}');
    is_whole.then(|| Placeholder {
        length,
        markup: format!("{{{name}}}"),
    })
}

/// A leading `{0:N0}` or `{0:plural:coin|coins}`. A plural of more forms differs by language, and is not read.
pub(super) fn smart_string(text: &str) -> Option<Placeholder> {
    let name = name_at(text.strip_prefix('{')?);
    if name.is_empty() {
        return None;
    }
    let rest = text[name.len() + 1..].strip_prefix(':')?;
    let format = up_to_close(rest)?;
    let branches = if format.eq_ignore_ascii_case("n0") {
        "other {#}".to_owned()
    } else {
        let forms = format.strip_prefix("plural:").or(format.strip_prefix("p:"))?;
        let forms = forms.replace('#', "&#35;").replace("{}", "#");
        match forms.split('|').collect::<Vec<_>>()[..] {
            [one, other] => format!("one {{{one}}} other {{{other}}}"),
            _ => return None,
        }
    };
    Some(Placeholder {
        length: name.len() + format.len() + 3,
        markup: format!("{{{name}, plural, {branches}}}"),
    })
}

/// The text before the first `}` that closes nothing in it.
fn up_to_close(text: &str) -> Option<&str> {
    let mut depth = 0;
    for (at, byte) in text.bytes().take(LONGEST_PLACEHOLDER).enumerate() {
        match byte {
            b'{' => depth += 1,
            b'}' if depth == 0 => return Some(&text[..at]),
            b'}' => depth -= 1,
            _ => {}
        }
    }
    None
}
