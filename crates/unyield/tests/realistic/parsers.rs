//! Lexers and small formats.

use std::collections::HashMap;
use std::num::ParseIntError;
use unyield::generator;

#[derive(Debug, PartialEq)]
enum Token<'a> {
    Number(u32),
    Name(&'a str),
    Symbol(char),
}

generator!(
    fn tokens(source: &str) -> impl Iterator<Item = Token<'_>> {
        use Token::*;
        let mut chars = source.char_indices().peekable();
        while let Some((start, c)) = chars.next() {
            match c {
                c if c.is_whitespace() => continue,
                '0'..='9' => {
                    let mut value = c.to_digit(10).unwrap();
                    while let Some(&(_, next)) = chars.peek()
                        && let Some(digit) = next.to_digit(10)
                    {
                        value = value * 10 + digit;
                        chars.next();
                    }
                    yield Number(value);
                }
                'a'..='z' => {
                    while chars.next_if(|(_, c)| c.is_alphanumeric()).is_some() {}
                    let end = chars.peek().map_or(source.len(), |&(index, _)| index);
                    yield Name(&source[start..end]);
                }
                other => yield Symbol(other),
            }
        }
    }
);

#[test]
fn tokens_of_a_sum() {
    let found: Vec<_> = tokens("x1 + 42").collect();
    let expected = [Token::Name("x1"), Token::Symbol('+'), Token::Number(42)];
    assert_eq!(found, expected);
}

generator!(
    fn settings(text: &str) -> impl Iterator<Item = (String, &str)> {
        let mut section = None;
        for line in text.lines().map(str::trim) {
            if let Some(rest) = line.strip_prefix('[')
                && let Some(name) = rest.strip_suffix(']')
            {
                section = Some(name.to_lowercase());
            } else if let Some((key, value)) = line.split_once('=')
                && !key.is_empty()
            {
                let key = key.trim();
                match &section {
                    Some(section) => yield (format!("{section}.{key}"), value.trim()),
                    None => yield (key.to_string(), value.trim()),
                }
            }
        }
    }
);

#[test]
fn settings_take_their_section() {
    let found: Vec<_> = settings("a = 1\n[Net]\n=0\nport = 80").collect();
    assert_eq!(found, [("a".into(), "1"), ("net.port".into(), "80")]);
}

#[derive(Debug, PartialEq)]
enum RangeError {
    Number(ParseIntError),
    Backwards(u32, u32),
}

impl From<ParseIntError> for RangeError {
    fn from(error: ParseIntError) -> Self {
        Self::Number(error)
    }
}

generator!(
    fn page_numbers(list: &str) -> impl Iterator<Item = Result<u32, RangeError>> {
        for part in list.split(',') {
            let (first, last) = match part.split_once('-') {
                Some((first, last)) => (first.parse()?, last.parse()?),
                None => {
                    yield Ok(part.parse()?);
                    continue;
                }
            };
            if first > last {
                Err(RangeError::Backwards(first, last))?;
            }
            for page in first..=last {
                yield Ok(page);
            }
        }
    }
);

#[test]
fn page_numbers_end_at_the_first_error() {
    let found: Vec<_> = page_numbers("1,3-4,9-7,10").collect();
    let backwards = Err(RangeError::Backwards(9, 7));
    assert_eq!(found, [Ok(1), Ok(3), Ok(4), backwards]);
    let found: Vec<_> = page_numbers("x,1").collect();
    assert!(matches!(found[..], [Err(RangeError::Number(_))]));
}

generator!(
    fn shell_words(command: &str) -> impl Iterator<Item = Result<String, &'static str>> {
        enum Mode {
            Between,
            Bare,
            Quoted(char),
        }
        let mut mode = Mode::Between;
        let mut word = String::new();
        for c in command.chars() {
            mode = match (mode, c) {
                (Mode::Between, ' ') => Mode::Between,
                (Mode::Bare, ' ') => {
                    yield Ok(word);
                    word = String::new();
                    Mode::Between
                }
                (Mode::Between | Mode::Bare, '"' | '\'') => Mode::Quoted(c),
                (Mode::Quoted(quote), _) if quote == c => Mode::Bare,
                (Mode::Quoted(quote), _) => {
                    word.push(c);
                    Mode::Quoted(quote)
                }
                _ => {
                    word.push(c);
                    Mode::Bare
                }
            };
        }
        match mode {
            Mode::Between => {}
            Mode::Bare => yield Ok(word),
            Mode::Quoted(_) => yield Err("unclosed quote"),
        }
    }
);

#[test]
fn shell_words_respect_quotes() {
    let found: Vec<_> = shell_words("cp  'a b' \"c").collect();
    let expected = [Ok("cp".into()), Ok("a b".into()), Err("unclosed quote")];
    assert_eq!(found, expected);
}

generator!(
    fn capitalised(words: impl IntoIterator<Item = String>) -> impl Iterator<Item = String> {
        for word in words {
            let mut chars = word.chars();
            let Some(first) = chars.next() else { continue };
            let mut result: String = first.to_uppercase().collect();
            result.push_str(chars.as_str());
            yield result;
        }
    }
);

#[test]
fn capitalised_skips_empty_words() {
    let found: Vec<_> = capitalised(["ash", "", "élan"].map(String::from)).collect();
    assert_eq!(found, ["Ash", "Élan"]);
}

generator!(
    fn fill<'a>(
        mut template: &'a str,
        values: &'a HashMap<&str, String>,
    ) -> impl Iterator<Item = Option<&'a str>> {
        while let Some(open) = template.find('{') {
            let (text, rest) = template.split_at(open);
            if !text.is_empty() {
                yield Some(text);
            }
            let close = rest.find('}')?;
            yield Some(values.get(&rest[1..close])?);
            template = &rest[close + 1..];
        }
        yield Some(template);
    }
);

#[test]
fn fill_fails_on_an_unknown_name() {
    let values = HashMap::from([("who", "you".to_string())]);
    let text: Option<String> = fill("hi {who}!", &values).collect();
    assert_eq!(text.unwrap(), "hi you!");
    let pieces: Vec<_> = fill("a{what}b", &values).collect();
    assert_eq!(pieces, [Some("a"), None]);
}
