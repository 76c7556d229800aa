// Tells a game's own scripts from the libraries that it uses, which are served untouched.

/** Where packages are kept, and what Vite and webpack add. */
const FOLDER =
  /(^|\/)(node_modules|bower_components|jspm_packages|vendors?|third[-_]?party|@vite|\.vite)\/|^\/?@(react-refresh|id\/)|^webpack\/|\/webpack\/(runtime|bootstrap)/i;

/** A well-known name, with any of the endings that its builds have, as in `three.module.min.js`. */
const KNOWN =
  /(^|\/)(phaser|pixi|three|p5|matter|babylon|playcanvas|kaboom|kaplay|kontra|melon|excalibur|crafty|littlejs|easel|tween|gsap|howler|tone|soundmanager|jquery|zepto|lodash|underscore|backbone|react|vue|cannon|planck|ammo|box2d|rapier|gl-?matrix|fpsmeter|dat\.gui|lil-gui|modernizr|hammer|require|socket\.io|bootstrap|mainloop|stats|timestep-lab)(js)?([-._](min|module|core|esm|umd|dom|sound|legacy|es|debug|pace|loop|custom|arcade-physics|production|webgpu|v?\d+))*\.m?js$/i;

/** `game.min.js` is a game. Another minified file, or one in `lib`, is a library if it has a banner. */
const MINIFIED = /[.-]min\.m?js$/i;
const GAME_NAME = /(^|\/)[^/]*(game|main|app|bundle|index|build|script|code|all)[^/]*$/i;

/** A first comment with a licence or a version. */
const BANNER = /^\s*\/\*[!*][\s\S]{0,600}?(@license|@preserve|v\d+\.\d+\.\d+)/;

/** A game may have a cannon.js, an ammo.js or a hammer.js of its own. Those libraries are longer. */
const SHORTEST_LIBRARY = 12_000;
const PLAIN_NAME = /(^|\/)[a-z]+\.m?js$/i;

/** `source` is its text, or "" if that is not known. */
export function isLibrary(path: string, source: string): boolean {
  if (FOLDER.test(path)) return true;
  // The frame-rate meter of this name is short, but names its author.
  if (/(^|\/)stats\.js$/i.test(path)) return /mrdoob/.test(source);
  if (KNOWN.test(path)) {
    const isShort = source !== "" && source.length < SHORTEST_LIBRARY;
    return !(isShort && PLAIN_NAME.test(path)) || BANNER.test(source);
  }
  const isShelved = MINIFIED.test(path) || /(^|\/)(libs?|libraries|deps)\//i.test(path);
  return isShelved && !GAME_NAME.test(path) && BANNER.test(source);
}
