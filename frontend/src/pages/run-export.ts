/** The styles of an exported run's overview, story and files. Those pages run no script. */

import "../ui/base.css";
import "../ui/site.css";
import "../features/story/own-words.css";
import "../features/story/story.css";
import "../features/embed/exported-run.css";
