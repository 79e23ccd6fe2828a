//! What a VRM extension refers to by index. Exporters write -1 for what was deleted, or leave its old number, and
//! players then do without it. So do we, and we say so.

use std::fmt::Display;

use serde::Deserialize;

use super::Layout;

/// An index that may be missing, negative or past the end.
#[derive(Clone, Copy, Default, Deserialize)]
pub struct Link(Option<f64>);

impl Link {
    pub fn index(self) -> Option<usize> {
        self.0.filter(|&number| number >= 0.0 && number.fract() == 0.0).map(|number| number as usize)
    }
}

pub struct Links<'a> {
    pub layout: &'a Layout,
    pub oddities: Vec<String>,
}

impl Links<'_> {
    /// The bone of a node. If there is none, `user` is left out.
    pub fn bone(&mut self, link: Link, user: impl Display) -> Option<usize> {
        let place = self.item("node", &self.layout.nodes, link, &user)?;
        if place.is_none() {
            self.leave_out(user, "its node is outside the scene");
        }
        Some(place.as_ref()?.bone)
    }

    /// As `bone`, where no node or -1 is the usual way to say that there is none.
    pub fn optional_bone(&mut self, link: Link, user: impl Display) -> Option<usize> {
        link.index().and_then(|_| self.bone(link, user))
    }

    pub fn item<'a, T>(&mut self, kind: &str, items: &'a [T], link: Link, user: impl Display) -> Option<&'a T> {
        let item = link.index().and_then(|index| items.get(index));
        match (item, link.0) {
            (Some(_), _) => {}
            (None, Some(number)) => self.leave_out(user, format_args!("there is no {kind} {number}")),
            (None, None) => self.leave_out(user, format_args!("it names no {kind}")),
        }
        item
    }

    /// The colliders in the groups that a spring has `chosen`.
    pub fn hits(&mut self, spring: &str, chosen: &[Link], groups: &[Vec<usize>]) -> Vec<usize> {
        let user = format!("a collider group of `{spring}`");
        chosen.iter().filter_map(|&group| self.item("group", groups, group, &user)).flatten().copied().collect()
    }

    pub fn leave_out(&mut self, what: impl Display, why: impl Display) {
        self.oddities.push(format!("{what} is left out: {why}"));
    }
}
