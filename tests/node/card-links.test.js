// Finding links to cards in chat logs, mail and forms.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { asLabel } from "../../build/web/cards/card.js";
import { findCards } from "../../build/web/cards/find.js";
import { examine } from "../../build/web/cards/machine.js";
import { summaryOf } from "../../build/web/cards/summary.js";
import { finish } from "../../build/web/core/run.js";
import { csvLines } from "../../build/web/text/csv.js";
import { SAVED_AGAIN } from "./frame-files.js";
import { cardOf, linkTo, recorded } from "./made-cards.js";
import { damagedCopyOf, SEEDED } from "./seeded.js";

async function find(text, name) {
  const { machines, problems } = await finish(findCards(text, name));
  return { cards: machines.map(({ card }) => card), problems };
}

const ada = cardOf(recorded("chromium-default"), { label: "Ada" });
const ben = cardOf(recorded("firefox-144"), { label: "Ben's 电脑 🎮" });
const link = linkTo(ben);
const wrapped = (text, width, lineBreak) =>
  text.match(new RegExp(`.{1,${width}}`, "g")).join(lineBreak);

test("links are found as chat apps, mail filters and forms leave them", async () => {
  for (const text of [
    `mine is ${link}.`,
    `${link}...what about yours`,
    `${link}.Then again`,
    `${link}-thanks`,
    `${link}thanks`,
    `(see <${link}|here>)`,
    `_${link}_`,
    `[mine](${link.replaceAll("_", "\\_")})`,
    `[${link.slice(0, 70)}…](${link})`,
    `[${link.slice(0, 47)}...](${link})`,
    `[${link.slice(0, 70)}...${link.slice(-9)}](${link})`,
    `<${link}|${link.slice(8, 70)}…>`,
    `<a href="${link}">${link.slice(0, 70)}&hellip;</a>`,
    `https://filter.example/?url=${encodeURIComponent(link)}&data=1`,
    `Name;Link\r\nBen;"${link}"\r\n`,
    JSON.stringify([{ user: "ben", text: `${link}\nthere` }]),
    JSON.stringify({ text: link }).replace("=", "\\u003d"),
    JSON.stringify({ text: wrapped(link, 76, "\r\n") }),
    link.replace("=", "&#61;"),
  ]) {
    assert.deepEqual(await find(text), { cards: [ben], problems: [] }, text.slice(0, 90));
  }
  assert.deepEqual(await find("open https://example.org/compare.html now"), {
    cards: [],
    problems: [],
  });
});

test("links survive a mail program's line breaks, wherever those fall", async () => {
  const lineBreak = fc.constantFrom("\n", "\r\n", " \r\n", "\n> ", "\r\n>> ", "=\r\n");
  const isWhole = async (width, lineBreak, indent) => {
    const text = `${"x".repeat(indent)} ${link} and ${linkTo(ada)} regards`;
    // Quoted-printable mail, whose lines end in =, also spells out the links' own.
    const mail = wrapped(
      lineBreak[0] === "=" ? text.replaceAll("=", "=3D") : text,
      width,
      lineBreak,
    );
    assert.deepEqual(await find(mail), { cards: [ben, ada], problems: [] });
  };
  // Mail is wrapped at 64 to 78 columns. This goes well to either side.
  const width = fc.integer({ min: 20, max: 200 });
  await fc.assert(fc.asyncProperty(width, lineBreak, fc.nat(80), isWhole), SEEDED);
});

test("a damaged link is reported by row, and the rest load", async () => {
  const rows = [
    "Name,Comment,Link",
    `Ada,"two\nlines",${linkTo(ada)}`,
    `Cy,,${link.slice(0, -1)}`,
    `Di,,${link.replace("card=1.W", "card=1.X")}`,
    "Ed,,https://example.org/compare.html#ca",
    `Flo,,${link.replace("card=1.", "card=2.")}`,
    `Ben,${link},`,
  ];
  const { cards, problems } = await find(rows.join("\n"), "form.CSV");
  assert.deepEqual(cards, [ada, ben]);
  const told = problems.map(({ row, whose, message }) => [
    row,
    whose.split(",")[0],
    /cut off|newer/.exec(message)[0],
  ]);
  assert.deepEqual(told, [
    [3, "Cy", "cut off"],
    [4, "Di", "cut off"],
    [5, "Ed", "cut off"],
    [6, "Flo", "newer"],
  ]);
});

test("a cut link is reported with the name beside it, and with its label", async () => {
  const cut = linkTo({ ...ada, label: "" }).slice(0, 300);
  for (const [text, name] of [
    [`[10:02] Zed: ${cut}`],
    [`10:02:11 From Zed to Everyone:\n\t${cut}`],
    [`Zed — Today at 10:02\nhere is mine ${cut}`],
    [`mine: ${cut} (Zed)`],
    [`2027/01/02 10:02:11 AM GMT+1,a.long.address@students.example.edu,Zed,${cut}`, "form.csv"],
    [`2027/01/02,Zed,"${"a long comment ".repeat(40)}","${cut}"`, "form.csv"],
    [`Link;Name\n${cut};Zed`, "form.csv"],
    [`Link,Name\n"${cut}","Zed"`, "form.csv"],
    [
      JSON.stringify([
        { user: "Ben", text: link },
        { user: "Zed", text: cut },
      ]),
    ],
    [`mine: ${linkTo({ ...ada, label: "Zed" }).slice(0, 70)}`],
  ]) {
    const { problems } = await find(`Bob: hello\n${text}\nCy: bye`, name);
    assert.equal(problems.length, 1, text.slice(0, 50));
    assert.match(problems[0].whose, /Zed/);
    assert.doesNotMatch(problems[0].whose, /Bob|Cy|example\.org/);
  }
});

test("a cut link is not passed over as the caption of somebody else's", async () => {
  const { cards, problems } = await find(
    `${linkTo(ada).slice(0, 90)}… ${link}\n${link.slice(0, 90)}`,
  );
  assert.deepEqual([cards, problems.map(({ row }) => row)], [[ben], [1, 2]]);
});

const small = cardOf(new Array(70).fill(16));
const awkward = fc.oneof(
  fc.string({ unit: "grapheme" }),
  fc.string({ unit: fc.constantFrom(..."\"',;=\\<>[]()|-_. a1\n", "#card", "#card=1.", "{") }),
);
const classOf = (labels) =>
  labels.map((label, at) => ({ ...small, label: asLabel(label), stepsPerSecond: at }));
const aClass = fc.array(awkward, { minLength: 1, maxLength: 5 }).map(classOf);
const csvOf = (cards) =>
  [...csvLines(cards.map((card) => summaryOf(examine(card), "compare.html")))].join("");

test("every link is found, whatever is written around it", async () => {
  const findsAll = async (cards, words, name) => {
    const text = cards.map((card, at) => words[at] + linkTo(card)).join("") + words.at(-1);
    assert.deepEqual((await find(text, name)).cards, cards);
  };
  const words = fc.array(awkward, { minLength: 6, maxLength: 6 });
  const name = fc.constantFrom("chat.txt", "form.csv");
  await fc.assert(fc.asyncProperty(aClass, words, name, findsAll), SEEDED);
});

test("compare's CSV gives its cards back, whatever their labels and however it is saved", async () => {
  // A link is spoilt by a change of letter case.
  const saves = Object.entries(SAVED_AGAIN).filter(([how]) => !/capitals|letters|all of/.test(how));
  const comeBack = async (cards, [, save]) => {
    const found = await find(save(csvOf(cards)), "machines.csv");
    assert.deepEqual(found.cards, cards);
    // A label such as "#card=1" is itself reported, as a link that was cut off.
    if (!cards.some(({ label }) => label.includes("#card"))) assert.deepEqual(found.problems, []);
  };
  await fc.assert(fc.asyncProperty(aClass, fc.constantFrom(...saves), comeBack), SEEDED);
});

test("damage to that CSV spoils only the links that it touches", async () => {
  const cards = classOf(["Ada", 'Ben "B", 27"', "=Cy"]);
  const keepsTheRest = async (text) => {
    const found = await find(text, "machines.csv").catch((error) => {
      assert.match(error.message, /not text/);
    });
    const whole = cards.filter((card) => text.includes(linkTo(card).replace(/.*#/, "#")));
    const labels = (all) => all.map(({ label }) => label);
    for (const label of found ? labels(whole) : []) assert.ok(labels(found.cards).includes(label));
    for (const card of found?.cards ?? []) assert.deepEqual(card, cards[card.stepsPerSecond]);
  };
  await fc.assert(fc.asyncProperty(damagedCopyOf([csvOf(cards)]), keepsTheRest), SEEDED);
});
