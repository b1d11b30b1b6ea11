//! What `run` asks of `web/runtime/run.js`, and the small syntax in which users type presets.

use regex::Regex;
use serde::Serialize;
use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::LazyLock;
use vaultbake_diagnostics::did_you_mean;
use vaultbake_ssl::builtins;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Request<'a> {
    pub calls: &'a [String],
    pub trace: bool,
    pub step_limit: u64,
    /// The dialogue options count from 1.
    pub choices: &'a [u32],
    pub assignments: &'a [Assignment],
    pub stubs: &'a [Stub],
    pub seed: i32,
    pub wait: u32,
    pub show_variables: bool,
    pub language: &'a str,
    /// This is 1 for Fallout 1 and 2 for Fallout 2.
    pub game: u8,
    /// Values of `[Misc]` in the install's `ddraw.ini`.
    pub ddraw: BTreeMap<&'a str, String>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
enum PresetValue {
    Int(i32),
    Float { float: f32 },
    Text(String),
}

/// An assignment is typed as `name=value`, or as `global.12=value` and its like.
#[derive(Debug, Clone, Serialize)]
pub struct Assignment {
    name: String,
    number: Option<u32>,
    value: PresetValue,
}

/// A stub is typed as `function=value`, or as `function(_, 4)=value` to match only some arguments.
#[derive(Debug, Clone, Serialize)]
pub struct Stub {
    name: String,
    /// `None` matches anything.
    arguments: Vec<Option<PresetValue>>,
    value: PresetValue,
}

impl PresetValue {
    /// Anything that is not a number is a string; quotes make a string of a number too.
    fn parse(text: &str) -> Result<PresetValue, String> {
        let text = text.trim();
        if let Some(quoted) = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            return Ok(PresetValue::Text(quoted.into()));
        }
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
        let out_of_range = || format!("{text} does not fit in 32 bits");
        if let Some(hex) = text.strip_prefix("0x").or(text.strip_prefix("0X")) {
            let bits = u32::from_str_radix(hex, 16).map_err(|error| format!("{text}: {error}"))?;
            Ok(PresetValue::Int(bits as i32))
        } else if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
            text.parse().map(PresetValue::Int).map_err(|_| out_of_range())
        } else if let (true, Ok(float)) = (digits.contains('.'), text.parse::<f32>()) {
            float.is_finite().then_some(PresetValue::Float { float }).ok_or_else(out_of_range)
        } else {
            Ok(PresetValue::Text(text.into()))
        }
    }
}

impl FromStr for Assignment {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let form = "write NAME=VALUE, where NAME is a variable's, or global.N, map.N, local.N or variable.N";
        let (target, value) = text.split_once('=').filter(|(target, _)| !target.trim().is_empty()).ok_or(form)?;
        let target = target.trim().to_lowercase();
        let (name, number) = match target.split_once('.') {
            Some((kind @ ("global" | "map" | "local" | "variable"), number)) => {
                (kind, Some(number.parse().map_err(|_| form)?))
            }
            Some(_) => return Err(form.into()),
            None => (target.as_str(), None),
        };
        Ok(Assignment { name: name.into(), number, value: PresetValue::parse(value)? })
    }
}

impl FromStr for Stub {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        static FORM: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"(?s)^\s*(\w+)\s*(?:\(((?:"[^"]*"|[^")])*)\))?\s*=(.*)$"#).expect("the pattern is valid")
        });
        static ARGUMENT: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r#"(?:"[^"]*"|[^",])+"#).expect("the pattern is valid"));
        let parts = FORM.captures(text).ok_or("write FUNCTION=VALUE, or FUNCTION(ARGUMENTS)=VALUE with _ for any")?;
        let name = parts[1].to_lowercase();
        let builtin = builtins::find(&name);
        if builtin.is_none() && !builtins::metarules().contains(&name.as_str()) {
            let suggestion = did_you_mean(&name, builtins::names().chain(builtins::metarules().iter().copied()));
            return Err(format!("`{name}` is not an engine function{suggestion}"));
        }
        let typed = ARGUMENT.find_iter(parts.get(2).map_or("", |list| list.as_str().trim()));
        let arguments: Vec<_> = typed
            .map(|argument| {
                (argument.as_str().trim() != "_").then(|| PresetValue::parse(argument.as_str())).transpose()
            })
            .collect::<Result<_, _>>()?;
        match builtin.map(builtins::Builtin::arity) {
            Some(arity) if arguments.len() > arity => Err(format!("`{name}` takes {arity} argument(s)")),
            _ => Ok(Stub { name, arguments, value: PresetValue::parse(&parts[3])? }),
        }
    }
}
