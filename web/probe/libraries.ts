// Tells a game's own scripts from the libraries that it uses, which are served untouched.

const FOLDER =
  /(^|\/)(node_modules|bower_components|jspm_packages|vendors?|third[-_]?party|@vite|\.vite)\/|^\/?@(react-refresh|id\/)|^webpack\/|\/webpack\/(runtime|bootstrap)/i;

const KNOWN =
  /(^|\/)(phaser|pixi|three|p5|matter|babylon|playcanvas|kaboom|kaplay|kontra|melon|excalibur|crafty|littlejs|easel|tween|gsap|howler|tone|soundmanager|jquery|zepto|lodash|underscore|backbone|react|vue|cannon|planck|ammo|box2d|rapier|gl-?matrix|fpsmeter|dat\.gui|lil-gui|modernizr|hammer|require|socket\.io|bootstrap|mainloop|stats|timestep-lab)(js)?([-._](min|module|core|esm|umd|dom|sound|legacy|es|debug|pace|loop|custom|arcade-physics|production|webgpu|v?\d+))*\.m?js$/i;

/** `game.min.js` is a game. Another minified file, or one in `lib`, is a library if it has a banner. */
const MINIFIED = /[.-]min\.m?js$/i;
const GAME_NAME = /(^|\/)[^/]*(game|main|app|bundle|index|build|script|code|all)[^/]*$/i;

const BANNER = /^\s*\/\*[!*][\s\S]{0,600}?(@license|@preserve|v\d+\.\d+\.\d+)/;

export function isLibrary(path: string, source = ""): boolean {
  // A game's own stats.js is not the frame-rate meter of that name.
  if (/(^|\/)stats\.js$/i.test(path) && !/mrdoob/.test(source)) return FOLDER.test(path);
  if (FOLDER.test(path) || KNOWN.test(path)) return true;
  const isShelved = MINIFIED.test(path) || /(^|\/)(libs?|libraries|deps)\//i.test(path);
  return isShelved && !GAME_NAME.test(path) && BANNER.test(source);
}
