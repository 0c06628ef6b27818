//! What a shooter is told of one shot.

use crate::base::error::{Error, Result, refuse};
use crate::base::text::quoted;
use crate::rules::cell::Cell;
use crate::rules::{Berth, Fleet, MAX_SHIPS, Reveal, Shape};
use std::fmt;
use std::str::FromStr;

/// What a strategy hears after a shot. It prints and parses as in the bot protocol:
/// `sunk 3 F7-H7`, `hit 3 ship=4`, or `sunk XXX/.X.` for a ship of that [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Answer {
    effect: Effect,
    /// [`Shape::NONE`] where the rules do not reveal it.
    shape: Shape,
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
    pub(crate) fn from_initial(word: &str) -> Option<Effect> {
        let found = Effect::CHOICES.iter().find(|(name, _)| name[..1].eq_ignore_ascii_case(word));
        found.map(|&(_, effect)| effect)
    }
}

impl Answer {
    /// A miss.
    pub const MISS: Answer =
        Answer { effect: Effect::Miss, shape: Shape::NONE, wreck: Berth::NONE, ship: 0 };
    /// A hit that tells no more.
    pub const HIT: Answer = Answer { effect: Effect::Hit, ..Answer::MISS };

    /// Whether it is a miss, or a hit that tells no more.
    #[inline(always)]
    pub(crate) fn is_bare(self) -> bool {
        !self.is_sunk() && self.shape == Shape::NONE
    }

    #[doc(hidden)]
    pub fn new(effect: Effect, shape: Option<Shape>, wreck: Option<Berth>) -> Answer {
        Answer {
            effect,
            shape: shape.unwrap_or(Shape::NONE),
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
            named.then(|| berth.shape()),
            (sank && reveal == Reveal::Wrecks).then_some(berth),
        )
        .labelled((reveal == Reveal::Labels).then_some(ship))
    }

    /// A number that no other answer has while the program runs.
    pub(crate) fn code(self) -> u64 {
        self.effect as u64
            | u64::from(self.ship) << 8
            | u64::from(self.shape.code()) << 16
            | u64::from(self.wreck.code()) << 32
    }

    /// Whether it tells just what `reveal` tells of such a shot, no more and no less.
    pub(crate) fn is_told_under(self, reveal: Reveal) -> bool {
        if !self.is_hit() {
            return self == Answer::MISS;
        }
        let told = Answer::to_hit(0, Berth::single(Cell::at(0, 0)), self.is_sunk(), reveal);
        let form = |answer: Answer| {
            (answer.effect, answer.shape().is_some(), answer.wreck().is_some(), answer.ship > 0)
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

    /// The kind of the ship, where the rules reveal it.
    #[inline(always)]
    pub fn shape(self) -> Option<Shape> {
        (self.shape != Shape::NONE).then_some(self.shape)
    }

    /// The number of the ship's cells, where the rules reveal its kind.
    #[inline(always)]
    pub fn length(self) -> Option<usize> {
        self.shape().map(Shape::size)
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
        if let Some(shape) = self.shape() {
            write!(f, " {shape}")?;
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
        let shape = words.next().map(|word| word.parse().unwrap_or(Shape::NONE));
        let wreck = words.next().map(str::parse::<Berth>).transpose()?;
        let is_shape = |shape: Shape| effect != Effect::Miss && shape != Shape::NONE;
        let is_wreck = |wreck: Berth| effect == Effect::Sunk && Some(wreck.shape()) == shape;
        let is_ship = |number: usize| shape.is_some() && (1..=MAX_SHIPS).contains(&number);
        if !number.is_none_or(is_ship)
            || !shape.is_none_or(is_shape)
            || !wreck.is_none_or(is_wreck)
            || words.next().is_some()
        {
            refuse!(
                "{} is not an answer: write miss, hit, hit 3, hit 3 ship=4, sunk, sunk 3 or sunk 3 F7-H7",
                quoted(text)
            );
        }
        Ok(Answer::new(effect, shape, wreck).labelled(number.map(|number| number - 1)))
    }
}
