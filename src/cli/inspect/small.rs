//! Prints lips, subtitles, a character, a biography or the edges of a map.

use super::Shape;
use crate::cli::files::key_or_path;
use crate::cli::print::{count, print_json, print_lines};
use crate::config::Config;
use serde_json::Value;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_editable::small::SmallFormat;

const PRIMARY_STATS: [&str; 7] = ["strength", "perception", "endurance", "charisma", "intelligence", "agility", "luck"];

pub fn print(format: SmallFormat, name: &str, bytes: &[u8], shape: Shape, config: &Config) -> Result<(), Diagnostic> {
    let key = key_or_path(name.as_ref(), config);
    let code_page = match format {
        SmallFormat::Sve => config.encodings.of(&key),
        _ => config.encodings.of_character(&key, &config.language),
    };
    let json = format.decode(name, bytes, code_page)?;
    match shape {
        Shape::Json => print_json(&json),
        Shape::Human => print_lines(&summary(format, &serde_json::from_str(&json).expect("we printed this"))),
    }
    Ok(())
}

fn summary(format: SmallFormat, json: &Value) -> Vec<String> {
    let items = |field: &str| json[field].as_array().map_or(&[][..], Vec::as_slice);
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let lines = || format!("{} in {}", count(items("lines").len(), "line"), text(&json["encoding"]));
    let (heading, details): (String, Vec<String>) = match format {
        SmallFormat::Lip => {
            let (name, markers) = (text(&json["name"]), count(items("markers").len(), "marker"));
            (format!("lips for {name}.acm, version {}: {markers}", json["lip_version"]), Vec::new())
        }
        SmallFormat::Sve => {
            let frame = |line: &Value| line["frame"].as_i64().map(|frame| format!("{frame}: ")).unwrap_or_default();
            (
                format!("subtitles: {}", lines()),
                items("lines").iter().map(|line| frame(line) + &text(&line["text"])).collect(),
            )
        }
        SmallFormat::Bio => (format!("biography: {}", lines()), items("lines").iter().map(text).collect()),
        SmallFormat::Gcd => {
            let stats = PRIMARY_STATS.map(|stat| format!("{stat} {}", json["base_stats"][stat])).join(", ");
            let choices = format!("tagged skills {}, traits {}", json["tagged_skills"], json["traits"]);
            (format!("character {}", json["name"]), vec![stats, choices])
        }
        SmallFormat::Edg => {
            let elevation =
                |(number, elevation): (usize, &Value)| format!("elevation {number}: {}", elevation["areas"]);
            (
                format!("edges, version {}", json["edg_version"]),
                items("elevations").iter().enumerate().map(elevation).collect(),
            )
        }
    };
    [heading].into_iter().chain(details).collect()
}
