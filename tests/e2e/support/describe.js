// Prints rows as `kafka-consumer-groups.sh --describe` does.

const HEADINGS = "GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG CONSUMER-ID HOST CLIENT-ID".split(" ");
const LEAST_WIDTHS = [15, 15, 10, 15, 15, 15, 15, 15, 0];

export const range = (count) => Array.from({ length: count }, (_, index) => index);

/** A member with an id of the usual length. `seed` makes the id unique. */
export function member(client, host, seed) {
  const hex = (Math.imul(seed + 1, 2654435761) >>> 0).toString(16).padStart(8, "0");
  return { client, host: `/${host}`, member: `${client}-${hex}-7a3e-4d09-9c41-0e6a${hex}` };
}

/** A row is `{ group, topic, partition, committed, end }`, with the fields of `member` if it has an owner. */
export function describe(rows) {
  const cells = rows.map(({ group, topic, partition, committed, end, member, host, client }) =>
    [group, topic, partition, committed, end, end - committed, member, host, client].map((cell) => String(cell ?? "-")),
  );
  const widths = LEAST_WIDTHS.map((least, at) => cells.reduce((most, row) => Math.max(most, row[at].length), least));
  const lines = [HEADINGS, ...cells].map((row) => row.map((cell, at) => cell.padEnd(widths[at])).join(" "));
  return `\n${lines.join("\n")}\n`;
}
