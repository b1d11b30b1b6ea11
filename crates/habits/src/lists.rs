//! The files in which a thing's number is its position, and the macros that repeat those numbers.

use crate::TextFile;
use crate::columns::Columns;
use regex::Regex;
use vaultbake_schemas::{gam, lst};

/// A longer remark would make the game read its line as two.
const LONGEST_REMARK: usize = 60;
const BEFORE_SEMICOLON: &str = r"\.(?i:int)(\s*);";
const BEFORE_VALUE: &str = r"^\s*#\s*define\s+\w+(\s+)";

/// Many mods repeat a script's line of `scripts.lst` in a comment wherever they give its number.
pub(crate) fn add_script_remark(line: &mut Columns, pattern: &str, mark: &str, stem: &str, remark: &str) {
    line.add(pattern, mark).add(&format!(r"{}(\s*)\w+\.(?i:int)", regex::escape(mark)), &format!("{stem}.int"));
    if !remark.is_empty() {
        line.add(BEFORE_SEMICOLON, &format!("; {remark}"));
    }
}

impl TextFile {
    /// What a user wrote, made fit to stand in a comment. Words in another code page's letters are left out.
    pub(crate) fn remark(&self, text: &str) -> String {
        let plain = text.chars().filter(|letter| !letter.is_control() && !"#{}\\*=;".contains(*letter));
        let plain = String::from_iter(plain.take(LONGEST_REMARK));
        if self.encode(&plain).is_ok() { plain.trim().into() } else { String::new() }
    }

    pub fn list_lines(&self) -> Result<Vec<String>, String> {
        lst::lines(&self.text()).map(|_| self.lines()).map_err(|error| error.problem)
    }

    /// Adds a line to a list, and returns its position from 0.
    pub fn add_to_list(&mut self, line: String) -> Result<usize, String> {
        let position = self.list_lines()?.len();
        self.append(&[line]).map(|()| position)
    }

    /// Does the same for `scripts.lst`.
    pub fn add_script(&mut self, stem: &str, description: &str, local_vars: u32) -> Result<usize, String> {
        let above = self.lines();
        let mut line = Columns::new(&above, format!("{stem}.int"));
        line.add(BEFORE_SEMICOLON, &format!("; {}", self.remark(description)));
        line.add(r"(\s*)#\s*local_vars", &format!("# local_vars={local_vars}"));
        self.add_to_list(line.line)
    }

    pub fn variable_names(&self, heading: &str) -> Result<Vec<String>, String> {
        let text = self.text();
        let variables = gam::variables(&text, heading).map_err(|error| error.problem)?;
        let variables = variables.ok_or_else(|| format!("no line starts with {heading}"))?;
        Ok(variables.iter().map(|variable| variable.name.to_owned()).collect())
    }

    /// Adds a variable to a `.gam`, and returns its number.
    pub fn add_variable(&mut self, heading: &str, name: &str, value: i32, description: &str) -> Result<usize, String> {
        let number = self.variable_names(heading)?.len();
        let above =
            Vec::from_iter(self.lines().into_iter().filter(|line| !line.starts_with("//") && line.contains('=')));
        let mut line = Columns::new(&above, name.into());
        let sign = if line.is_habit(r"(:= )", "(=)") { ":= " } else { ":=" };
        line.add(r"(\s*):?=", &format!("{sign}{value};"));
        let has_number = above.is_empty() || line.is_habit(r"(//\s*\(\d+\))", "(=)");
        let words = [has_number.then(|| format!("({number})")), Some(self.remark(description))];
        let words = Vec::from_iter(words.into_iter().flatten().filter(|word| !word.is_empty()));
        if !words.is_empty() {
            line.add(r"(\s*)//", "//").add(r"//(\s*)", &words.join(" "));
        }
        self.append(&[line.line]).map(|()| number)
    }

    /// Changes the value that a variable of a `.gam` starts with.
    pub fn set_variable(&mut self, heading: &str, number: usize, value: i32) -> Result<(), String> {
        let text = self.text();
        let variables = gam::variables(&text, heading).map_err(|error| error.problem)?.unwrap_or_default();
        let start = variables.get(number).ok_or_else(|| format!("it has no variable {number}"))?.offset;
        let pattern = Regex::new(r"^[^=;\n]*=[ \t]*([-+]?[0-9]*)").expect("the pattern is ours");
        let digits = pattern.captures(&text[start..]).and_then(|found| found.get(1));
        let digits = digits.ok_or_else(|| format!("the line of variable {number} has no `=`"))?;
        self.replace(start + digits.start()..start + digits.end(), &value.to_string())
    }

    /// Adds a macro after the one that was read on line `anchor`, from 1. `script` is the stem and the description of
    /// the script that it stands for, if it does.
    pub fn add_macro(
        &mut self,
        anchor: usize,
        name: &str,
        number: i32,
        script: Option<[&str; 2]>,
    ) -> Result<(), String> {
        let (lines, mut added) = (self.lines(), Vec::from_iter(self.changed.iter().map(|line| line.number)));
        added.sort_unstable();
        let anchor = added.into_iter().fold(anchor, |anchor, line| anchor + usize::from(line <= anchor));
        let model = lines.get(anchor.wrapping_sub(1)).ok_or("it has changed meanwhile")?;
        let parts = Regex::new(r"^(\s*#\s*define\s+)\w+\s+(\(?)\s*(0[xX][0-9a-fA-F]+)?").expect("the pattern is ours");
        let parts = parts.captures(model);
        let part = |group| parts.as_ref().and_then(|parts| parts.get(group)).map(|part| part.as_str());
        let digits =
            part(3).map_or(number.to_string(), |model| format!("0x{number:0width$X}", width = model.len() - 2));
        let above = Vec::from_iter(lines[..anchor].iter().filter(|line| line.contains("define")).cloned());
        let mut line = Columns::new(&above, format!("{}{name}", part(1).unwrap_or("#define ")));
        line.add(BEFORE_VALUE, &if part(2) == Some("") { digits } else { format!("({digits})") });
        if let Some([stem, description]) = script.filter(|_| line.is_habit(r"(//\s*\w+\.(?i:int))", BEFORE_VALUE)) {
            add_script_remark(&mut line, r"(\s*)//", "//", stem, &self.remark(description));
        }
        // The anchor's own definition or comment may go on below it.
        let (mut end, mut is_in_comment) = (anchor, false);
        for text in &lines[anchor - 1..] {
            is_in_comment = if text.contains("/*") || text.contains("*/") {
                text.rfind("/*") > text.rfind("*/")
            } else {
                is_in_comment
            };
            if !is_in_comment && !text.ends_with('\\') {
                break;
            }
            end += 1;
        }
        self.insert(end.min(lines.len()), &[line.line])
    }
}
