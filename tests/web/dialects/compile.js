// Compiles scripts with the real binary, for the tests of their runtimes.

import { Project } from "../support/project.js";

/** Builds the files, and returns each one's JSON, in the order given. */
export function compile(context, files) {
  const project = new Project(
    context,
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`mod/${name}`, text])),
  );
  project.build("mod");
  const keyOf = (name) => name.replace(/\.(loom|config)$/, ".ccf").replace(/\.sock$/, ".scr");
  return Object.keys(files).map((name) => project.json(keyOf(name)));
}
