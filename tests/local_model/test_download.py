import json
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

SIGN_IN = """
from django.test import Client
client = Client()
client.force_login(User.objects.create_user("alice"))
print(client.cookies["sessionid"].value)
"""
QUIZ = ("quiz", "local-llm", "--limit", 1, "--json")


def until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def notice(site):
    return httpx.get(f"{site.url}/local-model/").text.strip()


def test_a_failed_download_leaves_the_site_working_says_why_and_can_be_retried(site, hub):
    hub.status = 403
    session = site.python(SIGN_IN)
    site.start().wait_for_log("refused the download")
    with httpx.Client(base_url=site.url, cookies={"sessionid": session}) as alice:
        home = alice.get("/")
        assert home.status_code == 200
        assert "Hugging Face refused the download (HTTP 403)." in home.text
        assert "Retry the download" in home.text
        assert "Sign in to retry" in notice(site)
        assert httpx.post(f"{site.url}/local-model/retry/").status_code == 403

        hub.status = 200
        hub.flowing.clear()
        retried = alice.post("/local-model/retry/", headers={"X-CSRFToken": alice.cookies["csrftoken"]})
    assert "Downloading the local model" in retried.text
    hub.flowing.set()
    until(lambda: notice(site) == "")
    assert "Traceback" not in site.log


def test_two_processes_share_one_download_and_one_takes_over_if_the_other_is_killed(site, hub):
    hub.flowing.clear()
    site.start()
    until(lambda: hub.downloads)
    with ThreadPoolExecutor() as pool:
        quizzes = [pool.submit(site.run, *QUIZ) for _ in range(2)]
        assert "Downloading" in notice(site)
        site.stop(signal.SIGKILL)
        until(lambda: len(hub.downloads) == 2)
        hub.flowing.set()
        for quiz in quizzes:
            assert len(json.loads(quiz.result().stdout)["clues"]) == 1
    assert len(hub.downloads) == 2
    assert "/resolve/a10cc1512eabd3dde888204e902eca88bddb4951/" in hub.downloads[0]


def test_damaged_weights_are_reported_and_made_again(site, hub):
    assert "100%" in site.run(*QUIZ).stderr
    next(site.data_dir.glob("models/*/model.onnx")).write_bytes(b"damaged")
    failed = site.run(*QUIZ, check=False)
    assert failed.returncode == 1
    assert "could not be loaded" in failed.stderr
    assert site.run(*QUIZ).stdout


@pytest.mark.parametrize(
    ("env", "message"),
    [
        ({}, "Hugging Face could not be reached"),
        ({"JEVARENA_LOCAL_MODEL": "7B"}, "must be one of 360M, 135M, 1.7B"),
    ],
)
def test_a_command_without_a_model_says_why_in_one_line(site, env, message):
    site.env.update(env)
    done = site.run("quiz", "local-speller", check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert message in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr
