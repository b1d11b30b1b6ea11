//! Keeps the folder that DarkFO is served from up to date.

use super::{KIND, PREFIX};
use crate::bake::BUILD;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::mirror::{Mirror, Original, Wanted, version};
use vaultbake_engine::{ManifestEntry, Published};
use vaultbake_keys::stem;

enum Recipe<'a> {
    /// The content is a file of the output folder.
    Output(&'a str),
    /// The content is a file of the layers, which the client parses itself.
    Source(Original<'a>),
    /// The outputs that describe each sprite, by its name.
    ImageMap(Vec<(&'a str, &'a str)>),
}

pub fn update(mirror: &Mirror, published: &Published) -> Vec<Diagnostic> {
    let Published { tree, manifest, .. } = *published;
    let (mut outputs, mut images) = (Vec::new(), Vec::new());
    for (key, listed) in manifest.iter() {
        let ManifestEntry { kind, file, assets, .. } = &*listed.entry;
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
    let is_read = |key: &str| {
        key.ends_with(".lst")
            || key.starts_with("text/english/") && key.ends_with(".msg")
            || key.starts_with("data/") && key.ends_with(".txt")
    };
    let sources = tree.keys().filter(|(key, files)| is_read(key) && !files[0].excluded).map(|(key, files)| {
        let original = Original { key, file: &files[0] };
        Wanted::new(format!("data/{key}"), original.version(tree), Recipe::Source(original))
    });
    let outputs = outputs.into_iter().map(|(path, file)| Wanted::new(path, Some(version(file)), Recipe::Output(file)));
    let image_map = Wanted::new("art/imageMap.json", Some(version((BUILD, &images))), Recipe::ImageMap(images));
    let files: Vec<_> = sources.chain(outputs).chain([image_map]).collect();

    mirror.update(tree, &files, |wanted| match &wanted.recipe {
        Recipe::Output(file) => Ok(wanted.made(published.output(file)?)),
        Recipe::Source(original) => original.copy(tree),
        Recipe::ImageMap(images) => {
            let member = |(name, file): &(&str, &str)| {
                Ok([format!("{}:", serde_json::Value::from(*name)).into_bytes(), published.output(file)?].concat())
            };
            let members = images.iter().map(member).collect::<Result<Vec<_>, Diagnostic>>()?;
            Ok(wanted.made([b"{", &members.join(&b',')[..], b"}"].concat()))
        }
    })
}
