import logging
import os
import sys
import uuid
from pathlib import Path

import hypothesis
import pytest

from tests.building import ROOT
from tests.processes import MACHINE_PROXIES
from tests.servers import AZURE_KEY, azure_connection, file_server

DATA = ROOT.parent / "shared" / "data"

# No test may find real credentials or reach for a real store.
for name in [name for name in os.environ if name.startswith(("AWS_", "AZURE_", "GOOGLE_"))]:
    del os.environ[name]
os.environ.update(
    AWS_ENDPOINT_URL="http://127.0.0.1:9",
    AWS_DEFAULT_REGION="us-east-1",
    AWS_ACCESS_KEY_ID="dummy-access-key",
    AWS_SECRET_ACCESS_KEY="dummy-secret-key",
    AWS_EC2_METADATA_DISABLED="true",
    AWS_CONFIG_FILE=os.devnull,
    AWS_SHARED_CREDENTIALS_FILE=os.devnull,
    STORAGE_EMULATOR_HOST="http://127.0.0.1:9",
    GOOGLE_APPLICATION_CREDENTIALS=os.devnull,
    NO_GCE_CHECK="true",
    GCE_METADATA_HOST="127.0.0.1:9",
    GCE_METADATA_IP="127.0.0.1:9",
    AZURE_STORAGE_CONNECTION_STRING=azure_connection("http://127.0.0.1:9"),
    AZURE_STORAGE_KEY=AZURE_KEY,
    AZURE_TOKEN_CREDENTIALS="EnvironmentCredential",
    AZURE_POD_IDENTITY_AUTHORITY_HOST="http://127.0.0.1:9",
    HF_HUB_OFFLINE="1",
    HF_DATASETS_OFFLINE="1",
    HF_HUB_DISABLE_TELEMETRY="1",
    PYSPARK_PYTHON=sys.executable,
    SPARK_LOCAL_IP="127.0.0.1",
)
# Nor any other host: a request that is not for loopback ends at a closed port there.
os.environ.update(dict.fromkeys(MACHINE_PROXIES, "http://127.0.0.1:9"))
os.environ.update(no_proxy="127.0.0.1,localhost", NO_PROXY="127.0.0.1,localhost")

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.register_profile(
    "fuzz", derandomize=False, deadline=None, database=None, max_examples=5000
)
hypothesis.settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the tests marked slow")


def pytest_collection_modifyitems(config, items):
    for item in items:
        if "spark" in item.fixturenames:
            item.add_marker("spark")
        if item.get_closest_marker("slow") and not config.getoption("--slow"):
            item.add_marker(pytest.mark.skip(reason="slow: run with `make test-all`"))
        if item.get_closest_marker("corpus") and not DATA.is_dir():
            item.add_marker(pytest.mark.skip(reason="corpus: ../shared/data is absent"))


@pytest.fixture(scope="session")
def data() -> Path:
    """The real data. A test that uses it carries the marker `corpus`."""
    return DATA


@pytest.fixture(scope="session")
def spark():
    """One session for all tests. Commands that are called in this process use it too."""
    from tablejob.spark.session import spark_session

    with spark_session("local[2,2]") as session:
        session.conf.set("spark.sql.shuffle.partitions", 4)
        yield session


@pytest.fixture
def cli(capsys, monkeypatch):
    """Call the command line in this process; gives the exit status, stdout and stderr."""
    from tablejob.cli import main

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["tablejob", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return call


@pytest.fixture
def server():
    with file_server() as running:
        yield running


@pytest.fixture(scope="session")
def s3_endpoint():
    from moto.server import ThreadedMotoServer

    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    running = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    running.start()
    yield "http://{}:{}".format(*running.get_host_and_port())
    running.stop()


@pytest.fixture
def bucket(s3_endpoint):
    """A new bucket in a real S3 server on loopback, as boto3's resource."""
    import boto3

    made = boto3.resource("s3", endpoint_url=s3_endpoint).Bucket(f"test-{uuid.uuid4().hex}")
    made.create()
    return made


@pytest.fixture
def troubled(server, s3_endpoint):
    """Settings that reach the real S3 server through `server`, which counts and makes faults."""
    server.upstream = int(s3_endpoint.rpartition(":")[2])
    return {"s3_endpoint": server.url, "retry_seconds": 0.0}
