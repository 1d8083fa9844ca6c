import { render } from "preact";
import { pageData } from "../api/page-data";
import { OrganizePage } from "../features/organize/organize-page";

const contents = pageData("contents");
render(<OrganizePage {...contents} />, document.getElementById("app") as HTMLElement);
