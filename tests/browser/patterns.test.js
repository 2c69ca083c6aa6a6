import assert from "node:assert/strict";

import { inspect, pressButton, shows, testScreen } from "./support.js";

testScreen(
  "patterns",
  "rules are checked and matched as they are typed, and solved with",
  "desktop phone",
  async (screen, page) => {
    await shows(screen, ".matches", /MyIdea .*1 match/);
    assert.equal(await screen.locator(".shapes circle").count(), 3);
    await inspect(page, "patterns");

    const field = screen.getByLabel("Rules", { exact: true });
    const rules = await field.inputValue();
    await field.fill(`// Réti ♞\n${rules.replace("from knights", "from knihgts")}`);
    await shows(screen, ".notices", "did you mean knights?");
    assert.equal(await screen.locator(".code mark").innerText(), "knihgts");
    await pressButton(screen, "Line 12");
    await inspect(page, "patterns-error");
    await page.keyboard.type("knights");
    await shows(screen, ".notices", "No errors");

    await field.fill(`${rules}theme myOwn weight 999 { our_move(0).role == knight } // <b>Mine</b>`);
    await pressButton(screen, "Solve with these rules");
    await shows(screen, ".themes", "My own");
    await inspect(page, "patterns-solved");

    await screen.getByLabel("Show an example").selectOption("Example 2");
    await shows(screen, ".matches", "Nothing meets this condition");
    await page.reload();
    await shows(screen, ".code", "<b>Mine</b>");
  },
);
