//! Phrases that many messages share.

/// Edit distance takes quadratic time, and no name worth suggesting is longer than this.
const LONGEST_NAME: usize = 48;

/// "1 key" or "3 keys".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// The [`suggestion`], or else `mend` after a semicolon.
pub(crate) fn suggestion_or<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>, mend: &str) -> String {
    let hint = suggestion(name, known);
    if hint.is_empty() { format!("; {mend}") } else { hint }
}

/// `; did you mean "x"?` for the known name nearest to `name`, or nothing when none is close.
pub(crate) fn suggestion<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> String {
    let shortened = |text: &str| text.chars().take(LONGEST_NAME).collect::<String>().to_lowercase();
    let name = shortened(name);
    let nearest = known
        .into_iter()
        .map(|candidate| {
            (
                strsim::damerau_levenshtein(&name, &shortened(candidate.as_ref())),
                candidate,
            )
        })
        .min_by_key(|(distance, _)| *distance);
    match nearest {
        Some((distance, candidate)) if distance <= 2.max(name.len() / 2) && distance < name.len() => {
            format!("; did you mean \"{}\"?", candidate.as_ref())
        }
        _ => String::new(),
    }
}
