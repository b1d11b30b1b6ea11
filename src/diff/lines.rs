//! Compares two texts line by line, in the unified format.

use imara_diff::{Algorithm, Diff, Hunk, InternedInput, Token};
use std::ops::Range;

/// `context` is how many unchanged lines are shown on each side of a change.
pub fn unified(old: &str, new: &str, context: u32) -> Vec<String> {
    let input = InternedInput::new(old, new);
    // Like git's, this search settles for a longer diff where the shortest would take quadratic time.
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_no_heuristic(&input);
    let hunks: Vec<Hunk> = diff.hunks().collect();
    let mut lines = Vec::new();
    for group in hunks.chunk_by(|hunk, next| next.before.start - hunk.before.end <= 2 * context) {
        let (first, last) = (&group[0], &group[group.len() - 1]);
        let (above, below) =
            (context.min(first.before.start), context.min(input.before.len() as u32 - last.before.end));
        let before = first.before.start - above..last.before.end + below;
        let after = first.after.start - above..last.after.end + below;
        lines.push(format!("@@ -{} +{} @@", span(&before), span(&after)));
        let mut show = |sign: char, side: &[Token], range: Range<u32>| {
            for text in range.map(|line| input.interner[side[line as usize]]) {
                lines.push(format!("{sign}{}", text.trim_end_matches(['\r', '\n'])));
                lines.extend((!text.ends_with('\n')).then(|| r"\ No newline at end of file".to_owned()));
            }
        };
        let mut shown = before.start;
        for hunk in group {
            show(' ', &input.before, shown..hunk.before.start);
            show('-', &input.before, hunk.before.clone());
            show('+', &input.after, hunk.after.clone());
            shown = hunk.before.end;
        }
        show(' ', &input.before, shown..before.end);
    }
    lines
}

/// The format counts lines from 1, and names an empty range by the line before it.
fn span(range: &Range<u32>) -> String {
    match range.len() {
        0 => format!("{},0", range.start),
        1 => range.end.to_string(),
        length => format!("{},{length}", range.start + 1),
    }
}

#[cfg(test)]
mod tests {
    use super::unified;

    #[test]
    fn hunks_are_those_of_gnu_diff() {
        let hunks = unified("a\nb\nc\nd\ne\nf\ng\n", "a\nB\nc\nd\nf\ng\nh", 1).join("|");
        assert_eq!(hunks, r"@@ -1,7 +1,7 @@| a|-b|+B| c| d|-e| f| g|+h|\ No newline at end of file");
        assert_eq!(unified("a\nb\nc\n", "b\nC\n", 0).join("|"), "@@ -1 +0,0 @@|-a|@@ -3 +2 @@|-c|+C");
    }

    #[test]
    fn the_hunks_turn_the_old_text_into_the_new() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let [old, new] = [(); 2].map(|()| Vec::from_iter((0..random.usize(..30)).map(|_| random.char('a'..'e'))));
            let [old_text, new_text] = [&old, &new].map(|text| String::from_iter(text.iter().flat_map(|&c| [c, '\n'])));
            let (mut patched, mut read) = (Vec::new(), 0);
            for line in unified(&old_text, &new_text, random.u32(..4)) {
                if let Some(header) = line.strip_prefix("@@ -") {
                    let span = header.split(' ').next().unwrap();
                    let first: usize = span.split(',').next().unwrap().parse().unwrap();
                    let start = first - usize::from(!span.ends_with(",0"));
                    patched.extend(&old[read..start]);
                    read = start;
                    continue;
                }
                let letter = line.chars().last().unwrap();
                if !line.starts_with('+') {
                    assert_eq!(old[read], letter);
                    read += 1;
                }
                patched.extend((!line.starts_with('-')).then_some(letter));
            }
            patched.extend(&old[read..]);
            assert_eq!(patched, new);
        }
    }
}
