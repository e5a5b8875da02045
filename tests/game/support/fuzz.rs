//! Seeded property tests, and ways to spoil a text or a JSON file for them.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

/// The same `cases` on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    }
}

/// `text` with up to four short stretches of it replaced.
pub fn mangled(text: &'static str) -> impl Strategy<Value = String> {
    let printable = "\\PC{0,3}";
    let ascii = "[\\x00-\\x7f]{0,3}";
    let syntax = "('''|\"\"\"|\\[|\\]|\\{|=|\\.|\n|,|;|\"|\\\\|1e99|nan|-1|球|&|1|G)";
    let scrap = prop_oneof![printable, ascii, syntax];
    let cut = (0..text.len(), 0..9usize, scrap);

    prop::collection::vec(cut, 1..5).prop_map(move |cuts| {
        let mut text = text.to_owned();
        for (at, length, scrap) in cuts {
            let start = text.floor_char_boundary(at);
            let end = text.floor_char_boundary(at + length);
            text.replace_range(start..end, &scrap);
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

/// `json` with its `nth` value replaced, if it has so many. The whole is the first, and the rest
/// are counted depth first.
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

fn nth_value(json: &mut Value, nth: usize) -> Option<&mut Value> {
    /// The items of a long list are all alike, and would crowd out everything else.
    const ITEMS_COUNTED: usize = 3;
    let mut to_visit = vec![json];
    for _ in 1..nth {
        match to_visit.pop()? {
            Value::Array(items) => to_visit.extend(items.iter_mut().take(ITEMS_COUNTED).rev()),
            Value::Object(fields) => to_visit.extend(fields.values_mut().rev()),
            _ => {}
        }
    }
    to_visit.pop()
}
