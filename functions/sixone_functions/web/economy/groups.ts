// A group is a named set of characters. It can be paid or charged, and it ticks its members in a form.

import type { GroupView } from "@api";
import { characters } from "../books/accounts.ts";
import { callAll, latestOn, onceRead } from "../core/call.ts";
import { h } from "../core/dom.js";
import { describedName } from "../core/standing.ts";
import { isGm } from "../core/store.js";
import { openAction } from "../forms/action.ts";
import { items, minor, panel, primary, quiet, row } from "../ui/parts.js";
import { economy } from "./in_use.ts";

const ABOUT = "A group, such as tonight's party, is paid, charged or seated as one. The dead and the retired drop out.";

export const readGroups = async (): Promise<GroupView[]> =>
  economy().groups ? (await callAll("list_groups", {}, "groups")).groups : [];

/** Each button ticks a group's active members among the boxes called `name`, and nobody else. */
export function groupTicks(name: string, groups: GroupView[]) {
  const tick = ({ active }: GroupView) => {
    for (const box of document.querySelectorAll<HTMLInputElement>(`dialog input[name="${name}"]`))
      box.checked = active.includes(box.value);
  };
  return (
    groups.length > 0 &&
    h(
      "div.row",
      { role: "group", "aria-label": "Tick a group" },
      h("small", "Tick a group:"),
      groups.map((group) => minor(h("bdi", group.name), () => tick(group))),
    )
  );
}

export const groupsPage = () =>
  panel(
    "Groups",
    isGm() && primary("Make a group…", openNewGroup),
    quiet(ABOUT),
    onceRead(latestOn("groups", "list_groups", {}, "groups"), ({ groups }) =>
      items(groups.map(groupRow), "There are no groups yet."),
    ),
  );

const groupRow = (group: GroupView) => [
  [h("p", h("bdi", group.name)), h("small", group.active.map(describedName).join(", ") || "Nobody in it is active")],
  isGm() && minor("Change…", () => openGroup(group), { "aria-label": `Change ${group.name}`, "data-key": group.id }),
];

const membersField = (members: string[]) => ({
  value: members,
  among: characters().flatMap(({ id, status }) => (status === "active" || members.includes(id) ? [id] : [])),
});

const openNewGroup = () => openAction("add_group", { title: "Make a group", fields: { members: membersField([]) } });

const openGroup = (group: GroupView) =>
  openAction("change_group", {
    title: "Change the group",
    intro: row(minor("Remove the group…", () => openRemoval(group))),
    fixed: { group: group.id },
    fields: { name: { value: group.name, required: true }, members: membersField(group.members) },
  });

const openRemoval = ({ id, text }: GroupView) =>
  openAction("change_group", {
    title: "Remove the group?",
    intro: h("p", text),
    fixed: { group: id, closed: true },
    fields: {},
    submit: "Remove the group",
  });
