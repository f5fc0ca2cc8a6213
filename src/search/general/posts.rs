//! The bound for the goals that attack: check, mate and fork.
//!
//! Such a goal makes *demands*. Check demands an attack on the king, and a fork one on two pieces at once.
//! Mate demands one on the king and on each neighbour that it could otherwise flee to. A *post* is a
//! square on which a mover meets some of the demands.
//!
//! Enemies never move, a real attack is one on the relaxed board too, and a move moves one piece. So the
//! goal is n moves away only if the movers, on one post each, meet every demand for n moves together.

use super::relaxed::{ByRole, Relaxed};
use crate::board::{Bitboard, Role, Size, Square};
use crate::error::Result;
use crate::limits;
use crate::rules::{Chessboard, Feat, Pawn, Puzzle};

/// After so many steps for one state, the search for posts gives up, and rules no landing out.
const MOST_STEPS: u64 = 2000;

/// A bit for each demand, or for each mover.
type Set = u16;

#[derive(Clone, Copy)]
struct Post {
    moves: u16,
    meets: Set,
}

pub(in crate::search) struct Posts {
    all_demands: Set,
    /// For each set of demands, [`Relaxed::within`] of the posts that meet them all.
    within: Vec<Vec<ByRole>>,
    /// By a role's number and its square: the posts that no other beats in moves and demands, nearest first.
    best: Vec<Vec<Post>>,
}

impl Posts {
    pub(super) fn new(
        puzzle: &Puzzle<'_>,
        feat: Feat,
        board: &Chessboard<'_>,
        relaxed: &Relaxed,
    ) -> Result<Self> {
        puzzle.meter.spend(100 * relaxed.roles.len() as u64)?;
        let demands = demands(puzzle, feat, board, relaxed);
        let mut within = Vec::new();
        for set in 0..1 << demands.len() {
            puzzle.meter.spend(10)?;
            let meeting = |role: usize| {
                members(set).fold(!Bitboard::EMPTY, |all, demand| all & demands[demand][role])
            };
            within.push(relaxed.within(std::array::from_fn(meeting), puzzle)?);
        }
        let mut posts = Self {
            all_demands: (1 << demands.len()) - 1,
            within,
            best: Vec::new(),
        };

        let mut best = vec![Vec::new(); 8 * 64];
        for meets in 1..=posts.all_demands {
            for moves in 0..posts.within[usize::from(meets)].len() as u16 - 1 {
                puzzle.meter.spend(20)?;
                let with_more = members(posts.all_demands & !meets)
                    .map(|demand| posts.within(meets | 1 << demand, moves.into()));
                let sooner = moves
                    .checked_sub(1)
                    .map(|fewer| posts.within(meets, fewer.into()));
                let mut squares = *posts.within(meets, moves.into());
                for beaten in with_more.chain(sooner) {
                    squares = std::array::from_fn(|role| squares[role] & !beaten[role]);
                }
                for &role in &relaxed.roles {
                    for at in squares[role as usize].squares() {
                        best[place((at, role))].push(Post { moves, meets });
                    }
                }
            }
        }
        for list in &mut best {
            list.sort_by_key(|post| post.moves);
        }
        posts.best = best;
        Ok(posts)
    }

    #[inline]
    fn within(&self, demands: Set, moves: u32) -> &ByRole {
        let within = &self.within[usize::from(demands)];
        &within[(moves as usize).min(within.len() - 1)]
    }

    /// Keeps those of each mover's `landings` after which `spare` more moves could be enough.
    #[inline]
    pub(super) fn narrow(
        &self,
        puzzle: &Puzzle<'_>,
        movers: &[(Square, Role)],
        spare: u32,
        landings: &mut [Bitboard],
    ) -> Result<()> {
        let mut sharing = Sharing {
            posts: self,
            movers: Default::default(),
            steps: 0,
        };
        for ((&mover, &unproven), entry) in movers.iter().zip(&*landings).zip(&mut sharing.movers) {
            *entry = Mover {
                role: mover.1 as usize,
                posts: &self.best[place(mover)],
                unproven,
                passed: 0,
            };
        }
        let all_movers = ((1_u32 << landings.len()) - 1) as Set;
        sharing.share(self.all_demands, 0, spare, all_movers, all_movers);
        if sharing.steps < MOST_STEPS {
            for (squares, mover) in landings.iter_mut().zip(&sharing.movers) {
                *squares &= !mover.unproven;
            }
        }
        puzzle
            .meter
            .spend(4 + sharing.steps * (2 + landings.len() as u64 / 4))
    }
}

fn place((at, role): (Square, Role)) -> usize {
    64 * role as usize + Bitboard::index(at)
}

#[inline]
fn members(set: Set) -> impl Iterator<Item = usize> {
    Bitboard(set.into()).squares().map(Bitboard::index)
}

/// For each demand, the squares on which each role meets it. One that an own piece which is no mover
/// might meet is left out.
fn demands(
    puzzle: &Puzzle<'_>,
    feat: Feat,
    board: &Chessboard<'_>,
    relaxed: &Relaxed,
) -> Vec<ByRole> {
    let color = puzzle.setup.color;
    let (enemies, king) = (board.position.army(!color), board.kings(!color));
    // A king that flees no longer shields the square behind it.
    let attacks = |(at, role): (Square, Role)| match role {
        Role::Pawn => Pawn(color).attacks(Bitboard::of(at)),
        _ => board.reach(role, Bitboard::of(at), !relaxed.fixed | king),
    };
    let posts = |is_enough: &dyn Fn(Bitboard) -> bool| {
        let mut posts = ByRole::default();
        for &role in &relaxed.roles {
            posts[role as usize] = Size::CHESS
                .squares()
                .filter(|&at| is_enough(attacks((at, role))))
                .collect();
        }
        posts
    };
    if feat == Feat::Fork {
        return vec![posts(&|attacked| Feat::forks(attacked, &enemies))];
    }
    // An own king that is beside the enemy's could not be taken, but no legal move leaves it there.
    let flights =
        board.reach(Role::King, king, Bitboard::EMPTY) & !(board.walls | enemies.squares());
    let squares = king
        .squares()
        .chain(flights.squares().filter(|_| feat == Feat::Mate));
    let held = (board.position.army(color).pieces())
        .fold(Bitboard::EMPTY, |all, piece| all | attacks(piece));
    squares
        .filter(|&square| !held.has(square))
        .map(|square| posts(&|attacked| attacked.has(square)))
        .collect()
}

#[derive(Clone, Copy, Default)]
struct Mover<'a> {
    role: usize,
    posts: &'a [Post],
    /// The landings that have not been shown to be good enough.
    unproven: Bitboard,
    /// The demands that have gone to a later mover, or been kept.
    passed: Set,
}

/// The search for ways to share the demands out, for every move of one state at once.
struct Sharing<'a> {
    posts: &'a Posts,
    movers: [Mover<'a>; limits::MOVERS as usize],
    steps: u64,
}

impl Sharing<'_> {
    /// The first `open` demand is either met by a post of a `free` mover, or `kept` for the mover that makes
    /// the move, which is one of the `hopeful`. That one gets the moves that the others `spare`.
    fn share(&mut self, open: Set, kept: Set, spare: u32, free: Set, mut hopeful: Set) {
        self.steps += 1;
        let (open, kept) = if free.is_power_of_two() {
            (0, kept | open)
        } else {
            (open, kept)
        };
        let within = self.posts.within(kept, spare);
        for number in members(hopeful) {
            let mover = &mut self.movers[number];
            if open == 0 {
                mover.unproven &= !within[mover.role];
            }
            hopeful ^= Set::from((mover.unproven & within[mover.role]).is_empty()) << number;
        }
        if hopeful == 0 || self.steps >= MOST_STEPS {
            return;
        }
        let first = open & open.wrapping_neg();
        // The first mover whose post meets a demand takes it. So the branches after a mover's own leave it
        // no post that does, and no set of posts is tried twice.
        for number in members(free) {
            let (Mover { posts, passed, .. }, others) = (self.movers[number], !(1 << number));
            let near = posts
                .iter()
                .take_while(|post| hopeful & others != 0 && u32::from(post.moves) <= spare);
            for post in near.filter(|post| post.meets & (first | passed) == first) {
                self.share(
                    open & !post.meets,
                    kept,
                    spare - u32::from(post.moves),
                    free & others,
                    hopeful & others,
                );
            }
            self.movers[number].passed |= first;
        }
        self.share(open ^ first, kept | first, spare, free, hopeful);
        members(free).for_each(|number| self.movers[number].passed &= !first);
    }
}
