import { parentPort } from "node:worker_threads";

import { worker } from "./instance.js";

const carryOut = worker((report) => parentPort?.postMessage(report));
parentPort?.on("message", carryOut);
