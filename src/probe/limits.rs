//! The least and the most that a value may be.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits<T = f64> {
    pub min: Option<T>,
    pub max: Option<T>,
}

impl<T> Limits<T> {
    pub const NONE: Self = Self { min: None, max: None };

    pub fn at_most(max: T) -> Self {
        Self { min: None, max: Some(max) }
    }

    pub fn at_least(min: T) -> Self {
        Self { min: Some(min), max: None }
    }

    pub fn is_none(&self) -> bool {
        self.min.is_none() && self.max.is_none()
    }
}

impl Limits {
    /// How far a value is past the nearer limit: negative inside them, and `None` if there is no limit.
    pub fn excess(&self, value: f64) -> Option<f64> {
        self.min.map(|min| min - value).into_iter().chain(self.max.map(|max| value - max)).reduce(f64::max)
    }

    /// Whether a value is below the limits, and whether it is above them.
    pub fn broken_by(&self, value: f64) -> (bool, bool) {
        (self.min.is_some_and(|min| value < min), self.max.is_some_and(|max| value > max))
    }
}
