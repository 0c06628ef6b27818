//! The strategies, each with its scoring and its fast path, and what it takes to be one.

pub(crate) mod adaptive;
pub(crate) mod batched;
pub(crate) mod belief;
pub(crate) mod density;
pub(crate) mod engine;
pub(crate) mod lookahead;
mod opponent;
pub(crate) mod optimal;
pub(crate) mod parameter;
mod plane;
pub(crate) mod posterior;
pub(crate) mod prepared;
pub(crate) mod registry;
mod robust;
pub(crate) mod shooter;
pub(crate) mod strategy;
pub(crate) mod sweep;
pub(crate) mod targeter;
mod tuned;
