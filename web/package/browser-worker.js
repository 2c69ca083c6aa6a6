import { worker } from "./instance.js";

const carryOut = worker((report) => postMessage(report));
addEventListener("message", ({ data }) => carryOut(data));
