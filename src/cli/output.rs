//! The files that commands write.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, ensure};

use crate::round::Trace;

/// Refuses to write `output` over one of the command's own inputs.
pub fn ensure_not_an_input(output: &Path, inputs: &[&Path]) -> anyhow::Result<()> {
    ensure!(
        !inputs.iter().any(|input| is_same_file(input, output)),
        "{} is an input, and would be overwritten",
        output.display()
    );
    Ok(())
}

/// Whether two paths lead to one file that exists.
fn is_same_file(first: &Path, second: &Path) -> bool {
    let Ok(first) = first.canonicalize() else {
        return false;
    };
    second.canonicalize().is_ok_and(|second| first == second)
}

/// Creates the file to which `--trace` logs each tick, refusing to overwrite any of `inputs`.
pub fn create_trace(path: &Path, inputs: &[&Path]) -> anyhow::Result<Trace> {
    ensure_not_an_input(path, inputs)?;
    let file = File::create(path)
        .with_context(|| format!("cannot write the trace to {}", path.display()))?;
    Ok(Trace::new(file))
}

/// The message to attach to an error in writing `path`.
pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
