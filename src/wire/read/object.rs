//! Reads a struct from a JSON object, and refuses unknown and repeated fields in our own words.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, DeserializeSeed, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::values::Text;

pub(super) const UNKNOWN_FIELD: &str = "unknown field";

/// What textbooks and other programs call our fields, in small letters and without underscores.
const OTHER_NAMES: [(&str, &[&str]); 5] = [
    ("board", &["n", "boardsize"]),
    ("from", &["knightpos", "start", "source", "src"]),
    ("how_many", &["count"]),
    ("played", &["moves"]),
    ("to", &["targetpos", "end", "target", "dest", "destination"]),
];

/// The names that an object may have, in groups. They are at most 64.
#[derive(Clone, Copy)]
pub struct FieldNames(pub &'static [&'static [&'static str]]);

impl FieldNames {
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        self.0.iter().copied().flatten().copied()
    }

    pub fn contains(self, name: &str) -> bool {
        self.names().any(|own| own == name)
    }
}

/// Reads a struct `T` from an object, and accepts only the keys in `allowed`. A derived reader would
/// accept every field of `T`, and an array too.
pub struct ObjectOf<T> {
    allowed: FieldNames,
    target: PhantomData<T>,
}

impl<T> ObjectOf<T> {
    pub fn with_fields(allowed: FieldNames) -> Self {
        Self {
            allowed,
            target: PhantomData,
        }
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for ObjectOf<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON object: named fields in braces")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(Fields {
            map,
            allowed: self.allowed,
            seen: 0,
        }))
    }
}

/// Reads a struct from an object with the fields `allowed`. All must be optional,
/// so that we word the error for a missing one, and not serde.
pub fn object<'de, T: Deserialize<'de>, A: MapAccess<'de>>(
    map: A,
    allowed: FieldNames,
) -> Result<T, A::Error> {
    ObjectOf::with_fields(allowed).visit_map(map)
}

/// Passes the entries of `map` on, and fails at a key that is unknown or repeated.
struct Fields<A> {
    map: A,
    allowed: FieldNames,
    /// A bit for each of `allowed` that has come.
    seen: u64,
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
        let known = (self.allowed.names().enumerate()).find(|&(_, name)| name == key);
        let message = match known {
            Some((index, name)) if self.seen >> index & 1 == 0 => {
                self.seen |= 1 << index;
                return seed.deserialize(name.into_deserializer()).map(Some);
            }
            Some(_) => "this field is given twice; remove one".into(),
            None => unknown(&key, &self.allowed.names().collect::<Vec<_>>()),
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
            format!("{UNKNOWN_FIELD}; did you mean `to`, or `targets` for several?")
        }
        Some(name) => format!("{UNKNOWN_FIELD}; did you mean `{name}`?"),
        None => format!(
            "{UNKNOWN_FIELD}; leave it out, since the fields here are `{}`",
            names.join("`, `")
        ),
    }
}
