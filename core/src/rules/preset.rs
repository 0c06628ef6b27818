//! The named rule sets.

use super::choices::{Reveal, Touch, Turns};
use super::rule_set::Rules;
use super::salvo::Salvo;
use crate::base::error::Result;
use crate::base::text::unknown;

pub struct Preset {
    pub name: &'static str,
    board: &'static str,
    fleet: &'static str,
    touch: Touch,
    reveal: Reveal,
    turns: Turns,
    salvo: Salvo,
    /// In a game with a person, the rows are lettered and the columns numbered.
    pub rows_lettered: bool,
}

/// The ships of the boxed game, by the names that it has today.
pub(crate) const BOXED_FLEET: &str = "Carrier:5,Battleship:4,Destroyer:3,Submarine:3,Patrol Boat:2";

const CLASSIC: Preset = Preset {
    name: "classic",
    board: "10",
    fleet: BOXED_FLEET,
    touch: Touch::Any,
    reveal: Reveal::Names,
    turns: Turns::Rounds,
    salvo: Salvo::SINGLE,
    rows_lettered: false,
};

const HASBRO: Preset = Preset {
    name: "hasbro",
    reveal: Reveal::Labels,
    turns: Turns::Alternate,
    rows_lettered: true,
    ..CLASSIC
};

/// What most games on paper have in common.
const ON_PAPER: Preset =
    Preset { touch: Touch::None, reveal: Reveal::Wrecks, turns: Turns::Streak, ..CLASSIC };

pub const PRESETS: [Preset; 12] = [
    CLASSIC,
    Preset { name: "streak", turns: Turns::Streak, ..CLASSIC },
    Preset {
        name: "blind",
        reveal: Reveal::Hits,
        turns: Turns::Alternate,
        rows_lettered: true,
        ..CLASSIC
    },
    Preset {
        name: "compact",
        board: "8",
        fleet: "Carrier:5,Battleship:4,Submarine:3,Cruiser:3,Destroyer:2",
        ..ON_PAPER
    },
    Preset {
        name: "flotilla",
        fleet: "Battleship:4,Cruiser:3,Cruiser:3,Destroyer:2,Destroyer:2,Destroyer:2,\
                Submarine:1,Submarine:1,Submarine:1",
        reveal: Reveal::Ships,
        turns: Turns::Streak,
        ..CLASSIC
    },
    Preset { name: "russian", fleet: "4,3,3,2,2,2,1,1,1,1", ..ON_PAPER },
    HASBRO,
    Preset { name: "salvo", salvo: Salvo::SHIPS, ..HASBRO },
    Preset { name: "german", fleet: "5,4,4,3,3,3,2,2,2,2", ..ON_PAPER },
    Preset { name: "seabattle8", board: "8", fleet: "4,3,3,3,2,2,2", ..ON_PAPER },
    Preset { name: "seabattle9", board: "9", fleet: "4,4,4,3,3,3,3,3", ..ON_PAPER },
    Preset {
        name: "planes",
        fleet: "Plane:..H../XXXXX/..X../.XXX.,Plane:..H../XXXXX/..X../.XXX.,\
                Plane:..H../XXXXX/..X../.XXX.",
        reveal: Reveal::Sinks,
        turns: Turns::Alternate,
        ..CLASSIC
    },
];

impl Preset {
    pub fn named(name: &str) -> Result<&'static Preset> {
        let found = PRESETS.iter().find(|preset| preset.name.eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| unknown("preset", name, PRESETS.iter().map(|preset| preset.name)))
    }

    pub fn rules(&self) -> Rules {
        let rules = || Rules::new(self.board.parse()?, self.fleet.parse()?);
        let rules = rules().expect("presets are well formed");
        rules
            .with_touch(self.touch)
            .with_reveal(self.reveal)
            .with_turns(self.turns)
            .with_salvo(self.salvo)
    }
}

impl Default for Rules {
    fn default() -> Rules {
        PRESETS[0].rules()
    }
}

impl Rules {
    /// Named rules, such as `classic`, `hasbro` or `russian`; see [`Rules::presets`].
    pub fn preset(name: &str) -> Result<Rules> {
        Preset::named(name).map(Preset::rules)
    }

    /// The names that [`Rules::preset`] takes.
    pub fn presets() -> impl Iterator<Item = &'static str> {
        PRESETS.iter().map(|preset| preset.name)
    }

    /// Whether people letter the rows of this preset's board and number its columns, as in the boxed
    /// game. It is `false` for a name that is no preset.
    pub fn preset_letters_rows(name: &str) -> bool {
        Preset::named(name).is_ok_and(|preset| preset.rows_lettered)
    }
}
