// The types of expression and action that every game has.

import { Float } from "../../runtime/ssl.js";
import { Vector, arithmetic, compare, isInt, isTrue, toNumber, toVector } from "./values.js";

/**
 * @typedef {import("./definitions.js").Value} Value
 * @typedef {import("./index.js").Call} Call
 * @typedef {(args: Record<string, Value>, call: Call) => Value} Implementation
 */

/**
 * Both inputs are always evaluated, as in the games.
 * @param {(a: Value, b: Value) => Value} combine
 * @returns {Implementation}
 */
const binary =
  (combine) =>
  ({ InputA, InputB }, call) =>
    combine(call.evaluate(InputA), call.evaluate(InputB));

/**
 * @param {(input: Value) => Value} change
 * @returns {Implementation}
 */
const unary =
  (change) =>
  ({ Input }, call) =>
    change(call.evaluate(Input));

/**
 * Makes an operator that works on the bits of two ints, and otherwise on the truth of its inputs.
 * @param {(a: number, b: number) => number} combine
 */
const logical = (combine) =>
  binary((a, b) => (isInt(a) && isInt(b) ? combine(a, b) : combine(Number(isTrue(a)), Number(isTrue(b))) === 1));

/** @param {Vector} vector */
const length = (vector) => Math.sqrt(vector.dot(vector));

/**
 * The argument `name`, unless `namePE` gives an expression for it.
 * @param {Record<string, Value>} args
 * @param {Call} call
 * @param {string} name
 */
const computed = (args, call, name) => (args[`${name}PE`] ? call.evaluate(args[`${name}PE`]) : args[name]);

/**
 * The first row of a `Selector` whose condition holds.
 * @param {Record<string, Value>} args
 * @param {Call} call
 */
const selected = (args, call) => call.items("Selection").find((row) => isTrue(call.evaluate(args[`${row}Condition`])));

/** @param {Record<string, Value>} args */
const range = ({ ValueA, ValueB }) => [toNumber(ValueA), toNumber(ValueB)].sort((a, b) => a - b);

/** @type {Map<string, Implementation>} */
export const EXPRESSIONS = new Map(
  Object.entries(
    /** @type {Record<string, Implementation>} */ ({
      Add: binary((a, b) => arithmetic("Add", a, b)),
      Sub: binary((a, b) => arithmetic("Sub", a, b)),
      Mul: binary((a, b) => arithmetic("Mul", a, b)),
      Div: binary((a, b) => arithmetic("Div", a, b)),
      AND: logical((a, b) => a & b),
      OR: logical((a, b) => a | b),
      XOR: logical((a, b) => a ^ b),
      NOT: unary((input) => !isTrue(input)),
      Neg: unary((input) => arithmetic("Mul", input, -1)),
      Dot: binary((a, b) => new Float(toVector(a).dot(toVector(b)))),
      Cross: binary((a, b) => toVector(a).cross(toVector(b))),
      Length: unary((input) => new Float(length(toVector(input)))),
      Normal: unary((input) => arithmetic("Div", toVector(input), length(toVector(input)) || 1)),
      Saturate: unary((input) => new Float(Math.min(Math.max(toNumber(input), 0), 1))),
      Conditional: ({ Op, InputA, InputB }, call) => compare(Op, call.evaluate(InputA), call.evaluate(InputB)),

      ConstantBool: ({ Value }) => Value === true,
      ConstantInt: ({ Value }) => toNumber(Value) | 0,
      ConstantFloat: ({ Value }) => new Float(toNumber(Value)),
      ConstantString: ({ Value }) => (typeof Value === "string" ? Value : ""),
      ConstantVector: ({ ValueX, ValueY, ValueZ }) => new Vector(toNumber(ValueX), toNumber(ValueY), toNumber(ValueZ)),
      RandomBool: (args, call) => call.world.random() < toNumber(computed(args, call, "Probability")),
      RandomInt(args, call) {
        const [least, most] = range(args);
        return Math.floor(least + call.world.random() * (most - least + 1));
      },
      RandomFloat(args, call) {
        const [least, most] = range(args);
        return new Float(least + call.world.random() * (most - least));
      },

      Self: (_, call) => call.entity,
      QueryActionStack: ({ Key }, { event }) =>
        Object.hasOwn(event.parameters, Key) ? event.parameters[Key] : undefined,
      Lookup: ({ Key }, call) => call.evaluate(call.entity.lookUp(Key)),
      GetVariable: ({ EntityPE, VariableName }, call) => call.evaluate(EntityPE)?.variables?.get(VariableName),
      IsState: ({ EntityPE, State }, call) => call.evaluate(EntityPE)?.state === State,
      GetConfigVar: (args, call) =>
        call.world.definitions.get(computed(args, call, "VarContext") ?? "", computed(args, call, "VarName")) ??
        call.evaluate(args.DefaultPE),
      Selector(args, call) {
        const row = selected(args, call);
        return row && call.evaluate(args[`${row}Value`]);
      },
    }),
  ),
);

/** @type {Implementation} */
function sendEvent(args, call) {
  const { world } = call;
  const evaluated = call.items("Parameter").map((row) => [args[`${row}Name`], call.evaluate(args[`${row}Value`])]);
  const parameters = { EventOwner: call.evaluate(args.EventOwner) || call.entity, ...Object.fromEntries(evaluated) };
  const [delay, ticks] = [toNumber(computed(args, call, "DispatchDelay")), toNumber(args.DispatchTicks)];
  const isQueued = args.QueueEvent ?? (delay > 0 || ticks > 0 || Boolean(args.DispatchDelayPE));
  const labelled = () => [...world.entities].filter((entity) => entity.label === args.RecipientLabel);
  for (const recipient of args.RecipientLabel ? labelled() : [call.evaluate(args.Recipient)]) {
    if (!isQueued) {
      world.send(args.EventName, parameters, recipient);
      continue;
    }
    const id = world.queue(args.EventName, parameters, recipient, { delay, ticks });
    if (args.VariableMapTag) parameters.EventOwner?.variables?.set(args.VariableMapTag, id);
  }
}

/** @type {Map<string, Implementation>} */
export const ACTIONS = new Map(
  Object.entries(
    /** @type {Record<string, Implementation>} */ ({
      SendEvent: sendEvent,
      Log(args, call) {
        const text = call.evaluate(args.TextPE);
        call.world.log(typeof text === "string" ? text : String(args.Text ?? ""));
      },
      SetVariable({ EntityPE, VariableName, ValuePE }, call) {
        const [entity, value] = [call.evaluate(EntityPE), call.evaluate(ValuePE)];
        entity?.variables?.set(VariableName, value);
      },
      SetConfigVar: ({ VarContext = "", VarName, ValuePE }, call) =>
        call.world.definitions.set(VarContext, VarName, call.evaluate(ValuePE)),
      SetState({ EntityPE, State }, call) {
        const entity = call.evaluate(EntityPE);
        if (call.world.entities.has(entity)) entity.state = State;
      },
      Destroy: ({ DestroyPE }, call) => call.world.destroy(call.evaluate(DestroyPE)),
      Composite: (args, call) => call.items("Action").forEach((item) => call.perform(args[item])),
      Selector(args, call) {
        const row = selected(args, call);
        if (row) call.perform(args[`${row}Action`]);
      },
    }),
  ),
);
