//! Allocation that returns an error when memory runs out, where `Vec`'s own methods would abort the
//! process. Every collection whose size depends on the request grows through these functions.

use std::collections::HashMap;
use std::hash::Hash;

use crate::console::Error;

pub const NO_MEMORY: Error = Error::new(&"too-big out of memory");

pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), Error> {
    items.try_reserve(more).or(Err(NO_MEMORY))
}

pub fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), Error> {
    reserve(items, 1).map(|()| items.push(item))
}

pub fn extend<T>(items: &mut Vec<T>, more: impl IntoIterator<Item = T>) -> Result<(), Error> {
    let mut more = more.into_iter();
    reserve(items, more.size_hint().0)?;
    more.try_for_each(|item| push(items, item))
}

pub fn collect<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>, Error> {
    let mut all = Vec::new();
    extend(&mut all, items).map(|()| all)
}

/// Adds zeros until there are `len` items.
pub fn grow<T: Clone + Default>(items: &mut Vec<T>, len: usize) -> Result<(), Error> {
    reserve(items, len.saturating_sub(items.len()))?;
    items.resize(len.max(items.len()), T::default());
    Ok(())
}

pub fn zeros<T: Clone + Default>(len: usize) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    grow(&mut items, len).map(|()| items)
}

pub fn insert<K: Eq + Hash, V>(map: &mut HashMap<K, V>, key: K, value: V) -> Result<(), Error> {
    map.try_reserve(1).or(Err(NO_MEMORY))?;
    map.insert(key, value);
    Ok(())
}
