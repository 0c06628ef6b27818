//! The strategies, each with its scoring and its fast path, and what it takes to be one.
//!
//! A `targeter` chooses shots, a `strategy` names one and makes it for given rules, and an `engine`
//! plays batches of games. `registry` lists the built-in strategies, whose modules are `shuffled`,
//! `density`, `tuned`, `posterior`, `adaptive`, `lookahead`, `robust` and `optimal`.

pub mod adaptive;
mod advice;
pub mod batched;
pub mod belief;
pub mod bot_log;
mod cache;
mod choice;
mod chunk;
mod context;
pub mod density;
pub mod engine;
mod family;
mod fit;
mod geometry;
pub(crate) mod identity;
mod lister;
pub mod lookahead;
mod merit;
mod opponent;
pub(crate) mod optimal;
pub mod parameter;
pub(crate) mod posterior;
pub(crate) mod prepared;
pub mod registry;
mod robust;
pub mod shooter;
pub(crate) mod shuffled;
pub mod strategy;
pub(crate) mod targeter;
mod tuned;
