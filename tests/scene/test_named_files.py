"""Models and skyboxes."""

import pytest


@pytest.mark.parametrize(
    "written",
    [
        r'"models\new\tree.glb"',
        r'"models\\new\\tree.glb"',
        r"'models\new\tree.glb'",
        r'".\Models\NEW\Tree.GLB"',
        r'"models/n\u0065w/tree.glb"',
        '"models/../models/new/tree.glb "',
    ],
)
def test_every_spelling_finds_the_same_model(read, touch, written):
    [tree] = touch("models/new/tree.glb")
    scene = read(f'props = [{{ model = {written}, name = "a\\tb" }}]')
    assert scene.problems == ()
    assert scene.props[0].model.samefile(tree)
    assert scene.props[0].name == "a\tb"


def test_a_path_never_holds_a_newline(read):
    [problem] = read('[[props]]\nmodel = """models\\new.glb"""').problems
    assert "control code" in problem.message


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("models/huose.glb", "Did you mean 'models/house.glb'?"),
        ("models/house.gltf", "Did you mean 'models/house.glb'?"),
        ("models/house", "Did you mean 'models/house.glb'?"),
        ("model/house.glb", "Did you mean 'models/house.glb'?"),
        ("house.glb", "Did you mean 'models/house.glb'?"),
        ("models/zzz.glb", "Paths start from"),
        ("models", "name the file inside it"),
        ("https://example.com/a.glb", "Download"),
    ],
)
def test_a_missing_model_keeps_its_prop(read, touch, tmp_path, written, words):
    touch("models/house.glb")
    scene = read(f'[[props]]\nmodel = "{written}"\n' * 2)
    assert [prop.model for prop in scene.props] == [tmp_path.resolve() / written] * 2
    assert [(problem.kind, problem.line) for problem in scene.problems] == [("model", 2), ("model", 4)]
    assert ": error: props[0].model: " in str(scene.problems[0])
    assert words in scene.problems[0].message


@pytest.mark.parametrize(
    "names",
    [
        "px.png nx.png py.png ny.png pz.png nz.png",
        "PosX.JPG NegX.JPG PosY.JPG NegY.JPG PosZ.JPG NegZ.JPG",
        "day_right.webp day_left.webp day_up.webp day_down.webp day_front.webp day_back.webp",
        "skyright.jpeg skyleft.jpeg skytop.jpeg skybottom.jpeg skyfront.jpeg skyback.jpeg",
    ],
)
def test_a_skybox_folder_is_sorted_into_faces(read, touch, names):
    faces = touch(*(f"art/night/{name}" for name in names.split()))
    touch("art/night/._px.png", "art/night/preview.png", "art/night/top.txt")
    scene = read('[world]\nskybox = "art\\night\\"')
    assert (scene.world.skybox, scene.problems) == (tuple(faces), ())


def test_a_skybox_list_keeps_its_order_and_reports_each_file(read, touch):
    faces = touch(*(f"{n}.png" for n in "654321"))
    text = "[world]\nskybox = [\n" + "".join(f'"{face.name}",\n' for face in faces) + "]"
    assert read(text).world.skybox == tuple(faces)
    faces[2].unlink()
    scene = read(text)
    assert scene.world.skybox is None
    assert [(p.line, p.key, p.kind) for p in scene.problems] == [(5, "world.skybox[2]", "error")]


@pytest.mark.parametrize(
    ("stems", "written", "words"),
    [
        ("px nx py ny pz", "sky", "-z (nz, negz, back)"),
        ("px nx py ny pz nz old_px", "sky", "old_px.png, px.png"),
        ("px", "skyy", "Did you mean 'sky'?"),
        ("px", "sky/px.png", "not a folder"),
    ],
)
def test_a_bad_skybox_folder_is_explained(read, touch, stems, written, words):
    touch(*(f"sky/{stem}.png" for stem in stems.split()))
    scene = read(f'[world]\nskybox = "{written}"')
    assert scene.world.skybox is None
    assert words in scene.problems[0].message
