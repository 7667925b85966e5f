//! Short programs and study files that show how playlab is used.
