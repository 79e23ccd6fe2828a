//! Random values that read well in a file.

use serde_json::Value;

use crate::base::random::Random;

pub struct Dice(pub Random);

impl Dice {
    /// To three decimals, which is seldom an exact f32.
    pub fn between(&mut self, least: f64, most: f64) -> f64 {
        (self.0.between(least, most) * 1e3).round() / 1e3 + 0.0
    }

    pub fn around(&mut self, reach: f64) -> f64 {
        self.between(-reach, reach)
    }

    pub fn chance(&mut self, share: f64) -> bool {
        self.0.chance(share)
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.between(0.0, count as f64) as usize
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    pub fn degrees(&mut self) -> f64 {
        if self.chance(0.1) { self.pick(&[-180.0, -90.0, 90.0, 180.0, 450.0]) } else { self.around(200.0) }
    }

    pub fn scale(&mut self) -> f64 {
        self.between(0.5, 1.8) * if self.chance(0.25) { -1.0 } else { 1.0 }
    }

    /// 0 and 1 have rules of their own.
    pub fn mix(&mut self) -> f64 {
        let partly = self.between(0.05, 1.0);
        self.pick(&[0.0, 1.0, 1.0, partly, partly, partly, partly])
    }

    /// Sets each key with this chance, and else leaves it to its default.
    pub fn sometimes<T: Into<Value>>(
        &mut self,
        map: &mut Value,
        chance: f64,
        keys: &[&str],
        mut value: impl FnMut(&mut Self) -> T,
    ) {
        for &key in keys {
            if self.chance(chance) {
                map[key] = value(self).into();
            }
        }
    }

    pub fn flags(&mut self, map: &mut Value, chance: f64, keys: &[&str]) {
        self.sometimes(map, chance, keys, |_| true);
    }
}
