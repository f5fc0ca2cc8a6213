//! Receiving a request's body within the limits on size, time and memory.

use axum::body::{Body, HttpBody};
use http_body_util::BodyExt;

use super::admission::{Lease, Memory};
use super::app::Config;
use crate::wire::{Code, Problem};

#[derive(Default)]
pub(super) struct Received {
    bytes: Vec<u8>,
    lease: Option<Lease>,
}

impl Received {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Room is taken as bytes arrive, so that a silent client holds none. The whole body has at
    /// most `most` bytes.
    fn append(&mut self, more: &[u8], most: usize, memory: &'static Memory) -> Result<(), Problem> {
        let length = self.bytes.len() + more.len();
        if length > self.bytes.capacity() {
            let capacity = length.next_power_of_two().min(most);
            self.lease
                .get_or_insert_with(|| memory.lease())
                .resize(capacity)?;
            self.bytes.reserve_exact(capacity - self.bytes.len());
        }
        self.bytes.extend_from_slice(more);
        Ok(())
    }
}

pub(super) async fn receive(
    mut body: Body,
    config: &Config,
    memory: &'static Memory,
) -> Result<Received, Problem> {
    let (limit, patience) = (config.max_body, config.client_timeout);
    let too_large = || {
        let detail =
            format!("the body is larger than the limit of {limit} bytes; send less at a time");
        Problem::new(Code::BodyTooLarge, detail)
    };
    let most = match body.size_hint().exact() {
        Some(declared) if declared > limit as u64 => return Err(too_large()),
        Some(declared) => declared as usize,
        None => limit,
    };

    if most == 0 {
        return Ok(Received::default());
    }

    let whole = async {
        let mut received = Received::default();
        while let Some(frame) = body.frame().await {
            let broken = |_| Problem::new(Code::MalformedJson, "the body broke off; send it again");
            let data = frame.map_err(broken)?.into_data().unwrap_or_default();
            if received.bytes().len() + data.len() > most {
                return Err(too_large());
            }
            received.append(&data, most, memory)?;
        }
        Ok(received)
    };
    // One limit for the whole body, since one for each pause would never stop a trickle.
    tokio::time::timeout(patience, whole)
        .await
        .unwrap_or_else(|_| {
            let detail =
                format!("the body did not arrive within {patience:?}; send it faster or send less");
            Err(Problem::new(Code::RequestTimeout, detail))
        })
}
