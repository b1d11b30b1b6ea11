//! Which code page a text file is in. The engine has no encoding: bytes index the font.

use encoding_rs::Encoding;
use globset::GlobMatcher;
use std::hash::{Hash, Hasher};

#[derive(Debug, Clone, Default)]
pub struct Encodings {
    /// The longest pattern comes first, because it wins.
    globs: Vec<(GlobMatcher, &'static Encoding)>,
    languages: Vec<(String, &'static Encoding)>,
}

impl Hash for Encodings {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.globs.iter().for_each(|(glob, encoding)| (glob.glob().glob(), encoding.name()).hash(state));
        self.languages.iter().for_each(|(language, encoding)| (language, encoding.name()).hash(state));
    }
}

/// A code page by its Windows number, such as `cp936`, or by any WHATWG label.
pub fn by_name(name: &str) -> Option<&'static Encoding> {
    match name.to_ascii_lowercase().as_str() {
        "cp874" => Some(encoding_rs::WINDOWS_874),
        "cp932" => Some(encoding_rs::SHIFT_JIS),
        "cp936" => Some(encoding_rs::GBK),
        "cp949" => Some(encoding_rs::EUC_KR),
        "cp950" => Some(encoding_rs::BIG5),
        "cp65001" => Some(encoding_rs::UTF_8),
        label => Encoding::for_label_no_replacement(label.as_bytes()),
    }
}

impl Encodings {
    pub fn add(&mut self, language_or_glob: &str, encoding: &'static Encoding) -> Result<(), globset::Error> {
        if language_or_glob.contains(['/', '\\', '*', '?', '[', '{', '.']) {
            self.globs.push((super::text::path_glob(language_or_glob)?.compile_matcher(), encoding));
            self.globs.sort_by_key(|(glob, _)| std::cmp::Reverse(glob.glob().glob().len()));
        } else {
            self.languages.push((language_or_glob.to_lowercase(), encoding));
        }
        Ok(())
    }

    pub fn of(&self, key: &str) -> &'static Encoding {
        let language = || folder_below("text", key).unwrap_or_default();
        self.by_glob(key).or_else(|| self.by_language(language())).unwrap_or_else(|| usual(language()))
    }

    /// A font is indexed by the game's own bytes, even where the language's text is kept in Unicode.
    pub fn of_font(&self, key: &str, language: &str) -> &'static Encoding {
        let of_text = self.of(&format!("text/{language}/"));
        let is_code_page = |encoding: &&'static Encoding| encoding.output_encoding() != encoding_rs::UTF_8;
        self.by_glob(key).into_iter().chain([of_text]).find(is_code_page).unwrap_or_else(|| usual(language))
    }

    /// The code page that the game needs a text in, however it is kept. `language` is for a file of no language's folder.
    pub fn for_the_game(&self, key: &str, language: &str) -> &'static Encoding {
        self.of_font(key, folder_below("text", key).or(folder_below("premade", key)).unwrap_or(language))
    }

    /// A ready-made character and its biography are in the config's `language`, unless they are in another's folder.
    pub fn of_character(&self, key: &str, language: &str) -> &'static Encoding {
        self.by_glob(key).unwrap_or_else(|| self.for_the_game(key, language))
    }

    fn by_glob(&self, key: &str) -> Option<&'static Encoding> {
        self.globs.iter().find(|(glob, _)| glob.is_match(key)).map(|(_, encoding)| *encoding)
    }

    fn by_language(&self, language: &str) -> Option<&'static Encoding> {
        self.languages.iter().find(|(name, _)| name == language).map(|(_, encoding)| *encoding)
    }
}

fn folder_below<'a>(top: &str, key: &'a str) -> Option<&'a str> {
    vaultbake_keys::parent(key).split('/').skip_while(|folder| *folder != top).nth(1)
}

fn usual(language: &str) -> &'static Encoding {
    match language {
        "czech" | "hungarian" | "polish" | "polski" => encoding_rs::WINDOWS_1250,
        "russian" | "ukrainian" => encoding_rs::WINDOWS_1251,
        "vietnamese" => encoding_rs::WINDOWS_1258,
        "schinese" => encoding_rs::GBK,
        "tchinese" => encoding_rs::BIG5,
        "japanese" => encoding_rs::SHIFT_JIS,
        "korean" => encoding_rs::EUC_KR,
        _ => encoding_rs::WINDOWS_1252,
    }
}
