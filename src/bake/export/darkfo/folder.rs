//! Keeps the folder that DarkFO is served from up to date.

use super::{KIND, PREFIX};
use crate::diagnostic::Diagnostic;
use crate::engine::{Entry, Published};
use crate::mirror::{Mirror, Wanted, version};
use crate::source::{cannot_read, stem};
use std::path::Path;

enum Recipe<'a> {
    /// A file of the output folder.
    Output(&'a str),
    /// A file of the layers, which the client parses itself.
    Source(&'a str),
    /// The outputs that describe each sprite, by its name.
    ImageMap(Vec<(&'a str, &'a str)>),
}

pub fn update(mirror: &Mirror, &Published { tree, manifest }: &Published) -> Vec<Diagnostic> {
    let (mut outputs, mut images) = (Vec::new(), Vec::new());
    for (key, listed) in manifest.iter() {
        let Entry { kind, file, assets, .. } = &*listed.entry;
        match (&**kind, key.strip_prefix(PREFIX)) {
            (KIND, Some(path)) => {
                outputs.push((path.to_owned(), file));
                match assets.first() {
                    Some(info) if path.starts_with("art/") => images.push((stem(path), &**info)),
                    list => outputs.extend(list.map(|list| (format!("{}.images.json", stem(path)), list))),
                }
            }
            ("script", _) => {
                outputs.extend(
                    assets.iter().find(|file| file.ends_with(".int")).map(|file| (format!("data/{key}"), file)),
                );
            }
            ("sound", _) => {
                let path =
                    key.strip_prefix("sound/").filter(|path| path.starts_with("sfx/") || path.starts_with("music/"));
                outputs.extend(path.map(|path| (format!("audio/{}.wav", stem(path)), file)));
            }
            _ => {}
        }
    }
    let wanted = |path: String, version, recipe| Wanted { path: path.into(), version, recipe };
    let is_read = |key: &str| {
        key.ends_with(".lst")
            || key.starts_with("text/english/") && key.ends_with(".msg")
            || key.starts_with("data/") && key.ends_with(".txt")
    };
    let sources = tree.keys().filter(|(key, files)| is_read(key) && !files[0].excluded).map(|(key, files)| {
        let stamp = files[0].stamp;
        wanted(format!("data/{key}"), stamp.settled.then(|| version(stamp.identity)), Recipe::Source(key))
    });
    let outputs = outputs.into_iter().map(|(path, file)| wanted(path, Some(version(file)), Recipe::Output(file)));
    let image_map = wanted("art/imageMap.json".into(), Some(version(&images)), Recipe::ImageMap(images));
    let files: Vec<_> = sources.chain(outputs).chain([image_map]).collect();

    let out = &tree.roots.out;
    mirror.update(tree, &files, |recipe| match recipe {
        Recipe::Output(file) => read_output(out, file),
        Recipe::Source(key) => tree.require(key),
        Recipe::ImageMap(images) => {
            let member = |(name, file): &(&str, &str)| {
                Ok([format!("{}:", serde_json::Value::from(*name)).into_bytes(), read_output(out, file)?].concat())
            };
            let members = images.iter().map(member).collect::<Result<Vec<_>, Diagnostic>>()?;
            Ok([b"{", &members.join(&b',')[..], b"}"].concat())
        }
    })
}

fn read_output(out: &Path, file: &str) -> Result<Vec<u8>, Diagnostic> {
    std::fs::read(out.join(file)).map_err(|error| cannot_read(file, &error))
}
