//! Damages the clean tables in seeded, random ways.

use super::{clean, read};
use vaultbake_world::TableKind;

#[test]
fn damaged_tables_are_read_with_warnings_that_lie_inside_them() {
    let pieces = [
        "\n",
        "\r",
        "\0",
        ",",
        ";",
        "=",
        "[",
        "]",
        "(",
        ")",
        "-",
        " ",
        "#",
        ":",
        "é",
        "\u{FEFF}",
        "special",
        " And ",
        " Or ",
        "If(",
        "Enc:",
        "Map:",
        "Item:",
        "99999999999",
        "-2147483648",
    ];
    let (mut random, mut warned) = (fastrand::Rng::with_seed(1), 0);
    for round in 0..3000 {
        let kind = TableKind::ALL[round % TableKind::ALL.len()];
        let mut bytes = clean(kind).into_bytes();
        for _ in 0..random.usize(1..12) {
            let start = random.usize(..=bytes.len().min(900));
            let end = (start + random.usize(..6)).min(bytes.len());
            let new = match random.u8(..8) {
                0 => vec![random.u8(..); random.usize(..300)],
                _ => random.choice(pieces).unwrap().into(),
            };
            bytes.splice(start..end, new);
        }
        let (table, warnings) = read(kind, &bytes);
        let lines = bytes.split(|byte| b"\r\n".contains(byte)).count();
        assert!(table.is_object());
        assert!(warnings.iter().all(|warning| warning.split(' ').next().unwrap().parse::<usize>().unwrap() <= lines));
        warned += usize::from(!warnings.is_empty());
    }
    assert!(warned > 2000, "{warned}");
}

#[test]
fn a_comment_or_a_blank_line_anywhere_changes_nothing() {
    let mut random = fastrand::Rng::with_seed(2);
    for &kind in TableKind::ALL.iter().filter(|&&kind| kind != TableKind::Sounds) {
        let text = clean(kind);
        let comment = if text.starts_with('#') { "\t# 1, 2, 3, 4, 5, 6, 7\n" } else { " ; [Map 000] saved=No\n" };
        for _ in 0..20 {
            let lines =
                text.split_inclusive('\n').flat_map(|line| [random.choice(["", " \n", comment]).unwrap(), line]);
            assert_eq!(read(kind, String::from_iter(lines)), read(kind, &text));
        }
    }
}
