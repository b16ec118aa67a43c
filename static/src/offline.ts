// crease.html.

import { mountPage } from "./host";
import { assets, sheet } from "./unpack";

document.adoptedStyleSheets.push(sheet);
void mountPage(assets(), {});
