//! The mixtures of rules and habits that some of the shipped weights are trained on.

use crate::base::rng::Rng;
use crate::base::text::keywords;
use crate::layouts::Habit;
use crate::rules::{Board, Fleet, Reveal, Rules, Salvo, Touch};
use crate::strategies::lookahead::network::{Network, SCALE, Sums, UNITS};
use crate::strategies::lookahead::sight::names::{OF_A_SHOT, SHOT};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Course {
    /// Every preset with straight ships, and many random rules.
    General,
    /// The same, with as many fleets of short ships, for which a lattice matters most.
    Wider,
    /// The classic board and fleet, wherever sinkings are told.
    Classic,
    /// The presets whose ships lie apart, and the classic fleet with them.
    Apart,
    /// The classic rules, against hiders who have habits.
    Habits,
    /// `planes`, and random rules with ships that have heads.
    Heads,
}

keywords!(Course, "course", "general" => General, "wider" => Wider, "classic" => Classic, "apart" => Apart, "habits" => Habits, "heads" => Heads);

impl Course {
    /// Those that are listed more often get more games.
    pub(super) fn lessons(self) -> Vec<(Rules, Habit)> {
        let classic = Rules::default().solo();
        let uniform = |rules| (rules, Habit::UNIFORM);
        match self {
            Course::General => {
                let presets = Rules::presets().flat_map(Rules::preset);
                let presets = presets.filter(|rules| rules.fleet().is_straight());
                let mut rng = Rng::new(1);
                let random = std::iter::repeat_with(|| random_rules(&mut rng)).flatten().take(52);
                let habits = [Habit::EDGE, Habit::APART].map(|habit| (classic.clone(), habit));
                presets.map(|rules| rules.solo()).chain(random).map(uniform).chain(habits).collect()
            }
            Course::Wider => {
                let mut rng = Rng::new(2);
                let short = std::iter::repeat_with(|| short_fleet(&mut rng)).flatten().take(63);
                Course::General.lessons().into_iter().chain(short.map(uniform)).collect()
            }
            Course::Classic => {
                let others = [Reveal::Sinks, Reveal::Wrecks, Reveal::Ships, Reveal::Labels];
                let reveals = others.into_iter().chain([Reveal::Names; 20]);
                reveals.map(|reveal| uniform(classic.clone().with_reveal(reveal))).collect()
            }
            Course::Apart => {
                let presets = Rules::presets().flat_map(Rules::preset).map(|rules| rules.solo());
                let apart = presets.filter(|rules| rules.touch() != Touch::Any);
                let with_classic_fleet = [Touch::None, Touch::None, Touch::Corners]
                    .map(|touch| classic.clone().with_touch(touch));
                apart.chain(with_classic_fleet).map(uniform).collect()
            }
            Course::Habits => {
                let habits =
                    [Habit::UNIFORM, Habit::UNIFORM, Habit::PEOPLE, Habit::APART, Habit::EDGE];
                habits.map(|habit| (classic.clone(), habit)).into()
            }
            Course::Heads => {
                let planes = Rules::preset("planes").expect("it is a preset").solo();
                let mut rng = Rng::new(4);
                let random = std::iter::repeat_with(|| shaped_fleet(&mut rng)).flatten();
                let random = random.filter(|rules| rules.fleet().has_heads()).take(24);
                random.chain(vec![planes; 8]).map(uniform).collect()
            }
        }
    }

    /// The weights to start from, if it does not go on from shipped ones.
    pub(super) fn untrained(self, rng: &mut Rng) -> Option<Network> {
        match self {
            Course::General => Some(preferring(&["relative_chance", "wounded"], rng)),
            Course::Heads => Some(preferring(&["relative_chance"], rng)),
            _ => None,
        }
    }
}

/// All but the last two have heads.
const SHAPES: [&str; 10] = [
    "HXX",
    "XXHXX",
    "HXXH",
    "HX/XX",
    ".H./XXX",
    "XXX/XHX/XXX",
    ".H./XXX/.X.",
    "..H../XXXXX/..X../.XXX.",
    "2",
    "3",
];

/// Random rules on a small board, with ships of some of the [`SHAPES`].
fn shaped_fleet(rng: &mut Rng) -> Option<Rules> {
    let rules = random_rules(rng).filter(|rules| (36..=121).contains(&rules.board().area()))?;
    let ships: Vec<&str> = (0..2 + rng.index(4)).map(|_| SHAPES[rng.index(SHAPES.len())]).collect();
    let fleet: Fleet = ships.join(",").parse().ok().filter(|fleet: &Fleet| !fleet.is_straight())?;
    let cells_per_ship_cell = if rules.touch() == Touch::Any { 3 } else { 4 };
    let has_room = cells_per_ship_cell * fleet.area() <= rules.board().area();
    rules.with_fleet(fleet).ok().filter(|_| has_room)
}

/// `None` if the fleet is too large for the board.
fn random_rules(rng: &mut Rng) -> Option<Rules> {
    let mut one_of = |choices: &[usize]| choices[rng.index(choices.len())];
    let width = one_of(&[5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 16, 18]);
    let height = (width - one_of(&[0, 0, 0, 1, 2, 4])).max(3);
    let shortest = one_of(&[1, 2, 2, 2, 3, 3, 4]);
    let longest = (shortest + one_of(&[1, 2, 3, 3, 4, 5])).min(width);
    let any_length = Vec::from_iter(shortest..=longest);
    let ships = one_of(&[1, 2, 3, 3, 4, 4, 5, 6, 7, 9]);
    let lengths: Vec<usize> = (0..ships).map(|_| one_of(&any_length)).collect();
    let touch = Touch::CHOICES[one_of(&[0, 0, 1, 2])].1;
    let reveal = Reveal::CHOICES[one_of(&[0, 0, 1, 2, 2, 3, 4, 5])].1;
    let salvo = Salvo::new(one_of(&[1, 1, 1, 1, 1, 1, 2, 3, 6])).ok()?;
    let needed = |length: &usize| if touch == Touch::Any { 3 * length } else { 3 * (length + 1) };
    if lengths.iter().map(needed).sum::<usize>() > width * height {
        return None;
    }
    let rules = Rules::new(Board::new(width, height).ok()?, Fleet::from_lengths(&lengths).ok()?);
    Some(rules.ok()?.with_touch(touch).with_reveal(reveal).with_salvo(salvo))
}

/// Random rules on a small board, with ships of one length and perhaps one of another.
fn short_fleet(rng: &mut Rng) -> Option<Rules> {
    let rules = random_rules(rng).filter(|rules| rules.board().area() <= 150)?;
    let mut lengths = vec![[2, 2, 2, 3][rng.index(4)]; 1 + rng.index(6)];
    lengths.extend([None, None, Some(1), Some(4)][rng.index(4)]);
    let has_room = 4 * lengths.iter().sum::<usize>() <= rules.board().area();
    rules.with_fleet(Fleet::from_lengths(&lengths).ok()?).ok().filter(|_| has_room)
}

/// A network that goes by these `features` alone. Its gates are random, in pairs that make up for each other.
fn preferring(features: &[&str], rng: &mut Rng) -> Network {
    let mut network = Network::zero();
    for (input, row) in network.0.iter_mut().enumerate() {
        let is_preferred = SHOT.get(input).is_some_and(|name| features.contains(name));
        let value = f32::from(is_preferred) * 0.7 / (SCALE * UNITS as f32 / 2.0);
        let spread = if input < OF_A_SHOT { 0.3 } else { 0.8 };
        let gates: Vec<f32> =
            (0..UNITS / 2).map(|_| spread * (2.0 * rng.fraction() as f32 - 1.0)).collect();
        *row = Sums::from_fn(|sum| match sum.checked_sub(UNITS) {
            None => value,
            Some(gate) => gates[gate / 2] * if gate % 2 == 0 { 1.0 } else { -1.0 },
        });
    }
    network
}
