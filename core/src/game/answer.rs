//! What a shooter is told of one shot.

use crate::base::error::{Error, Result, refuse};
use crate::base::text::quoted;
use crate::rules::cell::{Cell, MAX_SIDE};
use crate::rules::{Berth, Fleet, MAX_SHIPS, Reveal};
use std::fmt;
use std::str::FromStr;

/// What a strategy hears after a shot. It prints and parses as in the bot protocol:
/// `sunk 3 F7-H7`, or `hit 3 ship=4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Answer {
    effect: Effect,
    /// 0 where the rules do not reveal it.
    length: u8,
    /// [`Berth::NONE`] where the rules do not reveal it.
    wreck: Berth,
    /// The ship's number, or 0 where the rules do not reveal it.
    ship: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Effect {
    Miss,
    Hit,
    Sunk,
}

crate::base::text::keywords!(Effect, "result", "miss" => Miss, "hit" => Hit, "sunk" => Sunk);

impl Effect {
    /// `m`, `h` or `s`.
    pub fn from_initial(word: &str) -> Option<Effect> {
        let found = Effect::CHOICES.iter().find(|(name, _)| name[..1].eq_ignore_ascii_case(word));
        found.map(|&(_, effect)| effect)
    }
}

impl Answer {
    /// A miss.
    pub const MISS: Answer =
        Answer { effect: Effect::Miss, length: 0, wreck: Berth::NONE, ship: 0 };
    /// A hit that tells no more.
    pub const HIT: Answer = Answer { effect: Effect::Hit, ..Answer::MISS };

    /// Whether it is a miss, or a hit that tells no more.
    #[inline(always)]
    pub(crate) fn is_bare(self) -> bool {
        !self.is_sunk() && self.length == 0
    }

    #[doc(hidden)]
    pub fn new(effect: Effect, length: Option<usize>, wreck: Option<Berth>) -> Answer {
        Answer {
            effect,
            length: length.unwrap_or(0) as u8,
            wreck: wreck.unwrap_or(Berth::NONE),
            ship: 0,
        }
    }

    /// `ship` is an index into the fleet.
    #[inline(always)]
    #[doc(hidden)]
    pub fn labelled(self, ship: Option<usize>) -> Answer {
        Answer { ship: ship.map_or(0, |index| index as u8 + 1), ..self }
    }

    /// What `reveal` tells of a hit on the ship that has this index and berth.
    #[inline(always)]
    #[doc(hidden)]
    pub fn to_hit(ship: usize, berth: Berth, sank: bool, reveal: Reveal) -> Answer {
        let named = match reveal {
            Reveal::Hits | Reveal::Sinks => false,
            Reveal::Names | Reveal::Wrecks => sank,
            Reveal::Ships | Reveal::Labels => true,
        };
        Answer::new(
            if sank && reveal != Reveal::Hits { Effect::Sunk } else { Effect::Hit },
            named.then_some(berth.length()),
            (sank && reveal == Reveal::Wrecks).then_some(berth),
        )
        .labelled((reveal == Reveal::Labels).then_some(ship))
    }

    /// A number that no other answer has.
    pub(crate) fn code(self) -> u64 {
        let [first, last] =
            [self.wreck.first(), self.wreck.last()].map(|end| u64::from(end.code()));
        self.effect as u64
            | u64::from(self.length) << 8
            | first << 16
            | last << 32
            | u64::from(self.ship) << 48
    }

    /// Whether it tells just what `reveal` tells of such a shot, no more and no less.
    pub(crate) fn is_told_under(self, reveal: Reveal) -> bool {
        if !self.is_hit() {
            return self == Answer::MISS;
        }
        let told = Answer::to_hit(0, Berth::single(Cell::at(0, 0)), self.is_sunk(), reveal);
        let form = |answer: Answer| {
            (answer.effect, answer.length > 0, answer.wreck().is_some(), answer.ship > 0)
        };
        form(self) == form(told)
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn effect(self) -> Effect {
        self.effect
    }

    /// What a person hears the `ship` called that this answer names.
    #[doc(hidden)]
    pub fn title_of(self, ship: usize, fleet: &Fleet) -> String {
        if self.ship > 0 { fleet.distinct_title(ship) } else { fleet.title(ship) }
    }

    /// The answer as a person hears it, with the `ship`'s title if that is told.
    #[doc(hidden)]
    pub fn sentence(self, ship: Option<&str>) -> String {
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

    /// The ship's number, where the rules reveal it. Ships count from 1, in the order of
    /// [`Fleet::lengths`](crate::Fleet::lengths).
    #[inline(always)]
    pub fn ship(self) -> Option<usize> {
        (self.ship > 0).then_some(self.ship.into())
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
        if let Some(length) = self.length() {
            write!(f, " {length}")?;
        }
        if let Some(wreck) = self.wreck() {
            write!(f, " {wreck}")?;
        }
        if let Some(ship) = self.ship() {
            write!(f, " ship={ship}")?;
        }
        Ok(())
    }
}

impl FromStr for Answer {
    type Err = Error;

    fn from_str(text: &str) -> Result<Answer> {
        let (told, number) = match text.split_once("ship=") {
            Some((told, number)) => (told, Some(number.trim().parse().unwrap_or(0))),
            None => (text, None),
        };
        let mut words = told.split_whitespace();
        let effect = words.next().unwrap_or_default().parse()?;
        let length = words.next().map(|word| word.parse().unwrap_or(0));
        let wreck = words.next().map(str::parse::<Berth>).transpose()?;
        let is_length = |length: usize| effect != Effect::Miss && (1..=MAX_SIDE).contains(&length);
        let is_wreck = |wreck: Berth| effect == Effect::Sunk && Some(wreck.length()) == length;
        let is_ship = |number: usize| length.is_some() && (1..=MAX_SHIPS).contains(&number);
        if !number.is_none_or(is_ship)
            || !length.is_none_or(is_length)
            || !wreck.is_none_or(is_wreck)
            || words.next().is_some()
        {
            refuse!(
                "{} is not an answer: write miss, hit, hit 3, hit 3 ship=4, sunk, sunk 3 or sunk 3 F7-H7",
                quoted(text)
            );
        }
        Ok(Answer::new(effect, length, wreck).labelled(number.map(|number| number - 1)))
    }
}
