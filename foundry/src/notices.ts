// Telling people things. Names are players' text, so they are always escaped.

const standing = new Map<string, string>();

/** Warns the GM once, and again only if the trouble with that subject changes or comes back. */
export function warn(subject: string, trouble: string | null): void {
  if (trouble && standing.get(subject) !== trouble) {
    ui.notifications.warn(foundry.utils.escapeHTML(`Six and One: ${trouble}`), { permanent: true });
  }
  standing.set(subject, trouble ?? "");
}

export function paragraphs(...lines: string[]): string {
  return lines.map((line) => `<p>${foundry.utils.escapeHTML(line)}</p>`).join("");
}

/** Tells the actor's owners, who include every GM. */
export async function whisper(actor: Actor.Implementation, text: string): Promise<void> {
  const owners = game.users.filter((user) => actor.testUserPermission(user, "OWNER"));
  await ChatMessage.create({
    content: paragraphs(text),
    speaker: { alias: actor.name },
    whisper: owners.map((user) => user.id),
  });
}
