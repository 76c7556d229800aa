// The experiment being edited. An edit reaches the stage and the address bar together, or neither.

import type { Key, Value } from "../../core/settings.js";
import { fromAttributes } from "../../experiment/attributes.js";
import { type Experiment, withSetting } from "../../experiment/experiment.js";
import { explain, explainByLabel } from "../../experiment/explain.js";
import { attributesInQuery, experimentToQuery } from "../../experiment/link.js";
import { messageOf } from "../../view/dom.js";
import { pageAddress } from "../parts/address.js";
import { AddressBar } from "./address-bar.js";
import { withTrueNames } from "./true-names.js";

const FIRST_PRESET = "drift";

/** A capture of hours is watched in part. The address keeps this much, however short the run. */
export const RECORDING_SECONDS = 120;

/** The settings are in the fragment, which a browser never sends to the server. */
const linkTo = (experiment: Experiment): string =>
  `${pageAddress()}#${experimentToQuery(experiment, {}, RECORDING_SECONDS)}`;

export class Store {
  experiment = fromAttributes({ preset: FIRST_PRESET });
  #games = 0;
  readonly #stage: (experiment: Experiment) => void;
  readonly #report: (problem: string) => void;
  readonly #listeners: ((experiment: Experiment) => void)[] = [];
  readonly #address = new AddressBar((error) =>
    this.#report(`The address bar no longer holds this experiment: ${messageOf(error)}.`),
  );

  /** `stage` starts an experiment, or throws. */
  constructor(stage: (experiment: Experiment) => void, report: (problem: string) => void) {
    this.#stage = stage;
    this.#report = report;
    addEventListener("hashchange", () => this.openAddress());
  }

  get link(): string {
    return linkTo(this.experiment);
  }

  /** Calls `listener` now, and after every change. */
  watch(listener: (experiment: Experiment) => void): void {
    this.#listeners.push(listener);
    listener(this.experiment);
  }

  /** Calls `listener` whenever the lanes on the stage have been replaced by others. */
  onReplaced(listener: () => void): void {
    let { lanes } = this.experiment;
    this.#listeners.push((experiment) => {
      if (experiment.lanes !== lanes) listener();
      lanes = experiment.lanes;
    });
  }

  openAddress(): void {
    const query = location.hash.includes("=") ? location.hash.slice(1) : location.search;
    const first = fromAttributes({ preset: FIRST_PRESET });
    this.#address.forget();
    try {
      const attributes = attributesInQuery(query);
      const isBare = Object.keys(attributes).length === 0 && !new URLSearchParams(query).has("v");
      this.#adopt(isBare ? first : fromAttributes(attributes));
    } catch (error) {
      this.#adopt(first);
      this.#report(
        `This link cannot be opened, so this is the first experiment: ${explain(error)}.`,
      );
    }
  }

  /** Throws, and changes nothing, if it cannot run or be linked to. One `gesture`, such as a drag, is one step back. */
  change(experiment: Experiment, gesture?: string): void {
    try {
      // Only recordings can make a link too long, and writing it is how to find that out.
      if (experiment.lanes.some(({ frames }) => frames)) linkTo(experiment);
      this.#adopt(experiment);
    } catch (error) {
      this.#notify();
      throw error;
    }
    this.#record(gesture);
  }

  /** Like `change`, but a refusal goes to the page's message line instead of being thrown. */
  attempt(experiment: Experiment): void {
    try {
      this.change(experiment);
    } catch (error) {
      this.#report(`Not changed: ${explainByLabel(error)}.`);
    }
  }

  setForAll(key: Key, value: Value, gesture?: string): void {
    this.change(withTrueNames(this.experiment, withSetting(this.experiment, key, value)), gesture);
  }

  /** Keeps the keys that the stage has already taken. Each game is one step back. */
  keepInput(input: Experiment["input"], isNewRun: boolean): void {
    if (input === this.experiment.input) return;
    if (isNewRun) this.#games++;
    this.experiment = { ...this.experiment, input };
    this.#record(`game ${this.#games}`);
  }

  #adopt(experiment: Experiment): void {
    this.#stage(experiment);
    this.experiment = experiment;
    this.#report("");
    this.#notify();
  }

  #notify(): void {
    for (const listener of this.#listeners) listener(this.experiment);
  }

  #record(gesture: string | undefined): void {
    const { experiment } = this;
    this.#address.record(() => linkTo(experiment), gesture);
  }
}
