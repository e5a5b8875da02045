//! Seeded property tests, and ways to spoil a text or a JSON file for them.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

/// Radians in a full turn, rounded up: the end of the range for a random angle.
pub const FULL_TURN: f32 = 6.3;

/// A proptest configuration that runs this many cases, and the same ones on every run.
pub fn seeded_cases(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Generates copies of `text` in which one to four short stretches are replaced by random junk.
pub fn mangled(text: &'static str) -> impl Strategy<Value = String> {
    let printable = "\\PC{0,3}";
    let ascii = "[\\x00-\\x7f]{0,3}";
    let syntax_or_glyph = "('''|\"\"\"|\\[|\\]|\\{|=|\\.|\n|,|;|\"|\\\\|1e99|nan|-1|球|&|1|G)";
    let junk = prop_oneof![printable, ascii, syntax_or_glyph];
    // Where a stretch starts, its length in bytes, and what replaces it.
    let edit = (0..text.len(), 0..9usize, junk);

    prop::collection::vec(edit, 1..5).prop_map(move |edits| {
        let mut text = text.to_owned();
        for (at, length, junk) in edits {
            let start = text.floor_char_boundary(at);
            let end = text.floor_char_boundary(at + length);
            text.replace_range(start..end, &junk);
        }
        text
    })
}

/// A value of the wrong size, sign or type for most places in a JSON file.
pub fn odd_value() -> impl Strategy<Value = Value> {
    prop::sample::select(vec![
        json!(0),
        json!(-1),
        json!(7),
        json!(i32::MAX),
        json!(u64::MAX),
        json!(1e38),
        json!(null),
        json!([]),
        json!("../x"),
        json!({}),
    ])
}

/// A copy of `json` with its `nth` value replaced, or unchanged if it has fewer values. The root is
/// value 1, and the rest are counted depth first.
pub fn with_value_replaced(json: &Value, nth: usize, replacement: &Value) -> Value {
    let mut json = json.clone();
    if let Some(value) = nth_value(&mut json, nth) {
        *value = replacement.clone();
    }
    json
}

/// How many values [`with_value_replaced`] can choose among.
pub fn value_count(json: &Value) -> usize {
    let mut json = json.clone();
    (1..)
        .take_while(|&nth| nth_value(&mut json, nth).is_some())
        .count()
}

/// The `nth` value in `json`, counting depth first from the root as 1.
fn nth_value(json: &mut Value, nth: usize) -> Option<&mut Value> {
    /// Only this many items of an array are counted, so that long arrays do not take every case.
    const ITEMS_PER_ARRAY: usize = 3;
    let mut to_visit = vec![json];
    for _ in 1..nth {
        match to_visit.pop()? {
            Value::Array(items) => to_visit.extend(items.iter_mut().take(ITEMS_PER_ARRAY).rev()),
            Value::Object(fields) => to_visit.extend(fields.values_mut().rev()),
            _ => {}
        }
    }
    to_visit.pop()
}
