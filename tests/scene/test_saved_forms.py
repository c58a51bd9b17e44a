"""Files as people save them, and files that cannot be read."""

from pathlib import Path

import pytest

from ecsworld.errors import EcsworldError
from ecsworld.files.names import on_disk

TEXT = '# 5 €\n[[props]]\nname = "café"\nmodel = "a.glb"\n[player]\nfly = true\n'


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "windows-1252"]
)
def test_any_encoding_and_line_ending(read, encoding, newline):
    scene = read(TEXT.replace("\n", newline).encode(encoding))
    assert ([prop.name for prop in scene.props], [problem.line for problem in scene.problems]) == (["café"], [6])


def test_pasted_spaces_are_spaces_except_in_quotes(read):
    [prop] = read('[[props]]\n\xa0\xa0model\xa0=\xa0"a.glb" # it\'s\nname =\u3000"a\xa0b"').props
    assert prop.name == "a\xa0b"


@pytest.mark.parametrize(
    ("text", "line", "advice"),
    [
        ("[[props]]\nmodel = house.glb", 2, "in quotes"),
        ('[[props]]\nmodel = "a.glb\nheight = 1', 2, "Close the quotes"),
        ("[[props]]\nmodel = \u201ca.glb\u201d", 2, "straight quotes"),
        ('[[props]]\nname = "a\\q"', 2, "backslash"),
        ('[[props]]\nmodel = "a.glb"\nmodel = "b.glb"\n', 3, "twice"),
        ("[props]\n[props]\n", 2, "[[props]]"),
        ("[player]\nflying = True", 2, "lower case"),
        ("[[lights]]\ncolor = #ffd9a0\n", 2, "colour in quotes"),
        ("[[lights]]\nrange = 1,5", 2, "with a point"),
        ("[[lights]]\nrange = .5", 2, "0.5"),
        ("[player]\nposition = (1, 2)", 2, "square brackets"),
        ("[player]\nposition = [1, 2\n\n", 2, "end the list"),
        ("world:\n  seed: 1", 1, "colon"),
        ("```toml\n[world]\n```", 1, "backticks"),
    ],
)
def test_bad_toml_names_the_line_and_the_fix(read, text, line, advice):
    with pytest.raises(EcsworldError, match=f"scene.toml:{line}: ") as raised:
        read(text)
    assert advice in str(raised.value)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"glTF\2\0\0\0\xff\xfe\0\0", "not a text file"),
        (TEXT.encode("utf-16")[:-1], "cut short"),
        (b"a = " + b"[" * 5000, "nest too deeply"),
        (b"a = " + b"1" * 5000, "thousands of digits"),
    ],
    ids=["binary", "cut", "deep", "long"],
)
def test_other_content_is_refused(read, content, words):
    with pytest.raises(EcsworldError, match=words):
        read(content)


@pytest.mark.parametrize(
    ("name", "words"), [("scnee.toml", "Did you mean 'scene.toml'"), (".", "a folder"), ("a.glb", "ecsworld view")]
)
def test_a_wrong_path_is_explained(read, touch, tmp_path, name, words):
    touch("scene.toml")
    with pytest.raises(EcsworldError, match=words):
        read(tmp_path / name)


def test_a_file_cut_anywhere_is_read_or_refused(read):
    text = '[world]\ntime = 9:30\n[[props]]\nmodel = ".\\a.glb"\nmaterial = { color = [1, 0, 0] }\nname = """a"""\n'
    refusals = []
    for length in range(len(text)):
        try:
            assert len(read(text[:length]).props) <= 1
        except EcsworldError as error:
            refusals.append(str(error))
    assert refusals
    assert all("not valid TOML" in refusal for refusal in refusals)


def test_paths_start_from_the_scene_in_any_working_directory(read, touch, tmp_path, monkeypatch):
    scene_file, model = touch("mein Dorf/szene.toml", on_disk("modèles/大 house.glb"))
    scene_file.write_text('[[props]]\nmodel = "../modèles/大 house.glb"', encoding="utf-8")
    monkeypatch.chdir(model.parent)
    scene = read(Path("../mein Dorf/szene.toml"))
    assert (scene.path, scene.props[0].model) == (scene_file, model)
