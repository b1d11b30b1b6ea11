//! Tests vaultbake under the name `compile.exe`, called the way that editors and batch files call sslc.

use crate::common::{BINARY, Project, Run};
use crate::script;
use std::process::Command;

fn project() -> Project {
    let source = format!("#include \"..\\HEADERS\\Fare.h\"\r\n{}", script("FARE"));
    let project = Project::with(&[("My Mod/Town/Shop.SSL", &source), ("My Mod/headers/fare.h", "#define FARE 7\r\n")]);
    std::fs::create_dir(project.path("Tools")).unwrap();
    // A link is used where there can be one, because running a file just written can fail while other tests fork.
    #[cfg(unix)]
    std::os::unix::fs::symlink(BINARY, project.path("Tools/COMPILE.EXE")).unwrap();
    #[cfg(not(unix))]
    std::fs::copy(BINARY, project.path("Tools/COMPILE.EXE")).unwrap();
    project
}

fn compile(project: &Project, arguments: &[&str]) -> Run {
    let mut command = Command::new(project.path("Tools/COMPILE.EXE"));
    command.args(arguments).current_dir(project.path("Tools")).output().unwrap().into()
}

#[test]
fn an_editor_preprocesses_and_then_compiles() {
    let project = project();
    let [source, flat, bytecode] = ["My Mod/Town/Shop.SSL", "Temp/preprocess.ssl", "Scripts/Shop.int"]
        .map(|path| project.path(path).to_str().unwrap().replace('/', "\\"));
    for _ in 0..2 {
        compile(&project, &["-P", "-F", "-q", "-l", &source, "-o", &flat]).expect(0);
        compile(&project, &["-q", "-l", "-O2", "-s", &flat, "-o", &bytecode]).expect(0);
    }
    assert_eq!(project.run(&["run", "Scripts/Shop.int"]).expect(0).lines(), ["7"]);
}

#[test]
fn a_wildcard_is_expanded_and_errors_take_one_line() {
    let project = project();
    project.write("My Mod/Town/bad.ssl", "procedure start begin\r\n  x := 1;\r\nend\r\n");
    let run = compile(&project, &["..\\my mod\\town\\*.ssl"]).expect(1);
    assert!(run.lines()[0].starts_with("[Error] <") && run.lines()[0].ends_with("bad.ssl>:2:3: `x` is undefined"));
    assert!(project.path("My Mod/Town/Shop.int").exists());
}

#[cfg(windows)]
#[test]
fn a_batch_file_sees_the_status() {
    let project = project();
    let steps = [
        "@Tools\\compile -q -l -p \"My Mod\\Town\\Shop.ssl\" -o shop.int",
        "@if errorlevel 1 exit /b 3",
        "@Tools\\compile -q -l -p missing.ssl",
        "@if errorlevel 1 exit /b 4",
    ];
    project.write("make.bat", steps.join("\r\n") + "\r\n");
    Run::from(Command::new("cmd").args(["/c", "make.bat"]).current_dir(project.path("")).output().unwrap()).expect(4);
    assert_eq!(project.run(&["run", "shop.int"]).expect(0).lines(), ["7"]);
}
