import pandas as pd
import pytest

from tests.files.claims import as_text, assert_is_the_claims_table, read, with_cell, with_column
from treelib.errors import InputError


def read_column(folder, cells, separator=";", **choices):
    rows = [["x", "amount"], *([cell, 1] for cell in cells)]
    return read(folder, as_text(rows, separator), keep=["x"], **choices).X["x"]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["$1,234.50", "-$5", "$-6", "($7.25)", "$ (8)", "9"], [1234.5, -5, -6, -7.25, -8, 9]),
        (["1.234,5 €", "1.000 €", "12,5-"], [1234.5, 1000, -12.5]),
        (["1\u202f234,5", "1 000 000", "−3"], [1234.5, 1e6, -3]),
        (["1'234.50", "12,34,567"], [1234.5, 1234567]),
        (["1,234", "1,234,567"], [1234, 1234567]),
        (["1,234", "0,125"], [1.234, 0.125]),
        (["1.5e3", "2E-02", ".5", "+4."], [1500, 0.02, 0.5, 4]),
        (["50%", "25 %", "0"], [0.5, 0.25, 0]),
        (["12 kg", "3.5kg"], [12, 3.5]),
        (["08:30", "17:45:00"], [8.5, 17.75]),
    ],
)
def test_reads_numbers_as_people_write_them(tmp_path, cells, values):
    assert read_column(tmp_path, cells).tolist() == values


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["7", "1,234"], "'x', row 3: '1,234' could be 1234 or 1.234; give the decimal mark"),
        (["7", "1.234"], "'x', row 3: '1.234' could be 1.234 or 1234"),
        (["1.5", "2,5"], "'x', row 3: '2,5' is no number if the decimal mark is a point"),
        (["$5", "€6"], "'x', row 3: '€6' is not in the same unit as '\\$5'"),
        (["5", "6%"], "'x', row 3: '6%' is not in the same unit"),
        (["5", "6 million"], "'x', row 3: '6 million' is not in the same unit"),
        (["5", "6", "1,23,4"], "'x', row 4: '1,23,4' is not a number"),
        (["5", "6", "1e999"], "'x', row 4: '1e999' is not a number"),
        (["03/04/2024"], "'x', row 2: '03/04/2024' could have its day or its month first"),
        (["31/01/2024", "01/31/2024"], "'x', row 3: '01/31/2024' is not a date"),
        (["2024-01-31", "2024-02-30"], "'x', row 3: '2024-02-30' is not a date"),
        (["2024-01-31", "2024-02-01", "soon"], "'x', row 4: 'soon' is not a date"),
    ],
)
def test_refuses_what_is_ambiguous_by_column_row_and_value(tmp_path, cells, message):
    with pytest.raises(InputError, match=message):
        read_column(tmp_path, cells)


def test_other_evidence_settles_the_decimal_mark(tmp_path):
    assert read_column(tmp_path, ["1.234"], decimal_mark=",").tolist() == [1234]
    assert read_column(tmp_path, ["1.234", "2,000"], separator=",").tolist() == [1.234, 2000]
    assert read(tmp_path, "x;amount\n1.234;2,5\n").X["x"].tolist() == [1234]
    assert read(tmp_path, "x;amount\n1.234;2.5\n").X["x"].tolist() == [1.234]


@pytest.mark.parametrize("column", ["age", "amount"])
@pytest.mark.parametrize("word", ["unknown", "None", "-", "inf", "#DIV/0!", "about 40", "2023-01-05"])
def test_a_stray_word_is_refused(tmp_path, column, word):
    with pytest.raises(InputError, match=f"Column '{column}', row 9: '{word}' is not a number"):
        read(tmp_path, with_cell(column, 9, word))


@pytest.mark.parametrize("cells", [["?"] * 30 + ["1", "2"], ["0"] * 30 + ["tbd", "ask", "later"]])
def test_stray_words_never_make_categories(tmp_path, cells):
    with pytest.raises(InputError, match="is not a number"):
        read_column(tmp_path, cells)


def test_missing_marks_are_missing_among_numbers_but_levels_among_words(tmp_path):
    numbers = read_column(tmp_path, ["1", "", "NA", "n/a", "NaN", "?", "-999"], missing=["?", "-999"])
    assert numbers.isna().tolist() == [False] + [True] * 6
    words = read_column(tmp_path, ["None", "NA", "null", "TRUE", "true", ""])
    assert words.tolist()[:5] == ["None", "NA", "null", "true", "true"]
    assert pd.isna(words.iloc[5])


def test_a_rare_number_among_words_is_a_level(tmp_path):
    assert read_column(tmp_path, ["Golf", "Polo", "Ka", "911"]).tolist() == ["Golf", "Polo", "Ka", "911"]


@pytest.mark.parametrize(
    "form",
    [
        "%d/%m/%Y",
        "%m/%d/%y",
        "%d.%m.%Y",
        "%Y/%m/%d",
        "%d %b %Y",
        "%B %d, %Y",
        "%a %b %d %Y",
        "%d-%b-%y",
        "%Y-%m-%dT09:30Z",
    ],
)
def test_reads_dates_in_each_form(tmp_path, form):
    assert_is_the_claims_table(read(tmp_path, with_column("opened", lambda date: date.strftime(form))))


@pytest.mark.parametrize(("day_first", "moment"), [(True, "2024-04-03 17:05"), (False, "2024-03-04 17:05")])
def test_the_user_settles_the_order_of_a_date(tmp_path, day_first, moment):
    assert read_column(tmp_path, ["3/4/2024 5:05 PM"], day_first=day_first).tolist() == [pd.Timestamp(moment)]
