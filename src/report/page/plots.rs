//! The plots beside the player, with a value for each of its samples.

use serde::Serialize;

use super::stretch::Stretch;

use crate::base::text::rounded;
use crate::probe::{Course, Largest};
use crate::report::scene::{Graph, Scene, Take};
use crate::run::Reading;
use crate::trace::shell;

#[derive(Serialize)]
pub struct Plot {
    title: String,
    unit: &'static str,
    limits: Vec<f64>,
    after: Vec<Option<f64>>,
    before: Option<Vec<Option<f64>>>,
    /// The line goes on past samples that have no value.
    is_sparse: bool,
}

/// `name` and `reading` are the test's.
pub fn of(scene: &Scene, name: &str, reading: Option<&Reading>, stretch: &Stretch) -> Vec<Plot> {
    let (after, before) = (&scene.takes[0], scene.takes.get(1));
    let of_value = if before.is_some_and(Take::is_stored) {
        // The tolerance is today's, which need not be the one that the snapshot was taken with.
        scene.graph.as_ref().zip(reading).map(|(graph, reading)| Plot {
            limits: reading.limits.max.into_iter().collect(),
            ..Plot::of_graph("largest change", graph, stretch)
        })
    } else {
        scene.graph_over_time().map(|graph| Plot::of_graph(name, graph, stretch))
    };
    of_value.into_iter().chain(before.and_then(|before| Plot::of_channel([after, before], stretch))).collect()
}

/// To four digits, which keeps the JSON short.
fn brief(values: impl Iterator<Item = Option<f64>>) -> Vec<Option<f64>> {
    values.map(|value| rounded(value?).parse().ok()).collect()
}

impl Plot {
    fn of_graph(name: &str, Graph { series, limits, dimension }: &Graph, stretch: &Stretch) -> Self {
        Self {
            title: if series.course == Course::SoFar { format!("{name}, so far") } else { name.to_owned() },
            unit: dimension.base_unit(),
            limits: [limits.min, limits.max].into_iter().flatten().collect(),
            after: brief(series.values[stretch.samples.clone()].iter().copied()),
            before: None,
            is_sparse: series.is_sparse,
        }
    }

    /// The morph weight that differs most, if any differs.
    fn of_channel([after, before]: [&Take; 2], stretch: &Stretch) -> Option<Self> {
        let compared = after.run.rig.channels.iter().filter_map(|channel| {
            let (now, then) = (after.channel(&channel.name)?, before.channel(&channel.name)?);
            let gaps = stretch.shared().filter_map(|(sample, earlier)| Some((now[sample] - then[earlier?]).abs()));
            Some((gaps.reduce(f64::max)?, (&channel.name, now, then)))
        });
        let (gap, (name, now, then)) = compared.collect::<Largest<_>>().0?;
        (gap > shell::DEFAULT_CHANNEL_TOLERANCE).then(|| Self {
            title: name.clone(),
            unit: "",
            limits: Vec::new(),
            after: brief(stretch.shared().map(|(sample, _)| Some(now[sample]))),
            before: Some(brief(stretch.shared().map(|(_, earlier)| Some(then[earlier?])))),
            is_sparse: false,
        })
    }
}
