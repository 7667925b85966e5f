//! The `.git` of a checkout, and the files that it tracks.

use std::path::Path;
use std::{fs, io};

use playlab_memory_store::Snapshot;

use super::Checkout;
use crate::SuiteError;
use crate::error::cannot;
use crate::git::Git;
use crate::tree::{chown_all, remove};

impl Checkout<'_> {
    /// Checks out the task's commit with one more on top, which adds `notes`.
    pub(super) fn write_repository(
        &self,
        excluded: &str,
        notes: &Snapshot,
    ) -> Result<(), SuiteError> {
        let (workspace, owner) = (self.folder(), self.work_dir.owner());
        let (git_dir, staged) = (workspace.join(".git"), self.work_dir.root().join("notes"));
        let start = self.checkouts.history.start(&self.task.commit);
        self.write_git_dir(&git_dir, excluded).map_err(cannot("write a checkout's .git"))?;

        let mut documents = self.task.documents.clone();
        documents.files.retain(|path, _| {
            let path = path.to_string_lossy();
            notes.bytes(&path).is_none() && notes.resolve(&path) == path
        });
        notes.write(&staged).map_err(cannot("write the notes"))?;
        self.apply_overlay(&documents, &staged)?;
        chown_all(&staged, owner).map_err(cannot("write the notes"))?;

        let git = Git::own(&git_dir, Some(&workspace), owner);
        git.text(&["read-tree", &start.commit])?;
        if fs::read_dir(&staged).is_ok_and(|mut entries| entries.next().is_some()) {
            let add = ["add", "--force", "--ignore-removal", "."];
            Git::own(&git_dir, Some(&staged), owner).text(&add)?;
        }
        remove(&staged).map_err(cannot("write the notes"))?;
        let tree = git.text(&["write-tree"])?;
        // The same notes give the same hash, which an assistant puts in its prompt.
        let date = git.text(&["log", "-1", "--date=raw", "--format=%cd", &start.commit])?;
        let git = git.with("GIT_AUTHOR_DATE", &date).with("GIT_COMMITTER_DATE", &date);
        let commit = git.text(&["commit-tree", &tree, "-p", &start.commit, "-m", "Update docs"])?;
        git.text(&["update-ref", "HEAD", &commit])?;
        git.text(&["checkout-index", "--all", "--force", "--index"]).map(drop)
    }

    fn write_git_dir(&self, git_dir: &Path, excluded: &str) -> io::Result<()> {
        let start = self.checkouts.history.start(&self.task.commit);
        for name in ["objects/pack", "refs/heads", "refs/tags", "info", "hooks"] {
            fs::create_dir_all(git_dir.join(name))?;
        }
        let format = match self.checkouts.repository.object_format.as_str() {
            "sha1" => "repositoryformatversion = 0".into(),
            other => format!("repositoryformatversion = 1\n[extensions]\n\tobjectformat = {other}"),
        };
        let user = "[user]\n\tname = user\n\temail = user@localhost";
        fs::write(git_dir.join("config"), format!("[core]\n\t{format}\n{user}\n"))?;
        fs::write(git_dir.join("HEAD"), "ref: refs/heads/main\n")?;
        fs::write(git_dir.join("packed-refs"), &start.tags)?;
        fs::write(git_dir.join("info/exclude"), excluded)?;
        for pack in &start.packs {
            fs::copy(
                pack,
                git_dir.join("objects/pack").join(pack.file_name().unwrap_or_default()),
            )?;
        }
        chown_all(git_dir, self.work_dir.owner())
    }
}
