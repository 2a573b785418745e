"""Photos as people have them."""

import io
import struct
import subprocess
import sys
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image

from threepenny_vision import Reader, VisionError, load_photo
from threepenny_vision.media.photos import photos_in
from vision.scenes import PENNY_PX, letters, throw

BGR = throw("lincoln", "shield", "lincoln")
PLAIN = Image.fromarray(BGR[..., ::-1].copy())


def assert_reads_like_the_plain_photo(source, like=BGR):
    bgr = load_photo(source)
    assert bgr.shape == like.shape
    assert cv2.absdiff(bgr, like).mean() < 4
    assert letters(Reader().read(bgr, PENNY_PX)) == "HTH"


@pytest.mark.parametrize(
    ("name", "mode", "options"),
    [
        ("progressive.jpg", "RGB", {"progressive": True}),
        ("cmyk.jpg", "CMYK", {}),
        ("alpha.png", "RGBA", {}),
        ("photo.webp", "RGB", {}),
        ("photo.bmp", "RGB", {}),
        ("LOUD.JPG", "RGB", {}),
        ("pièces de Zoë 硬貨.png", "RGB", {}),
    ],
)
def test_formats_and_names(tmp_path, name, mode, options):
    PLAIN.convert(mode).save(tmp_path / name, **options)
    assert_reads_like_the_plain_photo(tmp_path / name)


@pytest.mark.parametrize("width", [640, 639, 638, 637])
@pytest.mark.parametrize("mode", ["RGB", "RGBA", "L"])
def test_a_bitmap_of_any_row_length_is_exact(tmp_path, width, mode):
    picture = PLAIN.crop((0, 0, width, 77)).convert(mode)
    picture.save(tmp_path / "photo.bmp")
    for source in tmp_path / "photo.bmp", io.BytesIO((tmp_path / "photo.bmp").read_bytes()):
        assert np.array_equal(load_photo(source)[..., ::-1], picture.convert("RGB"))


def test_a_bitmap_stored_top_row_first():
    stored = bytearray(cv2.imencode(".bmp", BGR[::-1])[1].tobytes())
    struct.pack_into("<i", stored, 22, -len(BGR))
    assert np.array_equal(load_photo(io.BytesIO(stored)), BGR)


def test_a_palette(tmp_path):
    PLAIN.quantize().save(tmp_path / "palette.png")
    assert_reads_like_the_plain_photo(tmp_path / "palette.png")


@pytest.mark.parametrize("grey", [False, True])
def test_sixteen_bits(grey):
    pixels = cv2.cvtColor(BGR, cv2.COLOR_BGR2GRAY) if grey else BGR
    file = io.BytesIO(cv2.imencode(".png", pixels.astype(np.uint16) * 257)[1].tobytes())
    assert_reads_like_the_plain_photo(file, cv2.merge([pixels] * 3) if grey else BGR)


@pytest.mark.parametrize("suffix", [".jpg", ".HEIC"])
@pytest.mark.parametrize(("orientation", "stored"), [(1, 0), (3, 180), (6, 90), (8, 270)])
def test_exif_turns_a_photo_upright(tmp_path, suffix, orientation, stored):
    if suffix == ".HEIC":
        pytest.importorskip("pillow_heif", reason="a Pi may go without HEIC").register_heif_opener()
    exif = Image.Exif()
    exif[0x0112] = orientation
    path = tmp_path / f"turned{suffix}"
    PLAIN.rotate(stored, expand=True).save(path, exif=exif.tobytes(), quality=90)
    assert_reads_like_the_plain_photo(path)


def test_the_heic_decoders_wait_for_the_first_photo(tmp_path):
    pytest.importorskip("pillow_heif", reason="a Pi may go without HEIC").register_heif_opener()
    PLAIN.save(tmp_path / "photo.heic")
    code = "import sys; from threepenny_vision import load_photo; assert 'pillow_heif' not in sys.modules"
    subprocess.run([sys.executable, "-c", f"{code}; load_photo('photo.heic')"], cwd=tmp_path, check=True)


def test_what_is_transparent_is_not_seen(tmp_path):
    hidden = PLAIN.convert("RGBA")
    hidden.putalpha(0)
    hidden.save(tmp_path / "clear.png")
    assert load_photo(tmp_path / "clear.png").min() == 255


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp", ".bmp"])
@pytest.mark.parametrize("kept", [0, 0.001, 0.5])
def test_a_file_cut_short_is_named(tmp_path, suffix, kept):
    path = tmp_path / f"short{suffix}"
    PLAIN.save(path)
    path.write_bytes(path.read_bytes()[: int(kept * path.stat().st_size)])
    with pytest.raises(VisionError, match=f"short{suffix}: (empty|cut short)"):
        load_photo(path)


def test_a_missing_file_a_folder_and_text(tmp_path):
    (tmp_path / "notes.jpg").write_text("three heads")
    for name, cause in ("gone.jpg", "no such file"), ("", "cannot be opened"), ("notes.jpg", "not a photo"):
        with pytest.raises(VisionError, match=cause):
            load_photo(tmp_path / name)


@pytest.mark.parametrize(
    ("side", "cause"), [(15_000, "cut short"), (16_000, "250 mega"), (90_000, "250 mega")]
)
def test_the_size_limit_comes_from_the_header(side, cause):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0))
    with pytest.raises(VisionError, match=cause):
        load_photo(io.BytesIO(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT")))


def test_importing_leaves_pillow_s_size_limit_alone():
    code = "from PIL import Image as I; was = I.MAX_IMAGE_PIXELS; import threepenny_vision"
    subprocess.run([sys.executable, "-c", f"{code}; assert I.MAX_IMAGE_PIXELS == was"], check=True)


@pytest.mark.parametrize("suffix", [".png", ".tiff"])
@pytest.mark.parametrize("limit", [None, 1000])
def test_loading_neither_obeys_nor_changes_pillow_s_size_limit(tmp_path, monkeypatch, limit, suffix):
    PLAIN.save(tmp_path / f"photo{suffix}")
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", limit)
    assert load_photo(tmp_path / f"photo{suffix}").shape == BGR.shape
    with pytest.raises(VisionError):
        load_photo(tmp_path / "gone.png")
    assert limit == Image.MAX_IMAGE_PIXELS


def test_a_folder_is_in_name_order_without_its_clutter(tmp_path):
    for name in "b.PNG", "C.jpg", "a.heic", "._a.jpg", "notes.txt":
        (tmp_path / name).touch()
    (tmp_path / "old.jpg").mkdir()
    assert [path.name for path in photos_in(tmp_path)] == ["a.heic", "b.PNG", "C.jpg"]
