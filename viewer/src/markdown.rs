//! Markdown that an agent wrote, with no way to add markup, a link or a picture.

use maud::{Markup, PreEscaped};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

pub fn render(text: &str) -> Markup {
    let mut targets = Vec::new();
    let events = Parser::new_ext(text, Options::ENABLE_STRIKETHROUGH).filter_map(|event| {
        Some(match event {
            Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                targets.push(dest_url);
                return None;
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                Event::Text(format!(" ({})", targets.pop()?).into())
            }
            // A note's heading must not pass for one of the page.
            Event::Start(Tag::HtmlBlock | Tag::Heading { .. }) => Event::Start(Tag::Paragraph),
            Event::End(TagEnd::HtmlBlock | TagEnd::Heading(_)) => Event::End(TagEnd::Paragraph),
            Event::Start(Tag::CodeBlock(_)) => {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Indented))
            }
            other => other,
        })
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    PreEscaped(html)
}

#[cfg(test)]
mod tests {
    #[test]
    fn markup_links_and_pictures_become_text() {
        let html = super::render("**a** <b>b</b> [c](javascript:d) ![e](f.png)\n\n<script>g").0;
        assert_eq!(
            html,
            "<p><strong>a</strong> &lt;b&gt;b&lt;/b&gt; c (javascript:d) e (f.png)</p>\n\
             <p>&lt;script&gt;g</p>\n"
        );
    }
}
