// timestep-lab.js, the script that a post includes.
import { defineElement } from "./element.js";

defineElement();
