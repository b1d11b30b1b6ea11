//! Reads the step on one line.

use crate::ModNames;
use crate::step::{PlayAction, PlayValue, Quantity, Who, Wording};
use crate::words::{Words, unquoted};
use std::ops::RangeInclusive;
use vaultbake_diagnostics::{Code, Diagnostic, did_you_mean};
use vaultbake_keys::{file_stem, normalize};

#[rustfmt::skip]
const VERBS: [&str; 16] = [
    "seed", "set", "stub", "give", "take", "enter", "place", "talk", "look", "kill", "use", "call", "choose", "leave",
    "wait", "expect",
];
const PRIMARY_STATS: [&str; 7] = ["strength", "perception", "endurance", "charisma", "intelligence", "agility", "luck"];
const OTHER_STATS: [(&str, usize); 3] = [("age", 33), ("gender", 34), ("hit_points", 35)];
#[rustfmt::skip]
const SKILLS: [&str; 18] = [
    "small_guns", "big_guns", "energy_weapons", "unarmed", "melee_weapons", "throwing", "first_aid", "doctor", "sneak",
    "lockpick", "steal", "traps", "science", "repair", "speech", "barter", "gambling", "outdoorsman",
];
const OTHER_QUANTITIES: [&str; 7] = ["money", "experience", "level", "party", "item", "perk", "trait"];
const LINE_KINDS: [&str; 3] = ["reply", "option", "message"];
const OPERATORS: [&str; 6] = ["=", "!=", "<", "<=", ">", ">="];
/// A wait is at most a year, and a stack of items as large as the engine lets one be.
const SECONDS: RangeInclusive<i32> = 0..=365 * 24 * 60 * 60;
const COUNTS: RangeInclusive<i32> = 1..=99_999;

type Parsed<T> = Result<T, Diagnostic>;

struct StepParser<'p, 'a> {
    words: &'p mut Words<'a>,
    names: &'p dyn ModNames,
    scripts: &'p [&'p str],
}

pub fn action(words: &mut Words, names: &dyn ModNames, scripts: &[&str]) -> Parsed<PlayAction> {
    let action = StepParser { words, names, scripts }.action()?;
    match words.take("") {
        Ok(_) => Err(words.error("the step ends before this word; a comment starts with `#`")),
        Err(_) => Ok(action),
    }
}

/// The script that a line acts on. Macros are looked for first in the headers of these.
pub fn script_named(words: &Words) -> Option<String> {
    let verb = words.peek()?.to_ascii_lowercase();
    let all = Vec::from_iter((1..).map_while(|skipped| words.ahead(skipped)));
    let who = match all[..] {
        [.., who, at, _] if at.eq_ignore_ascii_case("at") => who,
        [.., who] => who,
        [] => return None,
    };
    ["place", "talk", "look", "kill", "use", "call"].contains(&&*verb).then(|| stem_of(who))
}

fn stem_of(typed: &str) -> String {
    file_stem(&normalize("", typed)).to_owned()
}

fn integer(word: &str) -> Option<i32> {
    match word.strip_prefix("0x").or(word.strip_prefix("0X")) {
        Some(digits) => u32::from_str_radix(digits, 16).ok().map(|bits| bits as i32),
        None => word.parse().ok(),
    }
}

impl StepParser<'_, '_> {
    fn action(&mut self) -> Parsed<PlayAction> {
        let verb = self.words.take("a step")?.to_ascii_lowercase();
        Ok(match &*verb {
            "seed" => PlayAction::Seed { seed: self.number_in("a seed", 1..=i32::MAX)? },
            "set" => self.setting()?,
            "stub" => {
                PlayAction::Stub { stub: self.words.rest().parse().map_err(|why: String| self.words.error(why))? }
            }
            "give" => {
                let count = if self.words.ahead(1).is_some() { self.number_in("a count", COUNTS)? } else { 1 };
                PlayAction::Give { count, pid: self.pid()? }
            }
            "take" => PlayAction::Take { pid: self.pid()? },
            "enter" => PlayAction::Enter { map: format!("maps/{}.map", stem_of(self.words.take("a map's name")?)) },
            "place" => PlayAction::Place { script: stem_of(self.words.take("a script's name")?) },
            "talk" => PlayAction::Talk { who: self.who_after("to")? },
            "look" => PlayAction::Look { who: self.who_after("at")? },
            "kill" => PlayAction::Kill { who: self.who()? },
            "use" => self.usage()?,
            "call" => {
                let procedure = self.words.take("a procedure's name")?.to_ascii_lowercase();
                self.words.require("of")?;
                PlayAction::Call { procedure, who: self.who()? }
            }
            "choose" => PlayAction::Choose { message: self.wording()? },
            "leave" => PlayAction::Leave,
            "wait" => PlayAction::Wait { seconds: self.number_in("a number of seconds", SECONDS)? },
            "expect" => self.expectation()?,
            _ => return Err(self.words.error(format!("`{verb}` is not a step{}", did_you_mean(&verb, VERBS)))),
        })
    }

    fn resolve(&self, word: &str, scripts: &[&str]) -> Parsed<i32> {
        if word.starts_with(|letter: char| letter.is_ascii_digit() || "+-".contains(letter)) {
            return integer(word).ok_or_else(|| self.words.error(format!("{word} is not a whole number of 32 bits")));
        }
        self.names
            .number(word, scripts)
            .map_err(|why| Diagnostic { code: Code::UndefinedName, ..self.words.error(why) })
    }

    fn number_in(&mut self, wanted: &str, range: RangeInclusive<i32>) -> Parsed<i32> {
        let word = self.words.take(wanted)?;
        let number = self.resolve(word, self.scripts)?;
        let complaint = || self.words.error(format!("{wanted} is from {} to {}", range.start(), range.end()));
        Some(number).filter(|number| range.contains(number)).ok_or_else(complaint)
    }

    fn pid(&mut self) -> Parsed<i32> {
        self.number_in("an item's pid", 1..=0xFF_FFFF)
    }

    fn who_after(&mut self, filler: &str) -> Parsed<Who> {
        if self.words.ahead(1).is_some() {
            self.words.skip(filler);
        }
        self.who()
    }

    fn who(&mut self) -> Parsed<Who> {
        let script = stem_of(self.words.take("a script's name")?);
        let hex = self.words.skip("at").then(|| self.number_in("a hex", 0..=39_999)).transpose()?;
        Ok(Who { script, hex })
    }

    fn usage(&mut self) -> Parsed<PlayAction> {
        if !self.words.ahead(1).is_some_and(|word| word.eq_ignore_ascii_case("on")) {
            return Ok(PlayAction::Use { who: self.who()? });
        }
        let skill = SKILLS.iter().position(|skill| self.words.skip(skill));
        let pid = if skill.is_none() { self.pid()? } else { 0 };
        self.words.require("on")?;
        let who = self.who()?;
        Ok(match skill {
            Some(skill) => PlayAction::UseSkill { skill, who },
            None => PlayAction::UseItem { pid, who },
        })
    }

    fn text(&self, word: &str) -> Parsed<Option<String>> {
        match unquoted(word) {
            None if word.starts_with(['"', '“', '„']) => Err(self.words.error("this text has no closing quote")),
            text => Ok(text.map(str::to_owned)),
        }
    }

    fn wording(&mut self) -> Parsed<Wording> {
        let word = self.words.take("a message's number, or some of its words in quotes,")?;
        match (self.text(word)?, word.rsplit_once(':')) {
            (Some(words), _) if words.trim().is_empty() => Err(self.words.error("these quotes hold no words")),
            (Some(words), _) => Ok(Wording::Words { words }),
            (None, Some((file, number))) => Ok(Wording::Number {
                file: Some(format!("dialog/{}", stem_of(file))),
                number: self.resolve(number, self.scripts)?,
            }),
            (None, None) => Ok(Wording::Number { file: None, number: self.resolve(word, self.scripts)? }),
        }
    }

    fn quantity(&mut self) -> Parsed<Quantity> {
        let word = self.words.take("a variable, a stat or the like")?;
        let lower = word.to_ascii_lowercase();
        let stats = PRIMARY_STATS.into_iter().zip(0..).chain(OTHER_STATS);
        let index = |name, scripts: &[&str]| {
            let number = self.resolve(name, scripts)?;
            if number < 0 { Err(self.words.error("a variable's number cannot be negative")) } else { Ok(number) }
        };
        Ok(match (&*lower, word.split_once('.')) {
            ("money", _) => Quantity::Money,
            ("experience", _) => Quantity::Experience,
            ("level", _) => Quantity::Level,
            ("party", _) => Quantity::Party,
            ("item", _) => Quantity::Item { pid: self.pid()? },
            ("perk", _) => Quantity::Perk { number: self.number_in("a perk's number", 0..=118)? },
            ("trait", _) => Quantity::Trait { number: self.number_in("a trait's number", 0..=15)? },
            _ if let Some((_, number)) = stats.clone().find(|(name, _)| *name == lower) => Quantity::Stat { number },
            _ if let Some(number) = SKILLS.iter().position(|name| *name == lower) => Quantity::Skill { number },
            (_, Some((_, name))) if lower.starts_with("global.") => {
                Quantity::Global { number: index(name, self.scripts)? }
            }
            (_, Some((_, name))) if lower.starts_with("map.") => Quantity::Map { number: index(name, self.scripts)? },
            (_, Some((script, name))) => {
                let (script, lower) = (stem_of(script), name.to_ascii_lowercase());
                match lower
                    .starts_with("local.")
                    .then(|| &name["local.".len()..])
                    .or(lower.starts_with("lvar_").then_some(name))
                {
                    Some(number) => Quantity::Local { number: index(number, &[&script])?, script },
                    None => Quantity::Variable { script, name: lower },
                }
            }
            _ if let Some(number) = self.names.global(word) => Quantity::Global { number },
            _ if lower.starts_with("gvar_") => Quantity::Global { number: index(word, self.scripts)? },
            _ if lower.starts_with("mvar_") => Quantity::Map { number: index(word, self.scripts)? },
            _ if lower.starts_with("lvar_") => {
                return Err(self.words.error(format!("say whose variable this is, as in `guard.{word}`")));
            }
            _ => {
                let known = stats.map(|(name, _)| name).chain(SKILLS).chain(OTHER_QUANTITIES).chain(LINE_KINDS);
                let message = format!("`{word}` is no variable, stat or skill{}", did_you_mean(&lower, known));
                return Err(Diagnostic { code: Code::UndefinedName, ..self.words.error(message) });
            }
        })
    }

    fn value(&mut self, quantity: &Quantity) -> Parsed<PlayValue> {
        let word = self.words.take("a value")?;
        let words = [("false", 0), ("true", 1), ("male", 0), ("female", 1)];
        match (self.text(word)?, quantity) {
            (Some(text), Quantity::Variable { .. }) => Ok(PlayValue::Text(text)),
            (Some(_), _) => Err(self.words.error("only a script's own variable can hold text")),
            _ if let Some((_, value)) = words.iter().find(|(name, _)| word.eq_ignore_ascii_case(name)) => {
                Ok(PlayValue::Int(*value))
            }
            _ => self.resolve(word, self.scripts).map(PlayValue::Int),
        }
    }

    fn setting(&mut self) -> Parsed<PlayAction> {
        let quantity = self.quantity()?;
        let range = match quantity {
            Quantity::Party => return Err(self.words.error("only scripts can change the party")),
            Quantity::Stat { number: ..7 } => 1..=10,
            Quantity::Stat { number: 34 } | Quantity::Trait { .. } => 0..=1,
            Quantity::Skill { .. } => 0..=300,
            Quantity::Level => 1..=98,
            Quantity::Global { .. } | Quantity::Map { .. } | Quantity::Local { .. } | Quantity::Variable { .. } => {
                i32::MIN..=i32::MAX
            }
            _ => 0..=i32::MAX,
        };
        self.words.require("=")?;
        match self.value(&quantity)? {
            PlayValue::Int(value) if !range.contains(&value) => {
                Err(self.words.error(format!("this is from {} to {}", range.start(), range.end())))
            }
            value => Ok(PlayAction::Set { quantity, value }),
        }
    }

    fn expectation(&mut self) -> Parsed<PlayAction> {
        let present = !self.words.skip("no");
        if let Some(kind) = LINE_KINDS.into_iter().find(|kind| self.words.skip(kind)) {
            return Ok(PlayAction::ExpectLine { kind, message: self.wording()?, present });
        } else if present && self.words.skip("end") {
            return Ok(PlayAction::ExpectEnd);
        }
        let quantity = self.quantity()?;
        if !present
            || self.words.peek().is_none()
                && matches!(quantity, Quantity::Item { .. } | Quantity::Perk { .. } | Quantity::Trait { .. })
        {
            return Ok(PlayAction::Expect {
                quantity,
                operator: if present { "!=" } else { "=" },
                value: PlayValue::Int(0),
            });
        }
        let typed = self.words.take("`=` and a value")?;
        let operator = OPERATORS.into_iter().find(|known| *known == typed || typed == "==");
        let operator =
            operator.ok_or_else(|| self.words.error(format!("one of {} belongs here", OPERATORS.join(" "))))?;
        Ok(PlayAction::Expect { value: self.value(&quantity)?, quantity, operator })
    }
}
