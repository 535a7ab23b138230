import numpy as np
import pytest
from PIL import Image

from annita import InputError
from annita.tiles import read_image

SHAPE = np.array([[0, 1, 1], [1, 0, 0]], bool)


@pytest.mark.parametrize(
    "text", [".##\n#..", "\n  .##\r\n\r\n#.. \r\n", ". # #\n#\t.\t.\n", "\n   ##\n  #\n\n"]
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_drawings(text, encoding, tmp_path):
    (tmp_path / "drawing").write_bytes(text.encode(encoding))
    assert np.array_equal(read_image(tmp_path / "drawing"), SHAPE)


def pictures():
    grey = Image.fromarray(np.where(SHAPE, 100, 160).astype(np.uint8))
    ink = Image.new("RGBA", grey.size)
    ink.putalpha(Image.fromarray(SHAPE).convert("L"))
    return {
        "grey.png": grey,
        "colour.bmp": grey.convert("RGB"),
        "palette.gif": grey,
        "transparent.png": ink,
        "deep.png": Image.fromarray(np.where(SHAPE, 20_000, 50_000).astype(np.uint16)),
    }


@pytest.mark.parametrize("name", pictures())
def test_dark_pixels_are_waves(name, tmp_path):
    pictures()[name].save(tmp_path / name)
    assert np.array_equal(read_image(tmp_path / name), SHAPE)


def test_a_photo_is_turned_as_its_camera_says(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("L", (16, 8)).save(tmp_path / "photo.jpg", exif=exif)
    assert read_image(tmp_path / "photo.jpg").shape == (16, 8)


def test_faulty_files(tmp_path):
    path = tmp_path / "image.png"
    Image.new("1", (4097, 1)).save(path)
    too_wide = path.read_bytes()
    Image.linear_gradient("L").save(path)
    for content, message in [
        (too_wide, "limit of 4096 pixels"),
        (b"#\n" * 4097, "limit of 4096 pixels"),
        (path.read_bytes()[:200], "damaged picture"),
        (b"PK\3\4\0\0", "neither text nor a PNG"),
        (b"#..\n#.\n..#", ":2: the row's length is 2, not 3"),
    ]:
        path.write_bytes(content)
        with pytest.raises(InputError, match=message):
            read_image(path)
