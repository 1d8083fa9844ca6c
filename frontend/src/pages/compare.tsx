import { render } from "preact";
import { pageData } from "../api/page-data";
import { Comparison } from "../features/runs/comparison";

const root = document.getElementById("comparison");
if (root) render(<Comparison {...pageData("compared")} />, root);
