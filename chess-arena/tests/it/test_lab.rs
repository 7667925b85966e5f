//! A lab in a temporary folder.

use std::fs;
use std::path::PathBuf;

use playlab_chess_arena::*;

pub const BUILT_IN: &str = "[yardstick]\nkind = 'built-in'\n";

pub struct TestLab(pub tempfile::TempDir);

impl TestLab {
    /// A lab whose first week has the change to summer time.
    pub fn new(settings: &str) -> Self {
        let test_lab = Self(tempfile::tempdir().unwrap());
        test_lab.set(settings);
        test_lab
    }

    pub fn set(&self, settings: &str) {
        let head = "format = 1\n[calendar]\nfirst_monday = '2027-03-22'\ntime = '18:00'\nzone = 'Europe/Madrid'";
        self.write("lab.toml", format!("{head}\n{settings}"));
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    pub fn lab(&self) -> Lab {
        Lab::open(self.0.path()).unwrap()
    }

    pub fn play(&self) -> Result<GameRecord, LabError> {
        Lab::open(self.0.path())?.league(Default::default())?.play_next()
    }

    /// What `station` gave in each of White's turns of the first game.
    pub fn texts(&self, station: Station) -> Vec<Option<String>> {
        let turns = self.lab().turns(1, 0).unwrap().into_iter().step_by(2);
        turns.map(|it| it.turn.steps[station as usize].text.clone()).collect()
    }
}

pub fn scripted(name: &str, more: &str) -> String {
    format!(
        "[[player]]\nname = '{name}'\ntier = 'middle'\nagent = {{ kind = 'scripted' }}\n{more}\n"
    )
}
