//! Shots files that name the ships as the boxed game once did, and as version 0.2 wrote them.
//!
//! | Number | Length | Then | Today |
//! |---|---|---|---|
//! | 3 | 3 | Cruiser | Destroyer |
//! | 5 | 2 | Destroyer | Patrol Boat |

use super::history::ToldShot;
use crate::base::number::whole_number;
use crate::rules::{BOXED_FLEET, Fleet};

const OLD_DESTROYERS_NUMBER: u64 = 5;

/// Gives the ships in the `shots` of one file today's names, if some shot shows that it has the
/// old ones.
pub(crate) fn update_names<'a>(fleet: &Fleet, shots: impl Iterator<Item = &'a mut ToldShot>) {
    let shots: Vec<_> = shots.collect();
    if fleet.to_string() != BOXED_FLEET || !shots.iter().any(|shot| has_an_old_name(shot)) {
        return;
    }
    for shot in shots {
        if names(shot, "Cruiser") {
            shot.ship = Some("Destroyer".into());
        } else if names(shot, "Destroyer") {
            shot.ship = Some("Patrol Boat".into());
        }
    }
}

fn has_an_old_name(shot: &ToldShot) -> bool {
    let number = shot.label.as_deref().and_then(whole_number);
    names(shot, "Cruiser") || names(shot, "Destroyer") && number == Some(OLD_DESTROYERS_NUMBER)
}

fn names(shot: &ToldShot, name: &str) -> bool {
    shot.ship.as_deref().is_some_and(|ship| ship.eq_ignore_ascii_case(name))
}
