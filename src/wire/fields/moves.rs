//! `played` and `notation`: moves as a request writes them.

use serde::de::{self, DeserializeSeed, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_untagged::UntaggedEnumVisitor;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use strum::{Display, EnumString, VariantNames};

use super::square::{SquareVisitor, WireSquare};
use crate::board::{Piece, Role};
use crate::coordinates::Coordinates;
use crate::error::{Error, Input};
use crate::limits;
use crate::notation::Move;
use crate::notation::movetext::Movetext;
use crate::notation::numbering::Numbering;
use crate::notation::parse_move::normalised;
use crate::notation::tokens::NULL_MOVES;
use crate::wire::read::{Text, TextIfAny, unexpected_text};
use crate::words::unknown_word;

/// Reading stops here: one entry for a skipped start square, and one more than the limit, so that
/// the library refuses the list.
const MOST_PLAYED: usize = limits::PLAYED_MOVES + 2;

/// A move that has not met its board yet.
#[derive(Debug, Clone, Copy)]
pub enum WireMove {
    Text(Move),
    Squares {
        from: Option<WireSquare>,
        to: WireSquare,
        promotion: Option<Piece>,
    },
}

impl WireMove {
    fn resolve(self, coordinates: Coordinates, input: Input) -> Result<Move, Error> {
        let resolve = |square: WireSquare| coordinates.resolve(square, input);
        Ok(match self {
            Self::Text(played) => {
                let pattern = played.pattern();
                for square in [pattern.to].into_iter().chain(pattern.from()) {
                    resolve(WireSquare::Name(square))?;
                }
                played
            }
            Self::Squares { from: None, to, .. } => Move::To(resolve(to)?),
            Self::Squares {
                from: Some(from),
                to,
                promotion: None,
            } => Move::FromTo(resolve(from)?, resolve(to)?),
            Self::Squares {
                from: Some(from),
                to,
                promotion: Some(piece),
            } => Move::promoting(resolve(from)?, resolve(to)?, piece),
        })
    }
}

/// One entry of `played`: a move, and those that follow it in a chain.
struct Chain<'a>(&'a [WireMove]);

impl Serialize for Chain<'_> {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        let mut text = String::new();
        for &entry in self.0 {
            let played = match entry {
                WireMove::Text(played) => played,
                WireMove::Squares { from: None, to, .. } => return to.serialize(writer),
                WireMove::Squares {
                    from: Some(from),
                    to,
                    promotion,
                } => return WireFromTo::new(from, to, promotion).serialize(writer),
            };
            let written = played.written();
            let (link, shown) = match (written.follows, written.pattern().from()) {
                (false, _) => ("", played),
                (true, None) => (" ", played),
                (true, Some(_)) => (" -> ", Move::Written(written.starting_on(None))),
            };
            text.extend([link, &shown.to_string()]);
        }
        text.serialize(writer)
    }
}

/// A move as a board widget takes it.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
#[schema(as = FromTo)]
pub struct WireFromTo {
    /// The square left.
    from: WireSquare,
    /// The square landed on.
    to: WireSquare,
    /// What a pawn becomes.
    #[schema(value_type = Option<String>, pattern = "^[qrbn]$")]
    promotion: Option<char>,
}

impl WireFromTo {
    pub fn new(from: WireSquare, to: WireSquare, promotion: Option<Piece>) -> Self {
        let promotion = promotion.and_then(|piece| Role::of(piece).letter());
        Self {
            from,
            to,
            promotion,
        }
    }
}

/// The moves of a list, or of one text.
#[derive(Debug, Clone, Default)]
pub struct Played {
    moves: Vec<WireMove>,
    /// For a list, the entry that each move stands in. One entry may hold several moves, or none.
    entries: Vec<usize>,
}

/// A chain is one entry, so that it reads back as one.
impl Serialize for Played {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        let follows =
            |entry: &WireMove| matches!(entry, WireMove::Text(played) if played.written().follows);
        writer.collect_seq(self.moves.chunk_by(|_, next| follows(next)).map(Chain))
    }
}

impl Played {
    fn of(moves: Vec<WireMove>) -> Self {
        let entries = Vec::new();
        Self { moves, entries }
    }

    fn landing(to: WireSquare) -> Self {
        let (from, promotion) = (None, None);
        Self::of(vec![WireMove::Squares {
            from,
            to,
            promotion,
        }])
    }

    pub fn resolve(&self, coordinates: Coordinates) -> Result<Vec<Move>, Error> {
        let moves = self.moves.iter().enumerate();
        moves
            .map(|(index, played)| played.resolve(coordinates, self.input(index)))
            .collect()
    }

    fn input(&self, index: usize) -> Input {
        Input::PlayedMove(*self.entries.get(index).unwrap_or(&index))
    }

    /// Points an error of the library, which counts moves, at the request's entry.
    pub fn locate(&self, error: Error) -> Error {
        match error.input() {
            Some(Input::PlayedMove(index)) => error.at(self.input(index)),
            _ => error,
        }
    }
}

/// Libraries such as chess.js add keys of their own, which are ignored.
#[derive(Deserialize)]
struct MoveObject<'a> {
    from: Option<WireSquare>,
    to: Option<WireSquare>,
    #[serde(borrow)]
    promotion: Option<Text<'a>>,
    /// The move as a text, under the key of our own `next` or of another program. It may be all that
    /// tells a promotion.
    #[serde(default, rename = "move")]
    text: TextIfAny,
    #[serde(default)]
    san: TextIfAny,
    #[serde(default)]
    uci: TextIfAny,
    #[serde(default)]
    lan: TextIfAny,
}

impl MoveObject<'_> {
    fn texts(&self) -> impl Iterator<Item = &str> {
        let texts = [&self.text, &self.san, &self.uci, &self.lan].into_iter();
        texts.filter_map(|text| text.0.as_deref())
    }

    /// chess.js records one when the side to move is changed.
    fn is_null_move(&self) -> bool {
        self.texts()
            .any(|text| NULL_MOVES.contains(&normalised(text).trim()))
    }

    /// The first of its texts that names a promotion.
    fn promoting_text(&self) -> Option<Move> {
        let mut moves = self.texts().filter_map(|text| text.parse::<Move>().ok());
        moves.find(|played| played.pattern().promotion.role().is_some())
    }

    /// The piece of the key `promotion`.
    fn promotion(&self) -> Result<Option<Piece>, Error> {
        let Some(Text(name)) = self.promotion.as_ref().filter(|name| !name.0.is_empty()) else {
            return Ok(None);
        };
        // Board widgets name a piece with its side, as in `wN`.
        let letter = name.strip_prefix(['w', 'b']).filter(|rest| rest.len() == 1);
        letter.unwrap_or(name).parse().map(Some)
    }
}

const EXPECTED_ENTRY: &str =
    r#"a move: a square, UCI such as "b1c3", SAN such as "Nc3", or {"from": …, "to": …}"#;
const INCOMPLETE_OBJECT: &str = "a move as an object needs `from` and `to`, and goes in a list";

impl Played {
    fn from_text<E: de::Error>(text: &str, numbering: &mut Numbering) -> Result<Self, E> {
        if let Some(to) = WireSquare::from_pair_text(text) {
            return Ok(Self::landing(to));
        }
        let mut moves = Vec::new();
        let mut movetext = Movetext::new(text, *numbering);
        for played in movetext.by_ref().take(MOST_PLAYED) {
            moves.push(WireMove::Text(played.map_err(E::custom)?));
        }
        *numbering = movetext.numbering;
        Ok(Self::of(moves))
    }

    fn from_object<E: de::Error>(object: &MoveObject<'_>) -> Result<Self, E> {
        if object.is_null_move() {
            return Ok(Self::default());
        }
        let promotion = object
            .promotion()
            .map_err(|_| E::custom("`promotion` must be one of q, r, b, n"))?;
        let text = object.promoting_text();
        let played = match (object.from, object.to, text) {
            (from @ Some(_), Some(to), _) => WireMove::Squares {
                from,
                to,
                promotion: promotion.or_else(|| text?.pattern().promotion.role()?.piece()),
            },
            (None, Some(_), Some(text)) if promotion.is_none() => WireMove::Text(text),
            (None, Some(to), None) if promotion.is_none() => return Ok(Self::landing(to)),
            _ => return Err(E::custom(INCOMPLETE_OBJECT)),
        };
        Ok(Self::of(vec![played]))
    }

    fn from_list<'de, A: SeqAccess<'de>>(mut list: A) -> Result<Self, A::Error> {
        let mut played = Self::default();
        let mut index = 0;
        let mut numbering = Numbering::default();
        while let Some(entry) = list.next_element_seed(Entry(&mut numbering))? {
            played.moves.extend(entry.moves);
            played.entries.resize(played.moves.len(), index);
            index += 1;
            if played.moves.len() >= MOST_PLAYED {
                while list.next_element::<IgnoredAny>()?.is_some() {}
                break;
            }
        }
        Ok(played)
    }
}

impl<'de> Deserialize<'de> for Played {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        UntaggedEnumVisitor::new()
            .expecting(r#"a list of moves, or one text such as "1. Nf3 2. Nxe5""#)
            .string(|text| Self::from_text(text, &mut Numbering::default()))
            .seq(|list| Self::from_list(list))
            .map(|_| Err(de::Error::custom(INCOMPLETE_OBJECT)))
            .deserialize(reader)
    }
}

/// Reads one entry of the list `played`. A game that was split at its spaces or commas has its numbers
/// in one entry and its moves in the next.
struct Entry<'a>(&'a mut Numbering);

impl<'de> DeserializeSeed<'de> for Entry<'_> {
    type Value = Played;

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<Played, D::Error> {
        UntaggedEnumVisitor::new()
            .expecting(EXPECTED_ENTRY)
            .string(|text| {
                if text.trim().is_empty() {
                    return Err(unexpected_text(text, EXPECTED_ENTRY));
                }
                Played::from_text(text, self.0)
            })
            .seq(|pair| SquareVisitor.visit_seq(pair).map(Played::landing))
            .map(|object| Played::from_object(&object.deserialize()?))
            .deserialize(reader)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[strum(parse_err_ty = crate::Error, parse_err_fn = unknown_word::<Self>)]
pub enum Notation {
    #[default]
    Uci,
    San,
}
