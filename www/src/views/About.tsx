// The version and the licences, for those who must vet the file before it crosses an air gap.

import { useLayoutEffect, useState } from "preact/hooks";
import { whileBusy } from "../state/busy.js";
import { useStrings } from "../state/store.js";
import { unpackText } from "../unpack.js";

export function About() {
  const { about, welcome } = useStrings();
  const [licences, setLicences] = useState("");
  useLayoutEffect(() => void whileBusy(unpackText(PACKED_LICENCES).then(setLicences)), []);
  return (
    <section class="part stack prose">
      <h2>LagLens {VERSION}</h2>
      <p>{about.summary}</p>
      <p>{welcome.privacy}</p>
      <h3>{about.licences}</h3>
      <textarea class="output" readOnly rows={24} lang="en" aria-label={about.licences} value={licences} />
    </section>
  );
}
