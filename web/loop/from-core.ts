// On the site this stands in for dist/wasm/loop.js. The core has the same exports, and is there anyway.
import bytes from "../../dist/wasm/core.wasm";
import { instantiate } from "../core/instantiate.js";

export default () => instantiate(bytes);
