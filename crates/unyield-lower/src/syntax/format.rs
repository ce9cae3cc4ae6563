//! The locals that a format string captures.

use unicode_ident::{is_xid_continue, is_xid_start};

/// `"{name:>width$} {0} {{literal}}"` captures `name` and `width`.
pub fn captures(format: &str) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    let mut rest = format;
    while let Some((_, after)) = rest.split_once('{') {
        if let Some(after_escape) = after.strip_prefix('{') {
            rest = after_escape;
            continue;
        }
        let (argument, after) = after.split_at(after.find([':', '}']).unwrap_or(after.len()));
        let Some((options, after)) = without_fill(after).split_once('}') else {
            break;
        };
        rest = after;

        let counts = options.rsplit('$').skip(1).map(last_word);
        for name in [argument.trim_end()].into_iter().chain(counts) {
            if is_name(name) && !names.iter().any(|known| known == name) {
                names.push(name.to_owned());
            }
        }
    }
    names
}

/// The character before `<`, `^` or `>` may be any, even `}` or `$`.
fn without_fill(options: &str) -> &str {
    let mut rest = options.chars();
    match [rest.next(), rest.next(), rest.next()] {
        [Some(':'), Some(_), Some('<' | '^' | '>')] => rest.as_str(),
        _ => options,
    }
}

/// The name that `text` ends with. A `0` before it asks for zero padding.
fn last_word(text: &str) -> &str {
    let word = text.rsplit(|c| !is_xid_continue(c)).next();
    word.unwrap_or_default().trim_start_matches('0')
}

fn is_name(text: &str) -> bool {
    let can_start = text.starts_with(|c| is_xid_start(c) || c == '_');
    can_start
        && text.chars().all(is_xid_continue)
        && !["_", "Self", "super", "crate"].contains(&text)
}
