//! The names of the fields that several endpoints take together.

/// Who moves, to what goal, and how the answer is worded.
pub const QUESTION: &[&str] = &[
    "from", "to", "to_any", "targets", "ordered", "goal", "movers", "notation", "describe",
];

/// What is wanted of the shortest routes.
pub const ROUTES: &[&str] = &["path", "count", "max_paths"];

/// The pieces, and how they may move.
pub const RULES: &[&str] = &[
    "piece",
    "fen",
    "color",
    "captures",
    "safety",
    "special_moves",
];

/// The squares, and how they are written.
pub const BOARD: &[&str] = &["board", "origin", "axes", "blocked", "grid"];
