//! Values that are spelled as words, the same in the library and on the wire.

use std::borrow::Cow;

use crate::error::{Error, ErrorKind, Result};

pub(crate) trait Vocabulary: Copy + PartialEq + 'static {
    const WORDS: &'static [(&'static str, Self)];
    /// Short forms, which are read but never written.
    const LETTERS: &'static [(&'static str, Self)] = &[];

    /// Reads a word in any letter case, with or without spaces around it.
    fn from_word(word: &str) -> Result<Self> {
        let mut words = Self::WORDS.iter().chain(Self::LETTERS);
        let known = words.find(|(known, _)| known.eq_ignore_ascii_case(word.trim()));
        known.map(|&(_, value)| value).ok_or_else(|| {
            let message = format!("write one of {}", Self::words().join(", "));
            Error::new(ErrorKind::Invalid, message)
        })
    }

    fn word(self) -> Option<&'static str> {
        let known = Self::WORDS.iter().find(|&&(_, value)| value == self);
        known.map(|&(word, _)| word)
    }

    fn words() -> Vec<&'static str> {
        Self::WORDS.iter().map(|&(word, _)| word).collect()
    }
}

/// Gives an enum its words, `FromStr` and `Display`. It does not compile if a variant has no word.
macro_rules! vocabulary {
    ($type:ty { $($word:literal $(| $letter:literal)? => $variant:ident,)* }) => {
        impl $crate::words::Vocabulary for $type {
            const WORDS: &'static [(&'static str, Self)] = &[$(($word, Self::$variant)),*];
            const LETTERS: &'static [(&'static str, Self)] = &[$($(($letter, Self::$variant),)?)*];
        }

        impl std::str::FromStr for $type {
            type Err = $crate::error::Error;

            fn from_str(word: &str) -> $crate::error::Result<Self> {
                $crate::words::Vocabulary::from_word(word)
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(match self {
                    $(Self::$variant => $word,)*
                })
            }
        }
    };
}
pub(crate) use vocabulary;

/// Such as "1 move" or "3 moves".
pub(crate) fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Such as "a, b and c".
pub(crate) fn listed(mut items: Vec<String>, conjunction: &str) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        return last;
    }
    format!("{} {conjunction} {last}", items.join(", "))
}

/// For our own sentences, which start with an ASCII letter.
pub(crate) fn capitalised(mut text: String) -> String {
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// Names the cause where a text that was not understood looks right, as Cyrillic с3 looks like c3.
pub(crate) fn refuse_cyrillic(text: &str) -> Result<()> {
    let Some(letter) = text
        .chars()
        .find(|letter| ('\u{400}'..='\u{4ff}').contains(letter))
    else {
        return Ok(());
    };
    let message =
        format!("{letter:?} is a Cyrillic letter; type squares and pieces in English letters");
    Err(Error::new(ErrorKind::Invalid, message))
}

/// Drops the byte-order mark and the zero-width space, which come along unseen when text is copied.
pub(crate) fn without_invisibles(text: &str) -> Cow<'_, str> {
    const INVISIBLES: [char; 2] = ['\u{feff}', '\u{200b}'];
    if text.is_ascii() {
        return text.into();
    }
    text.replace(INVISIBLES, "").into()
}
