//! Writing TOML values as a person would have typed them.

use toml_edit::{Item, Value};

/// Replaces the value in `item`, keeping the old value's spacing and trailing comment.
pub fn set_value(item: &mut Item, mut value: Value) {
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}

/// `value` as a TOML number with as few digits as possible: 0.3, where widening to `f64` gives
/// 0.30000001192092896.
pub fn toml_number(value: f32) -> Value {
    let shortest = value.to_string();
    // Some numbers, such as NaN, print in a form that TOML does not accept.
    shortest
        .parse()
        .unwrap_or_else(|_| Value::from(f64::from(value)))
}
