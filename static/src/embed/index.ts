// embed.js: defines <crease-playground> and upgrades code blocks. The rest loads when one scrolls into view.

import { upgradeBlocks } from "./blocks";
import { CreasePlayground, followThemes, NAME } from "./element";
import { parsed } from "./script";
import { watchTheme } from "./theme";

if (!customElements.get(NAME)) {
  customElements.define(NAME, CreasePlayground);
  void parsed.then(() => {
    watchTheme(followThemes);
    upgradeBlocks();
  });
}
