import json
from html.parser import HTMLParser

import pytest
from support import DATA, ROOT, SAMPLE, SPARK, program, stream

import kryopp

SHUFFLE = SAMPLE / "shuffle_0_0_0.data"
JOB = {"spark": "4.1", "classpath": SAMPLE / "orders.jar"}
FLAGS = ["--spark", "4.1", "--classpath", SAMPLE / "orders.jar"]
LOG = ROOT / "tests" / "docs" / "driver.log"


def tags_in(html):
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(html)
    return tags


def test_a_profile_is_the_programs():
    report = kryopp.profile(SHUFFLE, **JOB, what_if=False)
    assert dict(report) == json.loads(program("profile", SHUFFLE, *FLAGS, "--json"))
    assert str(report) == program("profile", SHUFFLE, *FLAGS, "--no-what-if").decode()
    assert report["records"] == len(list(kryopp.read(SHUFFLE, **JOB)))


def test_a_what_if_reads_bytes_too():
    data = stream("spark41-article-1000-clicks-registered").read_bytes()
    target = {"conf": {"spark.kryo.referenceTracking": False}}
    usual = kryopp.profile(data, **SPARK, register="com.example.events.Click")
    more = kryopp.profile(data, **SPARK, register="com.example.events.Click", to=target)
    assert (usual["records"], usual["bytes"]) == (1000, len(data))
    assert "what_if" in usual
    assert more["what_if"] != usual["what_if"]


def test_a_jobs_folder_has_its_report():
    assert kryopp.profile(DATA / "job-v1").keys() == json.loads(program("profile", DATA / "job-v1", "--json")).keys()


def test_the_doctor_is_the_programs():
    report = kryopp.doctor(LOG)
    assert dict(report) == json.loads(program("doctor", LOG, "--json"))
    rules = [finding["rule"] for finding in report["findings"]]
    assert [finding["rule"] for finding in kryopp.doctor(LOG.read_bytes())["findings"]] == rules != []


def test_the_doctor_takes_settings_alone():
    report = kryopp.doctor(spark="4.1", conf={"spark.kryoserializer.buffer.max": "4g"})
    assert "error" in [finding["severity"] for finding in report["findings"]]
    with pytest.raises(ValueError, match="nothing to examine"):
        kryopp.doctor()


def test_a_notebook_gets_the_page_in_a_frame_of_its_own():
    log = b'java.lang.IllegalArgumentException: Class is not registered: a."></iframe><script>x</script>\n'
    for report in kryopp.doctor(log), kryopp.profile(SHUFFLE, **JOB, what_if=False):
        ((tag, attributes),) = tags_in(report._repr_html_())
        assert (tag, attributes["srcdoc"], attributes["sandbox"]) == ("iframe", report.html, "allow-scripts")


def test_bad_data_is_an_error_with_its_place():
    with pytest.raises(kryopp.Error) as caught:
        kryopp.profile(stream("spark41-click").read_bytes()[:-3], **SPARK)
    assert (caught.value.kind, caught.value.path) == ("truncated", "userId")
