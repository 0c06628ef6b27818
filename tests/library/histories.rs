use battlesim::{Answer, Game, History, Reveal, Rules, Touch};
use std::collections::BTreeSet;

const REVEALS: [Reveal; 6] =
    [Reveal::Hits, Reveal::Sinks, Reveal::Names, Reveal::Wrecks, Reveal::Ships, Reveal::Labels];

fn after(mut game: Game, shots: &str) -> Game {
    for cell in shots.split(' ') {
        if !game.view().is_won() {
            game.fire(cell.parse().unwrap()).unwrap();
        }
    }
    game
}

#[test]
fn the_possible_answers_are_those_that_some_layout_gives() {
    for (reveal, touch) in
        REVEALS.into_iter().zip([Touch::Any, Touch::Any, Touch::Corners].repeat(2))
    {
        let rules: Rules = "board 4x3, fleet 2,2".parse().unwrap();
        let rules = rules.with_reveal(reveal).with_touch(touch);
        // So many draws leave out none of the few layouts.
        let games = Vec::from_iter(
            (1..3000).map(|seed| after(Game::from_seed(&rules, seed).unwrap(), "B2 C2 A1")),
        );
        for seen in &games[..10] {
            let history = History::from(seen.view());
            let alike = games.iter().filter(|game| game.view().history() == history.shots());
            for cell in seen.view().unshot() {
                let said =
                    |game: &Game| after(game.clone(), &cell.to_string()).view().history()[3].1;
                let expected: BTreeSet<Answer> = alike.clone().map(said).collect();
                let found = BTreeSet::from_iter(history.possible_answers(cell).unwrap());
                assert_eq!(found, expected, "{rules}: {cell} after {:?}", history.shots());
            }
        }
    }
}

#[test]
fn a_history_comes_back_from_its_shots_file() {
    for reveal in REVEALS {
        let rules = Rules::default().with_reveal(reveal);
        let cells = Vec::from_iter(rules.board().cells().iter().map(|cell| cell.to_string()));
        let history =
            History::from(after(Game::from_seed(&rules, 3).unwrap(), &cells.join(" ")).view());
        let mut again = History::new(&rules);
        again.add_csv("shots.csv", &history.to_csv()).unwrap();
        assert_eq!(again.shots(), history.shots(), "{reveal}");
    }
}
