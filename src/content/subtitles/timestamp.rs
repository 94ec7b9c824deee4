//! The times of subtitle files.

/// Reads `[hours:]minutes:seconds`, perhaps with a fraction, as seconds.
pub(super) fn timestamp(text: &str) -> Option<f64> {
    let (clock, fraction) = split_fraction(text);
    let parts: Vec<&str> = clock.splitn(4, ':').collect();
    if !(2..=3).contains(&parts.len()) || !is_digits(fraction) {
        return None;
    }
    let mut seconds: u64 = 0;
    for (index, part) in parts.into_iter().enumerate() {
        let number: u64 = part.parse().ok()?;
        if !is_digits(part) || index > 0 && number > 60 {
            return None;
        }
        seconds = seconds * 60 + number;
    }
    // By way of text, so that 1.1 is the nearest number to 1.1.
    format!("{seconds}.{fraction}").parse().ok()
}

/// The fraction follows a point or a comma, or in some files a third colon.
fn split_fraction(text: &str) -> (&str, &str) {
    if let Some(parts) = text.split_once(['.', ',']) {
        return parts;
    }
    match text.rsplit_once(':') {
        Some((clock, fraction)) if clock.matches(':').count() == 2 && fraction.len() == 3 => (clock, fraction),
        _ => (text, "0"),
    }
}

fn is_digits(text: &str) -> bool {
    (1..=9).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// As `01:02:03,450`, with `point` before the milliseconds.
pub(super) fn written_time(seconds: f64, point: char) -> String {
    let milliseconds = (seconds * 1000.0).round() as u64;
    format!("{:0>8}{point}{:03}", clock(milliseconds / 1000), milliseconds % 1000)
}

/// As `1:02:03.45`.
pub(super) fn written_ass_time(seconds: f64) -> String {
    let hundredths = (seconds * 100.0).round() as u64;
    format!("{}.{:02}", clock(hundredths / 100), hundredths % 100)
}

fn clock(seconds: u64) -> String {
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// To the millisecond, which is the finest that files write.
pub(super) fn rounded(seconds: f64) -> f64 {
    (seconds * 1000.0).round() / 1000.0
}
