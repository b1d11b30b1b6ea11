//! Macros such as `#define GVAR_RAIN (12)`, against the tables whose numbers they repeat.

use super::shared_numbers::SharedNumbers;
use super::some_of;
use crate::bake::Kind;
use crate::index::{DefinedMacro, IndexedAsset, ListLine, ModIndex, PlaceFinder, list_key};
use rustc_hash::{FxHashMap, FxHashSet};
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_facts::{FactDetail, MacroHash, Thing};
use vaultbake_schemas::gam;

/// Each name of a `.gam`, in upper case, with its numbers.
type VariableNumbers = FxHashMap<String, Vec<i32>>;

struct NumberRules<'i> {
    index: &'i ModIndex<'i>,
    /// The variables of each `.gam`, by its key.
    variables: FxHashMap<&'i str, VariableNumbers>,
    /// The numbers of `maps.txt`, by each map's name and by its file's, without blanks or `_`.
    maps: FxHashMap<String, Vec<i32>>,
    /// A macro that no script uses misleads nobody yet.
    used: FxHashSet<MacroHash>,
}

struct WrongMacro<'i> {
    defined: DefinedMacro<'i>,
    number: i32,
    code: Code,
    problem: MacroProblem,
}

struct MacroProblem {
    /// This ends a sentence that starts with the macro and its number.
    why: String,
    /// A variable's macro is this far from its line. One inserted line puts many off by as much.
    shift: Option<i64>,
}

impl From<String> for MacroProblem {
    fn from(why: String) -> Self {
        MacroProblem { why, shift: None }
    }
}

pub fn check(index: &ModIndex) -> Vec<Diagnostic> {
    let rules = NumberRules::new(index);
    let numbered = index.macros().filter(|defined| defined.is_included);
    let (mut right, mut wrong, mut sharing) = (FxHashSet::default(), Vec::new(), SharedNumbers::default());
    for (defined, number) in numbered.filter_map(|defined| Some((defined, defined.definition.number?))) {
        let name = defined.definition.name;
        let problem = match name.split_once('_') {
            Some(("SCRIPT", own)) => rules.script(own, number, defined.definition.remark).map(Into::into),
            Some(("GVAR", _)) => rules.variable(gam::GAME_KEY, name, number),
            Some(("MVAR", _)) => rules.map_variable(defined, number),
            Some(("MAP", own)) => rules.map(own, number).map(Into::into),
            Some(("PID", _)) => rules.pid(name, number).map(Into::into),
            _ => continue,
        };
        let code = if name.starts_with("SCRIPT_") { Code::ScriptNumber } else { Code::MacroNumber };
        match problem {
            Some(problem) => wrong.push(WrongMacro { defined, number, code, problem }),
            None => {
                right.insert((defined.file, name));
                sharing.add(defined, number);
            }
        }
    }
    // Under `#if`, one macro may have a number for each of several tables.
    wrong.retain(|wrong| !right.contains(&(wrong.defined.file, wrong.defined.definition.name)));
    wrong.sort_by_key(|wrong| (wrong.defined.file, wrong.number));
    let is_same_slip = |a: &WrongMacro, b: &WrongMacro| {
        a.defined.file == b.defined.file
            && a.problem.shift.is_some_and(|shift| b.problem.shift == Some(shift))
            && a.number.checked_add(1) == Some(b.number)
    };
    let mut places = PlaceFinder::new(index);
    let mut findings = Vec::from_iter(wrong.chunk_by(is_same_slip).map(|run| report(run, &mut places)));
    findings.sort_by(|a, b| a.location.cmp(&b.location));
    findings.extend(sharing.findings(index, &rules.used));
    findings
}

fn report(run: &[WrongMacro], places: &mut PlaceFinder) -> Diagnostic {
    let WrongMacro { defined: DefinedMacro { file, definition, .. }, number, code, problem } = &run[0];
    let finding = Diagnostic::new(*code, format!("`{}` is {number}, but {}", definition.name, problem.why))
        .at(places.in_file(file, definition.line, definition.column));
    match &run[1..] {
        [] => finding,
        rest => {
            let names = some_of(rest.iter().map(|wrong| wrong.defined.definition.name));
            finding.note(format!("the macros with the next numbers are off by as much: {names}"), None)
        }
    }
}

fn squeezed(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()).collect()
}

fn variable_numbers(file: &IndexedAsset) -> VariableNumbers {
    let mut numbers = VariableNumbers::default();
    for (number, fact) in (0..).zip(&file.facts.facts) {
        if let FactDetail::Named(name) = fact.detail {
            numbers.entry(name.to_ascii_uppercase()).or_default().push(number);
        }
    }
    numbers
}

impl<'i> NumberRules<'i> {
    fn new(index: &'i ModIndex<'i>) -> Self {
        let mut maps: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (number, line) in (0..).zip(index.map_table().unwrap_or_default()) {
            for name in [line.name, vaultbake_keys::file_stem(line.key)] {
                maps.entry(squeezed(name)).or_default().push(number);
            }
        }
        NumberRules {
            index,
            variables: index.of_kind(Kind::Vars).map(|file| (&**file.key, variable_numbers(file))).collect(),
            maps,
            used: index.of_kind(Kind::Script).flat_map(|script| script.facts.macros()).collect(),
        }
    }

    fn script(&self, own_name: &str, number: i32, remark: &str) -> Option<String> {
        let list = self.index.script_list.as_ref().filter(|_| number > 0)?;
        // A macro that is not named after its script says which it means in its comment.
        let in_comment = || {
            let word = remark.trim_start_matches(['/', '*']).trim_start().to_ascii_lowercase();
            let is_in_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
            let (stem, rest) = word.split_once(".int")?;
            (!stem.is_empty() && stem.chars().all(is_in_word) && !rest.starts_with(is_in_word)).then(|| stem.to_owned())
        };
        let name =
            Some(own_name.to_lowercase()).filter(|name| !list.numbers_of(name).is_empty()).or_else(in_comment)?;
        if list.name(number) == Some(&name) {
            return None;
        }
        let line = list.numbers_of(&name).first();
        let truth = line.map_or("is not in scripts.lst".into(), |line| format!("is line {line} of scripts.lst"));
        let instead = list.name(number).map(|other| format!("; line {number} is {other}.int"));
        Some(format!("{name}.int {truth}{}", instead.unwrap_or_default()))
    }

    /// A name that the file lacks may be a second name for a variable, so only one that it has can disagree.
    fn variable(&self, key: &str, name: &str, number: i32) -> Option<MacroProblem> {
        let numbers = self.variables.get(key)?.get(&name.to_ascii_uppercase())?;
        if numbers.contains(&number) {
            return None;
        }
        let other = usize::try_from(number).ok().and_then(|number| self.index.asset(key)?.facts.facts.get(number));
        let instead = match other.map(|fact| fact.detail) {
            Some(FactDetail::Named(other)) => format!("; variable {number} is {other}"),
            _ => String::new(),
        };
        let why = format!("that name is variable {} of {key}{instead}", numbers[0]);
        Some(MacroProblem { why, shift: Some(i64::from(numbers[0]) - i64::from(number)) })
    }

    /// The macro is held against the maps where the scripts that use it run, and is right if any of them agrees.
    fn map_variable(&self, defined: DefinedMacro, number: i32) -> Option<MacroProblem> {
        let (name, upper) = (defined.definition.name, defined.definition.name.to_ascii_uppercase());
        let numbers_in = |key: &str| self.variables.get(key)?.get(&upper);
        self.variables.keys().filter_map(|key| numbers_in(key)).find(|numbers| !numbers.contains(&number))?;
        let users = self.index.users_of_macro(defined);
        let keys =
            users.flat_map(|script| self.index.maps_of(script)).filter_map(|map| Some(map.as_map()?.variables_key));
        let verdicts = keys.filter(|key| numbers_in(key).is_some()).map(|key| self.variable(key, name, number));
        verdicts.collect::<Option<Vec<_>>>()?.into_iter().next()
    }

    fn map(&self, own_name: &str, number: i32) -> Option<String> {
        let numbers = self.maps.get(&squeezed(own_name)).filter(|numbers| !numbers.contains(&number))?;
        let other = usize::try_from(number).ok().and_then(|number| self.index.map_table()?.get(number));
        let instead = other.map(|line| format!("; map {number} is {}", line.key)).unwrap_or_default();
        Some(format!("the map of that name is {} in data/maps.txt{instead}", numbers[0]))
    }

    fn pid(&self, name: &str, pid: i32) -> Option<String> {
        let ListLine { list, line } = ListLine::of(Thing::Pid(pid))?;
        let length = Some(self.index.list(list)?.names.len()).filter(|length| line > *length)?;
        let is_used = self.used.contains(&MacroHash::of(name.as_bytes()));
        is_used.then(|| format!("that is line {line} of {}, which ends at line {length}", list_key(list)))
    }
}
