//! Tree to typed values, through serde, with every error placed at its node.

use std::cell::RefCell;
use std::fmt::Display;
use std::ops::Deref;

use serde::de::value::{MapDeserializer, SeqDeserializer, StrDeserializer};
use serde::de::{self, Deserialize, DeserializeOwned, Deserializer, IntoDeserializer, Visitor};

use super::{Kind, Node, Origin};
use crate::base::mistake::Mistake;

/// The newtype name by which a type asks for its node.
const NODE_REQUEST: &str = "rigprobe::Node";

// serde's generic interface can carry neither a node out to a type nor a whole mistake back, so
// each is set down here for the very next call to pick up.
thread_local! {
    static NODE_OUT: RefCell<Option<Node>> = const { RefCell::new(None) };
    static MISTAKE_BACK: RefCell<Option<Mistake>> = const { RefCell::new(None) };
}

/// Deserializes a type that is easier to read from its node, such as one with several spellings.
pub fn via_node<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    read: impl FnOnce(&Node) -> Result<T, Mistake>,
) -> Result<T, D::Error> {
    deserializer.deserialize_newtype_struct(NODE_REQUEST, de::IgnoredAny)?;
    let node = NODE_OUT.take().ok_or_else(|| de::Error::custom("this value can only be read from a case"))?;
    read(&node).map_err(|mistake| {
        MISTAKE_BACK.set(Some(mistake.at(&node.origin)));
        de::Error::custom("")
    })
}

/// Implements `Deserialize` by a function from `&Node`.
macro_rules! deserialize_from_node {
    ($type:ty, $read:expr) => {
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::base::yaml::via_node(deserializer, $read)
            }
        }
    };
}
pub(crate) use deserialize_from_node;

deserialize_from_node!(Node, |node| Ok(node.clone()));

/// A value and where it was written, for mistakes that show only once the rig is known.
#[derive(Clone, Debug)]
pub struct Placed<T> {
    pub value: T,
    pub origin: Origin,
}

impl<T> Placed<T> {
    pub fn mistake(&self, message: impl Display) -> Mistake {
        Mistake::new(message).at(&self.origin)
    }
}

impl<T> Deref for Placed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Placed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        via_node(deserializer, |node| Ok(Self { value: node.parse()?, origin: node.origin.clone() }))
    }
}

/// A list, or one item without the brackets.
#[derive(Clone, Debug)]
pub struct OneOrMany<T>(pub Vec<T>);

impl<'de, T: DeserializeOwned> Deserialize<'de> for OneOrMany<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        via_node(deserializer, |node| node.items().iter().map(Node::parse).collect::<Result<_, _>>().map(Self))
    }
}

/// A map whose keys are the user's own names, in the order written.
#[derive(Clone, Debug)]
pub struct Entries<T>(pub Vec<(Placed<String>, T)>);

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        via_node(deserializer, |node| {
            let typed = node.entries()?.iter().map(|(key, value)| Ok((key.parse()?, value.parse()?)));
            typed.collect::<Result<_, _>>().map(Self)
        })
    }
}

impl de::Error for Mistake {
    fn custom<T: Display>(message: T) -> Self {
        MISTAKE_BACK.take().unwrap_or_else(|| Self::new(message))
    }

    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        Self::unknown("key", name, known.iter().copied())
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::unknown("value", name, known.iter().copied())
    }

    fn missing_field(name: &'static str) -> Self {
        Self::new(format!("the key `{name}` is missing"))
    }
}

impl IntoDeserializer<'_, Mistake> for &Node {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl Node {
    fn place<T>(&self, result: Result<T, Mistake>) -> Result<T, Mistake> {
        result.map_err(|mistake| mistake.at(&self.origin))
    }

    fn scalar<T: std::str::FromStr>(&self, wanted: &str) -> Result<T, Mistake> {
        self.as_text().and_then(|text| text.to_lowercase().parse().ok()).ok_or_else(|| self.expected(wanted))
    }
}

macro_rules! deserialize_scalars {
    ($($method:ident $visit:ident $wanted:literal),*) => {
        $(fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
            self.place(visitor.$visit(self.scalar($wanted)?))
        })*
    };
}

impl<'de> Deserializer<'de> for &Node {
    type Error = Mistake;

    deserialize_scalars!(
        deserialize_bool visit_bool "`true` or `false`",
        deserialize_i32 visit_i32 "a whole number",
        deserialize_i8 visit_i8 "a whole number",
        deserialize_i16 visit_i16 "a whole number",
        deserialize_i64 visit_i64 "a whole number",
        deserialize_u8 visit_u8 "a whole number, 0 or more",
        deserialize_u16 visit_u16 "a whole number, 0 or more",
        deserialize_f32 visit_f32 "a number",
        deserialize_u32 visit_u32 "a whole number, 0 or more",
        deserialize_u64 visit_u64 "a whole number, 0 or more"
    );

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        let number: f64 = self.scalar("a number")?;
        if number.is_finite() { visitor.visit_f64(number) } else { Err(self.expected("a finite number")) }
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        self.place(visitor.visit_str(self.text()?))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        if self.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, Mistake> {
        if name != NODE_REQUEST {
            return self.place(visitor.visit_newtype_struct(self));
        }
        NODE_OUT.set(Some(self.clone()));
        visitor.visit_unit()
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        let items = self.as_list().ok_or_else(|| self.expected("a list"))?;
        self.place(visitor.visit_seq(SeqDeserializer::new(items.iter())))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Mistake> {
        if self.as_list().is_none_or(|items| items.len() != length) {
            return Err(self.expected(&format!("a list of {length}")));
        }
        self.deserialize_seq(visitor)
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_unit()
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        self.place(visitor.visit_map(MapDeserializer::new(self.entries()?.iter().map(|(key, value)| (key, value)))))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        self.check_keys(fields)?;
        // A null value takes the key's default, which is how a case undoes `_defaults.yaml`.
        let given = self.entries()?.iter().filter(|(_, value)| !value.is_null());
        self.place(visitor.visit_map(MapDeserializer::new(given.map(|(key, value)| (key, value)))))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        let Kind::Scalar(name) = &self.kind else {
            return Err(self.expected(&format!("one of {}", crate::base::text::listed(variants.iter().copied()))));
        };
        self.place(visitor.visit_enum(StrDeserializer::new(name)))
    }

    serde::forward_to_deserialize_any! {
        char str string bytes byte_buf tuple_struct identifier ignored_any
    }
}

/// The keys of a struct that derives `Deserialize`.
pub fn keys_of<T: DeserializeOwned>() -> &'static [&'static str] {
    struct Listener<'a>(&'a mut &'static [&'static str]);

    impl<'de> Deserializer<'de> for Listener<'_> {
        type Error = de::value::Error;

        fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
            Err(de::Error::custom("only listening"))
        }

        fn deserialize_struct<V: Visitor<'de>>(
            self,
            _: &'static str,
            fields: &'static [&'static str],
            visitor: V,
        ) -> Result<V::Value, Self::Error> {
            *self.0 = fields;
            self.deserialize_any(visitor)
        }

        serde::forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
            newtype_struct seq tuple tuple_struct map enum identifier ignored_any
        }
    }

    let mut keys: &[&str] = &[];
    drop(T::deserialize(Listener(&mut keys)));
    keys
}
