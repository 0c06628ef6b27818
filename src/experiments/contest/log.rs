//! A two-player game, told turn by turn.

use super::single_games::DuelGame;
use crate::base::text::{grouped, printable};
use crate::game::answer::Answer;
use crate::game::picture;
use crate::game::referee::Referee;
use crate::game::turns::{Ending, TurnOrder};
use crate::rules::{Reveal, region_text};

/// Turns a game into the text of a log.
pub(super) type Narrator<'a> = &'a (dyn Fn(&DuelGame) -> String + Sync);

const SEATS: [char; 2] = ['A', 'B'];

/// The log names every ship that is hit, whatever the players were told.
pub(super) fn narrate(played: &DuelGame, names: [&str; 2]) -> String {
    let attacks = played.attacks.each_ref().map(|attack| &attack.referee);
    // With each side's own fleet.
    let [rules, rules_b] = [1, 0].map(|attacker| attacks[attacker].view().rules());
    let board = rules.board();
    let title = |seat: usize| format!("{} ({})", SEATS[seat], printable(names[seat]));
    let mut text = format!(
        "Game {}: {} against {}; {} moves first\n\n",
        grouped(played.game),
        title(0),
        title(1),
        SEATS[played.first]
    );
    if !rules.fleet().is_straight() || rules.fleet().shapes() != rules_b.fleet().shapes() {
        text += &format!("A hides {}, and B hides {}.\n\n", rules.fleet(), rules_b.fleet());
    }
    if rules.has_land() {
        text += &format!("The land is {}.\n\n", region_text(rules.land()));
    }
    text += &picture::bands(&[0, 1].map(|seat| {
        picture::titled(
            &format!("{}'s fleet", SEATS[seat]),
            picture::fleet(rules, attacks[1 - seat].layout()),
        )
    }));

    let told = if rules.reveal() == Reveal::Labels { Reveal::Labels } else { Reveal::Ships };
    let mut order = TurnOrder::new([rules, rules_b], played.first);
    let mut referees = attacks.map(|attack| Referee::new(attack.view().rules(), attack.layout()));
    while let Some(seat) = order.shooter() {
        let referee = &mut referees[seat];
        let fired = referee.view().history().len();
        let rest = &attacks[seat].view().history()[fired..];
        if rest.is_empty() {
            break;
        }
        let fleet = attacks[seat].view().rules().fleet();
        let mut has_hit = false;
        for (number, &(cell, _)) in (fired + 1..).zip(rest).take(order.volley_size(seat)) {
            let ship = referee.fire(cell).expect("the shots were legal the first time").ship;
            let truth = ship.map_or(Answer::MISS, |ship| {
                let berth = referee.layout()[ship];
                Answer::to_hit(ship, berth, berth.sinks_at(cell, &referee.view().hits()), told)
            });
            let sentence = truth.sentence(ship.map(|ship| truth.title_of(ship, fleet)).as_deref());
            text += &format!("{} {number:>3}. {cell:<3} {sentence}\n", SEATS[seat]);
            has_hit |= truth.is_hit();
        }
        order.record(has_hit, referee.ships_afloat());
    }

    text += "\n";
    text += &picture::bands(&[0, 1].map(|seat| {
        let view = referees[seat].view();
        let mark = |cell| match (view.may_shoot(cell), view.hits().contains(cell)) {
            _ if rules.land().contains(cell) => picture::LAND,
            (true, _) => '.',
            (false, true) => 'x',
            (false, false) => 'o',
        };
        picture::titled(&format!("{}'s shots", SEATS[seat]), picture::grid(board, 2, mark))
    }));
    for (seat, attack) in played.attacks.iter().enumerate() {
        text.extend(
            attack.fault.as_ref().map(|cause| format!("{} forfeits: {cause}\n", title(seat))),
        );
    }
    text + &match played.ending {
        Ending::Winner(seat) => format!("{} wins.\n\n", title(seat)),
        Ending::Draw => "The game is a draw.\n\n".into(),
    }
}
