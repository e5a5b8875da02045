//! Writing TOML values as a person would have typed them.

use toml_edit::{Item, Value};

/// Replaces a value, and keeps the comment after it.
pub fn set_value(item: &mut Item, mut value: Value) {
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}

/// A number as a person would type it: 0.3, where a plain conversion gives 0.30000001192092896.
pub fn toml_number(value: f32) -> Value {
    let shortest = value.to_string();
    shortest
        .parse()
        .unwrap_or_else(|_| Value::from(f64::from(value)))
}
