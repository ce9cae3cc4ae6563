//! The locals that a format string captures.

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
    let word = text.rsplit(is_outside_word).next().unwrap_or_default();
    word.trim_start_matches('0')
}

fn is_outside_word(c: char) -> bool {
    c.is_whitespace() || c.is_ascii_punctuation() && c != '_'
}

fn is_name(text: &str) -> bool {
    let is_word = !text.contains(is_outside_word);
    let is_reserved = ["_", "Self", "super", "crate"].contains(&text);
    let can_start = text.starts_with(|c: char| c.is_alphabetic() || c == '_');
    let is_identifier = is_word && can_start && !is_reserved;
    text == "self" || is_identifier && syn::parse_str::<syn::Ident>(&format!("r#{text}")).is_ok()
}
