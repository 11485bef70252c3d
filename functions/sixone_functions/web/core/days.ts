// Days are the reader's own. A request that deals in days tells the ledger whose they are.

export const READERS_ZONE = { time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone };

/** Sweden writes a day as YYYY-MM-DD, which sorts well in a file's name. */
export const today = () => new Date().toLocaleDateString("sv-SE");
