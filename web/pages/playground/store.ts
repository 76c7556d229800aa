// The experiment being edited. It is on the stage and in the address bar, or it is refused.

import type { Key, Value } from "../../core/settings.js";
import { fromAttributes } from "../../experiment/attributes.js";
import { commonValue, type Experiment, withSetting } from "../../experiment/experiment.js";
import { explain, explainByLabel } from "../../experiment/explain.js";
import { attributesInQuery, experimentToQuery } from "../../experiment/link.js";
import { messageOf } from "../../view/dom.js";
import { pageAddress } from "../parts/address.js";
import { AddressBar } from "./address-bar.js";

const FIRST_PRESET = "drift";

/** The settings are in the fragment, which a browser never sends to the server. */
const linkTo = (experiment: Experiment): string =>
  `${pageAddress()}#${experimentToQuery(experiment)}`;

/** A preset's names for its lanes tell their settings apart, so they go when that may change. */
export const withoutNames = (experiment: Experiment): Experiment => ({
  ...experiment,
  lanes: experiment.lanes.map(({ label, ...own }) => (own.frames ? { ...own, label } : own)),
});

export class Store {
  experiment = fromAttributes({ preset: FIRST_PRESET });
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

  /** Throws, and changes nothing, if it cannot run. One `gesture`, such as a drag, is one step back. */
  change(experiment: Experiment, gesture?: string): void {
    try {
      this.#adopt(experiment);
    } catch (error) {
      this.#notify();
      throw error;
    }
    this.#record(gesture);
  }

  /** The same, for a change with no field of its own to show a refusal in. */
  attempt(experiment: Experiment): void {
    try {
      this.change(experiment);
    } catch (error) {
      this.#report(`Not changed: ${explainByLabel(error)}.`);
    }
  }

  setForAll(key: Key, value: Value): void {
    const keepsNames = key !== "loop" && commonValue(this.experiment, key) !== undefined;
    this.change(
      withSetting(keepsNames ? this.experiment : withoutNames(this.experiment), key, value),
      typeof value === "number" ? key : undefined,
    );
  }

  /** For keys that the stage has already taken. */
  keepInput(input: Experiment["input"]): void {
    this.experiment = { ...this.experiment, input };
    this.#record("input");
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
