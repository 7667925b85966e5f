//! The text of `/api.md`.

use playlab_world_lua::Folder;

use crate::{Clock, View};

/// What players are told: the protocol, and then the world's own `api.md`.
pub(crate) fn guide(folder: &Folder, clock: Clock, view: View) -> String {
    let time = match clock {
        Clock::Realtime => "Time passes by itself, at 60 ticks a second, whether or not you act.",
        Clock::Stepped => {
            "Time passes only in `/input` (two ticks) and in `/wait`; 60 ticks are a second. \
             Sleeping does nothing: after a `MoveTo`, call `/wait` to let your body get there."
        }
    };
    let view = match view {
        View::Full => "full",
        View::Compact => "compact",
    };
    let protocol = include_str!("api.md").replace("{time}", time).replace("{view}", view);
    format!("{protocol}\n{}", folder.guide())
}
