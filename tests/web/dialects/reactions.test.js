import assert from "node:assert/strict";
import test from "node:test";
import { Float, Reactions, Vector } from "../../../web/dialects/reactions/index.js";
import { compile } from "./compile.js";

const SELF = '[SelfPE]\nPEType = "Self"\n';

function play(context, text, options = {}) {
  const logged = [];
  const world = new Reactions(compile(context, { "a.loom": SELF + text }), {
    log: (line) => logged.push(line),
    ...options,
  });
  const send = (...event) => (world.send(...event), logged.splice(0));
  return { world, logged, send };
}

test("the match with the most conditions fires, the earliest on a tie, and then the additive ones", (context) => {
  const { world, send } = play(
    context,
    `[Bell]
    Reaction( Rule( "Hit", Additive = true ) ) { Log( "always" ) }
    Reaction( Rule( "Hit" ) ) { Log( "plain" ) }
    Reaction( Rule( "Hit", QueryActionStack( "A" ) ) ) { Log( "a" ) }
    Reaction( Rule( "Hit", QueryActionStack( "B" ) ) ) { Log( "b" ) }
    Reaction( Rule( "Hit", QueryActionStack( "B" ), QueryActionStack( "C" ) ) ) { Log( "bc" ) }`,
  );
  const bell = world.spawn("Bell");
  assert.deepEqual(send("Hit", { A: 0, B: "", C: new Float(0) }, bell), ["plain", "always"]);
  assert.deepEqual(send("Hit", { A: 1, B: "x" }, bell), ["a", "always"]);
  assert.deepEqual(send("Hit", { A: true, B: true, C: bell }, bell), ["bc", "always"]);
  assert.deepEqual([send("Miss", {}, bell), send("Hit")], [[], []]);
});

test("all matching is done before any action runs", (context) => {
  const { world, send } = play(
    context,
    `[Door]
    Reaction( Rule( "Use" ) ) { SetState( "SelfPE", "Open" ) }
    Reaction( Rule( "Use", IsState( "SelfPE", "Open" ), Additive = true ) ) { Log( "was open" ) }`,
  );
  const door = world.spawn("Door");
  assert.deepEqual([send("Use", {}, door), send("Use", {}, door)], [[], ["was open"]]);
});

test("rules are inherited, come from sets and components, and observers hear once", (context) => {
  const { world, send } = play(
    context,
    `[Base]
    lmArray( ObserveEvent ) { ( "Noise" ) }
    lmArray( ReactionSet ) { ( "Shared" ) }
    Reaction( Rule( "Noise" ) ) { Log( "own" ) }
    [Shared]
    Reaction( Rule( "Noise" ) ) { Log( "loses the tie" ) }
    Reaction( Rule( "Die" ) ) { Destroy( "SelfPE" ) }
    [GuardRules]
    Extends = "Base"
    [Guard]
    Reactions = "GuardRules"`,
  );
  const [first] = [world.spawn("Guard"), world.spawn("GuardRules")];
  assert.deepEqual(send("Noise", {}, first), ["own", "own"]);
  send("Die", {}, first);
  assert.deepEqual(send("Noise"), ["own"]);
});

test("SendEvent dispatches at once, or queues by delay, ticks or request", (context) => {
  const { world, logged, send } = play(
    context,
    `[Fuse]
    Reaction( Rule( "Light" ) )
    {
      SendEvent( "Say", "SelfPE", DispatchDelay = 2.0, Text = ConstantString( "delay" ) )
      SendEvent( "Say", "SelfPE", DispatchTicks = 1, Text = ConstantString( "ticks" ) )
      SendEvent( "Say", "SelfPE", QueueEvent = true, Text = ConstantString( "queued" ) )
      SendEvent( "Say", "SelfPE", Text = ConstantString( "now" ) )
      Log( "after" )
    }
    Reaction( Rule( "Say" ) ) { Log( TextPE = QueryActionStack( "Text" ) ) }`,
  );
  assert.deepEqual(send("Light", {}, world.spawn("Fuse")), ["now", "after"]);
  const tick = () => (world.tick(0.75), logged.splice(0));
  assert.deepEqual([tick(), tick(), tick(), tick()], [["queued"], ["ticks"], ["delay"], []]);
});

test("expressions keep ints, floats and truth apart", (context) => {
  const [int, float, x, y] = [
    (n) => `ConstantInt( ${n} )`,
    (n) => `ConstantFloat( ${n} )`,
    "ConstantVector( 3, 0, 0 )",
    "ConstantVector( 0, 4, 0 )",
  ];
  const cases = [
    [`Div( ${int(-7)}, ${int(2)} )`, -3],
    [`Div( ${int(7)}, ${float("2.0")} )`, new Float(3.5)],
    [`Add( ${int(2147483647)}, ${int(1)} )`, -(2 ** 31)],
    [`Add( QueryActionStack( "toString" ), ${int(1)} )`, 1],
    [`Div( GetConfigVar( "Tuning", "Whole" ), ${int(2)} )`, new Float(1.5)],
    [`AND( ${int(6)}, ${int(3)} )`, 2],
    [`AND( ${int(4)}, ConstantBool( true ) )`, true],
    [`Conditional( "LTE", ${int(2)}, ${float(2.5)} )`, true],
    [`Conditional( "NotEquals", Self(), "SelfPE" )`, false],
    [`Length( Add( ${x}, ${y} ) )`, new Float(5)],
    [`Normal( Cross( ${x}, ${y} ) )`, new Vector(0, 0, 1)],
    [`Saturate( Neg( ${float(0.5)} ) )`, new Float(0)],
    ["RandomInt( 6, 1 )", 6],
    ['Lookup( "Size" )', 9],
    ['"Choice"', 2],
  ];
  const actions = cases.map(([expression]) => `Keep( ValuePE = ${expression} )`).join("\n");
  const text = `[Tuning]\nWhole = 3.0
    [Choice]\nlmSelectorPE { If( ${int(0)}, ${int(1)} ) If( ${int(1)}, ${int(2)} ) If( ${int(1)}, ${int(3)} ) }
    [Box]\nlmPEMap { PE( "Size", ${int(9)} ) }\nReaction( Rule( "Go" ) ) { ${actions} }`;
  const kept = [];
  const functions = { Keep: ({ ValuePE }, { evaluate }) => kept.push(evaluate(ValuePE)) };
  const { world, send } = play(context, text, { functions, random: () => 0.999 });
  send("Go", {}, world.spawn("Box"));
  assert.deepEqual(
    kept,
    cases.map(([, value]) => value),
  );
});

test("a missing type is taken as 0 and listed, and an endless echo is stopped", (context) => {
  const { world, send } = play(
    context,
    `[Cave]
    Reaction( Rule( "Look", NOT( IsNight() ) ) ) { Shine() Log( "day" ) }
    Reaction( Rule( "Shout" ) ) { SendEvent( "Shout", "SelfPE" ) }`,
  );
  const cave = world.spawn("Cave");
  assert.throws(() => send("Shout", {}, cave), /depth of 200, in `Shout`/);
  assert.deepEqual([send("Look", {}, cave), [...world.missing]], [["day"], ["IsNight", "Shine"]]);
});
