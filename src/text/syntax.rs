//! Plain words for the slips that people make in TOML's syntax.

use toml_edit::Value;

use super::{Problem, Span, excerpt};

/// What word processors and phones put in place of `"` and `'`.
const CURLY_QUOTES: [char; 8] = ['“', '”', '„', '‘', '’', '‚', '«', '»'];

/// Explains a syntax error at `span`, if its `line` shows one of the usual slips.
pub fn explain(line: &str, span: Span) -> Option<Problem> {
    let (cause, fix) = explain_pasted_text(line)
        .or_else(|| explain_legend_header(line.trim()))
        .or_else(|| explain_key_and_value(line.trim()))?;
    Some(Problem::new(span, cause).with_fix(fix))
}

/// The cause and the fix for a line with what copying from a web page brings along.
fn explain_pasted_text(line: &str) -> Option<(String, String)> {
    if line.trim_start().starts_with("```") {
        let fix = "remove this line, and the one like it at the end";
        return Some(("this is a Markdown fence, not TOML".into(), fix.into()));
    }
    // Any character may stand in a string or a comment.
    let mut syntax = line
        .chars()
        .take_while(|&character| !"\"'#".contains(character));
    let space = syntax.find(|character| character.is_whitespace() && !character.is_ascii())?;
    let cause = format!(
        "this line has U+{:04X}, which only looks like a space",
        space as u32
    );
    Some((cause, "use a plain space".into()))
}

/// The cause and the fix for a line that is meant to be a header such as `[legend.H]`.
fn explain_legend_header(line: &str) -> Option<(String, String)> {
    let (key, _) = line.strip_prefix("[legend.")?.rsplit_once(']')?;
    let glyph: char = key.trim().trim_matches(CURLY_QUOTES).parse().ok()?;
    if key.contains(CURLY_QUOTES) {
        let fix = format!("use straight quotes: [legend.\"{glyph}\"]");
        Some(("these quotes are curly".into(), fix))
    } else if glyph.is_ascii_alphanumeric() {
        None
    } else {
        let fix = format!("put it in quotes: [legend.\"{glyph}\"]");
        Some((format!("the glyph `{glyph}` has no quotes"), fix))
    }
}

/// The cause and the fix for a line that is meant to give a key its value.
fn explain_key_and_value(line: &str) -> Option<(String, String)> {
    let key_length = line.find(|character| !is_in_key(character))?;
    let (key, rest) = line.split_at(key_length);
    // Capitals alone are more likely the start of a map's row.
    if !key.contains(char::is_lowercase) {
        return None;
    }
    let rest = rest.trim_start();
    if let Some(value) = rest.strip_prefix(':') {
        let value = without_comment(value);
        let mended = match slip_in(value) {
            Some(slip) => slip.mended,
            None => excerpt(value),
        };
        let cause = format!("`{key}` is followed by `:`, not `=`");
        return Some((cause, format!("write {key} = {mended}")));
    }
    let value = without_comment(rest.strip_prefix('=')?);
    if key == "map" && !value.starts_with(['"', '\'']) && !value.starts_with(CURLY_QUOTES) {
        let fix = "put ''' after `map =`, and again on a line below the last row";
        return Some(("the map has no quotes round it".into(), fix.into()));
    }
    let slip = slip_in(value)?;
    let cause = format!("`{}` {}", excerpt(value), slip.fault);
    Some((cause, format!("{}: {key} = {}", slip.remedy, slip.mended)))
}

fn is_in_key(character: char) -> bool {
    character.is_ascii_alphabetic() || character == '_'
}

/// `value` trimmed, and without any comment after it. A `#` at its start is kept, as a colour's.
fn without_comment(value: &str) -> &str {
    let value = value.trim();
    match value.split_once(" #") {
        Some((before, _)) => before.trim_end(),
        None => value,
    }
}

/// What is wrong with the way that a value is written.
struct Slip {
    /// Follows the value in a sentence.
    fault: &'static str,
    remedy: &'static str,
    /// The value as TOML wants it.
    mended: String,
}

/// The slip in `value`, unless it is sound or is too far gone to guess at.
fn slip_in(value: &str) -> Option<Slip> {
    if value.is_empty() || value.parse::<Value>().is_ok() {
        return None;
    }
    let (fault, remedy, mended) = if value.starts_with(CURLY_QUOTES) || is_closed_curly(value) {
        let mended = with_straight_quotes(value);
        ("has curly quotes", "use straight quotes", mended)
    } else if value.starts_with(['"', '\'', '[', '{']) {
        return None;
    } else if let Some(switch) = as_switch(value) {
        let remedy = "use true or false, in small letters";
        (
            "is not how TOML writes a switch",
            remedy,
            switch.to_string(),
        )
    } else if let Some(number) = as_number(value) {
        let fault = if value.contains(',') {
            "has a decimal comma"
        } else {
            "is not how TOML writes a number"
        };
        (fault, "write it like this", number.to_string())
    } else if value.starts_with(|character: char| character.is_ascii_digit()) {
        let remedy = "write a number with no unit, or put text in quotes";
        ("is neither a number nor quoted", remedy, quoted(value))
    } else {
        ("has no quotes", "put it in quotes", quoted(value))
    };
    Some(Slip {
        fault,
        remedy,
        mended,
    })
}

/// Whether `value` opens with a straight quote, and closes with a curly one.
fn is_closed_curly(value: &str) -> bool {
    value.starts_with(['"', '\'']) && value.ends_with(CURLY_QUOTES)
}

fn with_straight_quotes(value: &str) -> String {
    let text = value.trim_matches(CURLY_QUOTES).trim_matches(['"', '\'']);
    if text.is_empty() {
        // Only quotes are on the line, so they open a string of several lines.
        "'''".to_owned()
    } else {
        quoted(text)
    }
}

fn as_switch(value: &str) -> Option<bool> {
    match value.to_lowercase().as_str() {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" => Some(false),
        _ => None,
    }
}

/// `value` as a finite number, with a comma taken for a decimal point.
fn as_number(value: &str) -> Option<f64> {
    let number: f64 = value.replace(',', ".").parse().ok()?;
    number.is_finite().then_some(number)
}

fn quoted(text: &str) -> String {
    Value::from(excerpt(text)).to_string()
}
