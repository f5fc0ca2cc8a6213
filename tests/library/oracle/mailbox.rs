//! The 8 x 8 board of the oracle of chess, as plain arrays that are cheap to copy.

use std::fmt;

use knight_steps::Square;

/// Every square, in sorted order.
pub fn squares() -> impl Iterator<Item = Square> {
    (0..64).map(|index| Square::new(index / 8, index % 8))
}

fn index(square: Square) -> usize {
    (8 * square.x + square.y) as usize
}

/// A set of squares.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Squares(u64);

impl Squares {
    pub fn contains(self, square: Square) -> bool {
        self.0 >> index(square) & 1 == 1
    }

    pub fn insert(&mut self, square: Square) {
        self.0 |= 1 << index(square);
    }

    pub fn remove(&mut self, square: Square) {
        self.0 &= !(1 << index(square));
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// In sorted order.
    pub fn iter(mut self) -> impl Iterator<Item = Square> {
        std::iter::from_fn(move || {
            let first = self.0.trailing_zeros();
            self.0 &= self.0.checked_sub(1)?;
            Some(Square::new(first / 8, first % 8))
        })
    }
}

impl FromIterator<Square> for Squares {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        let mut set = Self::default();
        for square in squares {
            set.insert(square);
        }
        set
    }
}

impl fmt::Debug for Squares {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.iter().map(|square| square.to_string());
        f.debug_set().entries(names).finish()
    }
}

/// The FEN letter on each square.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pieces {
    /// 0 for an empty square.
    letters: [u8; 64],
    white: Squares,
    black: Squares,
}

impl Pieces {
    /// Reads the first field of a FEN.
    pub fn from_placement(placement: &str) -> Self {
        let cells = placement
            .chars()
            .filter(|&letter| letter != '/')
            .flat_map(|letter| vec![letter; letter.to_digit(9).unwrap_or(1) as usize]);
        let top_row_first = (0..64).map(|n| Square::new(n % 8, 7 - n / 8));
        let cells = top_row_first.zip(cells);
        cells.filter(|(_, letter)| letter.is_alphabetic()).collect()
    }

    pub fn get(&self, square: Square) -> Option<char> {
        match self.letters[index(square)] {
            0 => None,
            letter => Some(letter.into()),
        }
    }

    /// The letter on a square that has a piece.
    pub fn on(&self, square: Square) -> char {
        self.get(square).unwrap()
    }

    pub fn has(&self, square: Square) -> bool {
        self.letters[index(square)] != 0
    }

    pub fn insert(&mut self, square: Square, letter: char) {
        self.remove(square);
        self.letters[index(square)] = letter as u8;
        if letter.is_ascii_uppercase() {
            self.white.insert(square);
        } else {
            self.black.insert(square);
        }
    }

    pub fn remove(&mut self, square: Square) {
        self.letters[index(square)] = 0;
        self.white.remove(square);
        self.black.remove(square);
    }

    pub fn of_side(&self, white: bool) -> Squares {
        if white { self.white } else { self.black }
    }

    /// In sorted order.
    pub fn iter(&self) -> impl Iterator<Item = (Square, char)> {
        squares().filter_map(|square| Some((square, self.get(square)?)))
    }

    /// The first field of a FEN.
    pub fn placement(&self) -> String {
        crate::oracle::one_piece::fen(&self.iter().collect())
    }
}

impl FromIterator<(Square, char)> for Pieces {
    fn from_iter<I: IntoIterator<Item = (Square, char)>>(pieces: I) -> Self {
        let mut board = Self {
            letters: [0; 64],
            white: Squares::default(),
            black: Squares::default(),
        };
        for (square, letter) in pieces {
            board.insert(square, letter);
        }
        board
    }
}

impl fmt::Debug for Pieces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.placement())
    }
}
