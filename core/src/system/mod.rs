//! What the operating system gives: files to write, and random seeds.

#[cfg(not(target_family = "wasm"))]
pub mod entropy;
pub mod output;
