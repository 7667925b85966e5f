//! Coding assistants in a sandbox, a metering gateway and the session loop.
