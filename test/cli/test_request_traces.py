"""Files of requests, as people save them. Expected values are read off each file."""
import json

import pytest


def traced(tmp_path, text):
    (tmp_path / "requests.txt").write_bytes(text.encode())
    (tmp_path / "scenario.yaml").write_text(json.dumps({
        "slice": {"accelerator_type": "v6e-4"}, "mesh": {"axes": ["tensor"]},
        "workload": {"serve": {"model": "llama3.1-8b", "requests": {"trace": "requests.txt"}}}}))
    return tmp_path / "scenario.yaml"


VIDUR = "arrived_at,num_prefill_tokens,num_decode_tokens\n"
AZURE = "TIMESTAMP,ContextTokens,GeneratedTokens\n"
MOONCAKE = "timestamp,input_length,output_length\n"
WITH_PROMPTS = VIDUR.replace("\n", ",prompt\n")


def at(heading, *times, separator=","):
    return heading.replace(",", separator) + "".join(
        separator.join([str(time), "300", "10\n"]) for time in times)


@pytest.mark.parametrize("text", [
    "TIMESTAMP,ContextTokens,GeneratedTokens\n"
    "2023-11-16 23:59:30.2500000,300,10\n2023-11-17 00:01:10.7500000,900,20\n",
    "\ufeffRequests of May\r\nTimestamp;ContextTokens;GeneratedTokens\r\n;;\r\n"
    '2024-05-10T02:01:40.5+02:00; "900"; 20\r\n2024-05-10 00:00:00+00:00;300;10',
    '{"timestamp": 500, "input_length": 300, "output_length": 10, "hash_ids": [0]}\n'
    '{"output_length": 20, "timestamp": 101000, "input_length": 900, "hash_ids": [1, 2]}\n',
    "Timestamp,Model,Request tokens,Response tokens,Log Type\n"
    '5,"a, b",300,10,API log\n9,a,70,0,API log\n105.5,a,900,20,API log\n',
    ",arrived_at,num_prefill_tokens,num_decode_tokens\n0,0.0,300.0,10\n1,100.5,900.0,20\n",
    WITH_PROMPTS + '0,300,10,"sum ""these"":\n7000,8,9\n\n"\n100.5,900,20,a 5" disk\n',
    VIDUR + "0,300,10\nnum_decode_tokens,num_prefill_tokens,arrived_at\n20,900,100.5\n",
    "[Export] of 16 November\n" + VIDUR + "0,300,10\n100.5,900,20\n",
], ids=["azure", "spreadsheet", "mooncake", "burstgpt", "pandas", "line_breaks", "joined", "title"])
def test_every_form_of_trace_gives_the_same_run(slicesim, tmp_path, text):
    expected = slicesim.json("run", traced(tmp_path, VIDUR + "0,300,10\n100.5,900,20\n"))
    result = slicesim.json("run", traced(tmp_path, text))
    assert 100.5 < result["total_seconds"] < 101
    assert result["total_seconds"] == pytest.approx(expected["total_seconds"])
    assert result["serve"]["output_tokens_per_second"] == pytest.approx(
        30 / result["total_seconds"])


@pytest.mark.parametrize("text, words", [
    (VIDUR + "0,300,10\n\n1,3x,10\n", 'requests.txt:4: num_prefill_tokens is "3x"'),
    (VIDUR + "0,300,10\n1,300\n", "requests.txt:3: num_decode_tokens is empty"),
    (VIDUR + "0,1,300,10\n", "requests.txt:2: the row has 4 cells"),
    ("arrived_at,num_prefill_tokens\n0,1\n", "requests.txt:1: num_decode_tokens is missing"),
    ('{"timestamp": 0, "input_length": 3, "output_length": 1}\n{"time', "requests.txt:2: the line"),
    (VIDUR + "0,1,1\n#N/A,300,10\n", 'requests.txt:3: arrived_at is "#N/A"'),
    (VIDUR + "0,2.000,10\n", 'requests.txt:2: num_prefill_tokens is "2.000"'),
    (VIDUR, "no request"),
    (WITH_PROMPTS + '0,1,1,"a\nb"\n1,x,1,c\n', 'requests.txt:4: num_prefill_tokens is "x"'),
    (WITH_PROMPTS + '0,1,1,"a\n1,1,1,b\n2,1,1,"c"\n', "requests.txt:2: a cell starts with a quote"),
    ("Mine\narrived_at,num_prefill_tokens,n\n", "requests.txt:2: num_decode_tokens is missing"),
    (at(VIDUR, 0) + at(MOONCAKE, 5), "requests.txt:3: the columns change"),
    (at(AZURE, "11/16/2023 0:00", "16/11/2023 0:00"), "requests.txt:3: TIMESTAMP is"),
    (VIDUR.replace(",", ";") + "0;2,000;10\n", 'requests.txt:2: num_prefill_tokens is "2,000"'),
])
def test_a_bad_row_is_named_by_its_line(slicesim, tmp_path, text, words):
    assert words in slicesim("run", traced(tmp_path, text), code=2).stderr


@pytest.mark.parametrize("text, reading, span", [
    (at(AZURE, "2024-05-10 00:00:00 UTC", "2024-05-10 00:00:40.5 UTC"), "dates", 40.5),
    (at(AZURE, "2023-11-16 18:00", "2023-11-16 18:01"), "dates", 60),
    (at(AZURE, "11/30/2023 23:59:50", "12/1/2023 0:00:30"), "dates", 40),
    (at(AZURE, "30.11.2023 23:59:50", "01.12.2023 00:00:30,5", separator=";"), "dates", 40.5),
    (at(AZURE, "01/02/2024 10:00:00", "01/02/2024 10:00:40"), "dates", 40),  # In either month.
    (at(AZURE, 1700157600, 1700157640), "seconds since 1970", 40),
    (at(AZURE, 1700157600 * 10**3, 1700157640 * 10**3), "milliseconds since 1970", 40),
    (at(MOONCAKE, 1700157600 * 10**6, 1700157640 * 10**6), "microseconds since 1970", 40),
    (at(VIDUR, 1700157600 * 10**9, 1700157640 * 10**9), "nanoseconds since 1970", 40),
    (at(VIDUR, 0, "40,5", separator=";"), "seconds", 40.5),
    (at(VIDUR, "0.000", "40.500", separator=";"), "seconds", 40.5),
    (at(MOONCAKE, 0, "1.000,0", "40.500", separator=";"), "milliseconds", 40.5),
])
def test_times_are_read_as_meant_and_their_span_is_stated(slicesim, tmp_path, text, reading, span):
    result = slicesim.json("run", traced(tmp_path, text))
    assert span < result["total_seconds"] < span + 0.4
    [assumption] = result["assumptions"]
    assert assumption.startswith(f"the trace's times are {reading}, so they span {span:g} s")


@pytest.mark.parametrize("text, cause", [
    (at(AZURE, "16/11/23 23:59:00"), ':2: TIMESTAMP is "16/11/23 23:59:00", whose year of two'),
    (at(AZURE, "16-11-23 23:59:00"), "year of two digits"),
    (at(AZURE, "11/05/2023 23:59", "11/06/2023 00:01"), "line 3, and no row shows whether the day"),
    (at(MOONCAKE, 0, 950, "50.500", separator=";"), "decimals or thousands"),
    (at(VIDUR, 0, '"50,500"'), "decimals or thousands"),
    (at(AZURE, 45246.75, 45246.7505787037), "a spreadsheet's date"),
    (at(MOONCAKE, 1700157600.25, 1700157650.5), "may be seconds since 1970"),
    (at(VIDUR, 1700157600, -1), "over five years"),
])
def test_times_in_doubt_are_refused_with_the_cause(slicesim, tmp_path, text, cause):
    assert cause in slicesim("run", traced(tmp_path, text), code=2).stderr


def test_times_that_have_lost_their_seconds_are_pointed_out(slicesim, tmp_path):
    text = at(AZURE, "2023-11-16 18:00", "2023-11-16 18:00", "2023-11-16 18:01")
    assert "whole minutes" in slicesim.json("run", traced(tmp_path, text))["assumptions"][0]


def test_tokens_may_have_commas_for_thousands(slicesim, tmp_path):
    result = slicesim.json("run", traced(tmp_path, VIDUR + '0,"1,900","2,000"\n'))
    assert "--max-model-len 3900 " in result["serve"]["command"]


def test_what_a_trace_loses_is_named(slicesim, tmp_path):
    rows = [{"timestamp": 0, "input_length": 1024, "output_length": reply, "hash_ids": blocks}
            for reply, blocks in ((5, [0, 1]), (5, [0, 2]), (0, [3, 4]))]
    result = slicesim.json("run", traced(tmp_path, "\n".join(map(json.dumps, rows))))
    messages = {finding["code"]: finding["message"] for finding in result["findings"]}
    assert "25.0%" in messages["not_modelled"] and "1 row" in messages["requests_left_out"]
