//! A proposal as the text of `config.toml`.

use super::Proposal;
use super::flags::Flags;
use toml::Value;

fn setting(key: &str, value: impl Into<Value>) -> String {
    format!("{key} = {}", value.into())
}

/// A file's name may hold a line break, which would end the comment.
fn comment(text: &str) -> String {
    format!("# {}", text.replace(char::is_control, " "))
}

fn settings_of(flags: &Flags) -> impl Iterator<Item = String> {
    let short_circuit = flags.short_circuit.map(|is_on| setting("short_circuit", is_on));
    flags.optimize.map(|level| setting("optimize", level)).into_iter().chain(short_circuit)
}

impl Proposal {
    pub fn to_toml(&self) -> String {
        let mut sections = vec![("", self.layers()), ("[scripts]\n", self.scripts())];
        sections.extend(self.flags.rules.iter().map(|(flags, globs)| {
            ("[[scripts.rules]]\n", [setting("match", globs.clone())].into_iter().chain(settings_of(flags)).collect())
        }));
        sections.push(("[encodings]\n", self.encodings()));
        let filled = sections.iter().filter(|(_, lines)| !lines.is_empty());
        Vec::from_iter(filled.map(|(heading, lines)| format!("{heading}{}\n", lines.join("\n")))).join("\n")
    }

    fn layers(&self) -> Vec<String> {
        let layout = &self.layout;
        let mut lines = match &layout.install {
            Some(install) => {
                vec![comment("The game's files and mods, in its own load order."), setting("install", &**install)]
            }
            None => vec![comment("To build the base game too: install = \"C:/Fallout 2\"")],
        };
        if !layout.layers.is_empty() {
            lines.push(comment("Lowest priority first, and all above the install."));
            lines.push(setting("layers", layout.layers.clone()));
        }
        if !layout.options.is_empty() {
            lines.push(comment("These could be layers too:"));
            lines.extend(layout.options.iter().map(|folder| comment(&format!("  {folder}"))));
        }
        lines.extend(self.palette.clone().map(|palette| setting("palette", palette)));
        lines.extend(self.language.clone().map(|language| setting("language", language)));
        if self.has_translations {
            lines.push(comment("A .po goes before the text files that were made from it."));
            lines.push(setting("translations", "po"));
        }
        lines.extend((!self.exclude.is_empty()).then(|| setting("exclude", self.exclude.clone())));
        lines
    }

    fn scripts(&self) -> Vec<String> {
        let mut lines = Vec::from_iter((!self.includes.is_empty()).then(|| setting("include", self.includes.clone())));
        if self.listed_only {
            lines.push(comment("Some sources that scripts.lst lacks would not build."));
            lines.push(setting("select", "listed"));
        }
        if self.flags.usual != Flags::default() {
            lines.push(comment(&format!("As in {}.", self.flags.origin)));
            lines.extend(settings_of(&self.flags.usual));
        }
        lines
    }

    fn encodings(&self) -> Vec<String> {
        let key = |language: &String| Value::from(&**language).to_string();
        let remark = (!self.utf8_languages.is_empty()).then(|| comment("These are not in the game's code pages here."));
        remark.into_iter().chain(self.utf8_languages.iter().map(|language| setting(&key(language), "utf-8"))).collect()
    }
}
