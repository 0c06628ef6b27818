//! What a shooter is told of one shot.

use crate::rules::{Berth, Reveal};
use std::fmt;

/// What a strategy hears after a shot. It prints as in the bot protocol: `sunk 3 F7-H7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Answer {
    effect: Effect,
    /// 0 where the rules do not reveal it.
    length: u8,
    /// [`Berth::NONE`] where the rules do not reveal it.
    wreck: Berth,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Effect {
    Miss,
    Hit,
    Sunk,
}

crate::base::text::keywords!(Effect, "result", "miss" => Miss, "hit" => Hit, "sunk" => Sunk);

impl Answer {
    pub(crate) const MISS: Answer = Answer { effect: Effect::Miss, length: 0, wreck: Berth::NONE };

    /// A miss, or a hit that tells no more.
    #[inline(always)]
    pub(crate) fn bare(hit: bool) -> Answer {
        Answer { effect: if hit { Effect::Hit } else { Effect::Miss }, ..Answer::MISS }
    }

    #[inline(always)]
    pub(crate) fn is_bare(self) -> bool {
        !self.is_sunk() && self.length == 0
    }

    pub(crate) fn new(effect: Effect, length: Option<usize>, wreck: Option<Berth>) -> Answer {
        Answer { effect, length: length.unwrap_or(0) as u8, wreck: wreck.unwrap_or(Berth::NONE) }
    }

    /// What `reveal` tells of a hit on the ship at `berth`.
    #[inline(always)]
    pub(crate) fn to_hit(berth: Berth, sank: bool, reveal: Reveal) -> Answer {
        let named = match reveal {
            Reveal::Hits | Reveal::Sinks => false,
            Reveal::Names | Reveal::Wrecks => sank,
            Reveal::Ships => true,
        };
        Answer::new(
            if sank && reveal != Reveal::Hits { Effect::Sunk } else { Effect::Hit },
            named.then_some(berth.length()),
            (sank && reveal == Reveal::Wrecks).then_some(berth),
        )
    }

    #[inline(always)]
    pub(crate) fn effect(self) -> Effect {
        self.effect
    }

    /// The answer as a person hears it, with the `ship`'s title if that is told.
    pub(crate) fn sentence(self, ship: Option<&str>) -> String {
        match (self.effect, ship) {
            (Effect::Miss, _) => "Miss.".into(),
            (Effect::Hit, None) => "Hit.".into(),
            (Effect::Hit, Some(ship)) => format!("Hit the {ship}."),
            (Effect::Sunk, None) => "Sunk a ship.".into(),
            (Effect::Sunk, Some(ship)) => format!("Sunk the {ship}."),
        }
    }

    /// Whether the shot struck a ship, sinking it or not.
    #[inline(always)]
    pub fn is_hit(self) -> bool {
        self.effect != Effect::Miss
    }

    /// Whether a sinking was announced.
    #[inline(always)]
    pub fn is_sunk(self) -> bool {
        self.effect == Effect::Sunk
    }

    /// The length of the ship, where the rules reveal it.
    #[inline(always)]
    pub fn length(self) -> Option<usize> {
        (self.length > 0).then_some(self.length.into())
    }

    /// Where the sunk ship lay, where the rules reveal it.
    #[inline(always)]
    pub fn wreck(self) -> Option<Berth> {
        (self.wreck != Berth::NONE).then_some(self.wreck)
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.effect)?;
        self.length().map_or(Ok(()), |length| write!(f, " {length}"))?;
        self.wreck().map_or(Ok(()), |wreck| write!(f, " {wreck}"))
    }
}
