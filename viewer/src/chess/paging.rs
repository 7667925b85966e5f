//! Lists that span several pages.

use maud::Markup;

use crate::layout::pager;
use crate::reply::PageError;

/// The pages `stem-1.html` and on that a list needs. An empty one has one.
pub fn page_names(stem: &str, items: usize, page_size: usize) -> impl Iterator<Item = String> {
    (1..=page_count(items, page_size)).map(move |page| format!("{stem}-{page}.html"))
}

fn page_count(items: usize, page_size: usize) -> usize {
    items.div_ceil(page_size).max(1)
}

/// The items before `page`, if there is such a page, and the links to the others.
pub fn paginate(
    stem: &str,
    page: usize,
    items: usize,
    page_size: usize,
) -> Result<(usize, Markup), PageError> {
    let pages = 1..=page_count(items, page_size);
    if !pages.contains(&page) {
        return Err(PageError::NotFound);
    }
    Ok(((page - 1) * page_size, pager(stem, pages, page)))
}
