//! Reads a struct from a JSON object, and refuses unknown and repeated fields in our own words.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, DeserializeSeed, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::values::Text;

/// What textbooks and other programs call our fields, in small letters and without underscores.
const OTHER_NAMES: [(&str, &[&str]); 3] = [
    ("board", &["n", "boardsize"]),
    ("from", &["knightpos", "start", "source", "src"]),
    ("to", &["targetpos", "end", "target", "dest", "destination"]),
];

/// A struct read from an object only. A derived one would also read from an array.
pub struct Object<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        struct ObjectVisitor<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for ObjectVisitor<T> {
            type Value = T;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a JSON object: named fields in braces")
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
                object(map)
            }
        }

        reader.deserialize_map(ObjectVisitor(PhantomData)).map(Self)
    }
}

/// `T` is a derived struct of up to 64 fields. All must be optional, so that we word the error for a
/// missing one, and not serde.
pub fn object<'de, T: Deserialize<'de>, A: MapAccess<'de>>(map: A) -> Result<T, A::Error> {
    T::deserialize(Fields {
        map,
        names: &[],
        seen: 0,
    })
}

struct Fields<A> {
    map: A,
    names: &'static [&'static str],
    /// A bit for each of `names` that has come.
    seen: u64,
}

impl<'de, A: MapAccess<'de>> Deserializer<'de> for Fields<A> {
    type Error = A::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, A::Error> {
        visitor.visit_map(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, A::Error> {
        visitor.visit_map(Self { names, ..self })
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        unit unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Fields<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        let Some(Text(key)) = self.map.next_key()? else {
            return Ok(None);
        };
        let message = match self.names.iter().position(|&name| name == key) {
            Some(index) if self.seen >> index & 1 == 0 => {
                self.seen |= 1 << index;
                return seed
                    .deserialize((index as u64).into_deserializer())
                    .map(Some);
            }
            Some(_) => "this field is given twice; remove one".into(),
            None => unknown(&key, self.names),
        };
        // Raised in place of the value, the error gets the field's name in its path.
        self.map.next_value_seed(Refusal(message)).map(|()| None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.map.next_value_seed(seed)
    }
}

struct Refusal(String);

impl<'de> DeserializeSeed<'de> for Refusal {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, _: D) -> Result<(), D::Error> {
        Err(de::Error::custom(self.0))
    }
}

#[cold]
fn unknown(key: &str, names: &[&'static str]) -> String {
    let plain = |name: &str| -> String {
        name.chars()
            .take(30)
            .filter(|letter| !"_- ".contains(*letter))
            .collect()
    };
    let key = plain(key).to_lowercase();
    let renamed = OTHER_NAMES
        .iter()
        .find(|(ours, theirs)| names.contains(ours) && theirs.contains(&&*key));
    let misspelt = || {
        let near = names
            .iter()
            .filter(|name| name.len().abs_diff(key.len()) <= 3);
        let edits = near.map(|&name| (strsim::osa_distance(&plain(name), &key), name));
        edits
            .min()
            .filter(|&(edits, name)| edits <= 1 + name.len() / 6)
            .map(|(_, name)| name)
    };
    match renamed.map(|&(ours, _)| ours).or_else(misspelt) {
        Some("to") if key == "target" => {
            "unknown field; did you mean `to`, or `targets` for several?".into()
        }
        Some(name) => format!("unknown field; did you mean `{name}`?"),
        None => format!(
            "unknown field; the fields here are `{}`",
            names.join("`, `")
        ),
    }
}
