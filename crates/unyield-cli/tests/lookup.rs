//! Which generators the command finds, what it calls them, and what it leaves alone.

use std::io::Write;
use std::process::{Command, Stdio};

/// Runs `unyield VERB - [FUNCTION]` on `source`, in which `BODY` stands for the rest of a generator.
fn unyield(verb: &str, source: &str, function: Option<&str>) -> Result<String, String> {
    let source = source.replace("BODY", "-> impl Iterator<Item = u8> { yield 1; }");
    let mut child = Command::new(env!("CARGO_BIN_EXE_unyield"))
        .args([verb, "-"])
        .args(function)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(source.as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    match output.status.code() {
        Some(0) => Ok(String::from_utf8(output.stdout).unwrap()),
        Some(1) => Err(String::from_utf8(output.stderr).unwrap()),
        other => panic!("it crashed: {other:?}"),
    }
}

/// The generators in `source`, as the command lists them.
fn found(source: &str) -> String {
    let error = unyield("expand", source, Some("absent")).unwrap_err();
    let (_, names) = error.split_once("the file has ").expect(&error);
    names.trim().replace('`', "")
}

#[test]
fn standard_input_is_named_in_an_error() {
    let error = unyield("diagram", "\nfn main() {", None).unwrap_err();
    assert!(error.starts_with("error: <stdin>:2:11: "), "{error}");
}

#[test]
fn a_renamed_macro_is_found() {
    for source in [
        "use unyield::generator as lazy; lazy!(fn a() BODY);",
        "lazy!(fn a() BODY); use ::unyield::{generator as lazy};",
        "use unyield as un; use un::generator as lazy; fn main() { lazy! { fn a() BODY } }",
        "use unyield::{self as un}; un::generator!(fn a() BODY);",
        "extern crate unyield as un; un::generator!(fn a() BODY);",
        "use crate::prelude::generator as lazy; self::lazy!(fn a() BODY);",
        "renamed_in_cargo_toml::generator!(fn a() BODY);",
    ] {
        assert_eq!(found(source), "a", "{source}");
        assert!(!unyield("expand", source, None).unwrap().contains("yield 1"));
    }
}

#[test]
fn a_macro_that_holds_no_function_or_is_being_defined_is_left_alone() {
    for other in [
        "other::generator!(1, 2);",
        "other!(fn b() BODY);",
        "macro_rules! make { ($name:ident) => { generator!(fn $name() BODY); } }",
        "mod m { use other::*; generator!(seed = 7); }",
    ] {
        let source = format!("unyield::generator!(fn a() BODY); {other}");
        assert_eq!(found(&source), "a", "{other}");
        let file = unyield("expand", &source, None).unwrap();
        assert!(file.contains(other.split("BODY").next().unwrap()), "{file}");
    }
}

#[test]
fn a_method_goes_by_its_type_or_its_trait() {
    let source = "generator!(fn a(free: u8) BODY);
        trait T { generator!(fn a(provided: u8) BODY); }
        impl U<u8> for S { generator!(fn a(implemented: u8) BODY); }";
    assert_eq!(found(source), "a, T::a, S::a");
    for (name, parameter) in [
        ("a", "free"),
        ("T::a", "provided"),
        ("S::a", "implemented"),
        ("U::a", "implemented"),
        ("<S as U>::a", "implemented"),
    ] {
        let machine = unyield("expand", source, Some(name)).unwrap();
        assert_eq!(machine.matches("fn a(").count(), 1, "{name}");
        assert!(machine.contains(&format!("fn a({parameter}")), "{name}");
    }
}

#[test]
fn generators_with_one_path_are_told_apart() {
    let source = "impl A for S { generator!(fn a(first: u8) BODY); }
        impl B<u8> for S { generator!(fn a(second: u8) BODY); }
        impl B<i8> for S { generator!(fn a(third: u8) BODY); }";
    let names = found(source);
    assert_eq!(names, "<S as A>::a, S::a#2, S::a#3");
    for (name, parameter) in names.split(", ").zip(["first", "second", "third"]) {
        let machine = unyield("expand", source, Some(name)).unwrap();
        assert_eq!(machine.matches("fn a(").count(), 1, "{name}");
        assert!(machine.contains(&format!("fn a({parameter}")), "{name}");
    }
}

#[test]
fn a_nested_generator_is_found_and_expanded() {
    let source = "use unyield::generator;
        generator!(
            fn outer() -> impl Iterator<Item = u8> {
                generator!(fn inner() -> impl Iterator<Item = u8> {
                    generator!(fn core() BODY);
                    for n in core() { yield n; }
                });
                for n in inner() { yield n; }
            }
            fn after() BODY
        );";
    assert_eq!(
        found(source),
        "outer, outer::inner, outer::inner::core, after"
    );
    for name in [None, Some("outer"), Some("inner")] {
        let text = unyield("expand", source, name).unwrap();
        assert!(
            !text.contains("generator!") && !text.contains("yield n"),
            "{text}"
        );
        assert_eq!(text.matches("fn core").count(), 1);
        syn::parse_file(&text).unwrap();
    }
    let error = unyield(
        "expand",
        &source.replace("for n in core()", "let = 1;"),
        None,
    )
    .unwrap_err();
    assert!(error.starts_with("error: <stdin>:6:"), "{error}");
}

#[test]
fn a_condition_on_the_call_covers_every_function() {
    let source = "#[cfg(windows)]\nunyield::generator!(fn a() BODY fn b() BODY);";
    let file = unyield("expand", source, None).unwrap();
    // The book replaces one function of a call, and keeps the call for the others.
    let written = source.replace("BODY", "-> impl Iterator<Item = u8> { yield 1; }");
    let partly = unyield_lower::view::expand_in_file(&written, Some("b")).unwrap();
    for file in [file, partly] {
        let items = syn::parse_file(&file).unwrap().items;
        assert_eq!(items.len(), 2);
        for item in items {
            let (syn::Item::Fn(syn::ItemFn { attrs, .. })
            | syn::Item::Macro(syn::ItemMacro { attrs, .. })) = item
            else {
                panic!("{file}");
            };
            assert!(attrs[0].path().is_ident("cfg"), "{file}");
        }
    }
}

#[test]
fn code_outside_a_generator_may_nest_and_chain_without_limit() {
    let chain = "if x {} else ".repeat(1000);
    let nest = format!("{}{}", "{(".repeat(5000), ")}".repeat(5000));
    let source = format!("fn main() {{ {chain} {nest} }} generator!(fn a() BODY);");
    assert!(unyield("expand", &source, None).unwrap().contains(&nest));
}
