// A script: its code above, and below it a bench on which it runs.

import { GAME_VARIABLES } from "../../runtime/maps.js";
import { follow, live, numberParam } from "../shell/context.js";
import { dialogsOf } from "../shell/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { downloadText } from "../ui/download.js";
import { shortcuts } from "../ui/keys.js";
import { patch } from "../ui/patch.js";
import { nameOf } from "../ui/route.js";
import { controlOf } from "../ui/typing.js";
import { button, count, link, menu, spacer, toolbar } from "../ui/widgets.js";
import { stemOf, usesLink } from "../uses/things.js";
import { followUsers, userLink } from "../uses/users.js";
import { Bench } from "./bench.js";
import { asPlaythrough } from "./journal.js";
import { Listing } from "./listing.js";
import { openings } from "./openings.js";
import { conversationPane, enginePane, variablesPane } from "./panes.js";
import { parseValues } from "./values.js";

/** @typedef {import("../shell/context.js").Context} Context */

const TALK = "talk_p_proc";
const GENDERS = ["male", "female"];
const INTELLIGENCES = Array.from({ length: 10 }, (_, index) => `IN ${index + 1}`);
const WAIT_SECONDS = 10;
const MOST_MAPS_IN_LINE = 2;

/** @param {Context} context */
export async function show(context) {
  const { client, catalog, key, params, root, signal } = context;
  const bench = context.keep("bench", () => new Bench(context));
  const { settings, typed } = bench;
  const [listing, tools, menus] = [new Listing(context), toolbar(), h("div", { class: "chips" })];
  const states = h("div", { class: "options openings", role: "group", "aria-label": "States in which it speaks" });
  /** @type {unknown} The states are offered after this step of the session. */
  let silentStep;
  const panes = [conversationPane(menus, states), variablesPane(typed, linkToUses), enginePane(bench.results)];
  /** @type {string[]} */
  let dialogs = [];
  /** @type {import("../uses/users.js").Users} These maps place the script. */
  let maps = new Map();
  const procedureNames = () => /** @type {string[]} */ (bench.session?.script?.$procedureNames() ?? []);
  const procedure = () =>
    [typed.procedure, TALK, "start", ...procedureNames()].find((name) => procedureNames().includes(name)) ?? "";

  /** @param {Partial<Bench["settings"]>} changes */
  function configure(changes) {
    const configured = bench.configure(changes);
    params.set({
      language: settings.language === "english" ? undefined : settings.language,
      in: settings.intelligence === 5 ? undefined : settings.intelligence,
      gender: settings.gender === 0 ? undefined : GENDERS[settings.gender],
    });
    return configured;
  }

  /** @type {(scope: string, number: number, label: import("../ui/dom.js").Child[]) => HTMLElement} */
  function linkToUses(scope, number, label) {
    // A map variable of a script that is on several maps is another variable on each.
    const gam = maps.size === 1 ? [...maps.keys()][0].replace(/\.map$/, ".gam") : "";
    return usesLink(context, { global: GAME_VARIABLES, local: key }[scope] ?? gam, number, label);
  }

  function drawTools() {
    const [{ session }, names] = [bench, procedureNames()];
    const disabled = names.length === 0 || session?.turn !== undefined;
    const pick = (/** @type {string} */ name) => listing.revealProcedure((typed.procedure = name));
    const oninput = (/** @type {Event} */ event) => (typed.args = controlOf(event).value);
    const args = { placeholder: "Arguments", "aria-label": "Arguments", size: 12, spellcheck: "false" };
    patch(
      tools,
      names.includes(TALK) && button("Talk", () => session?.call(TALK), { class: "primary", disabled }),
      menu("Procedure", names, procedure(), pick),
      h("input", { ...args, value: typed.args, oninput }),
      button("Call", () => session?.call(procedure(), () => parseValues(typed.args)), { disabled }),
      button(`Wait ${WAIT_SECONDS} s`, () => session?.perform({ do: "wait", seconds: WAIT_SECONDS }), {
        title: "Moves the game's clock on, and runs the timers that fall due",
        disabled,
      }),
      button("Restart", () => bench.restart()),
      button(
        "Save as test",
        () =>
          session &&
          downloadText(`${stemOf(key)}.play`, asPlaythrough(session.journal, stemOf(key), session.globalNames)),
        {
          title: "Downloads all that you have done since the last restart, as a playthrough for vaultbake test",
          disabled: !session?.journal.some((step) => step.do === "call"),
        },
      ),
      spacer(),
      mapLinks(context, maps),
      messageLinks(context, dialogs, settings.language),
    );
  }

  async function offerStates() {
    const step =
      bench.session?.wasSilent && context.references.isOffered
        ? bench.session.journal.findLast(({ changes }) => changes)
        : undefined;
    if (step === silentStep) return;
    silentStep = step;
    fill(states);
    const offered = step ? await openings(context, bench).catch(() => []) : [];
    if (step === silentStep) fill(states, offered);
  }

  function draw() {
    const languages = client.languages();
    drawTools();
    void offerStates();
    patch(
      menus,
      menu("Intelligence", INTELLIGENCES, `IN ${settings.intelligence}`, (label) =>
        configure({ intelligence: INTELLIGENCES.indexOf(label) + 1 }),
      ),
      menu("Gender", GENDERS, GENDERS[settings.gender], (label) => configure({ gender: GENDERS.indexOf(label) })),
      languages.length > 1 && menu("Language", languages, settings.language, (language) => configure({ language })),
    );
    for (const pane of panes) if (bench.session) pane.show(bench.session);
  }

  const choose = (/** @type {number} */ index) =>
    bench.session?.turn?.options[index] && bench.session.turn.choose(index);
  shortcuts(signal, Object.fromEntries([1, 2, 3, 4, 5, 6, 7, 8, 9].map((digit) => [digit, () => choose(digit - 1)])));
  fill(root, tools, listing.element, h("div", { class: "split bench" }, ...panes.map(({ element }) => element)));
  bench.addEventListener("change", draw, { signal });
  live(
    context,
    () => messageFilesOf(context),
    (found) => ((dialogs = found), drawTools()),
  )();
  followUsers(
    context,
    () => catalog.usersOf(key),
    (users) => ((maps = new Map([...users].filter(([user]) => client.entry(user)?.kind === "map"))), draw()),
  );

  await bench.starting;
  await configure(settingsInUrl(context, settings));
  const [hasLine] = await Promise.all([listing.open(), bench.session ?? bench.restart()]);
  if (signal.aborted) return;
  follow(context, draw);
  if (!hasLine && params.get("source") === undefined) await listing.revealProcedure(procedure());
  if (!params.get("talk")) return;
  // The request is used up, or Back would start the conversation once more.
  params.set({ talk: undefined });
  if (procedureNames().includes(TALK) && !bench.session?.turn) bench.session?.call(TALK);
}

/**
 * What the URL does not say stays as it was.
 * @param {Context} context
 * @param {Bench["settings"]} old
 */
function settingsInUrl(context, old) {
  const [{ params }, languages] = [context, context.client.languages()];
  return {
    language:
      [params.get("language"), old.language, ...languages].find((one) => one && languages.includes(one)) ?? "english",
    intelligence: numberParam(context, "in") ?? old.intelligence,
    gender: params.get("gender") === undefined ? old.gender : Number(params.get("gender") === "female"),
  };
}

/**
 * Links to each of the script's message files, in English where the language lacks the file.
 * @param {Context} context
 * @param {string[]} dialogs
 * @param {string} language
 */
function messageLinks({ client }, dialogs, language) {
  const keys = dialogs.flatMap(
    (path) => [language, "english"].map((folder) => `text/${folder}/${path}`).find((key) => client.has(key)) ?? [],
  );
  const links = keys.map((key) => link(client, key, nameOf(key)));
  return (
    links.length > 0 &&
    h("nav", { class: "chips links", "aria-label": "Messages" }, h("span", { class: "faint" }, "Messages"), links)
  );
}

/** @type {(context: Context, maps: import("../uses/users.js").Users) => HTMLElement | false} */
function mapLinks(context, maps) {
  const { client, key, references } = context;
  const links =
    maps.size > MOST_MAPS_IN_LINE
      ? link(client, key, count(maps.size, "map"), { view: references.isOffered ? "uses" : "details" })
      : [...maps.keys()].map((map) => userLink(context, maps, map));
  return (
    maps.size > 0 &&
    h("nav", { class: "chips links", "aria-label": "Maps" }, h("span", { class: "faint" }, "On"), links)
  );
}

/**
 * Gives paths such as `dialog/guard.msg`, with that of the script's own name first.
 * @param {Context} context
 */
async function messageFilesOf({ client, references, key }) {
  // A script that has an error runs as it last built, and the index knows nothing of that build.
  const answer = client.entry(key)?.stale ? undefined : await references.ifThere(key);
  if (!answer) return dialogsOf(client, key);
  const paths = answer.uses.flatMap((used) => /^text\/[^/]+\/(.*\.msg)$/.exec(used)?.[1] ?? []);
  return [...new Set([...paths.filter((path) => stemOf(path) === stemOf(key)), ...paths])];
}
