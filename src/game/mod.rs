//! Playing games shot by shot, through the one referee.

pub(crate) mod answer;
pub(crate) mod history;
pub(crate) mod knowledge;
pub(crate) mod picture;
pub(crate) mod player;
pub(crate) mod referee;
pub(crate) mod score;
#[cfg(feature = "cli")]
pub(crate) mod settings;
pub(crate) mod turns;
#[cfg(feature = "cli")]
pub(crate) mod two_player;
pub(crate) mod view;
