//! A map by key that keeps its order, and finds a key without comparing it to others.

use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::Arc;

/// Keys share long beginnings, which makes a search of a tree slow. So each value is in a hash map as well.
pub struct KeyMap<V: ?Sized> {
    ordered: BTreeMap<Arc<str>, Arc<V>>,
    hashed: FxHashMap<Arc<str>, Arc<V>>,
}

impl<V: ?Sized> KeyMap<V> {
    pub fn len(&self) -> usize {
        self.ordered.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ordered.is_empty()
    }

    pub fn get(&self, key: &str) -> Option<&V> {
        self.hashed.get(key).map(|value| &**value)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Arc<str>, &V)> {
        self.ordered.iter().map(|(key, value)| (key, &**value))
    }

    pub fn starting_with<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a Arc<str>, &'a V)> {
        let from = self.ordered.range::<str, _>((Bound::Included(prefix), Bound::Unbounded));
        from.take_while(move |(key, _)| key.starts_with(prefix)).map(|(key, value)| (key, &**value))
    }

    /// Sets or removes a key's value, and returns what was there.
    pub fn set(&mut self, key: &Arc<str>, value: Option<Arc<V>>) -> Option<Arc<V>> {
        match value {
            Some(value) => self.ordered.insert(key.clone(), value.clone()).and(self.hashed.insert(key.clone(), value)),
            None => self.ordered.remove(key).and(self.hashed.remove(key)),
        }
    }
}

impl<V: ?Sized> FromIterator<(Arc<str>, Arc<V>)> for KeyMap<V> {
    fn from_iter<I: IntoIterator<Item = (Arc<str>, Arc<V>)>>(entries: I) -> Self {
        let ordered = BTreeMap::from_iter(entries);
        KeyMap { hashed: ordered.iter().map(|(key, value)| (key.clone(), value.clone())).collect(), ordered }
    }
}

impl<V: ?Sized> Default for KeyMap<V> {
    fn default() -> Self {
        KeyMap::from_iter([])
    }
}

impl<V: ?Sized> Clone for KeyMap<V> {
    fn clone(&self) -> Self {
        KeyMap { ordered: self.ordered.clone(), hashed: self.hashed.clone() }
    }
}
