//! The inputs of a question, for an error to name.

/// The input that an [`Error`](crate::Error) is about. An entry of a list is counted from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Input {
    /// The size of the board.
    Board,
    /// One of the walls.
    Wall(usize),
    /// The grid as a whole.
    Grid,
    /// A row of the grid, from the top.
    GridRow(usize),
    /// The FEN.
    Fen,
    /// The start.
    From,
    /// The list of movers.
    Movers,
    /// One of the movers.
    Mover(usize),
    /// The piece, or its movement as a whole.
    Piece,
    /// The leaps of a movement.
    Leaps,
    /// One of the leaps.
    Leap(usize),
    /// The rides of a movement.
    Rides,
    /// One of the rides.
    Ride(usize),
    /// [`Rules::color`](crate::Rules::color).
    Color,
    /// [`Rules::captures`](crate::Rules::captures).
    Captures,
    /// [`Rules::safety`](crate::Rules::safety).
    Safety,
    /// [`Rules::special_moves`](crate::Rules::special_moves).
    SpecialMoves,
    /// A goal that names no square.
    Goal,
    /// The one target.
    To,
    /// The list of targets to collect.
    Targets,
    /// One of the targets to collect.
    Target(usize),
    /// The list of [`Goal::ToAny`](crate::Goal::ToAny).
    ToAny,
    /// One square of that list.
    ToAnyEntry(usize),
    /// [`Details::path`](crate::Details::path).
    Path,
    /// [`Details::count`](crate::Details::count).
    Count,
    /// [`Details::max_paths`](crate::Details::max_paths).
    MaxPaths,
    /// The number of moves of [`walks`](crate::walks).
    Moves,
    /// The choice of SAN.
    Notation,
    /// The list of moves played.
    Played,
    /// One of the moves played.
    PlayedMove(usize),
    /// The seed of a [`DrillPlan`](crate::DrillPlan).
    Seed,
    /// [`DrillPlan::exercise`](crate::DrillPlan::exercise).
    Exercise,
    /// [`DrillPlan::distance`](crate::DrillPlan::distance).
    Distance,
    /// [`DrillPlan::how_many`](crate::DrillPlan::how_many).
    HowMany,
    /// [`DrillPlan::random_blocked`](crate::DrillPlan::random_blocked).
    RandomBlocked,
    /// [`DrillPlan::random_targets`](crate::DrillPlan::random_targets).
    RandomTargets,
    /// [`DrillPlan::random_enemies`](crate::DrillPlan::random_enemies).
    RandomEnemies,
    /// [`DrillPlan::random_friends`](crate::DrillPlan::random_friends).
    RandomFriends,
    /// [`DrillPlan::unique`](crate::DrillPlan::unique).
    Unique,
    /// [`DrillPlan::min_detour`](crate::DrillPlan::min_detour).
    MinDetour,
    /// [`Rules::max_moves`](crate::Rules::max_moves).
    MaxMoves,
}

impl Input {
    /// The name of its field in a request, and its place there if it is an entry of a list.
    fn place(self) -> (&'static str, Option<usize>) {
        match self {
            Self::Board => ("board", None),
            Self::Wall(index) => ("blocked", Some(index)),
            Self::Grid => ("grid", None),
            Self::GridRow(index) => ("grid", Some(index)),
            Self::Fen => ("fen", None),
            Self::From => ("from", None),
            Self::Movers => ("movers", None),
            Self::Mover(index) => ("movers", Some(index)),
            Self::Piece => ("piece", None),
            Self::Leaps => ("piece/leaps", None),
            Self::Leap(index) => ("piece/leaps", Some(index)),
            Self::Rides => ("piece/rides", None),
            Self::Ride(index) => ("piece/rides", Some(index)),
            Self::Color => ("color", None),
            Self::Captures => ("captures", None),
            Self::Safety => ("safety", None),
            Self::SpecialMoves => ("special_moves", None),
            Self::Goal => ("goal", None),
            Self::To => ("to", None),
            Self::Targets => ("targets", None),
            Self::Target(index) => ("targets", Some(index)),
            Self::ToAny => ("to_any", None),
            Self::ToAnyEntry(index) => ("to_any", Some(index)),
            Self::Path => ("path", None),
            Self::Count => ("count", None),
            Self::MaxPaths => ("max_paths", None),
            Self::Moves => ("moves", None),
            Self::Notation => ("notation", None),
            Self::Played => ("played", None),
            Self::PlayedMove(index) => ("played", Some(index)),
            Self::Seed => ("seed", None),
            Self::Exercise => ("exercise", None),
            Self::Distance => ("distance", None),
            Self::HowMany => ("how_many", None),
            Self::RandomBlocked => ("random_blocked", None),
            Self::RandomTargets => ("random_targets", None),
            Self::RandomEnemies => ("random_enemies", None),
            Self::RandomFriends => ("random_friends", None),
            Self::Unique => ("unique", None),
            Self::MinDetour => ("min_detour", None),
            Self::MaxMoves => ("max_moves", None),
        }
    }

    /// What a message calls it: `leaps`, or for an entry the name of its list.
    pub(crate) fn name(self) -> &'static str {
        self.place().0.trim_start_matches("piece/")
    }

    /// As a JSON Pointer into the service's request for the question: `/blocked/3`.
    #[must_use]
    pub fn pointer(self) -> String {
        match self.place() {
            (field, None) => format!("/{field}"),
            (field, Some(index)) => format!("/{field}/{index}"),
        }
    }
}
