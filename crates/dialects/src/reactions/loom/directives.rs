//! What each `lm…` directive writes into the section that it stands in.

use super::lower::{Fill, Lowering, quoted};
use super::parse::{Argument, Node};
use crate::is_identifier;
use rustc_hash::FxHashSet;
use vaultbake_diagnostics::{Code, did_you_mean};

/// The section that a directive stands in.
const HERE: usize = 0;

const NAMES: &str = "lmReactions lmReaction lmActions lmAction lmPE lmBT lmSelectorAction lmSelectorPE lmPEMap lmArray
    lmVector lmColorRGB lmColorRGBA lmColorHSV lmColorHSVA lmColorHDSV lmColorHDSVA lmStatMods lmLines lmFactionCons
    lmUpgrades";

/// What a column of a table holds.
#[derive(Clone, Copy)]
enum Cell {
    Literal,
    Expression,
    Action,
}

fn literals<const N: usize>(suffixes: [&str; N]) -> [(&str, Cell); N] {
    suffixes.map(|suffix| (suffix, Cell::Literal))
}

impl<'s> Lowering<'s> {
    pub fn directive(&mut self, node: &Node) {
        let most_names = match node.word {
            "lmReaction" => return self.in_place(node, Self::fill_reaction),
            "lmChoices" | "lmPlotPoint" => {
                return self.problem(Code::Directive, node.offset, format!("`{}` is not supported", node.word));
            }
            word if !NAMES.split_whitespace().any(|name| name == word) => {
                let suggestion = did_you_mean(word, NAMES.split_whitespace());
                return self.problem(Code::Directive, node.offset, format!("unknown directive `{word}`{suggestion}"));
            }
            "lmArray" => 2,
            word => usize::from(word == "lmActions" || word == "lmVector" || word.starts_with("lmColor")),
        };
        let Some(names) = self.names(node, most_names) else { return };
        let name = names.first().copied();
        let selections = ["NumSelections", "Selection"];
        match node.word {
            "lmReactions" => self.list(node, ["NumReactions", "Reaction"], Self::reaction),
            "lmActions" => {
                let prefix = format!("{}Action", name.unwrap_or(""));
                self.list(node, [&format!("Num{prefix}s"), &prefix], Self::action);
            }
            "lmStatMods" => self.list(node, ["NumModifiers", "Modifier"], Self::stat_mod),
            "lmAction" => self.only_item(node, Self::fill_action),
            "lmPE" => self.only_item(node, Self::fill_expression),
            "lmBT" => self.only_item(node, Self::fill_tree_node),
            "lmSelectorAction" => {
                self.sections[HERE].key(node.offset, "ActionType", &quoted("Selector"));
                self.table(node, selections, 2, &[("Condition", Cell::Expression), ("Action", Cell::Action)]);
            }
            "lmSelectorPE" => {
                self.sections[HERE].key(node.offset, "PEType", &quoted("Selector"));
                self.table(node, selections, 2, &[("Condition", Cell::Expression), ("Value", Cell::Expression)]);
            }
            "lmPEMap" => self.table(node, ["NumPEs", "PE"], 2, &[("Key", Cell::Literal), ("Def", Cell::Expression)]),
            "lmLines" => self.table(node, ["NumLines", "Line"], 2, &literals(["Speaker", "", "IsDynamic"])),
            "lmFactionCons" => self.table(node, ["NumFactionCons", "FactionCon"], 3, &literals(["A", "B", "C"])),
            "lmUpgrades" => {
                let columns = literals(["", "StatMod", "Track", "Cost", "Icon", "Prereq", "PostEvent"]);
                self.table(node, ["NumUpgrades", "Upgrade"], 5, &columns);
            }
            "lmArray" => self.array(node, &names),
            "lmVector" => self.components(node, name.unwrap_or(""), ["X", "Y", "Z", "W"]),
            "lmColorRGB" | "lmColorRGBA" => self.components(node, name.unwrap_or("Color"), ["R", "G", "B", "A"]),
            "lmColorHSV" | "lmColorHSVA" => self.components(node, name.unwrap_or("Color"), ["H", "S", "V", "A"]),
            _ => self.components(node, name.unwrap_or("Color"), ["HD", "S", "V", "A"]),
        }
    }

    /// A directive's arguments, which become parts of keys.
    fn names<'t>(&mut self, node: &Node<'t>, most: usize) -> Option<Vec<&'t str>> {
        if let Some(extra) = node.arguments().get(most) {
            self.problem(
                Code::ArgumentCount,
                extra.offset,
                format!("this is one argument too many for `{}`", node.word),
            );
            return None;
        }
        let mut arguments = node.arguments().iter();
        match arguments.find(|it| it.name.is_some() || it.value.arguments.is_some() || !is_identifier(it.value.word)) {
            Some(odd) => self.problem(Code::Syntax, odd.offset, "this must be a plain name, without quotes"),
            None => return Some(node.arguments().iter().map(|argument| argument.value.word).collect()),
        }
        None
    }

    fn in_place(&mut self, node: &Node, fill: Fill<'s>) {
        self.count += 1;
        fill(self, HERE, node);
    }

    fn only_item(&mut self, node: &Node, fill: Fill<'s>) {
        match node.body() {
            [item] if is_identifier(item.word) => self.in_place(item, fill),
            _ => self.problem(Code::InvalidUse, node.offset, format!("`{}` holds exactly one `Type( )`", node.word)),
        }
    }

    fn list(&mut self, node: &Node, list: [&str; 2], lower: fn(&mut Self, &Node) -> String) {
        for item in node.body() {
            let value = lower(self, item);
            self.sections[HERE].item(list, item.offset, [("", value)]);
        }
    }

    fn stat_mod(&mut self, row: &Node) -> String {
        self.object("StatMod", row, |lowering, section, row| {
            for (key, value) in lowering.row(row, 4, &literals(["Event", "Stat", "Function", "Value"])) {
                lowering.sections[section].key(row.offset, key, &value);
            }
        })
    }

    /// Lowers rows of positional cells, of which the first `least` must be there.
    fn table(&mut self, node: &Node, list: [&str; 2], least: usize, columns: &[(&str, Cell)]) {
        for row in node.body() {
            let fields = self.row(row, least, columns);
            self.sections[HERE].item(list, row.offset, fields);
        }
    }

    fn row<'c>(&mut self, row: &Node, least: usize, columns: &[(&'c str, Cell)]) -> Vec<(&'c str, String)> {
        let cells = row.arguments();
        let is_misnamed =
            |(cell, (column, _)): (&Argument, &(&str, Cell))| cell.name.is_some_and(|name| name != *column);
        if !(least..=columns.len()).contains(&cells.len())
            || row.body.is_some()
            || cells.iter().zip(columns).any(is_misnamed)
        {
            let count =
                if least == columns.len() { least.to_string() } else { format!("{least} to {}", columns.len()) };
            self.problem(
                Code::ArgumentCount,
                row.offset,
                format!("this row must be {count} values in `( )`, by position"),
            );
            return Vec::new();
        }
        let lower = |(cell, &(suffix, holds)): (&Argument, &(&'c str, Cell))| match holds {
            Cell::Literal => (suffix, self.literal(&cell.value)),
            Cell::Expression => (suffix, self.expression(&format!("a row's `{suffix}`"), &cell.value)),
            Cell::Action => (suffix, self.action(&cell.value)),
        };
        cells.iter().zip(columns).map(lower).collect()
    }

    fn array(&mut self, node: &Node, names: &[&str]) {
        let Some(prefix) = names.first() else {
            return self.problem(
                Code::ArgumentCount,
                node.offset,
                "`lmArray` needs the name of its items: `lmArray( Name )`",
            );
        };
        let count = names.get(1).map_or_else(|| format!("Num{prefix}s"), |count| (*count).to_owned());
        for row in node.body() {
            if row.arguments().is_empty() || row.body.is_some() {
                self.problem(Code::Syntax, row.offset, "a row of `lmArray` is one or more values in `( )`");
                continue;
            }
            let (mut fields, mut seen) = (Vec::new(), FxHashSet::default());
            for cell in row.arguments() {
                let suffix = cell.name.unwrap_or("");
                if self.is_new_name(suffix, cell, &mut seen) {
                    fields.push((suffix, self.argument(suffix, &cell.value)));
                }
            }
            self.sections[HERE].item([&count, prefix], row.offset, fields);
        }
    }

    fn components(&mut self, node: &Node, stem: &str, suffixes: [&str; 4]) {
        let (least, count) = if node.word.ends_with('A') { (4, "4") } else { (3, "3 or 4") };
        if !(least..=4).contains(&node.body().len()) {
            return self.problem(Code::ArgumentCount, node.offset, format!("`{}` holds {count} values", node.word));
        }
        for (component, suffix) in node.body().iter().zip(suffixes) {
            let value = self.literal(component);
            self.sections[HERE].key(component.offset, &format!("{stem}{suffix}"), &value);
        }
    }
}
