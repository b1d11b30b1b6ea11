use crate::common::watching::Watching;
use crate::common::{Project, files_below, repository};
use serde_json::{Value, json};

const MAP: &str = "/@edit/file/maps/padded.map";

struct Viewer {
    /// The watcher is dropped first, because Windows may not delete a folder that is being watched.
    watching: Watching,
    project: Project,
}

#[derive(Debug)]
struct Answer {
    status: u16,
    tag: String,
    body: Value,
}

/// The map is in `base` and in `base.dat`, and `top` has only a folder for maps.
fn project() -> Project {
    let project = Project::with(&[("top/MAPS/readme", ""), ("config.toml", "exclude = ['maps/old']")]);
    project.copy(&repository("tests/cases/map"), "base");
    project.run(&["pack", "base", "-o", "base.dat"]).expect(0);
    project
}

impl Viewer {
    fn of(project: Project, arguments: &[&str]) -> Viewer {
        Viewer { watching: project.watch(&[&["--listen", "0"], arguments].concat()), project }
    }

    fn editing(layers: &[&str]) -> Viewer {
        Viewer::of(project(), &[layers, &["--edit"]].concat())
    }

    fn bare(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &str) -> Answer {
        let request = ureq::http::Request::builder().method(method).uri(format!("{}{path}", self.watching.url));
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().new_agent();
        let mut response = agent.run(request.body(body).unwrap()).unwrap();
        Answer {
            status: response.status().as_u16(),
            tag: response.headers().get("etag").map_or("", |tag| tag.to_str().unwrap()).to_owned(),
            body: serde_json::from_slice(&response.body_mut().read_to_vec().unwrap()).unwrap_or_default(),
        }
    }

    fn ask(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &str) -> Answer {
        self.bare(
            method,
            path,
            &[&[("origin", &*self.watching.url), ("x-vaultbake-edit", "1")], headers].concat(),
            body,
        )
    }

    /// Returns the map's ETag, and its JSON with the wall moved to `tile`.
    fn moved(&self, tile: u32) -> (String, String) {
        let mut opened = self.ask("GET", MAP, &[], "");
        assert_eq!(opened.status, 200, "{opened:?}");
        opened.body["elevations"][0]["objects"][0]["tile"] = tile.into();
        (opened.tag, opened.body.to_string())
    }

    fn built_tile(&self) -> Value {
        self.watching.until_changed("maps/padded.map");
        self.project.asset("maps/padded.map")["elevations"][0]["objects"][0]["tile"].take()
    }

    #[track_caller]
    fn assert_nothing_saved(&self) {
        assert_eq!(files_below(&self.project.path("top")), [self.project.path("top/MAPS/readme")]);
    }
}

#[test]
fn a_save_goes_to_the_top_folder_and_is_built() {
    let viewer = Viewer::editing(&["base.dat", "top"]);
    assert_eq!(viewer.bare("GET", "/@edit", &[], "").body, json!({"editing": true}));
    let (tag, json) = viewer.moved(12346);
    let saved = viewer.ask("PUT", MAP, &[("if-match", &tag)], &json);
    assert_eq!((saved.status, viewer.built_tile()), (200, 12346.into()));
    let (old, new) = (viewer.project.read("base/maps/padded.map"), viewer.project.read("top/MAPS/padded.map"));
    assert_eq!((old.len(), old.iter().zip(&new).filter(|(a, b)| a != b).count()), (new.len(), 1));

    let (reopened, json) = viewer.moved(12345);
    assert_eq!(reopened, saved.tag);
    assert_eq!(viewer.ask("PUT", MAP, &[("if-match", &saved.tag)], &json).tag, tag);
    assert_eq!(viewer.project.read("top/MAPS/padded.map"), old);
}

#[test]
fn a_json_source_is_saved_as_json() {
    let project = project();
    let json = project.run(&["inspect", "base/maps/padded.map", "--format", "json"]).expect(0).stdout;
    project.write("top/MAPS/Padded.map.json", &json);
    let viewer = Viewer::of(project, &["base", "top", "--edit"]);
    let (tag, moved) = viewer.moved(12346);
    assert_eq!(
        (viewer.ask("PUT", MAP, &[("if-match", &tag)], &moved).status, viewer.built_tile()),
        (200, 12346.into())
    );
    assert_eq!(viewer.project.text("top/MAPS/Padded.map.json"), json.replace("12345", "12346"));
    assert!(!viewer.project.path("top/MAPS/padded.map").exists());
}

#[test]
fn a_rename_reaches_the_decompiled_script() {
    let project = Project::with(&[("shop.ssl", "variable cost := 1; procedure start begin display_msg(cost); end")]);
    project.write("mod/scripts/readme", "");
    project.run(&["compile", "-q", "-O0", "shop.ssl", "-o", "mod/scripts/shop.int"]).expect(0);
    let viewer = Viewer::of(project, &["mod", "--edit"]);
    let rename = |from, to| {
        viewer.ask(
            "POST",
            "/@edit/rename",
            &[],
            &json!({"key": "scripts/shop.int", "from": from, "to": to}).to_string(),
        )
    };
    assert_eq!(rename("nothing", "price").status, 422);
    let answer = rename("cost", "price");
    assert_eq!(answer.status, 200, "{answer:?}");
    viewer.watching.until_changed("scripts/shop.int");
    let module = viewer.project.assets()["scripts/shop.int"]["file"].take();
    assert!(viewer.project.text(&format!("out/{}", module.as_str().unwrap())).contains("price"));
}

#[test]
fn a_file_that_changed_or_exists_is_not_overwritten() {
    let viewer = Viewer::editing(&["base"]);
    let (tag, json) = viewer.moved(1);
    let put = |path, header| viewer.ask("PUT", path, &[header], &json).status;
    assert_eq!(viewer.ask("PUT", MAP, &[], &json).status, 428);
    assert_eq!([put(MAP, ("if-match", "*")), put(MAP, ("if-none-match", "*"))], [428, 412]);
    assert_eq!([(); 2].map(|()| put("/@edit/file/maps/new.map", ("if-none-match", "*"))), [200, 412]);
    viewer.project.write("base/maps/padded.map", "another program's");
    assert_eq!(put(MAP, ("if-match", &tag)), 412);
    assert_eq!(viewer.project.text("base/maps/padded.map"), "another program's");
    viewer.project.remove("base/maps/padded.map");
    assert_eq!((put(MAP, ("if-match", &tag)), viewer.ask("GET", MAP, &[], "").status), (412, 404));
}

#[test]
fn a_refusal_has_an_etag_only_if_the_file_already_holds_what_was_sent() {
    let viewer = Viewer::editing(&["base"]);
    let [(tag, first), (_, second)] = [1, 2].map(|tile| viewer.moved(tile));
    let [saved, repeated, other] =
        [&first, &first, &second].map(|json| viewer.ask("PUT", MAP, &[("if-match", &tag)], json));
    assert_eq!([saved.status, repeated.status, other.status], [200, 412, 412]);
    assert_eq!([repeated.tag, other.tag], [saved.tag, String::new()]);
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let viewer = Viewer::editing(&["base"]);
    let (path, (tag, json)) = (viewer.project.path("base/maps/padded.map"), viewer.moved(1));
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    let answer = viewer.ask("PUT", MAP, &[("if-match", &tag)], &json);
    assert!(answer.status == 500 && answer.body["message"].as_str().unwrap().contains("read-only"), "{answer:?}");
    assert_eq!(viewer.moved(1).0, tag);
}

#[test]
fn a_copy_of_a_sock_monkey_script_gets_its_dialogue_but_replaces_none() {
    let project = Project::with(&[("mod/DLG/1 a.dlg", "{1}{Caf\u{e9}}\r\n"), ("mod/DLG/3c.dlg", "{1}{Mine}")]);
    let viewer = Viewer::of(project, &["mod", "--edit"]);
    let copy = |key: &str, original: &str| {
        let headers = [("if-none-match", "*"), ("x-vaultbake-copy-of", original)];
        viewer.ask("PUT", &format!("/@edit/file/{key}"), &headers, r#"{"version": 1, "lines": []}"#).status
    };
    assert_eq!(copy("scr/2b.scr", "scr/1%20a.scr"), 200);
    assert_eq!(viewer.project.read("mod/DLG/2b.dlg"), viewer.project.read("mod/DLG/1 a.dlg"));
    assert_eq!([copy("scr/3c.scr", "scr/1%20a.scr"), copy("scr/4d.scr", "../scr/1%20a.scr")], [409, 400]);
    assert_eq!(viewer.project.text("mod/DLG/3c.dlg"), "{1}{Mine}");
    assert!(!viewer.project.path("mod/scr/3c.scr").exists());
    assert_eq!(copy("scr/5e.scr", "scr/9silent.scr"), 200);
}

#[test]
fn of_saves_from_one_version_only_one_succeeds() {
    let viewer = Viewer::editing(&["base"]);
    let (url, edits) = (format!("{}{MAP}", viewer.watching.url), [1, 2, 3].map(|tile| viewer.moved(tile)));
    let saves = edits.map(|(tag, json)| {
        let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
        let request = agent.put(&url).header("sec-fetch-site", "same-origin").header("x-vaultbake-edit", "1");
        std::thread::spawn(move || request.header("if-match", tag).send(json).is_ok())
    });
    assert_eq!(saves.into_iter().map(|save| save.join().unwrap()).filter(|&saved| saved).count(), 1);
}

#[test]
fn nothing_is_edited_while_editing_is_off() {
    let viewer = Viewer::of(project(), &["base", "top"]);
    assert_eq!(viewer.ask("GET", "/@edit", &[], "").body, json!({"editing": false}));
    for (method, path) in [("GET", MAP), ("PUT", MAP), ("POST", "/@edit/rename")] {
        let answer = viewer.ask(method, path, &[("if-none-match", "*")], "");
        assert!(answer.status == 403 && answer.body["message"].as_str().unwrap().contains("--edit"), "{answer:?}");
    }
    viewer.project.run(&["watch", "--edit"]).expect(2);
}

#[test]
fn only_the_viewers_own_page_edits() {
    let project = project();
    project.write("config.toml", "[server]\norigins = ['https://client.example']");
    let viewer = Viewer::of(project, &["base", "top", "--edit"]);
    let (own, marked) = (("origin", &*viewer.watching.url), ("x-vaultbake-edit", "1"));
    let (tag, _) = viewer.moved(1);
    for headers in [
        &[own][..],
        &[marked],
        &[own, ("x-vaultbake-edit", "0")],
        &[marked, ("origin", "null")],
        &[marked, ("origin", "http://127.0.0.1:1")],
        &[marked, ("origin", "https://client.example")],
        &[marked, ("sec-fetch-site", "same-site")],
        &[marked, own, ("sec-fetch-site", "cross-site")],
        &[marked, ("origin", "http://localhost:1"), ("sec-fetch-site", "same-origin")],
        &[marked, ("host", "rebound.example"), ("origin", "http://rebound.example")],
    ] {
        for (method, path) in [("GET", MAP), ("PUT", MAP), ("POST", "/@edit/rename")] {
            let status = viewer.bare(method, path, &[headers, &[("if-match", &tag)]].concat(), "").status;
            assert_eq!(status, 403, "{method} {headers:?}");
        }
    }
    assert_eq!(viewer.bare("GET", MAP, &[marked, ("sec-fetch-site", "same-origin")], "").status, 200);
}

#[test]
fn bad_content_and_bad_keys_are_refused() {
    let viewer = Viewer::editing(&["base", "top"]);
    let (tag, json) = viewer.moved(777_777);
    let wrong = viewer.ask("PUT", MAP, &[("if-match", &tag)], &json.replace("777777", "\"east\""));
    assert!(wrong.status == 422 && wrong.body["message"].as_str().unwrap().contains("objects[0].tile"), "{wrong:?}");
    assert_eq!(viewer.ask("POST", "/@edit/rename", &[], "{}").status, 422);
    let (_, json) = viewer.moved(1);
    for (key, status) in [
        ("..%2Fup.map", 400),
        ("maps%5C..%5C..%5Cup.map", 400),
        ("%2Flayer0%2Fx.map", 400),
        ("c:x.map", 400),
        ("maps/nul.map", 400),
        (".git/x.map", 400),
        ("scripts/x.ssl", 422),
        ("maps/old/x.map", 409),
    ] {
        let answer = viewer.ask("PUT", &format!("/@edit/file/{key}"), &[("if-none-match", "*")], &json);
        assert_eq!(answer.status, status, "{key}: {answer:?}");
    }
    viewer.assert_nothing_saved();
    assert!(!viewer.project.path("up.map").exists());
}

#[test]
fn a_save_that_the_build_would_not_see_is_refused() {
    for (layers, complaint) in [(&["base.dat"][..], "no layer is a folder"), (&["top", "base.dat"], "would hide")] {
        let viewer = Viewer::editing(layers);
        let (tag, json) = viewer.moved(1);
        let answer = viewer.ask("PUT", MAP, &[("if-match", &tag)], &json);
        assert!(answer.status == 409 && answer.body["message"].as_str().unwrap().contains(complaint), "{answer:?}");
        viewer.assert_nothing_saved();
    }
    let viewer = Viewer::editing(&["base.dat", "."]);
    assert_eq!(viewer.ask("PUT", "/@edit/file/out/x.map", &[("if-none-match", "*")], &viewer.moved(1).1).status, 409);
}

#[test]
#[cfg(unix)]
fn a_save_does_not_follow_a_link_out_of_the_layer() {
    let project = project();
    std::os::unix::fs::symlink("../../base/maps/padded.map", project.path("top/MAPS/padded.map")).unwrap();
    let viewer = Viewer::of(project, &["top", "--edit"]);
    let (tag, json) = viewer.moved(1);
    assert_eq!(viewer.ask("PUT", MAP, &[("if-match", &tag)], &json).status, 409);
    assert_eq!(viewer.moved(1).0, tag);
}
