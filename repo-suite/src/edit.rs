//! Changes to a suite file that keep its comments and its layout.

use std::fs;

use playlab_runner::write_atomically;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, TableLike};

use crate::error::cannot;
use crate::{Suite, SuiteError};

impl Suite {
    /// Saves the file as `change` leaves it, unless its user has changed it meanwhile.
    fn edit(&self, change: impl FnOnce(&mut DocumentMut)) -> Result<(), SuiteError> {
        let trying_to = || format!("update {}", self.file.display());
        let mut document: DocumentMut = self.text.parse().map_err(cannot(trying_to()))?;
        let before = document.to_string();
        change(&mut document);
        let mut text = document.to_string();
        if text == before {
            return Ok(());
        }
        if Self::read(&self.file)?.text != self.text {
            return Err(cannot(trying_to())("it was changed meanwhile; run this again"));
        }
        Self::parse(&text, &self.file)?;
        let mut save = || {
            let file = self.file.canonicalize()?;
            let permissions = file.metadata()?.permissions();
            if fs::read(&file)?.windows(2).any(|pair| pair == b"\r\n") {
                text = text.replace('\n', "\r\n");
            }
            write_atomically(&file, text.as_bytes())?;
            fs::set_permissions(file, permissions)
        };
        save().map_err(cannot(trying_to()))
    }

    pub(crate) fn add_tasks(&self, mut tasks: Vec<Table>) -> Result<(), SuiteError> {
        self.edit(|document| {
            // A comment at the end of the file stays above the new tasks.
            let trailing = document.trailing().as_str().unwrap_or_default().to_owned();
            let is_inline = document.get("task").is_some_and(Item::is_array);
            if let Some(first) = tasks.first_mut().filter(|_| !is_inline) {
                first.decor_mut().set_prefix(trailing + "\n");
                document.set_trailing("");
            }
            for task in tasks {
                match document.entry("task").or_insert(ArrayOfTables::new().into()) {
                    Item::ArrayOfTables(tables) => tables.push(task),
                    item => item.as_array_mut().into_iter().for_each(|inline| {
                        inline.push(task.clone().into_inline_table());
                    }),
                }
            }
        })
    }

    /// Gives the tasks of these names a reason to be skipped, or takes it away.
    pub(crate) fn set_skips(&self, skips: &[(&str, Option<&str>)]) -> Result<(), SuiteError> {
        self.edit(|document| {
            for (at, task) in self.tasks.iter().enumerate() {
                let Some(&(_, skip)) = skips.iter().find(|(name, _)| *name == task.name) else {
                    continue;
                };
                let table: Option<&mut dyn TableLike> = document["task"][at].as_table_like_mut();
                match (table.filter(|_| task.skip.as_deref() != skip), skip) {
                    (Some(table), Some(reason)) => drop(table.insert("skip", reason.into())),
                    (Some(table), None) => drop(table.remove("skip")),
                    (None, _) => {}
                }
            }
        })
    }
}
