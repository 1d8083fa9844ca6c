from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Field, Schema
from typing_extensions import TypedDict

T = TypeVar("T")


class Listing(TypedDict, Generic[T]):
    items: list[T]
    next: str | None


class Paging(Schema):
    offset: int = Field(0, ge=0, le=2**30)
    limit: int = Field(1000, ge=1, le=10_000)

    def of(self, request: HttpRequest, items: Sequence[T]) -> Listing[T]:
        return self.around(request, list(items[self.offset : self.offset + self.limit]), len(items))

    def each(
        self, request: HttpRequest, rows: Sequence[Any] | QuerySet[Any], item_of: Callable[[Any], T]
    ) -> Listing[T]:
        """Reads only the page's rows, and one more to know whether another page follows."""
        read = list(rows[self.offset : self.offset + self.limit + 1])
        page = [item_of(row) for row in read[: self.limit]]
        return self.around(request, page, self.offset + len(read))

    def around(self, request: HttpRequest, page: list[T], total: int) -> Listing[T]:
        """Wraps a page that was fetched on its own."""
        if self.offset + self.limit >= total:
            return Listing(items=page, next=None)
        query = request.GET.copy()
        query["offset"] = str(self.offset + self.limit)
        return Listing(items=page, next=request.build_absolute_uri(f"?{query.urlencode()}"))
