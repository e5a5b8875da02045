//! Plain words for the slips that people make in TOML's syntax, at the line where each is made.

use std::ops::RangeInclusive;

use toml_edit::{Document, TomlError};

use super::report::MAX_LISTED;
use super::slip::{CURLY_QUOTES, QUOTES, is_value, slip_in};
use super::{NO_PLACE, Problem, Source, Span, excerpt};

/// What can enclose a string of several lines.
const TRIPLE_QUOTES: [&str; 2] = ["'''", "\"\"\""];
/// What people put between a key and its value. The last is the full-width `=`.
const SEPARATORS: [char; 3] = ['=', ':', '\u{ff1d}'];

/// A cause, and a fix.
type Advice = (String, String);

/// The problem behind the `error` that the parser found in `source`, and any like it further down.
pub fn explain(source: &Source, error: &TomlError) -> Vec<Problem> {
    if source.name.to_lowercase().ends_with(".csv") {
        let problem = Problem::new(NO_PLACE, "this is a CSV file, not a level");
        return vec![
            problem.with_fix("give the level that uses it; a stick file goes after --stick"),
        ];
    }
    let text = source.text.as_str();
    let span = error.span().unwrap_or(NO_PLACE);
    // The parser often notices a slip only some lines below it.
    if let Some(statement) = first_faulty_statement(source, 0..=span.start)
        && let Some((cause, fix)) = explain_statement(&text[statement.clone()])
    {
        let later = slips_below(source, &statement);
        let is_noticed_in_line = source.line_around(statement.start).contains(&span.start);
        let place = if is_noticed_in_line { span } else { statement };
        let mut problems = vec![Problem::new(place, cause).with_fix(fix)];
        problems.extend(later);
        return problems;
    }
    if error.message() == "duplicate key" {
        let key = excerpt(text.get(span.clone()).unwrap_or_default());
        let fix = "give a key only once, and put all of a table's keys under one [header]";
        return vec![Problem::new(span, format!("`{key}` is there twice")).with_fix(fix)];
    }
    vec![Problem::new(
        span,
        error.message().trim().replace('\n', ", "),
    )]
}

/// The slips in the settings below the faulty statement `first`. They end at any other kind of
/// fault, after which it is not plain where a statement starts.
fn slips_below(source: &Source, first: &Span) -> Vec<Problem> {
    let mut problems = Vec::new();
    if explain_setting(&source.text[first.clone()]).is_none() {
        return problems;
    }
    let mut start = first.end + '\n'.len_utf8();
    while problems.len() < MAX_LISTED
        && let Some(statement) = first_faulty_statement(source, start..=source.text.len())
        && let Some((cause, fix)) = explain_setting(&source.text[statement.clone()])
    {
        start = statement.end + '\n'.len_utf8();
        problems.push(Problem::new(statement, cause).with_fix(fix));
    }
    problems
}

/// The advice for a faulty `statement` that sets a key, if its fault ends with its line.
fn explain_setting(statement: &str) -> Option<Advice> {
    let (key, _, _) = split_setting(statement.trim())?;
    if key == "map" || brackets_of_value(statement).is_some() {
        return None;
    }
    explain_statement(statement)
}

/// The first statement that starts within `starts` and is not TOML by itself. One must start at the
/// first of those bytes.
fn first_faulty_statement(source: &Source, starts: RangeInclusive<usize>) -> Option<Span> {
    let mut start = *starts.start();
    while starts.contains(&start) && start < source.text.len() {
        let statement = start..statement_end(source, start);
        if Document::parse(&source.text[statement.clone()]).is_err() {
            return Some(statement);
        }
        start = statement.end + '\n'.len_utf8();
    }
    None
}

/// The end of the line that begins at `start` or, if that line opens a value of several lines, of
/// the line that closes it, or else of the file.
fn statement_end(source: &Source, start: usize) -> usize {
    let line = source.line_around(start);
    let Some((opener, closer)) = brackets_of_value(&source.text[line.clone()]) else {
        return line.end;
    };
    let inside = start + opener.end;
    match source.text[inside..].find(closer) {
        Some(length) => source.line_around(inside + length).end,
        None => source.text.len(),
    }
}

/// If `line` sets a key to a value that can run over several lines: the bytes of it that open the
/// value, and what closes it.
fn brackets_of_value(line: &str) -> Option<(Span, &'static str)> {
    if line.trim_start().starts_with('#') {
        return None;
    }
    let value = line.split_once('=')?.1.trim_start();
    let start = line.len() - value.len();
    let quotes = TRIPLE_QUOTES.map(|quotes| (quotes, quotes));
    let mut pairs = quotes.into_iter().chain([("[", "]"), ("{", "}")]);
    let (opener, closer) = pairs.find(|(opener, _)| value.starts_with(opener))?;
    Some((start..start + opener.len(), closer))
}

fn explain_statement(statement: &str) -> Option<Advice> {
    let line = statement.lines().next()?;
    if let Some(advice) = explain_pasted_text(line) {
        return Some(advice);
    }
    if let Some((opener, closer)) = brackets_of_value(line) {
        if statement[opener.end..].contains(closer) {
            return None;
        }
        let cause = format!("this {} is never closed", &line[opener]);
        let fix = format!("end it with exactly {closer} below its last line");
        return Some((cause, fix));
    }
    let line = line.trim();
    if line.starts_with('[') {
        return explain_legend_header(line);
    }
    explain_key_and_value(line).or_else(|| explain_stray_text(line))
}

/// The advice for a line with what copying from a web page brings along.
fn explain_pasted_text(line: &str) -> Option<Advice> {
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

/// The advice for a line that is meant to be a header such as `[legend.H]`.
fn explain_legend_header(line: &str) -> Option<Advice> {
    let rest = line.strip_prefix("[legend")?;
    let inside = rest.rsplit_once(']').map_or(rest, |(inside, _)| inside);
    let key = inside.strip_prefix(['.', ' ', ':'])?.trim();
    let glyph: char = key
        .trim_matches(CURLY_QUOTES)
        .trim_matches(QUOTES)
        .parse()
        .ok()?;
    let header = if glyph.is_ascii_alphanumeric() {
        format!("[legend.{glyph}]")
    } else {
        format!("[legend.\"{glyph}\"]")
    };
    let cause = if key.contains(CURLY_QUOTES) {
        "these quotes are curly".to_owned()
    } else if !glyph.is_ascii_alphanumeric() && !key.contains(QUOTES) {
        format!("the glyph `{glyph}` has no quotes")
    } else {
        "this is not how a glyph's header is written".to_owned()
    };
    Some((cause, format!("write {header} on a line of its own")))
}

/// The advice for a line that is meant to give a key its value.
fn explain_key_and_value(line: &str) -> Option<Advice> {
    let (key, separator, value) = split_setting(line)?;
    let slip = slip_in(key, value);
    let cause = if key == "map" && !is_value(value) && !TRIPLE_QUOTES.contains(&value) {
        let fix = "write map = ''' on one line, the rows below it, and ''' below the last row";
        return Some(("the map does not open with ''' here".into(), fix.into()));
    } else if value.is_empty() {
        let fix = "give it one on the same line, or remove the line";
        return Some((format!("`{key}` has no value"), fix.into()));
    } else if key.contains(' ') {
        format!("the key `{key}` has a space in it")
    } else if separator.is_empty() {
        format!("`{key}` has no `=` after it")
    } else if separator != "=" {
        format!("`{key}` is followed by `{separator}`, not `=`")
    } else {
        let slip = slip?;
        let cause = format!("`{}` {}", excerpt(value), slip.fault);
        return Some((cause, slip.fix(key)));
    };
    let mended = slip.and_then(|slip| slip.mended);
    let mended = mended.unwrap_or_else(|| excerpt(value));
    Some((cause, format!("write {} = {mended}", key.replace(' ', "_"))))
}

/// The key of `line`, what stands for its `=`, and its value without any comment.
fn split_setting(line: &str) -> Option<(&str, &str, &str)> {
    /// Anything longer is not meant for a key.
    const MAX_KEY_BYTES: usize = 40;

    let is_in_key = |character: char| character.is_ascii_alphabetic() || "_ \t".contains(character);
    let (key, rest) = match line.split_once(SEPARATORS) {
        Some((key, _)) if key.chars().all(is_in_key) => line.split_at(key.len()),
        Some(_) | None => line.split_once(' ')?,
    };
    let value = rest.trim_start_matches(SEPARATORS);
    let separator = &rest[..rest.len() - value.len()];
    let value = without_comment(value);
    // Capitals alone are more likely a map's row, and words with no `=` a sentence.
    let is_key = key.len() <= MAX_KEY_BYTES
        && key.chars().all(is_in_key)
        && key.contains(char::is_lowercase);
    let is_sentence = separator.is_empty() && value.contains(' ') && !is_value(value);
    (is_key && !is_sentence).then_some((key.trim(), separator, value))
}

/// `value` trimmed, and without any comment after it. A `#` that starts a colour is kept.
fn without_comment(value: &str) -> &str {
    let value = value.trim();
    if value.starts_with("# ") {
        return "";
    }
    match value.split_once(" #") {
        Some((before, _)) => before.trim_end(),
        None => value,
    }
}

/// The advice for a line that does not even try to set a key.
fn explain_stray_text(line: &str) -> Option<Advice> {
    if line.contains('=') && !line.starts_with(['/', ';', '-']) {
        return None;
    }
    let cause = "this line is not a `key = value`, a [header] or a comment";
    let fix = "a comment starts with `#`, and a map's rows go between map = ''' and '''";
    Some((cause.into(), fix.into()))
}
