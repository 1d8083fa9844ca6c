"""From files on a disk to hours in the library."""
