"""What scripts/test-wheel runs where there is only Python and the wheel."""

import json
import signal
import subprocess
import zipfile
from datetime import datetime
from zoneinfo import ZoneInfo

import kryopp

SHUFFLE = "sample/shuffle_0_0_0.data"
JOB = {"spark": "4.1", "classpath": "sample/orders.jar"}
FLAGS = ["--spark", "4.1", "--classpath", "sample/orders.jar"]

records = list(kryopp.read(SHUFFLE, **JOB))
profile = json.loads(subprocess.check_output(["kryopp", "profile", SHUFFLE, *FLAGS, "--json"]))
assert profile["records"] == kryopp.profile(SHUFFLE, **JOB)["records"] == len(records) > 0

with subprocess.Popen(["kryopp", "dump", *[SHUFFLE] * 20, *FLAGS], stdout=subprocess.PIPE) as dump:
    assert json.loads(dump.stdout.readline())[0] == records[0][0]
    dump.stdout.close()
    assert dump.wait() == -signal.SIGPIPE

# The system's own rules for time zones, and its iconv.
noon = kryopp.Typed("java.time.ZonedDateTime", datetime(2024, 7, 1, 12, tzinfo=ZoneInfo("Europe/Paris")))
assert kryopp.loads(kryopp.dumps(noon, kryo=5), kryo=5).tzinfo.key == "Europe/Paris"
findings = kryopp.doctor("spark.kryoserializer.buffer.max 4g\r\n".encode("utf-16"))["findings"]
assert any("4g" in finding["message"] for finding in findings)

assert "kryopp/spark/live/Agent.class" in zipfile.ZipFile(kryopp.ADD_ON).namelist()

print(f"The wheel has read {len(records)} records.")
