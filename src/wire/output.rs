//! The form of an answer: JSON or a picture, and how the picture looks.

use serde::Serialize;

use strum::{Display, EnumString, VariantNames};

use super::limits::{CAPTION_CHARS, DIAGRAM_BOARD, PICTURE_WIDTHS};
use super::problem::{Code, Problem, Result};
use super::read::Flag;
use super::read::query_string::Parameter;
use crate::budget::Budget;
use crate::diagram::{Picture, Style};
use crate::limits::SideLimit;
use crate::words::unknown_word;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[strum(parse_err_ty = crate::Error, parse_err_fn = unknown_word::<Self>)]
pub(crate) enum Format {
    Json,
    Svg,
    Png,
}

impl Format {
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Json => "application/json",
            Self::Svg => "image/svg+xml",
            Self::Png => "image/png",
        }
    }
}

/// Takes room for an answer that has grown to this many bytes, or refuses the request if there is none.
pub(crate) type Reserve<'a> = &'a dyn Fn(usize) -> Result<(), Problem>;

pub(super) struct Output<'a> {
    pub format: Format,
    pub style: Style,
    pub reserve: Reserve<'a>,
}

impl<'a> Output<'a> {
    pub const PARAMETERS: [&'static str; 6] = [
        "format",
        "solution",
        "attacks",
        "orientation",
        "caption",
        "size",
    ];

    /// Reads those of `PARAMETERS` that were given. A route that draws nothing has no `preferred`
    /// format.
    pub fn from_parameters(
        parameters: &[Parameter<'_>],
        preferred: Option<Format>,
        reserve: Reserve<'a>,
    ) -> Result<Self, Problem> {
        let mut output = Self {
            format: preferred.unwrap_or(Format::Json),
            style: Style::default(),
            reserve,
        };
        for (index, (name, value)) in parameters.iter().enumerate() {
            let outcome = if parameters[..index]
                .iter()
                .any(|(earlier, _)| earlier == name)
            {
                Err("give it once".into())
            } else if preferred.is_none()
                && (name != "format" || value.trim().parse() != Ok(Format::Json))
            {
                Err("this route draws no picture; leave it out".into())
            } else {
                output.set(name, value)
            };
            outcome.map_err(|hint| refusal(name, &hint))?;
        }
        match parameters.iter().find(|(name, _)| name != "format") {
            Some((name, _)) if !output.is_picture() => Err(refusal(
                name,
                "it is for pictures; add format=svg or format=png",
            )),
            _ => Ok(output),
        }
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let style = &mut self.style;
        let flag = || Flag::from_text(value).ok_or("write true or false");
        match name {
            "format" => self.format = value.trim().parse().or(Err("write json, svg or png"))?,
            "orientation" => style.bottom = value.trim().parse().or(Err("write white or black"))?,
            "solution" => style.shows_solution = flag()?.0,
            "attacks" => style.shows_attacks = flag()?.0,
            "caption" if value.chars().count() > CAPTION_CHARS => {
                return Err(format!("shorten it to {CAPTION_CHARS} characters"));
            }
            "caption" => style.caption = Some(value.into()),
            _ => {
                let width = value
                    .trim()
                    .parse()
                    .ok()
                    .filter(|width| PICTURE_WIDTHS.contains(width));
                let (least, most) = PICTURE_WIDTHS.into_inner();
                style.width =
                    Some(width.ok_or(format!("give a width in pixels from {least} to {most}"))?);
            }
        }
        Ok(())
    }

    pub fn is_picture(&self) -> bool {
        self.format != Format::Json
    }

    /// An unknown query parameter may have been meant for the picture.
    pub fn explain_unknown_parameter(&self, problem: Problem) -> Problem {
        if !self.is_picture() {
            return problem;
        }
        problem.with_note(&format!(
            "A picture also takes `{}`",
            Self::PARAMETERS.join("`, `")
        ))
    }

    /// The limit on the board, where `for_json` is the question's own.
    pub fn limit(&self, for_json: Option<SideLimit>) -> Option<SideLimit> {
        if self.is_picture() {
            Some(DIAGRAM_BOARD)
        } else {
            for_json
        }
    }

    pub fn picture(&self, picture: &Picture, budget: &Budget) -> Result<Payload> {
        let bytes = match self.format {
            Format::Png => picture.png(budget)?,
            Format::Json | Format::Svg => picture.svg().into_bytes(),
        };
        Ok(Payload::new(bytes, self.format))
    }
}

/// An answer, written out.
pub(crate) struct Payload {
    pub bytes: Vec<u8>,
    pub format: Format,
    /// Whether the same request always gets the same payload.
    pub is_repeatable: bool,
}

impl Payload {
    pub(super) fn new(bytes: Vec<u8>, format: Format) -> Self {
        Self {
            bytes,
            format,
            is_repeatable: true,
        }
    }

    pub(super) fn json(answer: &impl Serialize) -> Self {
        Self::new(json_line(answer), Format::Json)
    }
}

pub(super) fn refusal(parameter: &str, hint: &str) -> Problem {
    Problem::new(
        Code::InvalidRequest,
        format!("the query parameter `{parameter}`: {hint}"),
    )
}

pub(super) fn write_json(out: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(out, value).expect("wire structs serialise, and a Vec takes any write");
}

/// A whole answer. It ends its line, so that a shell's prompt starts on the next.
pub(crate) fn json_line(value: &impl Serialize) -> Vec<u8> {
    let mut out = Vec::with_capacity(256);
    write_json(&mut out, value);
    out.push(b'\n');
    out
}
