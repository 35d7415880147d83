"""Settings from the environment and from a file, and the mistakes that people make in them."""

import pytest


@pytest.fixture
def env_file(site):
    site.env["JEVARENA_ENV_FILE"] = str(file := site.data_dir / "settings.env")
    return file


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("JEVARENA_DAILY_CAP_USD", "five"),
        ("JEVARENA_DAILY_CAP_USD", "nan"),
        ("JEVARENA_DEBUG", "maybe"),
        ("JEVARENA_URL", "arena.example.org"),
        ("JEVARENA_ENV_FILE", "missing.env"),
        ("DATABASE_URL", "nonsense"),
        ("EMAIL_URL", "x://a:hunter2@b"),
    ],
)
def test_a_bad_setting_gets_one_line(site, name, value):
    site.env[name] = value
    refusal = site.refusal("check")
    assert name in refusal
    assert "hunter2" not in refusal


def test_a_file_is_read_as_people_write_it_and_the_environment_wins(site, env_file):
    lines = [
        "\ufeffA=old",
        "A = spaced",
        "",
        "  # note",
        "export B='x y'",
        "C=key # mine",
        "D=a#$b",
        "E=file",
    ]
    env_file.write_bytes("\r\n".join(lines).encode())
    site.env["E"] = "environment"
    values = site.python("import os; print(*map(os.getenv, 'ABCDE'), sep='|')")
    assert values == "spaced|x y|key|a#$b|environment"


@pytest.mark.parametrize("line", ["OPENAI_API_KEY: sk-secret", "sk-secret", 'OPENAI_API_KEY="sk-secret'])
def test_a_bad_line_is_refused_by_its_number_and_never_shown(site, env_file, line):
    env_file.write_text(f"A=1\n\n{line}\n")
    assert site.refusal("check") == f"Bad setting: Line 3 of {env_file} must look like NAME=value.\n"


@pytest.mark.parametrize(("encoding", "advice"), [("utf-16", "UTF-8"), ("utf-16-le", "NAME=value")])
def test_a_file_in_another_encoding_gets_one_line(site, env_file, encoding, advice):
    env_file.write_text("A=1\n", encoding)
    assert advice in site.refusal("check")


def test_a_place_that_cannot_hold_the_database_gets_one_line(site):
    site.env["DATABASE_URL"] = f"sqlite:///{site.data_dir}/secret-key/site.sqlite3"
    assert "secret-key" in site.refusal("clearsessions")
