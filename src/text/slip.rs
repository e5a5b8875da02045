//! What was meant by a value that is not written as TOML wants it.

use toml_edit::Value;

use super::excerpt;
use super::row::MINUS_SIGN;

pub const QUOTES: [char; 2] = ['"', '\''];
/// What word processors and phones put in place of `"` and `'`.
pub const CURLY_QUOTES: [char; 8] = ['“', '”', '„', '‘', '’', '‚', '«', '»'];
/// The keys that take any words, even those that look like a number or a switch.
const FREE_TEXT_KEYS: [&str; 2] = ["name", "hint"];

/// What is wrong with the way that a value is written.
pub struct Slip {
    /// Follows the value in a sentence.
    pub fault: &'static str,
    remedy: &'static str,
    /// The value as TOML wants it, if that is certain.
    pub mended: Option<String>,
}

impl Slip {
    fn new(fault: &'static str, remedy: &'static str, mended: impl ToString) -> Slip {
        Slip {
            fault,
            remedy,
            mended: Some(mended.to_string()),
        }
    }

    /// The remedy, with the line of `key` as it should be.
    pub fn fix(&self, key: &str) -> String {
        match &self.mended {
            Some(mended) => format!("{}: {key} = {mended}", self.remedy),
            None => self.remedy.to_owned(),
        }
    }
}

pub fn is_value(text: &str) -> bool {
    text.parse::<Value>().is_ok()
}

/// The slip in the `value` of `key`, unless it is sound.
pub fn slip_in(key: &str, value: &str) -> Option<Slip> {
    if is_value(value) {
        return None;
    }
    if let Some(sound) = without_trailer(value) {
        let remedy = "give each key a line, with only a `#` comment after it";
        return Some(Slip::new(
            "has more after the value",
            remedy,
            excerpt(sound),
        ));
    }
    if value.starts_with(CURLY_QUOTES) || value.starts_with(QUOTES) {
        return Some(slip_in_quotes(value));
    }
    if !FREE_TEXT_KEYS.contains(&key)
        && let Some(slip) = slip_in_switch(value).or_else(|| slip_in_number(value))
    {
        return Some(slip);
    }
    Some(Slip::new(
        "has no quotes",
        "put it in quotes",
        quoted(value),
    ))
}

/// The sound start of `value`, if all that follows is a `,` or `;`, a `//` comment or another key.
fn without_trailer(value: &str) -> Option<&str> {
    /// Each try parses the value anew.
    const MAX_TRIES: usize = 100;

    let ends = value.match_indices([',', ';', ' ', '/']).take(MAX_TRIES);
    let mut splits = ends.map(|(end, _)| value.split_at(end));
    let (sound, rest) = splits.find(|(start, _)| is_value(start))?;
    let rest = rest.trim_start_matches([',', ';', ' ']);
    (rest.is_empty() || rest.starts_with("//") || rest.contains('=')).then_some(sound)
}

/// The slip in a `value` that starts with some kind of quote.
fn slip_in_quotes(value: &str) -> Slip {
    let text = value.trim_matches(CURLY_QUOTES).trim_matches(QUOTES);
    // Quotes alone on a line open a string of several lines.
    let mended = if text.is_empty() {
        "'''".to_owned()
    } else {
        quoted(text)
    };
    if value.starts_with(CURLY_QUOTES) || value.ends_with(CURLY_QUOTES) {
        Slip::new("has curly quotes", "use straight quotes", mended)
    } else if text.is_empty() || !value.ends_with(&value[..1]) {
        Slip::new("has no closing quote", "close it on the same line", mended)
    } else {
        let fault = "has a quote or a backslash inside its quotes";
        Slip::new(fault, "write it like this", mended)
    }
}

fn slip_in_switch(value: &str) -> Option<Slip> {
    let switch = match value.to_lowercase().as_str() {
        "true" | "yes" | "on" => true,
        "false" | "no" | "off" => false,
        _ => return None,
    };
    let remedy = "use true or false, in small letters";
    Some(Slip::new("is not how TOML writes a switch", remedy, switch))
}

fn slip_in_number(value: &str) -> Option<Slip> {
    if let Some(number) = as_number(value) {
        let fault = if value.contains(',') {
            "has a decimal comma"
        } else {
            "is not how TOML writes a number"
        };
        return Some(Slip::new(fault, "write it like this", number));
    }
    let digits = value.trim_start_matches(['-', MINUS_SIGN, '.']);
    if !digits.starts_with(|character: char| character.is_ascii_digit()) {
        return None;
    }
    Some(Slip {
        fault: "is neither a number nor quoted",
        remedy: "write a number with no unit; only text goes in quotes",
        mended: None,
    })
}

/// `value` as a finite number. It may have a decimal comma or a typographic minus, or be a
/// percentage, or minutes and seconds.
fn as_number(value: &str) -> Option<f64> {
    const SECONDS_PER_MINUTE: f64 = 60.0;

    let text = value.replace(',', ".").replace(MINUS_SIGN, "-");
    let parse = |digits: &str| digits.trim().parse::<f64>().ok();
    let number = if let Some(percent) = text.strip_suffix('%') {
        parse(percent)? / 100.0
    } else if let Some((minutes, seconds)) = text.split_once(':') {
        parse(minutes)? * SECONDS_PER_MINUTE + parse(seconds)?
    } else {
        parse(&text)?
    };
    number.is_finite().then_some(number)
}

fn quoted(text: &str) -> String {
    Value::from(excerpt(text)).to_string()
}
