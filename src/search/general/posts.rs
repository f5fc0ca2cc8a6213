//! The bound for the goals that attack: check, mate, fork and winning material.
//!
//! Such a goal makes *demands*. Check demands an attack on the king, and a fork a square that
//! attacks two pieces, and winning material a landing on an enemy. Whatever else those two need only makes
//! routes longer.
//! Mate demands one on the king and on each neighbour that it could otherwise flee to. A *post* is a
//! square on which a mover meets some of the demands.
//!
//! Enemies never move, a real attack is one on the relaxed board too, and a move moves one piece. So the
//! goal is n moves away only if the movers, on one post each, meet every demand in at most n moves in total.
//! That is a weighted set cover, which `CoverSearch` solves by branch and bound.
//!
//! For example, mating a bare king on a8 demands attacks on a8, b8, a7 and b7. A rook's post on the
//! eighth rank meets the first two, and one on the seventh the others. Two rooks on g1 and h2 are each
//! one move from such a post, and no one post meets all four, so the bound is 2.

use super::relaxed::{ByRole, Relaxed};
use super::small_set::SmallSet;
use crate::board::{Bitboard, Role, Size, Square};
use crate::error::Result;
use crate::limits;
use crate::rules::{Chessboard, Feat, Pawn, Puzzle, is_double_attack};

/// After this many steps for one state, the search for a cover gives up, and rules no landing out.
const MOST_STEPS: u64 = 2000;

#[derive(Clone, Copy)]
struct Post {
    /// The moves that it takes to get there.
    moves: u16,
    /// The demands that it meets.
    meets: SmallSet,
}

/// The posts of one role on one square that no other beats in moves and demands.
#[derive(Clone, Default)]
struct BestPosts {
    /// The nearest first.
    list: Vec<Post>,
    /// The demands that one of them meets within 0, 1, 2 … moves. The last entry is for any number.
    within: [SmallSet; 8],
}

impl BestPosts {
    #[inline]
    fn demands_within(&self, moves: u32) -> SmallSet {
        self.within[(moves as usize).min(self.within.len() - 1)]
    }
}

pub(in crate::search) struct Posts {
    all_demands: SmallSet,
    /// For each set of demands, [`Relaxed::within`] of the posts that meet them all.
    within: Vec<Vec<ByRole>>,
    /// By a role's number and its square.
    best: Vec<BestPosts>,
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
        let all_demands = SmallSet::below(demands.len());
        let mut within = Vec::new();
        for set in all_demands.subsets() {
            puzzle.meter.spend(10)?;
            let mut meeting_all = [!Bitboard::EMPTY; _];
            for demand in set.members() {
                meeting_all = std::array::from_fn(|role| meeting_all[role] & demands[demand][role]);
            }
            within.push(relaxed.within(meeting_all, puzzle)?);
        }
        let mut posts = Self {
            all_demands,
            within,
            best: Vec::new(),
        };
        posts.best = posts.list_best(puzzle, relaxed)?;
        Ok(posts)
    }

    fn list_best(&self, puzzle: &Puzzle<'_>, relaxed: &Relaxed) -> Result<Vec<BestPosts>> {
        let mut best = vec![BestPosts::default(); 8 * 64];
        for meets in self.all_demands.subsets().skip(1) {
            for moves in 0..self.within[meets.index()].len() as u16 - 1 {
                puzzle.meter.spend(20)?;
                // A post is beaten by one that meets a further demand as soon, or the same ones sooner.
                let further = self.all_demands.minus(meets).members();
                let with_more = further.map(|demand| self.within(meets.with(demand), moves.into()));
                let sooner = moves
                    .checked_sub(1)
                    .map(|fewer| self.within(meets, fewer.into()));
                let mut squares = *self.within(meets, moves.into());
                for beaten in with_more.chain(sooner) {
                    squares = std::array::from_fn(|role| squares[role] & !beaten[role]);
                }
                for &role in &relaxed.roles {
                    for at in squares[role as usize].squares() {
                        best[place((at, role))].list.push(Post { moves, meets });
                    }
                }
            }
        }
        for BestPosts { list, within } in &mut best {
            list.sort_by_key(|post| post.moves);
            for post in list {
                let nearest = usize::from(post.moves).min(within.len() - 1);
                for demands in &mut within[nearest..] {
                    *demands = demands.union(post.meets);
                }
            }
        }
        Ok(best)
    }

    /// The squares from which each role is at most this many `moves` from a post that meets all of `demands`.
    #[inline]
    fn within(&self, demands: SmallSet, moves: u32) -> &ByRole {
        let within = &self.within[demands.index()];
        &within[(moves as usize).min(within.len() - 1)]
    }

    pub(super) fn has_post_within(&self, piece: (Square, Role), moves: u32) -> bool {
        !self.best[place(piece)].demands_within(moves).is_empty()
    }

    /// Keeps those of each mover's `landings` after which the moves `left` could be enough.
    #[inline]
    pub(super) fn narrow(
        &self,
        puzzle: &Puzzle<'_>,
        movers: &[(Square, Role)],
        left: u32,
        landings: &mut [Bitboard],
    ) -> Result<()> {
        let mut search = CoverSearch {
            posts: self,
            movers: [Mover::none(&self.best[0]); _],
            helpers: Default::default(),
            steps: 0,
        };
        let mut could_move_now = SmallSet::EMPTY;
        for (number, (&mover, &unproven)) in movers.iter().zip(&*landings).enumerate() {
            let posts = &self.best[place(mover)];
            search.movers[number] = Mover {
                role: mover.1 as usize,
                posts,
                unproven,
                declined: SmallSet::EMPTY,
            };
            for demand in posts.demands_within(left).members() {
                search.helpers[demand] = search.helpers[demand].with(number);
            }
            if unproven.any() {
                could_move_now = could_move_now.with(number);
            }
        }
        search.extend(PartialCover {
            open: self.all_demands,
            reserved: SmallSet::EMPTY,
            moves: left,
            unplaced: SmallSet::below(landings.len()),
            could_move_now,
        });
        if search.steps < MOST_STEPS {
            for (squares, mover) in landings.iter_mut().zip(&search.movers) {
                *squares &= !mover.unproven;
            }
        }
        puzzle
            .meter
            .spend(4 + search.steps * (2 + landings.len() as u64 / 4))
    }
}

fn place((at, role): (Square, Role)) -> usize {
    64 * role as usize + Bitboard::index(at)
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
        return vec![posts(&|attacked| is_double_attack(attacked, &enemies))];
    }
    if feat == Feat::WinMaterial {
        let victims = enemies.squares() & !king;
        return vec![[victims | puzzle.en_passant().into_iter().collect(); _]];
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

#[derive(Clone, Copy)]
struct Mover<'a> {
    role: usize,
    posts: &'a BestPosts,
    /// The landings that no cover has yet shown to be good enough.
    unproven: Bitboard,
    /// The demands for which its posts have been tried in an earlier branch. A post that meets one of
    /// them is not tried again, so that no cover is found twice.
    declined: SmallSet,
}

impl<'a> Mover<'a> {
    fn none(posts: &'a BestPosts) -> Self {
        Self {
            role: 0,
            posts,
            unproven: Bitboard::EMPTY,
            declined: SmallSet::EMPTY,
        }
    }
}

/// A node of the search: some movers have been given a post.
///
/// One mover makes the move that is being bounded. It gets no post. Instead it is left the `reserved`
/// demands, and a landing is good enough if from there it can meet them in the `moves` that remain.
#[derive(Clone, Copy)]
struct PartialCover {
    /// The demands that are neither met by a post nor reserved.
    open: SmallSet,
    reserved: SmallSet,
    /// The moves that the posts so far leave over.
    moves: u32,
    /// The movers without a post.
    unplaced: SmallSet,
    /// Those of them that might be the one that moves now, and might still have a landing proven.
    could_move_now: SmallSet,
}

/// Branch and bound over the ways to cover the demands, for all the moves of one state at once.
struct CoverSearch<'a> {
    posts: &'a Posts,
    movers: [Mover<'a>; limits::MOVERS as usize],
    /// For each demand, the movers that have a post for it within all the moves left.
    helpers: [SmallSet; 16],
    steps: u64,
}

impl CoverSearch<'_> {
    fn extend(&mut self, mut cover: PartialCover) {
        self.steps += 1;
        // The last mover without a post must be the one that moves now, so all the rest falls to it.
        if cover.unplaced.has_one_member() {
            cover.reserved = cover.reserved.union(cover.open);
            cover.open = SmallSet::EMPTY;
        }
        let good_enough = self.posts.within(cover.reserved, cover.moves);
        // The demand that the fewest movers can meet has the fewest branches.
        let helpers_of = |demand: usize| self.helpers[demand].intersection(cover.unplaced);
        let Some(demand) = cover
            .open
            .members()
            .min_by_key(|&demand| helpers_of(demand).len())
        else {
            for number in cover.could_move_now.members() {
                let mover = &mut self.movers[number];
                mover.unproven &= !good_enough[mover.role];
            }
            return;
        };

        // Bound: further down, `reserved` only grows and `moves` only shrinks, so `good_enough` shrinks.
        let has_hope = |&number: &usize| {
            let mover = &self.movers[number];
            (mover.unproven & good_enough[mover.role]).any()
        };
        cover.could_move_now = cover.could_move_now.members().filter(has_hope).collect();
        if cover.could_move_now.is_empty() || self.steps >= MOST_STEPS {
            return;
        }

        // Branch: the demand is met by a post of one of the movers, or else it is reserved.
        let helpers = helpers_of(demand);
        for number in helpers.members() {
            self.try_posts(number, demand, cover);
            self.movers[number].declined = self.movers[number].declined.with(demand);
        }
        self.extend(PartialCover {
            open: cover.open.without(demand),
            reserved: cover.reserved.with(demand),
            ..cover
        });
        for number in helpers.members() {
            self.movers[number].declined = self.movers[number].declined.without(demand);
        }
    }

    /// Extends `cover` with each post of the mover `number` that meets `demand`.
    #[inline]
    fn try_posts(&mut self, number: usize, demand: usize, cover: PartialCover) {
        let could_move_now = cover.could_move_now.without(number);
        if could_move_now.is_empty() {
            return;
        }
        let Mover {
            posts, declined, ..
        } = self.movers[number];
        let wanted = SmallSet::EMPTY.with(demand);
        if posts
            .demands_within(cover.moves)
            .intersection(wanted)
            .is_empty()
        {
            return;
        }
        for post in posts
            .list
            .iter()
            .take_while(|post| u32::from(post.moves) <= cover.moves)
        {
            if post.meets.intersection(wanted.union(declined)) == wanted {
                self.extend(PartialCover {
                    open: cover.open.minus(post.meets),
                    reserved: cover.reserved,
                    moves: cover.moves - u32::from(post.moves),
                    unplaced: cover.unplaced.without(number),
                    could_move_now,
                });
            }
        }
    }
}
