//! Puts users' text into Markdown so that it stays text.

pub fn plain(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '\n' => escaped += "  \n",
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '#' | '|' | '~' | '&' => escaped.extend(['\\', letter]),
            _ => escaped.push(letter),
        }
    }
    escaped
}

fn fence_for(text: &str, least: usize) -> String {
    let longest_run = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest_run + 1))
}

pub fn code(text: &str) -> String {
    let fence = fence_for(text, 3);
    format!("{fence}fallout-ssl\n{text}\n{fence}")
}

pub fn name(text: &str) -> String {
    let (fence, padding) = (fence_for(text, 1), if text.contains('`') { " " } else { "" });
    format!("{fence}{padding}{}{padding}{fence}", text.replace('\n', " "))
}

pub fn content(paragraphs: impl IntoIterator<Item = String>) -> Option<serde_json::Value> {
    let value = Vec::from_iter(paragraphs.into_iter().filter(|paragraph| !paragraph.is_empty())).join("\n\n");
    (!value.is_empty()).then(|| serde_json::json!({ "kind": "markdown", "value": value }))
}
