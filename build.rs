// Cargo notices a change to an embedded file, but not a new file beside it.
fn main() {
    println!("cargo::rerun-if-changed=levels");
    println!("cargo::rerun-if-changed=resources");
}
