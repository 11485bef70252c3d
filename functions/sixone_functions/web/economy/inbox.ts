// The inbox has the requests that this key may answer, its own that still wait, and the answers that it has had.

import type { LogEntry, ProposalView } from "@api";
import { campaign, knownFunds } from "../books/accounts.ts";
import { outcome, record } from "../books/previews.ts";
import { latestOn, latestPreview, onceRead } from "../core/call.ts";
import { h } from "../core/dom.js";
import { recall, remember, session } from "../core/session.js";
import { isMine, redraw, store } from "../core/store.js";
import { openAction } from "../forms/action.ts";
import { UNSEALING } from "../proof/page/sealed_games.ts";
import { notify } from "../ui/notice.js";
import { button, items, minor, panel, primary, quiet, row, tag } from "../ui/parts.js";
import { economy } from "./in_use.ts";
import "./inbox.css";

const AT_ONCE = 8; // Each request that is shown is previewed again whenever the books change.

let skipped = 0;

/** A request that has just been answered goes at once, before the list has been read again. */
function waiting() {
  const list = economy().proposals > 0 && latestOn("proposals", "list_proposals", {}, "proposals").value;
  if (!list) return [];
  const since = (store.entries as LogEntry[]).flatMap(({ seq, events }) => (seq > list.seq ? events : []));
  const closed = since.flatMap((event) => (event.type === "proposal_closed" ? [event.proposal.id] : []));
  return list.proposals.filter(({ id }) => !closed.includes(id));
}

function answers() {
  const read = economy().answered ? latestOn("proposals", "list_proposals", { status: "answered" }, "proposals") : {};
  return (read.value?.proposals ?? []).filter(({ mine, status }) => mine && status !== "withdrawn");
}

const memory = () => `answers-read.${session.campaign}.${store.overview.caller.key}`;

/** After a backup is restored, the log can be shorter than what this device has read. */
function readUpTo(): number {
  const seq = recall(memory()) ?? 0;
  return seq <= store.overview.seq ? seq : 0;
}

const isNew = ({ answered }: ProposalView) => (answered ?? 0) > readUpTo();
const newAnswers = () => (economy().answered > readUpTo() ? answers().filter(isNew) : []);

export const inboxCount = () => (campaign().archived ? 0 : economy().to_answer) + newAnswers().length;

/** Whoever is looking is told at once. The badge and the inbox tell those who were away. */
export function tellOfAnswers(entries: LogEntry[]) {
  const told = entries.flatMap(({ events, narration, confided }) =>
    events.flatMap((event, at) =>
      event.type === "proposal_closed" && event.outcome !== "withdrawn" && isMine(event.proposal.asker)
        ? [(!event.proposal.deed && confided?.[0]) || narration[at]]
        : [],
    ),
  );
  if (told.length) notify(told.length > 1 ? `${told.length} of your requests have been answered.` : told[0], "landed");
}

export function inboxScreen() {
  const earlier = answers().filter((answer) => !isNew(answer));
  return h(
    "div.narrow",
    inboxCount() === 0 && panel("Inbox", null, quiet("Nothing is waiting for you.")),
    waitingPanels(),
    earlier.length > 0 && panel("Earlier answers", null, items(earlier.map(answerRow))),
  );
}

export function waitingPanels() {
  const [fresh, open] = [newAnswers(), campaign().archived ? [] : waiting()];
  const [toAnswer, own] = [open.filter((each) => each.may_answer), open.filter((each) => each.mine)];
  const markRead = () => {
    remember(memory(), fresh[0]?.answered);
    redraw();
  };
  return [
    fresh.length > 0 && panel("New answers", minor("Got it", markRead), items(fresh.map(answerRow))),
    toAnswer.length > 0 && panel("For you to answer", null, someOf(toAnswer)),
    own.length > 0 && panel("Your requests", null, items(own.map(ownRow))),
  ];
}

const answerRow = ({ status, text }: ProposalView) => [
  h("p", tag(status, status === "accepted" ? "good" : "bad"), " ", text.replace(/^\w+: /, "")),
];

const ownRow = ({ id, text }: ProposalView) => [
  [h("p", text), h("small", "Waiting for an answer")],
  minor("Withdraw", () => record("withdraw_proposal", { proposal: id }), { "data-key": id }),
];

function someOf(requests: ProposalView[]) {
  if (skipped >= requests.length) skipped = 0;
  const shown = requests.slice(skipped, skipped + AT_ONCE);
  const turn = (by: number) => () => {
    skipped += by;
    redraw();
    scrollTo(0, 0);
  };
  return [
    h("ul.requests", shown.map(request)),
    requests.length > AT_ONCE &&
      row(
        quiet(`${skipped + 1} to ${skipped + shown.length} of ${requests.length}`),
        skipped > 0 && minor("Older", turn(-AT_ONCE)),
        skipped + AT_ONCE < requests.length && minor("Newer", turn(AT_ONCE)),
      ),
  ];
}

function request(asked: ProposalView) {
  const fixed = { proposal: asked.id };
  const preview = latestPreview("accept_proposal", fixed);
  return h(
    "li",
    { "data-key": asked.id },
    h("p", asked.text),
    preview.problem
      ? h("p.doubt", preview.problem.message)
      : // The first line would only repeat the request.
        onceRead(preview, (value) => outcome({ ...value, narration: value.narration.slice(1) }, knownFunds())),
    row(
      asked.action === "unseal"
        ? primary("Accept…", () => openUnsealing(asked))
        : primary("Accept", () => record("accept_proposal", fixed)),
      button("Decline", () => record("decline_proposal", fixed)),
      minor("Decline and say why…", () =>
        openAction("decline_proposal", { title: "Decline the request", intro: h("p", asked.text), fixed }),
      ),
    ),
  );
}

/** Any other answer can be undone, and so takes one tap. */
const openUnsealing = ({ id, text }: ProposalView) =>
  openAction("accept_proposal", {
    title: "Unseal the dice?",
    intro: [h("p", text), quiet(UNSEALING)],
    fixed: { proposal: id },
    submit: "Unseal",
    danger: true,
  });
