"""Imports runs, and reads their figures as a client does."""

import csv
import io

from replayer.analysis.stats import TOKEN_KINDS
from replayer.importing.one_hour import import_hour
from replayer.importing.planning import make_plan
from replayer.importing.sources import take_inventory


def bring(folder):
    findings = take_inventory([folder], None, folder)
    assert {import_hour(hour).status for hour in make_plan(findings).hours} == {"imported"}


def table(client, path):
    return list(csv.DictReader(io.StringIO(client.get(path).content.decode("utf-8-sig"))))


def measure(client, run, key):
    measures = client.get(f"/api/v1/runs/{run}/figures").json()["measures"]
    return next((measure for measure in measures if measure["key"] == key), None)


def save_prices(client, run, prices):
    fields = {"form-TOTAL_FORMS": len(prices), "form-INITIAL_FORMS": len(prices)}
    for row, (model, price) in enumerate(prices.items()):
        fields |= {f"form-{row}-{kind}": price for kind in TOKEN_KINDS}
        fields[f"form-{row}-model"] = model
    return client.post(f"/prices?run={run}", fields)
