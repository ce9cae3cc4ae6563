//! Reading lines, bytes and frames.

use std::collections::HashMap;
use std::io::{self, BufRead, Read};
use unyield::generator;

generator!(
    fn content_lines<R: BufRead>(mut reader: R) -> impl Iterator<Item = io::Result<String>> {
        let mut line = String::new();
        loop {
            line.clear();
            if reader.read_line(&mut line)? == 0 {
                break;
            }
            let trimmed = line.trim();
            if trimmed.is_empty() || trimmed.starts_with('#') {
                continue;
            }
            yield Ok(trimmed.to_owned());
        }
    }
);

#[test]
fn content_lines_skip_comments_and_end_at_an_error() {
    let mut lines = content_lines(&b"# note\n one \n\ntwo\n\xff\nthree"[..]);
    assert_eq!(lines.next().unwrap().unwrap(), "one");
    assert_eq!(lines.next().unwrap().unwrap(), "two");
    assert!(lines.next().unwrap().is_err());
    assert!(lines.next().is_none());
}

generator!(
    fn paragraphs(reader: impl BufRead) -> impl Iterator<Item = io::Result<String>> {
        let mut paragraph = String::new();
        for line in reader.lines() {
            let line = line?;
            if !line.trim().is_empty() {
                if !paragraph.is_empty() {
                    paragraph.push(' ');
                }
                paragraph += line.trim();
            } else if !paragraph.is_empty() {
                yield Ok(std::mem::take(&mut paragraph));
            }
        }
        if !paragraph.is_empty() {
            yield Ok(paragraph);
        }
    }
);

#[test]
fn paragraphs_are_joined() {
    let found: io::Result<Vec<_>> = paragraphs(&b"a\nb\n\n\nc"[..]).collect();
    assert_eq!(found.unwrap(), ["a b", "c"]);
}

generator!(
    fn frames<R>(input: &mut R) -> impl Iterator<Item = io::Result<Vec<u8>>>
    where
        R: Read,
    {
        loop {
            let mut header = [0; 2];
            match input.read_exact(&mut header) {
                Ok(()) => {}
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return,
                Err(error) => {
                    yield Err(error);
                    return;
                }
            }
            let mut payload = vec![0; usize::from(u16::from_be_bytes(header))];
            input.read_exact(&mut payload)?;
            yield Ok(payload);
        }
    }
);

#[test]
fn frames_report_a_short_payload() {
    let mut input = &[0, 2, 7, 8, 0, 0, 0, 5, 1][..];
    let found: Vec<_> = frames(&mut input).map(Result::ok).collect();
    assert_eq!(found, [Some(vec![7, 8]), Some(vec![]), None]);
}

generator!(
    fn block_sums(mut input: impl Read) -> impl Iterator<Item = io::Result<(usize, u32)>> {
        const BLOCK: usize = 4;
        let mut buffer = [0u8; BLOCK];
        let mut offset = 0;
        loop {
            let block = match input.read(&mut buffer) {
                Ok(0) => break,
                Ok(length) => &buffer[..length],
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => {
                    yield Err(error);
                    break;
                }
            };
            let sum = block.iter().map(|&byte| u32::from(byte)).sum();
            let start = offset;
            offset += block.len();
            yield Ok((start, sum));
        }
    }
);

#[test]
fn block_sums_carry_their_offset() {
    let sums: io::Result<Vec<_>> = block_sums(&[1, 2, 3, 4, 5, 6][..]).collect();
    assert_eq!(sums.unwrap(), [(0, 10), (4, 11)]);
}

generator!(
    fn csv_rows(reader: impl BufRead) -> impl Iterator<Item = io::Result<HashMap<String, String>>> {
        let mut lines = reader.lines();
        let Some(header) = lines.next() else {
            yield Err(io::Error::other("no header"));
            return;
        };
        let columns: Vec<String> = header?.split(',').map(str::to_owned).collect();
        for (index, line) in lines.enumerate() {
            let line = line?;
            let cells: Vec<&str> = line.split(',').collect();
            if cells.len() != columns.len() {
                let number = index + 2;
                yield Err(io::Error::other(format!("line {number} is ragged")));
                continue;
            }
            let mut row = HashMap::new();
            for (column, cell) in columns.iter().zip(cells) {
                row.insert(column.clone(), cell.to_owned());
            }
            yield Ok(row);
        }
    }
);

#[test]
fn csv_rows_go_on_after_a_ragged_line() {
    let names: Vec<_> = csv_rows(&b"id,name\n1,ash\n2\n3,elm"[..])
        .map(|row| row.map_or_else(|error| error.to_string(), |row| row["name"].clone()))
        .collect();
    assert_eq!(names, ["ash", "line 3 is ragged", "elm"]);
    assert_eq!(csv_rows(io::empty()).filter(Result::is_err).count(), 1);
}

generator!(
    fn grep<'a>(
        files: Vec<(&'a str, &'a [u8])>,
        needle: &'a str,
    ) -> impl Iterator<Item = String> + 'a {
        let needle = needle.to_lowercase();
        'files: for (name, bytes) in files {
            let mut number = 0;
            for line in bytes.lines() {
                let Ok(line) = line else {
                    yield format!("{name}: binary");
                    continue 'files;
                };
                number += 1;
                if line.to_lowercase().contains(&needle) {
                    yield format!("{name}:{number}: {line}");
                }
            }
        }
    }
);

#[test]
fn grep_leaves_a_binary_file() {
    let files = vec![("a", &b"\xff\noak"[..]), ("b", &b"elm\nOak"[..])];
    let found: Vec<_> = grep(files, "OAK").collect();
    assert_eq!(found, ["a: binary", "b:2: Oak"]);
}
