import pytest


@pytest.fixture
def options():
    return {"deep_route": "sage"}


@pytest.fixture
def server(server):
    """The engine, with a route."""
    server.become_engine()
    server.models.append("sage")
    server.routes = {"sage": {"state": "ready", "local": False}}
    return server
