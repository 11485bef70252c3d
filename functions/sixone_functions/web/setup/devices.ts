// The GM's own devices, which are signed in to every campaign.

import type { Device } from "@api";
import { showLink } from "../cast/invite.js";
import { call } from "../core/call.ts";
import { h } from "../core/dom.js";
import { openDialog, openForm } from "../ui/dialog.js";
import { button, clock, day, items, minor, quiet, row, tag } from "../ui/parts.js";
import { signOut } from "./entering.ts";
import { linkTo } from "./links.ts";

const nameOf = (device: Device) => device.name ?? "A device";

export async function openDevices() {
  const { devices } = await call("list_devices", {});
  openDialog(
    "Your devices",
    quiet(
      "Each is the GM of every campaign here, and can start more. Revoke one that is lost, or that you do not know.",
    ),
    items(
      devices.map((device) => [
        [
          h("p.row", h("bdi.name", nameOf(device)), device.current && tag("This device", "gold")),
          h("small", `Signed in ${day(device.signed_in)} at ${clock(device.signed_in)}`),
        ],
        minor("Revoke…", () => openRevoke(device), { "aria-label": `Revoke ${device.id}` }),
      ]),
    ),
    row(button("Sign in another device", inviteDevice)),
  );
}

const openRevoke = (device: Device) =>
  openForm(`Revoke ${nameOf(device)}?`, {
    fields: h("p", device.current ? "This is the device that you are using." : "It is signed out at once."),
    submit: "Revoke",
    danger: true,
    run: async () => {
      if (device.current) return signOut();
      await call("revoke_device", { device: device.id }, { unkeyed: true });
      await openDevices();
    },
  });

async function inviteDevice() {
  const { code } = await call("invite_own_device", {}, { unkeyed: true });
  const warning = "It makes a device the GM of every campaign. It works once, within an hour.";
  await showLink("For your own device", linkTo({ code: code ?? "" }, null), null, warning);
}
