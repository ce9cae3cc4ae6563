//! Methods that read, change or consume `self`.

use std::collections::VecDeque;
use unyield::generator;

#[derive(Default)]
struct Inventory {
    stock: Vec<(String, u32)>,
    orders: VecDeque<String>,
    inspected: usize,
    busy: bool,
}

impl Inventory {
    fn sample() -> Self {
        Self {
            stock: vec![("tea".into(), 1), ("jam".into(), 9)],
            orders: ["tea", "tea", "jam"].map(String::from).into(),
            ..Self::default()
        }
    }

    fn take_one(&mut self, wanted: &str) -> Option<u32> {
        let (_, count) = self.stock.iter_mut().find(|(name, _)| name == wanted)?;
        *count = count.checked_sub(1)?;
        Some(*count)
    }

    generator!(
        fn scarce(&mut self, below: u32) -> impl Iterator<Item = &str> {
            for (name, count) in &self.stock {
                self.inspected += 1;
                if *count < below {
                    yield name.as_str();
                }
            }
        }

        fn restock(&mut self, level: u32) -> impl Iterator<Item = String> {
            for (name, count) in self.stock.iter_mut() {
                if *count < level {
                    yield format!("ordering {} {name}", level - *count);
                    *count = level;
                }
            }
            self.inspected = 0;
        }

        fn into_labels(self) -> impl Iterator<Item = String> {
            for (name, count) in self.stock {
                yield format!("{count} x {name}");
            }
            if !self.orders.is_empty() {
                yield format!("{} open orders", self.orders.len());
            }
        }
    );

    generator!(
        fn fulfil(&mut self) -> impl Iterator<Item = Result<u32, String>> {
            self.busy = true;
            try {
                while let Some(order) = self.orders.pop_front() {
                    yield self.take_one(&order).ok_or(order);
                }
            } finally {
                self.busy = false;
            }
        }
    );
}

#[test]
fn scarce_counts_what_it_inspects() {
    let mut inventory = Inventory::sample();
    assert_eq!(inventory.scarce(5).collect::<Vec<_>>(), ["tea"]);
    assert_eq!(inventory.inspected, 2);
}

#[test]
fn restock_changes_the_stock() {
    let mut inventory = Inventory::sample();
    assert_eq!(inventory.restock(5).collect::<Vec<_>>(), ["ordering 4 tea"]);
    assert_eq!(inventory.stock[0].1, 5);
}

#[test]
fn into_labels_takes_self_apart() {
    let labels: Vec<_> = Inventory::sample().into_labels().collect();
    assert_eq!(labels, ["1 x tea", "9 x jam", "3 open orders"]);
}

#[test]
fn fulfil_is_not_busy_after_an_early_stop() {
    let mut inventory = Inventory::sample();
    let results: Vec<_> = inventory.fulfil().take(2).collect();
    assert_eq!(results, [Ok(0), Err("tea".into())]);
    assert!(!inventory.busy);
    assert_eq!(inventory.orders, ["jam"]);
}

struct Grid<T> {
    width: usize,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    const STEPS: [(isize, isize); 4] = [(0, -1), (-1, 0), (1, 0), (0, 1)];

    generator!(
        fn neighbours(&self, (x, y): (usize, usize)) -> impl Iterator<Item = &T> {
            for (dx, dy) in Self::STEPS {
                if let Some(x) = x.checked_add_signed(dx)
                    && let Some(y) = y.checked_add_signed(dy)
                    && x < self.width
                    && let Some(cell) = self.cells.get(y * self.width + x)
                {
                    yield cell;
                }
            }
        }
    );
}

#[test]
fn neighbours_stay_on_the_grid() {
    let cells = "abcdef".chars().collect();
    let grid = Grid { width: 3, cells };
    assert_eq!(grid.neighbours((2, 0)).collect::<String>(), "bf");
}

enum Instruction {
    Push(i64),
    Decrement,
    Print,
    JumpUnlessZero(usize),
}

struct Interpreter {
    program: Vec<Instruction>,
    stack: Vec<i64>,
    counter: usize,
}

impl Interpreter {
    generator!(
        fn run(mut self) -> impl Iterator<Item = Result<i64, &'static str>> {
            while let Some(instruction) = self.program.get(self.counter) {
                self.counter += 1;
                match *instruction {
                    Instruction::Push(value) => self.stack.push(value),
                    Instruction::Decrement => *self.stack.last_mut().ok_or("empty stack")? -= 1,
                    Instruction::Print => yield self.stack.last().copied().ok_or("empty stack"),
                    Instruction::JumpUnlessZero(target) => {
                        if self.stack.last() != Some(&0) {
                            self.counter = target;
                        }
                    }
                }
            }
        }
    );
}

#[test]
fn the_interpreter_counts_down() {
    use Instruction::*;
    let interpreter = Interpreter {
        program: vec![Push(3), Print, Decrement, JumpUnlessZero(1)],
        stack: Vec::new(),
        counter: 0,
    };
    assert_eq!(interpreter.run().collect::<Vec<_>>(), [Ok(3), Ok(2), Ok(1)]);
}
