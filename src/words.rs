//! Small helpers for the words of messages, and for text as people type it.

use std::borrow::Cow;

use strum::VariantNames;

use crate::error::{Error, ErrorKind, Result};

/// The error for a text that is none of the words of `T`.
pub(crate) fn unknown_word<T: VariantNames>(_: &str) -> Error {
    let message = format!("write one of {}", T::VARIANTS.join(", "));
    Error::new(ErrorKind::Invalid, message)
}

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
