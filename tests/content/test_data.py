from nightdeck.content.data import load_table


def test_what_a_mac_leaves_in_a_data_folder_is_not_read(tmp_path, monkeypatch):
    folder = tmp_path / "browsed_game" / "data" / "prices"
    folder.mkdir(parents=True)
    (tmp_path / "browsed_game" / "__init__.py").touch()
    (folder / "tools.toml").write_bytes(b"rope = 5")
    (folder / ".DS_Store").write_bytes(b"\0\0\0\1Bud1\xff")
    monkeypatch.syspath_prepend(tmp_path)
    assert load_table("browsed_game", "prices", int) == {"rope": 5}
