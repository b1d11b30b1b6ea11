//! Spellings, each stored once with all that is known of it. A token points
//! at its symbol, so later stages neither hash nor compare text.

use super::kind::{self, Meaning};
use bumpalo::Bump;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::borrow::Cow;
use std::cell::RefCell;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex};

pub type Symbol = &'static SymbolData;

pub struct SymbolData {
    pub text: &'static [u8],
    pub meaning: Meaning,
    /// Each identifier has a small number of its own, so that tables can be arrays. All other tokens have 0.
    pub slot: u32,
    /// The slot of the same identifier in lower case.
    pub folded_slot: u32,
    /// The hash of the text. Unlike a slot it is the same in every run, so the cache can store it.
    pub hash: u32,
    macro_slot: AtomicU32,
}

pub static END_OF_FILE: SymbolData = SymbolData {
    text: b"",
    meaning: Meaning::END_OF_FILE,
    slot: 0,
    folded_slot: 0,
    hash: 0,
    macro_slot: AtomicU32::new(0),
};

static MACRO_SLOTS: AtomicU32 = AtomicU32::new(1);

/// Returns the size that a macro table needs for all the names that have been defined so far.
pub fn macro_slots() -> usize {
    MACRO_SLOTS.load(Relaxed) as usize
}

impl SymbolData {
    /// Returns the name's place in the macro table, which is 0 while no file defines it. Most names never get
    /// one, and a header's come in a row, so the table is small and filling it is quick.
    #[inline]
    pub fn macro_slot(&self) -> u32 {
        self.macro_slot.load(Relaxed)
    }

    pub fn claim_macro_slot(&self) -> u32 {
        let claim = |slot| (slot == 0).then(|| MACRO_SLOTS.fetch_add(1, Relaxed));
        _ = self.macro_slot.fetch_update(Relaxed, Relaxed, claim);
        self.macro_slot.load(Relaxed)
    }

    pub fn spelling(&self) -> Cow<'static, str> {
        String::from_utf8_lossy(self.text)
    }
}

type SymbolTable = FxHashMap<&'static [u8], Symbol>;

#[derive(Default)]
struct Shared {
    table: SymbolTable,
    slots: u32,
    /// This holds the symbols and their texts.
    arena: Bump,
}

static SHARED: LazyLock<Mutex<Shared>> = LazyLock::new(Mutex::default);

/// This counts the times that the spellings were forgotten, so that each thread can drop its view of them.
static GENERATION: AtomicU32 = AtomicU32::new(0);
static HOLDERS: AtomicUsize = AtomicUsize::new(0);

/// While one of these exists, the spellings are not forgotten.
pub struct SymbolHolder(());

impl SymbolHolder {
    pub fn new() -> Self {
        HOLDERS.fetch_add(1, Relaxed);
        SymbolHolder(())
    }
}

impl Drop for SymbolHolder {
    fn drop(&mut self) {
        HOLDERS.fetch_sub(1, Relaxed);
    }
}

pub fn spelling_count() -> usize {
    SHARED.lock().expect("nothing panics under this lock").table.len()
}

/// Frees all spellings, since typing makes new ones without end. It does nothing, and returns false, while any
/// `Unit` exists.
///
/// # Safety
///
/// No other thread may be in this crate's code, and no syntax tree or spelling may have outlived its units.
pub unsafe fn forget_spellings() -> bool {
    let mut shared = SHARED.lock().expect("nothing panics under this lock");
    let is_unused = HOLDERS.load(Relaxed) == 0;
    if is_unused {
        *shared = Shared::default();
        MACRO_SLOTS.store(1, Relaxed);
        GENERATION.fetch_add(1, Relaxed);
    }
    is_unused
}

impl Shared {
    fn intern(&mut self, text: &[u8]) -> Symbol {
        if let Some(symbol) = self.table.get(text) {
            return symbol;
        }
        let (meaning, slot, folded_slot) = if text.first().is_some_and(|&first| super::starts_identifier(first)) {
            let folded = text.iter().any(u8::is_ascii_uppercase).then(|| self.intern(&text.to_ascii_lowercase()));
            self.slots += 1;
            match folded {
                Some(folded) => (folded.meaning, self.slots, folded.slot),
                None => (kind::of_word(&String::from_utf8_lossy(text)), self.slots, self.slots),
            }
        } else {
            (kind::of_other(text), 0, 0)
        };
        let hash = FxBuildHasher.hash_one(text) as u32;
        // SAFETY: what an arena holds never moves, and only `forget_spellings` frees it.
        let arena = unsafe { &*std::ptr::from_ref(&self.arena) };
        let symbol = &*arena.alloc(SymbolData {
            text: arena.alloc_slice_copy(text),
            meaning,
            slot,
            folded_slot,
            hash,
            macro_slot: AtomicU32::new(0),
        });
        self.table.insert(symbol.text, symbol);
        symbol
    }
}

/// Up to 15 bytes of text and their count, packed so that one comparison tells two spellings apart.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Short(u128);

impl Hash for Short {
    /// FxHash mixes bytes well, but not the high bits of an integer.
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(&self.0.to_le_bytes());
    }
}

/// One thread's view of the symbols, which spares it the lock for spellings that it has seen.
pub struct Interner {
    known: SymbolTable,
    /// Short spellings are keyed by the text itself, so that a look-up follows no pointer.
    short: FxHashMap<Short, Symbol>,
    single_bytes: [Option<Symbol>; 256],
    generation: u32,
}

thread_local! {
    static INTERNER: RefCell<Interner> = RefCell::new(Interner::empty());
}

impl Interner {
    #[cold]
    fn empty() -> Self {
        let (known, short) = Default::default();
        Interner { known, short, single_bytes: [None; 256], generation: GENERATION.load(Relaxed) }
    }

    pub fn with<T>(work: impl FnOnce(&mut Interner) -> T) -> T {
        INTERNER.with_borrow_mut(|interner| {
            if interner.generation != GENERATION.load(Relaxed) {
                *interner = Interner::empty();
            }
            work(interner)
        })
    }

    /// The symbol for the first `length` bytes of `text`.
    #[inline(always)]
    pub fn intern(&mut self, text: &[u8], length: usize) -> Symbol {
        let (spelling, key) = (&text[..length], text.first_chunk().filter(|_| (2..16).contains(&length)));
        let key = key.map(|chunk| Short(u128::from_le_bytes(*chunk) << (128 - 8 * length) | length as u128));
        let known = match (spelling, key) {
            ([byte], _) => self.single_bytes[usize::from(*byte)],
            (_, Some(key)) => self.short.get(&key).copied(),
            _ => self.known.get(spelling).copied(),
        };
        known.unwrap_or_else(|| self.learn(spelling, key))
    }

    #[cold]
    fn learn(&mut self, text: &[u8], key: Option<Short>) -> Symbol {
        let symbol = SHARED.lock().expect("nothing panics under this lock").intern(text);
        match (text, key) {
            ([byte], _) => self.single_bytes[usize::from(*byte)] = Some(symbol),
            (_, Some(key)) => drop(self.short.insert(key, symbol)),
            _ => drop(self.known.insert(symbol.text, symbol)),
        }
        symbol
    }
}

pub fn intern(text: &[u8]) -> Symbol {
    Interner::with(|interner| interner.intern(text, text.len()))
}
