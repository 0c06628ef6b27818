//! A user's own strategy with parameters.

use super::strategy::Strategy;
use crate::base::error::{Result, refuse};
use crate::base::text::{choose, quoted};
use std::sync::Arc;

type Make = Arc<dyn Fn(&[f64]) -> Strategy + Send + Sync>;

/// A family of strategies, with the values of one of them.
#[derive(Clone)]
struct Member {
    family: String,
    make: Make,
    keys: Vec<String>,
    values: Vec<f64>,
    /// Whether each value was given, and so belongs in the name.
    is_given: Vec<bool>,
}

impl Member {
    fn with(&self, key: &str, value: &str) -> Result<Member> {
        let keys: Vec<_> = self.keys.iter().map(String::as_str).zip(0..).collect();
        let index: usize = choose("parameter", key, &keys)?;
        let Some(number) = value.trim().parse().ok().filter(|number: &f64| number.is_finite())
        else {
            refuse!("the parameter {} needs a number, not {}", quoted(key), quoted(value));
        };
        let mut member = self.clone();
        member.values[index] = number + 0.0;
        member.is_given[index] = true;
        Ok(member)
    }

    fn strategy(self) -> Strategy {
        let mut name = self.family.clone();
        for index in (0..self.keys.len()).filter(|&index| self.is_given[index]) {
            name += &format!(":{}={}", self.keys[index], self.values[index]);
        }
        let strategy = (self.make)(&self.values).with_parameter_values(&self.values);
        let with_parameter = move |key: &str, value: &str| Ok(self.with(key, value)?.strategy());
        strategy.taking_parameters(&name, Arc::new(with_parameter))
    }
}

impl Strategy {
    /// A strategy with `parameters`, each a name and its default. `make` gets a value for each, as
    /// for a `Tune`. A `Sweep` can vary them, and a `Command` takes `NAME:KEY=VALUE`.
    ///
    /// ```
    /// # use battlesim_core as battlesim;
    /// use battlesim::{Rng, Rules, Strategy, View};
    ///
    /// let skip = Strategy::family("skip", [("cells", 2.0)], |values| {
    ///     let cells = values[0] as usize;
    ///     Strategy::deterministic("skip", move |view| {
    ///         view.candidates().iter().nth(cells).or(view.candidates().first()).unwrap()
    ///     })
    /// });
    /// assert_eq!(skip.aim(&View::new(&Rules::default()), &mut Rng::new(1))?, "C1".parse()?);
    /// # Ok::<(), battlesim::Error>(())
    /// ```
    pub fn family<'a>(
        name: &str,
        parameters: impl IntoIterator<Item = (&'a str, f64)>,
        make: impl Fn(&[f64]) -> Strategy + Send + Sync + 'static,
    ) -> Strategy {
        let parameters = parameters.into_iter().map(|(key, value)| (key.to_owned(), value));
        let (keys, values): (Vec<_>, Vec<_>) = parameters.unzip();
        let is_given = vec![false; keys.len()];
        Member { family: name.into(), make: Arc::new(make), keys, values, is_given }.strategy()
    }
}
