//! A value that remembers where it was written.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// Whatever refers to something outside its table has this type, so that a check can point at it.
/// The JSON holds the value alone, so that a new comment changes no output.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct AtLine<T> {
    pub value: T,
    /// This counts from 1.
    pub line: u32,
}

impl<T> AtLine<T> {
    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> AtLine<U> {
        AtLine { value: change(self.value), line: self.line }
    }
}

impl AtLine<i32> {
    /// The tables write -1 for "none".
    pub(crate) fn unless_none(self) -> Option<Self> {
        (self.value != -1).then_some(self)
    }
}

/// Yields each value that came before, with the line where it first did.
pub(crate) fn repeats<'a, T: Ord + 'a>(
    values: impl Iterator<Item = &'a AtLine<T>>,
) -> impl Iterator<Item = (&'a AtLine<T>, u32)> {
    let mut first_lines = BTreeMap::new();
    values.filter_map(move |value| {
        let first = *first_lines.entry(&value.value).or_insert(value.line);
        (first != value.line).then_some((value, first))
    })
}

impl<T: Serialize> Serialize for AtLine<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value.serialize(serializer)
    }
}

impl<T: JsonSchema> JsonSchema for AtLine<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}
