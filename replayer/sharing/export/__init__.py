"""Static sites and single files, which play with no server."""

from replayer.sharing.export.folder import ExportError, write_folder
from replayer.sharing.export.site import single_file, site_files

__all__ = ["ExportError", "single_file", "site_files", "write_folder"]
