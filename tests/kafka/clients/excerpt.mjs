// Shortens what the programs print, by leaving out whole lines.

/** Settings, connections and the steps of a join. A warning or an error stays, whatever it says. */
const CHATTER = [
  /^$|^\*|^\t[\w.]+ = |Config values|AppInfoParser|[Mm]etrics|Cluster ID|groupId=\w+\] $/,
  /[Ss]ubscribed to topic\(|Discovered|\(Re-\)join|due to: need to re-join|Finished assignment|synced|Notifying|Adding newly/,
  /pro-actively|Unsubscribed|partitions (assigned|revoked)|Revok(e|ing) previously|Setting (newly|offset)|Found no comm/,
  / kafka\.(net|cluster)|subscription_state|Elected group|Received member id|[Hh]eartbeat (thread|loop)|Metadata for topic/,
  /client\/(metadata|brokers)|requesting coordinator|onnect(ed|ion) to broker|ApiVersions|[Cc]lient$|ClientID|accumulated/,
  /beginning |balanc(ing|ed)( group as|;)| balance group|metadata update|syncing|MemberIDRequired|assigning partitions/,
  /found (member|topic)|balancer|Syncing|selected as|assigned member|succeeded for|sync group fin|(started|stopped) commit/,
  /no messages received|entering loop|\d joined group|committed offsets for|^\t+(topic: |partition \d)/,
  /[Dd]ynamic member with|Assignment received|Computed a new/,
];
const MOST_FRAMES = 2;

export function excerpt(text) {
  const isKept = (line) => /\b(WARN|WARNING|ERROR)\b/.test(line) || !CHATTER.some((chatter) => chatter.test(line));
  let frames = 0;
  const isShallow = (line) => {
    frames = /^\t+at /.test(line) ? frames + 1 : 0;
    return frames <= MOST_FRAMES;
  };
  const lines = text.split("\n").filter(isKept).filter(isShallow);
  return lines.map((line) => `${line}\n`).join("");
}

/** Keeps a dump's title and end, Kafka's threads and one of the JVM's own. */
export function threads(dump) {
  const isKept = (block) => /Full thread dump|^JNI|^"(Finalizer|.*kafka)/.test(block);
  return `${dump.split("\n\n").filter(isKept).join("\n\n")}\n`;
}
