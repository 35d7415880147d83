"""Other projects' files, each with the quirks of its kind."""

import json

import pytest
from django.core.management import CommandError

PLAIN = [
    ('"S" & MORE', 'Paris\'s river, the "Sequana" of old', "the Seine"),
    ('"S" & MORE', "Ireland's longest river", "(River) Shannon"),
]
LINKED = 'Paris\\\'s <a href="http://example.com/x.jpg" target="_blank">river</a>,<br />the "Sequana" of old'


def kaggle(question, answer, value):
    return {
        "category": '"S" & MORE',
        "question": question,
        "answer": answer,
        "value": value,
        "show_number": "1",
    }


def trivia(question, answer, wrong):
    return {
        "difficulty": "easy",
        "category": "&quot;S&quot; &amp; MORE",
        "question": question,
        "correct_answer": answer,
        "incorrect_answers": wrong,
    }


FILES = {
    "Kaggle CSV": (
        "Show Number, Air Date, Round, Category, Value, Question, Answer\n"
        '1,2001-01-01,Jeopardy!,"""S"" & MORE","$200 ","' + LINKED.replace('"', '""') + '",the Seine\n'
        '1,2001-01-01,Final Jeopardy!,"""S"" & MORE",None,Ireland\'s longest river,(River) Shannon\n'
    ),
    "Kaggle JSON": json.dumps(
        [
            kaggle(f"'{LINKED}'", "the Seine", "$200"),
            kaggle("'Ireland's longest river'", "(River) Shannon", None),
        ]
    ),
    "jwolle1 TSV": (
        "round\tclue_value\tdaily_double_value\tcategory\tcomments\tanswer\tquestion\tair_date\tnotes\n"
        '1\t200\t0\t\\"S" & MORE\t\tParis\'s river, the "Sequana" of old\tthe Seine\t2001-01-01\t\n'
        '3\t0\t0\t\\"S" & MORE\t\tIreland\'s longest river\t(River) Shannon\t2001-01-01\t\n'
    ),
    "howardchung CSV": (
        "round,cat,q,a,dd\n"
        'jeopardy,"""S"" & MORE","Paris\'s river,\nthe ""Sequana"" of old",the Seine,false\n'
        'jeopardy,"""S"" & MORE",Ireland\'s longest river,(River) Shannon,True\n'
    ),
    "Jep!": json.dumps(
        {
            "boards": [
                {
                    "categories": [
                        {"name": '"S" & MORE', "clues": [{"clue": c, "answer": a} for _, c, a in PLAIN]}
                    ]
                }
            ]
        },
        indent=2,
    ),
    "Open Trivia DB": json.dumps(
        {
            "results": [
                trivia(
                    "Paris&#039;s river, the &quot;Sequana&quot; of old ",
                    "the Seine",
                    ["Rh&ocirc;ne", "Seine!"],
                ),
                trivia("Ireland&#039;s longest river", "(River) Shannon", []),
            ]
        }
    ),
    "JSON": "\n".join(json.dumps({"Category": k, "clue": c, "answer": a}) for k, c, a in PLAIN),
}


@pytest.mark.parametrize("name", FILES)
def test_a_format_is_recognised_by_its_content(name, load, bank):
    assert f"({name}): 2 added (0 as drafts)" in load(FILES[name])
    assert bank() == PLAIN
    assert len(set(bank("value"))) == 2
    assert "0 added (0 as drafts), 0 changed, 2 skipped" in load(FILES[name])


def test_a_quizs_wrong_options_become_rejected_answers_unless_they_look_right(load, bank):
    load(FILES["Open Trivia DB"])
    assert bank("rejected")[0] == (["Rhône"],)


def test_a_comparison_in_an_archive_is_not_taken_for_a_tag(load, bank):
    load(json.dumps([kaggle("'If x < 3 & x > 1, this integer'", "two", 200)]))
    assert bank("clue") == [("If x < 3 & x > 1, this integer",)]


def test_an_archives_gaps_are_skipped_and_named(load):
    printed = load(json.dumps([kaggle("'Longest'", "Nile", 200), kaggle("'Lost'", None, 400)]))
    assert "Item 2: It has no answer." in printed


def test_numbers_in_json_stay_as_written(load, bank):
    load('{"category": 1990, "clue": "A Python release", "answer": 3.10, "value": 300.0}')
    assert bank("category", "answer", "value") == [("1990", "3.10", 300)]


GOOD = '{"category": "A", "clue": "B", "answer": "C"}'
REFUSED = {
    "Line 3, column 14: not valid JSON": f'{GOOD}\n\n{{"category": oops}}',
    "Line 1, column 48: not valid JSON": f"[{GOOD},",
    "Line 2 has no answer": GOOD + '\n{"category": "A", "clue": "B"}',
    "Item 2 is not a JSON object": f"[{GOOD}, 7]",
    "Line 1: the answer must be text": '{"category": "A", "clue": "B", "answer": ["C"]}',
    "Board 1 has no list of categories": '{"boards": [{}]}',
    "holds no clues": '{"response_code": 1, "results": []}',
    "nested too deeply": '{"a":' * 100_000,
}


@pytest.mark.parametrize("message", REFUSED)
def test_bad_json_is_refused_whole_with_its_place(message, load, bank):
    with pytest.raises(CommandError, match=message):
        load(REFUSED[message])
    assert bank() == []
