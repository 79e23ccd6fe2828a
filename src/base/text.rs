//! Small pieces of wording that messages share.

/// The candidate that `wrong` is most likely a slip for.
pub fn nearest<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wrong = wrong.to_lowercase();
    let length = wrong.chars().count();
    // One number is no slip for another.
    let allowed = if wrong.parse::<f64>().is_ok() { 0 } else { (length / 3).max(1).min(length.saturating_sub(1)) };
    let distance = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let edits = strsim::osa_distance(&wrong, &candidate);
        let one_holds_other =
            length >= 3 && (candidate.contains(&wrong) || candidate.len() >= 3 && wrong.starts_with(&candidate));
        (edits <= allowed || one_holds_other).then_some(edits)
    };
    let scored = candidates.into_iter().filter_map(|name| Some((distance(name)?, name)));
    scored.min_by_key(|&(edits, _)| edits).map(|(_, name)| name)
}

/// Suggests the nearest of `candidates`, or lists them if none is near.
pub fn suggestion<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str> + Clone) -> String {
    match nearest(wrong, candidates.clone()) {
        Some(name) => format!("did you mean `{}`?", printable(name)),
        None if candidates.clone().into_iter().next().is_none() => "there are none to choose from".to_owned(),
        None => format!("the choices are {}", listed(candidates)),
    }
}

/// Names in backticks, cut short if there are many.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    const MOST: usize = 16;
    let mut names = names.into_iter();
    let shown: Vec<_> = names.by_ref().take(MOST).map(|name| format!("`{}`", printable(name))).collect();
    match names.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// `1 bone`, `2 bones`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The text on one line, with control characters spelled out so that they cannot drive a terminal.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// The number to four significant digits, without trailing zeros.
pub fn rounded(value: f64) -> String {
    let short: f64 = format!("{value:.3e}").parse().unwrap_or(value);
    if short != 0.0 && !(1e-4..1e9).contains(&short.abs()) { format!("{short:e}") } else { format!("{}", short + 0.0) }
}

/// The text as one word of a POSIX shell command.
pub fn shell_word(text: &str) -> String {
    let plain = |c: char| c.is_ascii_alphanumeric() || "_-./:=".contains(c);
    if !text.is_empty() && text.chars().all(plain) {
        return text.to_owned();
    }
    let text = printable(text);
    shlex::try_quote(&text).map_or_else(|_| text.clone(), Into::into)
}

/// As a string of JSON. YAML needs `yaml::scalar`.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn near_names_are_suggested_and_far_ones_are_not() {
        let names = ["Armature|Walk", "foot_slip", "finite"];
        assert_eq!(nearest("foot_silp", names), Some("foot_slip"));
        assert_eq!(nearest("walk", names), Some("Armature|Walk"));
        assert_eq!(nearest("banana", names), None);
    }

    #[test]
    fn shell_words_survive_a_shell() {
        for text in ["a::clip=Walk", "Armature|Walk", "it's $HOME `x`", "two words", ""] {
            assert_eq!(shlex::split(&shell_word(text)), Some(vec![text.to_owned()]));
        }
    }
}
