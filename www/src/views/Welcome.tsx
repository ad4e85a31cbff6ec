// What an empty page offers: examples, and the command that makes the input.

import { loadExample } from "../state/input.js";
import { useStrings } from "../state/store.js";
import { CopyButton } from "./controls.js";

const DESCRIBE = "kafka-consumer-groups.sh --bootstrap-server HOST:9092 --describe --group GROUP";
const LOOP = `for i in $(seq 20); do date -u +%FT%TZ; ${DESCRIBE}; sleep 30; done`;

export function Welcome() {
  const { welcome } = useStrings();
  return (
    <div class="welcome">
      <p class="privacy">{welcome.privacy}</p>
      <section>
        <h2>{welcome.examples}</h2>
        <div class="examples">
          {Object.entries(welcome.example).map(([name, [title, detail]]) => (
            <button type="button" key={name} onClick={() => loadExample(name)}>
              <strong>{title}</strong>
              <span>{detail}</span>
            </button>
          ))}
        </div>
      </section>
      <section>
        <h2>{welcome.whatToPaste}</h2>
        <Command purpose={welcome.oneSnapshot} text={DESCRIBE} />
        <Command purpose={welcome.severalSnapshots} text={LOOP} />
        <p class="hint">{welcome.formats}</p>
      </section>
    </div>
  );
}

function Command({ purpose, text }: { purpose: string; text: string }) {
  return (
    <>
      <p>{purpose}</p>
      <div class="command">
        <code>{text}</code>
        <CopyButton text={text} />
      </div>
    </>
  );
}
