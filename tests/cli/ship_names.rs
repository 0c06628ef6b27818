//! The ships of the boxed game, by today's names and by those in older files.

use crate::support::*;

#[test]
fn the_boxed_game_has_todays_names() {
    let sandbox = Sandbox::new();
    for preset in ["hasbro", "salvo"] {
        let after = |shots| sandbox.ok(&format!("analyze --rules {preset} --shots '{shots}'"));
        assert_eq!(
            after("E5 hit Destroyer, A1 hit Patrol Boat, J1 hit Submarine"),
            after("E5 hit 3 ship=3, A1 hit 2 ship=5, J1 hit 3 ship=4")
        );
    }
}

#[test]
fn a_shots_file_with_the_old_names_means_the_same_ships() {
    let sandbox = Sandbox::new();
    let header = "shot,cell,result,ship,from,to,label";
    for (flags, rows, typed) in [
        ("", "1,E5,hit,Destroyer,,,5\n2,A1,hit,Carrier,,,1", "E5 hit ship=5, A1 hit ship=1"),
        ("", "1,E5,hit,Cruiser,,,3\n2,A1,hit,Destroyer,,,5", "E5 hit ship=3, A1 hit ship=5"),
        ("--reveal ships", "1,E5,hit,Destroyer,,,\n2,A1,hit,Cruiser,,,", "E5 hit 2, A1 hit 3"),
        // These are today's names.
        ("", "1,E5,hit,Destroyer,,,3\n2,A1,hit,Patrol Boat,,,5", "E5 hit ship=3, A1 hit ship=5"),
    ] {
        sandbox.write("shots.csv", format!("{header}\n{rows}\n"));
        assert_eq!(
            sandbox.ok(&format!("analyze shots.csv --rules hasbro {flags}")),
            sandbox.ok(&format!("analyze --shots '{typed}' --rules hasbro {flags}"))
        );
    }
    sandbox.write("shots.csv", format!("{header}\n1,E5,hit,Destroyer,,,4\n"));
    sandbox.refuses("analyze shots.csv --rules hasbro", "ship 4 is the Submarine");
}
