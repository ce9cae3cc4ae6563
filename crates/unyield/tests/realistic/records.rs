//! Owned values taken apart, rebuilt and rendered.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt::{Display, Write};
use std::path::Path;
use unyield::generator;

struct Email {
    subject: String,
    to: Vec<String>,
    reply_to: Option<String>,
    body: String,
}

fn email() -> Email {
    Email {
        subject: "Tea".into(),
        to: vec!["ann".into(), "bo".into()],
        reply_to: Some("cy".into()),
        body: "At four.".into(),
    }
}

generator!(
    fn parts(email: Email) -> impl Iterator<Item = (&'static str, String)> {
        yield ("subject", email.subject);
        for address in email.to {
            yield ("to", address);
        }
        if let Some(address) = email.reply_to {
            yield ("reply-to", address);
        }
        yield ("body", email.body);
    }
);

#[test]
fn parts_are_moved_out_one_by_one() {
    let values: Vec<_> = parts(email()).map(|(_, value)| value).collect();
    assert_eq!(values, ["Tea", "ann", "bo", "cy", "At four."]);
}

generator!(
    fn copies(
        Email {
            subject, to, body, ..
        }: Email,
    ) -> impl Iterator<Item = Email> {
        let total = to.len();
        for (number, address) in (1..).zip(to) {
            let subject = format!("{subject} ({number}/{total})");
            let to = vec![address];
            yield Email {
                subject,
                to,
                reply_to: None,
                body: body.clone(),
            };
        }
    }
);

#[test]
fn each_recipient_gets_a_copy() {
    let subjects: Vec<_> = copies(email()).map(|copy| copy.subject).collect();
    assert_eq!(subjects, ["Tea (1/2)", "Tea (2/2)"]);
}

enum Json {
    Null,
    Text(String),
    List(Vec<Json>),
    Object { fields: Vec<(String, Json)> },
}

generator!(
    fn leaves(root: Json) -> impl Iterator<Item = (String, Cow<'static, str>)> {
        let mut pending = vec![(String::from("$"), root)];
        while let Some((path, value)) = pending.pop() {
            match value {
                Json::Null => yield (path, "null".into()),
                Json::Text(text) => yield (path, text.into()),
                Json::List(items) if items.is_empty() => yield (path, Cow::Borrowed("[]")),
                Json::List(items) => {
                    let numbered = items.into_iter().enumerate().rev();
                    pending.extend(numbered.map(|(i, item)| (format!("{path}[{i}]"), item)));
                }
                Json::Object { mut fields } => {
                    while let Some((name, field)) = fields.pop() {
                        pending.push((format!("{path}.{name}"), field));
                    }
                }
            }
        }
    }
);

#[test]
fn leaves_carry_their_path() {
    let list = Json::List(vec![Json::Text("x".into()), Json::List(vec![])]);
    let fields = vec![("a".into(), list), ("b".into(), Json::Null)];
    let found: Vec<_> = leaves(Json::Object { fields })
        .map(|(path, value)| format!("{path}={value}"))
        .collect();
    assert_eq!(found, ["$.a[0]=x", "$.a[1]=[]", "$.b=null"]);
}

generator!(
    fn table<T: Display>(
        title: impl Into<String>,
        rows: &[Vec<T>],
    ) -> impl Iterator<Item = String> {
        let title = title.into();
        let rule = "-".repeat(title.len());
        yield title;
        yield rule.clone();
        let footer;
        if rows.is_empty() {
            footer = Cow::from("no rows");
        } else {
            for row in rows {
                let mut line = String::new();
                for cell in row {
                    write!(line, "{cell:>2}").unwrap();
                }
                yield line;
            }
            footer = format!("{} rows", rows.len()).into();
            yield rule;
        }
        yield footer.into_owned();
    }
);

#[test]
fn a_table_with_and_without_rows() {
    let lines: Vec<_> = table("Sums", &[vec![1, 2], vec![3, 4]]).collect();
    assert_eq!(lines, ["Sums", "----", " 1 2", " 3 4", "----", "2 rows"]);
    let lines: Vec<_> = table::<u8>("No", &[]).collect();
    assert_eq!(lines, ["No", "--", "no rows"]);
}

generator!(
    fn free_names(wanted: impl AsRef<Path>) -> impl Iterator<Item = String> {
        let path = wanted.as_ref();
        let stem = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let extension = match path.extension() {
            Some(extension) => format!(".{}", extension.display()),
            None => String::new(),
        };
        yield format!("{stem}{extension}");
        for copy in 2.. {
            yield format!("{stem} ({copy}){extension}");
        }
    }
);

#[test]
fn free_names_never_run_out() {
    let names: Vec<_> = free_names("docs/plan.txt").take(3).collect();
    assert_eq!(names, ["plan.txt", "plan (2).txt", "plan (3).txt"]);
}

struct Transaction<'a> {
    journal: &'a RefCell<Vec<String>>,
    statements: Vec<String>,
}

impl Transaction<'_> {
    fn execute(&mut self, statement: String) {
        self.statements.push(statement);
    }

    fn commit(mut self) -> usize {
        let count = self.statements.len();
        self.journal.borrow_mut().append(&mut self.statements);
        count
    }
}

impl Drop for Transaction<'_> {
    fn drop(&mut self) {
        if !self.statements.is_empty() {
            self.journal.borrow_mut().push("rollback".into());
        }
    }
}

generator!(
    fn migrate(journal: &RefCell<Vec<String>>, steps: Vec<String>) -> impl Iterator<Item = String> {
        let mut transaction = Transaction {
            journal,
            statements: Vec::new(),
        };
        for step in steps {
            yield format!("running {step}");
            transaction.execute(step);
        }
        let count = transaction.commit();
        yield format!("committed {count}");
    }
);

#[test]
fn an_abandoned_migration_rolls_back() {
    let journal = RefCell::default();
    let steps = || vec!["a".to_string(), "b".to_string()];
    assert_eq!(migrate(&journal, steps()).nth(1).unwrap(), "running b");
    assert_eq!(journal.take(), ["rollback"]);
    assert_eq!(migrate(&journal, steps()).last().unwrap(), "committed 2");
    assert_eq!(journal.take(), ["a", "b"]);
}
