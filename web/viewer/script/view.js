// A script: its code above, and below it a bench on which it runs.

import { numberParam } from "../shell/context.js";
import { fill, h, shortcuts } from "../ui/dom.js";
import { button, link, menu, spacer, toolbar } from "../ui/widgets.js";
import { Listing } from "./listing.js";
import { conversationPane, enginePane, variablesPane } from "./panes.js";
import { Session } from "./session.js";
import { parseValues } from "./values.js";

const TALK = "talk_p_proc";
const GENDERS = ["male", "female"];
const INTELLIGENCES = Array.from({ length: 10 }, (_, index) => `IN ${index + 1}`);
const WAIT_SECONDS = 10;

/** @param {import("../shell/context.js").Context} context */
export async function show(context) {
  const { client, key, params, root, signal } = context;
  const languages = client.languages();
  const language = () =>
    [params.get("language"), "english", ...languages].find((one) => one && languages.includes(one)) ?? "english";
  const player = () => ({
    intelligence: numberParam(context, "in") ?? 5,
    gender: Number(params.get("gender") === "female"),
  });
  /** @type {Map<string, unknown>} What stubs answer. It outlasts a restart. */
  const results = new Map();
  /** @type {Session} */
  let session;

  /** @type {(name: string) => (value: string) => void} */
  const setting = (name) => (value) => {
    params.set({ [name]: value.replace("IN ", "") });
    Object.assign(session.player, player());
    session.act(() => session.engine.$setLanguage(language()));
  };
  const panes = [
    conversationPane([
      menu("Intelligence", INTELLIGENCES, `IN ${player().intelligence}`, setting("in")),
      menu("Gender", GENDERS, GENDERS[player().gender], setting("gender")),
      ...(languages.length > 1 ? [menu("Language", languages, language(), setting("language"))] : []),
    ]),
    variablesPane(),
    enginePane(results),
  ];

  const listing = new Listing(context);
  const procedures = h("select", {
    "aria-label": "Procedure",
    onchange: () => listing.revealProcedure(procedures.value),
  });
  const args = h("input", { placeholder: "Arguments", "aria-label": "Arguments", size: 12, spellcheck: "false" });
  const call = button("Call", () => session.call(procedures.value, () => parseValues(args.value)));
  const talk = button("Talk", () => session.call(TALK), { class: "primary", hidden: true });
  const wait = button(`Wait ${WAIT_SECONDS} s`, () => session.act(() => session.engine.$advance(WAIT_SECONDS)), {
    title: "Moves the game's clock on, and runs the timers that fall due",
  });

  function draw() {
    /** @type {string[]} */
    const names = session.script?.$procedureNames() ?? [];
    if (names.join() !== [...procedures.options].map(({ value }) => value).join()) {
      const chosen = [procedures.value, TALK, "start"].find((name) => names.includes(name));
      fill(procedures, ...names.map((name) => h("option", { selected: name === chosen }, name)));
    }
    talk.hidden = !names.includes(TALK);
    talk.disabled = call.disabled = wait.disabled = names.length === 0 || session.turn !== undefined;
    for (const pane of panes) pane.show(session);
  }

  function restart() {
    const fresh = (session = new Session(client, key, { language: language(), results }));
    Object.assign(fresh.player, player());
    fresh.addEventListener("change", () => fresh === session && draw(), { signal });
    return fresh.start(context.catalog.labels.get(key) ?? "Self");
  }

  context.on("change", ({ changed }) =>
    session.script ? session.act(() => session.engine.$refresh(changed)) : restart(),
  );
  const digits = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((digit) => [
    digit,
    () => digit <= (session.turn?.options.length ?? 0) && session.turn?.choose(digit - 1),
  ]);
  shortcuts(signal, Object.fromEntries(digits));

  const messages = `text/${language()}/${key.replace(/^scripts\/(.*)\.int$/, "dialog/$1.msg")}`;
  fill(
    root,
    toolbar(
      talk,
      procedures,
      args,
      call,
      wait,
      button("Restart", restart),
      spacer(),
      client.has(messages) && link(client, messages, "Messages"),
    ),
    listing.element,
    h("div", { class: "split bench" }, ...panes.map(({ element }) => element)),
  );
  const [hasLine] = await Promise.all([listing.open(), restart()]);
  draw();
  if (!hasLine && params.get("source") === undefined) await listing.revealProcedure(procedures.value);
  if (params.get("talk")) talk.click();
}
