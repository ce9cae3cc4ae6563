//! The random programs.

use differential::{Report, random};

use crate::COMPILER;

const SEEDS: u64 = 120;

#[test]
fn both_lowerings_accept_every_program_and_agree() {
    let mut report = Report::default();
    random::judge(&COMPILER, 0..SEEDS, &mut report).unwrap();
    assert!(report.all_agreed(), "{report}");
}

#[test]
fn the_programs_use_every_construct() {
    let text: String = (0..SEEDS).map(random::generate).collect();
    let constructs = "
        if let | else if | ) if flip() => | => yield | ) else { | loop { | while let
        for ( | continue 'l | break 'l | return; | return None | return Err | panic! | } finally {
        = if | = match | : loop | .into_label() | = &mut | yield g | &'a mut self
        T: Held | + Clone | Box<dyn | Edition: 2021";
    let parts = constructs.lines().flat_map(|line| line.trim().split(" | "));
    let missing = Vec::from_iter(parts.filter(|part| !text.contains(part)));
    assert_eq!(missing, [""; 0]);
}

/// The heapless lowering writes other code for each of these.
#[test]
fn the_programs_take_every_path_of_the_heapless_lowering() {
    let programs = Vec::from_iter((0..SEEDS).map(random::generate));
    let assert_some = |path: &str, takes_it: &dyn Fn(&str) -> bool| {
        assert!(programs.iter().any(|text| takes_it(text)), "{path}");
    };
    let is_short = |text: &str| text.matches("yield").count() <= 6;

    let is_fallible = |text: &str| text.contains("#[fallible]");

    assert_some("copied statements", &|text| {
        is_short(text) && text.contains("if ")
    });
    assert_some("joins", &|text| !is_short(text));
    assert_some("no straight fold", &|text| text.contains("try {"));
    assert_some("no shared state", &|text| {
        text.contains("Debug") && text.contains(": for")
    });
    assert_some("too many to carry", &|text| text.contains("measure(&["));
    assert_some("? that yields", &|text| {
        text.contains('?') && !is_fallible(text)
    });
    assert_some("? that returns", &|text| {
        text.contains('?') && is_fallible(text)
    });
    assert_some("a shadowed name", &|text| {
        words_after("let mut ", text)
            .any(|name| text.matches(&format!("let mut {name} =")).count() > 1)
    });
    assert_some("a parameter's slot for a loop", &|text| {
        words_after(" in ", text).any(|name| text.contains(&format!(" {name}: impl Iterator")))
    });
}

fn words_after<'a>(start: &'a str, text: &'a str) -> impl Iterator<Item = &'a str> {
    let rests = text.split(start).skip(1);
    rests.filter_map(|rest| rest.split(' ').next())
}
