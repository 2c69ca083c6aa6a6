// The address of a position.

/**
 * @param {string} fen
 * @param {boolean} isAlone Whether whoever opens it is to solve it unaided
 */
export const addressOf = (fen, isAlone) =>
  `#analyse?fen=${fen.replaceAll(" ", "_")}${isAlone ? "&alone" : ""}`;
