// A dispute's case file. It shows what the whole table may see, until the reader asks for their secrets.

import { persist, withQuery } from "../core/api.js";
import { READERS_ZONE, today } from "../core/days.ts";
import { h } from "../core/dom.js";
import { session } from "../core/session.js";
import { fetched, holdsSecrets, isGm, store } from "../core/store.js";
import { openUnseal } from "../table/corrections.js";
import { colouredDice } from "../ui/dice.js";
import { button, items, lines, listed, minor, more, once, primary, quiet, row, secretsToggle, tag } from "../ui/parts.js";
import { save } from "../ui/sharing.js";
import "./case_file.css";
import { openRuling } from "./forms.js";

export const statusTag = ({ status }) => tag(status, status === "open" && "gold");

const texts = (rows) => lines(rows.map(({ text }) => text));

export function caseFile(id) {
  const path = `/disputes/${id}?view=${store.secretsShown ? "private" : "public"}`;
  return once(fetched(path), (file) => {
    const download = async () =>
      save(`${session.campaign}-${today()}-${file.seq}-${id}${file.private ? "-private" : ""}.md`, [
        (await persist(withQuery(path, { format: "markdown", ...READERS_ZONE }))).text,
      ]);
    return [
      row(isGm() && decisions(file), file.has_dice && holdsSecrets() && secretsToggle(), minor("Download", download)),
      h(
        "article.panel.paper.case",
        h(
          "header",
          h("h2", `Dispute ${id}: `, listed(file.dispute.accuser), " against ", listed(file.dispute.accused)),
          row(file.private && tag("Private", "bad"), statusTag(file.dispute)),
        ),
        file.dispute.reason && h("blockquote", file.dispute.reason),
        h("p", file.ruling.length > 0 && "When it was ruled on: ", h("b", file.finding)),
        file.later_finding && quiet("The seals show more today. See Since the ruling, below."),
        file.ruling.length > 0 && [h("h3", "Ruling"), lines(file.ruling)],
        file.has_dice && [
          h("h3", "Rolls in question"),
          items(
            file.rolls.filter((roll) => roll.disputed).map((roll) => rollRow(asRuledOn(roll))),
            "The accused has not rolled.",
          ),
        ],
        effects(file, false),
        h("h3", "What happened"),
        texts(dated(file.steps, false)),
        h("h3", "Money"),
        dated(file.money, false).length ? texts(dated(file.money, false)) : quiet("None has moved."),
        sinceRuling(file),
        h("div", file.has_dice && more("Every roll of the game", items(file.rolls.map(rollRow), "Nobody rolled.")), proof(file)),
        file.left_out > 0 && quiet(`${file.left_out} more rows are in the log.`),
        h("a", { href: `#table/${file.dispute.game}` }, `See game ${file.dispute.game}`),
      ),
    ];
  });
}

function decisions({ dispute, still_sealed: sealed, phase, seed, rolls }) {
  const whole = !seed && rolls.length > 0 && ["finished", "abandoned", "void"].includes(phase);
  const game = { id: dispute.game, actions: { unseal: whole } };
  return [
    dispute.status === "open" && primary("Rule…", () => openRuling(dispute, phase)),
    (whole || sealed.length > 0) && button("Unseal…", () => openUnseal(game, dispute.roll)),
  ];
}

const dated = (rows, later) => rows.filter((row) => row.after_ruling === later);

const asRuledOn = (roll) => ({
  ...roll,
  ...(roll.opened_after_ruling && { opened: null, matches: null, sealedThen: true }),
  ...(roll.lasting_after_ruling && { lasting: null }),
});

function sinceRuling(file) {
  const shown = file.rolls.filter((roll) => roll.disputed && (roll.opened_after_ruling || roll.lasting_after_ruling));
  const happened = [...dated(file.rolls, true), ...dated(file.steps, true), ...dated(file.money, true)];
  const parts = [
    file.later_finding && h("p", h("b", file.later_finding)),
    shown.length > 0 && items(shown.map(rollRow)),
    ...effects(file, true),
    happened.length > 0 && [h("h3", "What happened next"), texts(happened.sort((one, other) => one.seq - other.seq))],
  ];
  return (
    parts.some(Boolean) &&
    h(
      "section.stack.since-ruling",
      h("h2", "Since the ruling"),
      quiet("The ruling came before any of this was in the file."),
      parts,
    )
  );
}

const rollRow = (roll) => [
  [
    h("p", `Roll ${roll.number}: ${roll.text}`),
    roll.opened && h(roll.opened.contents.verdict ? "p.secret" : "p.quiet", `${roll.opened.text}. ${roll.opened.sent}.`),
    roll.lasting && h("p.secret", `${roll.lasting}.`),
  ],
  colouredDice(roll.dice),
  roll.undone && tag("Undone"),
  roll.after_ruling && tag("After the ruling"),
  roll.matches === false
    ? tag("Its seal was changed", "bad")
    : roll.sealedThen
      ? tag("Sealed at the time")
      : tag(roll.unsealed ? "Unsealed" : "Sealed", roll.unsealed && "good"),
];

function effects({ effects: all, payouts_without: without }, later) {
  const changes = dated(all, later);
  return [
    changes.length > 0 && [h("h3", "What cheating changed"), texts(changes)],
    without?.after_ruling === later && [
      h("h3", "Had the accused kept their first throw"),
      texts([...without.payouts, ...without.differences]),
    ],
  ];
}

const proof = (file) =>
  more(
    "Details that tie this to the log",
    h(
      "dl.stack",
      [
        ["Receipt", file.receipt],
        ...(file.has_dice ? [["Hash of the game's seed", file.seed_hash]] : []),
        ...(file.seed ? [["Seed", file.seed]] : []),
        ...file.rolls
          .filter((roll) => roll.disputed)
          .map((roll) => [`Seal of roll ${roll.number}, in entry ${roll.seq}${roll.by ? `, from key ${roll.by.key}` : ""}`, roll.seal]),
      ].map(([label, hash]) => h("div", h("dt", label), h("dd", h("code", hash)))),
    ),
    quiet("The download has the commands that check these offline."),
  );
