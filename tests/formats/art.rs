//! Tests making FRM files from pictures.

use crate::common::{Project, repository};
use crate::{assert_has, palette, png};
use serde_json::json;
use vaultbake_schemas::frm::{Frame, Frm};

fn with_palette() -> Project {
    let project = Project::new();
    project.write("color.pal", palette());
    project
}

/// Makes a picture of one pixel, in the colour of a palette entry below 64.
fn dot(index: u8) -> Vec<u8> {
    png(1, &[4 * index, 0, 0, 255], None)
}

fn first_pixels(frames: &[Frame]) -> Vec<u8> {
    frames.iter().map(|frame| frame.pixels[0]).collect()
}

#[test]
fn exact_colours_are_kept_and_others_go_to_the_nearest_that_does_not_cycle() {
    let project = with_palette();
    let slime = [0, 108, 0, 255];
    project.write("exact.png", png(3, &[[8, 4, 0, 255], [9, 9, 9, 0], slime].concat(), None));
    assert_eq!(project.run(&["encode", "exact.png", "-o", "a.frm"]).expect(0).stderr, "");
    assert_eq!(project.frm("a.frm").frames[0].pixels, [66, 0, 229]);

    // Black is nearest to entry 0, which is clear.
    project
        .write("near.png", png(2, &[[8, 4, 0, 255], [1, 107, 0, 255], [0, 0, 0, 255], [8, 4, 0, 200]].concat(), None));
    let warning = project.run(&["encode", "near.png", "-o", "b.frm"]).expect(0).stderr;
    assert_has(&warning, "warning[inexact-color]: 3 of this picture's pixels");
    assert_has(&warning, "#016b00ff at 1, 0");
    assert_eq!(project.frm("b.frm").frames[0].pixels, [66, 192, 1, 66]);
}

#[test]
fn indices_are_kept_only_under_the_games_own_palette() {
    let project = with_palette();
    let mut colors: Vec<u8> = palette().iter().map(|channel| channel * 4).collect();
    project.write("same.png", png(3, &[0, 5, 240], Some(&colors)));
    colors.rotate_left(3);
    project.write("shuffled.png", png(2, &[5, 6], Some(&colors)));
    for (name, pixels) in [("same.png", &[0, 5, 240][..]), ("shuffled.png", &[6, 7])] {
        project.run(&["encode", name, "-o", "a.frm"]).expect(0);
        assert_eq!(project.frm("a.frm").frames[0].pixels, pixels);
    }
    project.remove("color.pal");
    assert_has(&project.run(&["encode", "same.png", "-o", "a.frm"]).expect(1).stderr, "missing-palette");
}

#[test]
fn frames_go_by_their_numbers_and_directions_by_prefix_or_folder() {
    let project = with_palette();
    for (name, index) in [("Walk2_10.PNG", 3), ("walk2_9.png", 2), ("walk2_001.png", 1)] {
        project.write(&format!("one/{name}"), dot(index));
    }
    project.write("one/Thumbs.db", "");
    project.write(
        "one/sprite.json",
        json!({ "fps": 5, "shifts": [[1, -2]], "steps": [[[0, 0], [3, 4], [5, 6]]] }).to_string(),
    );
    project.run(&["encode", "one/", "-o", "one.frm"]).expect(0);
    let frm = project.frm("one.frm");
    assert_eq!((first_pixels(&frm.frames), frm.fps, frm.shift_x, frm.shift_y), (vec![1, 2, 3], 5, [1; 6], [-2; 6]));
    assert_eq!((frm.frames[1].step_x, frm.frames[1].step_y), (3, 4));

    for (index, name) in (1..).zip(["ne_0.png", "1_0.png", "SE/a.png", "3/7.png", "w-0.png", "5.0.png"]) {
        project.write(&format!("six/{name}"), dot(index));
    }
    project.run(&["encode", "six", "-o", "six.frm"]).expect(0);
    assert_eq!(first_pixels(&project.frm("six.frm").frames), [1, 2, 3, 4, 5, 6]);
    project.run(&["encode", "six", "-o", "six.fr4"]).expect(0);
    assert_eq!(first_pixels(&project.frm("six.fr4").frames), [5]);

    let refusal = || project.run(&["encode", "six", "-o", "x.frm"]).expect(1).stderr;
    project.write("six/1_1.png", dot(1));
    assert_has(&refusal(), "direction 1 has 2 frames, but direction 0 has 1");
    project.remove("six/3");
    assert_has(&refusal(), "direction 3 has no frames");
    project.write("six/e_1.png", dot(1));
    assert_has(&refusal(), "are both frame 1 of direction 1");
}

#[test]
fn random_sprites_survive_their_sheets() {
    let mut random = fastrand::Rng::with_seed(3);
    let project = Project::with(&[("config.toml", "layers = ['game']\n[atlas]\nmax_size = 24\n")]);
    project.write("game/color.pal", palette());
    let mut sprites = Vec::new();
    for index in 0..12 {
        let (directions, length) = ([1, 6][index % 2], random.usize(1..4));
        let mut frame = |_| {
            let (width, height) = (random.u16(0..12), random.u16(1..12));
            let pixels = (0..width * height).map(|_| random.u8(..)).collect();
            Frame { width, height, step_x: random.i16(-9..9), step_y: random.i16(-9..9), pixels }
        };
        let frm = Frm::new(12, (0..directions).map(|_| (0..length).map(&mut frame).collect()).collect());
        let frm =
            Frm { shift_x: std::array::from_fn(|_| random.i16(-1..=(index % 3) as i16 - 1)), action_frame: 1, ..frm };
        project.write(&format!("game/art/misc/{index}.frm"), frm.to_bytes().unwrap());
        sprites.push(frm);
    }
    project.build(&[]).expect(0);
    // A page of ours is known without the palette.
    project.remove("config.toml");
    for (index, frm) in sprites.iter().enumerate() {
        let name = format!("{index}.frm");
        project.run(&["encode", &project.output(&format!("art/misc/{name}"), ".json"), "-o", &name]).expect(0);
        assert_eq!(project.frm(&name), *frm, "{name}");
    }
}

#[test]
fn a_wrong_sheet_gets_an_error_that_names_the_field() {
    let project = with_palette();
    project.write("page.png", dot(1));
    project.write("cut.png", &dot(1)[..40]);
    let frame = |w: u32| json!({ "frame": { "x": 0, "y": 0, "w": w, "h": 1 } });
    for (frames, image, message) in [
        (json!({ "a#0.0": frame(2) }), "page.png", "`frames.a#0.0.frame`: it reaches outside the 1 x 1 picture"),
        (json!({ "a#0.1": frame(1) }), "page.png", "a#0.0 is missing"),
        (json!({ "a 0.ase": frame(1) }), "page.png", "a frame is named"),
        (json!({ "a#0.0": frame(1), "b#0.0": frame(1) }), "page.png", "it has 2 sprites"),
        (json!({ "a#0.0": frame(1) }), "gone.png", "`meta.image`: there is no gone.png"),
        (json!({ "a#0.0": frame(1) }), "cut.png", "not a readable PNG"),
    ] {
        assert_has(
            &project.encode(&json!({ "frames": frames, "meta": { "image": image } }), "x.frm").expect(1).stderr,
            message,
        );
    }
}

#[test]
fn a_picture_with_a_palette_of_its_own_is_opaque() {
    let project = Project::new();
    project.copy(&repository("tests/cases/art/color.pal"), "color.pal");
    project.write("SLIDE.PAL", palette());
    project.write("slide.png", png(2, &[[0, 0, 0, 255], [192, 12, 0, 255]].concat(), None));
    project.run(&["encode", "slide.png", "-o", "slide.frm"]).expect(0);
    assert_eq!(project.frm("slide.frm").frames[0].pixels, [0, 240]);
}
