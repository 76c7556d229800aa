// Random programs in all of JavaScript's syntax, for comparing a script with its rewritten self.
// Each one notes what it does, and in which order, in the list `log`.
import fc from "fast-check";

/** What the programs work on. Every access to `spy`, `o.seen` and `boxed` shows in the log. */
export const WORLD = `
var log = [], fuel = 40, x = 1, y = 2, i = 0, dt = 0.5, timer = 3, frameCount = 4, big = 5n, text = "6px", nothing;
var show = (it) => (typeof it === "function" ? it.name + ":" + it : Object(it) === it ? "object" : Object.is(it, -0) ? "-0" : typeof it + String(it));
var note = function () { "use strict"; return log.push([this, ...arguments].map(show).join()) / 7 };
var lerp = note, setX = note, random = note, increment = note, chance = note;
var boxed = { valueOf: () => note("valueOf"), toString: () => "" + note("toString") };
var vector = () => ({ x: 6, add(n) { note.call(this, n); return this }, lerp: note, set: note, getX: note, setVelocityX: note, step: note });
var o = { x: 3, list: [4, 5], pos: vector(), get seen() { return note("get") }, set seen(it) { note("set", it) } };
var world = vector(), ints = new Int32Array(2), bytes = new Uint8ClampedArray(2);
var traps = ["get", "set", "has", "ownKeys", "deleteProperty", "defineProperty", "getPrototypeOf"];
var spy = new Proxy({ ...vector(), pos: vector() }, Object.fromEntries(traps.map((trap) =>
  [trap, (...given) => (note(trap, given[1]), Reflect[trap](...given))])));
var Base = class { get x() { return note("super") } set x(it) { note("super", it) } add(it) { return note(it) } };
var drain = (steps) => { for (let left = 4; left--; ) Promise.resolve(steps.next(left)).then((it) => note(it.value), (it) => note(it?.name)) };
var settle = (promise) => promise.then(note, (it) => note(it?.name));
`;

/** Gives the log, and all that a program can have changed. */
export const STATE =
  "[log, [x, y, i, timer, big, text, o.x, o.pos?.x, ...o.list, ...ints, ...bytes].map(show)]";

const choices = (text) => text.trim().split(/\s*¦\s*|\s*\n\s*/);

/**
 * `«name»` stands for one of that rule's choices. `«name:a,b»` is inside a function where the rules
 * of a and b apply too, and `«name:+a»` keeps those that applied outside. `«=»` repeats the latest
 * target. A choice with fewer placeholders comes first, as that is where a failure shrinks to.
 */
const GRAMMAR = {
  target: choices(`
    x ¦ y ¦ timer ¦ big ¦ text ¦ local ¦ 𝑥 ¦ \\u0078 ¦ (x) ¦ o.x ¦ o.seen ¦ o.pos.x ¦ spy.x ¦ spy.pos.x ¦ o["</script>".length]
    o.list[i] ¦ o.list[i++ % 2] ¦ o.list[boxed] ¦ ints[0] ¦ ints[i] ¦ ints[i++ % 2] ¦ bytes[i % 2] ¦ spy[i] ¦ spy.pos[i]
    (note(), o).x ¦ o.list[«value»]`),
  receiver: choices(
    "o.pos ¦ spy ¦ spy.pos ¦ o?.pos ¦ nothing?.pos ¦ (o?.pos) ¦ world ¦ new vector.constructor().a ¦ vector()",
  ),
  operator: [
    ..."+-*/%|&^<>,",
    "+",
    "-",
    "*",
    "**",
    "&&",
    "||",
    "??",
    ">>",
    ">>>",
    "==",
    "===",
    "<=",
    " in ",
    " instanceof ",
  ],
  assign: ["=", "=", "+=", "+=", "-=", "*=", "/=", "%=", "**=", "|=", "||=", "&&=", "??="],
  _: ["", " ", " ", " ", " ", "\n", "/**/", "\r\n"],
  end: [
    ";",
    ";",
    "\n",
    "\n",
    "\r\n",
    "\u2028",
    " // 🎮\n",
    "/*\n*/",
    " <!-- old\n",
    "\n--> old\n",
    ";\ufeff",
  ],
  value: choices(`
    1 ¦ 0.9 ¦ 0 ¦ dt ¦ 2n ¦ "2" ¦ null ¦ boxed ¦ frameCount ¦ this ¦ /=/.lastIndex ¦ typeof absent ¦ o.pos.getX() ¦ "🎮"
    «target» ¦ «=» ¦ «=» ¦ («write») ¦ «call» ¦ («function») ¦ («value») ¦ -«value» ¦ +«value» ¦ !«value» ¦ ~~«value» ¦ void «value»
    «value»«_»«operator»«_»«value» ¦ («value» «operator» «value») ¦ «=» «operator» «value» ¦ «value» * dt ¦ («value» - «=») * «value»
    «value» ? «value» : «value» ¦ Math.round(«value» * «value») ¦ (dt * «value» | 0) ¦ lerp(«=», «value», «value»)
    \`\${«value»}px\` ¦ note\`a\${«value»}\` ¦ text.slice(0, «value») ¦ [«value», ...[«value»]][0] ¦ delete «receiver».gone
    ({ x: o.x + «value», y, [«value»]: 1 }).x ¦ new («function») ¦ («function»)(«value») ¦ eval("x += dt") ¦ eval(«value»)`),
  write: choices(`
    «target»++ ¦ «target»-- ¦ ++«target» ¦ --«target»
    «target»«_»«assign»«_»«value» ¦ «target» += «value» ¦ «target» *= «value» ¦ «target» «assign» «function» ¦ «target» = «=» «operator» «value»
    [«target», y = «value»] = [«=» + «value», «value»] ¦ ({ x: «target» = «value», y } = o) ¦ o.pos = o.pos.add(«value»)`),
  call: choices(`
    «receiver».add(«value») ¦ «receiver».add?.(«value») ¦ «receiver».add(...[«value»]).add(1) ¦ «receiver».add(«value»)?.x
    «receiver».lerp(«value», «value») ¦ «receiver».set(o.pos.x + «value») ¦ «receiver».setVelocityX(«value» * dt)
    («receiver».add)(«value») ¦ setX(x + «value») ¦ increment(«value») ¦ world.step(«value») ¦ o.list.push({ x: «value» })
    note(«value», «function»)`),
  function: choices(`
    function () {} ¦ class {} ¦ () => {} ¦ () => «value:» ¦ (dt) => «write:»
    function named(dt) {«directive»«body:return»} ¦ (dt, { y } = o) => {«body:return»} ¦ dt => dt => «write:»`),
  directive: ["", "", "", '"use strict";', "'use strict'\n", '"other"\n"use strict"\n'],
  test: choices(`
    «value» ¦ random() < «value» ¦ «value» > random() * 9 && «value» ¦ !random() ¦ chance(«value») ¦ timer > «value» ¦ frameCount % 2`),
  loop: choices(`
    while (fuel-- > 0) ¦ for (; fuel-- > 0; «write») ¦ for (let dt = «value»; fuel-- > 0; ) ¦ for («target» of [1, 2])
    for (const local of [1, 2]) ¦ for (var key in o.pos) ¦ for («write»; fuel-->0; )`),
  statement: choices(`
    «write»«end» ¦ «write»«end» ¦ «write»«end» ¦ «value»«end» ¦ «call»«end» ¦ note(«value»)«end» ¦ ; ¦ {«body»} ¦ «test» && «call»«end»
    var local = «value»«end» ¦ var dt = «value»«end» ¦ {const delta = «value», { x } = o«end»«body»} ¦ {let local = «target» + «value»«end»«=» = local}
    if («test») «statement» ¦ if («test») «statement» else «statement» ¦ if (timer > «value») { timer «assign» «value»«end»«body»}
    «loop» «statement:+loop» ¦ «loop»{«body:+loop»} ¦ do «statement:+loop» while (fuel-- > 0) ¦ {a: b: «loop» {«body:+loop» continue a}}
    c: {«write»«end» break c} ¦ switch («value») { case «value»: «body» default: «body»} ¦ throw «value»«end»
    try {«body»} catch ({ name }) { note(name) } finally {«body»}
    {function hoisted(dt) {«directive»«body:return»} note(hoisted(2), hoisted)} ¦ note((«function»)(«value»))«end»
    drain(function* (dt) {«body:return,yield»}(1))«end» ¦ settle(async function (dt) {«body:return,await»}(1))«end»
    settle((async (dt = «value:») => «write:await»)())«end»
    drain(async function* () {«body:return,yield,await»}())«end» ¦ ({ set a(dt) {«body:return»} }).a = «value»«end»
    new (class extends Base { #n = «value:»«end» static s = «write:»«end» k = «function:»«end» static {«body:»} constructor(dt) { super(); «body:class»} })(1)«end»`),
  body: ["«statement»", "«statement»«statement»", "«statement»«statement»«statement»"],
};

/** More choices, for where the language allows them. */
const INSIDE = {
  return: {
    statement: ["return «value»«end»", "{if (timer < «value») return«end»timer = 0«end»}"],
  },
  sloppy: { statement: ["with (spy) «statement»", "with (o) {«body»}"] },
  loop: { statement: ["break«end»", "continue«end»"] },
  yield: {
    value: ["(yield «value»)", "(yield* [«value»])"],
    write: ["«target» += yield", "«target» = yield «=»"],
  },
  await: { value: ["await «value»"], statement: ["for await («target» of [«value»]) «statement»"] },
  class: {
    target: ["this.#n", "super.x", "super[i]", "this.x"],
    value: ["(#n in this)", "new.target", "super.add(«value»)"],
  },
};

/** Below this depth, only choices with the fewest placeholders are taken, so that a program ends. */
const DEEPEST = 6;

const placeholdersIn = (choice) => choice.split("«").length;

/** The program that a list of numbers picks out of the grammar. */
function programFrom(numbers) {
  let [used, target] = [0, "x"];
  const expand = (text, places, depth) =>
    text.replace(/«(\w+|=)(?::(\+?)([\w,]*))?»/g, (_, rule, keeps, named) => {
      if (rule === "=") return target;
      const inside = named === undefined ? places : [...(keeps ? places : []), ...named.split(",")];
      const extra = inside.flatMap((place) => INSIDE[place]?.[rule] ?? []);
      const all = [...GRAMMAR[rule], ...extra, ...extra];
      const fewest = Math.min(...all.map(placeholdersIn));
      const allowed = depth < DEEPEST ? all : all.filter((it) => placeholdersIn(it) <= fewest);
      const code = expand(allowed[(numbers[used++] ?? 0) % allowed.length], inside, depth + 1);
      if (rule === "target") target = code;
      return code;
    });
  const directive = expand("«directive»", [], 0);
  const part = (...places) =>
    expand(
      "try {«statement»«statement»} catch (error) { note(error?.name) }",
      directive ? places : [...places, "sloppy"],
      0,
    );
  return `${directive}var local, 𝑥 = 1; function frame(dt) {${part("return")}} frame(2); ${part()} frame(3)`;
}

/** Some of them have syntax errors, which the rewriter must not mend. */
export const randomProgram = fc
  .array(fc.noBias(fc.nat(9999)), { minLength: 0, maxLength: 200, size: "max" })
  .map(programFrom);
