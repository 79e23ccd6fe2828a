//! How each value of a case is written, as JSON Schema.
//!
//! A type that derives `Deserialize` derives `JsonSchema` too, and its doc comments are what an editor shows. A type
//! that is read by hand says how it is written here, beside its reader.

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::Value;

use super::yaml::{Entries, Node, OneOrMany, Placed};

/// The schema of `engine`, for a module that may not import the engines.
pub const ENGINE: &str = "#/definitions/EngineSpec";

/// Matches text that starts as a number does.
pub const STARTS_WITH_NUMBER: &str = r"^\s*[-+]?\.?[0-9]";

/// Implements `JsonSchema` by a function from the generator.
macro_rules! schema_by {
    (impl<T> $type:ty, $make:expr) => {
        impl<T: schemars::JsonSchema> schemars::JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                format!("{} of {}", stringify!($type), T::schema_id()).into()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                $crate::base::schema::made_by($make, generator)
            }
        }
    };
    ($type:ty, $make:expr) => {
        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn schema_id() -> std::borrow::Cow<'static, str> {
                concat!(module_path!(), "::", stringify!($type)).into()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                $crate::base::schema::made_by($make, generator)
            }
        }
    };
}

/// Implements `JsonSchema` for a type that is written as one of some words, or as one of some other types is.
macro_rules! written_as {
    ($type:ty: $($word:literal,)* $($form:ty),+) => {
        $crate::base::schema::schema_by!($type, |generator| $crate::base::schema::any_of([
            $(schemars::json_schema!({ "const": $word }),)*
            $(generator.subschema_for::<$form>(),)+
        ]));
    };
}

/// The schema of a map that is read by hand, from each key's type and description.
macro_rules! map_of {
    ($generator:ident, $($key:literal: $type:ty => $about:literal),+ $(,)?) => {
        $crate::base::schema::map([
            $(($key, $crate::base::schema::described($generator.subschema_for::<$type>(), $about))),+
        ])
    };
}

pub(crate) use {map_of, schema_by, written_as};

/// Gives the closure in [`schema_by`] the type of its argument.
pub fn made_by(make: impl FnOnce(&mut SchemaGenerator) -> Schema, generator: &mut SchemaGenerator) -> Schema {
    make(generator)
}

pub fn any_of(forms: impl IntoIterator<Item = Schema>) -> Schema {
    let mut forms: Vec<_> = forms.into_iter().collect();
    if forms.len() == 1 { forms.remove(0) } else { json_schema!({ "anyOf": forms }) }
}

pub fn one_or_many(item: Schema) -> Schema {
    any_of([json_schema!({ "type": "array", "items": item }), item])
}

pub fn described(mut schema: Schema, about: &str) -> Schema {
    schema.insert("description".into(), about.into());
    schema
}

/// A map with just these keys.
pub fn map<K: Into<String>>(keys: impl IntoIterator<Item = (K, Schema)>) -> Schema {
    json_schema!({ "type": "object", "properties": keys.into_iter().collect::<Value>() })
}

/// One map with the keys of all of these. Where two have a key, the later one's stands.
pub fn joined(maps: impl IntoIterator<Item = Schema>) -> Schema {
    let mut whole = json_schema!({ "type": "object" });
    for map in maps {
        for kind in ["properties", "patternProperties"] {
            for (key, schema) in map.get(kind).and_then(Value::as_object).into_iter().flatten() {
                whole.ensure_object().entry(kind).or_insert(Value::Null)[key] = schema.clone();
            }
        }
    }
    whole
}

/// Adds a key that is a `#[serde(alias)]` of another, which schemars leaves out.
pub fn alias(alias: &'static str, key: &'static str) -> impl FnMut(&mut Schema) {
    move |map| {
        if let Some(keys) = map.get_mut("properties") {
            keys[alias] = keys[key].clone();
            keys[alias]["description"] = format!("The same as `{key}`.").into();
        }
    }
}

/// Adds values of an enum that are a `#[serde(alias)]` of others.
pub fn also(words: &'static [&'static str]) -> impl FnMut(&mut Schema) {
    move |schema| *schema = any_of([schema.clone(), json_schema!({ "enum": words })])
}

/// Any value at all.
impl JsonSchema for Node {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Node".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        Schema::default()
    }
}

schema_by!(impl<T> Placed<T>, |generator| generator.subschema_for::<T>());
schema_by!(impl<T> OneOrMany<T>, |generator| one_or_many(generator.subschema_for::<T>()));
schema_by!(impl<T> Entries<T>, |generator| {
    json_schema!({ "type": "object", "additionalProperties": generator.subschema_for::<T>() })
});
