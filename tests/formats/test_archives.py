import gzip
import io
import stat
import tarfile
import zipfile

import pytest

from replayer.formats import archives
from replayer.formats.errors import FormatError
from replayer.formats.layouts import allowlist

ESCAPES = ["../out.clawrec", "a/../../out.clawrec", "..\\out.clawrec", "C:/out.clawrec"]


def write_zip(folder, names):
    with zipfile.ZipFile(folder / "run.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.writestr(name, b"data" * 100)
    return folder / "run.zip"


def write_tar(folder, names):
    with tarfile.open(folder / "run.tar.gz", "w:gz") as archive:
        for name in names:
            archive.addfile(header(name, size=400), io.BytesIO(b"data" * 100))
    return folder / "run.tar.gz"


def header(name, **fields):
    info = tarfile.TarInfo(name)
    for field, value in fields.items():
        setattr(info, field, value)
    return info


def unpack(archive):
    """Returns every file that appears near the archive, and the reasons for leaving others out."""
    left_out = archives.unpack(archive, archive.parent / "scratch/run")
    files = {path for path in archive.parent.rglob("*") if not path.is_dir()} - {archive}
    return {str(path.relative_to(archive.parent)) for path in files}, set(left_out.values())


@pytest.mark.parametrize("write", [write_zip, write_tar])
def test_no_path_escapes_and_no_login_is_unpacked(write, tmp_path):
    archive = write(tmp_path, [*ESCAPES, f"{tmp_path}/out.clawrec", ".env", "./記録.clawrec"])
    reasons = {"an unsafe path", "may hold credentials"}
    assert unpack(archive) == ({"scratch/run/記録.clawrec"}, reasons)


def test_links_in_a_tar_are_neither_made_nor_written_through(tmp_path):
    with tarfile.open(tmp_path / "run.tar", "w") as archive:
        archive.addfile(header("door", type=tarfile.SYMTYPE, linkname=str(tmp_path)))
        archive.addfile(header("hard.clawrec", type=tarfile.LNKTYPE, linkname="../../run.tar"))
        archive.addfile(header("pipe.clawrec", type=tarfile.FIFOTYPE))
        archive.addfile(header("door/a.clawrec"))
    files, reasons = unpack(tmp_path / "run.tar")
    assert (files, reasons) == ({"scratch/run/door/a.clawrec"}, {"a link, or not a regular file"})


def test_a_link_in_a_zip_is_left_out(tmp_path):
    link = zipfile.ZipInfo("a.clawrec")
    link.external_attr = stat.S_IFLNK << 16
    assert unpack(write_zip(tmp_path, [link])) == (set(), {"a link, or not a regular file"})


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        (tarfile.REGTYPE, "unpacks to over 100 GiB"),
        (tarfile.XHDTYPE, "header is larger than 1 MiB"),
        (tarfile.GNUTYPE_LONGNAME, "header is larger than 1 MiB"),
    ],
)
def test_a_tar_bomb_is_refused_from_its_header_alone(kind, cause, tmp_path):
    bomb = header("a.clawrec", size=2**40, type=kind).tobuf(tarfile.GNU_FORMAT)
    (tmp_path / "run.tgz").write_bytes(gzip.compress(bomb))
    with pytest.raises(FormatError, match=cause):
        unpack(tmp_path / "run.tgz")


@pytest.mark.parametrize(("claim", "cause"), [(2**40, "over 100 GiB"), (1, "Bad CRC")])
def test_a_zip_unpacks_to_no_more_than_it_may_or_than_it_claims(claim, cause, tmp_path):
    with zipfile.ZipFile(tmp_path / "run.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.clawrec", bytes(2**20))
        archive.getinfo("a.clawrec").file_size = claim
    with pytest.raises(FormatError, match=cause):
        unpack(tmp_path / "run.zip")
    assert sum(path.stat().st_size for path in tmp_path.rglob("*.clawrec")) <= 1


@pytest.mark.parametrize("write", [write_zip, write_tar])
def test_too_many_files_are_refused(write, tmp_path, monkeypatch):
    monkeypatch.setattr(allowlist, "MAX_PATHS", 2)
    with pytest.raises(FormatError, match="over 2 files, the limit"):
        unpack(write(tmp_path, "abc"))


def test_too_large_an_archive_is_refused_unread(tmp_path):
    with (tmp_path / "run.zip").open("wb") as sparse:
        sparse.truncate(archives.MAX_BUNDLE_BYTES + 1)
    with pytest.raises(FormatError, match="larger than 50 GiB"):
        unpack(tmp_path / "run.zip")
    (tmp_path / "run.zip").unlink()


@pytest.mark.parametrize("write", [write_zip, write_tar])
def test_an_archive_that_is_cut_short_is_refused(write, tmp_path):
    archive = write(tmp_path, ["a.clawrec", "b.clawrec"])
    archive.write_bytes(archive.read_bytes()[: archive.stat().st_size // 2])
    with pytest.raises(FormatError, match="not a readable archive"):
        unpack(archive)
