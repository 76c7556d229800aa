// The compare page: ties the measurement, the open cards and the comparison together.
import type { Card } from "../../cards/card.js";
import { describeProblem, findCards } from "../../cards/find.js";
import { asGallery, GALLERY_GLOBAL } from "../../cards/gallery.js";
import { examine, type Machine } from "../../cards/machine.js";
import { finish } from "../../core/run.js";
import { h, messageOf } from "../../view/dom.js";
import { CardView } from "./card-view.js";
import { Collection } from "./collection.js";
import { Comparison } from "./comparison.js";
import { Importer } from "./importer.js";
import { MeasurePanel } from "./measure-panel.js";
import { difference, standing } from "./sentences.js";

const byId = (id: string) => document.getElementById(id) as HTMLElement;

function complain(trouble: unknown): void {
  byId("trouble").append(h("span", {}, `${messageOf(trouble)} `));
}

const collection = new Collection(complain);
const comparison = new Comparison({ collection, tagOf, onOpen: open, onChange: afterRemoval });
const importer = new Importer(addCards);
const panel = new MeasurePanel(
  () => Promise.all([started, importer.done]),
  (card) => card.then(addOwn).catch(complain),
);
const loading = h("progress", { hidden: true, "aria-label": "Loading cards" });
const showLoading = {
  onProgress: (value: number) => Object.assign(loading, { value, hidden: false }),
};
const differenceView = h("p", { className: "difference" });
const cardsView = h("div", { className: "machine-cards" });

/** Somebody's card that is on show, beside this machine's if there is one. */
let opened: Machine | undefined;
let views: CardView[] = [];

function tagOf({ id }: Machine): string {
  if (collection.isOwn(id)) return "Measured here";
  return collection.machines.has(id) ? "" : "Gallery";
}

function viewOf(machine: Machine): CardView {
  const isOwn = machine === collection.own;
  const onRename = (label: string) => {
    collection.rename(machine, label);
    refresh();
  };
  return new CardView(machine, {
    tag: isOwn ? "This machine" : tagOf(machine) || "Shared card",
    lane: isOwn ? 0 : 1,
    onRename: collection.machines.has(machine.id) ? onRename : undefined,
    onClose: isOwn ? undefined : () => open(undefined),
  });
}

/** Cards that stay are not rebuilt, so a label keeps its focus while it is typed. */
function showCards(): void {
  const { own } = collection;
  const wanted = [...new Set([opened, own])].filter((machine) => machine !== undefined);
  if (wanted.length !== views.length || wanted.some((it, at) => it !== views[at]?.machine)) {
    for (const view of views) view.destroy();
    views = wanted.map(viewOf);
    cardsView.append(...views.map(({ element }) => element));
  }
  for (const view of views) {
    view.standing.textContent = standing(view.machine, comparison.gallery.machines);
    view.standing.hidden = !view.standing.textContent;
  }
  const [theirs, ours] = wanted;
  differenceView.hidden = !ours;
  differenceView.textContent = theirs && ours ? difference(theirs, ours) : "";
  byId("cards").hidden = wanted.length === 0;
  panel.offer(own ? "Measure again" : `Measure this machine${opened ? " beside it" : ""}`);
}

/** Or a reload would bring back a card that was closed or removed. */
function forgetLink(): void {
  if (location.hash) history.replaceState(null, "", location.href.replace(/#.*/, ""));
}

function refresh(): Promise<void> {
  // A removed card closes. A gallery's, or a relabelled copy, takes its place.
  const id = opened?.id ?? "";
  opened = collection.machines.get(id) ?? comparison.gallery.machines.find((it) => it.id === id);
  showCards();
  return comparison.show();
}

function afterRemoval(): void {
  refresh();
  if (!opened) forgetLink();
}

function bringIntoView(machine: Machine | undefined): void {
  const view = views.find((it) => it.machine === machine);
  view?.heading.focus({ preventScroll: true });
  view?.element.scrollIntoView({ block: "nearest" });
}

function open(machine: Machine | undefined): void {
  opened = machine;
  forgetLink();
  showCards();
  bringIntoView(machine);
}

async function addCards(machines: Machine[]): Promise<number> {
  await started;
  const added = collection.add(machines);
  if (machines.length > 1) comparison.scope = "collected";
  else if (comparison.scope === "gallery") comparison.scope = "all";
  await refresh();
  return added;
}

function addOwn(card: Card | undefined): void {
  if (!card) return;
  collection.add([examine(card)], true);
  refresh();
  views.at(-1)?.heading.focus({ preventScroll: true });
}

async function openLink(): Promise<void> {
  const { machines, problems } = await finish(findCards(`compare.html${location.hash}`));
  if (problems[0]) complain(`The link did not open: ${problems[0].message}.`);
  collection.add(machines);
  opened = machines[0];
}

async function loadGallery(): Promise<void> {
  const file: unknown = Reflect.get(globalThis, GALLERY_GLOBAL);
  if (file === undefined) return;
  const { title, cards } = asGallery(file);
  const { machines, problems } = await finish(findCards(cards.join("\n")), showLoading);
  if (problems[0]) complain(`Part of the gallery did not load: ${describeProblem(problems[0])}.`);
  comparison.gallery = { title, machines };
}

async function start(): Promise<void> {
  await collection.load(showLoading);
  await openLink();
  refresh();
  await loadGallery().catch((error) => complain(`gallery.js did not load: ${messageOf(error)}.`));
  loading.remove();
  await refresh();
}

byId("measure").append(panel.element);
byId("machines-title").append(" ", loading);
byId("cards").append(differenceView, cardsView);
byId("machines").append(importer.element, comparison.element);
importer.acceptDropsOn(document.querySelector("main") as HTMLElement);
showCards();
const started = start().catch(complain);

addEventListener("hashchange", () => {
  byId("trouble").replaceChildren();
  started.then(openLink).then(refresh).catch(complain);
});
