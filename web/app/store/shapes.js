// Tests of what a value from a file is. Each takes anything, and never throws.

/** @typedef {(value: unknown) => boolean} Shape */

/** @type {Shape} */
export const text = (value) => typeof value === "string";
/** @type {Shape} */
export const number = (value) => Number.isFinite(value);
/** @type {Shape} */
export const flag = (value) => typeof value === "boolean";
/** @type {(pattern: RegExp) => Shape} */
export const like = (pattern) => (value) => typeof value === "string" && pattern.test(value);
/** @type {(shape: Shape) => Shape} */
export const maybe = (shape) => (value) => value === null || value === undefined || shape(value);
/** @type {(shape: Shape) => Shape} */
export const listOf = (shape) => (value) => Array.isArray(value) && value.every(shape);

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * What a text of JSON holds, or nothing if it is damaged. The value has yet to be tested.
 * @param {string | undefined} json
 */
export function valueOf(json) {
  try {
    return JSON.parse(json ?? "");
  } catch {
    return undefined;
  }
}

/** @type {(shape: Shape) => Shape} */
export const tableOf = (shape) => (value) => isObject(value) && Object.values(value).every(shape);

/** @type {(shapes: Record<string, Shape>) => Shape} */
export function fields(shapes) {
  const entries = Object.entries(shapes);
  return (value) => isObject(value) && entries.every(([name, shape]) => shape(value[name]));
}

/**
 * A list in which only the first has no parent, and every other comes after its own.
 * @param {Shape} shape
 * @returns {Shape}
 */
export const treeOf = (shape) => (value) =>
  Array.isArray(value) &&
  value.length > 0 &&
  value.every(shape) &&
  value.every(({ parent }, at) =>
    at ? Number.isInteger(parent) && 0 <= parent && parent < at : parent === null,
  );
