//! A caption as lines of text that fit, and stay text.

/// As XML text. A control character, which XML mostly cannot hold, shows as the replacement sign.
pub(super) fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '\t' | '\n' | '\r' => escaped.push(' '),
            '\u{FFFE}' | '\u{FFFF}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ if letter.is_control() => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(letter),
        }
    }
    escaped
}

/// Roughly, in hundredths of the font's size, for the widest font that may be used.
fn width(text: &str) -> u32 {
    let of = |letter: char| match letter {
        'i' | 'j' | 'l' | 't' | 'f' | 'r' | ' ' | '.' | ',' | ':' | '\'' | '[' | ']' => 38,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 100,
        _ if letter.is_lowercase() || letter.is_ascii_digit() => {
            if letter.is_ascii() {
                63
            } else {
                72
            }
        }
        _ => {
            if letter.is_ascii() {
                78
            } else {
                100
            }
        }
    };
    text.chars().map(of).sum()
}

/// Lines of at most `most` hundredths of the font's size.
pub(super) fn wrapped(text: &str, most: u32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words(text) {
        match lines.last_mut() {
            Some(line) if width(line) + width(" ") + width(&word) <= most => line.push(' '),
            _ => lines.push(String::new()),
        }
        for letter in word.chars() {
            match lines.last_mut() {
                Some(line) if width(line) + width(&letter.to_string()) <= most => line.push(letter),
                _ => lines.push(letter.into()),
            }
        }
    }
    lines
}

/// A pair such as [1, 2] and a size such as 3 x 5 count as one word.
fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        let is_unfinished = |last: &str| {
            last.ends_with(" x")
                || last.starts_with('[') && last.ends_with(',') && !last.contains(']')
        };
        match words.last_mut() {
            Some(last) if word == "x" || is_unfinished(last) => last.extend([" ", word]),
            _ => words.push(word.into()),
        }
    }
    words
}
