from replayer.api import api


def test_a_fields_docstring_reaches_openapi_even_when_inherited() -> None:
    schemas = api.get_openapi_schema()["components"]["schemas"]
    field = schemas["EntryDetail"]["properties"]["text"]
    assert field["description"] == "For a tool call, a one-line summary."


def test_every_list_names_the_type_of_its_items() -> None:
    schemas = api.get_openapi_schema()["components"]["schemas"]
    lists = {name: own for name, own in schemas.items() if "next" in own.get("properties", {})}
    assert "Hits" in lists
    assert [name for name, own in lists.items() if not own["properties"]["items"]["items"]] == []
