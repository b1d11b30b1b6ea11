//! `[[scripts.rules]]`: other settings of the compiler for some scripts.

use super::file::MacroBody;
use super::spanned::Spanned;
use super::text::ConfigText;
use super::{Config, define};
use globset::GlobSet;
use std::borrow::Cow;
use std::collections::BTreeMap;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_keys::{extension, file_stem};
use vaultbake_ssl::CompileOptions;

#[derive(serde::Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct RuleSection {
    /// Globs over a script's name, without its folder or its extension.
    r#match: Vec<Spanned<String>>,
    /// The optimisation level of these scripts.
    #[schemars(range(max = 3))]
    optimize: Option<Spanned<u8>>,
    /// Whether `and` and `or` short-circuit in these scripts.
    short_circuit: Option<bool>,
    /// Further macros for these scripts. Each takes the place of an earlier one of its name.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, MacroBody>")]
    define: BTreeMap<String, Spanned<toml::Value>>,
}

#[derive(Debug, Clone)]
struct ScriptRule {
    stems: GlobSet,
    optimize: Option<u8>,
    short_circuit: Option<bool>,
    defines: Vec<(String, String)>,
}

#[derive(Debug, Clone, Default)]
pub struct ScriptRules(Vec<ScriptRule>);

impl ScriptRules {
    pub(super) fn resolve(sections: &[RuleSection], text: &ConfigText) -> Result<Self, Diagnostic> {
        let rule = |section: &RuleSection| {
            let is_path = |glob: &str| glob.contains(['/', '\\']) || matches!(extension(glob), "ssl" | "int");
            if let Some(path) = section.r#match.iter().find(|glob| is_path(&glob.get_ref().to_lowercase())) {
                let message = "a rule matches a script's name alone, with no folder and no extension, as in `gl_*`";
                return Err(text.error(path, message.into()));
            }
            Ok(ScriptRule {
                stems: text.globs(&section.r#match)?,
                optimize: text.in_range(&section.optimize, 0..=3)?.map(|level| level.min(2)),
                short_circuit: section.short_circuit,
                defines: section
                    .define
                    .iter()
                    .map(|(name, value)| define(text, name, value))
                    .collect::<Result<_, _>>()?,
            })
        };
        sections.iter().map(rule).collect::<Result<_, _>>().map(ScriptRules)
    }

    /// Lays the rules that match a script over `usual`. `source` is the script's key or any path of it.
    pub fn apply<'a>(&self, source: &str, usual: &'a CompileOptions) -> Cow<'a, CompileOptions> {
        let (stem, mut options) = (file_stem(source).to_lowercase(), Cow::Borrowed(usual));
        for rule in self.0.iter().filter(|rule| rule.stems.is_match(&stem)) {
            let options = options.to_mut();
            options.optimize = rule.optimize.unwrap_or(options.optimize);
            options.short_circuit = rule.short_circuit.unwrap_or(options.short_circuit);
            options.defines.retain(|(name, _)| rule.defines.iter().all(|(own, _)| own != name));
            options.defines.extend(rule.defines.iter().cloned());
        }
        options
    }
}

impl Config {
    /// The settings with which one script is compiled. `source` is its key or any path of it.
    pub fn options_for(&self, source: &str) -> Cow<'_, CompileOptions> {
        self.script_rules.apply(source, &self.script_options)
    }
}
