//! `tuned`: the best of the quick densities for the rules in hand.
//!
//! No fitted parameters suit all rules. So outside the rules that they were measured under, another form must beat the plain
//! density in a short trial before it is used.
//!
//! `trial` is that test. `balance` is the form for rules that tell of no sinking, and `balanced`
//! plays by it. `informed` is the form for ships that have heads, and `spaced` has the parameters for
//! ships that lie apart on a large board.

mod balance;
mod balanced;
mod informed;
mod spaced;
#[cfg(test)]
mod tests;
mod trial;

use super::density::parameters;
use super::fit::Fit;
use super::strategy::{Context, Strategy};
use super::{choice, density};
use crate::base::error::Result;
use crate::rules::{Reveal, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Plain,
    /// With the parameters of the preset that is most like the rules.
    Fitted,
    Spaced,
    Balanced,
    Informed,
}

/// Any parameter that is given makes it a density with the fitted values for the rest.
pub(super) fn strategy(name: &str, values: &[f64]) -> Strategy {
    if !values.iter().any(|value| value.is_nan()) {
        return density::strategy(name, values);
    }
    if !values.iter().all(|value| value.is_nan()) {
        return density::strategy(name, values).with_fit(parameters::fit);
    }
    choice::strategy(name, |context| Ok(Form::best(context)?.strategy(context.rules)))
}

impl Form {
    fn best(context: Context) -> Result<Form> {
        let rules = context.rules;
        if rules.fleet().has_heads() {
            return Ok(Form::Informed);
        }
        let may_balance = rules.reveal() == Reveal::Hits && !rules.has_salvo();
        if Rules::presets().flat_map(Rules::preset).any(|preset| preset.plays_as(rules)) {
            return Ok(if may_balance { Form::Balanced } else { Form::Fitted });
        }
        if spaced::are_measured(rules) {
            return Ok(Form::Spaced);
        }
        let mut best = Form::Plain;
        for (form, applies) in [
            (Form::Balanced, may_balance),
            (Form::Fitted, parameters::has_fitted(rules)),
            (Form::Spaced, spaced::are_worth_a_trial(rules)),
        ] {
            if applies && trial::beats(&form.strategy(rules), &best.strategy(rules), context)? {
                best = form;
            }
        }
        Ok(best)
    }

    fn strategy(self, rules: &Rules) -> Strategy {
        match self {
            Form::Plain => {
                density::strategy("", &parameters::PLAIN.to_list()).with_fit(|_| Fit::PlainDensity)
            }
            Form::Fitted => density::with_preset_parameters("").with_fit(parameters::fit),
            Form::Spaced => {
                let fit =
                    if spaced::are_measured(rules) { Fit::Good } else { Fit::OtherParameters };
                density::strategy("", &spaced::values(rules).to_list()).with_fit(move |_| fit)
            }
            Form::Balanced => balanced::strategy(""),
            Form::Informed => informed::strategy(""),
        }
    }
}
