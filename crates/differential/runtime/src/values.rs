//! The vocabulary of the programs. Nearly every call logs an event, and any event can panic.

use std::cell::Cell;
use std::fmt;
use std::ops::Add;

use crate::log::{event, next_serial, throw};

pub const ZERO: u32 = 0;

pub fn see(number: u32) {
    event("see", number, None);
}

pub fn roll() -> u32 {
    let number = throw(3);
    event("roll", number, None);
    number
}

/// True two times in three, so that loops usually go round.
pub fn flip() -> bool {
    roll() != 0
}

/// A value that logs its uses and its drop.
pub struct Guard {
    // Cells, so that an oracle can change a guard that its `finally` block has borrowed.
    pub(crate) label: Cell<u32>,
    pub(crate) serial: Cell<u32>,
}

pub fn guard(label: u32) -> Guard {
    let serial = next_serial();
    event("make", label, Some(serial));
    Guard {
        label: label.into(),
        serial: serial.into(),
    }
}

impl Guard {
    fn log(&self, what: &'static str) -> u32 {
        event(what, self.label.get(), Some(self.serial.get()));
        self.label.get()
    }

    pub fn touch(&self) -> u32 {
        self.log("touch")
    }

    pub fn bump(&mut self) {
        self.bump_in_place();
    }

    /// What `bump` does, for the oracle.
    pub fn bump_in_place(&self) {
        self.label.set(self.log("bump") + 100);
    }

    pub fn twin(&self) -> Guard {
        guard(self.log("twin"))
    }

    pub fn view(&self) -> View<'_> {
        View(self)
    }

    /// Consumes the guard, as its name suggests.
    pub fn into_label(self) -> u32 {
        self.log("consume")
    }

    /// Consumes the guard, though its name does not say so.
    pub fn settle(self) -> u32 {
        self.log("consume")
    }

    /// Consumes the guard, and makes another.
    pub fn successor(self) -> Guard {
        guard(self.log("consume"))
    }

    /// Does not consume the guard, though its name says so.
    pub fn into_nothing(&self) -> u32 {
        self.log("touch")
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        self.log("drop");
    }
}

impl fmt::Display for Guard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.log("show").fmt(f)
    }
}

impl PartialEq for Guard {
    fn eq(&self, other: &Guard) -> bool {
        self.touch() == other.touch()
    }
}

impl Add<u32> for Guard {
    type Output = u32;
    fn add(self, number: u32) -> u32 {
        self.into_label() + number
    }
}

/// A borrower that is not `Copy` and has no destructor, like `Chars`.
pub struct View<'a>(&'a Guard);

impl View<'_> {
    pub fn step(&mut self) {
        self.0.touch();
    }
}

/// It has no destructor of its own, so it can be taken apart.
pub struct Pair {
    pub left: Guard,
    pub right: Guard,
}

pub fn pair(label: u32) -> Pair {
    Pair {
        left: guard(label),
        right: guard(label),
    }
}

/// Two of its fields can be moved out and leave an empty value behind.
pub struct Parcel {
    pub label: u32,
    pub spare: Option<Guard>,
    pub wrapping: Guard,
    pub contents: Vec<Guard>,
}

pub fn parcel(label: u32) -> Parcel {
    Parcel {
        label,
        spare: maybe(label),
        wrapping: guard(label),
        contents: list(label),
    }
}

pub fn maybe(label: u32) -> Option<Guard> {
    flip().then(|| guard(label))
}

pub fn list(label: u32) -> Vec<Guard> {
    vec![guard(label), guard(label)]
}

/// An iterator that logs its own pulls and drop.
pub fn guards(label: u32) -> impl Iterator<Item = Guard> {
    let source = guard(label);
    (0..2).map(move |_| source.twin())
}

pub fn tuples(label: u32) -> impl Iterator<Item = (Guard, Guard)> {
    guards(label).map(|first| (first.twin(), first))
}

pub fn take<T>(_value: T) {
    event("take", 0, None);
}

pub fn look(guard: &Guard) {
    guard.touch();
}

pub fn call<T>(closure: impl FnOnce() -> T) {
    closure();
}

pub fn text(text: String) {
    see(text.bytes().map(u32::from).sum());
}

/// What `check` fails with. `?` turns it into a `Failure`.
pub struct Fault(u32);

pub struct Failure(pub(crate) u32);

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Failure {
        event("convert", fault.0, None);
        Failure(fault.0)
    }
}

pub fn check(label: u32) -> Result<Guard, Fault> {
    maybe(label).ok_or(Fault(label))
}

/// A type that the driver can pass as an argument.
pub trait Argument {
    fn new(label: u32) -> Self;
}

impl Argument for u32 {
    fn new(label: u32) -> u32 {
        label
    }
}

impl Argument for Guard {
    fn new(label: u32) -> Guard {
        guard(label)
    }
}

impl Argument for Pair {
    fn new(label: u32) -> Pair {
        pair(label)
    }
}

impl Argument for Option<Guard> {
    fn new(label: u32) -> Self {
        maybe(label)
    }
}

impl Argument for Vec<Guard> {
    fn new(label: u32) -> Self {
        list(label)
    }
}

impl Argument for (Guard, Guard) {
    fn new(label: u32) -> Self {
        (guard(label), guard(label))
    }
}

/// A type that a program can yield.
pub trait Item {
    /// Logs the item as its consumer receives it.
    fn receive(&self);
}

impl Item for u32 {
    fn receive(&self) {
        event("item", *self, None);
    }
}

impl Item for Guard {
    fn receive(&self) {
        self.log("item");
    }
}

impl Item for Option<u32> {
    fn receive(&self) {
        match self {
            Some(number) => number.receive(),
            None => event("failure", 0, None),
        }
    }
}

impl Item for Result<u32, Failure> {
    fn receive(&self) {
        match self {
            Ok(number) => number.receive(),
            Err(failure) => event("failure", failure.0, None),
        }
    }
}
