//! `grid`: one text, a list of rows, or lists of letters.

use std::borrow::Cow;
use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::limits;
use crate::wire::read::{Capped, Text};

/// The rows of a grid, or one text that holds them all.
pub struct WireGrid<'a>(pub Vec<Text<'a>>);

/// One row: a text, or a list of single letters.
struct GridRow<'a>(Text<'a>);

/// A letter in a list. A space is refused, since in the text of a row it would only part cells.
struct GridCell(char);

const GRID: &str = r#"rows of `.` (free) and `#` (wall), such as ["..#", "..."]"#;
const MOST_CELLS: usize = limits::SEARCH_BOARD.side as usize;

/// Reads a text as it is, and a list by `from_list`.
struct TextOrList<'de, T, Entry> {
    from_text: fn(Text<'de>) -> T,
    from_list: fn(Vec<Entry>) -> T,
}

impl<'de, T, Entry: Deserialize<'de>> Visitor<'de> for TextOrList<'de, T, Entry> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(GRID)
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<T, E> {
        Ok((self.from_text)(Text(Cow::Borrowed(text))))
    }

    fn visit_str<E>(self, text: &str) -> Result<T, E> {
        Ok((self.from_text)(Text(Cow::Owned(text.into()))))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<T, A::Error> {
        let Capped::<_, MOST_CELLS>(entries) =
            Capped::deserialize(SeqAccessDeserializer::new(list))?;
        Ok((self.from_list)(entries))
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for WireGrid<'a> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(TextOrList {
            from_text: |text| WireGrid(vec![text]),
            from_list: |rows: Vec<GridRow<'de>>| {
                WireGrid(rows.into_iter().map(|GridRow(row)| row).collect())
            },
        })
    }
}

impl<'de> Deserialize<'de> for GridRow<'de> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(TextOrList {
            from_text: GridRow,
            from_list: |cells: Vec<GridCell>| {
                GridRow(Text(cells.into_iter().map(|GridCell(cell)| cell).collect()))
            },
        })
    }
}

impl<'de> Deserialize<'de> for GridCell {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        match char::deserialize(reader)? {
            cell if cell.is_whitespace() => Err(de::Error::custom("this cell is blank")),
            cell => Ok(Self(cell)),
        }
    }
}
