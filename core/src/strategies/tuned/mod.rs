//! `tuned`: the best of the quick densities for the rules in hand.
//!
//! No fitted parameters suit all rules. So outside the presets, another form must beat the plain
//! density in a short trial before it is used.

mod balance;
mod balanced;
#[cfg(test)]
mod tests;
mod trial;

use super::density;
use super::density::parameters::{self, BY_THE_RULES};
use super::strategy::{Context, Fit, Strategy};
use crate::base::error::Result;
use crate::base::simd::Simd;
use crate::base::stop::Stop;
use crate::rules::{Reveal, Rules};
use std::sync::{Arc, Mutex, PoisonError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Plain,
    /// With the parameters of the preset that is most like the rules.
    Fitted,
    Balanced,
}

/// Any parameter that is given makes it a density with the fitted values for the rest.
pub(super) fn strategy(name: &str, values: &[f64], revision: u32) -> Strategy {
    if !values.iter().any(|value| value.is_nan()) {
        return density::strategy(name, values);
    }
    if revision == 1 || !values.iter().all(|value| value.is_nan()) {
        return density::strategy(name, values).with_fit(parameters::fit);
    }
    let last = Mutex::new(None);
    let form = Arc::new(move |context: Context| {
        let mut last = last.lock().unwrap_or_else(PoisonError::into_inner);
        match &*last {
            Some((rules, form)) if rules == context.rules => Ok(*form),
            _ => Ok(last.insert((context.rules.clone(), Form::best(context)?)).1),
        }
    });
    let for_fit = form.clone();
    let fit = move |rules: &Rules| {
        let simd = Simd::chosen().unwrap_or_else(|_| Simd::widest());
        let form: Result<Form> = for_fit(Context { rules, simd, stop: &Stop::default() });
        if matches!(form, Ok(Form::Fitted)) { parameters::fit(rules) } else { Fit::Own }
    };
    Strategy::of_choice(name, move |context| form(context).map(Form::strategy)).with_fit(fit)
}

impl Form {
    fn best(context: Context) -> Result<Form> {
        let rules = context.rules;
        let may_balance = rules.reveal() == Reveal::Hits && !rules.has_salvo();
        if Rules::presets().flat_map(Rules::preset).any(|preset| preset.plays_as(rules)) {
            return Ok(if may_balance { Form::Balanced } else { Form::Fitted });
        }
        let mut best = Form::Plain;
        for (form, applies) in
            [(Form::Balanced, may_balance), (Form::Fitted, parameters::has_fitted(rules))]
        {
            if applies && trial::beats(&form.strategy(), &best.strategy(), context)? {
                best = form;
            }
        }
        Ok(best)
    }

    fn strategy(self) -> Strategy {
        match self {
            Form::Plain => density::strategy("", &parameters::PLAIN.to_list()),
            Form::Fitted => density::strategy("", &BY_THE_RULES.to_list()),
            Form::Balanced => balanced::strategy(""),
        }
    }
}
