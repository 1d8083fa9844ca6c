from ninja import Router

router = Router(tags=["file history"])
