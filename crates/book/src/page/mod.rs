//! Turns a page as it is written into the Markdown that mdBook shows and skeptic tests.
//!
//! A page holds no code of its own. Each fence includes a checked file ([`fence`]), and each
//! directive asks for something computed ([`directive`]). Whatever breaks these rules is a
//! [`Problem`], and stays on the page as written.

pub(crate) mod directive;
pub mod excerpt;
mod fence;
pub mod listing;
pub mod machine;

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::{Result, anyhow};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::Book;
use crate::problem::Problem;

pub struct Rendered {
    pub markdown: String,
    /// The example and exercise folders that the page shows.
    pub folders: BTreeSet<String>,
    pub expanded: Vec<machine::Expanded>,
    pub problems: Vec<Problem>,
}

/// What takes the place of a fence or a directive.
pub enum Block {
    Markdown(String),
    /// A `<figure>` of this class. The next paragraph of the page must be its caption.
    Figure {
        class: &'static str,
        body: String,
    },
}

/// The page being rendered, as fences and directives see it.
pub struct Page<'a> {
    pub book: &'a Book,
    folders: BTreeSet<String>,
    expanded: Vec<machine::Expanded>,
    /// The examples that have their `id="example-NAME"` already.
    labelled: BTreeSet<String>,
    /// The path of the latest listing of a program.
    last_source: String,
}

impl Page<'_> {
    /// Reads a file such as `examples/NAME/main.rs`, and notes that the page uses its folder.
    pub fn read(&mut self, path: &str) -> Result<String> {
        if let Some((folder, _file)) = path.rsplit_once('/') {
            self.folders.insert(folder.to_owned());
        }
        self.book.read(path)
    }
}

type Spanned<'a> = (Event<'a>, Range<usize>);

/// Markdown as mdBook reads it.
pub const MARKDOWN: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_HEADING_ATTRIBUTES)
    .union(Options::ENABLE_SMART_PUNCTUATION)
    .union(Options::ENABLE_DEFINITION_LIST)
    .union(Options::ENABLE_GFM);

pub fn events(text: &str) -> Vec<Spanned<'_>> {
    Parser::new_ext(text, MARKDOWN).into_offset_iter().collect()
}

pub fn line_at(text: &str, offset: usize) -> usize {
    text[..offset].matches('\n').count() + 1
}

/// Makes text safe inside an HTML element or a quoted attribute.
pub fn escape(text: &str) -> String {
    let mut html = String::new();
    pulldown_cmark_escape::escape_html(&mut html, text).expect("a String takes any text");
    html
}

/// Renders `text`, the page at `path`.
pub fn render(book: &Book, path: &str, text: &str) -> Rendered {
    let mut page = Page {
        book,
        folders: BTreeSet::new(),
        expanded: Vec::new(),
        labelled: BTreeSet::new(),
        last_source: String::new(),
    };
    let mut problems = Vec::new();
    let mut markdown = String::new();
    let mut copied = 0;

    let events = events(text);
    let mut rest = events.as_slice();
    while let [(_, span), ..] = rest {
        let expansion;
        (expansion, rest) = expand(&mut page, text, rest);
        let edits = expansion.and_then(|block| edits(block, text, span, rest));
        match edits {
            Ok(edits) => {
                for (span, replacement) in edits {
                    markdown += &text[copied..span.start];
                    markdown += &replacement.replace('\n', &line_break(text, span.start));
                    copied = span.end;
                }
            }
            Err(cause) => problems.push(Problem::new(path, Some(line_at(text, span.start)), cause)),
        }
    }
    markdown += &text[copied..];

    Rendered {
        markdown,
        folders: page.folders,
        expanded: page.expanded,
        problems,
    }
}

/// Expands the fence or directive that `events` starts with, if it starts with one.
/// Also returns the events that follow.
fn expand<'a>(
    page: &mut Page,
    text: &str,
    events: &'a [Spanned<'a>],
) -> (Result<Option<Block>>, &'a [Spanned<'a>]) {
    let (event, span) = &events[0];
    let source = text[span.clone()].trim();
    match event {
        Event::Start(Tag::CodeBlock(kind)) => {
            let (inside, rest) = until(TagEnd::CodeBlock, events);
            let tag = match kind {
                CodeBlockKind::Fenced(tag) => tag,
                CodeBlockKind::Indented => "",
            };
            (fence::expand(page, tag, &plain_text(inside)), rest)
        }
        Event::Start(Tag::Paragraph) if source.starts_with("{{#") => {
            let (_, rest) = until(TagEnd::Paragraph, events);
            (directive::expand(page, source).map(Some), rest)
        }
        Event::Text(_) | Event::Html(_) if source.contains("{{#") => {
            let cause = anyhow!("a directive stands alone, with a blank line before and after");
            (Err(cause), &events[1..])
        }
        Event::Html(_) if source.contains("<pre") => {
            let cause = anyhow!("code in `<pre>` is not checked; include it in a fence");
            (Err(cause), &events[1..])
        }
        _ => (Ok(None), &events[1..]),
    }
}

/// The replacements that put `block` where `span` was, in the order of the text.
fn edits(
    block: Option<Block>,
    text: &str,
    span: &Range<usize>,
    following: &[Spanned],
) -> Result<Vec<(Range<usize>, String)>> {
    let span = span.start..span.start + text[span.clone()].trim_end().len();
    Ok(match block {
        None => Vec::new(),
        Some(Block::Markdown(markdown)) => vec![(span, format!("{markdown}\n"))],
        Some(Block::Figure { class, body }) => {
            let end = end_of_caption(following)?;
            let opening = format!("<figure class=\"{class}\">\n\n{body}\n\n<figcaption>\n");
            let closing = "\n\n</figcaption>\n</figure>\n".to_owned();
            vec![(span, opening), (end..end, closing)]
        }
    })
}

/// A caption is a paragraph that is in italics from end to end.
fn end_of_caption(events: &[Spanned]) -> Result<usize> {
    if let [
        (Event::Start(Tag::Paragraph), _),
        (Event::Start(Tag::Emphasis), italics),
        ..,
    ] = events
        && let ([.., (_, last)], _) = until(TagEnd::Paragraph, events)
        && last == italics
    {
        return Ok(italics.end);
    }
    Err(anyhow!(
        "a diagram is followed by its caption: one paragraph, all in italics"
    ))
}

/// Splits at the first `end`, which belongs to neither half.
pub fn until<'a>(end: TagEnd, events: &'a [Spanned<'a>]) -> (&'a [Spanned<'a>], &'a [Spanned<'a>]) {
    let at = events
        .iter()
        .position(|(event, _)| *event == Event::End(end));
    let at = at.expect("the parser closes every tag");
    (&events[..at], &events[at + 1..])
}

pub fn plain_text(events: &[Spanned]) -> String {
    let pieces = events.iter().filter_map(|(event, _)| match event {
        Event::Text(text) | Event::Code(text) => Some(&**text),
        _ => None,
    });
    pieces.collect()
}

/// A line break that stays inside the quotes and list items around `offset`.
fn line_break(text: &str, offset: usize) -> String {
    let line = text[..offset].rsplit('\n').next().unwrap_or_default();
    let margin = line.chars().take_while(|c| " >-.0123456789".contains(*c));
    let margin: String = margin.map(|c| if c == '>' { c } else { ' ' }).collect();
    format!("\n{margin}")
}
