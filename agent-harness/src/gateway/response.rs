//! What the gateway sends back to an agent.

use axum::body::Bytes;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

/// A whole response.
#[derive(Debug)]
pub(super) struct BufferedResponse {
    pub status: StatusCode,
    pub is_stream: bool,
    pub body: Bytes,
}

impl BufferedResponse {
    /// An error that the clients of all three formats can read.
    pub fn error(status: StatusCode, message: &str) -> Self {
        let error = json!({"type": "invalid_request_error", "message": message});
        let body = json!({"type": "error", "error": error}).to_string().into();
        Self { status, is_stream: false, body }
    }

    /// Says nothing of caps or keys, which are none of the agent's business.
    pub fn closed() -> Self {
        Self::error(StatusCode::SERVICE_UNAVAILABLE, "the service is closed")
    }

    pub fn into_events(self) -> Bytes {
        if self.is_stream {
            return self.body;
        }
        let error: Value = serde_json::from_slice(&self.body).unwrap_or_default();
        format!("event: error\ndata: {}\n\n", json!({"type": "error", "error": error["error"]}))
            .into()
    }
}

impl IntoResponse for BufferedResponse {
    fn into_response(self) -> Response {
        let kind = if self.is_stream { "text/event-stream" } else { "application/json" };
        (self.status, [(header::CONTENT_TYPE, kind)], self.body).into_response()
    }
}
