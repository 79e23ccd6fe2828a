//! Room for a trace's transforms.
//!
//! The faults of first touching memory can cost more than the simulation. So a large trace asks for huge
//! pages, and a worker hands a trace's room on to its next run.

use std::cell::Cell;
use std::ops::{Deref, DerefMut};

use glam::DAffine3;
use memmap2::MmapMut;

const LEAST_MAPPED_BYTES: usize = 4 << 20;

/// Less is not worth keeping, and more would be held outside the memory budget.
const SPARE_BYTES: std::ops::Range<usize> = 128 << 10..16 << 20;

thread_local!(static SPARE: Cell<Option<Room>> = const { Cell::new(None) });

#[derive(Debug)]
pub struct Transforms(Room);

#[derive(Debug)]
enum Room {
    Small(Vec<DAffine3>),
    /// With the count that it holds.
    Mapped(MmapMut, usize),
}

impl Room {
    fn bytes(&self) -> usize {
        match self {
            Self::Small(held) => held.capacity() * size_of::<DAffine3>(),
            Self::Mapped(map, _) => map.len(),
        }
    }

    fn with_capacity(count: usize) -> Self {
        let bytes = count.saturating_mul(size_of::<DAffine3>());
        match SPARE_BYTES.contains(&bytes).then(|| SPARE.take()).flatten().filter(|spare| spare.bytes() >= bytes) {
            Some(Self::Small(mut held)) => {
                held.clear();
                return Self::Small(held);
            }
            Some(Self::Mapped(map, _)) => return Self::Mapped(map, 0),
            None => {}
        }
        let Some(map) = (bytes >= LEAST_MAPPED_BYTES).then(|| MmapMut::map_anon(bytes).ok()).flatten() else {
            return Self::Small(Vec::with_capacity(count));
        };
        // Only advice: without it the pages are small.
        #[cfg(target_os = "linux")]
        map.advise(memmap2::Advice::HugePage).ok();
        Self::Mapped(map, 0)
    }
}

impl Transforms {
    pub fn with_capacity(count: usize) -> Self {
        Self(Room::with_capacity(count))
    }

    pub fn extend(&mut self, more: &[DAffine3]) {
        match &mut self.0 {
            Room::Small(held) => held.extend_from_slice(more),
            Room::Mapped(map, count) => match bytemuck::cast_slice_mut(map).get_mut(*count..*count + more.len()) {
                Some(room) => {
                    room.copy_from_slice(more);
                    *count += more.len();
                }
                None => self.0 = Room::Small([self, more].concat()),
            },
        }
    }
}

impl Drop for Transforms {
    fn drop(&mut self) {
        if SPARE_BYTES.contains(&self.0.bytes()) {
            // A thread that is ending has no spare any more.
            SPARE.try_with(|spare| spare.set(Some(std::mem::replace(&mut self.0, Room::Small(Vec::new()))))).ok();
        }
    }
}

impl Deref for Transforms {
    type Target = [DAffine3];

    #[inline]
    fn deref(&self) -> &[DAffine3] {
        match &self.0 {
            Room::Small(held) => held,
            Room::Mapped(map, count) => &bytemuck::cast_slice(map)[..*count],
        }
    }
}

impl DerefMut for Transforms {
    fn deref_mut(&mut self) -> &mut [DAffine3] {
        match &mut self.0 {
            Room::Small(held) => held,
            Room::Mapped(map, count) => &mut bytemuck::cast_slice_mut(map)[..*count],
        }
    }
}

impl Clone for Transforms {
    fn clone(&self) -> Self {
        Self(Room::Small(self.to_vec()))
    }
}

/// Whether none is NaN or infinite. Only then does no exponent carry into the sign when 1 is added
/// to it, which can be tested on many numbers at once.
pub fn are_finite(numbers: &[f64]) -> bool {
    const EXPONENT: u64 = f64::INFINITY.to_bits();
    numbers.iter().fold(0, |carries, number| carries | ((number.to_bits() & EXPONENT) + (1 << 52))) >> 63 == 0
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;

    #[test]
    fn a_mapped_trace_keeps_everything_even_past_its_capacity() {
        let all: Vec<_> = (0..60_000).map(|x| DAffine3::from_translation(DVec3::X * f64::from(x))).collect();
        let mut held = Transforms::with_capacity(50_000);
        assert!(matches!(held.0, Room::Mapped(..)));
        for chunk in all.chunks(7) {
            held.extend(chunk);
        }
        assert!(*held == all);
    }

    #[test]
    fn room_that_is_handed_on_holds_nothing_of_the_last_run() {
        for count in [5_000, 50_000] {
            let mut first = Transforms::with_capacity(count);
            first.extend(&vec![DAffine3::NAN; count]);
            let place = first.as_ptr();
            drop(first);
            let mut second = Transforms::with_capacity(count - 1);
            second.extend(&[DAffine3::IDENTITY]);
            assert!(second.as_ptr() == place && *second == [DAffine3::IDENTITY]);
        }
    }

    #[test]
    fn only_nan_and_infinity_are_not_finite() {
        assert!(are_finite(&[f64::MAX, f64::MIN, -0.0, 5e-324]));
        assert!(
            [f64::NAN, -f64::NAN, f64::INFINITY, f64::NEG_INFINITY].iter().all(|&odd| !are_finite(&[1.0, odd, 2.0]))
        );
    }
}
