from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphstore.formats.dates import AmbiguousDateError, DateError, iso_date, shared_order


@pytest.mark.parametrize(
    ("written", "iso"),
    [
        ("2026-03-04", "2026-03-04"),
        ("2026/3/4", "2026-03-04"),
        ("20260304", "2026-03-04"),
        ("2026-03-04 00:00:00", "2026-03-04"),
        ("2026-03-04T23:30:00.120Z", "2026-03-04T23:30:00+00:00"),
        ("20260304T233000Z", "2026-03-04T23:30:00+00:00"),
        ("Wed, 04 Mar 2026 23:30:00 -0500", "2026-03-04T23:30:00-05:00"),
        ("March 4, 2026 at 5:10 p.m. EST", "2026-03-04T17:10:00-05:00"),
        ("4 March 2026 10:00 GMT+2", "2026-03-04T10:00:00+02:00"),
        ("4 March 2026 10:00 IST", "2026-03-04T10:00:00"),
        ("Wednesday, 4th March 2026", "2026-03-04"),
        ("04-Mar-26", "2026-03-04"),
        ("2026年3月4日", "2026-03-04"),
        ("14.03.2026", "2026-03-14"),
        ("3/14/26 5:10 PM", "2026-03-14T17:10:00"),
        ("03/03/2026", "2026-03-03"),
        ("46085", "2026-03-04"),
        ("46085.5", "2026-03-04T12:00:00"),
        ("1772582400", "2026-03-04T00:00:00+00:00"),
        ("1772582400000", "2026-03-04T00:00:00+00:00"),
        (" N/A ", None),
    ],
)
def test_spellings(written, iso):
    assert iso_date(written) == iso


@pytest.mark.parametrize(
    "written", ["March 2026", "2026", "4 March", "Monday", "10:30", "2026-02-30", "260304", "9" * 99]
)
def test_a_missing_part_is_never_filled_in(written):
    with pytest.raises(DateError, match="not a full date"):
        iso_date(written)


@pytest.mark.parametrize("written", ["03/04/2026", "3.4.26", "03-04-2026 10:00", "03 04 2026", "Fri 03/04/2026"])
def test_the_order_is_never_guessed(written):
    with pytest.raises(AmbiguousDateError, match="--date-order"):
        iso_date(written)
    assert iso_date(written, "dmy").startswith("2026-04-03")
    assert iso_date(written, "mdy").startswith("2026-03-04")


def test_a_column_proves_its_order_only_if_it_agrees_with_itself():
    assert shared_order(["03/04/2026", "13/04/2026"]) == "dmy"
    assert shared_order(["03/04/2026", "13/04/2026", "04/13/2026"]) is None


@given(st.dates(date(1970, 1, 1), date(2060, 1, 1)), st.sampled_from(["%d/%m/%Y", "%d.%m.%y", "%d %B %Y", "%b %d, %Y"]))
def test_a_written_day_is_read_back(day, layout):
    assert iso_date(day.strftime(layout), "dmy") == day.isoformat()


@given(st.text("0123456789 /-.:+TZMar", max_size=24))
def test_any_value_gives_a_date_or_a_clear_error(value):
    try:
        iso = iso_date(value)
    except DateError as error:
        assert "YYYY-MM-DD" in str(error) or "--date-order" in str(error)
    else:
        assert iso is None or date.fromisoformat(iso[:10]).year >= 1000
