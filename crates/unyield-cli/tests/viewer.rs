//! The command, as a user runs it. The book's tests compile and run what `expand` prints.

use std::fs;
use std::process::Command;

const TWO: &str = "\
// A comment that stays.
unyield::generator!(
    #[heapless]
    fn evens(limit: u32) -> impl Iterator<Item = u32> {
        for i in 0..limit {
            yield i * 2;
        }
    }
);

struct Tree;

impl Tree {
    unyield::generator!(
        fn walk(&self) -> impl Iterator<Item = u8> {
            yield 1;
        }
    );
}
";

/// Runs `unyield VERB input.rs [FUNCTION]`, and returns its output or its error.
fn unyield(verb: &str, source: impl AsRef<[u8]>, function: Option<&str>) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("input.rs"), source).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_unyield"));
    let output = command
        .current_dir(&folder)
        .args([verb, "input.rs"])
        .args(function)
        .output()
        .unwrap();
    match output.status.code() {
        Some(0) => Ok(String::from_utf8(output.stdout).unwrap()),
        Some(1) => Err(String::from_utf8(output.stderr).unwrap()),
        other => panic!("it crashed: {other:?}"),
    }
}

fn generator(body: &str) -> String {
    format!("generator!(fn f(x: bool) -> impl Iterator<Item = u8> {{\n{body}\n}});")
}

#[test]
fn expand_prints_one_machine_or_the_whole_file() {
    let machine = unyield("expand", TWO, Some("evens")).unwrap();
    assert!(
        machine.contains("exit.suspend(i * 2, State::Loop1 { iter })"),
        "{machine}"
    );
    assert!(!machine.contains("Tree"));

    let file = unyield("expand", TWO, None).unwrap();
    assert!(file.starts_with(&format!("// A comment that stays.\n{machine}")));
    assert!(file.contains("    fn walk(&self)") && !file.contains("generator!"));
    syn::parse_file(&file).unwrap();
}

#[test]
fn diagram_shows_saved_locals_and_conditions() {
    let expected = r#"stateDiagram-v2
    state "Start<br>limit" as Start
    state "Yield1<br>iter" as Yield1
    [*] --> Start
    Start --> Yield1 : next i
    Start --> Done : no next i
    Yield1 --> Yield1 : next i
    Yield1 --> Done : no next i
"#;
    assert_eq!(unyield("diagram", TWO, Some("evens")).unwrap(), expected);
    let all = unyield("diagram", TWO, None).unwrap();
    assert!(all.starts_with(&format!("%% evens\n{expected}\n%% Tree::walk\n")));
}

#[test]
fn source_text_in_a_label_stays_text() {
    let source = generator(r#"if name == "<b>;: --> %%{ direction LR" { yield 1; }"#);
    let diagram = unyield("diagram", source, None).unwrap();
    let label = diagram
        .lines()
        .find_map(|line| line.strip_prefix("    Start --> Yield1 : "));
    let expected =
        "name #61;#61; #34;#60;b#62;#59;#58; #45;#45;#62; #37;#37;#123; #100;irection LR#34;";
    assert_eq!(label, Some(expected));
}

#[test]
fn a_file_from_another_editor_gives_the_same() {
    let saved = format!("\u{feff}{}", TWO.replace('\n', "\r\n"));
    for verb in ["expand", "diagram"] {
        assert_eq!(unyield(verb, &saved, None), unyield(verb, TWO, None));
    }
}

#[test]
fn errors_name_the_place_and_the_cause() {
    let error = |source: &[u8], function| unyield("expand", source, function).unwrap_err();
    assert_eq!(
        error(TWO.as_bytes(), Some("odds")),
        "error: input.rs: no generator is called `odds`; the file has `evens`, `Tree::walk`\n"
    );
    assert_eq!(
        error(b"fn main() {}", None),
        "error: input.rs: the file has no `generator!`\n"
    );
    assert!(
        error(generator("let = 1;").as_bytes(), None).starts_with("error: input.rs:2:5: expected")
    );
    assert!(error(b"\nfn main() {", None).starts_with("error: input.rs:2:11: this bracket"));
    assert!(error(b"fn main() {}\n}", None).starts_with("error: input.rs:2:1: this bracket"));
    assert!(
        error(b"\ngenerator!(fn f());", None).starts_with("error: input.rs:2:16: unexpected end")
    );
    assert!(
        error(generator("|| yield 1;").as_bytes(), None)
            .starts_with("error: input.rs:2:4: a closure")
    );
    assert!(error(b"//! Old.\rfn f() {}\r", None).contains("bare carriage return"));
    assert!(error(b"\x1b[31mfn f() {}", None).contains("control character"));
    assert!(error(b"\xff\xfe", None).contains("UTF-8"));
}

#[test]
fn a_missing_file_is_named() {
    let output = Command::new(env!("CARGO_BIN_EXE_unyield"))
        .args(["diagram", "absent.rs"])
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(output.stderr.starts_with(b"error: absent.rs: "));
}

#[test]
fn nesting_is_accepted_up_to_the_limit_and_refused_past_it() {
    let nested = |depth| {
        generator(&format!(
            "{} yield 1; {}",
            "if x {".repeat(depth),
            "}".repeat(depth)
        ))
    };
    assert!(unyield("diagram", nested(62), None).is_ok());
    assert!(
        unyield("diagram", nested(20_000), None)
            .unwrap_err()
            .contains("nested more than 64 deep")
    );
    for link in [
        "!",
        "1 + ",
        "|| ",
        "|a, b| ",
        "if x {} else ",
        "return ",
        "f::<A, ",
        "x as Map<A, ",
    ] {
        let chain = generator(&format!("{} x", link.repeat(20_000)));
        assert!(
            unyield("expand", chain, None)
                .unwrap_err()
                .contains("chains more than 256"),
            "{link}"
        );
    }
}

#[test]
fn a_long_list_is_not_a_chain() {
    for item in [
        "a | b",
        "a || b",
        "a < b",
        "MAX << 1",
        "|a, b| a",
        "f::<A, B>()",
    ] {
        let list = generator(&format!("[{}];", format!("{item}, ").repeat(300)));
        assert!(unyield("diagram", list, None).is_ok(), "{item}");
    }
}

#[test]
fn expand_prints_the_lowering_that_is_built() {
    let by_default = unyield("expand", TWO, Some("walk")).unwrap();
    assert!(by_default.contains("async move") && !by_default.contains("enum State"));
    let heapless = unyield("expand", TWO, Some("evens")).unwrap();
    assert!(heapless.contains("enum State") && !heapless.contains("async"));
}

#[test]
fn the_diagram_is_the_same_for_both_lowerings() {
    let by_default = TWO.replace("#[heapless]", "");
    let expected = unyield("diagram", TWO, None).unwrap();
    assert_eq!(unyield("diagram", by_default, None).unwrap(), expected);
}

#[test]
fn a_body_that_only_the_default_takes_has_a_diagram() {
    let source = generator("fn helper() {} let view = &x; other!(); f(yield 1, *view);");
    let diagram = unyield("diagram", &source, None).unwrap();
    assert!(diagram.contains("Start --> Yield1"), "{diagram}");
    let heapless = source.replace("fn f(", "#[heapless] fn f(");
    let error = unyield("expand", heapless, None).unwrap_err();
    assert!(error.contains("or remove `#[heapless]`"), "{error}");
}

#[test]
fn a_diagram_can_have_200_conditional_yields_and_at_most_256() {
    let yields = |count| generator(&"if x { yield 1; }\n".repeat(count));
    let diagram = unyield("diagram", yields(200), None).unwrap();
    assert!(diagram.contains("Yield199 --> Yield200"));
    let error = unyield("diagram", yields(257), None).unwrap_err();
    assert!(error.starts_with("error: input.rs:258:8: "), "{error}");
    assert!(error.contains("at most 256"), "{error}");
    assert!(unyield("expand", yields(257), None).is_ok());
}

#[test]
fn a_chain_can_have_256_else_ifs() {
    let chain = |count| format!("if x {{}} {} else {{}}", "else if x {} ".repeat(count));
    assert!(unyield("diagram", generator(&chain(256)), None).is_ok());
    let error = unyield("diagram", generator(&chain(257)), None).unwrap_err();
    assert!(error.contains("chains more than 256"), "{error}");
}

#[test]
fn each_arm_of_the_machine_has_a_comment_and_no_other_arm_does() {
    let source = "generator!(#[heapless] fn f(mut n: u8) -> impl Iterator<Item = u8> + Debug {
        while n > 0 {
            yield match n { 1 => 0, _ => n };
            n -= 1;
        }
    });";
    let machine = unyield("expand", source, None).unwrap();
    let comments = machine
        .lines()
        .filter_map(|line| line.trim().strip_prefix("// "));
    let expected = [
        "Runs from the top.",
        "Goes round the loop on line 2.",
        "Resumes after the yield on line 3.",
        "Has finished.",
    ];
    assert_eq!(Vec::from_iter(comments), expected);
}
