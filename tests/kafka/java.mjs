// Fetches Java libraries, and says how to start a small JVM.

import { execFileSync } from "node:child_process";

/** These options make a JVM start quickly, since many run side by side on a small machine. */
export const smallJvm = (megabytes) => [`-Xmx${megabytes}m`, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"];

/** Copies the dependencies of a Maven project into `folder`. `option` chooses a profile or a version. */
export function fetchJars(pom, option, folder) {
  const words = ["-q", "-B", "-f", pom, "dependency:copy-dependencies", option, `-DoutputDirectory=${folder}`];
  execFileSync("mvn", words, { stdio: "inherit" });
}
