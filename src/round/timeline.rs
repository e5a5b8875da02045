//! Looking up a value that is stored only when it changes.

/// The value in force at `time`: that of the latest change at or before it. `changes` holds
/// (time, new value) pairs in order of time. `None` before the first change.
pub fn value_at<Time: Ord, Value>(changes: &[(Time, Value)], time: Time) -> Option<&Value> {
    let changes_so_far = changes.partition_point(|(changed_at, _)| *changed_at <= time);
    let (_, value) = changes[..changes_so_far].last()?;
    Some(value)
}
