//! Strategies that answer for many positions at once.

use crate::{assert_fails, cell, rules, strategy};
use battlesim::*;

struct Answering(fn(&mut [Position]) -> Result<Vec<Cell>, BatchError>);

impl BatchTargeter for Answering {
    fn aim(&mut self, positions: &mut [Position]) -> Result<Vec<Cell>, BatchError> {
        self.0(positions)
    }
}

fn batched(aim: fn(&mut [Position]) -> Result<Vec<Cell>, BatchError>) -> Strategy {
    Strategy::batched("batched", move |_| Answering(aim))
}

fn small_run(strategy: Strategy) -> Run {
    Run::new(rules("board 4, fleet 3,2")).strategy(strategy).games(5000).keep_scores()
}

struct AtRandom;

impl Targeter for AtRandom {
    fn aim(&mut self, view: &View, rng: &mut Rng) -> Cell {
        rng.pick(view.unshot()).unwrap()
    }
}

#[test]
fn a_batch_strategy_plays_the_games_of_its_plain_twin() {
    let plain = Strategy::new("batched", |_| AtRandom);
    let many = batched(|positions| {
        Ok(positions.iter_mut().map(|position| AtRandom.aim(position.view, position.rng)).collect())
    });
    assert_eq!(small_run(many.clone()).play(), small_run(plain.clone()).play());
    let adjusted = |subject: &Strategy| small_run(subject.clone()).adjust().play().unwrap();
    assert_eq!(adjusted(&many), adjusted(&plain));
    let replay = |subject| small_run(strategy("hunt")).replay(subject, 4321).unwrap().to_string();
    assert_eq!(replay(&many), replay(&plain));
    let duel = |subject| {
        Contest::duel(rules("board 4, fleet 3"), subject, strategy("hunt"))
            .games(3000)
            .play()
            .unwrap()
            .records()
    };
    assert_eq!(duel(many), duel(plain));
}

/// Each shot depends on every other game of the call.
fn gossiping(positions: &mut [Position]) -> Result<Vec<Cell>, BatchError> {
    let mut shared = Rng::new(positions.iter().map(|position| position.game).sum());
    Ok(positions.iter().map(|position| shared.pick(position.view.unshot()).unwrap()).collect())
}

#[test]
fn batches_depend_on_the_game_numbers_alone() {
    let run = small_run(batched(gossiping));
    let whole = run.clone().threads(1).play().unwrap();
    assert_eq!(run.clone().threads(5).play().unwrap(), whole);
    assert_eq!(run.clone().on_this_thread().play().unwrap(), whole);
    let shard = |index| run.clone().shard(Shard::new(index, 7).unwrap()).play().unwrap();
    assert_eq!(Results::merge((1..=7).map(shard)).unwrap(), whole);

    let stopped = run.until_precision(0.1).play().unwrap();
    let games = stopped.games() as usize;
    assert!((200..2048).contains(&games), "{games}");
    assert_eq!(stopped.scores("batched").unwrap(), &whole.scores("batched").unwrap()[..games]);

    let duel =
        Contest::duel(rules("board 4, fleet 3"), batched(gossiping), strategy("hunt")).games(5000);
    assert_eq!(
        duel.clone().threads(4).play().unwrap().records(),
        duel.on_this_thread().play().unwrap().records()
    );
}

#[test]
fn a_failure_ends_the_run_and_an_illegal_shot_only_its_game() {
    let error =
        small_run(batched(|_| Err("out of memory".into()))).play_watched(|_| ()).unwrap_err();
    assert_eq!(error, Error::Strategy("the strategy 'batched' failed: out of memory".into()));
    assert_fails!(small_run(batched(|_| Ok(Vec::new()))).play_watched(|_| ()), Error::Strategy(_));

    let wild_in_game_7 = batched(|positions| {
        let shot = |position: &Position| {
            if position.game == 7 { cell("Z9") } else { position.view.unshot().first().unwrap() }
        };
        Ok(positions.iter().map(shot).collect())
    });
    let results = small_run(wild_in_game_7).play().unwrap();
    assert_eq!(results.summaries()[0].forfeits(), 1);
    assert_eq!(results.scores("batched").unwrap()[6].outcome(), Outcome::Illegal);
}
