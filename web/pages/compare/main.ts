// The compare page: ties the measurement, the open cards and the comparison together.
import type { Card } from "../../cards/card.js";
import { findCards } from "../../cards/find.js";
import { examine, type Machine } from "../../cards/machine.js";
import { describeClash } from "../../cards/merge.js";
import { finish } from "../../core/run.js";
import { h, messageOf } from "../../view/dom.js";
import { isLocal } from "../parts/address.js";
import type { CardContext } from "./card-view.js";
import { type Added, Collection } from "./collection.js";
import type { Collector } from "./collector.js";
import { Comparison } from "./comparison.js";
import { Importer } from "./importer.js";
import { Invitation } from "./invitation.js";
import { MeasurePanel } from "./measure-panel.js";
import { OpenCards } from "./open-cards.js";
import { SiteGallery } from "./site-gallery.js";

const byId = (id: string) => document.getElementById(id) as HTMLElement;

function complain(trouble: unknown): void {
  byId("trouble").append(h("span", {}, `${messageOf(trouble)} `));
}

const collection = new Collection({ onChange: refresh, onTrouble: complain });
const gallery = new SiteGallery();
const comparison = new Comparison({ collection, gallery, tagOf, onOpen: open, onChange: refresh });
const openCards = new OpenCards(byId("cards"), contextOf);
const importer = new Importer({ keep, show: showAdded });
const panel = new MeasurePanel(quieten, (card) =>
  card
    .then(addOwn)
    .catch(complain)
    .finally(() => void gallery.collector?.follow()),
);
const loading = h("progress", { hidden: true, "aria-label": "Loading cards" });
const showLoading = {
  onProgress: (value: number) => Object.assign(loading, { value, hidden: false }),
};

let invitation: Invitation | undefined;
/** The id of somebody's card that is on show. */
let openedId = "";
/** The card in the address bar's link, as the link has it. */
let linked: { id: string; label: string } | undefined;

function tagOf({ id }: Machine): string {
  if (collection.isOwn(id)) return "Measured here";
  if (collection.machines.has(id)) return "";
  return gallery.isSample ? "Sample" : "Gallery";
}

function contextOf(machine: Machine): CardContext {
  const isOwn = machine === collection.own;
  const { collector } = gallery;
  const rename = (label: string) => collection.rename(machine, label).then(() => void refresh());
  const key = () => collection.keyOf(machine);
  return {
    tag: isOwn ? "This machine" : tagOf(machine) || "Shared card",
    lane: isOwn ? 0 : 1,
    onRename: collection.machines.has(machine.id) ? rename : undefined,
    onClose: isOwn ? undefined : close,
    sending: collector && collection.isOwn(machine.id) ? { collector, key } : undefined,
  };
}

/** A reload opens the address again, and must not bring back a removed card or an old label. */
function forgetStaleLink(): void {
  if (!linked) return;
  const { id, label } = linked;
  if (id === openedId && collection.machines.get(id)?.card.label === label) return;
  linked = undefined;
  history.replaceState(null, "", location.href.replace(/#.*/, ""));
}

function showCards(): void {
  const { own } = collection;
  // A removed card closes, unless the gallery has it too.
  const opened = collection.machines.get(openedId) ?? gallery.get(openedId);
  openedId = opened?.id ?? "";
  forgetStaleLink();
  openCards.show(opened, own, gallery.machines);
  panel.offer(own ? "Measure again" : `Measure this machine${opened ? " beside it" : ""}`);
}

/** Resolves once the plots are drawn. */
function refresh(): Promise<void> {
  showCards();
  invitation?.update();
  return comparison.show();
}

function open({ id }: Machine): void {
  openedId = id;
  showCards();
  openCards.goTo(id);
}

/** The focus goes back to the card's name in the table, or else to the page's first button. */
function close(): void {
  const id = openedId;
  openedId = "";
  showCards();
  if (!comparison.focusOn(id)) panel.focus();
}

/** Resolves once the page's own work could no longer disturb a recording's frames. */
async function quieten(): Promise<void> {
  await Promise.all([started, importer.done]);
  gallery.collector?.stop();
}

async function keep(machines: Machine[]): Promise<Added> {
  await started;
  return collection.add(machines);
}

function showAdded(): Promise<void> {
  comparison.forgetScope();
  return refresh();
}

async function addOwn(card: Card | undefined): Promise<void> {
  if (!card) return;
  const machine = examine(card);
  await collection.add([machine], true);
  refresh();
  openCards.goTo(machine.id);
}

async function openLink(): Promise<void> {
  const { machines, problems } = await finish(findCards(`compare.html${location.hash}`));
  if (problems[0]) complain(`The link did not open: ${problems[0].message}.`);
  const [machine] = machines;
  const card = machine && { id: machine.id, label: machine.card.label };
  const { clashes } = await collection.add(machines.slice(0, 1));
  byId("notice").textContent = clashes.map((clash) => `${describeClash(clash)}.`).join("");
  [linked, openedId] = [card, card?.id ?? ""];
}

function announce(collector: Collector): void {
  byId("privacy").textContent =
    "Everything runs in your browser, and cards are kept in it. This page fetches the gallery " +
    `from ${collector.name}, and sends a card there only when you press that card's Send button.`;
  // Cards come by themselves here, so the plots go before the box for pasting links.
  byId("machines").append(importer.element);
  if (isLocal(location.href)) return;
  invitation = new Invitation(collector);
  byId("measure").append(...invitation.elements);
}

const galleryFailed = (error: unknown) =>
  complain(`Not all of gallery.js loaded: ${messageOf(error)}.`);

async function start(): Promise<void> {
  try {
    gallery.open(refresh);
  } catch (error) {
    galleryFailed(error);
  }
  if (gallery.collector) announce(gallery.collector);
  await collection.load(showLoading);
  await openLink();
  refresh();
  await gallery.loadCards(showLoading).catch(galleryFailed);
  gallery.collector?.follow();
  loading.remove();
  await refresh();
}

byId("measure").append(panel.element);
byId("machines-title").append(" ", loading);
byId("machines").append(importer.element, comparison.element);
importer.acceptDropsOn(document.querySelector("main") as HTMLElement);
showCards();
const started = start().catch(complain);

addEventListener("hashchange", () => {
  byId("trouble").replaceChildren();
  linked = undefined;
  started.then(openLink).then(refresh).catch(complain);
});
