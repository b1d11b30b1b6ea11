//! Which code page a text file is in. The engine has no encoding: bytes index the font.

use encoding_rs::Encoding;
use globset::GlobMatcher;

#[derive(Debug, Clone, Default)]
pub struct Encodings {
    /// Longest pattern first.
    globs: Vec<(GlobMatcher, &'static Encoding)>,
    languages: Vec<(String, &'static Encoding)>,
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
            self.globs.push((super::path_glob(language_or_glob)?.compile_matcher(), encoding));
            self.globs.sort_by_key(|(glob, _)| std::cmp::Reverse(glob.glob().glob().len()));
        } else {
            self.languages.push((language_or_glob.to_lowercase(), encoding));
        }
        Ok(())
    }

    pub fn of(&self, key: &str) -> &'static Encoding {
        if let Some((_, encoding)) = self.globs.iter().find(|(glob, _)| glob.is_match(key)) {
            return encoding;
        }
        let language = key.split('/').skip_while(|folder| *folder != "text").nth(1).unwrap_or_default();
        if let Some((_, encoding)) = self.languages.iter().find(|(name, _)| name == language) {
            return encoding;
        }
        match language {
            "czech" | "hungarian" | "polish" => encoding_rs::WINDOWS_1250,
            "russian" | "ukrainian" => encoding_rs::WINDOWS_1251,
            "vietnamese" => encoding_rs::WINDOWS_1258,
            "schinese" => encoding_rs::GBK,
            "tchinese" => encoding_rs::BIG5,
            "korean" => encoding_rs::EUC_KR,
            _ => encoding_rs::WINDOWS_1252,
        }
    }
}
