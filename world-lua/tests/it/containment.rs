use playlab_world_lua::{Folder, World};

use crate::{build, fault, printed, run};

#[test]
fn scripts_see_no_files_and_no_clock() {
    let script = "print(os, io, debug, loadstring, getfenv, gcinfo, collectgarbage, newproxy)
        print((pcall(require, '/etc/passwd')), (pcall(require, '../main')))
        print((pcall(function() math.floor = nil end)), (pcall(setmetatable, {}, { __mode = 'k' })))";
    assert_eq!(printed(script), ["nil nil nil nil nil nil nil nil", "false false", "false false"]);
}

#[test]
fn no_address_shows() {
    let script = "print({}, tostring(print), `{coroutine.running()}`, ('%*'):format({}))";
    assert_eq!(printed(script), ["table function thread table"]);
}

#[test]
fn tables_are_walked_in_the_order_of_their_keys() {
    let script = "
        local a, b = Instance.new('Part'), Instance.new('Part'); a.Name, b.Name = 'A', 'B'
        local t = { z = 1, y = 1, [b] = 1, [a] = 1, [9] = 1, [2] = 1 }
        local function keys(...) local s = '' for k in ... do s ..= tostring(k) end return s end
        print(keys(t), keys(pairs(t)), keys(next, t), keys({ 7, 8 }), keys(ipairs({ 7 })))";
    assert_eq!(printed(script), ["29yzAB 29yzAB 29yzAB 12 1"]);
    for walk in ["for _ in t do end", "for _ in pairs(t) do end", "next(t)"] {
        let fault = fault(&format!("local t = {{ [{{}}] = 1, [print] = 2 }}\n{walk}"));
        assert!(fault.starts_with("main.luau:2: a table whose keys are"), "{fault}");
    }
}

#[test]
fn randomness_comes_from_the_seed() {
    let folder = [("main.luau", "print(math.random(1e9), Random.new():NextInteger(1, 1e9))")];
    let draw = |seed| World::new(Folder::new(folder).unwrap(), seed).unwrap().take_printed();
    assert_eq!(draw(1), draw(1));
    assert_ne!(draw(1), draw(2));
}

#[test]
fn a_script_that_never_ends_is_stopped() {
    for script in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "RunService.Heartbeat:Connect(function() repeat coroutine.resume(coroutine.create(function() while true do end end)) until false end)",
        "local t = table.create(1e6, 1) while true do table.sort(t) end",
        "local s = ('('):rep(1e6) s:find('%b()')",
        "local function f() pcall(f) pcall(f) end f()",
    ] {
        assert_eq!(
            fault(script),
            "main.luau:1: scripts ran for over a second in one tick",
            "{script}"
        );
    }
}

#[test]
fn a_script_that_takes_too_much_is_stopped() {
    let memory = "scripts may use at most 64 MiB";
    for (script, cause) in [
        ("local t = {} while true do table.insert(t, ('x'):rep(1e5) .. #t) end", memory),
        ("pcall(string.rep, 'x', 1e9) print('survived')", memory),
        ("xpcall(table.create, print, 2^25, 1)", memory),
        ("table.move({}, 0 / 0, -2, 0 / 0)", "table.move takes at most"),
        ("table.move({}, 1, 2^31 - 2, 2)", "table.move takes at most"),
        ("local s = ('a'):rep(1e6) s:find(s .. 'b', 1, true)", "string.find"),
        ("local function f() return 1 + f() end f()", "stack overflow"),
        ("local function f() task.spawn(f) end f()", "stack overflow"),
    ] {
        let fault = fault(script);
        assert!(fault.starts_with("main.luau:1: ") && fault.contains(cause), "{script}: {fault}");
    }
}

#[test]
fn thousands_of_parts_in_one_spot_are_a_fault() {
    let fault = fault("for _ = 1, 4999 do Instance.new('Part') end");
    assert!(fault.starts_with("main.luau: over 100000 pairs of new loose parts overlap"));
}

#[test]
fn a_faulted_world_keeps_a_recording_that_verifies() {
    let mut world = build("Instance.new('Part') task.wait(1) error('boom')").unwrap();
    let fault = run(&mut world, 120).unwrap_err();
    assert_eq!(world.tick(), Err(fault));
    let recording = world.recording();
    assert_eq!((recording.ticks().0, recording.fault()), (59, Some("main.luau:1: boom")));
    assert_eq!(World::resume(&recording).unwrap().hash(), recording.hash());
}
