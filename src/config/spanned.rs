//! A value with its place in the config.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use std::borrow::Cow;

/// Wraps `toml::Spanned` to give it a JSON Schema, which is that of the value alone.
#[derive(serde::Deserialize)]
#[serde(transparent)]
pub struct Spanned<T>(toml::Spanned<T>);

impl<T> std::ops::Deref for Spanned<T> {
    type Target = toml::Spanned<T>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl Spanned<String> {
    /// The same place, with other text.
    pub fn with(&self, text: impl Into<String>) -> Self {
        Spanned(toml::Spanned::new(self.span(), text.into()))
    }
}

impl<T: JsonSchema> JsonSchema for Spanned<T> {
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
