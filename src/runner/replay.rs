//! One game of a run, played again.

use super::run::Run;
use super::run::checks::check_games_and_seed;
use crate::base::error::{Result, refuse};
use crate::base::game_numbers::check_game_number;
use crate::base::simd::Simd;
use crate::base::text::counted;
use crate::game::referee::Referee;
use crate::game::score::Score;
use crate::game::solo::Game;
use crate::luck::REFERENCES;
use crate::strategies::shooter;
use crate::strategies::strategy::{Context, Strategy};

/// One strategy's game, shot by shot. It prints as a picture of the board after each shot.
#[derive(Clone, Debug)]
pub struct Replay {
    pub(crate) strategy: String,
    pub(crate) number: u64,
    pub(crate) placer: String,
    pub(crate) seed: u64,
    game: Game,
    score: Score,
    fault: Option<String>,
    luck: Option<Vec<f64>>,
    /// The strategy by whose needs the luck is valued.
    pub(crate) reference: &'static str,
    /// The number of the one shot to draw, if not all are wanted.
    pub(crate) shown_shot: Option<usize>,
}

impl Run {
    /// Plays the game with this `number`, from 1, under the run's rules, placer and seed.
    ///
    /// ```
    /// use battlesim::{Rules, Run, Strategy};
    ///
    /// let hunt: Strategy = "hunt".parse()?;
    /// let run = Run::new(Rules::default()).strategy(hunt.clone()).games(1000);
    /// let summary = &run.play()?.summaries()[0];
    /// let replay = run.replay(&hunt, summary.worst_game().unwrap())?;
    /// assert_eq!(Some(replay.score().shots().into()), summary.percentile(100));
    /// # Ok::<(), battlesim::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) if there is no such game,
    /// [`Error::Cancelled`](crate::Error::Cancelled), and those of [`Run::play_watched`] that are
    /// not about files. A forfeit is no error.
    pub fn replay(&self, strategy: &Strategy, number: u64) -> Result<Replay> {
        check_game_number(number)?;
        check_games_and_seed(number, self.seed)?;
        let dealer = self.dealer()?;
        dealer.check_game(number)?;
        let stop = &self.control.stop;
        let mut referee = Referee::new(&self.rules, &dealer.layout(self.seed, number));
        let mut shooter =
            strategy.shooter(Context { rules: &self.rules, simd: Simd::chosen()?, stop })?;
        let ending = shooter::play(&mut *shooter, &mut referee, self.seed, number, stop);
        let score = shooter::score(&ending, &referee)?;
        let same_name =
            REFERENCES.into_iter().find(|name| name.split(':').next() == Some(strategy.name()));
        let reference = same_name.unwrap_or(REFERENCES[0]);
        let shots: Vec<_> = referee.shots().map(|shot| shot.cell).collect();
        let luck = match self.pilot(&dealer)? {
            Some(pilot) => Some(pilot.shot_by_shot(
                reference,
                (self.seed, number),
                referee.layout(),
                &shots,
            )?),
            None => None,
        };
        Ok(Replay {
            strategy: strategy.name().into(),
            number,
            placer: self.placer.to_string(),
            seed: self.seed,
            score,
            luck,
            reference,
            shown_shot: None,
            fault: ending.err().map(|fault| fault.story()),
            game: Game { referee },
        })
    }
}

impl Replay {
    /// Has it print only the picture of the shot with this `number`, from 1, or of that shot's volley.
    /// Its table stays whole.
    ///
    /// # Errors
    ///
    /// [`Error::Input`](crate::Error::Input) if the game has no such shot.
    pub fn showing(self, number: usize) -> Result<Replay> {
        let fired = self.game.view().history().len();
        if !(1..=fired).contains(&number) {
            refuse!("there is no shot {number}: this game has {}", counted(fired, "shot"));
        }
        Ok(Replay { shown_shot: Some(number), ..self })
    }

    /// The game as it ended, with its layout and its shots.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Its score, as a run counts it.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The shots that each shot's luck saved, or cost if negative, if the run was to
    /// [`adjust`](Run::adjust). `tuned`, `parity` and `hunt` each value a hit in their own way, and
    /// all others as `density` does.
    pub fn luck(&self) -> Option<&[f64]> {
        self.luck.as_deref()
    }

    /// What the game would have scored with no luck, good or bad.
    pub fn adjusted_score(&self) -> Option<f64> {
        Some(f64::from(self.score.shots()) + self.luck()?.iter().sum::<f64>())
    }

    /// Why it was forfeited, if it was.
    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }
}
