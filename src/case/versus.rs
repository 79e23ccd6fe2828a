//! `versus`: limits on a probe's value that follow from its value in a variant run.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Setup;
use crate::author::RigSpec;
use crate::base::mistake::Mistake;
use crate::base::quantity::{Amount, Dimension, written_in};
use crate::base::schema::ENGINE;
use crate::base::yaml::Node;
use crate::probe::Overlay;
use crate::schedule::ScheduleSpec;

#[derive(Clone, Copy)]
pub enum Margin {
    Amount(Amount),
    /// Of the variant's value.
    Share(f64),
}

pub struct Versus {
    pub overlay: Overlay,
    pub increase: Option<Margin>,
    pub decrease: Option<Margin>,
    /// The variant, and the run that the probe compares that with, if it needs one.
    pub setups: Option<(Setup, Option<Setup>)>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Keys {
    /// The variant's rig, which is laid over the case's as a case is laid over its defaults.
    #[schemars(with = "Option<RigSpec>")]
    rig: Option<Node>,
    /// The variant's engine, which is laid over the case's.
    #[schemars(extend("$ref" = ENGINE))]
    engine: Option<Node>,
    /// The variant's schedule, which is laid over the case's.
    #[schemars(with = "Option<ScheduleSpec>")]
    schedule: Option<Node>,
    /// How far the value may be from the variant's, either way. `%` is of the variant's value.
    #[schemars(with = "Option<Amount>")]
    within: Option<Node>,
    /// How much the value may be above the variant's. `%` is of the variant's value.
    #[schemars(with = "Option<Amount>")]
    max_increase: Option<Node>,
    /// How much the value may be below the variant's. `%` is of the variant's value.
    #[schemars(with = "Option<Amount>")]
    max_decrease: Option<Node>,
}

impl Versus {
    pub fn read(node: &Node, dimension: Dimension) -> Result<Self, Mistake> {
        let Keys { rig, engine, schedule, within, max_increase, max_decrease } = node.parse()?;
        let margin = |own: Option<Node>| {
            let read = |node: &Node| {
                written_in(node, "%").map_or_else(
                    || Amount::read(node, dimension).map(Margin::Amount),
                    |percent| Ok(Margin::Share(percent / 100.0)),
                )
            };
            own.as_ref().or(within.as_ref()).map(read).transpose()
        };
        let (increase, decrease) = (margin(max_increase)?, margin(max_decrease)?);
        if increase.is_none() && decrease.is_none() {
            return Err(node.mistake("`versus` needs `within`, `max_increase` or `max_decrease`"));
        }
        Ok(Self { overlay: Overlay { rig, engine, schedule }, increase, decrease, setups: None })
    }
}
