"""All that the API tells of a library, in a form that can be compared with another's."""

import json
from urllib.parse import quote

_OF_THE_HOUR = "overview", "state", "state?t=1", "transcript", "explanation", "files", "files?t=0"


def hours_in(fetch, searches=("hour", "塔")):
    """By `run/agent/number`. `fetch` gives the body at a path, and fails unless that is a 200."""

    def get(path):
        return json.loads(fetch(f"/api/v1/{path}"))

    hours = {}
    for run in get("runs")["items"]:
        for item in get(f"runs/{quote(run['name'])}/hours")["items"]:
            label = f"{run['name']}/{item['agent']}/{item['hour']}"
            hours[label] = _hour(f"runs/{quote(label)}", get, fetch)
            for text in searches:
                scope = f"run={quote(run['name'])}&agent={quote(item['agent'])}&hour={item['hour']}"
                hours[label][text] = get(f"search?q={quote(text)}&{scope}")
    return hours


def own_parts(hours):
    """What an hour has whether or not its neighbours are in the library."""
    parts = "stats", "transcript", "entries", "state", "contents"
    return {label: [hour[part] for part in parts] for label, hour in hours.items()}


def _hour(root, get, fetch):
    hour = get(root)
    has_world = get(f"{root}/manifest")["world"]
    hour |= {
        path: get(f"{root}/{path}") if has_world or not path.startswith("state") else None
        for path in _OF_THE_HOUR
    }
    rows, files = hour["transcript"]["items"], hour["files"]["items"]
    hour["entries"] = [get(f"{root}/transcript/{row['id']}") for row in rows]
    hour["contents"] = [fetch(f"/api/v1/{root}/files/{quote(file['path'])}") for file in files]
    return hour
