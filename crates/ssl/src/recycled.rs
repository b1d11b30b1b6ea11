//! Large buffers that a thread keeps from one script to the next, so that they stay in its cache.

use std::cell::Cell;
use std::ops::{Deref, DerefMut};
use std::thread::LocalKey;

/// An unusual script's buffer is freed, so that a long watch does not hold it.
const MOST_BYTES_KEPT: usize = 4 << 20;

pub trait Buffer: Default + 'static {
    /// Empties the buffer, and returns how many bytes of memory it still holds.
    fn empty(&mut self) -> usize;
}

impl<T: 'static> Buffer for Vec<T> {
    fn empty(&mut self) -> usize {
        self.clear();
        self.capacity() * size_of::<T>()
    }
}

impl Buffer for bumpalo::Bump {
    fn empty(&mut self) -> usize {
        self.reset();
        self.allocated_bytes()
    }
}

pub struct Recycled<T: Buffer> {
    buffer: T,
    spare: &'static LocalKey<Cell<T>>,
}

/// Gives an empty buffer. It is the one that this line last gave to this thread, if that has been dropped.
macro_rules! recycled {
    ($buffer:ty) => {{
        thread_local!(static SPARE: std::cell::Cell<$buffer> = Default::default());
        $crate::recycled::Recycled::take(&SPARE)
    }};
}
pub(super) use recycled;

impl<T: Buffer> Recycled<T> {
    pub fn take(spare: &'static LocalKey<Cell<T>>) -> Self {
        Recycled { buffer: spare.take(), spare }
    }
}

impl<T: Buffer> Drop for Recycled<T> {
    fn drop(&mut self) {
        if self.buffer.empty() <= MOST_BYTES_KEPT {
            self.spare.set(std::mem::take(&mut self.buffer));
        }
    }
}

impl<T: Buffer> Deref for Recycled<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.buffer
    }
}

impl<T: Buffer> DerefMut for Recycled<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.buffer
    }
}
