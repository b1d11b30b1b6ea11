// Generates seeded SSL programs that are full of what the optimiser works on: constants, dead stores and jumps.

import { seeded } from "../support/random.js";

const ARITHMETIC = ["+", "+", "-", "*", "bwand", "bwor", "bwxor"];
const COMPARISONS = ["==", "!=", "<", ">", "<=", ">="];
const LOGIC = ["and", "or", "and", "or", "andalso", "orelse"];

export function generate(seed) {
  const { below, chance, pick } = seeded(seed);
  const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  const globals = times(below(4), (index) => `g${index}`);
  const procedures = [];
  let variables = [];
  let counters = 0;

  const constant = () => pick([`${below(3)}`, `${below(3)}`, `${below(100)}`, `${below(9)}.5`, "0x10", "true"]);
  const call = ({ name, parameters }, depth) =>
    parameters > 0 ? `${name}(${times(parameters, () => value(depth)).join(", ")})` : name;
  const callable = () => procedures.filter(({ inline }) => !inline);

  function value(depth) {
    if (depth <= 0 || chance(0.25)) return variables.length > 0 && chance(0.55) ? pick(variables) : constant();
    const inner = () => value(depth - 1);
    return pick([
      () => `(${inner()} ${pick(ARITHMETIC)} ${inner()})`,
      () => `(${inner()} ${pick(ARITHMETIC)} ${inner()} ${pick(ARITHMETIC)} ${inner()})`,
      () => `(${inner()} ${pick(["/", "div"])} ${1 + below(7)})`,
      () => `(floor(${inner()}) % ${1 + below(7)})`,
      () => `(${inner()} ${pick(COMPARISONS)} ${inner()})`,
      () => `(${inner()} ${pick(LOGIC)} ${inner()})`,
      () => `(${pick(["not ", "-", "floor "])}${inner()})`,
      () => `(${inner()} if ${inner()} else ${inner()})`,
      () => `${pick(["global_var", "local_var", "abs", "typeof"])}(${inner()})`,
      () => (callable().length > 0 ? call(pick(callable()), depth - 1) : "game_time"),
      () => (chance(0.3) ? pick([`[${inner()}, [${inner()}]]`, `{"k": ${inner()}}`]) : constant()),
      () => (variables.length > 0 && chance(0.3) ? `${pick(variables)}${pick([`[${inner()}]`, ".key"])}` : constant()),
    ])();
  }

  const block = (depth, place) => `begin\n${times(below(4), () => statement(depth - 1, place) + "\n").join("")}end`;

  function statement(depth, place) {
    const target = () => pick(variables);
    const inLoop = { ...place, inLoop: true };
    const simple = [
      () => `${target()} := ${value(2)};`,
      () => `${target()} := ${value(1)};`,
      () => `${target()} := ${constant()};`,
      () => `${target()}${pick([` += ${value(1)}`, ` -= ${value(1)}`, " *= 2", "++", "--"])};`,
      () => `display_msg("t${below(4)} " + ${value(2)});`,
      () => `set_global_var(${below(5)}, ${target()});`,
      () => (procedures.length > 0 ? `call ${call(pick(procedures), 1)};` : "game_ui_enable;"),
      () => `${target()}${pick(["[1]", ".key", `[${value(1)}]`])} ${pick([":=", "+="])} ${value(1)};`,
      () => {
        const jumps = [
          ...(place.inLoop ? ["break;", "continue;"] : []),
          ...(place.inline ? [] : [`return ${value(1)};`]),
        ];
        return jumps.length > 0 && chance(0.6) ? pick(jumps) : "game_ui_disable;";
      },
    ];
    const counted = (make) => () => make(`i${counters++}`);
    const compound = [
      () => `if ${value(2)} then ${block(depth, place)}`,
      () => `if ${value(1)} then ${block(depth, place)} else ${block(depth, place)}`,
      counted((i) => `${i} := 0; while ${i} < ${below(4)} do begin ${i}++; ${block(depth, inLoop)} end`),
      counted((i) => `for (${i} := 0; ${i} < ${below(4)}; ${i}++) ${block(depth, inLoop)}`),
      () => `foreach ${target()} in ${value(0)} while (${value(1)}) begin ${statement(0, inLoop)} game_ui_enable; end`,
      () => {
        const cases = times(1 + below(2), (index) => `case ${index}: ${statement(depth - 1, place)}\n`).join("");
        return `switch (${value(1)}) begin\n${cases}${chance(0.5) ? `default: ${statement(0, place)}\n` : ""}end`;
      },
    ];
    return pick(depth > 0 && chance(0.35) ? compound : simple)();
  }

  function procedure(name, parameters, inline) {
    const [given, own] = [times(parameters, (index) => `a${index}`), times(1 + below(3), (index) => `v${index}`)];
    variables = [...globals, ...given, ...own, ...own];
    counters = 0;
    const body = times(1 + below(6), () => statement(2, { inline }));
    const locals = [...own.map((local) => (chance(0.3) ? `${local} := ${constant()}` : local))];
    locals.push(...times(counters, (index) => `i${index}`));
    procedures.push({ name, parameters, inline });
    const list = parameters > 0 ? `(${given.map((parameter) => `variable ${parameter}`).join(", ")})` : "";
    return `${inline ? "inline " : ""}procedure ${name}${list} begin\nvariable ${locals.join(", ")};\n${body.join("\n")}\nend\n`;
  }

  return [
    ...globals.map((name) => `variable ${name}${chance(0.5) ? ` := ${constant()}` : ""};`),
    ...times(below(4), (index) => procedure(`p${index}`, below(3), chance(0.2))),
    procedure("start", 0, false),
    procedure("talk_p_proc", 0, false),
  ].join("\n");
}
