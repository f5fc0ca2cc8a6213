//! Positions as FEN.
//!
//! The placement is checked strictly. Forgiven are: missing or extra kings, pawns on any rank, the
//! marks of crazyhouse, and anything after the placement that is not a side to move, castling rights,
//! an en passant square or a counter. So board-only FENs and EPD lines are read too. What would change the
//! position is refused: UCI's `moves`, the moves of a PGN, and a second FEN.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use super::Move;
use crate::board::{Army, Board, Color, Counters, Position, Role, Size, Square};
use crate::error::{Error, ErrorKind, Input, Result};
use crate::words::without_invisibles;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";
const START_NAMES: &[&str] = &["startpos", "start"];
/// Those between the ranks of a placement.
const SLASHES: usize = 7;
/// The letter of each right to castle, with the corner of its rook.
const CASTLING: [(char, Square); 4] = [
    ('K', Square::new(7, 0)),
    ('Q', Square::new(0, 0)),
    ('k', Square::new(7, 7)),
    ('q', Square::new(0, 7)),
];

impl Board {
    /// An 8 x 8 board with the pieces of a FEN. Kings and all fields but the first are optional.
    ///
    /// The FEN may follow `FEN:` or `position fen`, stand in a PGN tag or in an address, or be `start`
    /// or `startpos`. "Black to move" may stand for its second field.
    ///
    /// ```
    /// use knight_steps::Board;
    ///
    /// let board = Board::from_fen(r#"[FEN "8/8/8/3q4/1N6/8/8/8 b - - 0 1"]"#)?;
    /// assert_eq!(board.fen().unwrap(), "8/8/8/3q4/1N6/8/8/8 b");
    /// # Ok::<(), knight_steps::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the placement is not eight ranks of eight squares, the side to move is another letter than `w` or
    /// `b`, or moves or a second FEN follow.
    pub fn from_fen(fen: &str) -> Result<Self> {
        let fen = &without_invisibles(fen);
        // A plain FEN comes first, since its tail may hold any text.
        let parsed = refuse_two_positions(fen).and_then(|()| {
            parse_fields(fen).or_else(|_| {
                refuse_game(fen)?;
                parse_fields(&without_invisibles(&unwrapped(fen)))
            })
        });
        parsed.map_err(|message| Error::new(ErrorKind::InvalidFen, message).at(Input::Fen))
    }

    /// The placement and the side to move, if the board has a position.
    #[must_use]
    pub fn fen(&self) -> Option<String> {
        let side = if self.side_to_move == Color::White {
            'w'
        } else {
            'b'
        };
        Some(format!("{} {side}", placement(self.position.as_ref()?)?))
    }

    /// All six fields of the FEN, if the board has a position. The two counters are always `0 1`.
    #[must_use]
    pub fn full_fen(&self) -> Option<String> {
        self.fen_with(Counters::START)
    }

    pub(crate) fn fen_with(&self, counters: Counters) -> Option<String> {
        let rights = CASTLING
            .iter()
            .filter(|&&(_, rook)| self.castling_rooks.has(rook));
        let rights: String = rights.map(|&(letter, _)| letter).collect();
        let rights = if rights.is_empty() { "-" } else { &rights };
        let en_passant = self
            .en_passant
            .map_or("-".into(), |square| square.to_string());
        let (clock, number) = (counters.halfmove_clock, counters.fullmove_number);
        Some(format!(
            "{} {rights} {en_passant} {clock} {number}",
            self.fen()?
        ))
    }
}

/// The first field of a FEN, unless a piece has no letter.
pub(super) fn placement(position: &Position) -> Option<String> {
    let mut text = String::new();
    for y in (0..8).rev() {
        let mut gap = 0;
        for x in 0..8 {
            let Some((color, role)) = position.at(Square::new(x, y)) else {
                gap += 1;
                continue;
            };
            text.extend(
                char::from_digit(std::mem::take(&mut gap), 10).filter(|&digit| digit != '0'),
            );
            let letter = role.letter()?;
            text.push(if color == Color::White {
                letter.to_ascii_uppercase()
            } else {
                letter
            });
        }
        text.extend(char::from_digit(gap, 10).filter(|&digit| digit != '0'));
        text.extend((y > 0).then_some('/'));
    }
    Some(text)
}

/// A text in quotes is a FEN's tag, or else some other tag or an operation of EPD, which may hold anything.
fn refuse_two_positions(text: &str) -> Result<(), String> {
    let slashes = |text: &str| text.bytes().filter(|&byte| byte == b'/').count();
    if slashes(text) < 2 * SLASHES {
        return Ok(());
    }
    let words = text.split('"').step_by(2).flat_map(str::split_whitespace);
    let placements = words.filter(|word| slashes(word) >= SLASHES).count();
    if placements + text.to_ascii_lowercase().matches("[fen ").count() < 2 {
        return Ok(());
    }
    Err("this holds more than one FEN; send one at a time, or each as a query of a batch".into())
}

/// The tag of a PGN is its first position, and seldom the one that is meant.
fn refuse_game(text: &str) -> Result<(), String> {
    /// Prose may follow a tag, and a game shows itself within its first words.
    const WORDS_READ: usize = 16;
    let small = text.to_ascii_lowercase();
    let Some(tags) = small.find("[fen ").or_else(|| small.find("[event ")) else {
        return Ok(());
    };
    if Move::list(&text[tags..])
        .take(WORDS_READ)
        .any(|played| played.is_ok())
    {
        return Err(
            "this is a game, and its moves are not played; send the FEN of the position that you mean".into(),
        );
    }
    Ok(())
}

/// The FEN inside a PGN tag or an address, or after a label. An address is never fetched.
fn unwrapped(text: &str) -> Cow<'_, str> {
    let (text, small) = (text.trim(), text.trim().to_ascii_lowercase());
    let after = |label: &str| Some(&text[small.find(label)? + label.len()..]);
    let until = |text, ends: &[char]| str::split(text, ends).next().unwrap_or_default();
    let fen = if let Some(tag) = after("[fen ") {
        until(tag.trim_start().trim_start_matches('"'), &['"', ']'])
    } else if let Some(parameter) = after("fen=") {
        until(parameter, &['&', '#'])
    } else if let Some(path) = after("/editor/").or_else(|| after("/analysis/")) {
        // The name of a variant may come first, and no rank is spelled with such letters.
        let is_variant = |name: &str| name.len() > 4 && name.contains(['a', 'e', 'i', 'o', 'u']);
        let variant = path.split_once('/').filter(|&(name, _)| is_variant(name));
        until(variant.map_or(path, |(_, fen)| fen), &['?', '#'])
    } else {
        after("fen:").unwrap_or(text)
    };
    percent_decode_str(fen).decode_utf8_lossy()
}

fn parse_fields(fen: &str) -> Result<Board, String> {
    let parts_fields = |letter: char| letter.is_whitespace() || matches!(letter, '_' | '+');
    let is_filled = |field: &&str| !field.is_empty();
    // Setting up a search for "%20" is slow, so it is not done between every two spaces of a long gap.
    let parts = fen.split(parts_fields).filter(is_filled);
    let mut fields = parts.flat_map(|part| part.split("%20")).filter(is_filled);
    let first = fields.find(|field| !is_one_of(field, &["position", "fen"]));
    let placement = match first.unwrap_or_default() {
        name if is_one_of(name, START_NAMES) && fields.clone().next().is_some() => {
            return Err(
                "`startpos` stands alone; send the FEN of the position after any moves".into(),
            );
        }
        name if is_one_of(name, START_NAMES) => return parse_fields(START),
        address if address.contains("://") => {
            return Err(
                "this address has no FEN in it, and is never fetched; send the FEN itself".into(),
            );
        }
        placement => without_pocket(placement),
    };
    let slashes = placement.bytes().filter(|&byte| byte == b'/').count();
    let ranks = slashes + usize::from(!placement.is_empty());
    if ranks != 8 {
        return Err(format!(
            "the FEN needs 8 ranks separated by `/`, and has {ranks}"
        ));
    }
    let mut position = Position::default();
    for (y, rank) in (0..8).rev().zip(placement.split('/')) {
        place_rank(&mut position, y, rank)
            .map_err(|fault| format!("rank {} of the FEN {fault}", y + 1))?;
    }
    let mut board = Board::open(Size::CHESS);
    board.position = Some(position);
    // The operations of an EPD line may hold any text.
    let mut words = fields.clone().take_while(|field| !field.contains('"'));
    let is_move = |word: &str| word.parse::<Move>().is_ok();
    if words.any(|word| is_one_of(word, &["moves"])) && words.next().is_some_and(is_move) {
        return Err(
            "`moves` after a FEN are not played; send the FEN of the position after them".into(),
        );
    }
    let names_black = names_black(fields.clone());
    let [side, rights, en_passant, clock, number] =
        [(); 5].map(|()| fields.next().unwrap_or_default());
    let side = side.trim_end_matches([';', ',']);
    if names_black || is_one_of(side, &["b"]) {
        board.side_to_move = Color::Black;
    }
    board.names_side_to_move = names_black || is_one_of(side, &["w", "b"]);
    if !board.names_side_to_move && side.parse().is_ok_and(char::is_alphabetic) {
        return Err(format!(
            "the side to move is `{side}`; write `w` for White or `b` for Black"
        ));
    }
    if let Ok(halfmove_clock) = clock.parse() {
        let number = number.split([';', ',']).next().unwrap_or_default();
        board.counters = Counters {
            halfmove_clock,
            fullmove_number: number.parse().unwrap_or(1).max(1),
        };
    }
    // The letters a to h name the rooks of Chess960. Any other shows that this is some other text.
    if rights
        .chars()
        .all(|letter| "kqabcdefgh-".contains(letter.to_ascii_lowercase()))
    {
        // Shredder-FEN names the rook's file, so `HAha` is `KQkq`.
        let usual = |letter: char| match letter {
            'H' => 'K',
            'A' => 'Q',
            'h' => 'k',
            'a' => 'q',
            other => other,
        };
        let given = CASTLING
            .iter()
            .filter(|&&(letter, _)| rights.chars().any(|right| usual(right) == letter));
        board.castling_rooks = given.map(|&(_, rook)| rook).collect();
    }
    board.en_passant =
        Square::from_name(en_passant).filter(|at| at.x < 8 && [2, 5].contains(&at.y));
    Ok(board)
}

/// Whether the `fields` start with words such as "Black to move", and not "Black just moved".
fn names_black<'a>(fields: impl Iterator<Item = &'a str>) -> bool {
    let mut words = fields
        .map(|field| field.trim_matches(|letter: char| !letter.is_alphanumeric()))
        .filter(|word| !word.is_empty());
    let is_turn = |word: &str| is_one_of(word, &["to", "on", "move", "moves", "plays", "turn"]);
    (words.next()).is_some_and(|word| is_one_of(word, &["black", "black's"]))
        && words.next().is_none_or(is_turn)
}

fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// Drops the pieces in hand, written `[Pn]` or `/Pn`, and a slash after the last rank.
fn without_pocket(placement: &str) -> &str {
    let is_pieces = |pocket: &str| {
        pocket
            .chars()
            .all(|letter| Role::from_letter(letter).is_some())
    };
    let bracketed = placement
        .strip_suffix(']')
        .and_then(|rest| rest.rsplit_once('['));
    let bracketed = bracketed.filter(|&(_, pocket)| pocket == "-" || is_pieces(pocket));
    let placement = bracketed.map_or(placement, |(ranks, _)| ranks);
    match placement.rsplit_once('/') {
        Some((ranks, "")) => ranks,
        // Eight pieces could as well be a ninth rank.
        Some((ranks, last))
            if last.len() != 8 && is_pieces(last) && ranks.matches('/').count() == SLASHES =>
        {
            ranks
        }
        _ => placement,
    }
}

fn place_rank(position: &mut Position, y: u32, rank: &str) -> Result<(), String> {
    let (mut x, mut before) = (0_u64, '/');
    for letter in rank.chars() {
        if let Some(gap @ 1..=8) = letter.to_digit(10) {
            if before.is_ascii_digit() {
                return Err("has two digits in a row; write a gap as one, from 1 to 8".into());
            }
            x += u64::from(gap);
        } else if let Some(role) = Role::from_letter(letter) {
            let color = if letter.is_ascii_uppercase() {
                Color::White
            } else {
                Color::Black
            };
            position.add(color, Army::default().with(Square::new(x as u32, y), role));
            x += 1;
        // Crazyhouse marks a promoted piece so.
        } else if letter != '~' || !before.is_ascii_alphabetic() {
            return Err(format!(
                "has {letter:?}; use PNBRQK, pnbrqk and the digits 1 to 8"
            ));
        }
        before = letter;
    }
    match x {
        8 => Ok(()),
        _ => Err(format!(
            "has {x} squares; its pieces and gaps must add up to 8"
        )),
    }
}
