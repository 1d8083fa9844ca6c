def post(client, query, **fields):
    return client.post("/api/v1/sql", {"query": query, **fields}, content_type="application/json")


def rows(client, query, **fields):
    reply = post(client, query, **fields)
    assert reply.status_code == 200, reply.json()
    return [tuple(row) for row in reply.json()["rows"]]


def refusal(client, query):
    reply = post(client, query)
    assert reply.status_code == 400, (query, reply.json())
    return reply.json()["detail"]
