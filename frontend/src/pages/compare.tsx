import { render } from "preact";
import { type Compared, Comparison } from "../features/runs/comparison";
import { pageData } from "../ui/page-data";

const root = document.getElementById("comparison");
if (root) render(<Comparison {...pageData<Compared>("compared")} />, root);
