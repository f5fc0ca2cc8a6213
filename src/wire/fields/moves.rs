//! Moves as a request writes them, and as an answer does.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use utoipa::ToSchema;

use super::square::{SquareVisitor, WireSquare};
use crate::board::{Piece, Role, Square};
use crate::budget::Budget;
use crate::coordinates::Coordinates;
use crate::error::{Error, Input};
use crate::limits;
use crate::notation::{Move, Scoresheet};
use crate::rules::{LegalMove, Setup};
use crate::search::Route;
use crate::wire::read::Text;
use crate::words::vocabulary;

/// Reading stops here: one entry for a skipped start square, and one more than the limit, so that
/// the library refuses the list.
const MOST_PLAYED: usize = limits::PLAYED_MOVES + 2;
const WORK_PER_MOVE: u64 = 4;
const WORK_PER_SAN: u64 = 30;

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
                let written = played.written();
                for square in [written.to].into_iter().chain(written.from()) {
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
            let (link, shown) = match (written.follows, written.from()) {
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
#[derive(Serialize, ToSchema)]
#[schema(as = FromTo)]
pub struct WireFromTo {
    from: WireSquare,
    to: WireSquare,
    /// What a pawn becomes.
    #[serde(skip_serializing_if = "Option::is_none")]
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

/// Libraries such as chess.js add keys of their own, which are passed over.
#[derive(Deserialize)]
struct MoveObject<'a> {
    from: Option<WireSquare>,
    to: Option<WireSquare>,
    #[serde(borrow)]
    promotion: Option<Text<'a>>,
    /// In an entry of our own `next`, only this tells the promotion.
    #[serde(borrow, rename = "move")]
    text: Option<Text<'a>>,
}

impl MoveObject<'_> {
    fn promotion(&self) -> Result<Option<Piece>, Error> {
        let Some(Text(name)) = self.promotion.as_ref().filter(|name| !name.0.is_empty()) else {
            let played = self
                .text
                .as_ref()
                .and_then(|text| text.0.parse::<Move>().ok());
            return Ok(played.and_then(|played| played.written().promotion?.piece()));
        };
        // Board widgets name a piece with its side, as in `wN`.
        let letter = name.strip_prefix(['w', 'b']).filter(|rest| rest.len() == 1);
        letter.unwrap_or(name).parse().map(Some)
    }
}

/// Reads all of `played`, or one of its entries.
struct PlayedVisitor {
    is_entry: bool,
}

impl<'de> Visitor<'de> for PlayedVisitor {
    type Value = Played;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_entry {
            r#"a move: a square, UCI such as "b1c3", SAN such as "Nc3", or {"from": …, "to": …}"#
        } else {
            r#"a list of moves, or one text such as "1. Nf3 2. Nxe5""#
        })
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Played, E> {
        if let Some(to) = WireSquare::from_pair_text(text) {
            return Ok(Played::landing(to));
        } else if self.is_entry && text.trim().is_empty() {
            return Err(E::invalid_value(Unexpected::Str(text), &self));
        }
        let moves = Move::spaced_list(text)
            .take(MOST_PLAYED)
            .map(|played| played.map(WireMove::Text));
        moves
            .collect::<Result<_, _>>()
            .map(Played::of)
            .map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Played, A::Error> {
        if self.is_entry {
            return SquareVisitor.visit_seq(list).map(Played::landing);
        }
        let (mut moves, mut entries, mut index) = (Vec::new(), Vec::new(), 0);
        while let Some(Entry(entry)) = list.next_element()? {
            moves.extend(entry.moves);
            entries.resize(moves.len(), index);
            index += 1;
            if moves.len() >= MOST_PLAYED {
                while list.next_element::<IgnoredAny>()?.is_some() {}
                break;
            }
        }
        Ok(Played { moves, entries })
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Played, A::Error> {
        let object = MoveObject::deserialize(MapAccessDeserializer::new(map))?;
        let promotion = object
            .promotion()
            .map_err(|_| de::Error::custom("`promotion` must be one of q, r, b, n"))?;
        match (object.from, object.to) {
            (from, Some(to)) if self.is_entry && (from.is_some() || promotion.is_none()) => {
                Ok(Played::of(vec![WireMove::Squares {
                    from,
                    to,
                    promotion,
                }]))
            }
            _ => Err(de::Error::custom(
                "a move as an object needs `from` and `to`, and goes in a list",
            )),
        }
    }
}

struct Entry(Played);

impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader
            .deserialize_any(PlayedVisitor { is_entry: true })
            .map(Self)
    }
}

impl<'de> Deserialize<'de> for Played {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(PlayedVisitor { is_entry: false })
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Notation {
    #[default]
    Uci,
    San,
}

vocabulary!(Notation {
    "uci" => Uci,
    "san" => San,
});

/// One route.
#[derive(Default, Serialize, ToSchema)]
pub struct Path {
    /// Its squares, with both ends. Absent with `movers`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<Vec<WireSquare>>,
    /// Its moves, where squares are names or the mover is a pawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<String>>,
}

/// Writes the moves of one answer, which can follow one another.
#[derive(Clone)]
pub struct MoveWriter<'a> {
    coordinates: Coordinates,
    /// Whether the answer has moves as well as squares.
    pub has_moves: bool,
    /// Where the one mover stands, if a route has a path.
    at: Option<Square>,
    /// For SAN, the position so far.
    sheet: Option<Scoresheet<'a>>,
}

impl<'a> MoveWriter<'a> {
    #[inline]
    pub fn new(
        setup: &'a Setup<'a>,
        coordinates: Coordinates,
        notation: Notation,
    ) -> Result<Self, Error> {
        let sheet = (notation == Notation::San)
            .then(|| Scoresheet::new(setup))
            .transpose()?;
        if sheet.is_some() && !coordinates.named {
            return Err(Error::invalid(
                Input::Notation,
                r#"SAN needs names; write `from` as one, such as "b1""#,
            ));
        }
        Ok(Self {
            coordinates,
            // A path cannot show a promotion.
            has_moves: coordinates.named || setup.piece() == Some(Piece::Pawn),
            at: (!setup.has_list_of_movers()).then_some(setup.start()),
            sheet,
        })
    }

    /// Writes a move, and goes on from the position after it.
    pub fn play(&mut self, legal: LegalMove) -> String {
        self.at = self.at.and(Some(legal.to));
        self.sheet
            .as_mut()
            .map_or_else(|| legal.to_string(), |sheet| sheet.play(legal))
    }

    /// Writes a move without making it.
    pub fn write(&self, legal: LegalMove) -> String {
        self.clone().play(legal)
    }

    /// Books the writing of so many moves.
    pub fn charge_for(&self, moves: usize, budget: &Budget) -> Result<(), Error> {
        budget.spend(
            moves as u64
                * if self.sheet.is_some() {
                    WORK_PER_SAN
                } else {
                    WORK_PER_MOVE
                },
        )
    }

    /// The route that `moves` make from here.
    pub fn path(&self, moves: &[LegalMove], budget: &Budget) -> Result<Path, Error> {
        self.charge_for(moves.len(), budget)?;
        let squares = |at: Square| [at].into_iter().chain(moves.iter().map(|legal| legal.to));
        let mut writer = self.clone();
        Ok(Path {
            path: self.at.map(|at| {
                squares(at)
                    .map(|square| self.coordinates.spell(square))
                    .collect()
            }),
            moves: self
                .has_moves
                .then(|| moves.iter().map(|&legal| writer.play(legal)).collect()),
        })
    }

    /// The path of `route`, if it has one.
    pub fn path_of(&self, route: Option<&Route>, budget: &Budget) -> Result<Path, Error> {
        route
            .and_then(Route::moves)
            .map_or(Ok(Path::default()), |moves| self.path(&moves, budget))
    }
}

pub fn distance_or_minus_one(distance: Option<u32>) -> i32 {
    distance.map_or(-1, u32::cast_signed)
}
