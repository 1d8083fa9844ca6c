// Generated from the Python source by `make types`. Do not edit.

export const API_ROOT = "/api/v1" as const;
export const PAGE_PATHS = {
  "account": "/account",
  "agent": "/runs/{run}/{agent}",
  "clip": "/clips/{clip}",
  "clips": "/clips",
  "compare": "/compare",
  "compare_csv": "/compare.csv",
  "edit_gallery": "/galleries/{gallery}/edit",
  "file_history": "/runs/{run}/{agent}/files/{path}",
  "files": "/runs/{run}/{agent}/files",
  "first-account": "/account/first/{secret}",
  "gallery": "/galleries/{gallery}",
  "hour_picture": "/runs/{run}/{agent}/{hour}/picture.jpg",
  "library": "/",
  "login": "/account/sign-in",
  "logout": "/account/sign-out",
  "masking": "/masking/{run}",
  "new_gallery": "/galleries/new",
  "notes": "/runs/{run}/-/notes",
  "oembed": "/oembed",
  "organize": "/organize",
  "password": "/account/password",
  "post": "/posts/{post}",
  "post_block": "/posts/{post}/blocks/{block}",
  "post_editor": "/posts/{post}/edit",
  "post_picture": "/posts/{post}/pictures/{name}",
  "posts": "/posts",
  "prices": "/prices",
  "replay": "/runs/{run}/{agent}/{hour}",
  "run": "/runs/{run}",
  "run_builds": "/runs/{run}/-/builds",
  "run_chat": "/runs/{run}/-/chat",
  "run_events": "/runs/{run}/-/events",
  "run_query": "/runs/{run}/-/query",
  "run_story": "/runs/{run}/-/story",
  "search": "/search",
  "sql": "/sql",
  "updates": "/updates",
  "upload": "/upload"
} as const;
export const CAMERA_MODES = [
  "follow",
  "orbit",
  "eyes",
  "top"
] as const;
export const CLOSE_NOT_FOUND = 4404 as const;
export const CLOSE_OUTDATED = 4409 as const;
export const ENTRIES_PER_FILE = 50 as const;
export const ENTRIES_PER_PAGE = 200 as const;
export const HITS_PER_PAGE = 50 as const;
export const LAST_HOUR = 999999 as const;
export const MAX_CLIP_SPEED = 64 as const;
export const MAX_HITS_PER_PAGE = 1000 as const;
export const MAX_NAME_LENGTH = 80 as const;
export const MAX_NOTE_LENGTH = 10000 as const;
export const MAX_PARAGRAPH_LENGTH = 500 as const;
export const MAX_QUERY_LENGTH = 1000 as const;
export const MAX_REQUEST_BYTES = 16777216 as const;
export const MAX_TAGGED_AT_ONCE = 1000 as const;
export const MAX_TITLE_LENGTH = 100 as const;
export const MIN_CLIP_SPEED = 0.1 as const;
export const QUIET_SECONDS = 10 as const;
