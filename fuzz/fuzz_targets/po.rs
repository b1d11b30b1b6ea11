//! Fuzzes the reader of `.po` files, and their updating. The input is a `.po`, and after a form feed a message file.
#![no_main]

use vaultbake_translations::{Template, Translation, code_page, settings};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut files = bytes.splitn(2, |&byte| byte == b'\x0C');
    let (po, english) = (files.next().unwrap_or_default(), String::from_utf8_lossy(files.next().unwrap_or_default()));
    let translation = Translation::read(po.to_vec(), settings::Extraction::read(&english));
    let code_pages = [encoding_rs::WINDOWS_1258, encoding_rs::GBK];
    let code_page = code_pages[bytes.len() % code_pages.len()];
    for problem in translation.problems().iter().chain(&translation.lacking_characters(|_| code_page)) {
        assert!(translation.source().is_char_boundary(problem.offset));
    }
    for name in translation.file_names() {
        assert!(!name.split('/').any(|part| part == ".."));
        code_page::encode(&translation.text_of(name).unwrap(), code_page);
        assert!(translation.offset_of_line(name, 1).is_some());
    }
    settings::skipped_files(&english);

    let Ok(template) = Template::new(&[("dialog/a.msg", &english), ("cuts/a.sve", &english)]) else { return };
    for old in [po.to_vec(), template.new_file(|_| None).into()] {
        if let Some(new) = template.update(old).ok().and_then(|updated| updated.text) {
            assert_eq!(template.update(new.into()).unwrap().text, None, "a second update must change nothing");
        }
    }
});
