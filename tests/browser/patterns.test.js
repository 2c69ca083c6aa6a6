import assert from "node:assert/strict";

import {
  exportAll,
  file,
  importAll,
  inspect,
  jam,
  otherTab,
  press,
  pressButton,
  reload,
  square,
  shows,
  testScreen,
} from "./support.js";

testScreen(
  "patterns",
  "rules are checked and matched as they are typed, and solved with",
  "desktop",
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
    await reload(page);
    await shows(screen, ".code", "<b>Mine</b>");
  },
);

/** @type {(screen: import("playwright-core").Locator) => import("playwright-core").Locator} */
const editor = (screen) => screen.getByLabel("Rules", { exact: true });

/** @type {(screen: import("playwright-core").Locator, name: string) => Promise<void>} */
const isEditing = (screen, name) =>
  screen.locator("[name=file] :checked", { hasText: name }).waitFor({ state: "attached" });

testScreen(
  "patterns",
  "a newcomer finds a rule, starts from it, is offered names, and sets up a position",
  "desktop phone",
  async (screen, page) => {
    await pressButton(screen, "The language");
    await screen.getByLabel("Search the words").fill("gives_check");
    await shows(screen, "#words li", /^gives_check\(Move\).*check/);
    await inspect(page, "patterns-words");
    await pressButton(screen, "Built-in rules");
    await screen.getByLabel("Search the rules").fill("fork");
    await screen.getByLabel("Kind of rule").selectOption("Patterns");
    await press(screen.locator("#built-in summary").first());
    await shows(screen, "#built-in pre", "pattern Fork(");
    await inspect(page, "patterns-built-in");
    await pressButton(screen, "Start from this");
    await shows(screen, ".matches", /MyFork .*\d match/);

    await editor(screen).fill("group Material\npattern Mine(blow: Move) {\n  blow in moves\n  ");
    await page.keyboard.type("gives_ch");
    await shows(screen, ".completion [aria-selected=true]", /^gives_check/);
    await inspect(page, "patterns-completion");
    await page.keyboard.press("Tab");
    await page.keyboard.type("(blow), blow.vic");
    await press(screen.getByRole("option", { name: "victim" }));
    await page.keyboard.type(" == nobody }");
    assert.match(await editor(screen).inputValue(), /gives_check\(blow\), blow.victim == nobody }$/);

    await pressButton(screen, "Set up");
    await pressButton(screen, "Clear");
    for (const [piece, place] of [
      ["white king", "e1"],
      ["black king", "h8"],
      ["white knight", "d8"],
    ]) {
      await press(screen.locator(".palette").getByLabel(piece));
      await press(square(screen, place));
    }
    await pressButton(screen, "Done");
    await shows(screen, ".matches", "(Nf7+)");
    await reload(page);
    await shows(screen, ".matches", "(Nf7+)");
  },
);

testScreen(
  "patterns",
  "rules are never lost to an opened file or to another tab",
  "desktop",
  async (screen, page) => {
    await shows(screen, ".code", "MyIdea");
    await editor(screen).fill("// Unsaved");
    await screen
      .locator("[type=file]")
      .setInputFiles([file("my-idea.pat", "// Opened"), file("big.pat", " ".repeat(70_000))]);
    await shows(screen, "[role=alert]", "is over 64 KiB");
    await shows(screen, ".code", "Opened");
    await screen.getByLabel("Rule file").selectOption("my-idea.pat");
    await shows(screen, ".code", "Unsaved");

    const other = await otherTab(page, "patterns");
    await shows(other, ".code", "Unsaved");
    await editor(other).fill("// Seen in both");
    await shows(screen, ".code", "Seen in both");
    // Each tab now types before it has heard from the other.
    await page.evaluate(() => void (BroadcastChannel.prototype.postMessage = () => {}));
    await editor(screen).fill("// First");
    await reload(page);
    await editor(other).fill("// Second");
    await shows(other.page().locator("body"), "#toast", "my-idea-copy.pat");
    await shows(screen, ".code", "First");
    await screen.getByLabel("Rule file").selectOption("my-idea-copy.pat");
    await shows(screen, ".code", "Second");

    await pressButton(screen, "Delete");
    await screen.locator("option", { hasText: "copy" }).waitFor({ state: "detached" });
    await pressButton(page.locator("#toast"), "Undo");
    await shows(screen, "[name=file]", "my-idea-copy.pat");
  },
);

testScreen(
  "patterns",
  "a check that is cancelled or fails withdraws the last one's word",
  "desktop",
  async (screen, page) => {
    for (const way of /** @type {const} */ (["hang", "fail"])) {
      await shows(screen, ".notices", "No errors");
      await jam(page, "patterns", way);
      await editor(screen).pressSequentially(" ");
      if (way === "hang") await pressButton(screen.locator(".checking"), "Cancel");
      await shows(screen, ".notices", /^These rules are not checked.$/);
      assert.equal(await screen.locator(".matches *, .shapes *").count(), 0);
      await jam(page, "patterns");
      await pressButton(screen, "Check");
    }
  },
);

testScreen(
  "patterns",
  "each file has its own name, and each tab keeps its file",
  "desktop",
  async (screen, page) => {
    const other = await otherTab(page, "patterns");
    for (const tab of [screen, other]) await shows(tab, ".code", "MyIdea");
    const names = () => screen.locator("[name=file] option").allTextContents();
    await editor(screen).fill("// First");
    await isEditing(other, "my-idea-2.pat");
    await editor(other).fill("// Second");
    await shows(screen, "[name=file]", "my-idea-2.pat");
    for (const tab of [other, screen]) await reload(tab.page());
    await shows(screen, ".code", "First");
    await shows(other, ".code", "Second");

    page.once("dialog", (dialog) => dialog.accept("my-idea-2"));
    await pressButton(screen, "Rename");
    await isEditing(screen, "my-idea-2-2.pat");
    const rules = [{ id: "elsewhere", name: "my-idea-2.pat", text: "// Third", changed: 1 }];
    await importAll(page, JSON.stringify({ ...JSON.parse(await exportAll(page)), rules }), "Imported");
    await isEditing(other, "my-idea-2-3.pat");
    await shows(other, ".code", "Second");
    await shows(screen, "[name=file]", "my-idea-2-3.pat");
    assert.deepEqual((await names()).sort(), ["my-idea-2-2.pat", "my-idea-2-3.pat", "my-idea-2.pat"]);
  },
);
