//! Whether an answer is JSON or a picture.

use axum::http::{HeaderMap, header};

use super::negotiation;
use super::problem::{Code, Problem, excerpt};
use crate::limits::{self, SideLimit};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Json,
    Svg,
}

impl Format {
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Json => "application/json",
            Self::Svg => "image/svg+xml",
        }
    }

    /// The limit on the board, where `for_json` is the route's own.
    pub fn limit(self, for_json: SideLimit) -> SideLimit {
        match self {
            Self::Json => for_json,
            Self::Svg => limits::DIAGRAM_BOARD,
        }
    }

    /// What a request asks for of a route that `draws` pictures, or does not.
    pub fn wanted(query: Option<&str>, headers: &HeaderMap, draws: bool) -> Result<Self, Problem> {
        let mut named = None;
        for (name, value) in form_urlencoded::parse(query.unwrap_or_default().as_bytes()) {
            let refuse = |detail: String| Err(Problem::new(Code::InvalidRequest, detail));
            if name != "format" || !draws {
                let known = if draws { "only `format`" } else { "none" };
                let name = excerpt(&name);
                return refuse(format!(
                    "unknown query parameter `{name}`: this route takes {known}, and fields go in the JSON body"
                ));
            }
            named = match (named, value.to_ascii_lowercase().as_str()) {
                (None, "json") => Some(Self::Json),
                (None, "svg") => Some(Self::Svg),
                _ => {
                    return refuse("give the query parameter `format` once, as json or svg".into());
                }
            };
        }
        let prefers_svg = || {
            let svg = Self::Svg.acceptance(headers);
            svg.0 > 0.0 && svg > Self::Json.acceptance(headers)
        };
        Ok(named.unwrap_or_else(|| {
            if draws && prefers_svg() {
                Self::Svg
            } else {
                Self::Json
            }
        }))
    }

    /// The weight that `Accept` gives this format, and how closely it names it.
    fn acceptance(self, headers: &HeaderMap) -> (f32, usize) {
        let family = match self {
            Self::Json => "application/*",
            Self::Svg => "image/*",
        };
        negotiation::preference(headers, header::ACCEPT, &["*/*", family, self.media_type()])
    }
}
