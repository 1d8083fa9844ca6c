from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from ninja import Field, Query, Router, Schema, Status

from replayer.accounts.visitors import visitor_of
from replayer.alerts import rules
from replayer.alerts.budgets import budgets_passed
from replayer.alerts.hours import run_hours
from replayer.alerts.models import Budget
from replayer.alerts.schemas import BudgetItem, RunAlerts
from replayer.analysis.cost import added_up, describe_unpriced
from replayer.measures.prices import prices_by_run
from replayer.server.paging import Paging

router = Router(tags=["alerts"])


class NewBudget(Schema):
    tokens: int | None = Field(None, ge=1, le=10**15, description="Cache reads count too.")
    dollars: float | None = Field(None, ge=0.01, le=10**9, description="At your own prices.")


@router.get("{run}/alerts", response=RunAlerts)
def list_alerts(request: HttpRequest, run: str, paging: Query[Paging]) -> RunAlerts:
    """What is worth a look, in a live run or a finished one."""
    visitor = visitor_of(request)
    found = visitor.run(run)
    hours = run_hours(found)
    findings = [
        *rules.first_uses(hours),
        *rules.idleness(hours),
        *rules.failures(hours),
        *rules.soul_edits(found, hours),
        *rules.records(hours),
    ]
    budget_item = None
    if visitor.may_upload:
        budget = Budget.objects.filter(run=found, owner=visitor.user).first() or Budget()
        prices = prices_by_run(visitor, [found])[found]
        findings += budgets_passed(hours, budget, prices)
        unpriced = describe_unpriced(added_up(hour.tokens for hour in hours), prices)
        budget_item = BudgetItem(tokens=budget.tokens, dollars=budget.dollars, unpriced=unpriced)
    live = {(hour.agent, hour.number) for hour in hours if hour.is_live}
    alerts = sorted(
        (finding.alert for finding in findings),
        key=lambda alert: ((alert["agent"], alert["hour"]) in live, rules.moment_of(alert)),
        reverse=True,
    )
    page = paging.of(request, alerts)
    return RunAlerts(
        shortlist=rules.shortlist(findings, live),
        items=page["items"],
        next=page["next"],
        total=len(alerts),
        live=bool(live),
        budget=budget_item,
    )


@router.put("{run}/budget", response={204: None})
def set_budget(request: HttpRequest, run: str, budget: NewBudget) -> Status[None]:
    """Sets your own budget for each agent of the run. Passing it is reported, and stops nothing."""
    visitor = visitor_of(request)
    found = visitor.run(run)
    if not visitor.may_upload:
        raise PermissionDenied("Sign in to set a budget.")
    Budget.objects.update_or_create(run=found, owner=visitor.user, defaults=budget.dict())
    return Status(204, None)
