//! `[[packages]]`: the archives, zips and folders of a release.

use super::selection::{PathFilter, Selection};
use super::spanned::Spanned;
use super::text::{ConfigText, unknown};
use globset::GlobSet;
use serde::Deserialize;
use std::path::{Path, PathBuf};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_keys::{extension, has_extension};
use vaultbake_source::{ArchiveFormat, Roots, check_portable, join_case_blind, resolve_folder};

/// `--version` takes the place of this.
pub const VERSION: &str = "{version}";
const EACH: &str = "{each}";
const MOST_PACKAGES: usize = 1000;

type Typed = Spanned<String>;

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct PackageSection {
    /// The name that `vaultbake package` and other packages know it by.
    name: Typed,
    /// What to write: a `.dat`, a `.zip`, or else a folder. It may hold `{version}`.
    to: Typed,
    /// Makes one package for each of these words, which takes the place of `{each}` in every other key.
    #[serde(default)]
    each: Vec<Typed>,
    /// The layers that its files come from, as under `[game]`. It may also name a folder that is no layer of the build.
    layers: Option<Vec<Typed>>,
    /// Globs of the paths to take from the layers. The default is everything.
    #[serde(default)]
    include: Vec<Typed>,
    /// Globs of paths to leave out, of added files too. Here and in `include`, a later glob that starts with `!` makes an
    /// exception.
    #[serde(default)]
    exclude: Vec<Typed>,
    /// Files from elsewhere in the repository, or other packages. A later one replaces an earlier file of its path.
    #[serde(default)]
    add: Vec<AdditionSection>,
    /// Text to replace in some of its files, such as a version in a message.
    #[serde(default)]
    stamp: Vec<StampSection>,
    /// The format of a `.dat`. The default is `"dat1"` for Fallout 1, and otherwise `"dat2"`.
    format: Option<Spanned<DatFormat>>,
    /// Whether text that is kept as UTF-8 stays so, as under `[game]`.
    #[serde(default)]
    keep_utf8: bool,
}

#[derive(Clone, Copy, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
enum DatFormat {
    Dat1,
    Dat2,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
struct AdditionSection {
    /// A file, or a folder whose files are all taken.
    from: Option<Typed>,
    /// In place of `from`, the name of another package or a glob of such names.
    package: Option<Typed>,
    /// The folder that it gets in the package, which is the top by default. For one file, a name with an extension is
    /// its new name.
    to: Option<Typed>,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
struct StampSection {
    /// Globs of paths in the package.
    r#match: Vec<Typed>,
    /// The text to replace, wherever it stands in those files.
    find: Typed,
    /// The text to put there. It may hold `{version}`.
    replace: Typed,
}

#[derive(Debug, Clone)]
pub struct Package {
    pub name: String,
    /// This is as typed, and starts at the config's folder.
    pub to: String,
    pub format: Option<ArchiveFormat>,
    pub selection: Selection,
    pub additions: Vec<Addition>,
    pub stamps: Vec<TextStamp>,
}

#[derive(Debug, Clone)]
pub struct Addition {
    pub source: AddedSource,
    pub to: String,
}

#[derive(Debug, Clone)]
pub enum AddedSource {
    /// It may be absent if another of the packages that the same `each` makes has its own.
    Path { path: PathBuf, may_be_absent: bool },
    /// These are positions among the config's packages.
    Packages(Vec<usize>),
}

#[derive(Debug, Clone)]
pub struct TextStamp {
    pub paths: GlobSet,
    pub find: String,
    pub replace: String,
}

impl Package {
    pub fn is_folder(&self) -> bool {
        !has_extension(&self.to, "dat") && !has_extension(&self.to, "zip")
    }

    pub fn held(&self) -> impl Iterator<Item = usize> {
        self.additions.iter().flat_map(|addition| match &addition.source {
            AddedSource::Packages(positions) => positions.clone(),
            AddedSource::Path { .. } => Vec::new(),
        })
    }

    pub fn needs_version(&self) -> bool {
        let texts = self.additions.iter().map(|addition| &addition.to).chain(self.stamps.iter().map(|it| &it.replace));
        texts.chain([&self.to]).any(|text| text.contains(VERSION))
    }

    /// The real path that it is written to.
    pub fn path(&self, project: &Path, version: &str) -> PathBuf {
        resolve_folder(&join_case_blind(project, &self.to.replace(VERSION, version)))
    }
}

/// Reads one section for one of the words of its `each`.
struct SectionReader<'a> {
    section: &'a PackageSection,
    word: Option<&'a str>,
    text: &'a ConfigText,
    roots: &'a Roots,
}

pub(super) fn resolve(
    sections: &[PackageSection],
    text: &ConfigText,
    roots: &Roots,
) -> Result<Vec<Package>, Diagnostic> {
    let mut readers = Vec::new();
    for section in sections {
        let words =
            section.each.iter().map(|word| Some(&**word.get_ref())).chain(section.each.is_empty().then_some(None));
        readers.extend(words.map(|word| SectionReader { section, word, text, roots }));
        if readers.len() > MOST_PACKAGES {
            return Err(text.error(&section.name, format!("there are more than the limit of {MOST_PACKAGES} packages")));
        }
    }
    let names = readers.iter().map(|reader| Ok(reader.filled(&reader.section.name)?.get_ref().clone()));
    let names = names.collect::<Result<Vec<_>, Diagnostic>>()?;
    let (mut packages, mut paths) = (Vec::<Package>::new(), Vec::<PathBuf>::new());
    for (position, reader) in readers.iter().enumerate() {
        let (package, section) = (reader.package(position, &names)?, reader.section);
        let advice = if reader.word.is_some() { "; put `{each}` in it" } else { "" };
        let path = PathBuf::from(package.path(&roots.project, VERSION).to_string_lossy().to_lowercase());
        if packages.iter().any(|other| other.name.eq_ignore_ascii_case(&package.name)) {
            return Err(text.error(&section.name, format!("two packages are named `{}`{advice}", package.name)));
        } else if let Some(other) = paths.iter().position(|other| *other == path) {
            return Err(text.error(&section.to, format!("the package `{}` is written there too{advice}", names[other])));
        }
        packages.push(package);
        paths.push(path);
    }
    for (position, reader) in readers.iter().enumerate() {
        if in_making_order(&packages, packages[position].held()).contains(&position) {
            return Err(text.error(&reader.section.name, "this package would hold itself".into()));
        }
    }
    Ok(packages)
}

/// The wanted packages and all that they hold, each after those that it holds.
pub fn in_making_order(packages: &[Package], wanted: impl Iterator<Item = usize>) -> Vec<usize> {
    fn visit(packages: &[Package], position: usize, is_seen: &mut [bool], order: &mut Vec<usize>) {
        if !std::mem::replace(&mut is_seen[position], true) {
            packages[position].held().for_each(|held| visit(packages, held, is_seen, order));
            order.push(position);
        }
    }
    let (mut is_seen, mut order) = (vec![false; packages.len()], Vec::new());
    wanted.for_each(|position| visit(packages, position, &mut is_seen, &mut order));
    order
}

impl SectionReader<'_> {
    fn filled(&self, typed: &Typed) -> Result<Typed, Diagnostic> {
        match self.word {
            None if typed.get_ref().contains(EACH) => Err(self.text.error(typed, "this package has no `each`".into())),
            word => Ok(typed.with(typed.get_ref().replace(EACH, word.unwrap_or_default()))),
        }
    }

    fn all_filled(&self, typed: &[Typed]) -> Result<Vec<Typed>, Diagnostic> {
        typed.iter().map(|typed| self.filled(typed)).collect()
    }

    /// The build reads none of these paths, so a watcher need not follow them.
    fn real_path(&self, typed: &Typed) -> Result<PathBuf, Diagnostic> {
        Ok(resolve_folder(&join_case_blind(&self.roots.project, &self.text.path(&self.filled(typed)?)?)))
    }

    fn package(&self, position: usize, names: &[String]) -> Result<Package, Diagnostic> {
        let (section, text) = (self.section, self.text);
        let to = text.path(&self.filled(&section.to)?)?;
        let format = match section.format.as_ref().map(|format| (format, *format.get_ref())) {
            Some((format, _)) if !has_extension(&to, "dat") => {
                return Err(text.error(format, "only a `.dat` has a `format`".into()));
            }
            Some((_, DatFormat::Dat1)) => Some(ArchiveFormat::Dat1),
            Some((_, DatFormat::Dat2)) => Some(ArchiveFormat::Dat2),
            None => has_extension(&to, "zip").then_some(ArchiveFormat::Zip),
        };
        if matches!(&*extension(&to).to_lowercase(), "7z" | "rar" | "gz" | "tar" | "exe") {
            return Err(text.error(&section.to, "a package is a `.dat`, a `.zip` or a folder".into()));
        }
        let layers = section.layers.as_ref().map(|layers| layers.iter().map(|layer| self.real_path(layer)).collect());
        let package = Package {
            name: names[position].clone(),
            to,
            format,
            selection: Selection {
                layers: layers.transpose()?,
                include: PathFilter::new(text, &self.all_filled(&section.include)?, true)?,
                exclude: PathFilter::new(text, &self.all_filled(&section.exclude)?, true)?,
                keeps_utf8: section.keep_utf8,
            },
            additions: section
                .add
                .iter()
                .map(|added| self.addition(added, position, names))
                .collect::<Result<_, _>>()?,
            stamps: section.stamp.iter().map(|stamp| self.stamp(stamp)).collect::<Result<_, _>>()?,
        };
        self.check_destination(&package).map(|()| package)
    }

    fn check_destination(&self, package: &Package) -> Result<(), Diagnostic> {
        let (roots, path) = (self.roots, package.path(&self.roots.project, VERSION));
        let added = package.additions.iter().filter_map(|addition| match &addition.source {
            AddedSource::Path { path, .. } => Some(path),
            AddedSource::Packages(_) => None,
        });
        let layers = roots.layers[roots.first_own..].iter().chain(package.selection.layers.iter().flatten());
        match layers.chain(added).chain([&roots.project, &roots.out]).find(|needed| needed.starts_with(&path)) {
            Some(needed) => {
                Err(self.text.error(&self.section.to, format!("this would write over {}", needed.display())))
            }
            None => Ok(()),
        }
    }

    fn addition(&self, added: &AdditionSection, own: usize, names: &[String]) -> Result<Addition, Diagnostic> {
        let text = self.text;
        let source = match (&added.from, &added.package) {
            (Some(from), None) => {
                let of_sibling = |word: &Typed| SectionReader { word: Some(word.get_ref()), ..*self }.real_path(from);
                let may_be_absent =
                    self.section.each.iter().any(|word| of_sibling(word).is_ok_and(|path| path.exists()));
                AddedSource::Path { path: self.real_path(from)?, may_be_absent }
            }
            (None, Some(typed)) => {
                let typed = self.filled(typed)?;
                let glob = text.globs(std::slice::from_ref(&typed))?;
                // A glob may match the package's own name without meaning it.
                let is_meant = |position: usize| position != own || names[own] == *typed.get_ref();
                let held = Vec::from_iter(
                    (0..names.len()).filter(|&at| is_meant(at) && glob.is_match(names[at].to_lowercase())),
                );
                if held.is_empty() {
                    let known = Vec::from_iter(names.iter().map(String::as_str));
                    return Err(text.error(&typed, unknown("package", typed.get_ref(), &known)));
                }
                AddedSource::Packages(held)
            }
            _ => {
                let place = added.package.as_ref().or(added.to.as_ref()).unwrap_or(&self.section.name);
                return Err(text.error(place, "each entry of `add` needs either `from` or `package`".into()));
            }
        };
        let Some(typed) = &added.to else { return Ok(Addition { source, to: String::new() }) };
        let to = text.path(&self.filled(typed)?)?;
        let to = if to == "." { "" } else { to.trim_start_matches("./") };
        if !to.is_empty() {
            let refusal = |why| text.error(typed, format!("this cannot be a path in a package: {why}"));
            check_portable(to.strip_suffix('/').unwrap_or(to)).map_err(refusal)?;
        }
        Ok(Addition { source, to: to.into() })
    }

    fn stamp(&self, stamp: &StampSection) -> Result<TextStamp, Diagnostic> {
        let [find, replace] =
            [&stamp.find, &stamp.replace].map(|typed| self.filled(typed).map(|it| it.get_ref().clone()));
        let find = Some(find?).filter(|find| !find.is_empty());
        Ok(TextStamp {
            paths: self.text.globs(&self.all_filled(&stamp.r#match)?)?,
            find: find.ok_or_else(|| self.text.error(&stamp.find, "this must not be empty".into()))?,
            replace: replace?,
        })
    }
}
