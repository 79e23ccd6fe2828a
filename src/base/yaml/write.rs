//! Names and trees to text, laid out as a person would write a case. All YAML that rigprobe writes comes from here.

use serde_json::Value;

use super::{Kind, Node};
use crate::base::text::quoted;

const WIDTH: usize = 110;

/// A parser looks no further than 1024 bytes for the colon that ends a key.
const LONGEST_SIMPLE_KEY: usize = 1000;

/// Words that one version of YAML or another takes for something other than text.
const KEYWORDS: [&str; 10] = ["null", "true", "false", "yes", "no", "on", "off", ".inf", "-.inf", ".nan"];

/// The text as one value that reads back the same, in a block or in brackets. For a key, use [`key`].
pub fn scalar(text: &str) -> String {
    let is_text = || {
        let is_keyword = KEYWORDS.iter().any(|word| text.eq_ignore_ascii_case(word));
        let unsigned = text.trim_start_matches('-');
        let is_number = text.replace('_', "").parse::<f64>().is_ok()
            || ["0x", "0o", "0b"].iter().any(|radix| unsigned.starts_with(radix));
        !is_keyword && !is_number
    };
    if is_word(text, "._/-") && is_text() { text.to_owned() } else { in_quotes(text) }
}

/// As [`scalar`], for a case, in which `$` would start a variable.
pub fn literal(text: &str) -> String {
    scalar(&text.replace('$', "$$"))
}

/// The text as a key at the margin, with its colon. A very long one takes two lines, which start with `?` and `:`.
pub fn key(text: &str) -> String {
    block_key(&scalar(text), 0)
}

/// The text as a comment of one line.
pub fn comment(text: &str) -> String {
    format!("# {}", escaped(text))
}

/// The value on one line. JSON's own text will not do, since it leaves bare some characters that YAML refuses.
pub fn of_json(value: &Value) -> String {
    match value {
        Value::String(text) => scalar(text),
        Value::Array(items) => flow_list(items.iter().map(of_json)),
        Value::Object(entries) => flow_map(entries.iter().map(|(key, value)| (scalar(key), of_json(value)))),
        Value::Null | Value::Bool(_) | Value::Number(_) => value.to_string(),
    }
}

/// Items that are already YAML, in brackets.
pub fn flow_list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}

impl Node {
    /// The map as a YAML document.
    pub fn to_yaml(&self) -> String {
        let mut text = String::new();
        block(self, 0, &mut text);
        text
    }
}

fn block(node: &Node, indent: usize, text: &mut String) {
    let mut line = |lead: String, value: &Node| {
        let inline = flow(value);
        let fits = indent + lead.len() + inline.len() < WIDTH
            || inline == "{}"
            || value.items().iter().all(|item| item.is_null() || item.as_text().is_some());
        if fits {
            *text += &format!("{:indent$}{lead} {inline}\n", "");
        } else if lead == "-" {
            let mut item = String::new();
            block(value, indent + 2, &mut item);
            *text += &format!("{:indent$}- {}", "", item.trim_start());
        } else {
            *text += &format!("{:indent$}{lead}\n", "");
            block(value, indent + 2, text);
        }
    };
    match &node.kind {
        Kind::Map(entries) => {
            for (key, value) in entries.iter() {
                line(block_key(&flow(key), indent), value);
            }
        }
        _ => {
            for item in node.items() {
                line("-".to_owned(), item);
            }
        }
    }
}

fn block_key(written: &str, indent: usize) -> String {
    if written.len() > LONGEST_SIMPLE_KEY { format!("? {written}\n{:indent$}:", "") } else { format!("{written}:") }
}

fn flow(node: &Node) -> String {
    match &node.kind {
        Kind::Null => "null".to_owned(),
        // A tree keeps numbers as text too, and they are better left bare.
        Kind::Scalar(text) if is_word(text, "._/+-") && !text.eq_ignore_ascii_case("null") => text.to_string(),
        Kind::Scalar(text) => in_quotes(text),
        Kind::List(items) => flow_list(items.iter().map(flow)),
        Kind::Map(entries) => flow_map(entries.iter().map(|(key, value)| (flow(key), flow(value)))),
    }
}

fn flow_map(entries: impl Iterator<Item = (String, String)>) -> String {
    let entry = |(key, value): (String, String)| {
        format!("{}{key}: {value}", if key.len() > LONGEST_SIMPLE_KEY { "? " } else { "" })
    };
    let entries: Vec<_> = entries.map(entry).collect();
    if entries.is_empty() { "{}".to_owned() } else { format!("{{ {} }}", entries.join(", ")) }
}

/// Whether it has ASCII letters or digits, and nothing else but `marks`.
fn is_word(text: &str, marks: &str) -> bool {
    text.chars().all(|letter| letter.is_ascii_alphanumeric() || marks.contains(letter))
        && text.contains(|letter: char| letter.is_ascii_alphanumeric())
}

/// A string of JSON as well as of YAML.
fn in_quotes(text: &str) -> String {
    escaped(&quoted(text))
}

/// Spells out the characters that YAML refuses, or takes for the end of a line.
fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}') {
            safe += &format!("\\u{:04x}", u32::from(letter));
        } else {
            safe.push(letter);
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::base::yaml::from_text;

    fn read(text: String) -> Node {
        from_text("case.yaml".as_ref(), text).unwrap()
    }

    /// The tree's values, by a route that does not pass through the writer.
    fn values(node: &Node) -> Value {
        match &node.kind {
            Kind::Null => Value::Null,
            Kind::Scalar(text) => json!(&**text),
            Kind::List(items) => items.iter().map(values).collect(),
            Kind::Map(entries) => entries.iter().map(|(key, value)| (key.as_text().unwrap(), values(value))).collect(),
        }
    }

    fn any_name(random: &mut fastrand::Rng) -> String {
        let words = "a 1 0 007 1.50 1e3 0x1F 0o7 0b1 1_000 .inf .NaN null Null ~ true NO --- ... $a ${a} $$ é 歩 🦊";
        let marks =
            " \t\n\r\0\x1b\x7f\u{80}\u{85}\u{9f}\u{a0}\u{2028}\u{2029}\u{feff}\u{fffe}\u{ffff}\"'\\#:,-+?*&!|>%@`[]{}.";
        let piece = |random: &mut fastrand::Rng| match random.u8(..40) {
            0 => ["x", "歩", "\u{85}"][random.usize(..3)].repeat(random.usize(150..1100)),
            1..5 => random.char(..).to_string(),
            5..22 => random.choice(marks.chars().collect::<Vec<_>>()).unwrap().to_string(),
            _ => random.choice(words.split(' ').collect::<Vec<_>>()).unwrap().to_owned(),
        };
        (0..random.usize(..4)).map(|_| piece(random)).collect()
    }

    #[test]
    fn any_name_reads_back_the_same_as_a_key_or_a_value() {
        let mut random = fastrand::Rng::with_seed(13);
        for _ in 0..2000 {
            let name = any_name(&mut random);
            let text = format!("{}\n{}\n  - {}\n", comment(&name), key(&name), scalar(&name));
            assert_eq!(values(&read(text.clone())), json!({ &name: [&name] }), "{text}");
            // A reader that gives values their types sees text as well.
            assert_eq!(serde_yaml::from_str::<Value>(&text).unwrap(), json!({ &name: [&name] }), "{text}");

            let wanted = json!({ &name: [{ &name: { &name: null } }, { &name: {} }, [&name, null], { &name: [] }] });
            let tree = read(of_json(&wanted));
            assert_eq!(values(&tree), wanted);
            assert_eq!(values(&read(tree.to_yaml())), wanted, "{}", tree.to_yaml());
        }
    }

    #[test]
    fn ordinary_names_stay_bare() {
        for name in ["foot.L", "../art/hero-2.glb", "cases/01_walk.yaml", "56.444mm"] {
            assert_eq!(scalar(name), name);
        }
        assert_eq!(["1.50", "on", "歩く", "$a"].map(literal), ["\"1.50\"", "\"on\"", "\"歩く\"", "\"$$a\""]);
    }

    #[test]
    fn a_long_line_is_broken_and_numbers_stay_bare() {
        let long = "x".repeat(100);
        let tree = read(format!("{{a: [-1.50, 1e+3], f: [{{g: {long}, h: 1}}]}}"));
        assert_eq!(tree.to_yaml(), format!("a: [-1.50, 1e+3]\nf:\n  - g: {long}\n    h: 1\n"));
    }
}
