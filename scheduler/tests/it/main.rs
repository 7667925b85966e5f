//! The connection to Temporal, against scripted servers on loopback.

mod hosted;
mod outage;

use h2::server::SendResponse;
use temporalio_client::tonic::Code;
use temporalio_client::tonic::codegen::Bytes;
use temporalio_client::tonic::codegen::http::{HeaderMap, Response};

/// Ends a call with `code`. A success carries an empty message, which is a valid answer to each.
fn reply(mut respond: SendResponse<Bytes>, code: Code) -> Option<()> {
    let head = Response::builder().header("content-type", "application/grpc").body(()).unwrap();
    let (mut body, mut end) = (respond.send_response(head, false).ok()?, HeaderMap::new());
    if code == Code::Ok {
        body.send_data(Bytes::from_static(&[0; 5]), false).ok()?;
    }
    end.insert("grpc-status", i32::from(code).into());
    body.send_trailers(end).ok()
}
