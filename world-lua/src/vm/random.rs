//! Random numbers that come from the world's seed.

use mlua::{Lua, Table};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// `host.generator(seed?)` gives a function that draws from 0 up to 1. Without a seed of its own,
/// each generator is a new stream of the world's.
pub(super) fn install(lua: &Lua, host: &Table, world_seed: u64) -> mlua::Result<()> {
    let mut streams = 0;
    let generator = move |lua: &Lua, seed: Option<f64>| {
        let mut random = ChaCha8Rng::seed_from_u64(seed.map_or(world_seed, f64::to_bits));
        if seed.is_none() {
            streams += 1;
            random.set_stream(streams);
        }
        lua.create_function_mut(move |_, ()| Ok((random.next_u64() >> 11) as f64 / 2_f64.powi(53)))
    };
    host.set("generator", lua.create_function_mut(generator)?)
}
