//! Playing games shot by shot, through the one referee.

pub(crate) mod referee;
pub(crate) mod score;
pub(crate) mod solo;
pub(crate) mod turns;
