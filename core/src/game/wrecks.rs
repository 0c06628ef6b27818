//! What follows from the answers where ships have any shapes.
//!
//! A sinking is explained by some berths: those of the ships afloat that would have given every answer
//! so far. Whatever they all cover or bar is blocked.

use super::answer::Answer;
use super::knowledge::Knowledge;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules, Touch};

impl Knowledge {
    /// Takes in the last answer of `history`.
    #[inline(never)]
    pub fn record_for_shapes(&mut self, rules: &Rules, history: &[(Cell, Answer)]) {
        let &(cell, answer) = history.last().expect("there is an answer");
        self.unshot.remove(cell);
        if !answer.is_hit() {
            return self.blocked.insert(cell);
        }
        self.hits.insert(cell);
        self.wounds += 1;
        // A ship that has heads can be hit after it has sunk.
        if rules.fleet().has_heads() && self.names_a_wreck(rules, history) {
            self.blocked.insert(cell);
        }
        if !self.blocked.contains(cell) {
            self.unsettled.insert(cell);
        }
        if answer.is_sunk() && !self.close_every_hit(rules, answer) {
            self.record_wreck(rules, history);
        }
    }

    /// Takes in the usual sinking, and says whether it was one: the named ships account for every hit,
    /// and no cell is barred, so it does not matter where the wreck lay.
    fn close_every_hit(&mut self, rules: &Rules, sinking: Answer) -> bool {
        let Some(shape) = sinking.shape() else { return false };
        let adds_up = self.wounds == shape.size() as i16 && !rules.fleet().has_heads();
        if !adds_up || rules.touch() != Touch::Any {
            return false;
        }
        self.strike_off(rules, shape);
        self.wounds = 0;
        self.blocked |= self.hits;
        self.unsettled = Grid::new();
        true
    }

    /// Whether the last answer of `history` names a ship that had sunk already.
    fn names_a_wreck(&self, rules: &Rules, history: &[(Cell, Answer)]) -> bool {
        let (&(_, hit), earlier) = history.split_last().expect("there is a hit");
        match (hit.ship(), hit.shape()) {
            (Some(_), _) => {
                earlier.iter().any(|(_, other)| other.is_sunk() && other.ship() == hit.ship())
            }
            (None, Some(shape)) => self.kinds_afloat(rules).all(|afloat| afloat != shape),
            (None, None) => false,
        }
    }

    fn record_wreck(&mut self, rules: &Rules, history: &[(Cell, Answer)]) {
        let wrecks = self.possible_wrecks(rules, history);
        // Only answers that no layout gives leave none.
        let Some(smallest) = wrecks.last().map(|wreck| wreck.shape()) else { return };
        if wrecks[0].shape() == smallest {
            self.strike_off(rules, smallest);
        }
        let mut claimed_by_all = rules.board().cells();
        let mut covered_by_any = Grid::new();
        for wreck in wrecks {
            claimed_by_all &= wreck.claim(rules.touch());
            covered_by_any.extend(wreck.iter());
        }
        self.blocked |= claimed_by_all;
        self.wounds -= smallest.size() as i16;
        if rules.fleet().has_heads() || !rules.identifies_wrecks() {
            // The hits may never add up, so those that the wreck can explain are put down to it.
            self.unsettled -= covered_by_any;
        }
        if self.wounds == 0 && !rules.fleet().has_heads() {
            self.blocked |= self.hits;
        }
        self.unsettled -= self.blocked;
    }

    /// The berths that explain the sinking at the end of `history`, the largest ships first.
    fn possible_wrecks(&self, rules: &Rules, history: &[(Cell, Answer)]) -> Vec<Berth> {
        let &(cell, sinking) = history.last().expect("there is a sinking");
        if let Some(wreck) = sinking.wreck() {
            return vec![wreck];
        }
        let names_hits = rules.reveal().names_every_hit();
        let agrees_with_names = |wreck: Berth| {
            history.iter().all(|&(hit, answer)| match answer.ship() {
                Some(_) => wreck.contains(hit) == (answer.ship() == sinking.ship()),
                None => !wreck.contains(hit) || answer.shape() == sinking.shape(),
            })
        };
        let keeps_its_distance = |wreck: Berth| {
            let margin = wreck.claim(rules.touch()) - wreck.cells();
            (margin & self.hits).is_empty()
        };
        let explains = |&wreck: &Berth| {
            // Most fail here, and counting has no branch to mispredict.
            wreck.vital().filter(|&cell| !self.hits.contains(cell)).count() == 0
                && !wreck.iter().any(|cell| self.blocked.contains(cell))
                && (rules.touch() == Touch::Any || keeps_its_distance(wreck))
                && (!names_hits || agrees_with_names(wreck))
        };
        let kinds = self
            .kinds_afloat(rules)
            .filter(|&shape| sinking.shape().is_none_or(|told| told == shape));
        let mut wrecks = Vec::new();
        for shape in kinds {
            wrecks.append(&mut shape.berths_sunk_at(cell, &self.hits, rules.board()));
        }
        wrecks.retain(explains);
        wrecks
    }
}

#[cfg(test)]
mod tests {
    use crate::base::rng::Rng;
    use crate::game::referee::Referee;
    use crate::testing::{cells, deal, random_variant, rules, view_after};

    #[test]
    fn the_view_never_rules_out_a_ship_afloat_and_knows_when_the_game_is_won() {
        let mut rng = Rng::new(1);
        for _ in 0..600 {
            let rules = random_variant(&mut rng, 7, 4);
            let layouts = deal(&rules, 1);
            let (layout, mut referee) = (layouts.get(0), Referee::new(&rules, layouts.get(0)));
            while !referee.is_won() {
                let (before, cell) =
                    (referee.view().clone(), rng.pick(referee.view().unshot()).unwrap());
                let answer = referee.fire(cell).unwrap().answer;
                assert_eq!(before.check_answer(cell, answer), Ok(()), "{rules}: {before}");
                let view = referee.view();
                let mut listed: Vec<_> = view.shapes_afloat().collect();
                for ship in layout.iter().filter(|ship| !ship.is_sunk_by(&view.hits())) {
                    assert!((ship.cells() & *view.blocked()).is_empty(), "{rules}: {view}");
                    listed.remove(listed.iter().position(|&shape| shape == ship.shape()).unwrap());
                }
                assert!(listed.is_empty() || !rules.identifies_wrecks(), "{rules}: {view}");
                assert_eq!(view.is_won(), referee.is_won());
            }
        }
    }

    #[test]
    fn a_wreck_blocks_what_all_its_explanations_share() {
        let view = view_after(&rules("5 XX/X.,2 none sinks"), "A1+B1+A2 D5-E5", "A1 B1 A2");
        assert_eq!(view.unshot() - view.candidates(), cells("C1 B2 C2 A3 B3"));
        assert_eq!(view.afloat().collect::<Vec<_>>(), [2]);
        // The ship lies to the right of its head, for the way down is a miss.
        let view = view_after(&rules("3 HXX,HXX any sinks"), "A1*+B1+C1 A3*+B3+C3", "A2 A1");
        assert_eq!(view.unshot() - view.candidates(), cells("B1 C1"));
    }

    #[test]
    fn a_hit_that_names_a_sunk_ship_is_not_open() {
        for (reveal, open) in [("names", "C3"), ("ships", ""), ("labels", "")] {
            let rules = rules(&format!("5 HXX,2 any {reveal}"));
            assert_eq!(view_after(&rules, "A3*+B3+C3 D5-E5", "A3 C3").open_hits(), cells(open));
        }
    }
}
