from medrules.text.tables import table


def test_cells_line_up_and_stay_text():
    rows = [["肺炎", "[bold]:smile:", 1], ["a\nb", "\x1b", 100], ["", "", ""]]
    assert table(rows, numbers=2) == ["肺炎  [bold]:smile:    1", "a b   ␛              100", ""]


def test_long_cells_are_not_cut():
    assert table([["咳 " * 200, "end"]])[0].split() == ["咳"] * 200 + ["end"]
