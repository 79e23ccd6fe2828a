//! The least change to a chain's nodes that meets its constraints together.
//!
//! Lengths and contacts fight if they are relaxed in turn. Each involves just one link, so in link
//! order their equations form a narrow band, and solving them at once is as cheap.

use glam::DVec3;

/// Keeps the equations solvable when two of them say the same thing.
const LEAST_SOFTNESS: f64 = 1e-10;

/// After so many passes contacts are only dropped, never restored, so that the search must end.
const MOST_PASSES: usize = 8;

/// `start · Δnode[link] + end · Δnode[link + 1]` must equal `wanted`, or for a contact be no less.
#[derive(Clone, Copy)]
pub struct Row {
    pub link: usize,
    pub start: DVec3,
    pub end: DVec3,
    pub wanted: f64,
    /// For a contact, which of the chain's colliders it is with.
    pub collider: Option<usize>,
}

impl Row {
    /// Its left-hand side for any vectors at the nodes.
    pub fn of(&self, nodes: &[DVec3]) -> f64 {
        self.start.dot(nodes[self.link]) + self.end.dot(nodes[self.link + 1])
    }

    /// How much pushing along `earlier` changes this row. Node 0 is pinned.
    fn coupling(&self, earlier: &Self) -> f64 {
        match self.link - earlier.link {
            0 if self.link == 0 => self.end.dot(earlier.end),
            0 => self.start.dot(earlier.start) + self.end.dot(earlier.end),
            1 => self.start.dot(earlier.end),
            _ => 0.0,
        }
    }
}

/// Keeps its buffers between solves.
#[derive(Default)]
pub struct Projection {
    /// In link order.
    pub rows: Vec<Row>,
    /// The result: a change for each node, and how hard each row pushed.
    pub change: Vec<DVec3>,
    pub pushes: Vec<f64>,
    active: Vec<usize>,
    /// The LDLᵀ factors, `width` to a row, with the diagonal first and earlier columns after it.
    band: Vec<f64>,
    solution: Vec<f64>,
}

impl Projection {
    /// Contacts yield by `softness`, which bounds the change when a chain is pinched.
    pub fn solve(&mut self, nodes: usize, softness: f64) {
        self.active.clear();
        self.active.extend(
            (0..self.rows.len()).filter(|&row| self.rows[row].collider.is_none() || self.rows[row].wanted > 0.0),
        );
        for pass in 1.. {
            self.solve_active(nodes, softness.max(LEAST_SOFTNESS));
            let holds = |index: usize| {
                let row = &self.rows[index];
                row.collider.is_none()
                    || self.pushes[index] > 0.0
                    || pass < MOST_PASSES && self.pushes[index] == 0.0 && row.of(&self.change) < row.wanted - 1e-13
            };
            if (0..self.rows.len()).filter(|&index| holds(index)).eq(self.active.iter().copied()) {
                break;
            }
            self.active = (0..self.rows.len()).filter(|&index| holds(index)).collect();
        }
    }

    fn solve_active(&mut self, nodes: usize, softness: f64) {
        let Self { rows, change, pushes, active, band, solution } = self;
        let row = |position: usize| &rows[active[position]];
        let reach = |position: usize| {
            (0..position).rev().take_while(|&earlier| row(position).link - row(earlier).link <= 1).count()
        };
        let width = (0..active.len()).map(reach).max().unwrap_or(0) + 1;
        band.clear();
        band.resize(active.len() * width, 0.0);
        solution.clear();
        for i in 0..active.len() {
            let first = i - reach(i);
            let mut forward = row(i).wanted;
            for j in first..=i {
                let shared: f64 =
                    (first..j).map(|k| band[i * width + i - k] * band[j * width + j - k] * band[k * width]).sum();
                let entry = row(i).coupling(row(j)) - shared;
                if j < i {
                    band[i * width + i - j] = entry / band[j * width];
                    forward -= band[i * width + i - j] * solution[j];
                } else {
                    band[i * width] =
                        entry.max(0.0) + if row(i).collider.is_some() { softness } else { LEAST_SOFTNESS };
                }
            }
            solution.push(forward);
        }
        for i in (0..active.len()).rev() {
            let later: f64 = (i + 1..active.len().min(i + width)).map(|j| band[j * width + j - i] * solution[j]).sum();
            solution[i] = solution[i] / band[i * width] - later;
        }
        change.clear();
        change.resize(nodes, DVec3::ZERO);
        pushes.clear();
        pushes.resize(rows.len(), 0.0);
        for (&index, &push) in active.iter().zip(&*solution) {
            pushes[index] = push;
            change[rows[index].link] += rows[index].start * push;
            change[rows[index].link + 1] += rows[index].end * push;
        }
        change[0] = DVec3::ZERO;
    }
}
