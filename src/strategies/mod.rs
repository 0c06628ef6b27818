//! The strategies, each with its scoring and its fast path, and what it takes to be one.

pub(crate) mod adaptive;
pub(crate) mod batched;
mod belief;
pub(crate) mod density;
pub(crate) mod engine;
mod expecting;
pub(crate) mod lookahead;
pub(crate) mod optimal;
pub(crate) mod parameter;
pub(crate) mod posterior;
pub(crate) mod prepared;
pub(crate) mod registry;
mod robust;
pub(crate) mod shooter;
pub(crate) mod strategy;
pub(crate) mod sweep;
pub(crate) mod targeter;
