//! Making a user's text safe to show, in a terminal or on the screen.

/// How many characters of a user's text a message quotes, so that it fits one line.
const MAX_EXCERPT_CHARS: usize = 60;

/// `text` as one line that can do nothing but be read. A control character, such as the start of an
/// escape code, becomes U+FFFD. Unicode's line and paragraph separators become spaces, and the
/// marks that reorder the text round them are dropped.
pub fn printable(text: &str) -> String {
    text.chars().filter_map(stand_in_for).collect()
}

/// Whether [`printable`] leaves `character` as it is.
pub fn is_printable(character: char) -> bool {
    stand_in_for(character) == Some(character)
}

/// What is shown in place of `character`, if anything.
fn stand_in_for(character: char) -> Option<char> {
    match character {
        '\u{2028}' | '\u{2029}' => Some(' '),
        // All of Unicode's Bidi_Control property.
        '\u{61c}' | '\u{200e}' | '\u{200f}' => None,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => None,
        _ if character.is_control() => Some(char::REPLACEMENT_CHARACTER),
        _ => Some(character),
    }
}

/// A user's text made [`printable`] and cut short, to quote in a one-line message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(MAX_EXCERPT_CHARS) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}
