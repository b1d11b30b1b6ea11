// What `vaultbake test` does with the steps of one playthrough, which `crates/playthrough` has read.

import { hexNeighbor } from "../../client/geometry.js";
import { createEngine } from "../engine.js";
import { findOwn, instanceOf } from "../instance.js";
import { loadBytecode } from "../interpreter.js";
import { Random } from "../random.js";
import { kill } from "../world/critters.js";
import { withWorld } from "../world/index.js";
import { addItem, changeCount, stacksWith } from "../world/inventory.js";
import { isJammed, isLocked, setOpen } from "../world/locks.js";
import { FLAG, isCritter, scriptOf, withContents } from "../world/state.js";
import { sendToAll } from "../world/travel.js";
import { fixAnswer } from "./answers.js";
import { Difference, expectLine, expectNoTurn, expectValue, findOption, waitingTurn } from "./expectations.js";
import { accessTo } from "./quantities.js";
import { placeStandIn } from "./stand-in.js";
import { Witness, lineIn } from "./witness.js";

/** @typedef {import("../ssl.js").Script} Script */
/** @typedef {{script: string, hex?: number | null}} Who */
/** @typedef {Record<string, any>} Step */
/** @typedef {{step: number, message: string, cause?: [string, import("./witness.js").ModuleLine]}} Complaint */
/** @typedef {{failure?: Complaint, warnings: Complaint[], shown: Witness["shown"]}} Outcome */
/** @typedef {import("../run.js").Host & {script(key: string): number[] | object | undefined}} Host */

const keyOf = (/** @type {string} */ stem) => `scripts/${stem}.int`;
const messageOf = (/** @type {unknown} */ error) => (error instanceof Error ? error.message : String(error));

/** @type {(host: Host, decode: (bytes: Uint8Array) => string) => import("../assets.js").Client} */
function clientOf(host, decode) {
  const loaded = new Map();
  /** @param {string} key */
  function load(key) {
    if (!key.endsWith(".int")) return host.load(key);
    const program = host.script(key);
    return Array.isArray(program) ? loadBytecode(Uint8Array.from(program), { decode }) : program;
  }
  return { has: () => true, load: (key) => (loaded.has(key) ? loaded : loaded.set(key, load(key))).get(key) };
}

class Playthrough {
  /** @type {import("../maps.js").Problem[]} What went wrong in scripts that no step sent an event to. */
  problems = [];
  /** @type {Promise<unknown>} The event that is under way, which a conversation may hold up. */
  #running = Promise.resolve();

  /** @param {import("../engine.js").Engine} base */
  constructor(base) {
    this.witness = new Witness(base);
    this.engine = this.witness.engine;
    /** @type {import("../world/state.js").World} */
    this.world = base.$world;
  }

  /** @param {string} stem */
  async #place(stem) {
    return this.engine.$load(keyOf(stem), {
      self: Object.assign(placeStandIn(this.world, keyOf(stem)), { name: stem }),
    });
  }

  /**
   * Before any map is entered, a script is placed when it is first named, and nothing of it has run.
   * @param {Who} who
   * @returns {Promise<Script>}
   */
  async #find({ script: stem, hex }) {
    const all = [...this.engine.$scripts].filter((script) => instanceOf(script).key === keyOf(stem));
    const fitting = all.filter((script) => (hex ?? null) === null || instanceOf(script).self.tile === hex);
    const found = fitting.find((script) => !(instanceOf(script).self.flags & FLAG.hidden)) ?? fitting[0];
    if (found || (!this.world.mapKey && all.length === 0)) return found ?? this.#place(stem);
    const hexes = all.map((script) => instanceOf(script).self.tile).join(", ");
    throw new Difference(
      all.length > 0
        ? `\`${stem}\` is not on hex ${hex}, but on ${hexes}`
        : `nothing on ${this.world.mapKey} has the script \`${stem}\``,
    );
  }

  /** Waits until the event is over, or a conversation wants a choice. */
  async #untilQuiet() {
    await Promise.race([this.#running, new Promise((resolve) => (this.witness.onTurn = () => resolve(undefined)))]);
  }

  /**
   * Does something in the game, and then lets the game's next frame pass.
   * @param {() => unknown} event
   */
  #act(event) {
    expectNoTurn(this.witness, "the conversation still waits for a choice");
    Object.assign(this.witness, { replies: [], messages: [] });
    const withAftermath = async () => {
      await event();
      await this.engine.$advance(0);
      this.problems.push(...(await this.engine.$settle()));
    };
    this.#running = withAftermath();
    return this.#untilQuiet();
  }

  /**
   * The player walks up to an object and does something to it. `otherwise` is what the game does if the script lets it.
   * @type {(who: Who, handler: string, details?: object, otherwise?: (object: any) => unknown) => Promise<void>}
   */
  #approach(who, handler, details, otherwise) {
    return this.#act(async () => {
      const script = await this.#find(who);
      const [{ self }, { player }] = [instanceOf(script), this.world];
      if (self.flags & FLAG.hidden) throw new Difference(`\`${who.script}\` is hidden`);
      if (self.tile >= 0 && self !== player)
        this.world.putOnMap(player, hexNeighbor(self.tile, self.rotation ?? 0), self.elevation);
      if (handler === "use_skill_on_p_proc" && isJammed(self)) return;
      if (!(await script.$send(handler, { source: player, ...details }))) await otherwise?.(self);
    });
  }

  /** @param {number} [index] */
  #choose(index) {
    const turn = waitingTurn(this.witness);
    Object.assign(this.witness, { replies: [], messages: [] });
    turn.choose(index);
    return this.#untilQuiet();
  }

  /** @param {string} handler */
  #sendToAll(handler) {
    return this.world.mapKey && sendToAll(this.engine, [...this.engine.$scripts], handler);
  }

  /** @param {import("./quantities.js").Quantity} quantity */
  async #access(quantity) {
    const owner = quantity.script ? await this.#find({ script: quantity.script }) : {};
    return accessTo(this.engine, quantity, () => owner);
  }

  /** @param {number} pid */
  #carried(pid) {
    const [item] = stacksWith(this.world.player, pid);
    if (!item) throw new Difference(`the player has no item with pid ${pid}`);
    return item;
  }

  /** @param {number} pid */
  async #take(pid) {
    const { player, owners } = this.world;
    const isOpenToPlayer = (/** @type {any} */ object) => !isCritter(object) || object.data?.hit_points <= 0;
    const all = withContents(this.world.objects().filter(isOpenToPlayer)).filter((object) => object.pid === pid);
    const item = all.find((one) => !isLocked(owners.get(one) ?? {}) && !(one.flags & FLAG.hidden));
    if (!item)
      throw new Difference(
        `${all.length > 0 ? "each" : "no"} item with pid ${pid} on this map is ${all.length > 0 ? "locked away or hidden" : "there to take"}`,
      );
    const script = owners.has(item) ? undefined : scriptOf(this.engine, item);
    if (!(await script?.$send("pickup_p_proc", { source: player })))
      addItem(this.world, player, item, item.quantity ?? 1);
  }

  /** @param {Who} who */
  async #kill(who) {
    const script = await this.#find(who);
    const [{ self }, { kills, player, prototypes }] = [instanceOf(script), this.world];
    if (!isCritter(self)) throw new Difference(`\`${who.script}\` is not a critter's script`);
    const { kill_type: kind = 0, experience = 0 } = prototypes.get(self.pid) ?? {};
    if (!(await script.$send("destroy_p_proc", { source: player }))) {
      kills.set(kind, (kills.get(kind) ?? 0) + 1);
      this.engine.give_exp_points(experience);
    }
    kill(this.engine, self);
  }

  /** @param {Step} step */
  async do(step) {
    const { engine, world, witness } = this;
    switch (step.do) {
      case "seed":
        return Object.assign(engine.$random, new Random(step.seed));
      case "set":
        return (await this.#access(step.quantity)).set(step.value);
      case "stub":
        return fixAnswer(engine, step.stub);
      case "give":
        return changeCount(world, world.player, step.pid, step.count);
      case "take":
        return this.#act(() => this.#take(step.pid));
      case "enter":
        return this.#act(async () => this.problems.push(...(await engine.$enterMap(step.map)).problems));
      case "place":
        return this.#act(async () => {
          const script = await this.#place(step.script);
          await script.$send("start");
          await sendToAll(engine, [script], "map_enter_p_proc");
        });
      case "talk":
        return this.#approach(step.who, "talk_p_proc", {}, () => this.#sendToAll("map_update_p_proc"));
      case "look":
        return this.#approach(step.who, "description_p_proc");
      case "kill":
        return this.#act(() => this.#kill(step.who));
      case "use":
        return this.#approach(step.who, "use_p_proc", {}, (object) => setOpen(object, !object.frame));
      case "useItem": {
        const usedWith = this.#carried(step.pid);
        return this.#approach(step.who, "use_obj_on_p_proc", { usedWith, target: usedWith });
      }
      case "useSkill":
        return this.#approach(step.who, "use_skill_on_p_proc", { skill: step.skill });
      case "call":
        return this.#act(async () => {
          const script = await this.#find(step.who);
          if (!findOwn(script, step.procedure))
            throw new Difference(`\`${step.who.script}\` has no procedure \`${step.procedure}\``);
          await script.$send(step.procedure, { source: world.player });
          // A node that is called by itself leaves its options waiting.
          if (engine.$conversation.options.length > 0) await script.gsay_end();
        });
      case "choose":
        return this.#choose(findOption(witness, step.message));
      case "leave":
        return this.#choose();
      case "wait":
        return this.#act(async () => {
          await engine.$advance(step.seconds);
          for (const handler of ["map_update_p_proc", "critter_p_proc"]) await this.#sendToAll(handler);
        });
      case "expectLine":
        return expectLine(witness, /** @type {any} */ (step));
      case "expectEnd":
        return expectNoTurn(witness, "the conversation goes on");
      default:
        return expectValue(witness, /** @type {any} */ (step), (await this.#access(step.quantity)).get());
    }
  }
}

/** @type {(step: number, error: unknown, prefix?: string) => Complaint} */
function complaint(step, error, prefix = "") {
  const [note, at] =
    error instanceof Difference ? [error.note ?? "", error.at] : ["the script stopped here", lineIn(error)];
  return { step, message: prefix + messageOf(error), cause: at && [note, at] };
}

/**
 * Plays to the first difference, and returns the JSON of an `Outcome`.
 * @param {{steps: Step[], language: string, game: 1 | 2, ddraw: import("../settings.js").Ddraw}} request
 * @param {Host} host
 */
export async function playThrough({ steps, ...options }, host) {
  const decode = (/** @type {Uint8Array} */ bytes) => host.decode([...bytes]);
  const game = new Playthrough(withWorld(createEngine({ client: clientOf(host, decode), decode, ...options })));
  const named = steps.flatMap((step) => step.who?.script ?? step.script ?? step.quantity?.script ?? []).map(keyOf);
  /** @type {Outcome} */
  const outcome = { warnings: [], shown: game.witness.shown };
  await game.engine.$newGame();
  for (const [at, step] of steps.entries()) {
    await game.do(step).catch((error) => (outcome.failure = complaint(at, error)));
    // What no layer has may be in the base game, and only the scripts that the file names are under test.
    for (const { key, error } of game.problems
      .splice(0)
      .filter(({ error }) => !messageOf(error).endsWith("is in no layer"))) {
      if (named.includes(key)) outcome.failure ??= complaint(at, error, `${key}: `);
      else outcome.warnings.push(complaint(at, error, `${key}: `));
    }
    if (outcome.failure) break;
  }
  return JSON.stringify(outcome);
}
