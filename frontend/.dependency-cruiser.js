/** Folders of src/, lowest first. Each imports only from itself and from earlier rows. */
const LAYERS = [["api"], ["playback"], ["scene", "ui"], ["features"], ["pages"]];

/** The same for the folders of src/features/. A new feature needs a place here. */
const FEATURES = [
  ["add-to-post", "measures", "notes"],
  ["admin", "alerts", "file-history", "masking", "organize", "runs", "search", "thumbnails"],
  ["query", "replay", "story", "upload"],
  ["embed", "sharing"],
  ["posts"],
];

const forbid = (name, from, to) => ({ name, severity: "error", from, to });

function inOrder(name, root, rows) {
  const within = (folders) => `^${root}/(${folders.join("|")})/`;
  const rules = rows.flatMap((row, place) =>
    row.map((folder) => {
      const allowed = within([folder, ...rows.slice(0, place).flat()]);
      return forbid(name, { path: within([folder]) }, { path: `^${root}/`, pathNot: allowed });
    }),
  );
  const unlisted = { path: `^${root}/`, pathNot: within(rows.flat()) };
  return [...rules, forbid(`${name}-lacks-this-folder`, {}, unlisted)];
}

export default {
  forbidden: [
    ...inOrder("layer-order", "src", LAYERS),
    ...inOrder("feature-order", "src/features", FEATURES),
    forbid("no-cycles", {}, { circular: true }),
    forbid("only-scene-imports-three", { pathNot: "^src/scene/" }, { path: "/three/" }),
    forbid(
      "playback-has-no-dom-framework",
      { path: "^src/(api|playback)/" },
      { path: "node_modules/(preact|lucide-preact|@preact/signals)/" },
    ),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    // An import of a type counts too.
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "default"] },
  },
};
