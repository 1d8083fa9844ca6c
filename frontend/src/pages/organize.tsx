import { render } from "preact";
import type { RunContents } from "../features/organize/contents";
import { OrganizePage } from "../features/organize/organize-page";
import { pageData } from "../ui/page-data";

const contents = pageData<RunContents>("contents");
render(<OrganizePage {...contents} />, document.getElementById("app") as HTMLElement);
