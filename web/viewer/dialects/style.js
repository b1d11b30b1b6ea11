// The stylesheet that these views share.

import { stylesheet } from "../ui/dom.js";

export const loadStyle = () => stylesheet(new URL("./dialects.css", import.meta.url));
