// The question that the experiment answers, the picker of questions, and ways to share it.
import { fromAttributes } from "../../experiment/attributes.js";
import { button, h } from "../../view/dom.js";
import type { Player } from "../../view/player.js";
import { copyButton } from "../parts/copy-button.js";
import { captionOf } from "./caption.js";
import { openEmbedDialog } from "./embed-dialog.js";
import { LESSONS } from "./lessons.js";
import type { Store } from "./store.js";

export function intro(store: Store, player: Player, problem: HTMLElement): HTMLElement {
  const [heading, answer, more] = [h("h1"), h("span"), h("a")];
  const picker = h(
    "select",
    {
      "aria-label": "What is going wrong?",
      onchange: () => store.attempt(fromAttributes({ preset: picker.value })),
    },
    h("option", { value: "", hidden: true, disabled: true }, "Pick a symptom"),
    ...Object.entries(LESSONS).map(([value, [symptom]]) => h("option", { value }, symptom)),
  );
  const embed = button("Embed");
  embed.onclick = () => {
    const { isPlaying } = player;
    player.pause();
    openEmbedDialog(
      store.experiment,
      player,
      captionOf(store.experiment).title,
      () => isPlaying && player.play(),
    );
  };
  store.watch((experiment) => {
    const { title, lead, isLesson } = captionOf(experiment);
    heading.textContent = title;
    answer.textContent = lead;
    // Cleared once the lesson is left, so that picking it again brings it back.
    picker.value = (isLesson && experiment.preset) || "";
    more.href = `guide.html#${experiment.preset}`;
    more.textContent = isLesson ? "Why?" : "See the guide";
    more.hidden = !experiment.preset;
  });
  return h(
    "div",
    { className: "intro" },
    h("div", {}, heading, h("p", { className: "lead" }, answer, " ", more)),
    h(
      "div",
      { className: "row" },
      h("span", { className: "picker row" }, picker),
      copyButton("Copy link", () => store.link),
      embed,
    ),
    problem,
  );
}
