//! Finds the record lengths of a map whose prototypes are missing.
//!
//! At the first record of an unknown pid we try tails of 0, 1 and 2 words, and keep the first after
//! which a believable record starts or the file ends. A guess that fails later is taken back.

use super::object::{MAX_INVENTORY_DEPTH, RECORD_SIZE, Tails, fixed_tail, subtype_tail};
use super::{HEXES, Oddity};
use crate::BinaryError;
use crate::pro::{ObjectType, Subtype};

const LONGEST_GUESS: usize = 2;
/// Backtracking stops after this many passes' worth of records, so a garbled file fails quickly.
const PASSES: usize = 16;

pub(super) struct Reading {
    pub tails: Tails,
    pub oddities: Vec<Oddity>,
}

/// What may follow a guessed tail. Each level admits all that the one before does.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Tolerance {
    Believable,
    /// Pid -1 is tried only second. The word after every pid is -1, so allowing it also allows shifted readings.
    Junk,
    OddValues,
}

pub(super) fn find_reading(
    bytes: &[u8],
    start: usize,
    version: u32,
    subtype_of: &mut dyn FnMut(i32) -> Option<Subtype>,
) -> Result<Reading, BinaryError> {
    let mut attempt = |tolerance, use_subtypes: bool, allow_trailing| {
        let mut known =
            |pid| use_subtypes.then(|| subtype_of(pid)).flatten().map(|subtype| subtype_tail(subtype, version));
        let search = TailSearch {
            bytes,
            tolerance,
            allow_trailing,
            known: &mut known,
            tails: Tails::new(),
            guesses: Vec::new(),
            junk: Vec::new(),
        };
        search.run(start)
    };
    let error = match attempt(Tolerance::Believable, true, false) {
        Ok(reading) => return Ok(reading),
        Err(error) => error,
    };
    attempt(Tolerance::Junk, true, false)
        .or_else(|_| attempt(Tolerance::OddValues, true, false))
        .or_else(|_| {
            let mut reading = attempt(Tolerance::Junk, false, false)?;
            reading.oddities.push(Oddity::SubtypesIgnored { offset: error.offset as usize });
            Ok(reading)
        })
        .or_else(|_: BinaryError| attempt(Tolerance::Believable, true, true))
        .map_err(|_| error)
}

/// A position between records, with the counts that are still open.
#[derive(Clone)]
struct RecordWalk {
    offset: usize,
    lists_begun: i32,
    left_in_list: usize,
    left_in_inventories: Vec<usize>,
}

/// A guess that can be taken back: the walk stands just before the tail.
struct Guess {
    walk: RecordWalk,
    pid: i32,
    words: usize,
    junk_seen: usize,
}

struct TailSearch<'a> {
    bytes: &'a [u8],
    tolerance: Tolerance,
    allow_trailing: bool,
    known: &'a mut dyn FnMut(i32) -> Option<usize>,
    tails: Tails,
    guesses: Vec<Guess>,
    junk: Vec<usize>,
}

fn failure(field: &str, offset: usize, problem: impl Into<String>) -> BinaryError {
    BinaryError { field: format!("objects.{field}"), offset: offset as u64, problem: problem.into() }
}

impl TailSearch<'_> {
    fn run(mut self, start: usize) -> Result<Reading, BinaryError> {
        self.word(start, "total")?;
        let mut walk =
            RecordWalk { offset: start + 4, lists_begun: 0, left_in_list: 0, left_in_inventories: Vec::new() };
        let mut furthest = failure("total", start, "no reading of the objects fits the file");
        let mut after_guess = false;
        for _ in 0..(self.bytes.len() / RECORD_SIZE + 1) * PASSES {
            match self.step(&mut walk, after_guess) {
                Ok(Some(guessed)) => after_guess = guessed,
                Ok(None) => {
                    let mut oddities: Vec<_> = self.junk.iter().map(|&offset| Oddity::JunkRecord { offset }).collect();
                    if walk.offset < self.bytes.len() {
                        oddities.push(Oddity::TrailingBytes { offset: walk.offset });
                    }
                    return Ok(Reading { tails: self.tails, oddities });
                }
                Err(error) => {
                    if error.offset >= furthest.offset {
                        furthest = error;
                    }
                    let Some(resumed) = self.guess_again() else { break };
                    (walk, after_guess) = (resumed, true);
                }
            }
        }
        Err(furthest)
    }

    fn guess_again(&mut self) -> Option<RecordWalk> {
        loop {
            let guess = self.guesses.last_mut()?;
            if guess.words < LONGEST_GUESS {
                guess.words += 1;
                self.tails.insert(guess.pid, guess.words);
                self.junk.truncate(guess.junk_seen);
                return Some(RecordWalk { offset: guess.walk.offset + 4 * guess.words, ..guess.walk.clone() });
            }
            self.tails.remove(&guess.pid);
            self.guesses.pop();
        }
    }

    /// Steps over one record and says whether its tail was a guess. Returns `None` after the last record.
    fn step(&mut self, walk: &mut RecordWalk, after_guess: bool) -> Result<Option<bool>, BinaryError> {
        if !self.reach_record(walk)? {
            return match self.bytes.len().checked_sub(walk.offset) {
                None => Err(failure("tail", self.bytes.len(), "the file ends here")),
                Some(left) if left > 0 && !self.allow_trailing => {
                    Err(failure("total", walk.offset, format!("{left} bytes follow the last object")))
                }
                Some(_) => Ok(None),
            };
        }
        let at = walk.offset;
        let Some(record) = self.bytes.get(at..at + RECORD_SIZE) else {
            return Err(failure("record", at.min(self.bytes.len()), "the file ends inside this object"));
        };
        let words = record.as_chunks::<4>().0;
        let [tile, rotation, elevation, pid, length, capacity] =
            [1, 7, 10, 11, 18, 19].map(|i| i32::from_be_bytes(words[i]));
        if pid == -1 {
            self.junk.push(at);
        } else if ObjectType::of(pid).is_none() {
            return Err(failure("pid", at + 44, format!("pid {pid:#010x} has no object type from 0 to 5")));
        }
        if after_guess {
            let on_this_elevation = !walk.left_in_inventories.is_empty() || elevation == walk.lists_begun - 1;
            let admitted = if pid == -1 {
                self.tolerance >= Tolerance::Junk && length == 0 && on_this_elevation
            } else {
                let usual = (-1..HEXES).contains(&tile) && (0..6).contains(&rotation) && length <= capacity;
                let odd_allowed = self.tolerance >= Tolerance::OddValues;
                (1..=0xFFFF).contains(&(pid & 0xFF_FFFF)) && (usual && on_this_elevation || odd_allowed)
            };
            if !admitted {
                return Err(failure("record", at, "no object starts here, whatever the length of the one before"));
            }
        }
        if length != 0 {
            if walk.left_in_inventories.len() == MAX_INVENTORY_DEPTH {
                let problem = format!("inventories nest deeper than {MAX_INVENTORY_DEPTH}");
                return Err(failure("inventory", at + 72, problem));
            }
            walk.left_in_inventories.push(self.count(at + 72, "inventory_length")?);
        }
        walk.offset += RECORD_SIZE;
        if let Some(words) = fixed_tail(pid).or_else(|| self.tails.get(&pid).copied()) {
            walk.offset += 4 * words;
            return Ok(Some(false));
        }
        let known = (self.known)(pid);
        self.tails.insert(pid, known.unwrap_or(0));
        match known {
            Some(words) => walk.offset += 4 * words,
            None => self.guesses.push(Guess { walk: walk.clone(), pid, words: 0, junk_seen: self.junk.len() }),
        }
        Ok(Some(known.is_none()))
    }

    /// Steps over the quantity or the list counts that are due. Returns false when no record is left.
    fn reach_record(&self, walk: &mut RecordWalk) -> Result<bool, BinaryError> {
        while walk.left_in_inventories.pop_if(|left| *left == 0).is_some() {}
        if let Some(left) = walk.left_in_inventories.last_mut() {
            *left -= 1;
            walk.offset += 4;
            return Ok(true);
        }
        while walk.left_in_list == 0 {
            if walk.lists_begun == 3 {
                return Ok(false);
            }
            walk.left_in_list = self.count(walk.offset, "count")?;
            walk.offset += 4;
            walk.lists_begun += 1;
        }
        walk.left_in_list -= 1;
        Ok(true)
    }

    fn count(&self, offset: usize, field: &str) -> Result<usize, BinaryError> {
        let count = self.word(offset, field)?;
        usize::try_from(count).map_err(|_| failure(field, offset, format!("the count {count} is negative")))
    }

    fn word(&self, offset: usize, field: &str) -> Result<i32, BinaryError> {
        match self.bytes.get(offset..).and_then(<[u8]>::first_chunk) {
            Some(word) => Ok(i32::from_be_bytes(*word)),
            None => Err(failure(field, offset.min(self.bytes.len()), "the file ends here")),
        }
    }
}
