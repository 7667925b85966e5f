//! The pages of one kind of thing: a study, a chess lab, an experiment or a recording.

use crate::reply::{Content, FeedEvent, PageError, Request};

pub(crate) trait Pages: Send + Sync {
    /// Every address that has content.
    fn addresses(&self) -> Result<Vec<String>, PageError>;

    fn get(&self, request: Request<'_>) -> Result<Content, PageError>;

    /// What has happened in the feed at `address` since `cursor`, if anything. Its text is redacted.
    fn next_event(&self, address: &str, cursor: &str) -> Result<Option<FeedEvent>, PageError>;
}
