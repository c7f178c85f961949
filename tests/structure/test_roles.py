import pytest

from tablejob.core.grid import grid_of
from tablejob.core.style import Style
from tablejob.structure.profile import Profile
from tablejob.structure.row_features import ROW_FEATURES, row_features
from tests.structure.tables import GROCERIES, QUARTERS, parsed, table

CROPS = ("Barley|North|410", "Wheat|South|385", "Oats|River|120")
PRICES = ("#Item|#Count|#Price", "Apple|3|1.20", "Pear|4|2.10")


def plain(rows):
    return [row.replace("#", "") for row in rows]


CASES = {
    "no th": ("HDDD", ["Crop|Field|Tonnes", *CROPS]),
    "no header": ("DDD", CROPS),
    "only words": ("HDDD", ["Name|City|Job", "Ann|Oslo|Baker", "Bob|Rome|Pilot", "Cy|Bern|Nurse"]),
    "years": ("HDDD", ["Region|2021|2022|2023", "North|1|2|3", "South|15|16|17", "East|5|6|7"]),
    "sizes beside a blank corner": ("HDD", ["|34|36|38", "Waist|58|62|64", "Hip|83|92|94"]),
    "two header rows": ("HHDDD", QUARTERS),
    "two header rows, no th": ("HHDDD", plain(QUARTERS)),
    "title and source": ("NHDDDN", ["Harvest*3", "Crop|Field|Tonnes", *CROPS, "Source: farm*3"]),
    "a title that is not merged": ("NHDDD", ["Harvest by field", "Crop|Field|Tonnes", *CROPS]),
    "a source that is not merged": ("HDDN", [*PRICES, "Source: the market"]),
    "Chinese": ("NHDD", ["各地区产量*3", "地区|作物|产量", "北京|小麦|410", "上海|水稻|385"]),
    "sections": ("HNDDNDD", GROCERIES),
    "sections, no th": ("HNDDNDD", plain(GROCERIES)),
    "sections that are not merged": ("HNDDNDD", [row.replace("*3", "") for row in GROCERIES]),
    "a repeated header": ("HDDDHDDD", ["Crop|Field|Tonnes", *CROPS] * 2),
    "a total": ("HDDD", [*PRICES, "#Total|#7|#3.30"]),
    "a short row": ("HDDDD", [*PRICES, "Leek", "Kale|3|1.10"]),
    "a blank row": ("HDDND", [*PRICES, "||", "Kale|3|1.10"]),
    "pairs": ("DDD", ["#Name|Ada Lovelace", "#Born|10 December 1815", "#Country|England"]),
    "icons": (
        "HDDD",
        ["#Feature|#Basic|#Pro", *[f"{w}|<svg></svg>|<i class=y></i>" for w in "ABC"]],
    ),
    "buttons": ("HDDN", ["|#Day|#Week", "Price|$5|$20", "Rides|4|30", "|<a href=a>Buy</a>" * 2]),
    "words over words": ("HDDDD", ["tree|fruit", "oak|acorn", "beech|mast", "rose|hip", "ash|key"]),
    "a last row with an empty cell": (
        "HDDDD",
        [
            "#Concert|#Tickets",
            "Spring gala|Sold out",
            "Organ night|Few left",
            "Carols|",
            "New year|",
        ],
    ),
    "periods under their groups": (
        "HHDDD",
        [
            "|First half*4|Full year*4",
            "(Millions)|June 30, 2031*2|June 30, 2030*2|2031*2|2030*2",
            "Sales|$|410|$|385|$|902|$|811",
            "Costs|(120)*2|(99)*2|(260)*2|(215)*2",
            "Profit|$|290|$|286|$|642|$|596",
        ],
    ),
    "amounts from the first row on": (
        "DDD",
        ["2031 (three months)|$|1,260", "2032|3,417*2", "2033|1,990*2"],
    ),
    "nothing but blanks": ("NN", ["|", "|"]),
}


@pytest.mark.parametrize(("roles", "rows"), CASES.values(), ids=CASES)
def test_rows_get_their_roles(roles, rows):
    assert "".join(table(*rows).row_roles) == roles


def test_a_heading_and_a_header_are_found_deep_in_a_long_table():
    body = [f"Plot {number}|North|{number * 7}" for number in range(300)]
    header = "Plot|Field|Tonnes"
    found = table(header, *body, "Late sowing*3", *body, header, *body)
    assert "".join(found.row_roles) == f"H{'D' * 300}N{'D' * 300}H{'D' * 300}"


def test_the_middle_of_a_long_table_shares_one_item():
    grid = grid_of([[f"Plot {number}", str(number)] for number in range(100)])
    assert len(set(map(tuple, row_features(Profile(grid)).items()[2:-1]))) == 1


def test_the_styles_of_a_sheet_are_features():
    grid = grid_of([["", ""], ["a", "1"]])
    grid.cells.style[grid.at(1, 0)] = Style.BORDER_BOTTOM
    grid.cells.style[grid.at(1, 1)] = Style.STORED_NUMBER | Style.BORDER_BOTTOM
    blank, item = row_features(Profile(grid)).items()
    assert blank == []
    names = ROW_FEATURES.names()
    assert {"border_bottom all", "stored_number 1/1"} <= {names[number] for number in item}


@pytest.mark.parametrize("scope", ["row", "rowgroup", "col"])
def test_a_head_of_th_alone_is_a_header_whatever_its_scope(scope):
    head = f"<thead><tr><th scope={scope}>Depth<th>10<th>20</thead>"
    rows = "<tr><th scope=row>Sand<td>12<td>25<tr><th scope=row>Clay<td>14<td>31"
    assert parsed(f"<table>{head}{rows}</table>").row_roles == list("HDD")


@pytest.mark.parametrize(
    ("rows", "is_turned"),
    [
        (["#Paint|#Room|#Flat", "Primer|2 l|9 l", "Filler|1 kg|4 kg", "Tape|10 m|45 m"], False),
        (["Land|$|33", "Buildings|362*2", "Goodwill|418*2", "Debts|(5)*2"], False),
        (["#Model|#Ace|#Bolt", "Weight|2 kg|3 kg", "Price|$30|$45", "Length|4 m|5 m"], True),
        (["#Rooms|3", "#Baths|2", "#Floors|2"], True),
    ],
)
def test_attributes_are_turned_and_a_plain_list_is_not(rows, is_turned):
    assert table(*rows).sideways == is_turned


def test_scope_overrules_the_look_of_a_row():
    found = parsed(
        "<table><tr><td>Ann<td>31<tr><td scope=COL>Bob<td scope=col>42<tr><td>Cy<td>23"
        "<tr><th scope=row>Name<th>Age<tr><td>Di<td>54</table>"
    )
    assert found.row_roles[1:] == ["H", "D", "D", "D"]
