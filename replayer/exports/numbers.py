"""Figures as text, for pages and Markdown that run no script."""


def figure_text(value: float | None, unit: str = "count") -> str:
    if value is None:
        return ""
    if unit == "share":
        return f"{value:.0%}"
    if unit == "dollars":
        return f"${value:,.2f}"
    digits = f"{value:,.2f}".rstrip("0").rstrip(".")
    return digits + {"bytes": " B", "seconds": " s", "metres": " m"}.get(unit, "")
