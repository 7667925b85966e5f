use std::fs;

use playlab_world_lua::Folder;

#[test]
fn a_folder_is_the_same_however_an_editor_saved_it() {
    let folder = tempfile::tempdir().unwrap();
    Folder::starter().write(folder.path()).unwrap();
    assert!(Folder::starter().write(folder.path()).is_err());
    for (name, text) in Folder::starter().files() {
        fs::remove_file(folder.path().join(name)).unwrap();
        let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        fs::write(folder.path().join(name.to_uppercase()), saved).unwrap();
    }
    assert_eq!(Folder::read(folder.path()).unwrap().hash(), Folder::starter().hash());

    let main = folder.path().join("MAIN.LUAU");
    let utf_16 =
        format!("\u{feff}{}", Folder::starter().files().find(|it| it.0 == "main.luau").unwrap().1);
    fs::write(&main, Vec::from_iter(utf_16.encode_utf16().flat_map(u16::to_le_bytes))).unwrap();
    assert_eq!(Folder::read(folder.path()).unwrap().hash(), Folder::starter().hash());
    fs::write(&main, b"-- caf\xe9").unwrap();
    assert!(Folder::read(folder.path()).unwrap_err().message.contains("not UTF-8"));
}

#[test]
fn a_bad_folder_is_refused_with_file_and_line() {
    let fault =
        |files: &[(&str, &str)]| Folder::new(files.iter().copied()).unwrap_err().to_string();
    assert!(fault(&[]).starts_with("main.luau: a world needs this file"));
    assert!(fault(&[("main.luau", &" ".repeat(2 << 20))]).contains("at most 1 MiB"));
    for (settings, start) in [
        ("\ngravty = 1", "world.toml:2: unknown field `gravty`"),
        ("void =\u{a0}1", "world.toml:1: replace the no-break space"),
        ("void = '1'", "world.toml:1: invalid type: string \"1\", expected a number"),
        ("\nplayers = 0", "world.toml:2: players must be from 1 to 64"),
        ("[body]\n\nwalk_speed = nan", "world.toml:3: walk_speed must be from 0 to 30"),
    ] {
        let fault = fault(&[("main.luau", ""), ("world.toml", settings)]);
        assert!(fault.starts_with(start), "{fault}");
    }
}
