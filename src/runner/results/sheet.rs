//! One strategy's consecutive games, one by one.

use crate::game::score::Score;
use crate::luck::units::Luck;
use crate::stats::adjusted::LuckyGame;
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sheet {
    pub scores: Vec<Score>,
    /// Of each game, in a run that is adjusted.
    pub luck: Option<Vec<Luck>>,
}

impl Sheet {
    pub fn empty(is_adjusted: bool) -> Sheet {
        Sheet { scores: Vec::new(), luck: is_adjusted.then(Vec::new) }
    }

    pub fn part(&self, indices: Range<usize>) -> Sheet {
        Sheet {
            scores: self.scores[indices.clone()].to_vec(),
            luck: self.luck.as_ref().map(|luck| luck[indices].to_vec()),
        }
    }

    pub fn append(&mut self, later: &Sheet) {
        self.scores.extend_from_slice(&later.scores);
        if let (Some(own), Some(later)) = (&mut self.luck, &later.luck) {
            own.extend_from_slice(later);
        }
    }

    /// Its games with their luck, if it has that. `first` is the number of the first.
    pub fn lucky_games(&self, first: u64) -> Option<impl Iterator<Item = LuckyGame>> {
        let games = (first..).zip(&self.scores).zip(self.luck.as_ref()?);
        Some(games.map(|((number, score), &luck)| LuckyGame {
            number,
            shots: score.shots().into(),
            luck,
        }))
    }
}
