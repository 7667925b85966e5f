//! A repository's own tasks as an evaluator of its notes.
