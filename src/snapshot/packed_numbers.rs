//! Whole numbers over time, stored as second differences, which are small for smooth motion.

use std::fmt;

use serde::de::{SeqAccess, Visitor};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// It is as compact in memory as in a file, so that a long run's snapshot is far smaller than its trace.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PackedNumbers {
    /// Each second difference, in postcard's encoding.
    bytes: Vec<u8>,
    count: usize,
    last: i64,
    last_step: i64,
}

impl PackedNumbers {
    pub fn push(&mut self, number: i64) {
        self.push_difference(number.wrapping_sub(self.last).wrapping_sub(self.last_step));
    }

    fn push_difference(&mut self, difference: i64) {
        // Ten bytes hold any number.
        self.bytes.extend_from_slice(postcard::to_slice(&difference, &mut [0; 10]).unwrap_or_default());
        self.last_step = self.last_step.wrapping_add(difference);
        self.last = self.last.wrapping_add(self.last_step);
        self.count += 1;
    }

    pub fn count(&self) -> usize {
        self.count
    }

    fn differences(&self) -> impl Iterator<Item = i64> {
        let mut rest = &self.bytes[..];
        std::iter::from_fn(move || {
            postcard::take_from_bytes(rest).ok().inspect(|taken| rest = taken.1).map(|taken| taken.0)
        })
    }

    pub fn numbers(&self) -> impl Iterator<Item = i64> {
        self.differences().scan((0_i64, 0_i64), |(number, step), difference| {
            *step = step.wrapping_add(difference);
            *number = number.wrapping_add(*step);
            Some(*number)
        })
    }
}

impl FromIterator<i64> for PackedNumbers {
    fn from_iter<I: IntoIterator<Item = i64>>(numbers: I) -> Self {
        let mut packed = Self::default();
        for number in numbers {
            packed.push(number);
        }
        packed
    }
}

impl Serialize for PackedNumbers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.count))?;
        self.differences().try_for_each(|difference| list.serialize_element(&difference))?;
        list.end()
    }
}

impl<'de> Deserialize<'de> for PackedNumbers {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for PackedNumbers {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list of second differences")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(difference) = list.next_element()? {
            self.push_difference(difference);
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_stored_as_a_list_of_second_differences() {
        let numbers = [5, 7, 9, 12, i64::MIN, i64::MAX];
        let packed = PackedNumbers::from_iter(numbers);
        let bytes = postcard::to_allocvec(&packed).unwrap();
        assert_eq!(postcard::from_bytes::<Vec<i64>>(&bytes).unwrap()[..4], [5, -3, 0, 1]);
        assert!(postcard::from_bytes::<PackedNumbers>(&bytes).unwrap().numbers().eq(numbers));
    }
}
